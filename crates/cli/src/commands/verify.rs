//! `tilewright verify`.

use std::path::PathBuf;

use serde_json::json;
use tilewright::{Answer, FORMAT_VERSION};

use crate::args::PuzzleArgs;
use crate::exit::{Exit, Failure, Outcome, safe_lines};
use crate::{input, output};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "tilewright verify [OPTIONS] [PUZZLE] <ANSWER>")]
pub struct Args {
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// A JSON answer of pack, tile or stack, or `-` for standard input
    #[arg(help_heading = None)]
    answer: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Give the puzzle as it was solved, with the same flags. The exit status is 1 if the answer is rejected.

Examples:
  tilewright pack --board 10x10 --piece 1x4 --certificate -o answer.json
  tilewright verify --board 10x10 --piece 1x4 answer.json
  tilewright examples backpack > backpack.toml
  tilewright pack backpack.toml --json | tilewright verify backpack.toml -";

pub fn run(args: Args) -> Outcome {
    let (puzzle, path) = args.puzzle.load_beside(args.answer)?;
    let answer: Answer = input::saved(&path)?;
    let result = tilewright::verify(&puzzle, &answer);
    let message = match &result {
        Ok(verdict) => verdict.to_string(),
        Err(rejection) => format!("Rejected: {rejection}."),
    };
    let printed = if args.json {
        output::print_json(&json!({
            "version": FORMAT_VERSION,
            "accepted": result.is_ok(),
            "proved": result.as_ref().is_ok_and(|verdict| verdict.is_proved()),
            "certified_bound": result.as_ref().ok().and_then(|verdict| verdict.certified_bound()),
            "message": message,
        }))
    } else {
        output::print(&(safe_lines(&message) + "\n"))
    };
    match (result, printed) {
        // A closed pipe must not turn a rejection into a success.
        (Err(_), Ok(()) | Err(Failure::ClosedPipe)) => Ok(Exit::Rejected),
        (_, printed) => printed.map(|()| Exit::Answered),
    }
}
