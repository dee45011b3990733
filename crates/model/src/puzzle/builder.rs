//! Putting a puzzle together, and what it must satisfy.

use std::collections::HashSet;

use super::{Doubt, Goal, Puzzle, Space};
use crate::boxes::Measure;
use crate::limits::{MAX_BALLS, MAX_COUNT, MAX_PIECES, MAX_VALUE};
use crate::rules::{Rule, set_rule};
use crate::{
    Board, Cell, Coordinates, Error, Fit, Grid, Letters, Maximize, Minimize, Picture, Piece,
    Placement, Shape, SheetShape, Spacing, Subject, Symmetry,
};

/// A puzzle in the making: see [`Puzzle::on_board`] and [`Puzzle::on_picture`].
#[derive(Clone, Debug)]
#[must_use]
pub struct PuzzleBuilder(pub(super) Puzzle);

impl Puzzle {
    /// Starts a puzzle to pack, tile or count.
    pub fn on_board(board: Board) -> PuzzleBuilder {
        let (pieces, rules, goal, measure, frame) = Default::default();
        let (space, doubt) = (Space::Cells, Doubt(None));
        PuzzleBuilder(Self { space, board, pieces, rules, goal, measure, frame, doubt })
    }

    /// Starts a puzzle to stack. Its pieces are the sheets.
    pub fn on_picture(picture: Picture) -> PuzzleBuilder {
        let grid = Board::open(picture.rows(), picture.columns())
            .expect("a picture has the size of a legal board");
        PuzzleBuilder(Self { space: Space::Picture(picture), ..Self::on_board(grid).0 })
    }

    /// Starts a puzzle to stack in which each letter is a sheet: one of the pieces, or else of the
    /// [`PuzzleBuilder::sheet_shape`]. Its [`Self::picture`] has the lines between the letters.
    pub fn on_letters(letters: Letters) -> PuzzleBuilder {
        let outlines = letters.outlines();
        let blank = Self::on_picture(outlines.clone()).0;
        PuzzleBuilder(Self { space: Space::Letters { letters, outlines }, ..blank })
    }

    /// Reopens the puzzle, to add pieces or change rules.
    pub fn into_builder(self) -> PuzzleBuilder {
        PuzzleBuilder(self)
    }

    /// The same puzzle with other pieces.
    #[doc(hidden)]
    pub fn with_pieces(&self, pieces: Vec<Piece>) -> Result<Self, Error> {
        PuzzleBuilder(Self { pieces, ..self.clone() }).build()
    }
}

impl PuzzleBuilder {
    /// Adds a kind of piece.
    pub fn piece(self, piece: Piece) -> Self {
        self.pieces([piece])
    }

    /// Adds several kinds of piece.
    pub fn pieces(mut self, pieces: impl IntoIterator<Item = Piece>) -> Self {
        self.0.pieces.extend(pieces);
        self
    }

    /// Fixes a copy of a piece in place. A pin that breaks a rule is an error when solving.
    pub fn pin(mut self, pin: Placement) -> Self {
        let pin = pin.with_earnings(Vec::new());
        match self.0.rules.iter_mut().find(|rule| matches!(rule, Rule::Pins(_))) {
            Some(Rule::Pins(pins)) => pins.push(pin),
            _ => self.0.set_pins(vec![pin]),
        }
        self
    }

    /// Keeps pieces apart.
    pub fn spacing(self, spacing: impl Into<Option<Spacing>>) -> Self {
        self.rule("spacing", spacing.into().map(Rule::Spacing))
    }

    /// Sets how many cells the spacing leaves between pieces. Only boxes can have more than 1.
    pub fn gap(self, cells: u32) -> Self {
        self.rule("gap", (cells != 1).then_some(Rule::Gap(cells)))
    }

    #[doc(hidden)]
    pub fn measure(self, measure: Option<Measure>) -> Self {
        Self(Puzzle { measure, ..self.0 })
    }

    /// Allows only answers with this symmetry.
    pub fn symmetry(self, symmetry: impl Into<Option<Symmetry>>) -> Self {
        self.rule("symmetry", symmetry.into().map(Rule::Symmetry))
    }

    /// Sets what a packing has the most of.
    pub fn maximize(self, maximize: Maximize) -> Self {
        Self(Puzzle { goal: Goal { maximize, ..self.0.goal }, ..self.0 })
    }

    /// Asks for the tiling that has the least of something.
    pub fn minimize(self, minimize: impl Into<Option<Minimize>>) -> Self {
        Self(Puzzle { goal: Goal { minimize: minimize.into(), ..self.0.goal }, ..self.0 })
    }

    /// Allows only packings that are tilings: they cover every cell that is not optional.
    pub fn cover(self, cover: bool) -> Self {
        self.rule("cover", cover.then_some(Rule::Cover))
    }

    /// Keeps pieces in their layers when the puzzle is taken apart, so that flat ones cannot be lifted out.
    pub fn in_plane(self, in_plane: bool) -> Self {
        self.rule("in_plane", in_plane.then_some(Rule::InPlane))
    }

    /// Says whether the blocked cells are a fixed container when the puzzle is taken apart, or air.
    pub fn walls(self, walls: impl Into<Option<bool>>) -> Self {
        self.rule("walls", walls.into().map(Rule::Walls))
    }

    /// Sets how answers name cells. The board, the shapes and the pins keep their rows and columns.
    pub fn coordinates(mut self, coordinates: Coordinates) -> Self {
        self.0.frame.coordinates = coordinates;
        self
    }

    /// Sets the cell of the board that answers call `[0, 0]`.
    #[doc(hidden)]
    pub fn origin(mut self, origin: Cell) -> Self {
        self.0.frame.origin = origin;
        self
    }

    /// Keeps the error for [`Puzzle::refuse_doubt`].
    #[doc(hidden)]
    pub fn doubt(self, doubt: Option<Error>) -> Self {
        Self(Puzzle { doubt: Doubt(doubt), ..self.0 })
    }

    /// Lists the `[piece colour, board colour]` pairs that match, in place of equal colours.
    /// Colour 0 is neutral and matches all.
    pub fn color_pairs(self, pairs: impl IntoIterator<Item = [u8; 2]>) -> Self {
        self.rule("color_pairs", Some(Rule::ColorPairs(pairs.into_iter().collect())))
    }

    /// Caps the optional cells that a tiling leaves uncovered.
    pub fn max_holes(self, holes: impl Into<Option<u32>>) -> Self {
        self.rule("max_holes", holes.into().map(Rule::MaxHoles))
    }

    /// Caps what the [costs](Piece::with_cost) of all copies add up to, the pins among them.
    pub fn budget(self, most: impl Into<Option<u32>>) -> Self {
        self.rule("budget", most.into().map(Rule::Budget))
    }

    /// Caps the sheets of a stack.
    pub fn max_sheets(self, sheets: impl Into<Option<u32>>) -> Self {
        self.rule("max_sheets", sheets.into().map(Rule::MaxSheets))
    }

    /// Makes each letter a sheet of this shape and of any size. The puzzle then has no pieces.
    pub fn sheet_shape(self, shape: impl Into<Option<SheetShape>>) -> Self {
        self.rule("sheet_shape", shape.into().map(Rule::SheetShape))
    }

    fn rule(mut self, key: &str, rule: Option<Rule>) -> Self {
        set_rule(&mut self.0.rules, key, rule);
        self
    }

    /// Checks the names, counts and values, and gives the puzzle.
    pub fn build(self) -> Result<Puzzle, Error> {
        if self.0.pieces.is_empty() && self.0.sheet_shape().is_none() {
            return Err(Error::about(Subject::Key("piece"), "the puzzle has no pieces"));
        }
        self.build_unfinished()
    }

    /// As `build`, but the puzzle may have no pieces yet. Such a one is only drawn or written.
    #[doc(hidden)]
    pub fn build_unfinished(mut self) -> Result<Puzzle, Error> {
        self.put_on_one_grid()?;
        self.0.fit().map_or(Ok(()), Fit::check)?;
        self.0.frame = self.0.frame.on(&self.0.board)?;
        let pieces = &self.0.pieces;
        let refuse = |message: &str| Err(Error::about(Subject::Key("piece"), message));
        match (self.0.sheet_shape(), self.0.letters(), pieces.is_empty()) {
            (Some(_), None, _) => return refuse("`sheet_shape` is for a picture of letters"),
            (Some(_), _, false) => return refuse("give `sheet_shape` or pieces, not both"),
            (None, ..) | (Some(_), Some(_), true) => {}
        }
        if pieces.len() > MAX_PIECES {
            return refuse("the puzzle is past the limit of 10,000 kinds of piece");
        }
        if self.0.budget().is_some_and(|most| u64::from(most) > MAX_VALUE) {
            let message = format!("the `budget` is above the limit of {MAX_VALUE}");
            return Err(Error::about(Subject::Key("budget"), message));
        }
        let (mut names, labels) = (HashSet::new(), self.0.board.labels().map(|it| it.1).collect());
        for (index, piece) in pieces.iter().enumerate() {
            let repeated = !names.insert(piece.name());
            if let Some((key, cause)) = fault(piece, repeated, &labels) {
                let message = format!("piece {:?} {cause}", piece.name());
                let error = Error::about(Subject::Piece(index, key), message);
                return Err(error.of_piece(Some(piece.name())));
            }
        }
        if let Some(index) = self.0.pins().iter().position(|pin| !names.contains(pin.piece())) {
            let message = format!("pinned piece {:?} is not a piece", self.0.pins()[index].piece());
            return Err(Error::about(Subject::Pin(index), message));
        }
        self.0.check_bonuses(&names)?;
        let puzzle = self.0.with_boxes_checked()?;
        puzzle.check_boards()?;
        puzzle.check_loads().map(|()| puzzle)
    }

    /// A board to fit is on the grid of its pieces, and flat pieces of squares serve for balls.
    fn put_on_one_grid(&mut self) -> Result<(), Error> {
        let (fit, symmetry) = (self.0.fit(), self.0.symmetry());
        let Puzzle { board, pieces, .. } = &mut self.0;
        if let Some(grid) = fit.and(pieces.first()).map(|piece| piece.shape().grid()) {
            if grid.tiles().is_none() {
                let message = "`fit` is for squares, hexagons, triangles and their prisms";
                return Err(Error::about(Subject::Key("fit"), message));
            }
            *board = Board::open_on(grid, [1; 3])?;
        }
        for (index, piece) in pieces.iter_mut().enumerate() {
            let (shape, grid, [most, longest]) = (piece.shape(), board.grid(), MAX_BALLS);
            let is_flat_for_balls =
                (grid, shape.grid(), shape.size()[2]) == (Grid::Balls, Grid::Square, 1);
            let is_large =
                || shape.volume() > most as u128 || shape.size().iter().any(|&side| side > longest);
            let cause = if shape.grid() != grid && !is_flat_for_balls {
                format!(
                    "is on the {} grid, and the puzzle on the {} grid",
                    shape.grid().name(),
                    grid.name()
                )
            } else if grid == Grid::Balls && is_large() {
                format!(
                    "is past the limit of {most} balls, and of {longest} rows, columns or layers"
                )
            } else {
                if is_flat_for_balls {
                    let balls = shape.cells().iter().copied().zip(shape.colors().iter().copied());
                    *piece = piece.clone().with_shape(Shape::on_grid(grid, balls)?);
                }
                continue;
            };
            return Err(Error::about(
                Subject::Piece(index, "name"),
                format!("piece {:?} {cause}", piece.name()),
            ));
        }
        if symmetry.is_some_and(|symmetry| board.geometry().turn_of(symmetry).is_none()) {
            let edges = if board.wrap().is_some() { " with these edges joined" } else { "" };
            let message =
                format!("the {} grid{edges} does not have that `symmetry`", board.grid().name());
            return Err(Error::about(Subject::Key("symmetry"), message));
        }
        Ok(())
    }
}

/// The key of a piece that is at fault, and the cause.
fn fault(piece: &Piece, repeated: bool, labels: &HashSet<&str>) -> Option<(&'static str, String)> {
    let (least, most) = (piece.min_count(), piece.count().unwrap_or(MAX_COUNT));
    Some(if piece.name().is_empty() {
        ("name", "has an empty name".to_owned())
    } else if repeated {
        ("name", "is named twice; give one piece a `count`, or each its own name".to_owned())
    } else if piece.value() > MAX_VALUE {
        ("value", format!("has value {}, above the limit of {MAX_VALUE}", piece.value()))
    } else if piece.cost() > MAX_VALUE {
        ("cost", format!("has cost {}, above the limit of {MAX_VALUE}", piece.cost()))
    } else if most > MAX_COUNT {
        ("count", format!("has count {most}, above the limit of {MAX_COUNT}"))
    } else if least > MAX_COUNT {
        ("min_count", format!("has min_count {least}, above the limit of {MAX_COUNT}"))
    } else if least > most {
        ("min_count", format!("has min_count {least}, above its count of {most}"))
    } else {
        let named = piece.rules.iter().flat_map(|rule| rule.labels().map(|it| (rule.key(), it)));
        let (key, label) = { named }.find(|(_, label)| !labels.contains(label.as_str()))?;
        (key, format!("must lie {key} {label:?}, and no cell of the board has that label"))
    })
}
