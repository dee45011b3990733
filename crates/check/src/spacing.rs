//! The cells that a spacing keeps other pieces from.

// The model's enums need a last arm here, and this keeps a new variant from falling into it.
#![deny(clippy::wildcard_enum_match_arm)]

use tilewright_model::boxes::Region;
use tilewright_model::{Board, Cell, Grid, Spacing};

use crate::exact::exact;
use crate::lattice::{Point, corners, period, wrapped};

/// A *contact* is two cells that share a side, or all that share a corner. The spacing lets only one
/// piece cover any cell of a contact.
pub struct Neighbours<'a> {
    board: &'a Board,
    /// For each kind of cell, the steps to the cells of each of its contacts, and to all of those but itself.
    kinds: Vec<(Vec<Vec<Cell>>, Vec<Cell>)>,
}

#[exact]
impl<'a> Neighbours<'a> {
    /// With no spacing there are none.
    pub fn new(board: &'a Board, spacing: Option<Spacing>) -> Self {
        let kinds = Region::of_size([period(board.grid()) as usize; 3]).cells();
        let kind = |spacing, cell| {
            let contacts = contacts(board, spacing, cell);
            let mut steps = contacts.concat();
            steps.retain(|&step| step != Cell::default());
            steps.sort_unstable();
            steps.dedup();
            (contacts, steps)
        };
        let kinds = spacing.map(|spacing| kinds.map(|cell| kind(spacing, cell)).collect());
        Self { board, kinds: kinds.unwrap_or_default() }
    }

    /// The cells that share a contact with this one. Some may lie outside the board.
    #[inline]
    pub fn of(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let steps = self.kind(cell).map_or(&[][..], |(_, steps)| steps);
        steps.iter().map(move |&step| wrapped(self.board, cell + step))
    }

    /// The cells of each contact that this one has a part in.
    pub(crate) fn contacts(
        &self,
        cell: Cell,
    ) -> impl Iterator<Item = impl Iterator<Item = Cell> + '_> {
        let contacts = self.kind(cell).map_or(&[][..], |(contacts, _)| contacts);
        contacts
            .iter()
            .map(move |steps| steps.iter().map(move |&step| wrapped(self.board, cell + step)))
    }

    pub(crate) fn most_contacts(&self) -> usize {
        self.kinds.iter().map(|(contacts, _)| contacts.len()).max().unwrap_or(0)
    }

    #[inline]
    fn kind(&self, cell: Cell) -> Option<&(Vec<Vec<Cell>>, Vec<Cell>)> {
        if self.kinds.len() <= 1 {
            return self.kinds.first();
        }
        let period = period(self.board.grid());
        let [row, column, layer] = cell.coordinates().map(|at| at.rem_euclid(period));
        self.kinds.get(((layer * period + row) * period + column) as usize)
    }
}

#[exact]
fn contacts(board: &Board, spacing: Spacing, cell: Cell) -> Vec<Vec<Cell>> {
    let (grid, in_3d) = (board.grid(), board.is_3d() || board.grid().tiles().is_none());
    let own = corners(grid, in_3d, cell);
    let reach =
        if own.is_empty() { 0 } else { i64::from(period(grid)) + i64::from(grid == Grid::Hex) };
    let steps = Region { at: [-reach; 3], size: [2 * reach + 1; 3] }.cells();
    let shared = |step: Cell| {
        let mut theirs = corners(grid, in_3d, cell + step);
        theirs.retain(|corner| own.contains(corner));
        (!theirs.is_empty()).then_some((step, theirs))
    };
    let near: Vec<(Cell, Vec<Point>)> = steps.filter_map(shared).collect();
    match spacing {
        Spacing::Corner => {
            let round = |corner| near.iter().filter(move |it| it.1.contains(corner)).map(|it| it.0);
            own.iter().map(|corner| round(corner).collect()).collect()
        }
        Spacing::Edge => {
            let least = if grid == Grid::Balls { 1 } else { 2 + usize::from(in_3d) };
            let beside = near
                .iter()
                .filter(|(step, shared)| *step != Cell::default() && shared.len() >= least);
            beside.map(|&(step, _)| vec![Cell::default(), step]).collect()
        }
        other => unreachable!("the verifier has no rule for {other:?}"),
    }
}
