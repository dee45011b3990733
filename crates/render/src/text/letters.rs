//! A picture of letters as text.

use std::collections::HashSet;

use tilewright_model::{Cell, Letters};

use super::block::{BLANK, Block, Style};
use super::terminal::{Terminal, cropping_note};
use crate::names::label;
use crate::palette::PIECES;

/// The letters, with a `!` after each of the flagged cells.
pub(super) fn text(letters: &Letters, flagged: &[Cell], terminal: Terminal) -> String {
    let width = letters.names().iter().map(|name| name.chars().count()).max().unwrap_or(1).min(8);
    let size = [letters.rows(), letters.columns(), 1];
    let window @ [rows, columns, _] = terminal.window(size, width + 1);
    let flags: HashSet<&Cell> = flagged.iter().collect();
    let glyphs = |cell: Cell| {
        let style = letters
            .number_at(cell)
            .map_or(Style::Plain, |it| Style::On(PIECES[it as usize % PIECES.len()]));
        let name = format!("{:>width$}", label(letters.at(cell).unwrap_or("·"), width));
        let end = if flags.contains(&cell) { ('!', Style::Alarm) } else { (BLANK.0, style) };
        name.chars().map(|letter| (letter, style)).chain([end]).collect::<Vec<_>>()
    };
    let line =
        |row| (0..columns as i32).flat_map(|column| glyphs(Cell::new(row, column))).collect();
    let text = Block { lines: (0..rows as i32).map(line).collect() }.finish(terminal.color);
    let legend = if flagged.is_empty() { "" } else { "\n`!` follows the cells to blame.\n" };
    text + legend + &cropping_note(window, size)
}
