//! `tilewright count`.

use tilewright::{Command, Count, printable};

use crate::args::{PuzzleArgs, SharingArgs, SolvingArgs};
use crate::exit::{Exit, Outcome, warn};
use crate::output;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also count the tilings up to turns and reflections
    #[arg(long)]
    unique: bool,

    #[command(flatten)]
    sharing: SharingArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    solving: SolvingArgs,
}

const EXAMPLES: &str = "\
Examples:
  tilewright count --board 6x10 --set pentominoes --unique
  tilewright count --board 12x12 --piece 1x2
  tilewright count --board 3x3x3 --set soma --checkpoint soma.checkpoint
  tilewright count --board 6x10 --set pentominoes --shard 2/7 --json";

pub fn run(args: Args) -> Outcome {
    let puzzle = args.puzzle.load()?;
    tilewright::idle_rules(&puzzle, Command::Tile).iter().for_each(warn);
    let (count, mut notes) = args
        .sharing
        .run(&args.solving, |options| tilewright::count(&puzzle, &options.unique(args.unique)))?;
    if count.count().is_some_and(|tilings| tilings != "0") {
        tilewright::counting_cautions(&puzzle, args.unique).iter().for_each(warn);
    }
    notes.insert(0, tilewright::assumptions(&puzzle));
    give(&count, args.solving.json, &notes)
}

/// Prints a count, and for a person the notes below it.
pub fn give(count: &Count, json: bool, notes: &[String]) -> Outcome {
    if json {
        output::print_json(count)?;
    } else {
        output::print(&in_words(count, notes))?;
    }
    Ok(if count.is_complete() { Exit::Answered } else { Exit::NoAnswer })
}

pub fn in_words(count: &Count, notes: &[String]) -> String {
    notes.iter().fold(headline(count) + "\n", |text, note| text + note + "\n")
}

fn headline(count: &Count) -> String {
    let Some(number) = count.count() else {
        return "No answer: the count stopped before its end".to_owned();
    };
    if let Some((assemblies, solutions)) = count.assemblies().zip(count.solutions()) {
        let endings = [(&assemblies, ["y", "ies"]), (&solutions, ["", "s"])]
            .map(|(it, endings)| endings[usize::from(it != "1")]);
        let level = count.best().map(|best| format!("; the highest level is {}", best.level()[0]));
        let more = level
            .or(count.reason().map(|reason| format!(": {}", printable(reason))))
            .unwrap_or_default();
        return format!(
            "{assemblies} assembl{}, {solutions} solution{}{more}",
            endings[0], endings[1]
        );
    }
    let tilings = format!("{number} tiling{}", if number == "1" { "" } else { "s" });
    match (count.shard(), count.reason(), count.unique()) {
        (Some((index, of)), ..) => {
            format!("{tilings} in shard {index}/{of}; `merge` needs this with --json")
        }
        (_, Some(reason), _) => format!("{tilings}: {}", printable(reason)),
        (.., Some(unique)) => format!("{tilings}, {unique} unique"),
        _ => tilings,
    }
}
