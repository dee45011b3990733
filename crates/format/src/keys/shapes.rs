//! The keys that give a board or a piece its cells.

use tilewright_model::limits::{MAX_CELLS, MAX_VALUE};
use tilewright_model::{Board, Cell, Grid, Mark, Shape};

use super::tree::Node;
use crate::Result;
use crate::draft::Draft;
use crate::drawing::{self, Drawing, Marks, brackets};

/// One drawing, or with `is_layered` a list of them.
pub(super) fn drawing<'a>(node: &'a Node<'_>, is_layered: bool) -> Result<Drawing<'a>> {
    let layers = match is_layered {
        true => node.list("a list of drawings, one for each layer")?,
        false => std::slice::from_ref(node),
    };
    let mut rows = 0;
    let layer = |layer: &'a Node<'_>| {
        let lines = layer.rows()?;
        rows += lines.len();
        if rows > MAX_CELLS { Err(node.error(drawing::TOO_LARGE)) } else { Ok(lines) }
    };
    Ok(Drawing::of_rows(layers.iter().map(layer).collect::<Result<_>>()?, node.place()))
}

/// Lists of numbers are told from rows of marks by their text.
fn matrix<'a>(node: &'a Node<'_>) -> Option<Result<Drawing<'a>>> {
    let text = node.as_list().map(|_| node.as_written())?;
    let has_numbers = brackets::is_meant(text.text) && !text.text.contains(['"', '\'']);
    has_numbers.then(|| Drawing::of_brackets(text))
}

/// Rows, layers of rows, a matrix or a list of cells, where no key says which.
pub(super) fn any_drawing<'a>(node: &'a Node<'_>) -> Result<Drawing<'a>> {
    let first = node.as_list().unwrap_or_default().first();
    let is_layered = first.is_some_and(|it| {
        it.as_list().is_some() || it.as_text().is_some_and(|it| it.text.trim().contains('\n'))
    });
    match node.as_written() {
        text if first.is_some() && brackets::is_meant(text.text) => Drawing::of_brackets(text),
        _ => drawing(node, is_layered),
    }
}

/// Refuses a table that gives its cells in two ways.
pub(super) fn shape_or_layers<'a>(table: &'a Node<'_>) -> Result<Option<Drawing<'a>>> {
    let given = ["shape", "layers", "size", "cells"].map(|key| Some((key, table.peek(key)?)));
    let mut given = given.into_iter().flatten();
    match (given.next(), given.next()) {
        (Some(("shape" | "layers", _)), Some(("size", size))) => {
            Err(size.error("give `size` or a drawing, not both"))
        }
        (Some((one, _)), Some((other, node))) => {
            Err(node.error(format!("give `{one}` or `{other}`, not both")))
        }
        (Some((key @ ("shape" | "layers"), node)), None) => {
            matrix(node).unwrap_or_else(|| drawing(node, key == "layers")).map(Some)
        }
        _ => Ok(None),
    }
}

fn items<'n, 'a>(
    node: &'n Node<'a>,
    count: usize,
    noun: &str,
    whose: &str,
) -> Result<&'n [Node<'a>]> {
    let items = node.list(&format!("a list of {count} {noun}"))?;
    match items.len() {
        found if found == count => Ok(items),
        found => Err(node.error(format!("expected {count} {noun}, {whose}, and found {found}"))),
    }
}

/// Each cell with its number from the list under `key`, or else with 0.
fn numbered<T>(table: &Node<'_>, cells: &[Cell], key: &str, most: T) -> Result<Vec<(Cell, T)>>
where
    T: Into<u64> + serde::de::DeserializeOwned + Default + Copy,
{
    let Some(list) = table.peek(key) else {
        return Ok(cells.iter().map(|&cell| (cell, T::default())).collect());
    };
    let numbers = items(list, cells.len(), "numbers", "one for each of `cells`")?.iter();
    cells
        .iter()
        .zip(numbers)
        .map(|(&cell, number)| Ok((cell, number.number(T::default()..=most)?)))
        .collect()
}

/// Points at the first cell that is off the grid, or that comes twice.
fn listed_cells(list: &Node<'_>, marks: &Marks) -> Result<Vec<Cell>> {
    let (nodes, grid) = (list.list("a list of cells")?, marks.grid());
    let cells = nodes
        .iter()
        .map(|node| Ok(marks.frame().inward(node.cell()?)))
        .collect::<Result<Vec<_>>>()?;
    let mut seen = std::collections::HashSet::new();
    for (node, &cell) in nodes.iter().zip(&cells) {
        if !grid.has(if grid == Grid::Hex { cell - cells[0] } else { cell }) {
            return Err(node.error(tilewright_model::Error::off_grid(cell, grid)));
        }
        if !seen.insert(cell) {
            return Err(node.error("this cell is listed twice"));
        }
    }
    if cells.is_empty() { Err(list.error("the list has no cells")) } else { Ok(cells) }
}

pub(super) fn listed_piece(table: &Node<'_>, list: &Node<'_>, marks: &Marks) -> Result<Shape> {
    let cells = numbered(table, &listed_cells(list, marks)?, "colors", u8::MAX)?;
    Shape::on_grid(marks.grid(), cells).map_err(|error| list.error(error))
}

/// The steps from a listed piece's first cell to those of its `reach`.
pub(super) fn listed_reach(table: &Node<'_>, list: &Node<'_>, marks: &Marks) -> Result<Vec<Cell>> {
    let Some(reach) = table.get("reach", Node::cells)? else { return Ok(Vec::new()) };
    let first = listed_cells(list, marks)?.into_iter().min().unwrap_or_default();
    Ok(reach.into_iter().map(|cell| marks.frame().inward(cell) - first).collect())
}

/// Its box reaches to the last of its `cells`, or to `last` if that is given.
pub(super) fn listed_board(table: &Node<'_>, list: &Node<'_>, draft: &mut Draft) -> Result<Board> {
    let cells = draft.moved_onto_board(listed_cells(list, &draft.marks)?);
    let last = draft.settings.get("last").filter(|last| !cells.contains(last));
    let board = Board::of_cells(Grid::Square, &[&cells[..], last.as_slice()].concat());
    let mut board = board.map_err(|error| list.error(error))?;
    last.iter().try_for_each(|&last| board.set_mark(last, Mark::Blocked))?;
    numbered(table, &cells, "colors", u8::MAX)?
        .into_iter()
        .try_for_each(|(cell, it)| board.set_color(cell, it))?;
    numbered(table, &cells, "values", MAX_VALUE as u32)?
        .into_iter()
        .try_for_each(|(cell, it)| board.set_value(cell, it))?;
    for node in table.get("optional", |node| node.list("a list of cells"))?.unwrap_or_default() {
        let cell = draft.frame().inward(node.cell()?);
        if board.mark(cell) == Mark::Blocked {
            return Err(node.error("an optional cell must be one of `cells`"));
        }
        board.set_mark(cell, Mark::Optional)?;
    }
    board.with_grid(draft.marks.grid())
}

/// The colours of a drawn or open board, by position.
pub(super) fn colors_of(board: &Board, colors: &Node<'_>, is_layered: bool) -> Result<Vec<u8>> {
    let geometry = board.geometry();
    drawing(colors, is_layered || board.is_3d())?
        .colors(board.size(), board.grid(), |cell| geometry.has(cell))
}

/// Rows of numbers, or a list of such for each layer. On other grids than the square one, a row may
/// have them for its free cells alone.
pub(super) fn read_values(node: &Node<'_>, board: &mut Board) -> Result<()> {
    const WHOSE: &str = "as the board has";
    let ([rows, columns, layers], geometry) = (board.size(), board.geometry());
    let layers = if board.is_3d() {
        items(node, layers, "layers", WHOSE)?
    } else {
        std::slice::from_ref(node)
    };
    for (lines, layer) in layers.iter().zip(0..) {
        for (line, row) in items(lines, rows, "rows", WHOSE)?.iter().zip(0..) {
            let all = (0..columns as i32).map(|column| Cell::in_layer(row, column, layer));
            let mut cells: Vec<_> = all.filter(|&cell| geometry.has(cell)).collect();
            if board.grid() != Grid::Square
                && line.as_list().is_some_and(|it| it.len() < cells.len())
            {
                cells.retain(|&cell| board.mark(cell) != Mark::Blocked);
            }
            for (value, cell) in items(line, cells.len(), "numbers", WHOSE)?.iter().zip(cells) {
                board.set_value(cell, value.number(0..=MAX_VALUE as u32)?)?;
            }
        }
    }
    Ok(())
}
