//! A packing that the user hands over, to go on from.

use tilewright_model::Command;

use crate::{Answer, Error, Placement, Puzzle, Status};

/// Refuses a start that is no legal packing of the puzzle. What it claims besides is of no matter.
pub(super) fn check_start(puzzle: &Puzzle, start: &Answer) -> Result<Answer, Error> {
    if matches!(start.status(), Status::Impossible | Status::Unknown) {
        return Err(Error::new("the answer to start from holds no packing"));
    }
    let (placements, value) = (start.placements().to_vec(), worth(puzzle, start.placements()));
    let densest =
        puzzle.pieces().iter().map(|p| puzzle.worth(p).div_ceil(p.shape().cells().len() as u64));
    let bound = densest.max().unwrap_or(0) * puzzle.board().free_cells().count() as u64;
    let packing = Answer::scored(Command::Pack, placements, value, bound.max(value))
        .with_symmetry(puzzle.symmetry());
    match tilewright_check::verify(puzzle, &packing) {
        Ok(_) => Ok(packing),
        Err(fault) => {
            Err(Error::new(format!("the answer to start from is not legal here: {fault}")))
        }
    }
}

pub(super) fn worth(puzzle: &Puzzle, placements: &[Placement]) -> u64 {
    let worths: foldhash::HashMap<_, _> =
        puzzle.pieces().iter().map(|p| (p.name(), puzzle.worth(p))).collect();
    placements.iter().filter_map(|placement| worths.get(placement.piece())).sum()
}
