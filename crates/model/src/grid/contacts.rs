//! Which cells touch.
//!
//! A *contact* is the two cells beside an edge or a face, or all those round a corner. Each is one of a
//! few patterns, moved to an offset.

use std::collections::BTreeSet;

use super::geometry::Geometry;
use super::kind::Grid;
use super::lattice::Point;
use crate::boxes::Region;
use crate::{Cell, Shape, Spacing};

/// The contacts of one kind on a grid.
pub struct Contacts {
    geometry: Geometry,
    patterns: Vec<Vec<Cell>>,
}

impl Contacts {
    /// Those that a spacing speaks of.
    pub fn new(geometry: Geometry, spacing: Option<Spacing>) -> Self {
        let patterns = spacing.map_or_else(Vec::new, |spacing| patterns(geometry, spacing));
        Self { geometry, patterns }
    }

    /// Each is a shape's cells.
    pub fn patterns(&self) -> &[Vec<Cell>] {
        &self.patterns
    }

    /// The offset and the pattern of each contact that a cell has a part in.
    pub fn of(&self, cell: Cell) -> impl Iterator<Item = (Cell, u8)> + '_ {
        let members = (0..).zip(&self.patterns).flat_map(move |(pattern, members)| {
            members.iter().map(move |&member| (cell - member, pattern))
        });
        members.filter(|&(offset, _)| self.geometry.is_offset(offset))
    }

    /// The cells of a contact. Some may lie outside the board, or beyond a joined edge.
    pub fn cells(&self, (offset, pattern): (Cell, u8)) -> impl Iterator<Item = Cell> + '_ {
        self.patterns[usize::from(pattern)].iter().map(move |&member| offset + member)
    }

    /// The cells that share a contact with this one, likewise.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.of(cell).flat_map(|contact| self.cells(contact)).filter(move |&other| other != cell)
    }

    /// The groups into which some cells fall that hang together, with no edge joined.
    pub fn parts(&self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let (mut unreached, mut parts) = (BTreeSet::from_iter(cells.iter().copied()), Vec::new());
        while let Some(first) = unreached.pop_first() {
            let (mut part, mut done) = (vec![first], 0);
            while let Some(&cell) = part.get(done) {
                part.extend(self.neighbours(cell).filter(|next| unreached.remove(next)));
                done += 1;
            }
            part.sort_unstable();
            parts.push(part);
        }
        parts
    }
}

fn corners(geometry: Geometry, cell: Cell) -> Vec<Point> {
    let Some(tiles) = geometry.grid.tiles() else {
        return (geometry.grid.lattice().corners)(cell.coordinates());
    };
    let levels = cell.layer()..=cell.layer() + i32::from(geometry.in_3d);
    let sides = (tiles.sides)(cell);
    levels
        .flat_map(|level| sides.iter().map(move |side| [side.from[0], side.from[1], level]))
        .collect()
}

fn patterns(geometry: Geometry, spacing: Spacing) -> Vec<Vec<Cell>> {
    let (grid, unit) = (geometry.grid, i64::from(geometry.grid.unit()));
    let cells_of = |at, size| Region { at, size }.cells().filter(|&cell| grid.has(cell));
    // A cell of each kind, and all that can touch those.
    let kinds = cells_of([0; 3], [unit, 2 * unit, unit]);
    let near = cells_of([-unit, -2 * unit, -unit], [3 * unit, 6 * unit, 3 * unit]);
    let near: Vec<_> = near.map(|cell| (cell, corners(geometry, cell))).collect();
    let corners_of_a_side = if grid == Grid::Balls { 1 } else { 2 + usize::from(geometry.in_3d) };
    let mut groups: Vec<Vec<Cell>> = Vec::new();
    for cell in kinds {
        let own = corners(geometry, cell);
        let sharing = |wanted: &[Point], least: usize| {
            let has =
                |theirs: &[Point]| theirs.iter().filter(|it| wanted.contains(it)).count() >= least;
            Vec::from_iter(near.iter().filter(|(_, theirs)| has(theirs)).map(|&(other, _)| other))
        };
        match spacing {
            Spacing::Corner => groups.extend(own.iter().map(|&corner| sharing(&[corner], 1))),
            Spacing::Edge => {
                let others = sharing(&own, corners_of_a_side).into_iter().filter(|&it| it != cell);
                groups.extend(others.map(|other| vec![cell, other]));
            }
        }
    }
    let pattern = |cells: Vec<Cell>| {
        Shape::of_any_size(grid, cells.into_iter().map(|cell| (cell, 0)).collect()).cells().to_vec()
    };
    BTreeSet::from_iter(groups.into_iter().map(pattern)).into_iter().rev().collect()
}
