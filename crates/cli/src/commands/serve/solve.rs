//! A search as a stream of JSON lines: its job's number, its progress, and one last line that has
//! `"done": true`. The search lives no longer than the connection.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use futures_util::stream;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tilewright::{Answer, Cancel, Count, Error, Options, Progress, Puzzle, Status};
use tokio::sync::mpsc::{self, Receiver, Sender};

use super::files::posted_puzzle;
use super::jobs::Jobs;
use super::refusal::{Refusal, Upload, parse};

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
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    Pack,
    Tile,
    Count,
    Stack,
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
    error: Option<String>,
    done: bool,
}

/// The page's end of a search. The server drops it when the connection closes.
struct Reader {
    lines: Receiver<String>,
    cancel: Cancel,
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

pub async fn solve(State(jobs): State<Jobs>, body: Upload) -> Result<impl IntoResponse, Refusal> {
    let body = body?;
    let prepare = move |job| {
        let request: Request = parse(&body)?;
        let limit = request.time_limit.map(Duration::try_from_secs_f64).transpose();
        let limit =
            limit.map_err(|_| Refusal::bad_request("`time_limit` must be seconds, from 0"))?;
        Ok((posted_puzzle(&request.puzzle)?.puzzle, request, limit, job))
    };
    let (puzzle, request, limit, job) = jobs.admit()?.run(prepare).await?;

    let (sender, lines) = mpsc::channel(2);
    let reader = Reader { lines, cancel: job.cancel.clone() };
    tokio::task::spawn_blocking(move || {
        send(&sender, &Report { job: Some(job.number), ..Report::default() });
        let options = Options::new().cancel(&job.cancel).on_progress(listener(sender.clone()));
        let report = search(&puzzle, &request, options, limit, &sender)
            .unwrap_or_else(|error| Report { error: Some(error.to_string()), ..Report::default() });
        drop(job);
        send(&sender, &Report { done: true, ..report });
    });
    let lines = stream::unfold(reader, |mut reader| async {
        Some((Ok::<_, Infallible>(reader.lines.recv().await?), reader))
    });
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)))
}

pub async fn stop(State(jobs): State<Jobs>, body: Upload) -> Result<Json<Value>, Refusal> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Stopping {
        job: u64,
    }
    let Stopping { job } = parse(&body?)?;
    Ok(Json(json!({ "running": jobs.stop(job) })))
}

fn search(
    puzzle: &Puzzle,
    request: &Request,
    options: Options,
    limit: Option<Duration>,
    sender: &Sender<String>,
) -> Result<Report, Error> {
    let room = (CELLS_IN_ALL_SOLUTIONS / puzzle.board().volume()).clamp(1, MOST_SOLUTIONS);
    let solutions = request.solutions.unwrap_or(1).clamp(1, room);
    let options = options.time_limit(limit);
    let with_proof = options.clone().certificate(puzzle.board().volume() <= CELLS_WITH_WEIGHTS);
    let answer = match request.command {
        Question::Pack => tilewright::pack(puzzle, &options.solutions(solutions))?,
        Question::Tile if solutions == 1 => tilewright::tile(puzzle, &with_proof)?,
        Question::Tile => several_tilings(puzzle, &options, solutions)?,
        Question::Stack => tilewright::stack(puzzle, &options)?,
        Question::Count => {
            let began = Instant::now();
            let brief = limit.map_or(SAMPLE_TIME, |limit| SAMPLE_TIME.min(limit / 10));
            let sample = tilewright::tile(puzzle, &with_proof.time_limit(brief))?;
            let answer = (sample.status() != Status::Unknown).then_some(sample);
            send(sender, &Report { answer, ..Report::default() });
            let rest = limit.map(|limit| limit.saturating_sub(began.elapsed()));
            let count =
                tilewright::count(puzzle, &options.time_limit(rest).unique(request.unique))?;
            return Ok(Report { count: Some(count), ..Report::default() });
        }
    };
    Ok(Report { answer: Some(answer), ..Report::default() })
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

/// Passes progress on, with the best answer when it has improved. A page that reads slowly misses
/// some lines, and never holds the search up.
fn listener(sender: Sender<String>) -> impl Fn(&Progress<'_>) + Send + Sync {
    let last_sent = Mutex::new(None);
    move |progress| {
        let (Ok(mut last_sent), Ok(place)) = (last_sent.try_lock(), sender.try_reserve()) else {
            return;
        };
        let answer = (*last_sent != progress.value()).then(|| progress.best()).flatten();
        if answer.is_some() {
            *last_sent = progress.value();
        }
        place.send(line(&Report {
            value: progress.value(),
            bound: progress.bound(),
            tilings: progress.tilings().map(str::to_owned),
            fraction: progress.fraction(),
            answer,
            ..Report::default()
        }));
    }
}

fn send(sender: &Sender<String>, report: &Report) {
    // If the page has gone, its reader has cancelled the search.
    let _ = sender.blocking_send(line(report));
}

fn line(report: &Report) -> String {
    serde_json::to_string(report).expect("a report is plain data") + "\n"
}
