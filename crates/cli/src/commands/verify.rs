//! `tilewright verify`.

use std::path::PathBuf;
use std::time::Instant;

use clap::builder::RangedU64ValueParser;

use tilewright::{Answer, Options, Verdict};

use crate::args::quantities::{byte_size, time_limit};
use crate::args::{PuzzleArgs, TimeLimit};
use crate::exit::{Exit, Failure, Outcome, safe_lines};
use crate::progress::ProgressLine;
use crate::{input, interrupt, output};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "tilewright verify [OPTIONS] [PUZZLE] <ANSWER>")]
pub struct Args {
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,

    /// Also write the certificate as a proof that VeriPB checks against `export --to opb`
    #[arg(long, value_name = "FILE")]
    veripb: Option<PathBuf>,

    /// Leave the certificate unchecked after this long: a decimal, or `none` [default: none]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| time_limit(text).map(TimeLimit))]
    time_limit: Option<TimeLimit>,

    /// Check on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    threads: Option<usize>,

    /// Stay within this much memory, such as 200M or 4G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = byte_size)]
    memory_limit: Option<u64>,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// A JSON answer of pack, tile, fit, stack or apart, or `-` for standard input
    #[arg(help_heading = None)]
    answer: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Give the puzzle as it was solved, with the same flags. The exit status is 1 if the answer is rejected,
and 3 if a limit leaves its certificate unchecked.

Examples:
  tilewright pack --board 10x10 --piece 1x4 --certificate -o answer.json
  tilewright verify --board 10x10 --piece 1x4 answer.json
  tilewright examples backpack > backpack.toml
  tilewright pack backpack.toml --json | tilewright verify backpack.toml -";

pub fn run(mut args: Args) -> Outcome {
    let proof_file = args.veripb.as_deref().map(input::output_file).transpose()?;
    let path = args.puzzle.answer_path(args.answer)?;
    input::refuse_if_output(&path)?;
    let answer: Answer = input::saved_within(&path, args.memory_limit)?;
    let puzzle = args.puzzle.load_for(&answer)?;
    let started = Instant::now();
    let options = || {
        let limit = args.time_limit.and_then(|limit| limit.0);
        let options = Options::new()
            .time_limit(limit.map(|limit| limit.saturating_sub(started.elapsed())))
            .threads(args.threads.unwrap_or(0))
            .memory_limit(args.memory_limit)
            .cancel(interrupt::on_interrupt());
        ProgressLine::watch(options)
    };
    let result = {
        let (options, _line) = options();
        tilewright::verify_with(&puzzle, &answer, &options)
    };
    let stopped_by = result.as_ref().ok().and_then(Verdict::stopped_by);
    let verdict = tilewright_service::verdict_json(&result);
    let printed = if args.json {
        output::print_json(&verdict)
    } else {
        output::print(&(safe_lines(verdict["message"].as_str().unwrap_or_default()) + "\n"))
    };
    let exit = match (result, stopped_by) {
        (Err(_), _) => Exit::Rejected,
        (Ok(_), Some(_)) => Exit::NoAnswer,
        (Ok(_), None) => Exit::Answered,
    };
    // A closed pipe must not turn a rejection into a success.
    if let Err(failure @ Failure::Message(_)) = printed {
        return Err(failure);
    }
    if let (Some(file), Exit::Answered) = (proof_file, exit) {
        let (options, _line) = options();
        file.write(tilewright::veripb_proof(&puzzle, &answer, &options)?)?;
    }
    Ok(exit)
}
