//! `tilewright tile`.

use std::io::Write;
use std::ops::ControlFlow;

use tilewright::{Answer, Command, Drawing, Options, Puzzle, Status};
use tilewright_service::Question;

use crate::args::{PuzzleArgs, SolvingArgs};
use crate::exit::{Exit, Outcome, warn};
use crate::listing::JsonLines;
use crate::output;
use crate::report::{OutputArgs, Report, advice};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("several").conflicts_with("outputs"))]
pub struct Args {
    /// List every tiling; as JSON Lines under --json
    #[arg(long, group = "several")]
    all: bool,

    /// List up to this many tilings
    #[arg(long, value_name = "N", group = "several", value_parser = clap::value_parser!(u64).range(1..))]
    solutions: Option<u64>,

    /// List one tiling of each class under turns and reflections
    #[arg(long, requires = "several")]
    unique: bool,

    /// Put a proof of "impossible", or of the bound under --minimize, in the JSON answer, for `verify` to check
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
  tilewright tile --board 6x10 --set pentominoes
  tilewright tile --board 3x3x3 --set soma -o soma.svg
  tilewright tile --board 3x20 --set pentominoes --all --unique
  tilewright tile --board 8x8 --piece 1x2 --block 0,0 --block 7,7
  tilewright tile --board 6x7 --piece 1x1 --piece 2x2 --piece 3x3 --piece 4x4 --minimize pieces
  tilewright tile --board 4x4 --piece T4 --solutions 2 --json";

pub fn run(args: Args) -> Outcome {
    let report = args.output.prepare(args.solving.json)?;
    let puzzle = args.puzzle.load()?;
    report.mind_certificate(args.certificate, args.solving.json);
    tilewright::idle_rules(&puzzle, Command::Tile).iter().for_each(warn);
    if args.all || args.solutions.is_some() {
        let options = args.solving.options(None).unique(args.unique).certificate(args.certificate);
        let listing = Listing {
            most: args.solutions,
            unique: args.unique,
            json: args.solving.json,
            has_limit: args.solving.has_limit(),
        };
        return list(&puzzle, &options, listing, &report);
    }
    let tile = |options: Options| tilewright::tile(&puzzle, &options.certificate(args.certificate));
    let answer = args.solving.run(Question::Tile.usual_time_limit(&puzzle), tile)?;
    report.give(&puzzle, &answer, args.solving.json)
}

struct Listing {
    most: Option<u64>,
    unique: bool,
    json: bool,
    has_limit: bool,
}

fn list(puzzle: &Puzzle, options: &Options, listing: Listing, report: &Report) -> Outcome {
    let (mut out, terminal) = (output::stdout(), output::terminal());
    let mut lines = JsonLines::new(listing.has_limit);
    let mut print = |tiling: Answer, number: u64| {
        if listing.json {
            lines.push(&mut out, tiling)?;
        } else {
            writeln!(
                out,
                "Tiling {number}:\n{}",
                Drawing::of_answer(puzzle, &tiling).text(terminal)
            )?;
        }
        out.flush()
    };
    let (mut listed, mut printed) = (0, Ok(()));
    let answer = tilewright::tilings(puzzle, options, |tiling| {
        listed += 1;
        printed = print(tiling, listed);
        let is_enough = printed.is_err() || listing.most == Some(listed);
        if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    printed?;
    if answer.status() != Status::Solved || listed == 0 {
        return report.give(puzzle, &answer, listing.json);
    }
    let kind = if listing.unique { "unique tiling" } else { "tiling" };
    let tilings = format!("{listed} {kind}{}", if listed == 1 { "" } else { "s" });
    if let Some(limit) = answer.stopped_by() {
        warn(format_args!("the list is cut short after {tilings}. {}", advice(limit)));
        if !listing.json {
            writeln!(out, "{tilings}, and there may be more")?;
        }
    } else if !listing.json {
        let which = if listing.most == Some(listed) { "as asked" } else { "and there are no more" };
        writeln!(out, "{tilings}, {which}\n{}", tilewright::assumptions(puzzle))?;
    }
    let exit = match listing.json {
        true => lines.end(&mut out, Command::Tile, answer.stopped_by())?,
        false => Exit::Answered,
    };
    out.flush()?;
    if listing.most != Some(listed) && answer.stopped_by().is_none() {
        tilewright::counting_cautions(puzzle, listing.unique).iter().for_each(warn);
    }
    Ok(exit)
}
