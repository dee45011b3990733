//! The bound on a packing that needs no placements: the densest copies fill the free cells.

use num_integer::gcd;
use tilewright_engine::instance::Stock;
use tilewright_model::Puzzle;

use crate::compile::worth;

/// `stock` is what the pins leave. Fails, with the reason, if the required copies have too many cells.
pub(super) fn bound_by_area(puzzle: &Puzzle, stock: &[Stock]) -> Result<u64, String> {
    let pinned = || puzzle.pins().iter().flat_map(|pin| pin.cells()).copied();
    let free = (puzzle.board().free_cells().count() - pinned().count()) as u128;
    let (mut required, mut value, mut optional) = (0, 0, Vec::new());
    for (piece, &Stock { least, most }) in puzzle.pieces().iter().zip(stock) {
        let (cells, worth) = (piece.shape().volume(), u128::from(puzzle.worth(piece)));
        required += cells * u128::from(least);
        value += worth * u128::from(least);
        let copies = most.map_or(u128::MAX, |most| (most - least).into()).min(free / cells);
        optional.extend((copies > 0).then_some((worth, cells, copies)));
    }
    let Some(mut room) = free.checked_sub(required) else {
        return Err(format!(
            "the pieces that must be used have {required} cells and the board {free}"
        ));
    };
    // The copies' cells and values each add up to a multiple of what they have in common.
    let common = |of: fn(&(u128, u128, u128)) -> u128| optional.iter().map(of).fold(0, gcd).max(1);
    let (of_values, of_cells) = (common(|it| it.0), common(|it| it.1));
    room -= room % of_cells;
    optional.sort_by(|a, b| (b.0 * a.1).cmp(&(a.0 * b.1)));
    let mut more = 0;
    for (worth, cells, copies) in optional {
        let taken = room.min(cells * copies);
        (more, room) = (more + worth * taken / cells, room - taken);
    }
    let on_cells =
        puzzle.value_of_cells(puzzle.board().free_cells()) - puzzle.value_of_cells(pinned());
    Ok(worth(puzzle, puzzle.pins()) + on_cells + (value + more - more % of_values) as u64)
}
