//! A whole question: where the pieces go, the pieces, and the rules.

mod boards;
mod bonuses;
mod boxes;
mod builder;
mod coarse;
mod fit;
mod groups;
mod kinds;
mod loads;

pub use builder::PuzzleBuilder;

use crate::boxes::{Boxing, Measure, Region};
use crate::grid::Geometry;
use crate::rules::{Rule, set_rule, setting};
use crate::{
    Board, Cell, Error, Fit, Frame, Letters, Maximize, Minimize, Picture, Piece, Placement,
    SheetShape, Spacing, Symmetry,
};

/// A board or a picture, with its pieces and rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    space: Space,
    /// The cells of the space.
    board: Board,
    pieces: Vec<Piece>,
    rules: Vec<Rule>,
    goal: Goal,
    measure: Option<Measure>,
    frame: Frame,
    doubt: Doubt,
}

/// Where the pieces go.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Space {
    Cells,
    /// Cells on which all pieces are rectangles or boxes. The builder works this out.
    Boxes {
        boxing: Boxing,
        obstacles: Vec<Region>,
    },
    Picture(Picture),
    Letters {
        letters: Letters,
        outlines: Picture,
    },
    /// The board is what is asked for.
    ToFit(Fit),
}

/// What makes one layout better than another: a packing by the first, and a tiling by the second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Goal {
    maximize: Maximize,
    minimize: Option<Minimize>,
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
    /// The board; for a picture, its open grid; and for a puzzle to fit, one cell.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The picture, if this is a puzzle to stack.
    pub fn picture(&self) -> Option<&Picture> {
        match &self.space {
            Space::Picture(picture) | Space::Letters { outlines: picture, .. } => Some(picture),
            Space::Cells | Space::Boxes { .. } | Space::ToFit(_) => None,
        }
    }

    /// The letters, if the picture is one of letters.
    pub fn letters(&self) -> Option<&Letters> {
        if let Space::Letters { letters, .. } = &self.space { Some(letters) } else { None }
    }

    /// The shape of the lettered sheets, if they are not pieces.
    pub fn sheet_shape(&self) -> Option<SheetShape> {
        setting!(self.rules, SheetShape).copied()
    }

    /// The kinds of piece.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The copies that are already in place. They count as used, and appear in every answer.
    pub fn pins(&self) -> &[Placement] {
        setting!(self.rules, Pins).map_or(&[], Vec::as_slice)
    }

    /// How pieces are kept apart, if they are.
    pub fn spacing(&self) -> Option<Spacing> {
        setting!(self.rules, Spacing).copied()
    }

    /// The cells that the spacing, if there is one, leaves between pieces.
    pub fn gap(&self) -> u32 {
        setting!(self.rules, Gap).copied().unwrap_or(1)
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
        setting!(self.rules, Symmetry).copied()
    }

    /// What a packing has the most of.
    pub fn maximize(&self) -> Maximize {
        self.goal.maximize
    }

    /// What a tiling has the least of, if anything.
    pub fn minimize(&self) -> Option<Minimize> {
        self.goal.minimize
    }

    /// Whether a packing must be a tiling.
    pub fn cover(&self) -> bool {
        self.rules.contains(&Rule::Cover)
    }

    /// Whether pieces that are taken apart never leave their layers.
    pub fn in_plane(&self) -> bool {
        self.rules.contains(&Rule::InPlane)
    }

    /// Whether the blocked cells are a fixed container when pieces are taken apart, if the puzzle says.
    pub fn walls(&self) -> Option<bool> {
        setting!(self.rules, Walls).copied()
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
        setting!(self.rules, ColorPairs).map(Vec::as_slice)
    }

    /// The most optional cells that a tiling may leave uncovered.
    pub fn max_holes(&self) -> Option<u32> {
        setting!(self.rules, MaxHoles).copied()
    }

    /// The most that the costs of all copies may add up to.
    pub fn budget(&self) -> Option<u32> {
        setting!(self.rules, Budget).copied()
    }

    /// The most sheets that a stack may have.
    pub fn max_sheets(&self) -> Option<u32> {
        setting!(self.rules, MaxSheets).copied()
    }

    /// The rules that are set, those of single pieces too. Where all is flat, none is about stacking.
    #[doc(hidden)]
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        let is_flat = self.is_flat();
        let all = self.rules.iter().chain(self.pieces.iter().flat_map(|piece| &piece.rules));
        all.filter(move |rule| !is_flat || !matches!(rule, Rule::Support(_) | Rule::MaxLoad(_)))
    }

    /// The board, or that of each kind.
    fn all_boards(&self) -> impl Iterator<Item = &Board> {
        let others = setting!(self.rules, Boards).into_iter().flatten().skip(1);
        [&self.board].into_iter().chain(others.map(crate::BoardKind::board))
    }

    fn set_pins(&mut self, pins: Vec<Placement>) {
        set_rule(&mut self.rules, "pin", (!pins.is_empty()).then_some(Rule::Pins(pins)));
    }

    /// How the pieces can move on the board.
    #[doc(hidden)]
    pub fn geometry(&self) -> Geometry {
        self.board.geometry()
    }

    /// What one copy of a piece earns in a packing, or costs in a tiling that minimises.
    #[doc(hidden)]
    pub fn worth(&self, piece: &Piece) -> u64 {
        match (self.goal.minimize, self.goal.maximize) {
            (Some(Minimize::Pieces), _) => 1,
            (Some(Minimize::Cost), _) => piece.cost(),
            (None, Maximize::Value) => piece.value(),
            (None, Maximize::Area) => self.area(piece.shape().volume()),
        }
    }

    /// What covering these cells earns besides.
    #[doc(hidden)]
    #[inline]
    pub fn value_of_cells(&self, cells: impl IntoIterator<Item = Cell>) -> u64 {
        match self.board.has_values() && self.goal.minimize.is_none() {
            true => cells.into_iter().map(|cell| u64::from(self.board.value(cell))).sum(),
            false => 0,
        }
    }

    /// Whether a piece's cell of one colour may lie on a board cell of another.
    #[doc(hidden)]
    pub fn colors_match(&self, piece: u8, board: u8) -> bool {
        piece == 0
            || board == 0
            || self.color_pairs().map_or(piece == board, |pairs| pairs.contains(&[piece, board]))
    }
}
