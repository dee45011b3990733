//! A search as a stream of JSON lines: its job's number, its progress, and one last line that has
//! `"done": true`.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};
use tilewright::{
    Answer, Command, Count, Edge, Error, Options, Placement, Progress, Puzzle, Reader, Solution,
    Status,
};

use crate::blame::edges_to_blame;
use crate::request::{BadRequest, parse, posted_puzzle};
use crate::{Question, Reply, verdict_json};

/// Caps on a list of solutions: their number, and the cells in all of them.
const MOST_SOLUTIONS: usize = 1000;
const CELLS_IN_ALL_SOLUTIONS: usize = 2_000_000;
/// The largest board on which the colouring behind an "impossible" can be seen.
const CELLS_WITH_WEIGHTS: usize = 40_000;
/// How long a count looks for one tiling to show, or for the reason that there is none.
const SAMPLE_TIME: Duration = Duration::from_millis(500);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    command: Question,
    puzzle: Box<RawValue>,
    /// In seconds.
    time_limit: Option<f64>,
    solutions: Option<usize>,
    #[serde(default)]
    unique: bool,
    /// A packing to go on from. One that is not legal is passed over.
    start: Option<Vec<Placement>>,
    /// An answer to verify. Where it lacks a proof, the search is made again for one.
    check: Option<Answer>,
}

#[derive(Default, Serialize)]
struct Report {
    #[serde(skip_serializing_if = "Option::is_none")]
    job: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tilings: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fraction: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<Answer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blame: Option<Vec<Edge>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    done: bool,
}

impl Report {
    fn line(&self) -> String {
        serde_json::to_string(self).expect("a report is plain data") + "\n"
    }
}

/// What carries a search's lines to the page, and tells the time.
pub trait Host: Send + Sync + 'static {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// Sends a line that the page must get.
    fn send(&self, line: String);

    /// Sends the line that `build` gives, unless that would hold the search up.
    fn offer(&self, build: impl FnOnce() -> String);
}

/// A request to solve, found to be sound.
pub struct Search {
    puzzle: Puzzle,
    request: Request,
    limit: Option<Duration>,
}

impl Search {
    /// Reads the body of a request.
    pub fn new(body: &[u8]) -> Result<Self, BadRequest> {
        let request: Request = parse(body)?;
        let limit = request.time_limit.map(Duration::try_from_secs_f64).transpose();
        let limit =
            limit.map_err(|_| BadRequest("`time_limit` must be seconds, from 0".to_owned()))?;
        Ok(Self {
            puzzle: posted_puzzle(&request.puzzle, request.command.reader(Reader::new()))?
                .into_puzzle(),
            request,
            limit,
        })
    }

    /// Searches on the caller's thread, under the host's `options`, such as its way to cancel.
    /// All lines but the last go to the host. The last is given back, so that the host can free
    /// the job's place before the page hears that it is done.
    pub fn run(&self, job: u64, options: Options, host: &Arc<impl Host>) -> String {
        host.send(Report { job: Some(job), ..Report::default() }.line());
        let options = options.time_limit(self.limit).on_progress(listener(Arc::clone(host)));
        let report = self
            .answer(options, &**host)
            .unwrap_or_else(|error| Report { error: Some(error.to_string()), ..Report::default() });
        Report { done: true, ..report }.line()
    }

    fn answer(&self, options: Options, host: &impl Host) -> Result<Report, Error> {
        let Self { puzzle, request, limit } = self;
        let board = puzzle.board();
        let volume = board.rows().saturating_mul(board.columns()).saturating_mul(board.layers());
        let room = (CELLS_IN_ALL_SOLUTIONS / volume).clamp(1, MOST_SOLUTIONS);
        let solutions = request.solutions.unwrap_or(1).clamp(1, room);
        let with_proof = options.clone().certificate(volume <= CELLS_WITH_WEIGHTS);
        if let Some(claim) = &request.check {
            return self.check(claim, options);
        }
        let answer = match request.command {
            Question::Pack => self.pack(options.solutions(solutions))?,
            Question::Fit => tilewright::fit(puzzle, &options)?,
            Question::Apart => {
                let found = tilewright::apart(puzzle, &options)?;
                return Ok(Report {
                    answer: found.best(),
                    count: Some(found),
                    ..Report::default()
                });
            }
            Question::Tile if puzzle.minimize().is_some() => tilewright::tile(puzzle, &options)?,
            Question::Tile if solutions == 1 => tilewright::tile(puzzle, &with_proof)?,
            Question::Tile => several_tilings(puzzle, &options, solutions)?,
            Question::Stack => {
                let answer = tilewright::stack(puzzle, &options)?;
                let may_be_mended = puzzle.letters().is_none() && !answer.reason_edges().is_empty();
                let blame = may_be_mended
                    .then(|| edges_to_blame(puzzle, &answer, &options.time_limit(SAMPLE_TIME)));
                return Ok(Report {
                    answer: Some(answer),
                    blame: blame.flatten(),
                    ..Report::default()
                });
            }
            Question::Count => {
                let began = host.now();
                let brief = limit.map_or(SAMPLE_TIME, |limit| SAMPLE_TIME.min(limit / 10));
                let sample = tilewright::tile(puzzle, &with_proof.time_limit(brief))?;
                let answer = (sample.status() != Status::Unknown).then_some(sample);
                host.send(Report { answer, ..Report::default() }.line());
                let rest =
                    limit.map(|limit| limit.saturating_sub(host.now().saturating_sub(began)));
                let count =
                    tilewright::count(puzzle, &options.time_limit(rest).unique(request.unique))?;
                return Ok(Report { count: Some(count), ..Report::default() });
            }
        };
        Ok(Report { answer: Some(answer), ..Report::default() })
    }

    fn pack(&self, options: Options) -> Result<Answer, Error> {
        let start = self.request.start.clone().map(|it| Solution::scored([it], 0, 1));
        let continued = start
            .map(|it| Answer::to(&self.puzzle, Command::Pack, it))
            .map(|it| tilewright::pack(&self.puzzle, &options.clone().start(it)));
        continued.and_then(Result::ok).map_or_else(|| tilewright::pack(&self.puzzle, &options), Ok)
    }

    fn check(&self, claim: &Answer, options: Options) -> Result<Report, Error> {
        let verify = |answer: &Answer| tilewright::verify_with(&self.puzzle, answer, &options);
        let (mut verdict, mut answer) = (verify(claim), None);
        if verdict.as_ref().is_ok_and(|it| !it.is_proved()) && claim.moves().is_empty() {
            let proving = options.clone().certificate(true);
            let again = match self.request.command {
                Question::Pack => Reply::Answer(Box::new(self.pack(proving)?)),
                question => question.ask(&self.puzzle, &proving)?,
            };
            if let Reply::Answer(again) = again
                && again.status() != Status::Unknown
            {
                verdict = verify(answer.insert(*again));
            }
        }
        Ok(Report { verdict: Some(verdict_json(&verdict)), answer, ..Report::default() })
    }
}

fn several_tilings(puzzle: &Puzzle, options: &Options, wanted: usize) -> Result<Answer, Error> {
    let mut found = Vec::new();
    let outcome = tilewright::tilings(puzzle, options, |tiling| {
        found.push(tiling.placements().to_vec());
        if found.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    let mut found = found.into_iter();
    Ok(outcome.with_placements(found.next().unwrap_or_default()).with_alternatives(found.collect()))
}

/// Passes progress on, with the best answer when it has improved.
fn listener(host: Arc<impl Host>) -> impl Fn(&Progress<'_>) + Send + Sync {
    let last_sent = Mutex::new(None);
    move |progress| {
        let Ok(mut last_sent) = last_sent.try_lock() else { return };
        host.offer(|| {
            let answer = (*last_sent != progress.value()).then(|| progress.best()).flatten();
            if answer.is_some() {
                *last_sent = progress.value();
            }
            let report = Report {
                value: progress.value(),
                bound: progress.bound(),
                tilings: progress.tilings().map(str::to_owned),
                fraction: progress.fraction(),
                answer,
                ..Report::default()
            };
            report.line()
        });
    }
}
