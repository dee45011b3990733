//! Packing in numbers: choose *moves* that share no site, within the stock, for the most value.
//!
//! A move is a placement or, under a symmetry, a placement with its images.

use std::ops::Range;

use crate::Cell;
use crate::containers::Lists;
use crate::geometry::{Placements, Stock};

pub(super) const NONE: u32 = u32::MAX;

/// What a move earns and takes from the stock.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Move {
    pub value: u64,
    /// An index into [`Problem::stock`], or [`NONE`] when copies need no counting.
    pub kind: u32,
    pub copies: u32,
}

impl Move {
    pub fn kind(&self) -> Option<usize> {
        (self.kind != NONE).then_some(self.kind as usize)
    }
}

#[derive(Clone)]
pub(super) struct Problem {
    pub moves: Vec<Move>,
    /// The sites of each move.
    pub sites: Lists,
    /// Where each site is. This only guides the search. Cliques, the last sites, have no position.
    pub positions: Vec<Cell>,
    /// The further positions of sites that a symmetry has folded together.
    pub images: Vec<(Cell, u32)>,
    pub site_count: usize,
    pub stock: Vec<Stock>,
}

/// Some moves of another problem.
pub(super) struct Subproblem {
    pub problem: Problem,
    /// The number that each move has there.
    pub origins: Vec<u32>,
    /// The number that each site has there.
    pub site_origins: Vec<u32>,
}

impl Subproblem {
    /// The part of something given by site that concerns these sites.
    pub fn of_sites<T: Copy>(&self, all: &[T]) -> Vec<T> {
        self.site_origins.iter().map(|&origin| all[origin as usize]).collect()
    }

    pub fn lift(&self, moves: &[u32]) -> Vec<u32> {
        moves.iter().map(|&chosen| self.origins[chosen as usize]).collect()
    }
}

/// Moves that share no site and keep to the stock.
#[derive(Clone, Default)]
pub(super) struct Packing {
    pub moves: Vec<u32>,
    pub value: u64,
}

impl Problem {
    /// Move `n` is placement `n`, and kind `n` is piece `n`.
    pub fn new(placements: &Placements, value_of: impl Fn(usize) -> u64) -> Self {
        let (mut sites, mut moves) = (Lists::new(), Vec::with_capacity(placements.len()));
        for placement in 0..placements.len() {
            sites.push(placements.sites(placement).iter().copied());
            let kind = placements.piece(placement) as u32;
            moves.push(Move { value: value_of(placement), kind, copies: 1 });
        }
        let site_count = placements.site_count();
        let positions = (0..site_count).map(|site| placements.position(site)).collect();
        let stock = placements.stock.clone();
        Self { moves, sites, positions, images: Vec::new(), site_count, stock }
    }

    pub fn move_numbers(&self) -> Range<u32> {
        0..self.moves.len() as u32
    }

    /// For each site, the moves that cover it.
    pub fn moves_by_site(&self) -> Lists {
        self.sites.inverted(self.site_count)
    }

    pub fn counts_copies(&self) -> bool {
        self.stock.iter().any(|stock| stock.least > 0 || stock.most.is_some())
    }

    /// Whether a move is of a kind that has a minimum.
    pub fn is_required(&self, number: u32) -> bool {
        self.moves[number as usize].kind().is_some_and(|kind| self.stock[kind].least > 0)
    }

    /// Every packing's value is a multiple of this.
    pub fn granule(&self) -> u64 {
        let divisor = |mut a: u64, mut b: u64| {
            while b != 0 && a != b {
                (a, b) = (b, a % b);
            }
            a
        };
        self.moves.iter().fold(0, |common, each| divisor(each.value, common)).max(1)
    }

    pub fn copies_used(&self, moves: &[u32]) -> Vec<u32> {
        let mut used = vec![0; self.stock.len()];
        for each in moves.iter().map(|&chosen| self.moves[chosen as usize]) {
            if let Some(kind) = each.kind() {
                used[kind] += each.copies;
            }
        }
        used
    }

    pub fn stock_allows(&self, used: &[u32]) -> bool {
        let allows = |(stock, &used): (&Stock, _)| {
            (stock.least..=stock.most.unwrap_or(u32::MAX)).contains(&used)
        };
        self.stock.iter().zip(used).all(allows)
    }

    pub fn value(&self, moves: &[u32]) -> u64 {
        moves.iter().map(|&chosen| self.moves[chosen as usize].value).sum()
    }

    /// Moves that share no site as a packing, if they keep to the stock.
    pub fn packing(&self, moves: Vec<u32>) -> Option<Packing> {
        debug_assert!(self.are_apart(&moves));
        let value = self.value(&moves);
        self.stock_allows(&self.copies_used(&moves)).then_some(Packing { moves, value })
    }

    fn are_apart(&self, moves: &[u32]) -> bool {
        let mut sites: Vec<_> = moves.iter().flat_map(|&chosen| &self.sites[chosen]).collect();
        sites.sort_unstable();
        sites.windows(2).all(|pair| pair[0] != pair[1])
    }

    /// These moves alone, on the sites that they cover, with this stock.
    pub fn restricted(&self, origins: Vec<u32>, stock: Vec<Stock>) -> Subproblem {
        let covered = origins.iter().flat_map(|&origin| &self.sites[origin]);
        let (low, high) = covered.clone().fold((NONE, 0), |(a, b), &s| (a.min(s), b.max(s + 1)));
        let low = low.min(high);
        let mut renumbered = vec![0; (high - low) as usize];
        let mut kept = Vec::new();
        for &site in covered {
            if std::mem::replace(&mut renumbered[(site - low) as usize], NONE) == 0 {
                kept.push(site);
            }
        }
        kept.sort_unstable();
        for (&site, number) in kept.iter().zip(0..) {
            renumbered[(site - low) as usize] = number;
        }
        let mut sites = Lists::new();
        for &origin in &origins {
            sites.push(self.sites[origin].iter().map(|&site| renumbered[(site - low) as usize]));
        }
        let images = kept.iter().zip(0..).flat_map(|(&site, number)| {
            let from = self.images.partition_point(|&(_, of)| of < site);
            let own = self.images[from..].iter().take_while(move |&&(_, of)| of == site);
            own.map(move |&(cell, _)| (cell, number))
        });
        let problem = Self {
            moves: origins.iter().map(|&origin| self.moves[origin as usize]).collect(),
            sites,
            positions: kept
                .iter()
                .filter_map(|&s| self.positions.get(s as usize))
                .copied()
                .collect(),
            images: images.collect(),
            site_count: kept.len(),
            stock,
        };
        Subproblem { problem, origins, site_origins: kept }
    }

    /// The stock that is left beside these copies.
    pub fn stock_after(&self, used: &[u32]) -> Vec<Stock> {
        let left = |(stock, &used): (&Stock, _)| Stock {
            least: stock.least.saturating_sub(used),
            most: stock.most.map(|most| most.saturating_sub(used)),
        };
        self.stock.iter().zip(used).map(left).collect()
    }

    /// For each kind, the most copies that the number of sites leaves room for.
    pub fn room(&self) -> Vec<u32> {
        let mut room = vec![0; self.stock.len()];
        if !self.counts_copies() {
            return room;
        }
        for (each, sites) in self.moves.iter().zip(self.sites.iter()) {
            if let Some(room) = room.get_mut(each.kind as usize) {
                let size = sites.iter().filter(|&&s| (s as usize) < self.positions.len()).count();
                let copies = self.positions.len() * each.copies as usize / size.max(1);
                *room = (*room).max(copies as u32);
            }
        }
        room
    }

    /// For each kind, whether its stock can rule out a packing.
    pub fn counted_kinds(&self) -> Vec<bool> {
        if !self.counts_copies() {
            return vec![false; self.stock.len()];
        }
        let is_counted = |(stock, room): (&Stock, u32)| {
            stock.least > 0 || stock.most.is_some_and(|most| most < room)
        };
        self.stock.iter().zip(self.room()).map(is_counted).collect()
    }

    /// Forgets the kinds whose stock rules nothing out, and numbers the rest anew.
    pub fn stop_needless_counting(&mut self) {
        let (mut stock, mut numbers) = (Vec::new(), Vec::new());
        for (&kind, is_counted) in self.stock.iter().zip(self.counted_kinds()) {
            numbers.push(if is_counted { stock.len() as u32 } else { NONE });
            stock.extend(is_counted.then_some(kind));
        }
        for each in &mut self.moves {
            each.kind = numbers.get(each.kind as usize).copied().unwrap_or(NONE);
        }
        self.stock = stock;
    }
}
