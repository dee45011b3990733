//! `tilewright batch`: JSON Lines in, and an answer for each out, in order.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use serde_json::value::RawValue;
use tilewright::{MAX_INPUT_BYTES, Reader, Status};
use tilewright_service::{Question, Reply, Settings};

use crate::args::SolvingArgs;
use crate::exit::{Exit, Failure, Outcome, warn};
use crate::{input, interrupt, output};

/// The lines that may wait behind a slow one, for each thread.
const LINES_AHEAD: usize = 64;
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
Limits are for each line, and --threads says how many are solved at once.

Examples:
  printf '{"board":"6x6","pieces":["T4"]}\n{"board":"7x7","pieces":["T4"]}\n' > puzzles.jsonl
  tilewright batch puzzles.jsonl --command pack --time-limit 5"#;

#[derive(Deserialize)]
#[serde(expecting = "a puzzle as one JSON object")]
struct Request<'a> {
    command: Option<Question>,
    #[serde(borrow)]
    puzzle: Option<&'a RawValue>,
}

type Answered = Result<Reply, Failure>;
/// A line's number and bytes, and where its answer goes.
type Job = (usize, Vec<u8>, SyncSender<Answered>);

pub fn run(args: Args) -> Outcome {
    let source: Box<dyn Read + Send> = match args.file == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(&args.file).map_err(|it| input::cannot_read(&args.file, it))?),
    };
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let (threads, args) = (args.solving.threads.unwrap_or_else(cores), Arc::new(args));
    let (jobs, waiting) = mpsc::sync_channel::<Job>(threads);
    let (order, answers) = mpsc::sync_channel(LINES_AHEAD * threads);
    let waiting = Arc::new(Mutex::new(waiting));
    for _ in 0..threads {
        let (waiting, args) = (Arc::clone(&waiting), Arc::clone(&args));
        thread::Builder::new().spawn(move || {
            while let Some((number, line, reply)) =
                waiting.lock().ok().and_then(|it| it.recv().ok())
            {
                let _ = reply.send(answer(&args, threads, number, &line));
            }
        })?;
    }
    // Nothing waits for it once Ctrl-C has come, since its input may never end.
    let reading = thread::Builder::new().spawn(move || deal(source, &jobs, &order))?;
    let (lines, bad, unknown) = print(&answers)?;
    let is_cut_short = interrupt::on_interrupt().is_cancelled();
    if !is_cut_short && let Ok(Err(error)) = reading.join() {
        return Err(input::cannot_read(&args.file, error));
    }
    match bad {
        0 => Ok(if unknown > 0 || is_cut_short { Exit::NoAnswer } else { Exit::Answered }),
        _ => Err(Failure::new(format!(
            "{bad} of {lines} lines could not be answered; each has its `error`"
        ))),
    }
}

fn deal(
    source: impl Read,
    jobs: &SyncSender<Job>,
    order: &SyncSender<Receiver<Answered>>,
) -> io::Result<()> {
    let mut text = BufReader::new(
        DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(source),
    );
    for number in 1.. {
        let mut line = Vec::new();
        let length = text.by_ref().take(MAX_INPUT_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        if length == 0 || interrupt::on_interrupt().is_cancelled() {
            break;
        } else if length > MAX_INPUT_BYTES && !line.ends_with(b"\n") {
            text.skip_until(b'\n')?;
        }
        let (reply, answer) = mpsc::sync_channel(1);
        if !line.trim_ascii().is_empty()
            && (order.send(answer).is_err() || jobs.send((number, line, reply)).is_err())
        {
            break;
        }
    }
    Ok(())
}

/// Gives the number of lines, of errors, and of lines that a limit left with no answer.
fn print(answers: &Receiver<Receiver<Answered>>) -> Result<(u64, u64, u64), Failure> {
    let (mut out, mut lines, mut bad, mut unknown) = (output::stdout(), 0, 0, 0);
    loop {
        let next = match answers.recv_timeout(PATIENCE) {
            Ok(next) => next,
            Err(RecvTimeoutError::Timeout) if !interrupt::on_interrupt().is_cancelled() => {
                out.flush()?;
                continue;
            }
            Err(_) => return Ok(out.flush().map(|()| (lines, bad, unknown))?),
        };
        let answer = match next.recv_timeout(PATIENCE) {
            Ok(answer) => Ok(answer),
            Err(_) => out.flush().map(|()| next.recv())?,
        };
        lines += 1;
        match answer.unwrap_or_else(|_| Err(Failure::new("the search ended in a fault of its own")))
        {
            Ok(reply) => {
                unknown += u64::from(match &reply {
                    Reply::Answer(answer) => answer.status() == Status::Unknown,
                    Reply::Count(count) => !count.is_complete(),
                });
                output::write_json(&mut out, &reply)?;
            }
            Err(Failure::Message(error)) => {
                bad += 1;
                output::write_json(&mut out, &serde_json::json!({ "error": error }))?;
            }
            Err(failure) => return Err(failure),
        }
    }
}

fn answer(args: &Args, threads: usize, number: usize, line: &[u8]) -> Answered {
    let name = input::name(&args.file);
    let refuse = |cause: String| Failure::new(cause).in_line(&name, number, 0);
    if line.len() > MAX_INPUT_BYTES {
        return Err(refuse("the line is past the limit of 64 MiB".to_owned()));
    }
    let invalid =
        |error: serde_json::Error| refuse(error.to_string().replace(" at line 1 ", " at "));
    let line = line.trim_ascii_end();
    let request: Request<'_> = serde_json::from_slice(line).map_err(invalid)?;
    let usual = args.command.as_deref().and_then(|it| serde_json::from_value(it.into()).ok());
    let question: Question = request.command.or(usual).ok_or_else(|| {
        refuse("the line names no `command`, and there is no --command".to_owned())
    })?;
    let (text, settings) = match request.puzzle {
        Some(puzzle) => (puzzle.get().as_bytes(), serde_json::from_slice(line).map_err(invalid)?),
        None => (line, Settings::default()),
    };
    let indent = String::from_utf8_lossy(&line[..text.as_ptr().addr() - line.as_ptr().addr()])
        .chars()
        .count();
    let placed = |error| Failure::from(error).in_line(&name, number, indent);
    let document = question.reader(Reader::new()).read("puzzle.json", text).map_err(placed)?;
    let puzzle = document.puzzle();
    for note in document.notes().iter().chain(&question.idle_rules(puzzle)) {
        warn(format_args!("{name}:{number}: {}", note.trim_start_matches("puzzle.json: ")));
    }
    let options =
        args.solving.options(question.usual_time_limit(puzzle)).threads(1).one_of(threads);
    let options = settings.apply(options.unique(args.unique).certificate(args.certificate));
    question.ask(puzzle, &options).map_err(placed)
}
