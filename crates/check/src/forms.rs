//! The ways that a piece may lie, and the places where it fits.

// The model's enums need a last arm here, and this keeps a new variant from falling into it.
#![deny(clippy::wildcard_enum_match_arm)]

use std::collections::BTreeSet;

use tilewright_model::{Board, Cell, Grid, Mark, Orient, Piece, Puzzle, Shape};

use crate::exact::exact;
use crate::lattice::{self, Point, cell_at, centre, joined, keeps_cells, wrapped};
use crate::rules::Ground;

type Move = fn(Grid, Point) -> Point;

/// The different ways that a piece may lie, sorted. Forms that differ in colour alone differ.
pub fn orientations(piece: &Piece, in_3d: bool) -> Vec<Shape> {
    forms(piece.shape(), piece.orient(), in_3d)
}

/// Everything that a few basic moves reach from a shape.
pub(crate) fn forms(shape: &Shape, orient: Orient, in_3d: bool) -> Vec<Shape> {
    let grid = shape.grid();
    let in_3d = in_3d || grid.tiles().is_none();
    let (turns, tips_over, mirrors) = match orient {
        Orient::Fixed => (false, false, false),
        Orient::Upright => (true, false, false),
        Orient::Rotate => (true, in_3d, false),
        Orient::Flip => (true, in_3d, true),
        other => unreachable!("the verifier has no forms for {other:?}"),
    };
    if grid == Grid::Balls && tips_over {
        return BTreeSet::from_iter(crate::balls::forms(shape, mirrors)).into_iter().collect();
    }
    let moves: [(Move, bool); 3] =
        [(lattice::turn, turns), (lattice::tip_over, tips_over), (lattice::mirror, mirrors)];
    let mut found = BTreeSet::from([shape.clone()]);
    let mut fresh = vec![shape.clone()];
    while let Some(form) = fresh.pop() {
        for (step, _) in moves.iter().filter(|(_, allowed)| *allowed) {
            let image = |&cell: &Cell| {
                cell_at(grid, step(grid, centre(grid, cell))).expect("a move keeps the grid")
            };
            let moved = Shape::of_any_size(
                grid,
                form.cells().iter().map(image).zip(form.colors().iter().copied()).collect(),
            );
            if found.insert(moved.clone()) {
                fresh.push(moved);
            }
        }
    }
    found.into_iter().collect()
}

/// Calls `visit` with the index of the piece and the cells, in reading order, of each placement
/// that lies on free cells of matching colour and keeps its piece's own rules, until `visit` fails.
///
/// Each piece covers a set of cells once, even where several of its forms fit there. Pins, counts,
/// spacing and symmetry play no part.
#[exact]
pub fn for_each_placement<E>(
    puzzle: &Puzzle,
    mut visit: impl FnMut(usize, &[Cell]) -> Result<(), E>,
) -> Result<(), E> {
    let (board, ground) = (puzzle.board(), Ground::new(puzzle));
    let mut cells = Vec::new();
    for (index, piece) in puzzle.pieces().iter().enumerate() {
        let forms = orientations(piece, board.is_3d());
        // Sorting has put the colourings of one outline side by side.
        for colorings in forms.chunk_by(|a, b| a.cells() == b.cells()) {
            let outline = colorings[0].cells();
            for shift in shifts(board, &colorings[0]) {
                let moved = outline.iter().map(|&cell| wrapped(board, cell + shift));
                if moved.clone().any(|cell| board.mark(cell) == Mark::Blocked) {
                    continue;
                }
                cells.clear();
                cells.extend(moved);
                let is_due = if board.wrap().is_none() {
                    colorings.iter().any(|form| colors_match(puzzle, form.colors(), &cells))
                } else {
                    // Round a board, other outlines and shifts may cover these cells too. The first stands for all.
                    let first = cells[0];
                    cells.sort_unstable();
                    let mut ways = ways(board, &forms, &cells).peekable();
                    ways.peek().is_some_and(|way| way.form.cells() == outline && way.first == first)
                        && ways.any(|way| colors_match(puzzle, &way.colors(board), &cells))
                };
                if is_due && ground.broken_by(piece, &cells).is_none() {
                    visit(index, &cells)?;
                }
            }
        }
    }
    Ok(())
}

/// The shifts that keep a form inside the board's box, or take it once round, by the place of its first cell.
#[exact]
fn shifts(board: &Board, form: &Shape) -> impl Iterator<Item = Cell> {
    let (low, first) = (form.low().coordinates(), form.cells()[0].coordinates());
    let [rows, columns, layers] =
        [0, 1, 2].map(|axis| match (board.size()[axis] as i32, joined(board).get(axis)) {
            (side, Some(true)) => -first[axis]..side - first[axis],
            (side, _) => -low[axis]..side - form.size()[axis] as i32 + 1,
        });
    let shifts = layers.flat_map(move |layer| {
        let columns = columns.clone();
        rows.clone()
            .flat_map(move |row| columns.clone().map(move |c| Cell::in_layer(row, c, layer)))
    });
    shifts.filter(|&shift| keeps_cells(board.grid(), shift))
}

/// A form with its first cell on one of the board.
pub(crate) struct Way<'a> {
    pub form: &'a Shape,
    pub first: Cell,
}

#[exact]
impl<'a> Way<'a> {
    /// In the order of the form's.
    pub fn cells(&self, board: &'a Board) -> impl Iterator<Item = Cell> + Clone + use<'a> {
        let shift = self.first - self.form.cells()[0];
        self.form.cells().iter().map(move |&cell| wrapped(board, cell + shift))
    }

    /// Whether the form keeps its kinds of cell there.
    pub fn is_on_grid(&self) -> bool {
        keeps_cells(self.form.grid(), self.first - self.form.cells()[0])
    }

    /// In the reading order of the board.
    pub fn colors(&self, board: &Board) -> Vec<u8> {
        let mut colored: Vec<_> =
            self.cells(board).zip(self.form.colors().iter().copied()).collect();
        colored.sort_unstable();
        colored.into_iter().map(|(_, color)| color).collect()
    }

    fn covers(&self, board: &Board, cells: &[Cell]) -> bool {
        if board.wrap().is_none() {
            // Both lists are in reading order, which a shift keeps.
            return self.cells(board).eq(cells.iter().copied());
        }
        self.cells(board).all(|cell| cells.binary_search(&cell).is_ok())
            && BTreeSet::from_iter(self.cells(board)).len() == cells.len()
    }
}

/// Each way in which one of some forms covers just these cells, which are in reading order.
pub(crate) fn ways<'a>(
    board: &'a Board,
    forms: &'a [Shape],
    cells: &'a [Cell],
) -> impl Iterator<Item = Way<'a>> {
    let firsts = cells.iter().take(if board.wrap().is_some() { cells.len() } else { 1 });
    let forms = forms.iter().filter(|form| form.cells().len() == cells.len());
    let ways = forms.flat_map(move |form| firsts.clone().map(move |&first| Way { form, first }));
    ways.filter(|way| way.is_on_grid() && way.covers(board, cells))
}

/// Whether a piece's colours are allowed on these cells.
pub(crate) fn colors_match(puzzle: &Puzzle, colors: &[u8], cells: &[Cell]) -> bool {
    let (board, mut pairs) = (puzzle.board(), colors.iter().zip(cells));
    !board.has_colors() || pairs.all(|(&own, &cell)| puzzle.colors_match(own, board.color(cell)))
}
