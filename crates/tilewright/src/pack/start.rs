//! A packing that the user hands over, to go on from.

use tilewright_check::Referee;
use tilewright_model::{Answer, Command, Error, Piece, Puzzle, Solution, Status};

use crate::compile::worth;
use crate::job::Job;
use crate::verify::Checking;

/// The share of the time and of the work that checking a start's certificate may take.
const SHARE_FOR_CHECKING: f64 = 0.5;

/// The start, if there is one, with the bound that its certificate proves of this puzzle. A certificate
/// that is wrong here, as after a change to the board, or that takes too long, is passed over.
pub(crate) fn start(puzzle: &Puzzle, job: &Job<'_>) -> Result<Option<Solution>, Error> {
    let Some(start) = &job.options.start else { return Ok(None) };
    let packing = legal_packing(puzzle, &start.on_board(puzzle))?;
    if job.options.first || !start.has_certificate() {
        return Ok(Some(packing));
    }
    let Solution { certificate, proof, .. } = start.solution();
    let certified = |it| Solution { certificate: certificate.clone(), proof: proof.clone(), ..it };
    let checking =
        Checking { run: job.run.clone(), control: job.control.share(SHARE_FOR_CHECKING) };
    let claim = Answer::to(puzzle, Command::Pack, certified(packing.clone()));
    let verdict = tilewright_check::verify_with(puzzle, &claim, &checking);
    let bound = verdict.ok().and_then(|verdict| verdict.certified_bound());
    let Some((bound, value)) = bound.zip(packing.value()) else { return Ok(Some(packing)) };
    let bounded = Solution::scored([packing.placements().to_vec()], value, bound);
    Ok(Some(if job.options.certificate { certified(bounded) } else { bounded }))
}

/// Refuses a start that is no legal packing of the puzzle. What it claims besides is of no matter.
fn legal_packing(puzzle: &Puzzle, start: &Answer) -> Result<Solution, Error> {
    if matches!(start.status(), Status::Impossible | Status::Unknown) {
        return Err(Error::new("the answer to start from holds no packing"));
    }
    let (placements, value) = (start.placements().to_vec(), worth(puzzle, start.placements()));
    let density = |piece: &Piece| u128::from(puzzle.worth(piece)).div_ceil(piece.shape().volume());
    let densest = puzzle.pieces().iter().map(density).max().unwrap_or(0);
    let bound =
        u64::try_from(densest.saturating_mul(puzzle.board().region().volume())).unwrap_or(u64::MAX);
    let bound = bound.saturating_add(puzzle.bonus(puzzle.board().free_cells()));
    let packing = Solution::scored([placements], value, bound.max(value));
    let refuse =
        |fault: String| Error::new(format!("the answer to start from is not legal here: {fault}"));
    if let Some(unit) = start.unit().filter(|&unit| Some(unit) != puzzle.unit()) {
        let own = puzzle.unit().unwrap_or("no unit");
        return Err(refuse(format!("it is in {unit:?}, and the board in {own}")));
    }
    let verdict = Referee::new(puzzle).check(&Answer::to(puzzle, Command::Pack, packing.clone()));
    verdict.map(|()| packing).map_err(|fault| refuse(fault.to_string()))
}
