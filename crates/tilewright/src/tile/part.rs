//! The unit of work that the engines, the threads, the shards and the checkpoints share.

use num_bigint::BigUint;

use super::problem::Problem;
use super::stock;
use super::symmetry::Motion;
use crate::geometry::Stock;

/// What is left of a problem once some rows are chosen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Rest {
    /// A bit for each site that is covered, or may no longer be.
    closed: Vec<u64>,
    pub stock: Vec<Stock>,
}

impl Rest {
    /// All of the problem.
    pub fn whole(problem: &Problem) -> Self {
        Self { closed: vec![0; problem.site_count().div_ceil(64)], stock: problem.stock.clone() }
    }

    #[inline]
    pub fn is_closed(&self, site: usize) -> bool {
        self.closed[site / 64] >> (site % 64) & 1 != 0
    }

    #[inline]
    pub fn set_closed(&mut self, site: usize, closed: bool) {
        let word = &mut self.closed[site / 64];
        *word = *word & !(1 << (site % 64)) | u64::from(closed) << (site % 64);
    }

    /// Closes the first `count` sites.
    pub fn close_first(&mut self, count: usize) {
        self.closed[..count / 64].fill(u64::MAX);
        (count / 64 * 64..count).for_each(|site| self.set_closed(site, true));
    }

    pub fn closed_count(&self) -> usize {
        self.closed.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The first open site, or the number of sites.
    pub fn first_open(&self) -> usize {
        let full = self.closed.iter().take_while(|&&word| word == u64::MAX).count();
        full * 64 + self.closed.get(full).map_or(0, |word| word.trailing_ones() as usize)
    }

    pub fn place(&mut self, problem: &Problem, row: u32) {
        problem.sites(row).iter().for_each(|&site| self.set_closed(site as usize, true));
        let left = &mut self.stock[problem.piece(row)];
        *left = stock::after(*left, problem.copies(row));
    }

    pub fn is_fixed_by(&self, motion: &Motion) -> bool {
        let mut sites = motion.sites.iter().enumerate();
        let mut pieces = motion.pieces.iter().enumerate();
        sites.all(|(from, &to)| self.is_closed(from) == self.is_closed(to as usize))
            && pieces.all(|(from, &to)| self.stock[from] == self.stock[to as usize])
    }
}

/// The covers of a rest, each counted `weight` times.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub rest: Rest,
    pub weight: BigUint,
    /// A guess at its share of all the work.
    pub share: f64,
    /// The rows that lead here, where covers are listed and not only counted.
    pub rows: Option<Vec<u32>>,
}

impl Part {
    pub fn new(rest: Rest, weight: impl Into<BigUint>) -> Self {
        Self { rest, weight: weight.into(), share: 1.0, rows: None }
    }

    /// All of a problem whose covers are to be listed.
    pub fn listing(problem: &Problem) -> Self {
        Self { rows: Some(Vec::new()), ..Self::new(Rest::whole(problem), 1u8) }
    }

    pub fn place(&mut self, problem: &Problem, row: u32) {
        self.rest.place(problem, row);
        if let Some(rows) = &mut self.rows {
            rows.push(row);
        }
    }

    pub fn with_row(&self, problem: &Problem, row: u32) -> Self {
        let mut next = self.clone();
        next.place(problem, row);
        next
    }
}
