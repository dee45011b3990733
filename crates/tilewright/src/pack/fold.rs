//! Packings with a symmetry, as a smaller problem.
//!
//! A move is a placement together with its images. Its sites are symmetric, so one site of each
//! set of images is enough to tell whether two moves overlap.

use super::order::bounding_box;
use super::problem::{Move, Problem};
use crate::containers::Lists;
use crate::control::Control;
use crate::geometry::Placements;
use crate::{Board, Cell, Limit, Symmetry};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Motion {
    QuarterTurn,
    HalfTurn,
    Mirror,
    DiagonalMirror,
}

impl From<Symmetry> for Motion {
    fn from(symmetry: Symmetry) -> Self {
        match symmetry {
            Symmetry::QuarterTurn => Self::QuarterTurn,
            Symmetry::HalfTurn => Self::HalfTurn,
            _ => Self::Mirror,
        }
    }
}

/// A motion about the centre of a board. It works in doubled coordinates, so that centres are whole.
#[derive(Clone, Copy)]
pub(super) struct Folding {
    motion: Motion,
    centre: Cell,
    is_wide: bool,
}

impl Folding {
    /// `None` if the motion does not carry cells onto cells.
    pub fn new(motion: Motion, board: &Board) -> Option<Self> {
        let (low, [rows, columns, _]) = bounding_box(board.free_cells());
        let centre = Cell::new(2 * low.row() + rows - 1, 2 * low.column() + columns - 1);
        let swaps_axes = matches!(motion, Motion::QuarterTurn | Motion::DiagonalMirror);
        (!swaps_axes || (rows - columns) % 2 == 0).then_some(Self {
            motion,
            centre,
            is_wide: columns > rows,
        })
    }

    /// The images of a set under the motion and its repeats, the set itself included.
    pub fn order(self) -> usize {
        if self.motion == Motion::QuarterTurn { 4 } else { 2 }
    }

    pub fn image(self, cell: Cell) -> Cell {
        self.doubled_image(cell + cell).coordinates().map(|at| at / 2).into()
    }

    fn doubled_image(self, doubled: Cell) -> Cell {
        let [row, column, layer] = (doubled - self.centre).coordinates();
        let (row, column) = match self.motion {
            Motion::QuarterTurn => (column, -row),
            Motion::HalfTurn => (-row, -column),
            Motion::Mirror => (row, -column),
            Motion::DiagonalMirror => (column, row),
        };
        Cell::in_layer(row, column, layer) + self.centre
    }

    /// The image that stands for all, chosen so that those kept make a compact half or quarter.
    fn kept_image(self, doubled: Cell) -> Cell {
        let images = std::iter::successors(Some(doubled), |&at| Some(self.doubled_image(at)));
        let key = |at: &Cell| match self.motion {
            Motion::QuarterTurn => (at.row() + at.column(), at.row()),
            _ if self.is_wide => (at.column(), at.row()),
            _ => (at.row(), at.column()),
        };
        images.take(self.order()).min_by_key(key).unwrap_or(doubled)
    }
}

pub(super) struct Folded {
    pub problem: Problem,
    /// The placements of each move.
    pub placements: Lists,
}

impl Folded {
    /// `whole` has a move for each of the placements.
    pub fn new(
        folding: Folding,
        placements: &Placements,
        whole: &Problem,
        control: &Control,
    ) -> Result<Self, Limit> {
        let middle = |site: usize| match placements.cells.get(site) {
            Some(&cell) => cell + cell,
            None => {
                placements.position(site)
                    + placements.contact_cells(site).last().unwrap_or_default()
            }
        };
        let (mut number_at, mut positions) = (foldhash::HashMap::default(), Vec::new());
        let mut numbers = vec![None; whole.site_count];
        for (site, number) in numbers.iter_mut().enumerate() {
            if folding.kept_image(middle(site)) == middle(site) {
                *number = Some(positions.len() as u32);
                number_at.insert(middle(site), positions.len() as u32);
                positions.push(whole.positions[site]);
            }
        }
        control.spend(whole.site_count as u64)?;
        let image = |site: usize| {
            Some((whole.positions[site], *number_at.get(&folding.kept_image(middle(site)))?))
        };
        let mut images: Vec<_> =
            (0..whole.site_count).filter(|&s| numbers[s].is_none()).filter_map(image).collect();
        images.sort_unstable_by_key(|&(_, site)| site);

        let finder = Finder::new(folding, placements);
        let (mut moves, mut sites, mut members) = (Vec::new(), Lists::new(), Lists::new());
        let mut covered = Vec::new();
        for placement in whole.move_numbers() {
            if placement % 512 == 511 {
                control.spend(512 * 30)?;
            }
            let Some(orbit) = finder.orbit_from(placement) else { continue };
            covered.clear();
            covered.extend(orbit.iter().flat_map(|&member| &whole.sites[member]).copied());
            covered.sort_unstable();
            if covered.windows(2).all(|pair| pair[0] != pair[1]) {
                let (each, copies) = (whole.moves[placement as usize], orbit.len() as u32);
                moves.push(Move { value: each.value * u64::from(copies), copies, ..each });
                sites.push(covered.iter().filter_map(|&site| numbers[site as usize]));
                members.push(orbit);
            }
        }
        let (site_count, stock) = (positions.len(), whole.stock.clone());
        Ok(Self {
            problem: Problem { moves, sites, positions, images, site_count, stock },
            placements: members,
        })
    }

    pub fn unfold(&self, moves: &[u32]) -> Vec<u32> {
        moves.iter().flat_map(|&number| &self.placements[number]).copied().collect()
    }

    /// The moves of a packing that has the symmetry.
    pub fn fold(&self, placements: &[u32]) -> Vec<u32> {
        let chosen: foldhash::HashSet<_> = placements.iter().collect();
        self.problem.move_numbers().filter(|&n| chosen.contains(&self.placements[n][0])).collect()
    }
}

struct Finder<'a> {
    placements: &'a Placements,
    /// For each cell, the site of its image.
    images: Vec<Option<u32>>,
}

impl<'a> Finder<'a> {
    fn new(folding: Folding, placements: &'a Placements) -> Self {
        let images = placements.cells.iter().map(|&cell| placements.site_at(folding.image(cell)));
        Self { placements, images: images.collect() }
    }

    /// A placement and its images, if they all exist and it is the first of them.
    fn orbit_from(&self, first: u32) -> Option<Vec<u32>> {
        let piece = self.placements.piece(first as usize);
        let mut cells = self.placements.cell_sites(first as usize).to_vec();
        // Forms that differ in colour alone cover the same cells; the first stands for them all.
        if self.placements.find(piece, &cells)? != first as usize {
            return None;
        }
        let mut orbit = vec![first];
        loop {
            for site in &mut cells {
                *site = self.images[*site as usize]?;
            }
            cells.sort_unstable();
            match self.placements.find(piece, &cells)? as u32 {
                next if next > first => orbit.push(next),
                next => return (next == first).then_some(orbit),
            }
        }
    }
}
