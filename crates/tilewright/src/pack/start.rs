//! A packing that the user hands over, to go on from.

use std::sync::Arc;

use tilewright_engine::run::Control;
use tilewright_model::Command;

use crate::compile::worth;
use crate::run::Run;
use crate::verify::Checking;
use crate::{Answer, Error, Options, Piece, Puzzle, Status};

/// The share of the time and of the work that checking a start's certificate may take.
const SHARE_FOR_CHECKING: f64 = 0.5;

/// The start, with the bound that its certificate proves of this puzzle. One that is wrong here, as
/// after a change to the board, or that takes too long, is passed over.
pub(super) fn take_over(
    puzzle: &Puzzle,
    start: &Answer,
    options: &Options,
    run: &Arc<Run>,
    control: &Control,
) -> Result<Answer, Error> {
    let packing = legal_packing(puzzle, start)?;
    if options.first || !start.has_certificate() {
        return Ok(packing);
    }
    let certified = |answer: Answer| {
        answer.with_certificate(start.certificate().cloned()).with_proof(start.proof().cloned())
    };
    let checking = Checking { run: Arc::clone(run), control: control.share(SHARE_FOR_CHECKING) };
    let verdict = tilewright_check::verify_with(puzzle, &certified(packing.clone()), &checking);
    let bound = verdict.ok().and_then(|verdict| verdict.certified_bound());
    let Some((bound, value)) = bound.zip(packing.value()) else { return Ok(packing) };
    let bounded = Answer::scored(Command::Pack, packing.placements().to_vec(), value, bound)
        .with_symmetry(puzzle.symmetry())
        .with_unit(start.unit());
    Ok(if options.certificate { certified(bounded) } else { bounded })
}

/// Refuses a start that is no legal packing of the puzzle. What it claims besides is of no matter.
fn legal_packing(puzzle: &Puzzle, start: &Answer) -> Result<Answer, Error> {
    if matches!(start.status(), Status::Impossible | Status::Unknown) {
        return Err(Error::new("the answer to start from holds no packing"));
    }
    let (placements, value) = (start.placements().to_vec(), worth(puzzle, start.placements()));
    let density = |piece: &Piece| u128::from(puzzle.worth(piece)).div_ceil(piece.shape().volume());
    let densest = puzzle.pieces().iter().map(density).max().unwrap_or(0);
    let bound =
        u64::try_from(densest.saturating_mul(puzzle.board().region().volume())).unwrap_or(u64::MAX);
    let bound = bound.saturating_add(puzzle.bonus(puzzle.board().free_cells()));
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
