//! `tilewright merge`.

use std::path::PathBuf;

use tilewright::Count;

use crate::exit::{CommandResult, Exit, Failure};
use crate::{input, output, words};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct MergeArgs {
    /// The JSON result of `count` or `apart` with `--shard I/N`, for each I from 1 to N
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,

    /// Print the total as JSON
    #[arg(long)]
    json: bool,
}

const EXAMPLES: &str = "\
Examples:
  tilewright count --board 3x3x3 --set soma --unique --json --shard 1/2 > one.json
  tilewright count --board 3x3x3 --set soma --unique --json --shard 2/2 > two.json
  tilewright merge one.json two.json";

pub fn run(args: MergeArgs) -> CommandResult {
    let read = |path: &PathBuf| Ok((input::name(path), input::saved(path)?));
    let parts: Vec<(String, Count)> =
        args.parts.iter().map(read).collect::<Result<_, Failure>>()?;
    let total = tilewright::merge(parts.iter().map(|(name, count)| (name.as_str(), count)))?;
    match args.json {
        true => output::print_json(&total)?,
        false => output::print(&(words::headline(&total) + "\n"))?,
    }
    Ok(Exit::of(total.is_complete()))
}
