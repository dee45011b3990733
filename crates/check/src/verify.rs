//! Checks each claim of an answer against its placements and its certificate.

use tilewright_model::{Answer, Command, Detail, Minimize, Placement, Puzzle, Status, Symmetry};

use crate::claims::{is_on_boards, name_unchecked, refuse_misplaced};
use crate::effort::{Host, Patient};
use crate::evidence::{Evidence, below};
use crate::exact::{exact, guarded};
use crate::layout::{Catalogue, Layout, check_limits, check_pins, shown};
use crate::referee::{Referee, forced_symmetry};
use crate::symmetry::with_symmetry;
use crate::verdict::{Rejection, Verdict, claimed_bound, counted, require};

/// Checks a packing, a tiling or a stack against its puzzle, with no code of any solver.
///
/// An answer that is not rejected is legal. Whether it is also proved to be the best, or the puzzle
/// to be impossible, depends on its certificate: see [`Verdict`].
pub fn verify(puzzle: &Puzzle, answer: &Answer) -> Result<Verdict, Rejection> {
    verify_with(puzzle, answer, &Patient)
}

/// The same within the host's limits. One that is reached leaves the certificate unchecked.
pub fn verify_with(
    puzzle: &Puzzle,
    answer: &Answer,
    host: &dyn Host,
) -> Result<Verdict, Rejection> {
    guarded(|| {
        refuse_misplaced(puzzle, answer)?;
        let verdict = match (puzzle.fit(), &answer.solution().detail) {
            _ if is_on_boards(puzzle, answer) => {
                crate::boards::verify(puzzle, answer, host, on_its_board)?
            }
            (Some(fit), _) => crate::fit::verify(puzzle, fit, answer, host, on_its_board)?,
            (
                None,
                Detail::None | Detail::Drawn { .. } | Detail::Orders { .. } | Detail::Boards { .. },
            ) => on_its_board(puzzle, answer, host)?,
            (None, Detail::Apart { .. }) => {
                crate::moves::check(puzzle, answer, on_its_board(puzzle, answer, host)?, host)?
            }
            (None, Detail::Fit(_)) => on_its_board(puzzle, answer, host)?
                .and("Not checked, as the puzzle has a board: whether that is the smallest")
                .left_open(),
        };
        Ok(name_unchecked(answer, crate::cargo::check(puzzle, answer, verdict)?))
    })
}

fn on_its_board(puzzle: &Puzzle, answer: &Answer, host: &dyn Host) -> Result<Verdict, Rejection> {
    if let Some(picture) = puzzle.picture() {
        require!(
            answer.command().is_none_or(|command| command == Command::Stack),
            "the puzzle has a picture, and the answer is not a stack"
        );
        return crate::stack::verify(puzzle, picture, answer, host);
    }
    check_pins(puzzle)?;
    check_limits(puzzle).map_err(|(_, fault)| fault)?;
    let symmetry = forced_symmetry(puzzle, answer)?;
    let (status, evidence) = (answer.status(), Evidence::new(puzzle, answer, symmetry, host));
    match (answer.command(), status) {
        (Some(Command::Fit), _) => Err(Rejection::new("`command` is `fit` only on given boards")),
        (Some(Command::Stack), _) => {
            Err(Rejection::new("the answer is a stack, and the puzzle has no picture"))
        }
        (Some(Command::Pack), _) if puzzle.minimize().is_some() => Err(Rejection::new(
            "the answer is a packing, and the puzzle asks to `minimize` a tiling",
        )),
        (_, Status::Optimal | Status::Feasible | Status::Solved) if puzzle.minimize().is_some() => {
            least_tiling(puzzle, answer, symmetry, &evidence)
        }
        (None | Some(Command::Pack), Status::Optimal | Status::Feasible) => {
            packing(puzzle, answer, symmetry, &evidence)
        }
        (None | Some(Command::Tile), Status::Solved) => tiling(puzzle, answer, symmetry),
        (_, Status::Impossible | Status::Unknown) => {
            nothing_placed(puzzle, answer, symmetry, &evidence)
        }
        (Some(Command::Tile), _) => Err(Rejection::new(
            "a tiling cannot be optimal or feasible, as the puzzle has no `minimize`",
        )),
        _ => Err(Rejection::new("a packing is optimal or feasible, never solved")),
    }
}

fn legal(answer: &Answer, what: String) -> Verdict {
    let verdict = Verdict::new(format!("Legal: {what}"));
    match answer.alternatives().len() {
        0 => verdict,
        others => verdict
            .and(format!("Also legal, and all different: {}", counted(others, "alternative"))),
    }
}

fn least_tiling(
    puzzle: &Puzzle,
    answer: &Answer,
    symmetry: Option<Symmetry>,
    evidence: &Evidence<'_>,
) -> Result<Verdict, Rejection> {
    let cost = Referee::new(puzzle).on_board(answer)?;
    let bound = claimed_bound(answer, cost);
    let (kind, pieces) = (with_symmetry(symmetry), counted(answer.placements().len(), "piece"));
    let costing = if puzzle.minimize() == Some(Minimize::Cost) {
        format!(", which cost {cost}")
    } else {
        String::new()
    };
    let verdict =
        evidence.of_costs(legal(answer, format!("a tiling{kind} by {pieces}{costing}")), cost)?;
    let verdict = match bound.filter(|&bound| bound > verdict.certified_bound().unwrap_or(0)) {
        Some(bound) => verdict.on_search(format!("no tiling{kind} {}", below(puzzle, bound))),
        None => verdict,
    };
    Ok(hold_exhaustive(answer, &format!("tiling{kind} is as good"), verdict))
}

fn packing(
    puzzle: &Puzzle,
    answer: &Answer,
    symmetry: Option<Symmetry>,
    evidence: &Evidence<'_>,
) -> Result<Verdict, Rejection> {
    let value = Referee::new(puzzle).on_board(answer)?;
    let bound = claimed_bound(answer, value);
    let kind = with_symmetry(symmetry);
    let pieces = counted(answer.placements().len(), "piece");
    let verdict = legal(answer, format!("a packing{kind} of {pieces}, worth {value}"));
    let verdict = evidence.of_packings(verdict, Some(value))?;

    let verdict = hold_bound(puzzle, answer.placements(), bound, symmetry, verdict)?;
    Ok(hold_exhaustive(answer, &format!("packing{kind} is worth {value}"), verdict))
}

/// Rejects a bound on packings that these placements beat, with one more piece at most.
/// Any other is named as unchecked, unless the certificate has proved it.
#[exact]
fn hold_bound(
    puzzle: &Puzzle,
    placements: &[Placement],
    bound: Option<u64>,
    symmetry: Option<Symmetry>,
    verdict: Verdict,
) -> Result<Verdict, Rejection> {
    let is_open = |&bound: &u64| verdict.certified_bound().is_none_or(|proved| bound < proved);
    let Some(bound) = bound.filter(is_open) else { return Ok(verdict) };
    let layout = Layout::new(&Catalogue::new(puzzle), placements, "placement")?;
    if symmetry.is_none() && !puzzle.has_bonuses() && layout.is_a_packing() {
        let value = layout.value();
        require!(value <= bound, "the pieces in place are worth {value}, above the bound {bound}");
        if let Some((piece, cell)) = layout.room_for_more_than(bound - value) {
            let (name, cell) = (piece.name(), shown(puzzle, cell));
            let cause =
                format!("one more {name:?} fits from cell {cell}, which beats the bound {bound}");
            return Err(Rejection::new(cause));
        }
    }
    Ok(verdict
        .on_search(format!("no packing{} is worth more than {bound}", with_symmetry(symmetry))))
}

/// `claim` is a clause such as "tiling exists".
fn hold_exhaustive(answer: &Answer, claim: &str, verdict: Verdict) -> Verdict {
    match answer.exhaustive() {
        Some(true) => verdict.on_search(format!("no other {claim}")),
        _ => verdict,
    }
}

fn tiling(
    puzzle: &Puzzle,
    answer: &Answer,
    symmetry: Option<Symmetry>,
) -> Result<Verdict, Rejection> {
    Referee::new(puzzle).on_board(answer)?;
    let verdict = legal(
        answer,
        format!(
            "a tiling{} by {}",
            with_symmetry(symmetry),
            counted(answer.placements().len(), "piece")
        ),
    );
    let verdict = match answer.certificate().is_some() || answer.proof().is_some() {
        true => verdict.and("Not checked, as a tiling needs none: the certificate"),
        false => verdict,
    };
    let verdict = hold_bound(puzzle, answer.placements(), answer.bound(), symmetry, verdict)?;
    Ok(hold_exhaustive(answer, "tiling exists", verdict))
}

/// An `impossible` or `unknown` answer.
fn nothing_placed(
    puzzle: &Puzzle,
    answer: &Answer,
    symmetry: Option<Symmetry>,
    evidence: &Evidence<'_>,
) -> Result<Verdict, Rejection> {
    if answer.status() == Status::Unknown {
        let verdict = Verdict::new("Nothing is placed: the search stopped before it had an answer");
        let verdict = match answer.command() {
            Some(Command::Pack) => evidence.of_packings(verdict, None)?,
            _ => verdict,
        };
        if let Some(bound) = answer.bound().filter(|_| puzzle.minimize().is_some()) {
            return Ok(verdict.on_search(format!("no tiling {}", below(puzzle, bound))));
        }
        return hold_bound(puzzle, puzzle.pins(), answer.bound(), symmetry, verdict.left_open());
    }
    if let Some(&cell) =
        answer.reason_cells().iter().find(|&&it| puzzle.board().index(it).is_none())
    {
        return Err(Rejection::new(format!(
            "the reason marks cell {cell}, which is outside the board"
        )));
    }
    require!(
        answer.command() != Some(Command::Pack)
            || symmetry.is_some()
            || !Layout::of_pins(puzzle)?.is_a_packing(),
        "the status is impossible, but no min_count asks for more than the pins, so they are a packing"
    );
    let noun = match answer.command() {
        Some(Command::Pack) => "packing",
        Some(_) => "tiling",
        None => "answer",
    };
    let verdict = evidence.of_impossible()?;
    Ok(match verdict.is_proved() {
        true => verdict,
        false => verdict.on_search(format!("the puzzle has no {noun}{}", with_symmetry(symmetry))),
    })
}
