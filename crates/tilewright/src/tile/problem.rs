//! A tiling as an exact cover: choose rows that share no site, cover every required site, and
//! keep each piece within its stock.
//!
//! The rows are the placements, with their numbers, and then the *holes*: rows of one optional
//! cell, which stand for leaving it empty and make it a required site. Holes belong to one more
//! piece after the puzzle's own, so `max_holes` is a stock like any other.
//!
//! Invariant: every row has a required site or a piece that is used exactly once. So a cover is
//! whole as soon as nothing is wanted, and no further row could be added to it.

use super::stock::{self, ONCE, UNLIMITED};
use super::symmetry::Motion;
use crate::containers::Lists;
use crate::control::Control;
use crate::geometry::{Placements, Stock};
use crate::{Limit, Puzzle};

/// Rows or sites to handle between two looks at the limits.
const BATCH: usize = 1 << 14;

/// Sites are numbered in the order of a sweep across the board's short side. *Items* are the
/// sites and then the pieces.
pub(super) struct Problem {
    pub required: Vec<bool>,
    pub stock: Vec<Stock>,
    /// For each piece, the sites that a copy takes at the least.
    pub sizes: Vec<u32>,
    /// The site that stands for each site of the placements.
    pub site_of: Vec<u32>,
    /// The piece whose stock stands for each piece.
    pub piece_of: Vec<u32>,
    /// Whether every empty cell is a hole, so that the holes' stock means something.
    pub counts_holes: bool,
    pieces: Vec<u32>,
    copies: Vec<u8>,
    sites: Lists,
    rows: Lists,
    /// For each site, the rows whose first it is.
    starting: Lists,
}

impl Problem {
    pub fn new(puzzle: &Puzzle, list: &Placements, control: &Control) -> Result<Self, Limit> {
        let (mut stock, mut sizes) = stock::of_pieces(puzzle, list);
        let holes = stock::of_holes(puzzle, list, &stock, &sizes);
        stock.push(holes.unwrap_or(UNLIMITED));
        sizes.push(1);
        let mut problem = Self {
            required: vec![false; list.site_count()],
            piece_of: (0..stock.len() as u32).collect(),
            site_of: sweep_order(puzzle, list),
            counts_holes: holes.is_some(),
            stock,
            sizes,
            pieces: Vec::new(),
            copies: Vec::new(),
            sites: Lists::new(),
            rows: Lists::new(),
            starting: Lists::new(),
        };
        let is_required = |site: &u32| list.required.get(*site as usize) == Some(&true);
        let mut needs_hole = vec![problem.counts_holes; list.site_count()];
        for placement in 0..list.len() {
            pace(control, placement)?;
            let (sites, piece) = (list.sites(placement), list.piece(placement));
            if problem.stock[piece] != ONCE && !sites.iter().any(is_required) {
                sites.iter().for_each(|&site| needs_hole[site as usize] = true);
            }
            problem.sites.push_sorted(sites.iter().map(|&site| problem.site_of[site as usize]));
            problem.pieces.push(piece as u32);
        }
        for (cell, &required) in list.required.iter().enumerate() {
            let site = problem.site_of[cell];
            problem.required[site as usize] = required || needs_hole[cell];
            if !required && needs_hole[cell] {
                problem.sites.push_sorted([site]);
                problem.pieces.push(problem.stock.len() as u32 - 1);
            }
        }
        problem.copies = vec![1; problem.pieces.len()];
        problem.indexed(control)
    }

    /// The problem whose covers are those of this one that `motion` carries onto themselves.
    /// Its sites, pieces and rows are the orbits of these.
    pub fn fixed_by(&self, motion: &Motion, control: &Control) -> Result<Self, Limit> {
        let lowest = |map: &[u32], start: u32| orbit(map, start).fold(start, u32::min);
        let (mut merged, mut required) = (Vec::new(), Vec::new());
        for site in 0..self.site_count() as u32 {
            let first = lowest(&motion.sites, site);
            if first == site {
                merged.push(required.len() as u32);
                required.push(self.required[site as usize]);
            } else {
                merged.push(merged[first as usize]);
            }
        }
        let pieces = 0..self.stock.len() as u32;
        let piece_of: Vec<u32> = pieces.map(|piece| lowest(&motion.pieces, piece)).collect();
        let own_stock =
            |(piece, &stock)| if piece_of[piece] == piece as u32 { stock } else { UNLIMITED };
        let mut fixed = Self {
            required,
            stock: self.stock.iter().enumerate().map(own_stock).collect(),
            sizes: vec![0; self.stock.len()],
            site_of: self.site_of.iter().map(|&site| merged[site as usize]).collect(),
            piece_of,
            counts_holes: self.counts_holes,
            pieces: Vec::new(),
            copies: Vec::new(),
            sites: Lists::new(),
            rows: Lists::new(),
            starting: Lists::new(),
        };
        let mut sites = Vec::new();
        for row in 0..self.row_count() as u32 {
            pace(control, row as usize)?;
            if lowest(&motion.rows, row) != row {
                continue;
            }
            sites.clear();
            sites.extend(orbit(&motion.rows, row).flat_map(|row| self.sites(row)));
            sites.sort_unstable();
            if sites.windows(2).any(|pair: &[u32]| pair[0] == pair[1]) {
                continue;
            }
            sites.retain(|&site| lowest(&motion.sites, site) == site);
            let piece = fixed.piece_of[self.piece(row)];
            let copies = orbit(&motion.rows, row).filter(|&row| self.piece(row) == piece as usize);
            fixed.copies.push(copies.count() as u8);
            fixed.pieces.push(piece);
            fixed.sites.push_sorted(sites.iter().map(|&site| merged[site as usize]));
        }
        fixed.indexed(control)
    }

    fn indexed(self, control: &Control) -> Result<Self, Limit> {
        let (numbers, pace) = (0..self.row_count() as u32, |index| pace(control, index));
        let items =
            numbers.clone().flat_map(|row| self.items(row).map(move |item| (item as u32, row)));
        let first_sites = numbers.map(|row| (self.sites(row)[0], row));
        let rows = Lists::try_grouped(self.item_count(), items, pace)?;
        let starting = Lists::try_grouped(self.site_count(), first_sites, pace)?;
        Ok(Self { rows, starting, ..self })
    }

    pub fn site_count(&self) -> usize {
        self.required.len()
    }

    pub fn item_count(&self) -> usize {
        self.site_count() + self.stock.len()
    }

    pub fn row_count(&self) -> usize {
        self.pieces.len()
    }

    /// In rising order.
    #[inline]
    pub fn sites(&self, row: u32) -> &[u32] {
        &self.sites[row]
    }

    #[inline]
    pub fn piece(&self, row: u32) -> usize {
        self.pieces[row as usize] as usize
    }

    /// How many copies of its piece a row takes: more than one only where it is an orbit.
    #[inline]
    pub fn copies(&self, row: u32) -> u32 {
        self.copies[row as usize].into()
    }

    #[inline]
    pub fn items(&self, row: u32) -> impl Iterator<Item = usize> + Clone + '_ {
        let piece = self.site_count() + self.piece(row);
        self.sites(row).iter().map(|&site| site as usize).chain([piece])
    }

    /// The rows that have an item, in rising order.
    #[inline]
    pub fn rows(&self, item: usize) -> &[u32] {
        &self.rows[item as u32]
    }

    /// The rows whose first site this is.
    #[inline]
    pub fn starting(&self, site: usize) -> &[u32] {
        &self.starting[site as u32]
    }
}

/// Looks at the limits once in a while, in a loop over rows or sites.
#[inline]
pub(super) fn pace(control: &Control, index: usize) -> Result<(), Limit> {
    if index % BATCH == BATCH - 1 { control.spend(BATCH as u64) } else { Ok(()) }
}

fn orbit(map: &[u32], start: u32) -> impl Iterator<Item = u32> + '_ {
    std::iter::successors(Some(start), move |&at| Some(map[at as usize]).filter(|&to| to != start))
}

/// The place of each site in a sweep whose slowest axis is the board's longest.
fn sweep_order(puzzle: &Puzzle, list: &Placements) -> Vec<u32> {
    let extent = |axis: usize| {
        let along = list.cells.iter().map(|cell| cell.coordinates()[axis]);
        along.clone().max().unwrap_or(0) - along.min().unwrap_or(0)
    };
    let mut axes = [2, 0, 1];
    axes.sort_by_cached_key(|&axis| -extent(axis));
    let size = puzzle.board().size();
    let key = |site: usize| {
        let at = list.position(site).coordinates();
        // A contact may start one cell before the board.
        axes.iter().fold(0, |key, &axis| key * (size[axis] + 1) + (at[axis] + 1) as usize) as u64
    };
    let mut order: Vec<u64> =
        (0..list.site_count()).map(|site| key(site) << 32 | site as u64).collect();
    order.sort_unstable();
    let mut places = vec![0; order.len()];
    for (place, keyed) in (0..).zip(order) {
        places[keyed as u32 as usize] = place;
    }
    places
}
