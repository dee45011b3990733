//! What a grid must tell of itself.

use super::turn::Turn;
use crate::{Board, Cell, Orient, Piece, Shape, Spacing, Symmetry};

/// A way to paint the cells black and white, for arguments by parity.
pub struct Colouring {
    /// It follows the word "coloured".
    pub name: &'static str,
    /// Whether a cell is black.
    pub is_black: fn(Cell) -> bool,
}

/// A turn and then a shift.
#[derive(Clone, Copy)]
pub struct Motion {
    /// About the origin.
    pub turn: Turn,
    /// In the grid's own terms.
    pub shift: [i32; 3],
}

/// A kind of grid.
pub trait Grid: Sync {
    /// Every turn that carries cells onto cells, with [`Turn::NONE`] first.
    fn turns(&self) -> Vec<Turn>;

    /// The image of a cell.
    fn moved(&self, motion: Motion, cell: Cell) -> Cell;

    /// The image of a shape, shifted as near to the origin as the grid allows.
    fn turned(&self, turn: Turn, shape: &Shape) -> Shape;

    /// The turn about the centre of the board's free cells, if that carries cells onto cells.
    fn about_centre(&self, turn: Turn, board: &Board) -> Option<Motion>;

    /// The turn that a forced symmetry names.
    fn turn_of(&self, symmetry: Symmetry) -> Turn;

    /// The symmetries that record packings tend to have.
    fn likely_symmetries(&self) -> Vec<Turn>;

    /// The groups of cells of which spacing lets only one piece cover any, as steps from a cell.
    fn contacts(&self, spacing: Spacing) -> Vec<Vec<Cell>>;

    /// At most four.
    fn colourings(&self) -> &'static [Colouring];

    /// The different ways that a piece may lie, sorted. Forms that differ in colour alone differ.
    fn forms(&self, piece: &Piece) -> Vec<Shape> {
        let is_allowed = |turn: &Turn| match piece.orient() {
            Orient::Fixed => *turn == Turn::NONE,
            Orient::Rotate => !turn.is_reflection(),
            Orient::Flip => true,
            Orient::Upright => !turn.is_reflection() && turn.apply([0, 0, 1]) == [0, 0, 1],
        };
        let turns = self.turns().into_iter().filter(is_allowed);
        let mut forms: Vec<_> = turns.map(|turn| self.turned(turn, piece.shape())).collect();
        forms.sort_unstable();
        forms.dedup();
        forms
    }
}
