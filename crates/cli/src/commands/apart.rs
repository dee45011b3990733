//! `tilewright apart`.

use tilewright::{Command, Drawing, Terminal};

use crate::args::{PuzzleArgs, SharingArgs, SolvingArgs};
use crate::exit::{Exit, Outcome, warn};
use crate::output;
use crate::report::OutputArgs;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    sharing: SharingArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    solving: SolvingArgs,
    #[command(flatten)]
    output: OutputArgs,
}

const EXAMPLES: &str = "\
Only straight slides are tried. A picture shows the best solution move by move.

Examples:
  tilewright examples burr | tilewright apart - -o moves.png
  tilewright apart --board 3x3x3 --set soma --json
  tilewright apart --board 3x20 --set pentominoes --in-plane";

pub fn run(args: Args) -> Outcome {
    let report = args.output.prepare(args.solving.json)?;
    let puzzle = args.puzzle.load()?;
    tilewright::idle_rules(&puzzle, Command::Tile).iter().for_each(warn);
    let (found, mut notes) =
        args.sharing.run(&args.solving, |options| tilewright::apart(&puzzle, &options))?;
    if found.assemblies().is_some_and(|assemblies| assemblies != "0") {
        tilewright::counting_cautions(&puzzle, true).iter().for_each(warn);
    }
    notes.insert(0, tilewright::assumptions_of_apart(&puzzle));
    let best = found.best();
    let drawing = best
        .as_ref()
        .map_or_else(|| Drawing::of_puzzle(&puzzle), |best| Drawing::of_answer(&puzzle, best));
    let moves = |terminal| {
        best.iter()
            .map(|best| drawing.text(terminal) + &tilewright::summary(&puzzle, best) + "\n")
            .collect::<String>()
    };
    let text = |terminal| moves(terminal) + &super::count::in_words(&found, &notes);
    let saved = report.write(&drawing, || text(Terminal::PLAIN), |file| file.save(&found));
    let printed = if args.solving.json {
        output::print_json(&found)
    } else {
        output::print(&text(output::terminal()))
    };
    saved.and(printed).map(|()| if found.is_complete() { Exit::Answered } else { Exit::NoAnswer })
}
