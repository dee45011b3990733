//! The weights of a certificate as text.

use tilewright_model::{Cell, Certificate, Mark, Puzzle};

use super::block::{Block, Style};
use super::terminal::{Terminal, cropping_note};
use crate::palette::heat;
use crate::weights::Weights;

/// Each cell's weight on a colour that shows its size, then the totals, ending in a line break.
///
/// Where the figures do not fit, a digit gives the weight in ninths of the heaviest.
pub fn weights_text(puzzle: &Puzzle, certificate: &Certificate, terminal: Terminal) -> String {
    let (board, weights) = (puzzle.board(), Weights::new(certificate));
    let roomy = 5 * board.columns() <= terminal.width;
    let window = terminal.window(board.size(), 2);
    let glyphs = |cell: Cell| {
        let share = weights.share(cell);
        let (text, style) = match (board.mark(cell), roomy) {
            _ if !board.geometry().has(cell) => {
                (" ".repeat(if roomy { 5 } else { 2 }), Style::Plain)
            }
            (Mark::Blocked, _) => ("▒".repeat(if roomy { 5 } else { 2 }), Style::Dim),
            (_, true) => (format!("{:>4} ", weights.figure(cell)), Style::On(heat(share))),
            (_, false) => (format!("{:.0} ", share * 9.0), Style::On(heat(share))),
        };
        text.chars().map(|letter| (letter, style)).collect::<Vec<_>>()
    };
    let [rows, columns, _] = window.map(|side| side as i32);
    let map = terminal.layers(board.size(), window[2], |layer| {
        let line = |row| (0..columns).flat_map(|c| glyphs(Cell::in_layer(row, c, layer))).collect();
        Block { lines: (0..rows).map(line).collect() }
    });
    let key = if roomy { "" } else { "(in ninths of the heaviest cell)\n" };
    let notes = cropping_note(window, board.size()) + key;
    map.finish(terminal.color) + &notes + &weights.caption().join("\n") + "\n"
}
