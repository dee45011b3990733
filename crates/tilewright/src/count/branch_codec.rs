//! Converts between the branches of an engine and those of a checkpoint.

use tilewright_engine::instance::Stock;
use tilewright_engine::tile::{Branch, ExactCover, Rest};

use super::checkpoint::{StoredBranch, damaged};
use super::result::Decimal;
use crate::Error;
use crate::compile::Compiled;

pub(super) struct BranchCodec<'a> {
    cover: &'a ExactCover,
    /// The cover's site for each stored place.
    sites: Vec<usize>,
}

impl<'a> BranchCodec<'a> {
    pub fn new(compiled: &Compiled, cover: &'a ExactCover) -> Self {
        let mut contacts: Vec<_> = (compiled.cells.len()..compiled.instance.site_count).collect();
        contacts.sort_by_cached_key(|&site| compiled.contact_key(site));
        let places = (0..compiled.cells.len()).chain(contacts);
        Self { cover, sites: places.map(|site| cover.site_of[site] as usize).collect() }
    }

    /// About what a stored branch takes in memory.
    pub fn bytes_per_branch(&self) -> usize {
        160 + self.sites.len() / 4 + 12 * self.cover.stock().len()
    }

    pub fn store(&self, branch: &Branch) -> StoredBranch {
        let digit = |sites: &[usize]| {
            let open =
                sites.iter().zip([8, 4, 2, 1]).filter(|&(&site, _)| !branch.rest.is_closed(site));
            char::from(b"0123456789abcdef"[open.map(|(_, bit)| bit).sum::<usize>()])
        };
        let left =
            self.cover.resource_of.iter().map(|&resource| branch.rest.stock[resource as usize]);
        StoredBranch {
            open: self.sites.chunks(4).map(digit).collect(),
            left: left.map(|stock| (stock.least, stock.most)).collect(),
            weight: Decimal(branch.weight.clone()),
            placed: Vec::new(),
        }
    }

    pub fn restore(&self, stored: &StoredBranch) -> Result<Branch, Error> {
        let cover = self.cover;
        if stored.open.len() != self.sites.len().div_ceil(4)
            || stored.left.len() != cover.stock().len()
        {
            return Err(damaged("a branch does not fit the puzzle"));
        }
        let mut rest = Rest::whole(cover);
        for (sites, digit) in self.sites.chunks(4).zip(stored.open.chars()) {
            let open = digit.to_digit(16).ok_or_else(|| damaged("`open` is not hexadecimal"))?;
            sites
                .iter()
                .zip([8, 4, 2, 1])
                .for_each(|(&site, bit)| rest.set_closed(site, open & bit == 0));
        }
        for (&resource, &(least, most)) in cover.resource_of.iter().zip(&stored.left) {
            if least > most.unwrap_or(tilewright_model::limits::MAX_COUNT) {
                return Err(damaged("a branch needs more copies than it has"));
            }
            rest.stock[resource as usize] = Stock { least, most };
        }
        if let Some(holes) = rest.stock.last_mut().filter(|_| !cover.counts_holes) {
            *holes = Stock::UNLIMITED;
        }
        Ok(Branch::new(rest, stored.weight.0.clone()))
    }
}
