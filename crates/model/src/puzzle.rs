//! A whole question: where the pieces go, the pieces, and the rules.

use std::collections::HashSet;

use crate::grid::{CUBES, Grid, SQUARES};
use crate::limits::{MAX_COUNT, MAX_PIECES, MAX_VALUE};
use crate::{Board, Error, Maximize, Picture, Piece, Placement, Spacing, Subject, Symmetry};

/// A board or a picture, with its pieces and rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    board: Board,
    picture: Option<Picture>,
    pieces: Vec<Piece>,
    pins: Vec<Placement>,
    spacing: Option<Spacing>,
    symmetry: Option<Symmetry>,
    maximize: Maximize,
    color_pairs: Option<Vec<[u8; 2]>>,
    max_holes: Option<u32>,
    max_sheets: Option<u32>,
}

impl Puzzle {
    /// Starts a puzzle to pack, tile or count.
    pub fn on_board(board: Board) -> PuzzleBuilder {
        PuzzleBuilder(Self {
            board,
            picture: None,
            pieces: Vec::new(),
            pins: Vec::new(),
            spacing: None,
            symmetry: None,
            maximize: Maximize::Value,
            color_pairs: None,
            max_holes: None,
            max_sheets: None,
        })
    }

    /// Starts a puzzle to stack. Its pieces are the sheets.
    pub fn on_picture(picture: Picture) -> PuzzleBuilder {
        let grid = Board::open(picture.rows(), picture.columns())
            .expect("a picture has the size of a legal board");
        PuzzleBuilder(Self { picture: Some(picture), ..Self::on_board(grid).0 })
    }

    /// Reopens the puzzle, to add pieces or change rules.
    pub fn into_builder(self) -> PuzzleBuilder {
        PuzzleBuilder(self)
    }

    /// The board; for a picture, its open grid.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The picture, if this is a puzzle to stack.
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref()
    }

    /// The kinds of piece.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The copies that are already in place. They count as used, and appear in every answer.
    pub fn pins(&self) -> &[Placement] {
        &self.pins
    }

    /// How pieces are kept apart, if they are.
    pub fn spacing(&self) -> Option<Spacing> {
        self.spacing
    }

    /// The symmetry that a packing must have, if any.
    pub fn symmetry(&self) -> Option<Symmetry> {
        self.symmetry
    }

    /// What a packing has the most of.
    pub fn maximize(&self) -> Maximize {
        self.maximize
    }

    /// The `[piece colour, board colour]` pairs that match; `None` when equal colours do.
    pub fn color_pairs(&self) -> Option<&[[u8; 2]]> {
        self.color_pairs.as_deref()
    }

    /// The most optional cells that a tiling may leave uncovered.
    pub fn max_holes(&self) -> Option<u32> {
        self.max_holes
    }

    /// The most sheets that a stack may have.
    pub fn max_sheets(&self) -> Option<u32> {
        self.max_sheets
    }

    /// The grid that the board and the pieces are drawn on.
    #[doc(hidden)]
    pub fn grid(&self) -> &'static dyn Grid {
        if self.board.is_3d() { CUBES } else { SQUARES }
    }

    /// What one copy of a piece earns in a packing.
    #[doc(hidden)]
    pub fn worth(&self, piece: &Piece) -> u64 {
        match self.maximize {
            Maximize::Value => piece.value(),
            Maximize::Area => piece.shape().cells().len() as u64,
        }
    }

    /// The same puzzle with each piece changed.
    #[doc(hidden)]
    pub fn with_each_piece(&self, change: impl Fn(&Piece) -> Piece) -> Result<Self, Error> {
        let pieces = self.pieces.iter().map(change).collect();
        PuzzleBuilder(Self { pieces, ..self.clone() }).build()
    }

    /// Whether a piece's cell of one colour may lie on a board cell of another.
    #[doc(hidden)]
    pub fn colors_match(&self, piece: u8, board: u8) -> bool {
        piece == 0
            || board == 0
            || self.color_pairs().map_or(piece == board, |pairs| pairs.contains(&[piece, board]))
    }
}

/// A puzzle in the making: see [`Puzzle::on_board`] and [`Puzzle::on_picture`].
#[derive(Clone, Debug)]
#[must_use]
pub struct PuzzleBuilder(Puzzle);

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
        self.0.pins.push(pin);
        self
    }

    /// Keeps pieces apart.
    pub fn spacing(self, spacing: impl Into<Option<Spacing>>) -> Self {
        Self(Puzzle { spacing: spacing.into(), ..self.0 })
    }

    /// Allows only packings with this symmetry.
    pub fn symmetry(self, symmetry: impl Into<Option<Symmetry>>) -> Self {
        Self(Puzzle { symmetry: symmetry.into(), ..self.0 })
    }

    /// Sets what a packing has the most of.
    pub fn maximize(self, maximize: Maximize) -> Self {
        Self(Puzzle { maximize, ..self.0 })
    }

    /// Lists the `[piece colour, board colour]` pairs that match, in place of equal colours.
    /// Colour 0 is neutral and matches all.
    pub fn color_pairs(self, pairs: impl IntoIterator<Item = [u8; 2]>) -> Self {
        Self(Puzzle { color_pairs: Some(pairs.into_iter().collect()), ..self.0 })
    }

    /// Caps the optional cells that a tiling leaves uncovered.
    pub fn max_holes(self, holes: impl Into<Option<u32>>) -> Self {
        Self(Puzzle { max_holes: holes.into(), ..self.0 })
    }

    /// Caps the sheets of a stack.
    pub fn max_sheets(self, sheets: impl Into<Option<u32>>) -> Self {
        Self(Puzzle { max_sheets: sheets.into(), ..self.0 })
    }

    /// Checks the names, counts and values, and gives the puzzle.
    pub fn build(self) -> Result<Puzzle, Error> {
        let pieces = &self.0.pieces;
        let refuse = |message: &str| Err(Error::about(Subject::Key("piece"), message));
        if pieces.is_empty() {
            return refuse("the puzzle has no pieces");
        }
        if pieces.len() > MAX_PIECES {
            return refuse("the puzzle is past the limit of 10,000 kinds of piece");
        }
        let mut names = HashSet::new();
        for (index, piece) in pieces.iter().enumerate() {
            let repeated = !names.insert(piece.name());
            if let Some((key, cause)) = fault(piece, repeated) {
                let message = format!("piece {:?} {cause}", piece.name());
                return Err(Error::about(Subject::Piece(index, key), message));
            }
        }
        if let Some(index) = self.0.pins.iter().position(|pin| !names.contains(pin.piece())) {
            let message = format!("pinned piece {:?} is not a piece", self.0.pins[index].piece());
            return Err(Error::about(Subject::Pin(index), message));
        }
        Ok(self.0)
    }
}

/// The key of a piece that is at fault, and the cause.
fn fault(piece: &Piece, repeated: bool) -> Option<(&'static str, String)> {
    let (least, most) = (piece.min_count(), piece.count().unwrap_or(MAX_COUNT));
    Some(if piece.name().is_empty() {
        ("name", "has an empty name".to_owned())
    } else if repeated {
        ("name", "is named twice; give one piece a `count`, or each its own name".to_owned())
    } else if !(1..=MAX_VALUE).contains(&piece.value()) {
        ("value", format!("has value {}, outside 1 to {MAX_VALUE}", piece.value()))
    } else if most > MAX_COUNT {
        ("count", format!("has count {most}, above the limit of {MAX_COUNT}"))
    } else if least > MAX_COUNT {
        ("min_count", format!("has min_count {least}, above the limit of {MAX_COUNT}"))
    } else if least > most {
        ("min_count", format!("has min_count {least}, above its count of {most}"))
    } else {
        return None;
    })
}
