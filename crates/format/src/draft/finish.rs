//! From a draft to a puzzle, with every size in whole cells.

use std::collections::{HashMap, HashSet};

use tilewright_model::boxes::{Boxing, Measure, Region};
use tilewright_model::limits::MAX_CELLS;
use tilewright_model::{
    Board, Cell, Error, Grid, Mark, Placement, Puzzle, Shape, Spacing, Subject,
};

use super::{Draft, Extent, Ground, Pin, Resolved, TOO_MANY_CELLS, open_board, volume};
use crate::size::{Scale, Size};
use crate::text::{Place, nearest, quoted};
use crate::{Document, Result, Source};

impl Draft {
    /// Gives the puzzle. `file` is what to blame for a key that is missing.
    pub(crate) fn finish(self, file: Option<&Source>) -> Result<Document> {
        let doubt = self.doubt().filter(|_| self.pieces.is_empty() && self.set.is_empty());
        doubt.map_or_else(|| self.document(file), Err)
    }

    fn document(mut self, file: Option<&Source>) -> Result<Document> {
        let refuse =
            |cause: &str| file.map_or_else(|| Error::new(cause), |file| file.refuse(cause));
        let ground = match (self.ground.take(), self.fit) {
            (Some(ground), None) => ground,
            (None, Some(fit)) => Ground::ToFit(fit),
            (None, None) => {
                return Err(refuse("the puzzle has no board: give a [board] or --board"));
            }
            (Some(_), Some(_)) => {
                return Err(refuse("`fit` finds the board, so the puzzle may have none"));
            }
        };
        let ground = self.with_edges(ground)?;
        self.find_blocked_labels(&ground)?;
        let pieces = self.resolve_pieces()?;
        let lacks_pieces =
            pieces.is_empty() && self.sheet_shape.is_none() && !self.allows_no_pieces;
        if lacks_pieces && matches!(ground, Ground::Letters(_)) {
            return Err(refuse(
                "say what the sheets are: --sheet-shape rectangle or frame, or pieces such as --piece 2x2",
            ));
        }
        if self.cell_size.is_some() && !self.has_pixels {
            return Err(refuse(
                "--cell-size is for a picture of `+`, `-` and `|`, or of box-drawing characters, and for a PNG",
            ));
        }
        if lacks_pieces {
            return Err(refuse(
                "the puzzle has no pieces: give a [[piece]], a `set`, --piece or --set",
            ));
        }
        let build = |scale| self.build(&ground, &pieces, scale, &refuse);
        let unusual = self.sizes(&pieces).find(|size| !size.is_plain());
        let puzzle = match (&ground, unusual) {
            (Ground::Sized(board), None) if board.is_plain() => {
                let plain = build(Scale::PLAIN)?;
                // An answer that lists no cells is the same in larger ones, and there `tile` can work.
                match plain.lists_cells() || self.names_cells().is_some() || self.symmetry.is_some()
                {
                    true => plain,
                    false => {
                        build(Scale::coarsest(board, self.sizes(&pieces), self.has_unit_gap())?)?
                    }
                }
            }
            (Ground::Sized(board), _) => build(self.scale_for_units(board, &pieces)?)?,
            (Ground::ToFit(_), Some(size)) => {
                return Err(size.place.error("`fit` needs whole sizes with no unit"));
            }
            (_, None) => build(Scale::PLAIN)?,
            (_, Some(size)) => {
                return Err(size.place.error(
                    "units and decimals need a board that is of squares and given by its `size`, with no colours, values or joined edges",
                ));
            }
        };
        if puzzle.board().grid() != self.marks.grid() {
            let command = if puzzle.fit().is_some() {
                "`fit` cannot put these pieces"
            } else {
                "a picture cannot be"
            };
            return Err(refuse(&format!("{command} on the {} grid", self.marks.grid().name())));
        }
        let puzzle = self.with_laid(puzzle)?;
        check_pins(&puzzle, &self.pins)?;
        Ok(Document { puzzle, title: self.title, notes: self.notes, problems: self.problems })
    }

    /// A label is found in any letter case, unless another is spelt exactly so.
    fn find_blocked_labels(&mut self, ground: &Ground) -> Result<()> {
        let mut by_label = HashMap::<_, Vec<_>>::new();
        if let (Ground::Board(board), false) = (ground, self.blocked_labels.is_empty()) {
            board.labels().for_each(|it| by_label.entry(it.1.to_lowercase()).or_default().push(it));
        }
        let mut seen = HashSet::new();
        for (word, place) in self.blocked_labels.iter().filter(|(word, _)| seen.insert(word)) {
            let Some(alike) = by_label.get(&word.to_lowercase()) else {
                let near = nearest(&word.to_lowercase(), by_label.keys().map(String::as_str));
                return Err(place.error(match near.map(|it| quoted(by_label[it][0].1)) {
                    Some(near) => format!("no cell has this label; did you mean {near}?"),
                    None if by_label.is_empty() => {
                        "expected ROW,COL or ROW,COL,LAYER, counted from 0: the board has no labels"
                            .to_owned()
                    }
                    None => "no cell has this label".to_owned(),
                }));
            };
            let is_exact = alike.iter().any(|(_, label)| label == word);
            let meant = alike.iter().filter(|(_, label)| !is_exact || label == word);
            self.blocks.extend(meant.map(|&(cell, _)| (cell, place.clone())));
        }
        Ok(())
    }

    /// Joins the board's edges. That, like another grid, needs its cells.
    fn with_edges(&self, ground: Ground) -> Result<Ground> {
        let grid = self.marks.grid();
        let board = match (ground, &self.wrap) {
            (Ground::Board(board), _) => board,
            (Ground::Sized(size), wrap) if wrap.is_some() || grid != Grid::Square => {
                open_board(&size, grid, "`wrap` and other grids need")?
            }
            (_, Some((_, place))) => return Err(place.error("only a board has edges to join")),
            (ground, None) => return Ok(ground),
        };
        match &self.wrap {
            Some((wrap, place)) => board.with_wrap(*wrap).map_err(|error| place.error(error)),
            None => Ok(board),
        }
        .map(Ground::Board)
    }

    /// All but the board's.
    fn sizes<'a>(&'a self, pieces: &'a [Resolved]) -> impl Iterator<Item = &'a Size> + Clone {
        let pins = self.pins.iter().filter_map(|(pin, _)| match pin {
            Pin::Box(_, extent) => Some(extent),
            Pin::OnCells(_) => None,
        });
        let extents = self.obstacles.iter().chain(pins).flat_map(|it| [&it.at, &it.size]);
        pieces.iter().filter_map(|piece| piece.size.as_ref()).chain(extents).chain(&self.gap)
    }

    /// The first key that speaks of single cells.
    fn names_cells(&self) -> Option<&Place> {
        let pin = self.pins.iter().find(|(pin, _)| matches!(pin, Pin::OnCells(_)));
        self.blocks.first().map(|(_, place)| place).or(pin.map(|(_, place)| place))
    }

    fn has_unit_gap(&self) -> bool {
        self.spacing.is_some() && self.gap.is_none()
    }

    fn scale_for_units(&self, board: &Size, pieces: &[Resolved]) -> Result<Scale> {
        if let Some(place) = self.names_cells() {
            return Err(place.error("with units or decimals there are no cells to name: give an obstacle, or the pin, an `at` and a `size`"));
        }
        let scale = Scale::coarsest(board, self.sizes(pieces), self.has_unit_gap())?;
        if self.has_unit_gap() && scale.one_unit() != 1 {
            return Err(board.place.error("with sizes that are not whole, `spacing` needs a `gap` to say how wide it is, such as --gap 3mm"));
        }
        Ok(scale)
    }

    fn build(
        &self,
        ground: &Ground,
        pieces: &[Resolved],
        scale: Scale,
        refuse: &dyn Fn(&str) -> Error,
    ) -> Result<Puzzle> {
        let blocks = self.blocks.iter().map(|(_, place)| place);
        let mut closed = blocks.chain(self.obstacles.iter().map(|it| &it.at.place));
        let (mut builder, in_3d) = match ground {
            Ground::Picture(_) | Ground::Letters(_) | Ground::ToFit(_)
                if let Some(place) = closed.next() =>
            {
                return Err(place.error("only a board has cells to block"));
            }
            Ground::Picture(picture) => (Puzzle::on_picture(picture.clone()), false),
            Ground::Letters(letters) => (Puzzle::on_letters(letters.clone()), false),
            Ground::ToFit(fit) => (Puzzle::to_fit(*fit), false),
            Ground::Board(board) => {
                (Puzzle::on_board(self.closed(board.clone(), scale)?), board.is_3d())
            }
            Ground::Sized(size) => {
                let board =
                    Board::of_size(scale.size(size)?).map_err(|error| size.place.error(error))?;
                let in_3d = board.is_3d();
                (Puzzle::on_board(self.closed(board, scale)?), in_3d)
            }
        };
        for Resolved { piece, size, .. } in pieces {
            let of_size = |size: &Size| match self.marks.grid() {
                Grid::Square => Shape::of_box(scale.size(size)?),
                grid => Shape::on_grid(
                    grid,
                    open_board(size, grid, "other grids need")?.free_cells().map(|it| (it, 0)),
                ),
            };
            let shape = size.as_ref().map(of_size).transpose()?;
            builder = builder.piece(
                shape.into_iter().fold(piece.clone(), |piece, shape| piece.with_shape(shape)),
            );
        }
        let boxing =
            Boxing { measure: scale.measure.unwrap_or(Measure::PLAIN), in_3d, lists_cells: false };
        for (pin, _) in &self.pins {
            builder = builder.pin(pin.in_cells(scale, boxing)?);
        }
        if let Some(pairs) = &self.color_pairs {
            builder = builder.color_pairs(pairs.iter().copied());
        }
        // A gap of 0 is no spacing at all.
        let gap = self
            .gap
            .as_ref()
            .map(|gap| scale.position(gap))
            .transpose()?
            .map(|[gap, ..]| gap as u32);
        let spacing = self.spacing.or(gap.and(Some(Spacing::Corner))).filter(|_| gap != Some(0));
        let builder = builder.spacing(spacing).gap(gap.unwrap_or(1).max(1)).measure(scale.measure);
        let builder = builder.symmetry(self.symmetry).maximize(self.maximize.unwrap_or_default());
        let builder = builder
            .minimize(self.minimize)
            .cover(self.cover)
            .in_plane(self.in_plane)
            .sheet_shape(self.sheet_shape);
        let built =
            builder.max_holes(self.max_holes).max_sheets(self.max_sheets).build_unfinished();
        let puzzle = built.map_err(|error| match error.subject() {
            Subject::Piece(index, "min_count") => pieces[index].min_count.error(error),
            Subject::Piece(index, _) => pieces[index].name.error(error),
            Subject::Pin(index) => self.pins[index].1.error(error),
            _ => refuse(&error.to_string()),
        })?;
        let mut cells = 0;
        for (piece, places) in
            puzzle.pieces().iter().zip(pieces).filter(|_| puzzle.boxing().is_none())
        {
            cells += volume(piece.shape());
            if cells > MAX_CELLS {
                return Err(places.name.error(TOO_MANY_CELLS));
            }
        }
        Ok(puzzle)
    }

    /// The board with its blocked cells and its obstacles.
    fn closed(&self, mut board: Board, scale: Scale) -> Result<Board> {
        for (cell, place) in &self.blocks {
            let closed = match board.is_drawn() {
                true if board.index(*cell).is_some() && !board.geometry().has(*cell) => {
                    Err(Error::new(format!("{cell} lies between the cells of the board")))
                }
                true => board.set_mark(*cell, Mark::Blocked),
                false => board.add_obstacle(*cell, [1; 3]),
            };
            closed.map_err(|error| {
                place.error(format!("{error}, whose rows and columns count from 0"))
            })?;
        }
        for Extent { at, size } in &self.obstacles {
            if board.grid() != Grid::Square {
                return Err(at.place.error(
                    "obstacles are for squares and cubes: draw them, or `block` their cells",
                ));
            }
            let corner = Cell::from(scale.position(at)?.map(|at| at as i32));
            board.add_obstacle(corner, scale.size(size)?).map_err(|error| at.place.error(error))?;
        }
        Ok(board)
    }
}

impl Pin {
    fn in_cells(&self, scale: Scale, boxing: Boxing) -> Result<Placement> {
        match self {
            Self::OnCells(placement) => Ok(placement.clone()),
            Self::Box(piece, Extent { at, size }) => {
                let at = scale.position(at)?.map(|at| at as i64);
                Ok(boxing.placed(
                    piece.as_str().into(),
                    Region { at, ..Region::of_size(scale.size(size)?) },
                ))
            }
        }
    }
}

/// Points at the first pin that breaks a rule. The verifier's text opens with its number.
fn check_pins(puzzle: &Puzzle, pins: &[(Pin, Place)]) -> Result<()> {
    if puzzle.picture().is_some() {
        return Ok(());
    }
    tilewright_check::check_pins(puzzle).map_err(|rejection| {
        let cause = rejection.to_string();
        let number = cause.split(' ').nth(1).and_then(|number| number.parse::<usize>().ok());
        pins[number.unwrap_or(1).clamp(1, pins.len()) - 1].1.error(cause)
    })
}
