//! `tilewright pieces`.

use std::path::Path;

use tilewright::{Piece, draw_pieces};

use crate::args::PuzzleArgs;
use crate::exit::{CommandResult, Exit, Failure};
use crate::output;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct PiecesArgs {
    /// Built-in pieces, sets or puzzle files to show [default: every named piece, and a list of the sets]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
}

const EXAMPLES: &str = "\
Examples:
  tilewright pieces
  tilewright pieces L4 J4 2x3
  tilewright pieces soma
  tilewright examples backpack | tilewright pieces -";

pub fn run(args: PiecesArgs) -> CommandResult {
    let text = if args.names.is_empty() {
        let pieces: Vec<_> = Piece::builtin_names().filter_map(Piece::builtin).collect();
        let sets: String = Piece::builtin_set_names().map(describe_set).collect();
        let drawn = draw_pieces(&pieces, output::terminal());
        format!(
            "{drawn}\nA name such as 2x3 or 1x2x2 is a rectangle or a box.\n\nSets:\n{sets}Others are spelt as 9-ominoes, one-sided-7-ominoes, 6-cubes, 6-hexes or 8-iamonds,\nup to 10 squares, 8 cubes, 9 hexagons or 13 triangles.\n"
        )
    } else {
        let pieces = args.names.iter().map(|name| find(name)).collect::<Result<Vec<_>, _>>()?;
        draw_pieces(&pieces.concat(), output::terminal())
    };
    output::print(&text)?;
    Ok(Exit::Answered)
}

fn describe_set(name: &str) -> String {
    format!("  {name:24}{:3} pieces\n", Piece::builtin_set(name).map_or(0, |set| set.len()))
}

fn find(name: &str) -> Result<Vec<Piece>, Failure> {
    let builtin = Piece::builtin(name).map(|piece| vec![piece]);
    if let Some(pieces) = builtin.or_else(|| Piece::builtin_set(name)) {
        return Ok(pieces);
    }
    if name != "-" && !Path::new(name).exists() {
        return Err(Failure::new(format!(
            "{name:?} is no built-in piece or set, and no file; `tilewright pieces` lists them"
        )));
    }
    Ok(PuzzleArgs::of_file(name.into()).load()?.pieces().to_vec())
}
