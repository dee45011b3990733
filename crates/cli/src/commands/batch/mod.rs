//! `tilewright batch`: JSON Lines in, and an answer for each out, in order.

mod entry;
mod lines;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ArgMatches;
use serde::Serialize;
use serde_json::value::RawValue;
use tilewright::{Options, Reader};
use tilewright_service::pool::{Next, Pool, Share};
use tilewright_service::{Question, Reply, Request, Settings};

use self::entry::Entry;
use self::lines::Line;
use crate::args::settings;
use crate::exit::{CommandResult, Exit, Failure, warn};
use crate::{input, interrupt, output};

/// An answer reaches the reader, and Ctrl-C is seen, within this time.
const PATIENCE: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(args = settings::flags(|it| it.is_limit() || ["unique", "certificate"].contains(&it.name)))]
pub struct BatchArgs {
    /// A file with a JSON puzzle on each line, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The command to run on lines that have no `command` of their own
    #[arg(long, value_name = "COMMAND")]
    #[arg(value_parser = ["pack", "tile", "fit", "count", "apart", "stack"])]
    command: Option<String>,

    /// If the whole batch fails, also print that error as JSON
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = r#"Each line is a puzzle, or an object with a `puzzle` and settings such as `command`, `time_limit` and `unique`.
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

pub fn run(args: BatchArgs, given: &ArgMatches) -> CommandResult {
    let source: Box<dyn Read + Send> = match args.file == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(&args.file).map_err(|it| input::cannot_read(&args.file, it))?),
    };
    let (settings, cancel) = (settings::read(given), interrupt::on_interrupt());
    let threads = settings.threads;
    let work = move |line: io::Result<Line>, share| {
        let line = line.map_err(|error| input::cannot_read(&args.file, error))?;
        let entry = Entry::parse(&line.text);
        let id = entry.as_ref().ok().and_then(Entry::id).map(RawValue::to_owned);
        Ok(Answered { id, result: solve(&args, &settings, line.number, entry, share) })
    };
    let pool = Pool::start(threads, cancel, lines::of(source), work).map_err(|error| {
        Failure::new(format!("cannot start the threads: {error}; ask for fewer with --threads"))
    })?;
    let Tally { lines, errors, unknown } = print(pool)?;
    match errors {
        0 => Ok(Exit::of(unknown == 0 && !cancel.is_cancelled())),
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
                tally.unknown += u64::from(!reply.is_answered());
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

fn solve(
    args: &BatchArgs,
    settings: &Settings,
    number: usize,
    entry: Result<Entry<'_>, String>,
    share: Share,
) -> Result<Reply, Failure> {
    let name = input::name(&args.file);
    let refuse = |cause: String| Failure::new(cause).in_line(&name, number, 0);
    let entry = entry.map_err(refuse)?;
    let usual = args.command.as_deref().and_then(|it| serde_json::from_value(it.into()).ok());
    let question: Question = entry.question().map_err(refuse)?.or(usual).ok_or_else(|| {
        refuse("the line names no `command`, and there is no --command".to_owned())
    })?;
    let mut settings = entry.settings(settings.clone()).map_err(refuse)?;
    let (text, indent) = entry.puzzle();
    let placed = |error| Failure::from(error).in_line(&name, number, indent);
    let document = question.reader(Reader::new()).read("puzzle.json", text).map_err(placed)?;
    let warn = &|note: &str| {
        warn(format_args!("{name}:{number}: {}", note.trim_start_matches("puzzle.json: ")));
    };
    document.notes().iter().for_each(|note| warn(note));
    let options = share.apply(&mut settings, Options::new().cancel(interrupt::on_interrupt()));
    Request { question, puzzle: document.puzzle(), settings, options, warn }.ask().map_err(placed)
}
