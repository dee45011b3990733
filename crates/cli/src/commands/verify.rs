//! `tilewright verify`.

use std::path::PathBuf;

use clap::ArgMatches;
use tilewright::{Answer, Options, Verdict};
use tilewright_service::Settings;

use crate::args::{PuzzleArgs, settings};
use crate::exit::{CommandResult, Exit, Failure, safe_lines};
use crate::progress::ProgressLine;
use crate::{input, interrupt, output};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "tilewright verify [OPTIONS] [PUZZLE] <ANSWER>")]
#[command(args = settings::flags(|it| ["time_limit", "threads", "memory_limit"].contains(&it.name)))]
pub struct VerifyArgs {
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,

    /// Also write the certificate as a proof for VeriPB, to be checked against the model from `export --to opb`
    #[arg(long, value_name = "FILE")]
    veripb: Option<PathBuf>,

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

pub fn run(mut args: VerifyArgs, given: &ArgMatches) -> CommandResult {
    let proof_file = args.veripb.as_deref().map(input::output_file).transpose()?;
    let path = args.puzzle.answer_path(args.answer)?;
    input::refuse_if_output(&path)?;
    let settings = settings::read(given);
    let answer: Answer = input::saved_within(&path, settings.memory_limit)?;
    let puzzle = args.puzzle.load_for(&answer)?;
    let options = || {
        let settings = Settings { time_spent: input::time_spent(), ..settings.clone() };
        ProgressLine::watch(settings.over(Options::new().cancel(interrupt::on_interrupt()), None))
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
