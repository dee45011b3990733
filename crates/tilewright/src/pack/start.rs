//! A packing that the user hands over, to go on from.

use tilewright_model::Command;

use crate::compile::worth;
use crate::{Answer, Error, Piece, Puzzle, Status};

/// Refuses a start that is no legal packing of the puzzle. What it claims besides is of no matter.
pub(super) fn check_start(puzzle: &Puzzle, start: &Answer) -> Result<Answer, Error> {
    if matches!(start.status(), Status::Impossible | Status::Unknown) {
        return Err(Error::new("the answer to start from holds no packing"));
    }
    let (placements, value) = (start.placements().to_vec(), worth(puzzle, start.placements()));
    let density = |piece: &Piece| u128::from(puzzle.worth(piece)).div_ceil(piece.shape().volume());
    let densest = puzzle.pieces().iter().map(density).max().unwrap_or(0);
    let bound =
        u64::try_from(densest.saturating_mul(puzzle.board().region().volume())).unwrap_or(u64::MAX);
    let packing = Answer::scored(Command::Pack, placements, value, bound.max(value))
        .with_symmetry(puzzle.symmetry())
        .with_unit(start.unit());
    match tilewright_check::verify(puzzle, &packing) {
        Ok(_) => Ok(packing),
        Err(fault) => {
            Err(Error::new(format!("the answer to start from is not legal here: {fault}")))
        }
    }
}
