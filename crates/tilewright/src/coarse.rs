//! Searches for tilings of boxes in the largest cells that divide all sizes, so that the time does
//! not depend on the unit.

use tilewright_model::boxes::{AXES, Region};
use tilewright_model::{Cell, Detail, Outcome, Puzzle, Solution};

/// Gives the boxes of a solution in larger cells those of the puzzle itself, if its answers list cells.
pub(crate) fn list_cells(puzzle: &Puzzle, solution: &mut Solution) {
    // Each of several boards has decided that for itself.
    let boxing = puzzle.boxing().filter(|_| !matches!(solution.detail, Detail::Boards { .. }));
    let Some((boxing, layouts)) = boxing.zip(solution.layouts_mut()) else { return };
    let all = layouts.alternatives.iter_mut().flatten().chain(&mut layouts.placements);
    for placement in all.filter(|it| boxing.lists_cells && it.cells().is_empty()) {
        *placement = boxing.restated(placement.clone());
    }
}

/// The same for the cells that a reason speaks of.
pub(crate) fn refine_reason(coarse: &Puzzle, solution: &mut Solution) {
    let Outcome::Impossible(reason) = &mut solution.outcome else { return };
    let size =
        AXES.map(
            |axis| if axis < 2 || coarse.board().is_3d() { coarse.cell_length() as i64 } else { 1 },
        );
    let cells = |cell: &Cell| {
        Region { at: AXES.map(|axis| i64::from(cell.coordinates()[axis]) * size[axis]), size }
            .cells()
    };
    reason.cells = reason.cells.iter().flat_map(cells).collect();
}
