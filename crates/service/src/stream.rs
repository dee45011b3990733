//! A search as a stream of JSON lines: its job's number, its progress, and one last line that has
//! `"done": true`.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, value::RawValue};
use tilewright::{
    Answer, Command, Count, Edge, Error, Options, Placement, Progress, Puzzle, Reader, Solution,
    Status,
};

use crate::ask::{Reply, Request, verdict_json};
use crate::blame::edges_to_blame;
use crate::quantities::TimeLimit;
use crate::question::Question;
use crate::request::{BadRequest, parse, posted_puzzle};
use crate::settings::Settings;
use crate::view::View;

/// Caps on a list of solutions: their number, and the cells in all of them.
const MOST_SOLUTIONS: usize = 1000;
const CELLS_IN_ALL_SOLUTIONS: usize = 2_000_000;
/// The largest board on which the colouring behind an "impossible" can be seen.
const CELLS_WITH_WEIGHTS: usize = 40_000;
/// How long a count looks for one tiling to show, or for the reason that there is none.
const SAMPLE_TIME: Duration = Duration::from_millis(500);

#[derive(Deserialize)]
struct Posted {
    command: Question,
    puzzle: Box<RawValue>,
    /// A packing to go on from. One that is not legal is passed over.
    start: Option<Vec<Placement>>,
    /// An answer to verify. Where it lacks a proof, the search is made again for one.
    check: Option<Answer>,
    #[serde(flatten)]
    settings: Map<String, Value>,
}

/// One line.
#[derive(Default, Serialize)]
struct Update {
    #[serde(skip_serializing_if = "Option::is_none")]
    job: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<u64>,
    /// The bound in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tilings: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fraction: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<Answer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<View>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blame: Option<Vec<Edge>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Value>,
    #[serde(flatten)]
    fault: Option<BadRequest>,
    done: bool,
}

impl Update {
    fn of(answer: Answer) -> Self {
        Self { answer: Some(answer), ..Self::default() }
    }

    /// An answer goes with its view.
    fn line(self, puzzle: &Puzzle) -> String {
        let view = self.answer.as_ref().map(|answer| View::of(puzzle, Some(answer)));
        serde_json::to_string(&Self { view, ..self }).expect("an update is plain data") + "\n"
    }
}

/// What carries a search's lines to the page.
pub trait Connection: Send + Sync + 'static {
    /// Sends a line that the page must get.
    fn send(&self, line: String);

    /// Sends the line that `build` gives, unless that would hold the search up.
    fn offer(&self, build: impl FnOnce() -> String);
}

/// A request to solve, found to be sound.
pub struct Stream {
    question: Question,
    puzzle: Arc<Puzzle>,
    settings: Settings,
    claim: Option<Answer>,
}

impl Stream {
    /// Reads the body of a request.
    pub fn new(body: &[u8]) -> Result<Self, BadRequest> {
        let Posted { command: question, puzzle, start, check, settings: fields } = parse(body)?;
        let mut settings = Settings { time_limit: Some(TimeLimit(None)), ..Settings::default() };
        for (name, value) in fields {
            if !settings.set(&name, &value.to_string()).map_err(BadRequest::new)? {
                return Err(BadRequest::new(format!("bad request: unknown field `{name}`")));
            }
        }
        let puzzle = posted_puzzle(&puzzle, question.reader(Reader::new()))?.into_puzzle();
        let packing = |it| Answer::to(&puzzle, Command::Pack, Solution::scored([it], 0, 1));
        settings.start = start.filter(|_| question == Question::Pack).map(packing);
        Ok(Self { question, puzzle: puzzle.into(), settings, claim: check })
    }

    /// Searches on the caller's thread, under the host's `options`, such as its way to cancel.
    /// All lines but the last go to the page. The last is given back, so that the host can free
    /// the job's place before the page hears that it is done.
    pub fn run(self, job: u64, options: Options, page: &Arc<impl Connection>) -> String {
        let Self { question, ref puzzle, settings, claim } = self;
        page.send(Update { job: Some(job), ..Update::default() }.line(puzzle));
        let options = options.on_progress(listener(question, Arc::clone(puzzle), Arc::clone(page)));
        let request = Request { question, puzzle, settings, options, warn: &|_| () };
        let last = match claim {
            Some(claim) => check(request, &claim),
            None => solve(request, &**page),
        };
        let failed =
            |error| Update { fault: Some(BadRequest::without_place(error)), ..Update::default() };
        Update { done: true, ..last.unwrap_or_else(failed) }.line(puzzle)
    }
}

fn solve(mut request: Request<'_>, page: &impl Connection) -> Result<Update, Error> {
    let (puzzle, board) = (request.puzzle, request.puzzle.board());
    let volume = board.rows().saturating_mul(board.columns()).saturating_mul(board.layers());
    let room = (CELLS_IN_ALL_SOLUTIONS / volume).clamp(1, MOST_SOLUTIONS);
    let solutions = request.settings.solutions.unwrap_or(1).clamp(1, room);
    request.settings.solutions = Some(solutions);
    request.options = request.options.colouring(volume <= CELLS_WITH_WEIGHTS);
    match request.question {
        Question::Tile if puzzle.minimize().is_some() || solutions == 1 => {}
        Question::Tile => return several_tilings(request, solutions).map(Update::of),
        Question::Count => {
            let (began, limit) = (Instant::now(), request.settings.time_limit.and_then(|it| it.0));
            let brief = limit.map_or(SAMPLE_TIME, |limit| SAMPLE_TIME.min(limit / 10));
            let time_limit = Some(TimeLimit(Some(brief)));
            let settings = Settings { time_limit, ..Settings::default() };
            let sample = Request { question: Question::Tile, settings, ..request.clone() }.ask()?;
            let answer = sample.answer().filter(|it| it.status() != Status::Unknown);
            page.send(Update { answer, ..Update::default() }.line(puzzle));
            request.settings.time_spent = began.elapsed();
        }
        _ => {}
    }
    let briefly = request.options.clone().time_limit(SAMPLE_TIME);
    Ok(match ask(request)? {
        Reply::Count(count) => {
            Update { answer: count.best(), count: Some(*count), ..Update::default() }
        }
        Reply::Answer(answer) => {
            let may_be_mended = puzzle.letters().is_none() && !answer.reason_edges().is_empty();
            let blame = may_be_mended.then(|| edges_to_blame(puzzle, &answer, &briefly)).flatten();
            Update { blame, ..Update::of(*answer) }
        }
    })
}

/// Asks again with no `start` if that is refused.
fn ask(mut request: Request<'_>) -> Result<Reply, Error> {
    let Some(start) = request.settings.start.take() else { return request.ask() };
    let settings = Settings { start: Some(start), ..request.settings.clone() };
    Request { settings, ..request.clone() }.ask().or_else(|_| request.ask())
}

fn check(mut request: Request<'_>, claim: &Answer) -> Result<Update, Error> {
    let (puzzle, options) =
        (request.puzzle, request.settings.clone().over(request.options.clone(), None));
    let (mut verdict, mut answer) = (tilewright::verify_with(puzzle, claim, &options), None);
    if verdict.as_ref().is_ok_and(|it| !it.is_proved()) && claim.moves().is_empty() {
        (request.settings.certificate, request.settings.solutions) = (Some(true), None);
        if let Reply::Answer(again) = ask(request)?
            && again.status() != Status::Unknown
        {
            let again = answer.insert(with_plan_of(claim, *again));
            verdict = tilewright::verify_with(puzzle, again, &options);
        }
    }
    Ok(Update { verdict: Some(verdict_json(&verdict)), answer, ..Update::default() })
}

/// A proof serves every layout of its value, so the user keeps the one on show, with its cuts and its weights.
fn with_plan_of(claim: &Answer, proved: Answer) -> Answer {
    let worth = |it: &Answer| (it.value(), it.lengths(), it.placements().is_empty());
    if worth(claim) != worth(&proved) {
        return proved;
    }
    let mut kept = proved.with_placements(claim.placements().to_vec());
    kept.solution_mut().cargo = claim.solution().cargo.clone();
    if !claim.boards().is_empty() {
        kept.solution_mut().detail = claim.solution().detail.clone();
    }
    kept
}

fn several_tilings(mut request: Request<'_>, wanted: usize) -> Result<Answer, Error> {
    // The page's `unique` is for counts alone.
    request.settings.unique = None;
    let mut found = Vec::new();
    let ending = request.list(|tiling| {
        found.push(tiling.placements().to_vec());
        if found.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    let mut found = found.into_iter();
    Ok(ending.with_placements(found.next().unwrap_or_default()).with_alternatives(found.collect()))
}

/// Passes progress on, with the best answer when it has improved.
fn listener(
    question: Question,
    puzzle: Arc<Puzzle>,
    page: Arc<impl Connection>,
) -> impl Fn(&Progress<'_>) + Send + Sync {
    let (last_sent, command) =
        (Mutex::new(None), (question == Question::Fit).then_some(Command::Fit));
    move |progress| {
        let Ok(mut last_sent) = last_sent.try_lock() else { return };
        page.offer(|| {
            let answer = (*last_sent != progress.value()).then(|| progress.best()).flatten();
            if answer.is_some() {
                *last_sent = progress.value();
            }
            let update = Update {
                value: progress.value(),
                bound: progress.bound(),
                limit: progress.bound().map(|it| tilewright::bound_in_words(&puzzle, command, it)),
                tilings: progress.tilings().map(str::to_owned),
                fraction: progress.fraction(),
                answer,
                ..Update::default()
            };
            update.line(&puzzle)
        });
    }
}
