//! `tilewright pack`, `tile`, `fit`, `count`, `apart` and `stack`.

pub mod help;
mod listing;
mod stats;

use std::path::PathBuf;

use clap::{Arg, ArgMatches, arg, value_parser};
use tilewright::{CheckpointFile, ErrorKind, Options, printable};
use tilewright_service::{Question, Reply, Request, SettingFlag, Settings};

use crate::args::PuzzleArgs;
use crate::args::settings::{self, value};
use crate::exit::{CommandResult, Exit, Failure, warn};
use crate::progress::ProgressLine;
use crate::report::OutputArgs;
use crate::{input, interrupt, output};

#[derive(clap::Args)]
#[command(args = settings::flags(SettingFlag::is_limit))]
pub struct SolveArgs {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Print the answer as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,
}

/// The flags that not every question takes.
pub fn flags(question: Question) -> impl Iterator<Item = Arg> {
    let file = |flag: Arg| flag.value_parser(value_parser!(PathBuf));
    let list = |flag: Arg| flag.group("several").conflicts_with("outputs");
    let own = match question {
        Question::Pack => vec![file(
            arg!(--start <ANSWER> "Continue from a saved JSON answer; the result is never worse"),
        )],
        Question::Tile => vec![
            list(arg!(--all "List every tiling; as JSON Lines under --json")),
            list(arg!(most: --solutions <N> "List up to this many tilings"))
                .value_parser(value_parser!(u64).range(1..)),
        ],
        Question::Fit => Vec::new(),
        Question::Count | Question::Apart => vec![file(
            arg!(--checkpoint <FILE> "Save progress in this file, and resume from it if it exists"),
        )],
        Question::Stack => vec![
            list(
                arg!(--all "List every order of a picture of letters; as JSON Lines under --json"),
            )
            .conflicts_with_all(["first", "steps"]),
            arg!(--steps "Also draw the picture after each sheet").conflicts_with("json"),
        ],
    };
    let shared = settings::flags(move |it| !it.is_limit() && it.questions.contains(&question));
    own.into_iter().chain(shared).map(move |flag| match (question, flag.get_id().as_str()) {
        (Question::Tile, "unique") => {
            flag.requires("several").help("List the tilings up to rotations and reflections")
        }
        _ => flag,
    })
}

pub fn run(question: Question, args: SolveArgs, given: &ArgMatches) -> CommandResult {
    let is_given = |name| value(given, name) == Some(&true);
    let report = args.output.prepare(args.json)?.with_steps(is_given("steps"));
    let puzzle = &match question {
        Question::Fit => args.puzzle.expecting_fit().load()?,
        _ => args.puzzle.document(question == Question::Stack)?.into_puzzle(),
    };
    let start = value::<PathBuf>(given, "start").map(|path| input::saved(path)).transpose()?;
    let settings = Settings { start, time_spent: input::time_spent(), ..settings::read(given) };
    let Settings { solutions, certificate, .. } = settings;
    if certificate.is_some() && !report.has_json() {
        warn("the certificate is part of the JSON answer: add --json or -o FILE.json");
    }
    let options = Options::new().cancel(interrupt::on_interrupt()).on_warning(|line| warn(line));
    let mut request = Request { question, puzzle, settings, options, warn: &|line| warn(line) };
    let most = value(given, "most").copied();
    if is_given("all") || most.is_some() {
        return listing::print(request, most, &report);
    }

    let checkpoint = value::<PathBuf>(given, "checkpoint");
    if let Some(path) = checkpoint {
        request.options = CheckpointFile::open(path)?.keep(request.options)?;
    }
    let (options, line) = ProgressLine::watch(request.options);
    let reply = Request { options, ..request }.ask().map_err(|error| match checkpoint {
        Some(path) if error.kind() == ErrorKind::Saved => {
            Failure::of_kind(error.kind(), format!("cannot go on from {}: {error}", path.display()))
        }
        _ => error.into(),
    })?;
    drop(line);
    let exit = report.give(puzzle, &reply)?;
    if let Reply::Answer(answer) = &reply {
        stats::print(answer.stats());
    }
    if let Some(path) = checkpoint.filter(|it| exit == Exit::NoAnswer && !args.json && it.exists())
    {
        output::print(&format!(
            "The same command goes on from {}.\n",
            printable(&path.to_string_lossy())
        ))?;
    }
    if let (Question::Pack, Reply::Answer(answer)) = (question, reply) {
        if let Some((are_all, asked)) = answer.exhaustive().zip(solutions) {
            let found = 1 + answer.alternatives().len();
            let rest = if are_all { "there are no more" } else { "there may be more" };
            warn(format_args!("found {found} of the {asked} packings asked for, and {rest}"));
        }
        if certificate.is_some() && !answer.has_certificate() {
            warn("the search gave no certificate for this answer");
        }
    }
    Ok(exit)
}
