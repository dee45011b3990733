//! Plans for several boards, and for a saw.

mod cuts;
mod plan;
mod prices;
mod sawing;

use tilewright_model::{Answer, Command, Detail, Puzzle, Status};

pub(crate) use self::plan::check_legal;
use self::prices::OnBoard;
use crate::effort::Host;
use crate::evidence::{blame, concluded};
use crate::proof::Bound;
use crate::rules::Part;
use crate::verdict::{Rejection, Verdict, claimed_bound, counted, require};

/// `on_board` checks an answer to a puzzle of one board.
pub(crate) fn verify(
    puzzle: &Puzzle,
    answer: &Answer,
    host: &dyn Host,
    on_board: OnBoard,
) -> Result<Verdict, Rejection> {
    Part::Boards.require_known(puzzle)?;
    let (fits, status) = (answer.command() == Some(Command::Fit), answer.status());
    require!(
        (fits || answer.command().is_none_or(|it| it == Command::Pack)) && status != Status::Solved,
        "on several boards, or with `cuts`, an answer is one of `pack` or `fit`, and is never solved"
    );
    require!(
        matches!(answer.solution().detail, Detail::None | Detail::Boards { .. })
            && answer.symmetry().is_none()
            && answer.certificate().is_none(),
        "a plan for several boards has no `size`, `symmetry` or weights"
    );
    let value = answer.solution().layouts().map(|_| check_legal(puzzle, answer)).transpose()?;
    let verdict = match value {
        Some(value) => {
            let pieces = counted(answer.placements().len(), "piece");
            let (boards, worth) = (
                counted(answer.boards().len().max(1), "board"),
                if fits { "which cost" } else { "worth" },
            );
            let verdict = Verdict::new(format!("Legal: {pieces} on {boards}, {worth} {value}"));
            match answer.cuts().len() {
                0 => verdict,
                cuts => verdict.and(format!(
                    "The {} given go from edge to edge, and part them all",
                    counted(cuts, "cut")
                )),
            }
        }
        None if status == Status::Unknown => {
            Verdict::new("Nothing is placed: the search stopped before it had an answer")
                .left_open()
        }
        None if answer.proof().is_none() => {
            Verdict::new("The answer is \"impossible\", with no certificate")
        }
        None => Verdict::empty(),
    };
    let beyond = |bound| {
        format!("no plan {} than {bound}", if fits { "costs less" } else { "is worth more" })
    };
    let is_better = |one: u64, other: u64| if fits { one < other } else { one > other };
    let mut is_refuted = false;
    let verdict = concluded(verdict, |verdict| {
        let Some(step) = answer.proof() else { return Ok(verdict) };
        let bound = prices::bound(puzzle, step, fits, host, on_board)
            .map_err(|halt| blame("proof", halt))?;
        require!(
            value.is_none_or(|value| bound.value().is_some_and(|bound| !is_better(value, bound))),
            "the certificate rules out this very plan"
        );
        is_refuted = bound == Bound::Impossible;
        Ok(match bound.value() {
            None => verdict.and(
                "Impossible by certificate: the boards do not hold the copies that must be placed",
            ),
            Some(bound) => {
                let label = if value == Some(bound) { "Optimal" } else { "Proved" };
                verdict
                    .and(format!("{label} by certificate: {}", beyond(bound)))
                    .with_certified_bound(bound)
            }
        })
    })?;
    let certified = verdict.certified_bound().or(fits.then_some(0));
    let claim = value.map_or(answer.bound(), |value| claimed_bound(answer, value));
    let verdict = match claim
        .filter(|&claim| !is_refuted && certified.is_none_or(|it| is_better(it, claim)))
    {
        Some(claim) => verdict.on_search(beyond(claim)),
        None if status == Status::Impossible && !is_refuted => {
            verdict.on_search("that there is no plan")
        }
        None => verdict,
    };
    Ok(if answer.exhaustive() == Some(true) {
        verdict.on_search("no other plan is as good")
    } else {
        verdict
    })
}
