//! From a draft to a puzzle, with every size in whole cells.

use std::collections::{HashMap, HashSet};

use tilewright_model::boxes::{Boxing, Measure, Region};
use tilewright_model::limits::MAX_CELLS;
use tilewright_model::{
    Board, Cell, Error, Fit, Grid, Mark, Placement, Puzzle, Shape, Spacing, Subject,
};

use super::pieces::Resolved;
use super::{Draft, Extent, Ground, Pin, TOO_MANY_CELLS, open_board, volume};
use crate::size::{Scale, Size};
use crate::table::{Effect, Setting};
use crate::text::{Place, nearest, quoted};
use crate::{Document, Result, Source};

const NEEDS_A_GAP: &str =
    "with sizes that are not whole, `spacing` needs a `gap` to say how wide it is, such as 3mm";

impl Draft {
    /// Gives the puzzle. `file` is what to blame for a key that is missing, and `explain` completes a doubt.
    pub(crate) fn finish(
        mut self,
        file: Option<&Source>,
        explain: impl Fn(Error) -> Error,
    ) -> Result<Document> {
        if let Some(fault) =
            self.fault_of_letters().filter(|_| self.pieces.is_empty() && self.set.is_empty())
        {
            return Err(fault);
        }
        let refuse =
            |cause: &str| file.map_or_else(|| Error::new(cause), |file| file.refuse(cause));
        let grid = self.marks.grid();
        let fits = self.asks_for_board
            || self.settings.given().any(|it| matches!(it.key.effect, Effect::Fit(..)));
        let ground = match (self.ground.take(), fits) {
            (Some(Ground::Sized(size)), false) if grid != Grid::Square => {
                Ground::Board(open_board(&size, grid, "other grids need")?)
            }
            (Some(ground), false) => ground,
            (None, true) => Ground::ToFit,
            (None, false) => {
                return Err(refuse("the puzzle has no board: give a [board] or --board"));
            }
            (Some(_), true) => {
                return Err(refuse("`fit` finds the board, so the puzzle may have none"));
            }
        };
        self.put_cells_on_board(&ground)?;
        self.find_blocked_labels(&ground)?;
        for other in &mut self.other_boards {
            let ground = other
                .ground
                .take()
                .ok_or_else(|| refuse("a board has neither a size nor a drawing"))?;
            other.find_blocked_labels(&ground)?;
            other.ground = Some(ground);
        }
        let pieces = self.resolve_pieces(&ground)?;
        let has_sheets = self.settings.find("sheet_shape").is_some();
        let lacks_pieces = pieces.is_empty() && !has_sheets && !self.allows_no_pieces;
        if lacks_pieces && matches!(ground, Ground::Letters(_)) {
            return Err(refuse(
                "say what the sheets are: any rectangle (--sheet-shape rectangle), any frame (--sheet-shape frame), or pieces that you add (--piece 2x2)",
            ));
        } else if self.cell_size.is_some() && !self.has_pixels {
            return Err(refuse(
                "--cell-size is for a picture of `+`, `-` and `|`, or of box-drawing characters, and for a PNG",
            ));
        } else if lacks_pieces {
            return Err(refuse(
                "the puzzle has no pieces: add one (with --piece or --set, or as a [[piece]] or a `set` in the file)",
            ));
        }
        let doubt = self.first_doubt(&ground, &pieces).map(explain);
        let puzzle = self.in_cells(&ground, &pieces, &doubt, &refuse)?;
        if puzzle.board().grid() != grid {
            let command =
                if fits { "`fit` cannot put these pieces" } else { "a picture cannot be" };
            return Err(refuse(&format!("{command} on the {} grid", grid.name())));
        }
        let puzzle = self.with_laid(puzzle)?;
        if puzzle.picture().is_none() {
            let place = |pin: Option<usize>| &self.pins[pin.unwrap_or(0)].1;
            tilewright_check::check_pins(&puzzle).map_err(|it| place(it.placement()).error(it))?;
        }
        if puzzle.picture().is_none() && !fits && !puzzle.needs_boards() {
            tilewright_check::check_limits(&puzzle).map_err(|(limit, fault)| {
                let places = &self.limits[limit].1;
                places[fault.placement().unwrap_or(places.len() - 1)].error(fault)
            })?;
        }
        let typed = |size: &Option<Size>| size.as_ref().map(Size::to_string);
        let typed_sizes = pieces.iter().map(|(_, entry)| typed(&entry.size)).collect();
        let typed_gap = self.settings.find("gap").and_then(|gap| typed(&gap.length));
        let (title, notes) = (self.settings.get("title"), self.notes.lines);
        Ok(Document { puzzle, title, notes, problems: self.problems, typed_sizes, typed_gap })
    }

    /// Picks the length of a cell, and builds the puzzle in such cells.
    fn in_cells(
        &self,
        ground: &Ground,
        pieces: &[Resolved],
        doubt: &Option<Error>,
        refuse: &dyn Fn(&str) -> Error,
    ) -> Result<Puzzle> {
        let build = |scale| self.build(ground, pieces, scale, doubt.clone(), refuse);
        match (ground, self.sizes(pieces).find(|size| !size.is_plain())) {
            (Ground::Sized(board), None) if board.is_plain() => {
                let plain = build(Scale::PLAIN)?;
                // An answer that lists no cells is the same in larger ones, and there `tile` can work.
                match plain.lists_cells() || self.names_cells().is_some() || plain.symmetry().is_some() {
                    true => Ok(plain),
                    false => build(Scale::coarsest(board, self.sizes(pieces), self.has_unit_gap())?),
                }
            }
            (Ground::Sized(board), _) => build(self.scale_for_units(board, pieces)?),
            (Ground::ToFit, Some(size)) => build(self.scale_to_fit(size, pieces)?),
            (_, None) => build(Scale::PLAIN),
            (_, Some(size)) => Err(size.place.error(
                "units and decimals need a board that is of squares and given by its `size`, with no colours, values or joined edges",
            )),
        }
    }

    /// The first reading that is most likely not what was meant.
    fn first_doubt(&self, ground: &Ground, pieces: &[Resolved]) -> Option<Error> {
        let (board, layers) = match ground {
            Ground::Sized(size) if size.is_plain() => {
                (Some(size), Scale::PLAIN.size(size).map_or(1, |it| it[2]))
            }
            Ground::Sized(size) => (Some(size), 1),
            Ground::Board(board) => (None, board.layers()),
            _ => (None, 1),
        };
        let sizes = pieces.iter().filter_map(|(_, it)| it.size.as_ref());
        let sizes = sizes.chain(self.obstacles.iter().map(|it| &it.size));
        let gap = self.settings.find("gap").and_then(|it| it.length.as_ref());
        let mut sizes = board.into_iter().chain(sizes).chain(gap).chain(self.sizes_of_kinds());
        let of_size = sizes.find_map(|it| Some(it.place.error(it.doubt(board, layers)?)));
        let mut settings = self
            .settings
            .0
            .iter()
            .chain(pieces.iter().flat_map(|(_, it)| &it.settings.0))
            .chain([self].into_iter().chain(&self.other_boards).flat_map(|it| &it.kind.0));
        let of_null = settings.find(|it| it.value.is_null()).map(|Setting { key, place, .. }| {
            place.error(format!(
                "`{}` is null, and may be a number that is missing: give the number, or leave the key out to have its default",
                key.name
            ))
        });
        self.notes.doubt.clone().or(of_size).or(of_null)
    }

    /// Renames the cells of blocks and pins, which are in the user's coordinates.
    fn put_cells_on_board(&mut self, ground: &Ground) -> Result<()> {
        if let (Ground::Board(board), Grid::Hex) = (ground, self.marks.grid()) {
            self.origin = self.frame().on(board)?.origin;
        }
        let frame = self.frame();
        self.blocks.iter_mut().for_each(|(cell, _)| *cell = frame.inward(*cell));
        for (pin, _) in &mut self.pins {
            if let Pin::OnCells(pin) = pin {
                *pin = pin.with_cells_renamed(|cell| frame.inward(cell));
            }
        }
        Ok(())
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

    /// All but the board's.
    fn sizes<'a>(&'a self, pieces: &'a [Resolved]) -> impl Iterator<Item = &'a Size> + Clone {
        let pins = self.pins.iter().filter_map(|(pin, _)| match pin {
            Pin::Box(_, extent) => Some(extent),
            Pin::OnCells(_) => None,
        });
        let extents = self.obstacles.iter().chain(pins).flat_map(|it| [&it.at, &it.size]);
        let lengths = self.settings.given().filter_map(|it| it.length.as_ref());
        pieces
            .iter()
            .filter_map(|(_, it)| it.size.as_ref())
            .chain(extents)
            .chain(lengths)
            .chain(self.sizes_of_kinds())
    }

    /// The first key that speaks of single cells.
    fn names_cells(&self) -> Option<&Place> {
        let pin = self.pins.iter().find(|(pin, _)| matches!(pin, Pin::OnCells(_)));
        self.blocks.first().map(|(_, place)| place).or(pin.map(|(_, place)| place))
    }

    fn has_unit_gap(&self) -> bool {
        self.settings.find("spacing").is_some() && self.settings.find("gap").is_none()
    }

    fn scale_for_units(&self, board: &Size, pieces: &[Resolved]) -> Result<Scale> {
        if let Some(place) = self.names_cells() {
            return Err(place.error("with units or decimals there are no cells to name: give an obstacle, or the pin, an `at` and a `size`"));
        }
        let scale = Scale::coarsest(board, self.sizes(pieces), self.has_unit_gap())?;
        if self.has_unit_gap() && scale.one_unit() != 1 {
            return Err(board.place.error(NEEDS_A_GAP));
        }
        Ok(scale)
    }

    /// `measured` is a size that has a unit or a decimal.
    fn scale_to_fit(&self, measured: &Size, pieces: &[Resolved]) -> Result<Scale> {
        let first = pieces.first().and_then(|(_, entry)| entry.size.as_ref());
        let first = first.ok_or_else(|| {
            measured
                .place
                .error("units and decimals need pieces that are all given by their `size`")
        })?;
        let scale = Scale::to_fit(first, self.sizes(pieces))?;
        if self.has_unit_gap() && scale.one_unit() != 1 {
            return Err(measured.place.error(NEEDS_A_GAP));
        }
        if self.fit(None)?.is_box && !scale.in_3d {
            return Err(first.place.error("a `box` needs pieces with three sides"));
        }
        Ok(scale)
    }

    /// The kind of board that is asked for. Lengths wait for the scale.
    pub(super) fn fit(&self, scale: Option<Scale>) -> Result<Fit> {
        // With units, a piece that is one cell high is still a box.
        let mut fit = Fit::default();
        fit.is_box = scale.is_some_and(|scale| scale.measure.is_some() && scale.in_3d);
        for setting in self.settings.given().filter(|it| scale.is_some() || it.length.is_none()) {
            if let Effect::Fit(set, _) = setting.key.effect {
                set(&mut fit, &setting.in_cells(scale.unwrap_or(Scale::PLAIN))?);
            }
        }
        Ok(fit)
    }

    fn build(
        &self,
        ground: &Ground,
        pieces: &[Resolved],
        scale: Scale,
        doubt: Option<Error>,
        refuse: &dyn Fn(&str) -> Error,
    ) -> Result<Puzzle> {
        let blocks = self.blocks.iter().map(|(_, place)| place);
        let rules = self
            .settings
            .given()
            .filter(|it| matches!(it.key.effect, Effect::Board(..)) || it.key.name == "trim");
        let mut of_board = blocks
            .chain(self.obstacles.iter().map(|it| &it.at.place))
            .chain(rules.map(|it| &it.place));
        let on_board = |board: Board| {
            let board = self.with_rules(board, scale)?;
            let kinds = self.kinds(&board, scale)?;
            Result::Ok((
                board.is_3d(),
                kinds.map_or_else(|| Puzzle::on_board(board), Puzzle::on_boards),
            ))
        };
        let (in_3d, mut builder) = match ground {
            Ground::Board(board) => on_board(board.clone())?,
            Ground::Sized(size) => on_board(
                Board::of_size(scale.size(size)?).map_err(|error| size.place.error(error))?,
            )?,
            _ if let Some(place) = of_board.next() => {
                return Err(place.error("this is for a board, and the puzzle has none"));
            }
            Ground::Picture(picture) => (false, Puzzle::on_picture(picture.clone())),
            Ground::Letters(letters) => (false, Puzzle::on_letters(letters.clone())),
            Ground::ToFit => (false, Puzzle::to_fit(self.fit(Some(scale))?)),
        };
        for (piece, entry) in pieces {
            builder = builder.piece(match (&entry.size, self.marks.grid()) {
                (None, _) => piece.clone(),
                (Some(size), Grid::Square) => {
                    piece.clone().with_shape(Shape::of_box(scale.size(size)?)?)
                }
                (Some(size), grid) => {
                    let outline = open_board(size, grid, "other grids need")?;
                    piece
                        .clone()
                        .with_shape(Shape::on_grid(grid, outline.free_cells().map(|it| (it, 0)))?)
                }
            });
        }
        let boxing =
            Boxing { measure: scale.measure.unwrap_or(Measure::PLAIN), in_3d, lists_cells: false };
        for (pin, _) in &self.pins {
            builder = builder.pin(pin.in_cells(scale, boxing)?);
        }
        builder =
            self.limits.iter().fold(builder, |builder, (limit, _)| builder.limit(limit.clone()));
        // A gap brings a spacing with it, and one of 0 is no spacing at all.
        let gap = self.settings.find("gap").map(|it| it.in_cells(scale)).transpose()?;
        builder = builder.spacing(gap.as_ref().map(|_| Spacing::Corner));
        for setting in self.settings.given() {
            if let Effect::Puzzle(set, _) = setting.key.effect {
                builder = set(builder, &setting.in_cells(scale)?);
            }
        }
        if gap.is_some_and(|gap| gap == 0) {
            builder = builder.spacing(None);
        }
        let built =
            builder.measure(scale.measure).origin(self.origin).doubt(doubt).build_unfinished();
        let puzzle = built.map_err(|error| {
            let place = match error.subject() {
                Subject::Piece(index, key) => {
                    let entry = &pieces[index].1;
                    let setting = entry.settings.find(key).or(self.settings.find(key));
                    Some(setting.map_or(&entry.place, |it| &it.place))
                }
                Subject::Pin(index) => Some(&self.pins[index].1),
                Subject::Key(key) => self.settings.find(key).map(|it| &it.place),
                Subject::Whole => None,
            };
            let placed = place.map_or_else(|| refuse(error.message()), |it| it.error(&error));
            placed.of_key(error.key()).of_piece(error.piece())
        })?;
        let (mut cells, are_boxes) = (0, puzzle.boxing().or(puzzle.fit_boxing()).is_some());
        for (piece, (_, entry)) in puzzle.pieces().iter().zip(pieces).filter(|_| !are_boxes) {
            cells += volume(piece.shape());
            if cells > MAX_CELLS {
                return Err(entry.place.error(TOO_MANY_CELLS));
            }
        }
        Ok(puzzle)
    }

    /// The board with its keys, its blocked cells and its obstacles.
    pub(super) fn with_rules(&self, mut board: Board, scale: Scale) -> Result<Board> {
        for setting in self.settings.given() {
            if let Effect::Board(set, _) = setting.key.effect {
                board = set(board, &setting.in_cells(scale)?)
                    .map_err(|error| setting.place.error(error))?;
            }
        }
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
