//! `tilewright examples`.

use clap::builder::PossibleValuesParser;
use tilewright_service::examples::{ALL, Example};

use crate::exit::{CommandResult, Exit};
use crate::output;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ExamplesArgs {
    /// The puzzle to print as a file [default: list them all]
    #[arg(value_parser = PossibleValuesParser::new(ALL.iter().map(|example| example.name)))]
    name: Option<String>,
}

const EXAMPLES: &str = "\
Examples:
  tilewright examples
  tilewright examples soma | tilewright tile -
  tilewright examples calendar > calendar.toml
  tilewright tile calendar.toml --block Dec --block 25";

pub fn run(args: ExamplesArgs) -> CommandResult {
    match ALL.iter().find(|example| Some(example.name) == args.name.as_deref()) {
        Some(example) => output::print(example.text)?,
        None => {
            let line = |example: &Example| {
                format!("{:22}{:7}{}\n", example.name, example.command, example.title())
            };
            let list: String = ALL.iter().map(line).collect();
            output::print(
                &(list + "\nSolve one with: tilewright examples soma | tilewright tile -\n"),
            )?;
        }
    }
    Ok(Exit::Answered)
}
