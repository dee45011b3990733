//! Holds each claim of an answer against its placements and its certificate.

use std::collections::HashMap;

use tilewright_model::{
    Answer, Cell, Certificate, Command, Mark, Placement, Puzzle, Status, Symmetry,
};

use crate::certificate::{Worth, proved_bound};
use crate::layout::{Layout, check_pins, shown};
use crate::symmetry::{Motion, symmetry_name};
use crate::verdict::{Rejection, Verdict, counted, require};

/// Checks a packing, a tiling or a stack against its puzzle, with no code of any solver.
///
/// An answer that is not rejected is legal. Whether it is also proved to be the best, or the puzzle
/// to be impossible, depends on its certificate: see [`Verdict`].
pub fn verify(puzzle: &Puzzle, answer: &Answer) -> Result<Verdict, Rejection> {
    if let Some(picture) = puzzle.picture() {
        require!(
            answer.command().is_none_or(|command| command == Command::Stack),
            "the puzzle has a picture, and the answer is not a stack"
        );
        return crate::stack::verify(puzzle, picture, answer);
    }
    check_pins(puzzle)?;
    let symmetry = forced_symmetry(puzzle, answer)?;
    let status = answer.status();
    match (answer.command(), status) {
        (Some(Command::Stack), _) => {
            Err(Rejection::new("the answer is a stack, and the puzzle has no picture"))
        }
        (None | Some(Command::Pack), Status::Optimal | Status::Feasible) => {
            packing(puzzle, answer, symmetry)
        }
        (None | Some(Command::Tile), Status::Solved) => tiling(puzzle, answer, symmetry),
        (_, Status::Impossible | Status::Unknown) => nothing_placed(puzzle, answer, symmetry),
        (Some(Command::Tile), _) => Err(Rejection::new("a tiling cannot be optimal or feasible")),
        _ => Err(Rejection::new("a packing is optimal or feasible, never solved")),
    }
}

/// An answer may be to the puzzle with a symmetry added, if it says so; the verdict repeats it.
fn forced_symmetry(puzzle: &Puzzle, answer: &Answer) -> Result<Option<Symmetry>, Rejection> {
    if let (Some(asked), Some(given)) = (puzzle.symmetry(), answer.symmetry()) {
        let (wanted, stated) = (symmetry_name(asked), symmetry_name(given));
        require!(asked == given, "the puzzle forces {wanted} symmetry, and the answer {stated}");
    }
    Ok(puzzle.symmetry().or(answer.symmetry()))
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
    let mut seen = HashMap::from([(in_order(answer.placements()), "the answer".to_owned())]);
    for (placements, number) in answer.alternatives().iter().zip(1..) {
        let name = format!("alternative {number}");
        check(placements).map_err(|cause| Rejection::new(format!("in {name}, {cause}")))?;
        if let Some(earlier) = seen.insert(in_order(placements), name) {
            return Err(Rejection::new(format!("alternative {number} repeats {earlier}")));
        }
    }
    Ok(())
}

fn in_order(placements: &[Placement]) -> Vec<(&[Cell], &str)> {
    let mut sorted: Vec<_> = placements.iter().map(|one| (one.cells(), one.piece())).collect();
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

fn packing(
    puzzle: &Puzzle,
    answer: &Answer,
    symmetry: Option<Symmetry>,
) -> Result<Verdict, Rejection> {
    let value = match answer.value() {
        Some(stated) => stated,
        None => Layout::of_answer(puzzle, answer.placements())?.value(),
    };
    check_layouts(puzzle, answer, symmetry, |layout| {
        let worth = layout.value();
        require!(worth == value, "the pieces are worth {worth}, and the stated value is {value}");
        Ok(())
    })?;
    let optimal = answer.status() == Status::Optimal;
    if let Some(bound) = answer.bound() {
        require!(value <= bound, "the value {value} is above the stated bound {bound}");
        require!(
            !optimal || value == bound,
            "the status is optimal, but the value {value} is below the bound {bound}"
        );
        require!(
            optimal || value < bound,
            "the status is feasible, but the value equals the bound"
        );
    }
    let kind = with_symmetry(symmetry);
    let pieces = counted(answer.placements().len(), "piece");
    let verdict = legal(answer, format!("a packing{kind} of {pieces}, worth {value}"));
    let verdict = certify(puzzle, answer, Some(value), verdict)?;
    let certified = verdict.certified_bound();
    Ok(match answer.bound().or(optimal.then_some(value)) {
        Some(claimed) if certified.is_none_or(|certified| claimed < certified) => {
            verdict.on_search(format!("no packing{kind} is worth more than {claimed}"))
        }
        _ => verdict,
    })
}

/// Adds what the certificate of a packing proves, if there is one.
fn certify(
    puzzle: &Puzzle,
    answer: &Answer,
    value: Option<u64>,
    verdict: Verdict,
) -> Result<Verdict, Rejection> {
    let Some(certificate) = answer.certificate() else { return Ok(verdict) };
    let bound = proved_bound(puzzle, certificate, Worth::Earnings)?;
    let contradicted = || Rejection::new("the certificate rules out every packing");
    let bound = bound.ok_or_else(contradicted)?;
    let label = if value == Some(bound) { "Optimal" } else { "Proved" };
    Ok(verdict.and(bounded(label, bound)).with_certified_bound(bound))
}

fn tiling(
    puzzle: &Puzzle,
    answer: &Answer,
    symmetry: Option<Symmetry>,
) -> Result<Verdict, Rejection> {
    check_layouts(puzzle, answer, symmetry, |layout| {
        if let Some(cell) = layout.uncovered(Mark::Free).next() {
            return Err(Rejection::new(format!("no piece covers cell {}", shown(puzzle, cell))));
        }
        let holes = layout.uncovered(Mark::Optional).count();
        let most = puzzle.max_holes().map_or(usize::MAX, |most| most as usize);
        require!(
            holes <= most,
            "the tiling leaves {}, and max_holes is {most}",
            counted(holes, "hole")
        );
        Ok(())
    })?;
    Ok(legal(answer, format!("a tiling by {}", counted(answer.placements().len(), "piece"))))
}

/// An `impossible` or `unknown` answer.
fn nothing_placed(
    puzzle: &Puzzle,
    answer: &Answer,
    symmetry: Option<Symmetry>,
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
            Some(Command::Pack) => certify(puzzle, answer, None, verdict)?,
            _ => verdict,
        };
        return Ok(verdict.left_open());
    }
    let on_search = |verdict: Verdict, noun: &str| {
        verdict.on_search(format!("the puzzle has no {noun}{}", with_symmetry(symmetry)))
    };
    let Some(certificate) = answer.certificate() else {
        let noun = match answer.command() {
            Some(Command::Pack) => "packing",
            Some(_) => "tiling",
            None => "answer",
        };
        return Ok(on_search(
            Verdict::new("The answer is \"impossible\", with no certificate"),
            noun,
        ));
    };
    // Weights that fall short of ruling out a packing still bound it; the rest took a search.
    let of_packings = || {
        Ok(match proved_bound(puzzle, certificate, Worth::Earnings)? {
            None => impossible(MIN_COUNTS_UNMET),
            Some(bound) => {
                let verdict = Verdict::new(bounded("Proved", bound)).with_certified_bound(bound);
                on_search(verdict, "packing")
            }
        })
    };
    match answer.command() {
        Some(Command::Pack) => of_packings(),
        Some(_) => rule_out_tilings(puzzle, certificate),
        None => rule_out_tilings(puzzle, certificate)
            .or_else(|fault| of_packings().ok().filter(Verdict::is_proved).ok_or(fault)),
    }
}

fn rule_out_tilings(puzzle: &Puzzle, certificate: &Certificate) -> Result<Verdict, Rejection> {
    let Some(most) = proved_bound(puzzle, certificate, Worth::RequiredCells)? else {
        return Ok(impossible(MIN_COUNTS_UNMET));
    };
    let board = puzzle.board();
    let required = board.cells().filter(|&cell| board.mark(cell) == Mark::Free).count() as u64;
    require!(most < required, "the certificate allows all {required} required cells to be covered");
    Ok(impossible(&format!(
        "no tiling exists, as pieces cover at most {most} of the {required} required cells"
    )))
}

const MIN_COUNTS_UNMET: &str = "no packing meets every min_count";

fn impossible(proof: &str) -> Verdict {
    Verdict::new(format!("Impossible by certificate: {proof}"))
}

fn bounded(label: &str, bound: u64) -> String {
    format!("{label} by certificate: no packing is worth more than {bound}")
}

fn with_symmetry(symmetry: Option<Symmetry>) -> String {
    symmetry.map_or_else(String::new, |forced| format!(" with {} symmetry", symmetry_name(forced)))
}
