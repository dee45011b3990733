//! `tilewright stack`.

use std::io::Write;
use std::ops::ControlFlow;

use tilewright::{Command, Options, Puzzle, printable};
use tilewright_service::Question;

use crate::args::{PuzzleArgs, SolvingArgs};
use crate::exit::{Exit, Outcome, warn};
use crate::listing::JsonLines;
use crate::output;
use crate::report::{OutputArgs, Report, advice};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop at the first stack
    #[arg(long)]
    first: bool,

    /// List every order of a picture of letters; as JSON Lines under --json
    #[arg(long, conflicts_with_all = ["first", "steps", "outputs"])]
    all: bool,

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
Lines may also be drawn with + - | or box-drawing characters, or each cell may have the letter of
the sheet on top.

Examples:
  printf ' _ _\\n|  _|_\\n|_|   |\\n  |_ _|\\n' > picture.txt
  tilewright stack picture.txt --piece 2x2 --max-sheets 6
  tilewright stack picture.txt --piece 2x2:1 --piece L3 --steps
  tilewright examples sheets | tilewright stack - -o stack.svg
  printf 'AAA.\\nABBB\\nAAAC\\n' | tilewright stack - --sheet-shape rectangle --all";

pub fn run(args: Args) -> Outcome {
    let report = args.output.prepare(args.solving.json)?.with_steps(args.steps);
    let puzzle = args.puzzle.document(true)?.into_puzzle();
    report.mind_certificate(args.certificate, args.solving.json);
    tilewright::idle_rules(&puzzle, Command::Stack).iter().for_each(warn);
    if args.all {
        let options = args.solving.options(None).certificate(args.certificate);
        return list(&puzzle, &options, &args.solving, &report);
    }
    let solve = |options: Options| {
        tilewright::stack(&puzzle, &options.first(args.first).certificate(args.certificate))
    };
    let answer = args.solving.run(Question::Stack.usual_time_limit(&puzzle), solve)?;
    report.give(&puzzle, &answer, args.solving.json)
}

fn list(puzzle: &Puzzle, options: &Options, solving: &SolvingArgs, report: &Report) -> Outcome {
    let (json, mut lines) = (solving.json, JsonLines::new(solving.has_limit()));
    let (mut out, mut listed, mut printed) = (output::stdout(), 0u64, Ok(()));
    let answer = tilewright::stacks(puzzle, options, |stack| {
        listed += 1;
        let letters = stack.placements().iter().filter_map(|sheet| sheet.letter());
        printed = match json {
            true => lines.push(&mut out, stack.clone()),
            false => writeln!(out, "{}", printable(&letters.collect::<Vec<_>>().join(" "))),
        }
        .and_then(|()| out.flush());
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    printed?;
    if listed == 0 {
        return report.give(puzzle, &answer, json);
    }
    let orders = format!("{listed} order{}", if listed == 1 { "" } else { "s" });
    if let Some(limit) = answer.stopped_by() {
        warn(format_args!("the list is cut short after {orders}. {}", advice(limit)));
    }
    match (json, answer.stopped_by()) {
        (true, limit) => {
            let exit = lines.end(&mut out, Command::Stack, limit)?;
            return Ok(out.flush().map(|()| exit)?);
        }
        (false, limit) => {
            let rest = if limit.is_some() { "there may be more" } else { "there are no more" };
            writeln!(out, "{orders}, bottom first, and {rest}")?;
            // With no placements, a summary has only what holds of all orders below its first line.
            for line in
                tilewright::summary(puzzle, &answer.with_placements(Vec::new())).lines().skip(1)
            {
                writeln!(out, "{line}")?;
            }
            writeln!(out, "{}", tilewright::assumptions(puzzle))?;
        }
    }
    out.flush()?;
    Ok(Exit::Answered)
}
