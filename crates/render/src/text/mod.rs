//! Boards and pieces as text.

mod block;
mod grid;
mod heat;
mod letters;
mod plan;
mod slanted;
mod stack;
mod terminal;

use std::collections::HashMap;

use tilewright_model::{Answer, Cell, Piece, Puzzle};

use self::block::{Block, Style};
pub use self::heat::weights_text;
pub use self::stack::steps_text;
pub use self::terminal::Terminal;
use self::terminal::cropping_note;
use crate::load::Load;
use crate::moves;
use crate::names::short_name;
use crate::scene::Scene;
use crate::sheets::{Kinds, Sheet};

const MOST_SHEETS: usize = 6;

/// The board under an answer's pieces, layer by layer, ending in a line break.
///
/// `▒` is an obstacle, `·` an empty cell, `?` an empty optional one, and `!` a cell that the reason
/// for "impossible" speaks of. Of a board too large to read, the first corner is drawn.
pub fn text(puzzle: &Puzzle, answer: &Answer, terminal: Terminal) -> String {
    if let Some(picture) = puzzle.picture() {
        return stack::text(puzzle, picture, answer, terminal);
    }
    if let Some(kinds) = Kinds::of(puzzle, answer) {
        let sheets = kinds.different(answer);
        let each = |it: &Sheet<'_>| {
            format!(
                "{}\n{}",
                it.title(answer.boards().len()),
                text(it.puzzle, &it.answer(), terminal)
            )
        };
        let note = format!(
            "(the first {MOST_SHEETS} of {} different boards; -o FILE.pdf draws all)\n",
            sheets.len()
        );
        return sheets
            .iter()
            .take(MOST_SHEETS)
            .map(each)
            .chain((sheets.len() > MOST_SHEETS).then_some(note))
            .collect();
    }
    if let Some((scene, steps)) = moves::steps(puzzle, answer) {
        let fits = terminal.window_on(scene.geometry.grid(), scene.size) == scene.size;
        let assembly = if fits {
            terminal.scene(&scene, scene.size).finish(terminal.color)
        } else {
            String::new()
        };
        return steps.iter().fold(assembly, |text, step| text + &step.words + "\n")
            + moves::KEY
            + "\n";
    }
    if let Some(load) = Load::new(puzzle, answer.placements()) {
        return plan::text(&load, terminal);
    }
    let size = puzzle.board().size();
    let window = terminal.window_on(puzzle.board().grid(), size);
    let scene = Scene::new(puzzle, answer.placements(), window).with_flagged(answer.reason_cells());
    terminal.scene(&scene, size).finish(terminal.color)
        + &stated_colors(answer, window, size, terminal)
        + &cropping_note(window, size)
        + &String::from_iter(
            crate::earnings::sentences(puzzle, answer.placements()).into_iter().map(|it| it + "\n"),
        )
}

/// The colours of the pieces whose outlines do not say which way they lie, as a second drawing.
fn stated_colors(
    answer: &Answer,
    window: [usize; 3],
    size: [usize; 3],
    terminal: Terminal,
) -> String {
    let colored = answer
        .placements()
        .iter()
        .flat_map(|it| it.cells().iter().zip(it.colors().unwrap_or_default()));
    let colors: HashMap<&Cell, &u8> = colored.filter(|&(_, &color)| color != 0).collect();
    let Some(width) = colors.values().max().map(|color| color.to_string().len() + 1) else {
        return String::new();
    };
    let glyphs = |cell: Cell| {
        let word = colors.get(&cell).map_or(".".to_owned(), ToString::to_string);
        format!("{word:>width$}").chars().map(|letter| (letter, Style::Plain)).collect::<Vec<_>>()
    };
    let [rows, columns, _] = window.map(|side| side as i32);
    let map = terminal.layers(size, window[2], |layer| {
        let line = |row| (0..columns).flat_map(|c| glyphs(Cell::in_layer(row, c, layer))).collect();
        Block { lines: (0..rows).map(line).collect() }
    });
    format!("Colours:\n{}", map.finish(terminal.color))
}

/// Pieces side by side under their names, ending in a line break.
pub fn shapes_text(pieces: &[Piece], terminal: Terminal) -> String {
    let block = |(kind, piece): (usize, &Piece)| {
        let size = piece.shape().size();
        if piece.shape().is_box() && terminal.window(size, 2) != size {
            let sides = size[..if size[2] == 1 { 2 } else { 3 }].iter().map(usize::to_string);
            let size =
                Block::default().titled(&format!("{} cells", sides.collect::<Vec<_>>().join("x")));
            return size.titled(&short_name(piece.name(), 40));
        }
        let scene = Scene::of_piece(piece, kind, terminal.window_on(piece.shape().grid(), size));
        let part = if scene.size == size { "" } else { " (in part)" };
        terminal.scene(&scene, size).titled(&(short_name(piece.name(), 40) + part))
    };
    Block::flow(pieces.iter().enumerate().map(block), terminal.width).finish(terminal.color)
}
