//! `tilewright export`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use tilewright::{Export, OutputFile};

use crate::args::PuzzleArgs;
use crate::args::quantities::byte_size;
use crate::exit::{Exit, Failure, Outcome};
use crate::{input, output};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The format [default: from the name after -o]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,

    /// The question that an lp, opb or dlx file asks [default: pack, but tile for dlx]
    #[arg(long = "for", value_name = "COMMAND")]
    command: Option<Command>,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Refuse an lp, opb or dlx file that needs more memory than this [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = byte_size)]
    memory_limit: Option<u64>,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A puzzle file
    Toml,
    /// A puzzle file
    Json,
    /// Knuth's format for exact cover
    Dlx,
    /// The CPLEX format that HiGHS, SCIP and Gurobi read
    Lp,
    /// The pseudo-Boolean format that VeriPB reads
    Opb,
}

#[derive(Clone, Copy, ValueEnum)]
enum Command {
    Pack,
    Tile,
}

const EXAMPLES: &str = "\
Examples:
  tilewright export --board 6x10 --set pentominoes --to toml
  tilewright export --board 6x10 --set pentominoes -o pentominoes.dlx
  tilewright export --board 13x13 --piece T4 --to lp
  tilewright export --board 10x10 --piece 1x4 --to lp --for tile";

pub fn run(args: Args) -> Outcome {
    let named = |path: &Path| Format::from_str(path.extension()?.to_str()?, true).ok();
    let format = (args.to.or_else(|| named(args.output.as_deref()?)))
        .ok_or_else(|| Failure::new("choose a format: --to toml, json, dlx, lp or opb"))?;
    if args.command.is_some() && matches!(format, Format::Toml | Format::Json) {
        return Err(Failure::new(
            "--for is for lp, opb and dlx: a puzzle file serves every command",
        ));
    }
    // A puzzle file may be rewritten in place, as it stays the puzzle.
    let is_puzzle = matches!(format, Format::Toml | Format::Json);
    let open = |path| if is_puzzle { OutputFile::new(path) } else { input::output_file(path) };
    let file = args.output.as_deref().map(open).transpose()?;
    let document = args.puzzle.document(false)?;
    let export = match format {
        Format::Toml => Export::toml(),
        Format::Json => Export::json(),
        Format::Dlx => Export::dlx(),
        Format::Lp => Export::lp(),
        Format::Opb => Export::opb(),
    };
    let question = args.command.map(|command| match command {
        Command::Pack => tilewright::Command::Pack,
        Command::Tile => tilewright::Command::Tile,
    });
    let export = export.title(document.title()).question(question).memory_limit(args.memory_limit);
    let text = export.write(document.puzzle())?;
    match file {
        Some(file) => file.write(text)?,
        None => output::print(&text)?,
    }
    Ok(Exit::Answered)
}
