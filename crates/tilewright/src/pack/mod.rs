//! `pack`: the most value that fits, with a proved upper bound.
//!
//! Weights on the cells bound every packing, and turn "beat the best so far" into a small budget of
//! loss (`weights`). A sweep over the board drops what exceeds the budget, and so finds a better
//! packing or proves that there is none (`sweep`). Boards too wide for that are improved a window at
//! a time (`windows`).
//!
//! Invariant: at every moment the best packing is legal and the bound is proved, so the search can
//! stop anywhere. Floating point only guides; every bound comes from integers.

mod alternatives;
mod anneal;
mod certificate;
mod cliques;
mod contest;
pub(crate) mod cover;
mod fold;
mod greedy;
mod lists;
mod matching;
mod order;
mod part;
mod portfolio;
mod problem;
mod question;
mod reduce;
mod relaxation;
mod search;
mod sweep;
mod weights;
mod windows;

use std::sync::Mutex;

use alternatives::Alternatives;
use portfolio::Portfolio;
use question::Question;
use tilewright_model::Command;

use crate::control::Control;
use crate::geometry::Placements;
use crate::{Answer, Error, Limit, Options, Progress, Puzzle, Status};

fn knob(name: &str, default: f64) -> f64 {
    static ALL: std::sync::OnceLock<Vec<(String, f64)>> = std::sync::OnceLock::new();
    let all = ALL.get_or_init(|| {
        std::env::vars()
            .filter_map(|(k, v)| Some((k.strip_prefix("K_")?.to_owned(), v.parse().ok()?)))
            .collect()
    });
    all.iter().find(|(k, _)| k == name).map_or(default, |&(_, v)| v)
}

/// The share of a time or work limit that the search gets when alternatives must follow it.
const SHARE_BEFORE_ALTERNATIVES: f64 = 0.8;

/// Finds the most value that fits on the board, with gaps allowed, and a proved upper bound.
///
/// A limit in `options` ends the search early, with the best packing so far.
///
/// ```
/// use tilewright::{Board, Options, Piece, Puzzle, Shape, Status};
///
/// let tee = Piece::new("T", Shape::from_rows(&["###", ".#."])?);
/// let puzzle = Puzzle::on_board(Board::open(9, 9)?).piece(tee).build()?;
/// let answer = tilewright::pack(&puzzle, &Options::new())?;
/// assert_eq!((answer.status(), answer.value()), (Status::Optimal, Some(19)));
/// # Ok::<(), tilewright::Error>(())
/// ```
///
/// # Errors
///
/// If the puzzle has a picture in place of a board, if a pin or the start is illegal, or if the
/// placements cannot fit the memory limit.
pub fn pack(puzzle: &Puzzle, options: &Options) -> Result<Answer, Error> {
    let control = Control::new(
        &options.clone().work_limit(options.work_limit.or(Some((knob("WORK", 1e12) * 1e6) as u64))),
    );
    let unknown = Answer::unknown(Command::Pack).with_symmetry(puzzle.symmetry());
    tilewright_check::check_pins(puzzle).map_err(|fault| Error::new(fault.to_string()))?;
    let start =
        options.start.as_ref().map(|start| question::check_start(puzzle, start)).transpose()?;
    let (pinned, folding) = question::with_symmetry(puzzle)?;
    if folding.is_some()
        && let Err(fault) = tilewright_check::check_pins(&pinned)
    {
        let reason =
            format!("the symmetry asks for the images of the pinned pieces, and then {fault}");
        return Ok(Answer::impossible(Command::Pack, reason).with_symmetry(puzzle.symmetry()));
    }
    // Weights for the puzzle with further pins would prove nothing about the user's own.
    let certificate = options.certificate && pinned.pins().len() == puzzle.pins().len();
    let options = &options.clone().certificate(certificate);
    let question = Placements::list(&pinned, &control)?
        .and_then(|placements| Question::new(&pinned, placements, folding, &control));
    Ok(match question {
        Ok(question) => answer(&question, start, options, &control),
        Err(limit) => start.unwrap_or(unknown).with_stopped_by(Some(limit)),
    })
}

/// The best so far, in the problem's terms.
#[derive(Clone, Default)]
struct Standing {
    moves: Vec<u32>,
    value: Option<u64>,
    bound: Option<u64>,
}

fn answer(
    question: &Question<'_>,
    start: Option<Answer>,
    options: &Options,
    control: &Control,
) -> Answer {
    let (puzzle, problem) = (question.puzzle, question.problem());
    let board = puzzle.symmetry().is_none().then(|| puzzle.board());
    let mut portfolio = Portfolio::new(problem, &question.placements, board, control);
    if let Some(start) = start {
        portfolio.search.offer(&question.moves_of(start.placements()));
    }
    let weights = options
        .certificate
        .then(|| certificate::best_weights(&question.free, 0, &control.share(0.5)));
    let ceiling = weights.as_ref().map_or(Some(u64::MAX), |weights| weights.bound(0));
    let searching =
        control.share(if options.solutions > 1 { SHARE_BEFORE_ALTERNATIVES } else { 1.0 });
    let (standing, outcome) = search(question, &mut portfolio, ceiling, options.first, &searching);
    let answer = match standing {
        Standing { bound: None, .. } => Answer::impossible(Command::Pack, question.reason()),
        Standing { value: None, bound: Some(bound), .. } => Answer::unknown(Command::Pack)
            .with_bound(question.total(bound))
            .with_stopped_by(outcome.err()),
        Standing { moves, bound: Some(bound), .. } => {
            drop(portfolio);
            let mut all = Alternatives::new(problem, moves, options.solutions);
            let listed = all.find(control.spent().clamp(1 << 20, 1 << 24), control);
            let others = all.packings[1..].iter().map(|moves| question.placements_of(moves));
            let answer =
                question.packing(&all.packings[0], bound).with_alternatives(others.collect());
            let outcome =
                if answer.value() == answer.bound() { listed } else { outcome.and(listed) };
            answer.with_stopped_by(outcome.err())
        }
    };
    // Weights that leave room for a packing say nothing for an "impossible" that a search found.
    let weights = weights.filter(|_| answer.status() != Status::Impossible || ceiling.is_none());
    let certificate =
        weights.map(|weights| certificate::certificate(puzzle, &question.placements, &weights));
    answer.with_symmetry(puzzle.symmetry()).with_certificate(certificate)
}

/// Searches until the question is settled or a limit comes. `ceiling` is a bound from elsewhere.
fn search(
    question: &Question<'_>,
    portfolio: &mut Portfolio<'_>,
    ceiling: Option<u64>,
    first: bool,
    control: &Control,
) -> (Standing, Result<(), Limit>) {
    let shared = Mutex::new(Standing::default());
    let standing = || shared.lock().expect("no holder panics");
    let report = || {
        let Standing { moves, value, bound } = standing().clone();
        let best = || question.packing(&moves, bound.unwrap_or(0));
        let total = |value: Option<u64>| value.map(|value| question.total(value));
        let best = value.and(Some(&best as &dyn Fn() -> Answer));
        control.report(|| Progress {
            value: total(value),
            bound: total(bound),
            best,
            ..Progress::default()
        });
    };
    let outcome = control.while_reporting(report, || {
        let mut outcome = Ok(());
        loop {
            let (value, bound) = (portfolio.search.value(), portfolio.search.bound().min(ceiling));
            let mut standing = standing();
            if value > standing.value {
                (standing.moves, standing.value) = (portfolio.search.moves(), value);
            }
            standing.bound = bound;
            drop(standing);
            if value == bound || first && value.is_some() {
                return Ok(());
            }
            outcome?;
            outcome = portfolio.advance(0, control);
        }
    });
    (std::mem::take(&mut standing()), outcome)
}
