//! `tilewright fit`.

use tilewright::{Command, Options};
use tilewright_service::Question;

use crate::args::{PuzzleArgs, SolvingArgs};
use crate::exit::{Outcome, warn};
use crate::report::OutputArgs;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Put a proof for each board that is ruled out in the JSON answer, for `verify` to check
    #[arg(long)]
    certificate: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    solving: SolvingArgs,
    #[command(flatten)]
    output: OutputArgs,
}

const EXAMPLES: &str = "\
A piece with no count has one copy or, under --exact, any number.

Examples:
  tilewright fit --set tetrominoes
  tilewright fit --piece 3x3:2 --piece 2x5 --piece L4:3 --square -o square.svg
  tilewright fit --piece Y5 --orient flip --exact
  tilewright fit --set soma --exact";

pub fn run(args: Args) -> Outcome {
    let report = args.output.prepare(args.solving.json)?;
    let puzzle = args.puzzle.expecting_fit().load()?;
    report.mind_certificate(args.certificate, args.solving.json);
    tilewright::idle_rules(&puzzle, Command::Tile).iter().for_each(warn);
    let fit = |options: Options| tilewright::fit(&puzzle, &options.certificate(args.certificate));
    let answer = args.solving.run(Question::Fit.usual_time_limit(&puzzle), fit)?;
    report.give(&puzzle, &answer, args.solving.json)
}
