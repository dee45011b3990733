//! `tilewright count`.

use std::path::PathBuf;

use tilewright::{CheckpointFile, Command, Count, ErrorKind, Options, printable};

use crate::args::quantities::shard;
use crate::args::{PuzzleArgs, SolvingArgs};
use crate::exit::{Exit, Failure, Outcome, warn};
use crate::{output, report};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also count the tilings up to turns and reflections
    #[arg(long)]
    unique: bool,

    /// Do share I of N fixed shares of the work; `merge` adds up their JSON results
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u32, u32)>,

    /// Keep the state in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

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
    let file = args.checkpoint.as_deref().map(CheckpointFile::open).transpose()?;
    let resumed = file.as_ref().map(CheckpointFile::read).transpose()?.flatten();
    let resumed_from = args.checkpoint.as_deref().filter(|_| resumed.is_some());
    let count = args.solving.run(None, |options| {
        let options = resumed.into_iter().fold(options.unique(args.unique), Options::resume);
        let options =
            args.shard.into_iter().fold(options, |options, (index, of)| options.shard(index, of));
        tilewright::count(&puzzle, &file.into_iter().fold(options, saving_to))
    });
    let count = count.map_err(|error| match resumed_from {
        Some(path) if error.kind() == ErrorKind::Saved => {
            Failure::of_kind(error.kind(), format!("cannot go on from {}: {error}", path.display()))
        }
        _ => error.into(),
    })?;
    if count.count().is_some_and(|tilings| tilings != "0") {
        tilewright::counting_cautions(&puzzle, args.unique).iter().for_each(warn);
    }
    let mut notes = vec![tilewright::assumptions(&puzzle)];
    notes.extend(count.stopped_by().map(report::advice));
    if let Some(path) = args.checkpoint.filter(|path| !count.is_complete() && path.exists()) {
        notes
            .push(format!("The same command goes on from {}.", printable(&path.to_string_lossy())));
    }
    give(&count, args.solving.json, &notes)
}

/// Prints a count, and for a person the notes below it.
pub fn give(count: &Count, json: bool, notes: &[String]) -> Outcome {
    if json {
        output::print_json(count)?;
    } else {
        output::print(&notes.iter().fold(headline(count) + "\n", |text, note| text + note + "\n"))?;
    }
    Ok(if count.is_complete() { Exit::Answered } else { Exit::NoAnswer })
}

fn headline(count: &Count) -> String {
    let Some(number) = count.count() else {
        return "No answer: the count stopped before its end".to_owned();
    };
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

/// A checkpoint that cannot be written is no reason to give up the count.
fn saving_to(options: Options, file: CheckpointFile) -> Options {
    options.on_warning(|warning| warn(warning)).on_checkpoint(move |checkpoint| {
        file.save(checkpoint).unwrap_or_else(warn);
    })
}
