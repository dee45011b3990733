//! `tilewright count`.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use tilewright::{Checkpoint, Count, Options, OutputFile, printable};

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
    let file = args.checkpoint.as_deref().map(OutputFile::new).transpose()?;
    let puzzle = args.puzzle.load()?;
    let resumed = args.checkpoint.as_deref().map(read_checkpoint).transpose()?.flatten();
    let resumed_from = args.checkpoint.as_deref().filter(|_| resumed.is_some());
    let count = args.solving.run(None, |options| {
        let options = resumed.into_iter().fold(options.unique(args.unique), Options::resume);
        let options =
            args.shard.into_iter().fold(options, |options, (index, of)| options.shard(index, of));
        tilewright::count(&puzzle, &file.into_iter().fold(options, saving_to))
    });
    let count = count.map_err(|error| match resumed_from {
        Some(path) => Failure::new(format!("cannot go on from {}: {error}", path.display())),
        None => error.into(),
    })?;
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

/// Read as a stream, since a checkpoint may be past the limit on other input.
fn read_checkpoint(path: &Path) -> Result<Option<Checkpoint>, Failure> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        Failure::new(format!("cannot read {} as a checkpoint: {cause}", path.display()))
    };
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(unreadable(&error)),
        // As `mktemp` leaves it.
        Ok(file) if file.metadata().is_ok_and(|about| about.len() == 0) => Ok(None),
        Ok(file) => {
            serde_json::from_reader(BufReader::new(file)).map_err(|error| unreadable(&error))
        }
    }
}

/// A checkpoint that cannot be written is no reason to give up the count.
fn saving_to(options: Options, file: OutputFile) -> Options {
    options.on_checkpoint(move |checkpoint| {
        file.save(checkpoint).unwrap_or_else(warn);
    })
}
