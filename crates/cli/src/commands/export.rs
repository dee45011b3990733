//! `tilewright export`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use tilewright::{Answer, Export, OutputFile, Puzzle};
use tilewright_service::quantities::byte_size;

use crate::args::PuzzleArgs;
use crate::exit::{CommandResult, Exit, Failure};
use crate::input;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ExportArgs {
    /// The format [default: from the extension of the file after -o]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Target>,

    /// The question that an lp, opb or dlx file asks [default: pack, but tile for dlx]
    #[arg(long = "for", value_name = "COMMAND")]
    command: Option<ModelGoal>,

    /// Write to this file instead of standard output; if its name contains {piece}, each piece gets its own file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Refuse an lp, opb or dlx file that needs more memory than this [default: half of what the process may have]
    #[arg(long, value_name = "SIZE", value_parser = byte_size)]
    memory_limit: Option<u64>,

    /// The side of one cell in the printed or cut pieces [default: 10, or the true size if the puzzle has units]
    #[arg(long, value_name = "MM", help_heading = "Making")]
    cell: Option<f64>,

    /// The gap to leave between neighbouring pieces [default: 0.2, but 0 for parts given by their lengths]
    #[arg(long, value_name = "MM", help_heading = "Making", allow_negative_numbers = true)]
    clearance: Option<f64>,

    /// Arrange the pieces as in this saved answer, for example a packed sheet
    #[arg(long, value_name = "FILE", help_heading = "Making")]
    answer: Option<PathBuf>,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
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
    /// A file for BurrTools
    Xmpuzzle,
    /// The pieces as solids
    Stl,
    /// The pieces as solids, with their names
    #[value(name = "3mf")]
    ThreeMf,
    /// Flat pieces as outlines
    Dxf,
    /// Flat pieces as outlines
    Svg,
}

#[derive(Clone, Copy, ValueEnum)]
enum ModelGoal {
    Pack,
    Tile,
}

const EXAMPLES: &str = "\
Examples:
  tilewright export --board 6x10 --set pentominoes --to toml
  tilewright export --board 6x10 --set pentominoes -o pentominoes.dlx
  tilewright export --board 13x13 --piece T4 --to lp
  tilewright export --board 10x10 --piece 1x4 --to lp --for tile
  tilewright export --board 3x3x3 --set soma -o 'soma-{piece}.stl' --cell 15 --clearance 0.3
  tilewright export --board 6x10 --set pentominoes -o pentominoes.dxf";

const EACH_PIECE: &str = "{piece}";

pub fn run(args: ExportArgs) -> CommandResult {
    let named = |path: &Path| Target::from_str(path.extension()?.to_str()?, true).ok();
    let format = (args.to.or_else(|| named(args.output.as_deref()?))).ok_or_else(|| {
        Failure::new(
            "choose a format: --to toml, json, dlx, lp, opb, xmpuzzle, stl, 3mf, dxf or svg",
        )
    })?;
    if args.command.is_some() && !matches!(format, Target::Lp | Target::Opb | Target::Dlx) {
        return Err(Failure::new(
            "--for is for lp, opb and dlx: a puzzle file serves every command",
        ));
    }
    let is_made = matches!(format, Target::Stl | Target::ThreeMf | Target::Dxf | Target::Svg);
    if !is_made && (args.cell.or(args.clearance).is_some() || args.answer.is_some()) {
        return Err(Failure::new("--cell, --clearance and --answer are for stl, 3mf, dxf and svg"));
    }
    let pattern = args
        .output
        .as_deref()
        .and_then(Path::to_str)
        .filter(|name| is_made && name.contains(EACH_PIECE));
    // A puzzle file may be rewritten in place, as it stays the puzzle.
    let is_puzzle = matches!(format, Target::Toml | Target::Json);
    let open = |path| if is_puzzle { OutputFile::new(path) } else { input::output_file(path) };
    let file = args.output.as_deref().filter(|_| pattern.is_none()).map(open).transpose()?;
    let read =
        |path: &PathBuf| input::refuse_if_output(path).and_then(|()| input::saved::<Answer>(path));
    let answer = args.answer.as_ref().map(read).transpose()?;
    // Pieces can be made with no board.
    let needs_no_board = is_made && answer.as_ref().is_none_or(|it| it.fit().is_some());
    let document =
        if needs_no_board { args.puzzle.expecting_fit() } else { args.puzzle }.document(false)?;
    let export = format.to_possible_value().and_then(|it| Export::named(it.get_name()));
    let export = export.expect("each format has its file's ending for a name");
    let question = args.command.map(|command| match command {
        ModelGoal::Pack => tilewright::Command::Pack,
        ModelGoal::Tile => tilewright::Command::Tile,
    });
    let export = export.source(&document).question(question).memory_limit(args.memory_limit);
    let export = export.cell(args.cell).clearance(args.clearance).answer(answer);
    if let Some(pattern) = pattern {
        return write_each(&export, document.puzzle(), pattern).map(|()| Exit::Answered);
    }
    let (bytes, size) = export.measured_bytes(document.puzzle())?;
    match &file {
        Some(file) => file.write(bytes)?,
        None => {
            let mut out = std::io::stdout().lock();
            out.write_all(&bytes).and_then(|()| out.flush())?;
        }
    }
    tell_size(file.as_ref(), size);
    Ok(Exit::Answered)
}

/// On standard error, since standard output may be the file itself.
fn tell_size(file: Option<&OutputFile>, size: Option<String>) {
    let Some(size) = size else { return };
    let name = file.map_or("standard output".into(), |file| file.path().to_string_lossy());
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "{}: {size}", tilewright::printable(&name));
}

/// A name gives a file its letters and digits alone, and a number where that would not tell it apart.
fn write_each(export: &Export, puzzle: &Puzzle, pattern: &str) -> Result<(), Failure> {
    let mut taken = std::collections::HashSet::new();
    for (piece, number) in puzzle.pieces().iter().zip(1..) {
        let safe =
            |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
        let mut stem: String = piece.name().chars().take(40).map(safe).collect();
        while !taken.insert(stem.to_lowercase()) {
            stem += &format!("-{number}");
        }
        let (bytes, size) = export.clone().only(piece.name()).measured_bytes(puzzle)?;
        let file = OutputFile::new(Path::new(&pattern.replace(EACH_PIECE, &stem)))?;
        file.write(bytes)?;
        tell_size(Some(&file), size);
    }
    Ok(())
}
