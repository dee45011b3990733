//! `tilewright stack`.

use crate::args::{ANYTIME_LIMIT, PuzzleArgs, SolvingArgs};
use crate::exit::{Outcome, warn};
use crate::report::OutputArgs;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop at the first stack
    #[arg(long)]
    first: bool,

    /// Put the proof of the bound or of "impossible" in the JSON answer, for `verify` to check
    #[arg(long)]
    certificate: bool,

    /// Also draw the picture after each sheet
    #[arg(long, conflicts_with = "json")]
    steps: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    solving: SolvingArgs,
    #[command(flatten)]
    output: OutputArgs,
}

const EXAMPLES: &str = "\
In a picture, `_` is the top edge of a cell and `|` its left edge. The pieces are the sheets.

Examples:
  printf ' _ _\\n|  _|_\\n|_|   |\\n  |_ _|\\n' > picture.txt
  tilewright stack picture.txt --piece 2x2 --max-sheets 6
  tilewright stack picture.txt --piece 2x2:1 --piece L3 --steps
  tilewright examples sheets | tilewright stack - -o stack.svg";

pub fn run(args: Args) -> Outcome {
    let report = args.output.prepare(args.solving.json)?.with_steps(args.steps);
    let puzzle = args.puzzle.document(true)?.into_puzzle();
    tilewright::idle_rules(&puzzle, tilewright::Command::Stack).iter().for_each(warn);
    let solve = |options: tilewright::Options| {
        tilewright::stack(&puzzle, &options.first(args.first).certificate(args.certificate))
    };
    let answer = args.solving.run(ANYTIME_LIMIT, solve)?;
    if args.certificate && !args.solving.json && !report.saves_json() {
        warn("the certificate is part of the JSON answer: add --json or -o FILE.json");
    }
    report.give(&puzzle, &answer, args.solving.json)
}
