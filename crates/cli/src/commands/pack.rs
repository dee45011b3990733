//! `tilewright pack`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use tilewright_service::Question;

use crate::args::{PuzzleArgs, SolvingArgs};
use crate::exit::{Outcome, warn};
use crate::input;
use crate::report::OutputArgs;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop at the first packing
    #[arg(long)]
    first: bool,

    /// Give up to this many different packings of the best value
    #[arg(long, value_name = "N", default_value_t = 1, hide_default_value = true)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=10_000))]
    solutions: usize,

    /// Go on from a saved JSON answer; the result is never worse
    #[arg(long, value_name = "ANSWER")]
    start: Option<PathBuf>,

    /// Put a proof of the bound in the JSON answer, for `verify` to check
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
Examples:
  tilewright pack --board 13x13 --piece T4
  tilewright pack --board 9x12 --piece 2x3 --piece S4:5 --orient flip --maximize area
  tilewright pack --board 12x12 --piece T4 --symmetry quarter-turn -o layout.svg
  tilewright pack --board 0.8x1.2m --piece 19x27cm --gap 2mm -o pallet.png -o pallet.csv
  tilewright examples backpack | tilewright pack - --solutions 3
  tilewright pack --board 10x10 --piece 1x4 --certificate -o answer.json";

pub fn run(args: Args) -> Outcome {
    let report = args.output.prepare(args.solving.json)?;
    let puzzle = args.puzzle.load()?;
    report.mind_certificate(args.certificate, args.solving.json);
    tilewright::idle_rules(&puzzle, tilewright::Command::Pack).iter().for_each(warn);
    let start = args.start.map(|path| input::saved(&path)).transpose()?;
    let answer = args.solving.run(Question::Pack.usual_time_limit(&puzzle), |options| {
        let options =
            options.first(args.first).solutions(args.solutions).certificate(args.certificate);
        tilewright::pack(&puzzle, &start.into_iter().fold(options, tilewright::Options::start))
    })?;
    let exit = report.give(&puzzle, &answer, args.solving.json)?;
    if let Some(are_all) = answer.exhaustive() {
        let (found, asked) = (1 + answer.alternatives().len(), args.solutions);
        let rest = if are_all { "there are no more" } else { "there may be more" };
        warn(format_args!("found {found} of the {asked} packings asked for, and {rest}"));
    }
    if args.certificate && !answer.has_certificate() {
        warn("the search gave no certificate for this answer");
    }
    Ok(exit)
}
