//! `tilewright draw --sheets`: from a grid and a list of sheets to their picture.

use std::io::Write;

use serde::Deserialize;
use tilewright::{Answer, Placement, Puzzle};
use tilewright_format::{Source, Syntax, read_sheets, write_puzzle};
use tilewright_model::Command;
use tilewright_render::steps_text;

use crate::exit::Failure;
use crate::report::{Format, Report};
use crate::{input, output};

/// A saved answer, of which the sheets alone matter.
#[derive(Deserialize)]
struct Listed {
    placements: Vec<Placement>,
}

/// Lines of text, a JSON list of placements, or a JSON answer.
pub fn read(source: &Source, grid: &Puzzle) -> Result<Vec<Placement>, Failure> {
    match source.text().trim_start().chars().next() {
        Some('[') => input::json_of(source, "a list of sheets"),
        Some('{') => input::json_of(source, "a list of sheets").map(|it: Listed| it.placements),
        _ => Ok(read_sheets(source, grid.pieces())?),
    }
}

/// Prints the bare drawing, which `stack` reads; a `.json` file gets the whole puzzle.
pub fn draw(
    grid: &Puzzle,
    sheets: Vec<Placement>,
    steps: bool,
    report: &Report,
) -> Result<(), Failure> {
    let board = grid.board();
    let has_rules =
        !grid.pins().is_empty() || grid.spacing().is_some() || grid.symmetry().is_some();
    if board.is_3d() || board.free_cells().count() < board.volume() || has_rules {
        let cause = "sheets lie on a flat, open grid with no other rule, such as --board 4x4";
        return Err(Failure::new(cause));
    }
    let picture = tilewright_check::stack::draw(board.rows(), board.columns(), &sheets)?;
    let drawing = picture.to_rows().join("\n") + "\n";
    let puzzle = Puzzle::on_picture(picture).pieces(grid.pieces().to_vec());
    let puzzle = puzzle.max_sheets(grid.max_sheets()).build()?;
    let count = sheets.len() as u64;
    let answer = Answer::scored(Command::Stack, sheets, count, 0);
    tilewright::verify(&puzzle, &answer).map_err(|fault| Failure::new(fault.to_string()))?;

    let text =
        |terminal| if steps { steps_text(&puzzle, &answer, terminal) } else { drawing.clone() };
    if report.files().is_empty() {
        return output::print(&text(output::terminal()));
    }
    report.files().iter().try_for_each(|(format, file)| {
        file.replace(|out| {
            out.write_all(&match format {
                Format::Svg => tilewright_render::svg(&puzzle, &answer).into_bytes(),
                Format::Png => tilewright_render::png(&puzzle, &answer),
                Format::Json => write_puzzle(&puzzle, None, Syntax::Json).into_bytes(),
                Format::Text => text(tilewright_render::Terminal::PLAIN).into_bytes(),
            })
        })
    })
}
