//! One layer of a scene as characters, at two sizes.

use tilewright_model::Cell;

use super::block::{BLANK, Block, Glyph, Style};
use crate::names::label;
use crate::scene::{Fill, Scene};

/// Indexed by the arms that meet: up 1, down 2, left 4, right 8.
pub(super) const JOINTS: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

const DOWN: Cell = Cell::new(1, 0);
const LEFT: Cell = Cell::new(0, -1);
pub(super) const FLAG: Glyph = ('!', Style::Alarm);

/// Four characters and two lines to a cell, with lines between regions.
pub(super) fn outlined(scene: &Scene, layer: i32) -> Block {
    let [rows, columns, _] = scene.size.map(|side| side as i32);
    // A character touches the cells at half its position, rounded either way.
    let glyph = |y: i32, x: i32| {
        let (up, down, left, right) = ((y + 1) / 2 - 1, y / 2, (x + 3) / 4 - 1, x / 4);
        let [a, b, c, d] = [(up, left), (up, right), (down, left), (down, right)]
            .map(|(row, column)| scene.fill(Cell::in_layer(row, column, layer)).region());
        let arms = [a != b, c != d, a != c, b != d];
        let joint = arms.iter().rev().fold(0, |joint, &arm| joint * 2 + usize::from(arm));
        let cell = Cell::in_layer(down, right, layer);
        let inside = y % 2 == 1 && x % 4 != 0;
        match a {
            _ if joint != 0 => (JOINTS[joint], Style::Plain),
            _ if inside && scene.flagged.contains(&cell) => {
                (if x % 4 == 2 { FLAG.0 } else { ' ' }, FLAG.1)
            }
            Fill::Piece(copy) => (' ', Style::On(scene.color(copy))),
            Fill::Blocked => mark(a),
            _ if inside && x % 4 == 2 => mark(scene.fill(cell)),
            _ => BLANK,
        }
    };
    let line = |y| (0..=4 * columns).map(|x| glyph(y, x)).collect();
    let mut block = Block { lines: (0..=2 * rows).map(line).collect() };
    write_names(scene, layer, 4, &mut block, |cell, run| {
        [2 * cell.row() as usize + 1, 4 * cell.column() as usize + 1, 4 * run - 1]
    });
    block
}

/// A name in which letters that may not be one column wide give way to `…`.
pub(super) fn narrow(name: &str) -> String {
    // A coloured circle or square is two columns wide, so an invisible character stands for the second.
    if let Ok('🔴' | '🔵' | '🟠'..='🟫') = name.parse() {
        return format!("{name}\u{200b}");
    }
    let narrow = |letter| if matches!(letter, ' '..='~' | 'À'..='ɏ') { letter } else { '…' };
    let mut letters: Vec<_> = label(name, 40).chars().map(narrow).collect();
    letters.dedup_by(|a, b| (*a, *b) == ('…', '…'));
    String::from_iter(letters)
}

/// Writes as much of each name as fits. A cell has about `pitch` characters, and `room` gives the line,
/// the first character and the number of characters of a run of cells.
pub(super) fn write_names(
    scene: &Scene,
    layer: i32,
    pitch: usize,
    block: &mut Block,
    room: impl Fn(Cell, usize) -> [usize; 3],
) {
    let mut write = |name: &str, cell, run| {
        let [line, start, room] = room(cell, run);
        let letters: Vec<_> = label(name, room).chars().collect();
        let line = &mut block.lines[line][start + (room - letters.len()) / 2..];
        line.iter_mut().zip(letters).for_each(|(glyph, letter)| glyph.0 = letter);
    };
    for (index, copy) in (0..).zip(&scene.copies).filter(|_| scene.named) {
        let name = narrow(&copy.name);
        let wanted = (name.chars().count() + 4 - pitch) / pitch + 1;
        for (cell, run) in scene.name_runs(index, layer, wanted) {
            write(&name, cell, run);
        }
    }
    for (cell, text) in scene.labels.iter().filter(|(cell, _)| cell.layer() == layer) {
        write(&narrow(text), *cell, 1);
    }
}

/// Two characters to a cell, in colour, with thin strokes and underlines as outlines.
pub(super) fn compact_colored(scene: &Scene, layer: i32) -> Block {
    let [rows, columns, _] = scene.size.map(|side| side as i32);
    let glyphs = |cell: Cell| match scene.fill(cell) {
        _ if scene.flagged.contains(&cell) => [FLAG; 2],
        fill @ Fill::Piece(copy) => {
            let ends = |step: Cell| scene.fill(cell + step) != fill;
            let style = if ends(DOWN) { Style::UnderlinedOn } else { Style::On };
            let side = if ends(LEFT) { '▏' } else { ' ' };
            [side, ' '].map(|letter| (letter, style(scene.color(copy))))
        }
        Fill::Blocked => [mark(Fill::Blocked); 2],
        fill => [mark(fill), BLANK],
    };
    let line = |row| (0..columns).flat_map(|c| glyphs(Cell::in_layer(row, c, layer))).collect();
    Block { lines: (0..rows).map(line).collect() }
}

/// Two characters to a cell, with `|` to its left and `_` below it as outlines. The mark of a cell
/// that no piece covers takes the place of its `_`.
pub(super) fn compact_plain(scene: &Scene, layer: i32) -> Block {
    let [rows, columns, _] = scene.size.map(|side| side as i32);
    let parted = |cell: Cell, step| scene.fill(cell).region() != scene.fill(cell + step).region();
    let stroke = |letter, drawn| if drawn { (letter, Style::Plain) } else { BLANK };
    let glyphs = |cell: Cell| {
        let side = match parted(cell, LEFT) {
            true => stroke('|', true),
            false => stroke('_', parted(cell, DOWN) && parted(cell + LEFT, DOWN)),
        };
        match scene.fill(cell) {
            _ if scene.flagged.contains(&cell) => [side, FLAG],
            Fill::Piece(_) | Fill::Outside => [side, stroke('_', parted(cell, DOWN))],
            fill => [side, mark(fill)],
        }
    };
    let line = |row| {
        let cells = (0..=columns).map(|column| Cell::in_layer(row, column, layer));
        cells.flat_map(glyphs).take(2 * columns as usize + 1).collect()
    };
    Block { lines: (-1..rows).map(line).collect() }
}

pub(super) fn mark(fill: Fill) -> Glyph {
    match fill {
        Fill::Blocked => ('▒', Style::Dim),
        Fill::Empty => ('·', Style::Plain),
        Fill::Optional => ('?', Style::Dim),
        Fill::Outside | Fill::Piece(_) => BLANK,
    }
}
