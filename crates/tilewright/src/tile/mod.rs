//! Finding one tiling, or listing all.

mod find;
mod proof;
mod reasons;
#[cfg(test)]
mod tests;
mod tiler;
mod twins;

use tilewright_model::{Orient, Piece, Puzzle, Reason, Status};

pub(crate) use self::find::{on_cells, one};
pub(crate) use self::tiler::Tiler;
use crate::job::Job;
use crate::options::Options;

/// The work for finding out whether flips would help: about a fifth of a second.
const FLIP_HINT_STEPS: u64 = 20_000_000;

/// Adds to the reason that there is no tiling, if there would be one with flips.
pub(crate) fn hint_at_flips(puzzle: &Puzzle, reason: &mut Reason, job: &Job<'_>) {
    let options = Options::new();
    let job = job.part(&options, job.control.phase(FLIP_HINT_STEPS).on_one_thread());
    let flipped = |piece: &Piece| match piece.orient() {
        Orient::Rotate => piece.clone().with_orient(Orient::Flip),
        _ => piece.clone(),
    };
    let form_count = |piece: &Piece| puzzle.geometry().forms(piece).len();
    let mut pieces = puzzle.pieces().iter().take_while(|_| job.control.check().is_ok());
    let is_solved = |puzzle| one(&puzzle, &job).is_ok_and(|it| it.status() == Status::Solved);
    if pieces
        .any(|piece| !piece.shape().is_box() && form_count(piece) < form_count(&flipped(piece)))
        && puzzle.with_pieces(puzzle.pieces().iter().map(flipped).collect()).is_ok_and(is_solved)
    {
        let hint = "; there is a tiling if the pieces may be flipped (orient = \"flip\")";
        reason.words.get_or_insert_default().push_str(hint);
    }
}
