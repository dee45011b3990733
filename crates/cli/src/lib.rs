//! The `tilewright` program. It adds files, the terminal and signals to the library.
//!
//! This crate is internal. It is a library only so that the Python package can hold the program.

mod args;
mod commands;
mod exit;
mod input;
mod interrupt;
mod output;
mod progress;
mod report;
mod words;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};

/// Places shapes on a grid and proves its answers: packings, tilings, counts and stacks.
#[derive(Parser)]
#[command(name = "tilewright", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  tilewright pack --board 13x13 --piece T4
  tilewright count --board 6x10 --set pentominoes --unique
  tilewright examples soma | tilewright tile -

Each command has its own --help, with examples.";

/// Runs a command line, which starts with the name of the program, and gives its exit status.
pub fn run(words: Vec<OsString>) -> u8 {
    // Looked for apart, since it also holds for flags that cannot be parsed.
    let json = words.iter().take_while(|&word| word != "--").any(|word| word == "--json");
    let parsed = Cli::command().try_get_matches_from(words);
    let (cli, matches) = match parsed.and_then(|it| Ok((Cli::from_arg_matches(&it)?, it))) {
        Ok(parsed) => parsed,
        Err(error) => {
            if json && error.use_stderr() {
                let text = error.to_string();
                let cause = text.split("\n\n").next().unwrap_or_default();
                output::print_failure(&exit::Failure::new(cause.trim_start_matches("error: ")));
            }
            // With its stream closed there is nobody left to tell.
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    let (_, given) = matches.subcommand().expect("a command is required");
    let outcome = cli.command.run(given, Cli::command);
    if let (true, Err(failure)) = (json, &outcome) {
        output::print_failure(failure);
    }
    exit::finish(outcome)
}
