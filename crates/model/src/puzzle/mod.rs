//! A whole question: where the pieces go, the pieces, and the rules.

mod boxes;
mod builder;
mod coarse;
mod fit;
mod groups;

pub use builder::PuzzleBuilder;

use crate::boxes::{Boxing, Measure, Region};
use crate::grid::Geometry;
use crate::{
    Board, Cell, Error, Fit, Frame, Letters, Maximize, Minimize, Picture, Piece, Placement,
    SheetShape, Spacing, Symmetry,
};

/// A board or a picture, with its pieces and rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    board: Board,
    picture: Option<Picture>,
    letters: Option<Letters>,
    sheet_shape: Option<SheetShape>,
    pieces: Vec<Piece>,
    pins: Vec<Placement>,
    spacing: Option<Spacing>,
    gap: u32,
    symmetry: Option<Symmetry>,
    maximize: Maximize,
    minimize: Option<Minimize>,
    cover: bool,
    in_plane: bool,
    walls: Option<bool>,
    frame: Frame,
    doubt: Doubt,
    fit: Option<Fit>,
    color_pairs: Option<Vec<[u8; 2]>>,
    max_holes: Option<u32>,
    max_sheets: Option<u32>,
    measure: Option<Measure>,
    /// For a puzzle of boxes, how they are written and the obstacles. It follows from the rest.
    boxes: Option<(Boxing, Vec<Region>)>,
}

/// A reader's doubt is about how a puzzle was written, so it makes no two puzzles differ.
#[derive(Clone, Debug, Eq)]
struct Doubt(Option<Error>);

impl PartialEq for Doubt {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Puzzle {
    /// Starts a puzzle to pack, tile or count.
    pub fn on_board(board: Board) -> PuzzleBuilder {
        PuzzleBuilder(Self {
            board,
            picture: None,
            letters: None,
            sheet_shape: None,
            pieces: Vec::new(),
            pins: Vec::new(),
            spacing: None,
            gap: 1,
            symmetry: None,
            maximize: Maximize::Value,
            minimize: None,
            cover: false,
            in_plane: false,
            walls: None,
            frame: Frame::default(),
            doubt: Doubt(None),
            fit: None,
            color_pairs: None,
            max_holes: None,
            max_sheets: None,
            measure: None,
            boxes: None,
        })
    }

    /// Starts a puzzle to stack. Its pieces are the sheets.
    pub fn on_picture(picture: Picture) -> PuzzleBuilder {
        let grid = Board::open(picture.rows(), picture.columns())
            .expect("a picture has the size of a legal board");
        PuzzleBuilder(Self { picture: Some(picture), ..Self::on_board(grid).0 })
    }

    /// Starts a puzzle to stack in which each letter is a sheet: one of the pieces, or else of the
    /// [`PuzzleBuilder::sheet_shape`]. Its [`Self::picture`] has the lines between the letters.
    pub fn on_letters(letters: Letters) -> PuzzleBuilder {
        let outlines = Self::on_picture(letters.outlines()).0;
        PuzzleBuilder(Self { letters: Some(letters), ..outlines })
    }

    /// Reopens the puzzle, to add pieces or change rules.
    pub fn into_builder(self) -> PuzzleBuilder {
        PuzzleBuilder(self)
    }

    /// The board; for a picture, its open grid; and for a puzzle to fit, one cell.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The picture, if this is a puzzle to stack.
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref()
    }

    /// The letters, if the picture is one of letters.
    pub fn letters(&self) -> Option<&Letters> {
        self.letters.as_ref()
    }

    /// The shape of the lettered sheets, if they are not pieces.
    pub fn sheet_shape(&self) -> Option<SheetShape> {
        self.sheet_shape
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

    /// The cells that the spacing, if there is one, leaves between pieces.
    pub fn gap(&self) -> u32 {
        self.gap
    }

    /// The board's unit, such as `mm`, if it has one.
    pub fn unit(&self) -> Option<&'static str> {
        self.measure.map(|measure| measure.unit.name).filter(|name| !name.is_empty())
    }

    /// The side of a cell, in the board's unit. It is 1 unless sizes were read that have units or
    /// decimals, or are large: a cell is then the longest length of which all are multiples.
    pub fn cell_length(&self) -> f64 {
        self.measure.map_or(1.0, |measure| measure.length(1))
    }

    /// The symmetry that an answer must have, if any.
    pub fn symmetry(&self) -> Option<Symmetry> {
        self.symmetry
    }

    /// What a packing has the most of.
    pub fn maximize(&self) -> Maximize {
        self.maximize
    }

    /// What a tiling has the least of, if anything.
    pub fn minimize(&self) -> Option<Minimize> {
        self.minimize
    }

    /// Whether a packing must be a tiling.
    pub fn cover(&self) -> bool {
        self.cover
    }

    /// Whether pieces that are taken apart never leave their layers.
    pub fn in_plane(&self) -> bool {
        self.in_plane
    }

    /// Whether the blocked cells are a fixed container when pieces are taken apart, if the puzzle says.
    pub fn walls(&self) -> Option<bool> {
        self.walls
    }

    /// How answers name cells. The board, the shapes and the pins always have rows and columns from 0.
    #[doc(hidden)]
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// Fails if the puzzle's text most likely means something else than was read. Each new search
    /// asks this first; work on stored results does not.
    #[doc(hidden)]
    pub fn refuse_doubt(&self) -> Result<(), Error> {
        self.doubt.0.clone().map_or(Ok(()), Err)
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

    /// How the pieces can move on the board.
    #[doc(hidden)]
    pub fn geometry(&self) -> Geometry {
        self.board.geometry()
    }

    /// What one copy of a piece earns in a packing, or costs in a tiling that minimises.
    #[doc(hidden)]
    pub fn worth(&self, piece: &Piece) -> u64 {
        match (self.minimize, self.maximize) {
            (Some(Minimize::Pieces), _) => 1,
            (Some(Minimize::Cost), _) => piece.cost(),
            (None, Maximize::Value) => piece.value(),
            (None, Maximize::Area) => self.area(piece.shape().volume()),
        }
    }

    /// What covering these cells earns besides.
    #[doc(hidden)]
    #[inline]
    pub fn bonus(&self, cells: impl IntoIterator<Item = Cell>) -> u64 {
        match self.board.has_values() && self.minimize.is_none() {
            true => cells.into_iter().map(|cell| u64::from(self.board.value(cell))).sum(),
            false => 0,
        }
    }

    /// The same puzzle with other pieces.
    #[doc(hidden)]
    pub fn with_pieces(&self, pieces: Vec<Piece>) -> Result<Self, Error> {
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
