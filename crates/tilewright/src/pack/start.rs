//! A packing that the user hands over, to go on from.

use tilewright_check::Referee;
use tilewright_model::{
    Answer, Command, Error, Layouts, Outcome, Piece, Placement, Puzzle, Solution, Status,
};

use crate::compile::worth;
use crate::dock::for_the_dock;
use crate::job::Job;
use crate::verify::Checking;

/// The share of the time and of the work that checking a start's certificate may take.
const SHARE_FOR_CHECKING: f64 = 0.5;

/// The start, if there is one, with the bound that its certificate proves of this puzzle. A certificate
/// that is wrong here, as after a change to the board, or that takes too long, is passed over.
pub(crate) fn start(puzzle: &Puzzle, job: &Job<'_>) -> Result<Option<Solution>, Error> {
    let Some(start) = &job.options.start else { return Ok(None) };
    let packing = unproved(puzzle, legal_placements(puzzle, start)?);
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
pub(super) fn legal_placements(puzzle: &Puzzle, start: &Answer) -> Result<Vec<Placement>, Error> {
    if matches!(start.status(), Status::Impossible | Status::Unknown) {
        return Err(Error::new("the answer to start from holds no packing"));
    }
    let refuse =
        |fault: String| Error::new(format!("the answer to start from is not legal here: {fault}"));
    if let Some(unit) = start.unit().filter(|&unit| Some(unit) != puzzle.unit()) {
        let own = puzzle.unit().unwrap_or("no unit");
        return Err(refuse(format!("it is in {unit:?}, and the board in {own}")));
    }
    let bare = |placement: &Placement| placement.clone().with_earnings(Vec::new());
    let placements = Vec::from_iter(start.on_board(puzzle).placements().iter().map(bare));
    let mut packing =
        Solution::from(Outcome::Feasible(Layouts { placements, ..Layouts::default() }));
    let check = |puzzle: &Puzzle, packing: &Solution| {
        Referee::new(puzzle).check(&Answer::to(puzzle, Command::Pack, packing.clone()))
    };
    if puzzle.must_stand() {
        check(&puzzle.weightless(true), &packing).map_err(|fault| refuse(fault.to_string()))?;
        for_the_dock(puzzle, &mut packing);
    }
    check(puzzle, &packing).map(|()| packing.placements().to_vec()).map_err(|fault| match puzzle.must_stand() {
        true => Error::new(format!(
            "the answer to start from does not stand: {fault}; to let boxes float, set the support to 0 (--support 0)"
        )),
        false => refuse(fault.to_string()),
    })
}

/// A packing with a bound that needs no proof.
pub(crate) fn unproved(puzzle: &Puzzle, placements: Vec<Placement>) -> Solution {
    let value = worth(puzzle, &placements);
    let density = |piece: &Piece| u128::from(puzzle.worth(piece)).div_ceil(piece.shape().volume());
    let densest = puzzle.pieces().iter().map(density).max().unwrap_or(0);
    let bound =
        u64::try_from(densest.saturating_mul(puzzle.board().region().volume())).unwrap_or(u64::MAX);
    let bound = bound.saturating_add(puzzle.value_of_cells(puzzle.board().free_cells()));
    Solution::scored([placements], value, bound.max(value))
}
