//! Holds each claim of an answer against its placements and its certificate.

use std::collections::HashMap;

use tilewright_model::{Answer, Cell, Command, Minimize, Placement, Puzzle, Status, Symmetry};

use crate::effort::{Host, Patient};
use crate::evidence::{Evidence, below};
use crate::exact::{exact, guarded};
use crate::layout::{Layout, check_pins, shown};
use crate::symmetry::{Motion, symmetry_name, with_symmetry};
use crate::verdict::{Rejection, Verdict, counted, require};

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
    guarded(|| claims(puzzle, answer, host))
}

fn claims(puzzle: &Puzzle, answer: &Answer, host: &dyn Host) -> Result<Verdict, Rejection> {
    if !(answer.moves().is_empty() && answer.level().is_empty()) {
        let is_plain =
            puzzle.fit().is_none() && puzzle.picture().is_none() && puzzle.minimize().is_none();
        require!(
            is_plain && answer.status() == Status::Solved,
            "only a tiling of a board can have moves"
        );
        return crate::moves::check(puzzle, answer, on_its_board(puzzle, answer, host)?, host);
    }
    match (puzzle.fit(), answer.fit()) {
        (Some(fit), _) => crate::fit::verify(puzzle, fit, answer, host, on_its_board),
        (None, None) => on_its_board(puzzle, answer, host),
        (None, Some(_)) => {
            let verdict = on_its_board(puzzle, answer, host)?;
            Ok(verdict
                .and("Not checked, as the puzzle has a board: whether that is the smallest")
                .left_open())
        }
    }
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
    if let Some(unit) = answer.unit() {
        let own = puzzle.unit().unwrap_or("no unit");
        require!(puzzle.unit() == Some(unit), "the answer is in {unit:?}, and the board in {own}");
    }
    let symmetry = forced_symmetry(puzzle, answer)?;
    let (status, evidence) = (answer.status(), Evidence::new(puzzle, answer, symmetry, host));
    match (answer.command(), status) {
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

/// An answer may be to the puzzle with a symmetry added, if it says so; the verdict repeats it.
fn forced_symmetry(puzzle: &Puzzle, answer: &Answer) -> Result<Option<Symmetry>, Rejection> {
    if let (Some(asked), Some(given)) = (puzzle.symmetry(), answer.symmetry()) {
        let (wanted, stated) = (symmetry_name(asked), symmetry_name(given));
        require!(asked == given, "the puzzle forces {wanted} symmetry, and the answer {stated}");
    }
    require!(
        answer.symmetry().is_none() || puzzle.lists_cells(),
        "the answer has a symmetry, which these boxes cannot be held to"
    );
    let lists_cells =
        |all: &[Placement]| all.iter().all(|it| !it.cells().is_empty() || it.at().is_none());
    let symmetry = puzzle.symmetry().or(answer.symmetry());
    require!(
        symmetry.is_none()
            || lists_cells(answer.placements())
                && answer.alternatives().iter().all(|it| lists_cells(it)),
        "under a symmetry, each placement needs its `cells`"
    );
    Ok(symmetry)
}

/// Checks the placements and each of the alternatives, by the common rules and by `rule`.
fn check_layouts(
    puzzle: &Puzzle,
    answer: &Answer,
    symmetry: Option<Symmetry>,
    rule: impl Fn(&Layout<'_>) -> Result<(), Rejection>,
) -> Result<(), Rejection> {
    let motion = symmetry.map(|symmetry| Motion::new(puzzle.board(), symmetry));
    let check = |placements: &[Placement]| {
        let layout = Layout::of_answer(puzzle, placements)?;
        motion.as_ref().map_or(Ok(()), |motion| motion.check(&layout))?;
        rule(&layout)
    };
    check(answer.placements())?;
    if answer.alternatives().is_empty() {
        return Ok(());
    }
    // Packings on the same cells are one, and tilings that differ in colour are two.
    let tells_colors = answer.status() == Status::Solved;
    let mut seen =
        HashMap::from([(in_order(answer.placements(), tells_colors), "the answer".to_owned())]);
    for (placements, number) in answer.alternatives().iter().zip(1..) {
        let name = format!("alternative {number}");
        check(placements).map_err(|cause| Rejection::new(format!("in {name}, {cause}")))?;
        if let Some(earlier) = seen.insert(in_order(placements, tells_colors), name) {
            return Err(Rejection::new(format!("alternative {number} repeats {earlier}")));
        }
    }
    Ok(())
}

/// What tells a placement from another.
type Identity<'a> = (&'a [Cell], &'a str, Option<&'a [u8]>, Option<[[u64; 3]; 2]>);

fn in_order(placements: &[Placement], tells_colors: bool) -> Vec<Identity<'_>> {
    let extent = |it: &Placement| {
        let extent = it.at().zip(it.size()).filter(|_| it.cells().is_empty());
        extent.map(|(at, size)| [at, size].map(|lengths| lengths.map(f64::to_bits)))
    };
    let keys = placements
        .iter()
        .map(|it| (it.cells(), it.piece(), it.colors().filter(|_| tells_colors), extent(it)));
    let mut sorted: Vec<_> = keys.collect();
    sorted.sort_unstable();
    sorted
}

fn legal(answer: &Answer, what: String) -> Verdict {
    let verdict = Verdict::new(format!("Legal: {what}"));
    match answer.alternatives().len() {
        0 => verdict,
        others => verdict
            .and(format!("Also legal, and all different: {}", counted(others, "alternative"))),
    }
}

/// Checks the layouts of an answer that has a value, and gives that and the bound that it claims.
fn scored(
    puzzle: &Puzzle,
    answer: &Answer,
    symmetry: Option<Symmetry>,
) -> Result<(u64, Option<u64>), Rejection> {
    let value = match answer.value() {
        Some(stated) => stated,
        None => Layout::of_answer(puzzle, answer.placements())?.value(),
    };
    let minimizes = puzzle.minimize().is_some();
    check_layouts(puzzle, answer, symmetry, |layout| {
        let worth = layout.value();
        require!(worth == value, "the pieces are worth {worth}, and the stated value is {value}");
        if minimizes || puzzle.cover() { layout.check_cover() } else { Ok(()) }
    })?;
    let optimal = answer.status() == Status::Optimal;
    if let Some(bound) = answer.bound().filter(|&bound| bound != value) {
        let side = if value < bound { "below" } else { "above" };
        require!(
            minimizes == (value > bound),
            "the value {value} is {side} the stated bound {bound}"
        );
        require!(
            !optimal,
            "the status is optimal, but the value {value} is {side} the bound {bound}"
        );
    } else {
        require!(
            optimal || answer.bound().is_none(),
            "the status is feasible, but the value equals the bound"
        );
    }
    Ok((value, answer.bound().or(optimal.then_some(value))))
}

fn least_tiling(
    puzzle: &Puzzle,
    answer: &Answer,
    symmetry: Option<Symmetry>,
    evidence: &Evidence<'_>,
) -> Result<Verdict, Rejection> {
    let (cost, bound) = scored(puzzle, answer, symmetry)?;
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
    let (value, bound) = scored(puzzle, answer, symmetry)?;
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
    let layout = Layout::new(puzzle, placements, "placement")?;
    if symmetry.is_none() && layout.is_a_packing() {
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
    check_layouts(puzzle, answer, symmetry, |layout| {
        layout.check_cover()?;
        // Ours states no value, but another program's may.
        let (worth, value) = (layout.value(), answer.value().unwrap_or(layout.value()));
        require!(worth == value, "the pieces are worth {worth}, and the stated value is {value}");
        Ok(())
    })?;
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
    require!(
        answer.placements().is_empty()
            && answer.alternatives().is_empty()
            && answer.value().is_none_or(|value| value == 0),
        "the status says that there is no answer, yet it has placements or a value"
    );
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
