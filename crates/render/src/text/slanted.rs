//! One layer of hexagons, triangles or balls as characters.
//!
//! ```text
//!  / \ / \       /\  /      (a )-(a )
//! | a | b |     /__\/__       |
//!  \ / \ /                   (a ) (b )
//! ```

use tilewright_model::Cell;

use super::block::{BLANK, Block, Glyph, Style};
use super::grid::{FLAG, mark, narrow, write_names};
use crate::names::label;
use crate::scene::{Fill, Scene};

/// What a character is, among the rows and columns of a layer.
enum Spot {
    /// The one character of a cell that shows its mark.
    Middle([i32; 2]),
    Inside([i32; 2]),
    Between([i32; 2], [i32; 2], char),
}

fn block(
    scene: &Scene,
    layer: i32,
    [height, width]: [i32; 2],
    spot: impl Fn(i32, i32) -> Spot,
) -> Block {
    let cell = |[row, column]: [i32; 2]| Cell::in_layer(row, column, layer);
    let is_shown = |[row, column]: [i32; 2]| {
        (row as usize) < scene.size[0] && (column as usize) < scene.size[1]
    };
    let inside = |at, is_middle| match scene.fill(cell(at)) {
        _ if !is_shown(at) => BLANK,
        _ if scene.flagged.contains(&cell(at)) => (if is_middle { FLAG.0 } else { ' ' }, FLAG.1),
        Fill::Piece(copy) => (' ', Style::On(scene.color(copy))),
        fill if is_middle || fill == Fill::Blocked => mark(fill),
        _ => BLANK,
    };
    let glyph = |y, x| match spot(y, x) {
        Spot::Middle(at) => inside(at, true),
        Spot::Inside(at) => inside(at, false),
        Spot::Between(a, b, _) if !is_shown(a) && !is_shown(b) => BLANK,
        Spot::Between(a, b, _) if scene.fill(cell(a)).region() == scene.fill(cell(b)).region() => {
            inside(if is_shown(a) { a } else { b }, false)
        }
        // A line along the foot of a character leaves room for the colour above it.
        Spot::Between(above, _, '_') if matches!(inside(above, false).1, Style::On(_)) => {
            ('_', inside(above, false).1)
        }
        Spot::Between(.., stroke) => (stroke, Style::Plain),
    };
    Block { lines: (0..height).map(|y| (0..width).map(|x| glyph(y, x)).collect()).collect() }
}

pub(super) fn hexagons(scene: &Scene, layer: i32) -> Block {
    let [rows, columns, _] = scene.size.map(|side| side as i32);
    let has = |row, column| scene.geometry.has(Cell::new(row, column));
    let spot = |y: i32, x: i32| {
        // A character of odd `x` lies between this column and the next.
        let (row, column) = (y / 2, x / 2 - 1);
        match (y % 2 == 1, x % 2 == 0, has(row, column)) {
            (true, true, true) => Spot::Middle([row, column]),
            (true, true, false) => Spot::Between([row, column - 1], [row, column + 1], '|'),
            (true, false, is_right_half) => Spot::Inside([row, column + i32::from(!is_right_half)]),
            (false, true, is_top) => Spot::Inside([row - i32::from(!is_top), column]),
            (false, false, true) => Spot::Between([row, column], [row - 1, column + 1], '\\'),
            (false, false, false) => Spot::Between([row - 1, column], [row, column + 1], '/'),
        }
    };
    let mut block = block(scene, layer, [2 * rows + 1, 2 * columns + 3], spot);
    write_names(scene, layer, 4, &mut block, |cell, run| {
        [2 * cell.row() as usize + 1, 2 * cell.column() as usize + 1, 4 * run - 1]
    });
    block
}

pub(super) fn triangles(scene: &Scene, layer: i32) -> Block {
    let [rows, columns, _] = scene.size.map(|side| side as i32);
    let spot = |y: i32, x: i32| {
        let (row, is_foot) = ((y + 1) / 2 - 1, y % 2 == 0);
        // The triangle that is wide on this line, and which of its four characters this is.
        let shift = (row + i32::from(!is_foot)) & 1;
        let (column, at) =
            ((x - 2 * shift).div_euclid(4) * 2 + shift, (x - 2 * shift).rem_euclid(4));
        let (own, [left, right]) = ([row, column], if is_foot { ['/', '\\'] } else { ['\\', '/'] });
        match at {
            0 => Spot::Between(own, [row, column - 1], left),
            3 => Spot::Between(own, [row, column + 1], right),
            _ if is_foot => Spot::Between(own, [row + 1, column], '_'),
            1 => Spot::Middle(own),
            _ => Spot::Inside(own),
        }
    };
    let mut block = block(scene, layer, [2 * rows + 1, 2 * columns + 2], spot);
    block.lines.iter_mut().for_each(|line| join_underlines(line));
    let is_up = |cell: Cell| (cell.row() + cell.column()) % 2 == 0;
    for cell in
        crate::scene::cells_of([rows as usize, columns as usize, 1]).filter(|&cell| is_up(cell))
    {
        let (cell, line) =
            (cell + Cell::in_layer(0, 0, layer), &mut block.lines[2 * cell.row() as usize + 2]);
        let glyph = &mut line[2 * cell.column() as usize + 1];
        match scene.fill(cell) {
            _ if scene.flagged.contains(&cell) => *glyph = FLAG,
            Fill::Piece(_) | Fill::Outside => {}
            fill => *glyph = mark(fill),
        }
    }
    write_names(scene, layer, 2, &mut block, |cell, run| {
        let (line, start) = (2 * cell.row() as usize + 1, 2 * cell.column() as usize + 1);
        if run == 1 {
            [line + usize::from(is_up(cell)), start, 2]
        } else {
            [line, start + 1, 2 * run - 2]
        }
    });
    block
}

/// Closes the gaps that a level line has at the tips of the triangles above it.
fn join_underlines(line: &mut [Glyph]) {
    for at in 3..line.len() {
        if [3, 2, 1, 0].map(|back| line[at - back].0) == ['_', ' ', ' ', '_'] {
            (line[at - 2].0, line[at - 1].0) = ('_', '_');
        }
    }
}

/// Each ball has its copy's name, and a link to those of the copy beside it.
pub(super) fn balls(scene: &Scene, layer: i32) -> Block {
    let names: Vec<_> = scene
        .copies
        .iter()
        .map(|copy| if scene.named { narrow(&copy.name) } else { String::new() })
        .collect();
    let room = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).clamp(1, 3);
    let [rows, columns, _] = scene.size.map(|side| side as i32);
    let link = |cell: Cell, step, stroke| match scene.fill(cell) {
        fill @ Fill::Piece(_) if scene.fill(cell + step) == fill => (stroke, Style::Plain),
        _ => BLANK,
    };
    let ball = |cell: Cell| {
        let (text, style) = match scene.fill(cell) {
            _ if scene.flagged.contains(&cell) => (format!("({:^room$})", FLAG.0), FLAG.1),
            Fill::Piece(copy) => (
                format!("({:^room$})", label(&names[copy as usize], room)),
                Style::On(scene.color(copy)),
            ),
            fill => (format!(" {:^room$} ", mark(fill).0), mark(fill).1),
        };
        Vec::from_iter(text.chars().map(|letter| (letter, style)).chain([link(
            cell,
            Cell::new(0, 1),
            '-',
        )]))
    };
    let below = |cell: Cell| {
        let mut glyphs = vec![BLANK; room + 3];
        glyphs[room.div_ceil(2)] = link(cell, Cell::new(1, 0), '|');
        glyphs
    };
    let line = |y: i32| {
        let cells = (0..columns).map(|column| Cell::in_layer(y / 2, column, layer));
        let mut line: Vec<_> =
            cells.flat_map(|cell| if y % 2 == 0 { ball(cell) } else { below(cell) }).collect();
        line.truncate(line.iter().rposition(|&glyph| glyph != BLANK).map_or(0, |last| last + 1));
        line
    };
    Block { lines: (0..2 * rows - i32::from(!scene.geometry.wraps())).map(line).collect() }
}
