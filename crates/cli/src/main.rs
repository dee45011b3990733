//! The `tilewright` program: files, the terminal and signals, round the library.

mod args;
mod commands;
mod exit;
mod input;
mod interrupt;
mod output;
mod progress;
mod report;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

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

fn main() -> ExitCode {
    exit::finish(Cli::parse().command.run(Cli::command))
}
