//! The rules that boxes must keep. They need not lie on whole cells.

use std::collections::HashSet;

use tilewright_model::boxes::{AXES, Boxing, Region};
use tilewright_model::{Orient, Piece, Placement, Puzzle, Spacing};

use super::space::{clash, free_volume, grown};
use crate::exact::{Totals, exact};
use crate::rules::stands_as_it_may;

/// A position is read to one part in this many of the board's longest side, which a float holds well.
pub(crate) const FINENESS: i64 = 1 << 40;

#[exact]
pub(crate) fn parts_of_a_cell(puzzle: &Puzzle) -> i64 {
    FINENESS / puzzle.board().region().size.into_iter().fold(1, i64::max)
}

/// The sizes in which the box round a piece may lie, whether they fit the board or not, sorted.
#[exact]
pub(crate) fn sizes(piece: &Piece, in_3d: bool) -> Vec<[i64; 3]> {
    let own = Region::of_size(piece.shape().size()).size;
    let is_allowed = |&order: &[usize; 3]| match piece.orient() {
        Orient::Fixed => order == AXES,
        orient => order[2] == 2 || in_3d && orient != Orient::Upright,
    };
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut sizes: Vec<_> =
        orders.into_iter().filter(is_allowed).map(|o| o.map(|a| own[a])).collect();
    sizes.retain(|size| stands_as_it_may(piece, size[2] as usize));
    sizes.sort_unstable();
    sizes.dedup();
    sizes
}

/// Two boxes break the rules exactly when they meet once both have grown by one of these.
#[exact]
pub(super) fn growths(puzzle: &Puzzle) -> Vec<[i64; 3]> {
    let (gap, axes) = (i64::from(puzzle.gap()), 2 + usize::from(puzzle.board().is_3d()));
    match puzzle.spacing() {
        None => vec![[0; 3]],
        Some(Spacing::Edge) => {
            (0..axes).map(|own| AXES.map(|a| gap * i64::from(a == own))).collect()
        }
        Some(_) => vec![AXES.map(|axis| gap * i64::from(axis < axes))],
    }
}

/// Boxes that each lie within the board in a form of their piece, in fine parts of a cell.
pub(crate) struct Boxes<'a> {
    puzzle: &'a Puzzle,
    boxing: Boxing,
    parts: i64,
    regions: Vec<Region>,
}

#[exact]
impl<'a> Boxes<'a> {
    /// `None` if the placements are to be checked on their cells.
    pub fn for_placements(puzzle: &'a Puzzle, placements: &[Placement]) -> Option<Self> {
        let lacks_cells = |it: &Placement| it.cells().is_empty() && it.at().is_some();
        let boxing = puzzle
            .boxing()
            .filter(|_| !puzzle.has_cells() || placements.iter().any(lacks_cells))?;
        Some(Self { puzzle, boxing, parts: parts_of_a_cell(puzzle), regions: Vec::new() })
    }

    /// Fails with words that follow the placement's name.
    pub fn add(&mut self, piece: &Piece, placement: &Placement) -> Result<(), String> {
        let region = self
            .boxing
            .region(placement, self.parts)
            .ok_or("is no solid rectangle or box, or lies far outside the board")?;
        let lies_as = |piece: &Piece| {
            sizes(piece, self.boxing.in_3d)
                .iter()
                .any(|size| size.map(|side| side.checked_mul(self.parts)) == region.size.map(Some))
        };
        if !lies_as(piece) {
            let cause = match piece.orient() {
                _ if !lies_as(&Piece::new(piece.name(), piece.shape().clone())) => {
                    "does not have the size of the piece"
                }
                Orient::Rotate | Orient::Flip => "has a side vertical that its `up` does not name",
                Orient::Upright => "is tipped over, and the piece must stay upright",
                _ => "is turned, and the piece is fixed",
            };
            return Err(cause.to_owned());
        }
        if !self.fine(self.puzzle.board().region()).contains(region) {
            return Err("reaches outside the board".to_owned());
        }
        self.regions.push(region);
        Ok(())
    }

    /// A box that breaks a rule, and how. `describe` names another.
    pub fn fault(&self, describe: impl Fn(usize) -> String) -> Option<(usize, String)> {
        let room = self.fine(self.puzzle.board().region());
        let obstacles = self.puzzle.obstacles().iter().map(|&obstacle| self.fine(obstacle));
        let (exempt, all) =
            (obstacles.len(), Vec::from_iter(obstacles.chain(self.regions.iter().copied())));
        if let Some([one, other]) = clash(room, &all, exempt) {
            let other = other.checked_sub(exempt).map_or("an obstacle".to_owned(), &describe);
            return Some((one - exempt, format!("overlaps {other}")));
        }
        growths(self.puzzle).into_iter().filter(|&by| by != [0; 3]).find_map(|by| {
            let by = by.map(|by| by.min(FINENESS / self.parts) * self.parts);
            let regions: Vec<_> = self.regions.iter().map(|&region| grown(region, by)).collect();
            let [one, other] = clash(room, &regions, 0)?;
            Some((one, format!("is too near {}, against the spacing", describe(other))))
        })
    }

    /// The first of the pins that is not among these placements, which have all been added.
    pub fn missing_pin(&self, placements: &[Placement]) -> Option<&'a Placement> {
        let placed: HashSet<_> =
            placements.iter().map(Placement::piece).zip(self.regions.iter().copied()).collect();

        self.puzzle.pins().iter().find(|pin| {
            self.boxing
                .region(pin, self.parts)
                .is_none_or(|at| !placed.contains(&(pin.piece(), at)))
        })
    }

    pub fn fill_the_board(&self) -> bool {
        let cells =
            |it: &Region| Region { size: it.size.map(|side| side / self.parts), ..*it }.volume();
        self.regions.iter().map(cells).total()
            == free_volume(self.puzzle.board().region(), self.puzzle.obstacles())
    }

    fn fine(&self, region: Region) -> Region {
        Region { at: region.at.map(|n| n * self.parts), size: region.size.map(|n| n * self.parts) }
    }
}
