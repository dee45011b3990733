//! `tilewright batch`: JSON Lines in, and an answer for each out, in order.

mod lines;
mod request;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde_json::value::RawValue;
use tilewright::{Reader, Status};
use tilewright_service::pool::{Next, Pool, Share};
use tilewright_service::{Question, Reply};

use self::lines::Line;
use self::request::{PuzzleText, Request};
use crate::args::SolvingArgs;
use crate::exit::{Exit, Failure, Outcome, warn};
use crate::{input, interrupt, output};

/// An answer reaches the reader, and Ctrl-C is seen, within this time.
const PATIENCE: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A puzzle as JSON on each line, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The question, for lines that name none
    #[arg(long, value_name = "COMMAND")]
    #[arg(value_parser = ["pack", "tile", "fit", "count", "apart", "stack"])]
    command: Option<String>,

    /// Also count the tilings up to turns and reflections
    #[arg(long)]
    unique: bool,

    /// Put a proof in each answer, for `verify` to check
    #[arg(long)]
    certificate: bool,

    #[command(flatten)]
    solving: SolvingArgs,
}

const EXAMPLES: &str = r#"A line is a puzzle, or an object with a `puzzle` and any of `command`, `time_limit`, `unique` and the like.
The result repeats a line's `id`. Limits are for each line, and --threads says how many are solved at once.

Examples:
  printf '{"board":"6x6","pieces":["T4"]}\n{"board":"7x7","pieces":["T4"]}\n' > puzzles.jsonl
  tilewright batch puzzles.jsonl --command pack --time-limit 5"#;

/// What came of a line.
struct Answered {
    id: Option<Box<RawValue>>,
    result: Result<Reply, Failure>,
}

/// A line of the output.
#[derive(Serialize)]
struct WithId<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Box<RawValue>>,
    #[serde(flatten)]
    fields: T,
}

#[derive(Default)]
struct Tally {
    lines: u64,
    errors: u64,
    /// The lines that a limit left with no answer.
    unknown: u64,
}

pub fn run(args: Args) -> Outcome {
    let source: Box<dyn Read + Send> = match args.file == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(&args.file).map_err(|it| input::cannot_read(&args.file, it))?),
    };
    let (threads, cancel) = (args.solving.threads, interrupt::on_interrupt());
    let work = move |line: io::Result<Line>, share| {
        let line = line.map_err(|error| input::cannot_read(&args.file, error))?;
        Ok(answer(&args, &line, share))
    };
    let pool = Pool::start(threads, cancel, lines::of(source), work).map_err(|error| {
        Failure::new(format!("cannot start the threads: {error}; ask for fewer with --threads"))
    })?;
    let Tally { lines, errors, unknown } = print(pool)?;
    match errors {
        0 => Ok(if unknown > 0 || cancel.is_cancelled() { Exit::NoAnswer } else { Exit::Answered }),
        _ => Err(Failure::new(format!(
            "{errors} of {lines} lines could not be answered; each has its `error`"
        ))),
    }
}

/// A job fails as a whole only if the input cannot be read.
fn print(mut pool: Pool<Result<Answered, Failure>>) -> Result<Tally, Failure> {
    let (mut out, mut tally) = (output::stdout(), Tally::default());
    loop {
        let Answered { id, result } = match pool.next(PATIENCE) {
            Next::Done(answered) => answered?,
            Next::Panicked => Answered {
                id: None,
                result: Err(Failure::new("the search ended in a fault of its own")),
            },
            Next::Pending => {
                out.flush()?;
                continue;
            }
            Next::End => return Ok(out.flush().map(|()| tally)?),
        };
        tally.lines += 1;
        match result {
            Ok(reply) => {
                tally.unknown += u64::from(match &reply {
                    Reply::Answer(answer) => answer.status() == Status::Unknown,
                    Reply::Count(count) => !count.is_complete(),
                });
                output::write_json(&mut out, &WithId { id, fields: reply })?;
            }
            Err(Failure::Message(error)) => {
                tally.errors += 1;
                let fields = serde_json::json!({ "error": error });
                output::write_json(&mut out, &WithId { id, fields })?;
            }
            Err(failure) => return Err(failure),
        }
    }
}

fn answer(args: &Args, line: &Line, share: Share) -> Answered {
    let request = Request::parse(&line.text);
    let id = request.as_ref().ok().and_then(Request::id).map(RawValue::to_owned);
    Answered { id, result: solve(args, line.number, request, share) }
}

fn solve(
    args: &Args,
    number: usize,
    request: Result<Request<'_>, String>,
    share: Share,
) -> Result<Reply, Failure> {
    let name = input::name(&args.file);
    let refuse = |cause: String| Failure::new(cause).in_line(&name, number, 0);
    let request = request.map_err(refuse)?;
    let usual = args.command.as_deref().and_then(|it| serde_json::from_value(it.into()).ok());
    let question: Question = request.question().map_err(refuse)?.or(usual).ok_or_else(|| {
        refuse("the line names no `command`, and there is no --command".to_owned())
    })?;
    let settings = request.settings().map_err(refuse)?;
    let PuzzleText { text, indent } = request.puzzle();
    let placed = |error| Failure::from(error).in_line(&name, number, indent);
    let document = question.reader(Reader::new()).read("puzzle.json", text).map_err(placed)?;
    let puzzle = document.puzzle();
    for note in document.notes().iter().chain(&question.idle_rules(puzzle)) {
        warn(format_args!("{name}:{number}: {}", note.trim_start_matches("puzzle.json: ")));
    }
    let options = args.solving.options(question.usual_time_limit(puzzle));
    let options = settings.apply(options.unique(args.unique).certificate(args.certificate));
    question.ask(puzzle, &share.apply(options)).map_err(placed)
}
