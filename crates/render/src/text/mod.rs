//! Boards and pieces as text.

mod block;
mod grid;
mod heat;
mod stack;

use std::collections::HashMap;

use tilewright_model::{Answer, Cell, Piece, Puzzle};

use self::block::{Block, Style};
pub use self::heat::weights_text;
pub use self::stack::steps_text;
use crate::names::short_name;
use crate::scene::Scene;

/// The most rows, over all layers, that are drawn with outlines, and that are drawn at all.
const OUTLINED_ROWS: usize = 64;
const SHOWN_ROWS: usize = 200;

/// Where text is going.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Terminal {
    color: bool,
    width: usize,
}

impl Terminal {
    /// A pipe or a file: no escapes, and room for a board 100 cells wide.
    pub const PLAIN: Self = Self { color: false, width: 201 };

    /// Sets whether to write colour escapes. Without them a drawing is complete in its characters.
    pub const fn color(self, color: bool) -> Self {
        Self { color, ..self }
    }

    /// Sets the columns in a line.
    pub const fn width(self, width: usize) -> Self {
        Self { width, ..self }
    }

    /// The part of a box that there is room to draw, at `pitch` columns to a cell and one more.
    fn window(self, [rows, columns, layers]: [usize; 3], pitch: usize) -> [usize; 3] {
        let rows = rows.min(SHOWN_ROWS);
        [
            rows,
            columns.min((self.width.saturating_sub(1) / pitch).max(1)),
            layers.min(SHOWN_ROWS / rows),
        ]
    }

    /// Layers side by side, each under its number if the whole has several.
    fn layers(self, size: [usize; 3], shown: usize, draw: impl Fn(i32) -> Block) -> Block {
        let block = |layer: i32| match size[2] {
            1 => draw(layer),
            _ => draw(layer).titled(&format!("layer {layer}")),
        };
        Block::flow((0..shown as i32).map(block), self.width)
    }

    fn scene(self, scene: &Scene, size: [usize; 3]) -> Block {
        let [rows, columns, layers] = scene.size;
        let abreast = self.width.saturating_add(3) / (4 * columns + 4);
        let roomy = abreast > 0 && rows * layers.div_ceil(abreast) <= OUTLINED_ROWS;
        self.layers(size, layers, |layer| match roomy {
            true => grid::outlined(scene, layer),
            false if self.color => grid::compact_colored(scene, layer),
            false => grid::compact_plain(scene, layer),
        })
    }
}

/// The board under an answer's pieces, layer by layer, ending in a line break.
///
/// `▒` is an obstacle, `·` an empty cell, `?` an empty optional one, and `!` a cell that the reason
/// for "impossible" speaks of. Of a board too large to read, the first corner is drawn.
pub fn text(puzzle: &Puzzle, answer: &Answer, terminal: Terminal) -> String {
    if let Some(picture) = puzzle.picture() {
        return stack::text(puzzle, picture, answer, terminal);
    }
    let size = puzzle.board().size();
    let window = terminal.window(size, 2);
    let scene = Scene::new(puzzle, answer.placements(), window).with_flagged(answer.reason_cells());
    terminal.scene(&scene, size).finish(terminal.color)
        + &stated_colors(answer, window, size, terminal)
        + &cropping_note(window, size)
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
        let scene = Scene::of_piece(piece, kind, terminal.window(size, 2));
        let part = if scene.size == size { "" } else { " (in part)" };
        terminal.scene(&scene, size).titled(&(short_name(piece.name(), 40) + part))
    };
    Block::flow(pieces.iter().enumerate().map(block), terminal.width).finish(terminal.color)
}

fn cropping_note(window: [usize; 3], size: [usize; 3]) -> String {
    let cuts: Vec<_> = (["rows", "columns", "layers"].iter().zip(window).zip(size))
        .filter(|&((_, shown), all)| shown < all)
        .map(|((axis, shown), all)| format!("{shown} of {all} {axis}"))
        .collect();
    match cuts.is_empty() {
        true => String::new(),
        false => format!("(the first {}; -o FILE.png draws more)\n", cuts.join(", ")),
    }
}
