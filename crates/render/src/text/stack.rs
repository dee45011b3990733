//! A stack as text: its sheets, the one that each cell shows, and the picture step by step.

use std::collections::HashSet;

use tilewright_model::{Answer, Cell, Edge, Picture, Placement, Puzzle, Side};

use super::block::{BLANK, Block, Glyph, Style};
use super::terminal::{OUTLINED_ROWS, Terminal, cropping_note};
use super::{grid, letters};
use crate::names::sheet_name;
use crate::palette::PIECES;
use crate::scene::{Fill, Scene};

const LISTED_SHEETS: usize = 1000;
/// Larger sheets are listed by their size, not by their rows.
const SPELT_CELLS: usize = 25;
/// A longer or larger stack is drawn several sheets to a step.
const CELLS_IN_ALL_STEPS: usize = 1_000_000;

pub(super) fn text(
    puzzle: &Puzzle,
    picture: &Picture,
    answer: &Answer,
    terminal: Terminal,
) -> String {
    let sheets = answer.placements();
    if let Some(shown) = puzzle.letters() {
        let listed = if sheets.is_empty() { String::new() } else { list(sheets, terminal) + "\n" };
        return listed + &letters::text(shown, answer.reason_cells(), terminal);
    }
    if sheets.is_empty() {
        return marked(picture, answer.reason_edges(), terminal);
    }
    format!("{}\n{}", list(sheets, terminal), visible(puzzle, sheets, terminal))
}

/// The picture after each sheet of a stack, ending in a line break. Empty if there is no sheet.
pub fn steps_text(puzzle: &Puzzle, answer: &Answer, terminal: Terminal) -> String {
    let (sheets, size) = (answer.placements(), puzzle.board().size());
    let window @ [rows, columns, _] = terminal.window(size, 2);
    let per_step = sheets.len().div_ceil((CELLS_IN_ALL_STEPS / (rows * columns)).max(1)).max(1);
    // One more row and column than is drawn, for the edges along the cut.
    let index = |cell: Cell| {
        let (row, column) = (cell.row() as usize, cell.column() as usize);
        (row <= rows && column <= columns).then(|| row * (columns + 1) + column)
    };
    let mut tops = vec![0; (rows + 1) * (columns + 1)];
    let step = |(laid, first): (&[Placement], usize)| {
        for (sheet, number) in laid.iter().zip(first..) {
            sheet.cells().iter().filter_map(|&cell| index(cell)).for_each(|at| tops[at] = number);
        }
        let top = |cell| index(cell).map_or(0, |at| tops[at]);
        let glyph = |edge: Edge| {
            let is_top = edge.side() == Side::Top;
            let (above, beside) = (Cell::new(1, 0), Cell::new(0, 1));
            let (here, there) =
                (top(edge.cell()), top(edge.cell() - if is_top { above } else { beside }));
            // A `_` stands in the cell above its edge.
            let is_new = if is_top { there >= first } else { here.min(there) >= first };
            let style = if is_new { Style::On(PIECES[0]) } else { Style::Plain };
            (if here != there { stroke(edge) } else { ' ' }, style)
        };
        let title = match laid {
            [sheet] => format!("{first}: {}", sheet_name(sheet, 12)),
            _ => format!("sheets {first} to {}", first + laid.len() - 1),
        };
        drawing(Cell::default(), [rows, columns], glyph).titled(&title)
    };
    let steps = sheets.chunks(per_step).zip((1..).step_by(per_step)).map(step);
    let note = if sheets.is_empty() { String::new() } else { cropping_note(window, size) };
    Block::flow(steps, terminal.width).finish(terminal.color) + &note
}

fn stroke(edge: Edge) -> char {
    if edge.side() == Side::Top { '_' } else { '|' }
}

/// A box of cells in the format of `picture.edges`.
fn drawing(corner: Cell, [rows, columns]: [usize; 2], glyph: impl Fn(Edge) -> Glyph) -> Block {
    let at = |line: i32, x: i32| match x % 2 {
        1 => glyph(Edge::new(corner + Cell::new(line, x / 2), Side::Top)),
        _ if line == 0 => BLANK,
        _ => glyph(Edge::new(corner + Cell::new(line - 1, x / 2), Side::Left)),
    };
    let line = |line| (0..=2 * columns as i32).map(|x| at(line, x)).collect();
    Block { lines: (0..=rows as i32).map(line).collect() }
}

/// The picture with these edges marked; of a large one, the part round the first of them.
fn marked(picture: &Picture, edges: &[Edge], terminal: Terminal) -> String {
    let size = [picture.rows(), picture.columns(), 1];
    let window = terminal.window(size, 2);
    let first = edges.first().map_or(Cell::default(), |edge| edge.cell()).coordinates();
    let start = |axis: usize| {
        (first[axis] - window[axis] as i32 / 2).clamp(0, (size[axis] - window[axis]) as i32)
    };
    let corner = Cell::new(start(0), start(1));
    let unexplained: HashSet<_> = edges.iter().collect();
    let glyph = |edge: Edge| match (unexplained.contains(&edge), edge.side()) {
        (true, Side::Top) => ('=', Style::Alarm),
        (true, _) => ('!', Style::Alarm),
        _ if picture.is_drawn(edge) => (stroke(edge), Style::Plain),
        _ => BLANK,
    };
    let mut text = drawing(corner, [window[0], window[1]], glyph).finish(terminal.color);
    if !edges.is_empty() {
        text.push_str("\n`=` and `!` are the edges that no stack explains.\n");
    }
    if corner == Cell::default() {
        return text + &cropping_note(window, size);
    }
    let [rows, columns, _] = window;
    text + &format!("({rows}x{columns} cells from {corner}; -o FILE.png draws more)\n")
}

fn list(sheets: &[Placement], terminal: Terminal) -> String {
    let listed = &sheets[..sheets.len().min(LISTED_SHEETS)];
    let entries: Vec<_> =
        listed.iter().map(|sheet| (sheet_name(sheet, 40), place(sheet))).collect();
    let names = entries.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let places = entries.iter().map(|(_, (corner, _))| corner.len()).max().unwrap_or(0);
    let digits = listed.len().to_string().len();
    let line = |((name, (corner, rows)), number): (&(String, (String, String)), usize)| {
        let line = format!("{number:digits$}  {name:names$}  at {corner:places$}  {rows}");
        line.chars().map(|letter| (letter, Style::Plain)).collect::<Vec<_>>()
    };
    let lines: Vec<_> = entries.iter().zip(1..).map(line).collect();
    // A long list runs on in further columns.
    let abreast = terminal.width / (lines.iter().map(Vec::len).max().unwrap_or(0) + 3);
    let height = lines.len().div_ceil(abreast.max(1)).max(25);
    let columns = lines.chunks(height).map(|lines| Block { lines: lines.to_vec() });
    let title = "Sheets from bottom to top, each at the [row, column] of its top left corner:";
    let text = Block::flow(columns, terminal.width).titled(title).finish(false);
    match sheets.len() - listed.len() {
        0 => text,
        more => text + &format!("(and {more} more; --json lists them all)\n"),
    }
}

/// The corner of the box round a sheet, and its rows.
fn place(sheet: &Placement) -> (String, String) {
    if let Some(([row, column, _], [rows, columns, _])) = sheet.at().zip(sheet.size()) {
        return (format!("[{row}, {column}]"), format!("{rows}x{columns}"));
    }
    let span = |axis: usize| {
        let along = sheet.cells().iter().map(|cell| cell.coordinates()[axis]);
        along.clone().min().unwrap_or(0)..along.max().map_or(0, |last| last + 1)
    };
    let (rows, columns) = (span(0), span(1));
    let corner = Cell::new(rows.start, columns.start).to_string();
    if rows.len().saturating_mul(columns.len()) > SPELT_CELLS {
        return (corner, format!("{}x{}", rows.len(), columns.len()));
    }
    let mark = |cell| if sheet.cells().contains(&cell) { '#' } else { '.' };
    let row = |row| columns.clone().map(|column| mark(Cell::new(row, column))).collect::<String>();
    (corner, rows.map(row).collect::<Vec<_>>().join("/"))
}

/// The number of the top sheet in each cell, with outlines where there is room.
fn visible(puzzle: &Puzzle, sheets: &[Placement], terminal: Terminal) -> String {
    let size = puzzle.board().size();
    let digits = sheets.len().to_string().len();
    let is_roomy = digits <= 3 && size[0] <= OUTLINED_ROWS && 4 * size[1] < terminal.width;
    let window @ [rows, columns, _] = terminal.window(size, digits + 1);
    let mut scene = Scene::new(puzzle, sheets, window);
    scene.named = false;
    // The scene has only the sheets that are in view.
    let mut all = sheets.iter().zip(1usize..);
    let numbers: Vec<_> = (scene.copies.iter())
        .filter_map(|copy| all.find(|(sheet, _)| std::ptr::eq(sheet.cells(), copy.cells)))
        .map(|(_, number)| number.to_string())
        .collect();
    let label = |row: usize, column: usize| match scene.fill(Cell::new(row as i32, column as i32)) {
        Fill::Piece(copy) => (numbers[copy as usize].as_str(), Style::On(scene.color(copy))),
        _ => ("·", Style::Plain),
    };
    let mut block = if is_roomy {
        grid::outlined(&scene, 0)
    } else {
        Block { lines: vec![vec![BLANK; columns * (digits + 1)]; rows] }
    };
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |at| (row, at))) {
        let (text, style) = label(row, column);
        let (line, start, text) = match is_roomy {
            true => (2 * row + 1, 4 * column + 1, format!("{text:^3}")),
            false => (row, column * (digits + 1), format!("{text:>digits$} ")),
        };
        let glyphs = block.lines[line][start..].iter_mut();
        glyphs.zip(text.chars()).for_each(|(glyph, letter)| *glyph = (letter, style));
    }
    let title = "The sheet that each cell shows:";
    block.titled(title).finish(terminal.color) + &cropping_note(window, size)
}
