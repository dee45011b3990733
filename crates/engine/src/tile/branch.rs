//! The unit of work that the engines, the threads, the shards and the checkpoints share.

use num_bigint::BigUint;

use super::cover::ExactCover;
use crate::instance::{Draw, Stock, Symmetry};

/// What is left of a cover once some placements are chosen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rest {
    /// A bit for each site that is covered, or may no longer be.
    closed: Vec<u64>,
    pub stock: Vec<Stock>,
}

impl Rest {
    /// All of the cover.
    pub fn whole(cover: &ExactCover) -> Self {
        Self { closed: vec![0; cover.site_count().div_ceil(64)], stock: cover.stock().to_vec() }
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

    pub fn place(&mut self, cover: &ExactCover, placement: u32) {
        cover.sites(placement).iter().for_each(|&site| self.set_closed(site as usize, true));
        for Draw { resource, amount } in cover.draws(placement) {
            self.stock[resource as usize] = self.stock[resource as usize].after(amount);
        }
    }

    /// Whether a placement's sites are open, and the stock allows it.
    #[inline]
    pub fn admits(&self, cover: &ExactCover, placement: u32) -> bool {
        cover.draws(placement).all(|draw| self.stock[draw.resource as usize].has(draw.amount))
            && cover.sites(placement).iter().all(|&site| !self.is_closed(site as usize))
    }

    pub fn is_fixed_by(&self, symmetry: &Symmetry) -> bool {
        let mut sites = symmetry.sites.iter().enumerate();
        let mut resources = symmetry.resources.iter().enumerate();
        sites.all(|(from, &to)| self.is_closed(from) == self.is_closed(to as usize))
            && resources.all(|(from, &to)| self.stock[from] == self.stock[to as usize])
    }
}

/// The tilings of a rest, each counted `weight` times.
#[derive(Clone, Debug)]
pub struct Branch {
    pub rest: Rest,
    pub weight: BigUint,
    /// A guess at its share of all the work.
    pub share: f64,
    /// The placements that lead here, where tilings are listed and not only counted.
    pub placements: Option<Vec<u32>>,
}

impl Branch {
    pub fn new(rest: Rest, weight: impl Into<BigUint>) -> Self {
        Self { rest, weight: weight.into(), share: 1.0, placements: None }
    }

    /// All of a cover whose tilings are to be listed.
    pub fn listing(cover: &ExactCover) -> Self {
        Self { placements: Some(Vec::new()), ..Self::new(Rest::whole(cover), 1u8) }
    }

    pub fn place(&mut self, cover: &ExactCover, placement: u32) {
        self.rest.place(cover, placement);
        if let Some(placements) = &mut self.placements {
            placements.push(placement);
        }
    }

    pub fn with_placement(&self, cover: &ExactCover, placement: u32) -> Self {
        let mut next = self.clone();
        next.place(cover, placement);
        next
    }
}
