//! The table that a proof refers to: sites and placements, with no geometry left.
//!
//! A *solution* is a set of placements that share no site, keep each resource within its stock, cover
//! every required site, and leave at most `max_holes` of the optional ones empty. A placement takes
//! copies of its piece, which is a resource, and perhaps amounts of *further* resources, which are no pieces.

mod cells;
mod names;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub(crate) use cells::{NO_CELLS, Sought, of_cells};
pub use names::Names;
pub(crate) use num_integer::gcd;

use crate::effort::{Checked, Claim, Effort};
use crate::exact::exact;
use crate::verdict::Rejection;

/// A table's own bytes, and as many again for the lists that a step builds beside it.
const BYTES_PER_SITE: usize = 96;
const BYTES_PER_PLACEMENT: usize = 96;
const BYTES_PER_ENTRY: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Required,
    Optional,
    /// No cell: it only keeps pieces apart.
    Contact,
}

#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub name: u64,
    pub role: Role,
}

/// A piece in one place or, under a forced symmetry, with its images.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub name: u64,
    pub value: u64,
    pub piece: u32,
    pub copies: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Stock {
    pub least: u64,
    pub most: Option<u64>,
}

/// A resource, and an amount above 0.
pub(crate) type Draw = (u32, u64);

/// Invariant: the names of the sites rise, as do those of the placements, and each placement has
/// one or more sites, in rising order.
pub(crate) struct Table {
    pub sites: Vec<Site>,
    pub placements: Vec<Placement>,
    /// By resource. One that is absent is unlimited.
    pub stock: BTreeMap<u32, Stock>,
    pub max_holes: Option<u64>,
    starts: Vec<usize>,
    entries: Vec<u32>,
    /// Where the further draws of each placement start. Those past its end have none.
    further_starts: Vec<usize>,
    further: Vec<Draw>,
    claim: Claim,
}

#[exact]
impl Table {
    pub fn new(sites: Vec<Site>, effort: &Effort<'_>) -> Checked<Self> {
        effort.spend(sites.len())?;
        Ok(Self {
            claim: effort.claim(sites.len() * BYTES_PER_SITE)?,
            sites,
            placements: Vec::new(),
            stock: BTreeMap::new(),
            max_holes: None,
            starts: vec![0],
            entries: Vec::new(),
            further_starts: Vec::new(),
            further: Vec::new(),
        })
    }

    pub fn push(&mut self, placement: Placement, sites: &[u32]) -> Checked<()> {
        assert!(!sites.is_empty() && sites.is_sorted_by(|a, b| a < b));
        assert!(self.placements.last().is_none_or(|last| last.name < placement.name));
        self.claim.grow(BYTES_PER_PLACEMENT + sites.len() * BYTES_PER_ENTRY)?;
        self.placements.push(placement);
        self.entries.extend(sites);
        self.starts.push(self.entries.len());
        Ok(())
    }

    /// Gives the last placement its further draws. Those on one resource add up.
    pub fn draw_further(&mut self, draws: impl IntoIterator<Item = Draw>) -> Checked<()> {
        let mut amounts = BTreeMap::<u32, u64>::new();
        for (resource, amount) in draws.into_iter().filter(|&(_, amount)| amount > 0) {
            *amounts.entry(resource).or_default() += amount;
        }
        if !amounts.is_empty() {
            assert!(self.further_starts.len() <= self.placements.len());
            self.claim.grow(amounts.len() * 2 * size_of::<Draw>())?;
            self.further_starts.resize(self.placements.len(), self.further.len());
            self.further.extend(amounts);
            self.further_starts.push(self.further.len());
        }
        Ok(())
    }

    /// By rising resource.
    pub fn further_of(&self, placement: usize) -> &[Draw] {
        match self.further_starts.get(placement..placement + 2) {
            Some(&[start, end]) => &self.further[start..end],
            _ => &[],
        }
    }

    /// The copies of its piece, and then its further draws.
    pub fn draws(&self, placement: usize) -> impl Iterator<Item = Draw> + Clone + '_ {
        let Placement { piece, copies, .. } = self.placements[placement];
        [(piece, copies.into())].into_iter().chain(self.further_of(placement).iter().copied())
    }

    /// Its draws on the resources that have a stock.
    pub fn limited_draws(&self, placement: usize) -> impl Iterator<Item = Draw> + '_ {
        self.draws(placement).filter(|(resource, _)| self.stock.contains_key(resource))
    }

    pub fn further_resources(&self) -> BTreeSet<u32> {
        self.further.iter().map(|&(resource, _)| resource).collect()
    }

    /// Whether a resource has a least, and no placement takes any of it.
    pub fn lacks_placements(&self) -> bool {
        let mut drawn = self.further_resources();
        drawn.extend(self.placements.iter().map(|placement| placement.piece));
        self.stock.iter().any(|(resource, stock)| stock.least > 0 && !drawn.contains(resource))
    }

    /// By piece and further resource, the least that a copy takes, where that is above 0.
    pub fn least_draws(&self) -> BTreeMap<u32, BTreeMap<u32, u64>> {
        let mut least = BTreeMap::<u32, BTreeMap<u32, u64>>::new();
        for (number, &Placement { piece, copies, .. }) in self.placements.iter().enumerate() {
            let own = self.further_of(number).iter();
            let own: BTreeMap<_, _> = own.map(|&(it, all)| (it, all / u64::from(copies))).collect();
            least.entry(piece).or_insert_with(|| own.clone()).retain(|resource, least| {
                *least = own.get(resource).map_or(0, |&amount| amount.min(*least));
                *least > 0
            });
        }
        least
    }

    pub fn numbers(&self) -> Range<usize> {
        0..self.placements.len()
    }

    pub fn sites_of(&self, placement: usize) -> &[u32] {
        &self.entries[self.starts[placement]..self.starts[placement + 1]]
    }

    /// The steps of one pass over the table.
    pub fn size(&self) -> usize {
        self.sites.len() + self.entries.len() + self.further.len() + self.stock.len()
    }

    pub fn site_named(&self, name: u64) -> Option<usize> {
        self.sites.binary_search_by_key(&name, |site| site.name).ok()
    }

    pub fn placement_named(&self, name: u64) -> Result<usize, Rejection> {
        let found = self.placements.binary_search_by_key(&name, |placement| placement.name);
        found.map_err(|_| Rejection::new(format!("there is no placement {name}")))
    }

    pub fn stock_of(&self, resource: u32) -> Stock {
        self.stock.get(&resource).copied().unwrap_or_default()
    }

    pub fn count_sites(&self, role: Role) -> u64 {
        self.sites.iter().filter(|site| site.role == role).count() as u64
    }

    /// How many sites of a placement pass a test.
    pub fn count_under(&self, placement: usize, test: impl Fn(usize) -> bool) -> u64 {
        self.sites_of(placement).iter().filter(|&&site| test(site as usize)).count() as u64
    }

    pub fn overlap(&self, one: usize, other: usize) -> bool {
        self.sites_of(one).iter().any(|site| self.sites_of(other).binary_search(site).is_ok())
    }

    /// For each site, the placements that cover it, in rising order.
    pub fn by_site(&self) -> Vec<Vec<u32>> {
        let mut lists = vec![Vec::new(); self.sites.len()];
        for placement in self.numbers() {
            for &site in self.sites_of(placement) {
                lists[site as usize].push(placement as u32);
            }
        }
        lists
    }

    /// Lets any site stay empty.
    pub fn require_nothing(&mut self) {
        self.max_holes = None;
        for site in self.sites.iter_mut().filter(|site| site.role == Role::Required) {
            site.role = Role::Optional;
        }
    }

    /// These placements, in rising order, under the same rules.
    pub fn on_same_sites(&self, placements: &[usize], effort: &Effort<'_>) -> Checked<Self> {
        let mut table = Self::new(self.sites.clone(), effort)?;
        (table.stock, table.max_holes) = (self.stock.clone(), self.max_holes);
        for &placement in placements {
            table.push(self.placements[placement], self.sites_of(placement))?;
            table.draw_further(self.further_of(placement).iter().copied())?;
        }
        effort.spend(table.size())?;
        Ok(table)
    }

    /// These placements, in rising order, and the sites that they cover. Nothing is required of it,
    /// and its stock is unlimited.
    pub fn only(&self, placements: &[usize], effort: &Effort<'_>) -> Checked<Self> {
        let mut kept: Vec<u32> =
            placements.iter().flat_map(|&p| self.sites_of(p)).copied().collect();
        effort.spend(kept.len())?;
        kept.sort_unstable();
        kept.dedup();
        let mut table = Self::new(kept.iter().map(|&s| self.sites[s as usize]).collect(), effort)?;
        let mut sites = Vec::new();
        for &placement in placements {
            let renumbered = |site: &u32| kept.partition_point(|other| other < site) as u32;
            sites.clear();
            sites.extend(self.sites_of(placement).iter().map(renumbered));
            table.push(self.placements[placement], &sites)?;
            table.draw_further(self.further_of(placement).iter().copied())?;
            effort.spend(sites.len())?;
        }
        table.require_nothing();
        Ok(table)
    }
}
