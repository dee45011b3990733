//! The ways that a piece may lie, and the places where it fits.

// The model's enums need a last arm here, and this keeps a new variant from falling into it.
#![deny(clippy::wildcard_enum_match_arm)]

use std::collections::BTreeSet;

use tilewright_model::{Board, Cell, Mark, Orient, Piece, Puzzle, Shape, Spacing};

type Move = fn([i32; 3]) -> [i32; 3];

const TURN: Move = |[row, column, layer]| [column, -row, layer];
const TIP_OVER: Move = |[row, column, layer]| [row, layer, -column];
const MIRROR: Move = |[row, column, layer]| [row, -column, layer];

/// The different ways that a piece may lie, sorted. Forms that differ in colour alone differ.
pub fn orientations(piece: &Piece, in_3d: bool) -> Vec<Shape> {
    forms(piece.shape(), piece.orient(), in_3d)
}

/// Everything that a few basic moves reach from a shape.
pub(crate) fn forms(shape: &Shape, orient: Orient, in_3d: bool) -> Vec<Shape> {
    let (turns, tips_over, mirrors) = match orient {
        Orient::Fixed => (false, false, false),
        Orient::Upright => (true, false, false),
        Orient::Rotate => (true, in_3d, false),
        Orient::Flip => (true, in_3d, true),
        other => unreachable!("the verifier has no forms for {other:?}"),
    };
    let moves = [(TURN, turns), (TIP_OVER, tips_over), (MIRROR, mirrors)];
    let mut found = BTreeSet::from([shape.clone()]);
    let mut fresh = vec![shape.clone()];
    while let Some(form) = fresh.pop() {
        for (step, _) in moves.iter().filter(|(_, allowed)| *allowed) {
            let cells = form.cells().iter().map(|cell| Cell::from(step(cell.coordinates())));
            let moved = Shape::colored(cells.zip(form.colors().iter().copied()))
                .expect("a move keeps the size of a shape");
            if found.insert(moved.clone()) {
                fresh.push(moved);
            }
        }
    }
    found.into_iter().collect()
}

/// Calls `visit` with the index of the piece and the cells, in reading order, of each placement
/// that lies on free cells of matching colour, until `visit` fails.
///
/// Each piece covers a set of cells once, even where several of its forms fit there. Pins, counts,
/// spacing and symmetry play no part.
pub fn for_each_placement<E>(
    puzzle: &Puzzle,
    mut visit: impl FnMut(usize, &[Cell]) -> Result<(), E>,
) -> Result<(), E> {
    let board = puzzle.board();
    let mut cells = Vec::new();
    for (index, piece) in puzzle.pieces().iter().enumerate() {
        // Sorting has put the colourings of one outline side by side.
        for colorings in orientations(piece, board.is_3d()).chunk_by(|a, b| a.cells() == b.cells())
        {
            let outline = colorings[0].cells();
            for corner in corners(board, &colorings[0]) {
                if outline.iter().any(|&cell| board.mark(cell + corner) == Mark::Blocked) {
                    continue;
                }
                cells.clear();
                cells.extend(outline.iter().map(|&cell| cell + corner));
                if colorings.iter().any(|form| colors_match(puzzle, form, &cells)) {
                    visit(index, &cells)?;
                }
            }
        }
    }
    Ok(())
}

/// The places for the corner of the box round a form that keep it inside the board.
fn corners(board: &Board, form: &Shape) -> impl Iterator<Item = Cell> {
    let (outer, inner) = (board.size(), form.size());
    let [rows, columns, layers] = [0, 1, 2].map(|axis| outer[axis] as i32 - inner[axis] as i32);
    (0..=layers).flat_map(move |layer| {
        (0..=rows).flat_map(move |row| (0..=columns).map(move |c| Cell::in_layer(row, c, layer)))
    })
}

/// Whether the colours of a form allow it on these cells, which have its outline.
pub(crate) fn colors_match(puzzle: &Puzzle, form: &Shape, cells: &[Cell]) -> bool {
    let board = puzzle.board();
    let mut pairs = form.colors().iter().zip(cells);
    !board.has_colors() || pairs.all(|(&own, &cell)| puzzle.colors_match(own, board.color(cell)))
}

/// The steps from a cell to those that the spacing forbids another piece to cover.
pub fn neighbours(puzzle: &Puzzle) -> Vec<Cell> {
    let most_axes = puzzle.spacing().map_or(0, |spacing| match spacing {
        Spacing::Edge => 1,
        Spacing::Corner => 3,
        other => unreachable!("the verifier has no rule for {other:?}"),
    });
    (0..27)
        .map(|n| [n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1])
        .filter(|step| step[2] == 0 || puzzle.board().is_3d())
        .filter(|step| (1..=most_axes).contains(&step.iter().filter(|&&by| by != 0).count()))
        .map(Cell::from)
        .collect()
}
