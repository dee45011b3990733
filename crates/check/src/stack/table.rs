//! A picture without its geometry: regions, and the placements that can show them.
//!
//! A *solution* takes placements off the top in turn. A placement can come off once every region
//! that it needs is lifted, and no two neighbouring regions that it holds are both still down. It
//! then lifts the regions that it holds, and *shows* those that were still down. In the end every
//! required region must be lifted, and so must at least one of any two neighbours. Every stack that
//! draws the picture gives a solution that costs no more.

use std::collections::HashMap;

use crate::effort::{Checked, Claim, Effort};
use crate::exact::{exact, squared};
use crate::verdict::require;

const BYTES_PER_ITEM: usize = 160;
const BYTES_PER_OVERLAP: usize = 16;

#[derive(Default)]
pub(super) struct Placement {
    /// Its place in [`Table::stock`].
    pub pool: usize,
    pub holds: Vec<u32>,
    pub needs: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stock {
    pub least: u64,
    pub most: Option<u64>,
}

pub(super) const UNLIMITED: Stock = Stock { least: 0, most: None };

pub(super) struct Table {
    pub required: Vec<bool>,
    /// For each region, in rising order.
    pub neighbours: Vec<Vec<u32>>,
    pub placements: Vec<Placement>,
    /// For each region, the placements that held or needed it when the table was made.
    pub over: Vec<Vec<u32>>,
    /// Empty where copies are not counted. A solution costs each pool its copies, or its least.
    pub stock: Vec<Stock>,
    claim: Claim,
}

#[exact]
impl Table {
    pub fn new(
        required: Vec<bool>,
        mut neighbours: Vec<Vec<u32>>,
        stock: Vec<Stock>,
        effort: &Effort<'_>,
    ) -> Checked<Self> {
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        let claim = effort.claim(required.len() * BYTES_PER_ITEM)?;
        let over = vec![Vec::new(); required.len()];
        Ok(Self { required, neighbours, placements: Vec::new(), over, stock, claim })
    }

    pub fn add(&mut self, pool: usize, holds: Vec<u32>, needs: Vec<u32>) -> Checked<()> {
        self.claim.grow(BYTES_PER_ITEM + BYTES_PER_OVERLAP * (holds.len() + needs.len()))?;
        for &region in holds.iter().chain(&needs) {
            self.over[region as usize].push(self.placements.len() as u32);
        }
        self.placements.push(Placement { pool, holds, needs });
        Ok(())
    }

    /// A region's number as a proof gives it.
    pub fn region(&self, number: u32) -> Checked<usize> {
        require!((number as usize) < self.required.len(), "there is no region {number}");
        Ok(number as usize)
    }

    pub fn are_neighbours(&self, one: u32, other: u32) -> bool {
        self.neighbours[one as usize].binary_search(&other).is_ok()
    }

    pub fn stock_of(&self, placement: &Placement) -> Stock {
        self.stock.get(placement.pool).copied().unwrap_or(UNLIMITED)
    }

    /// The placements that hold a region, in rising order.
    pub fn holders(&self, region: u32) -> impl Iterator<Item = u32> {
        let holds = move |&number: &u32| self.placements[number as usize].holds.contains(&region);
        self.over[region as usize].iter().copied().filter(holds)
    }

    /// Whether a placement can come off while just these regions are down.
    pub fn can_come_off(&self, placement: &Placement, is_down: impl Fn(u32) -> bool) -> bool {
        let down = || placement.holds.iter().copied().filter(|&region| is_down(region));
        !placement.needs.iter().any(|&region| is_down(region))
            && !down().any(|one| down().any(|other| self.are_neighbours(one, other)))
    }

    /// Whether there is a solution, but for the stock. Lifting never hinders a placement, so taking
    /// off whatever can come off lifts all that any solution does.
    pub fn peels(&self, effort: &Effort<'_>) -> Checked<bool> {
        let mut is_down = vec![true; self.required.len()];
        let mut is_waiting = vec![true; self.placements.len()];
        let mut waiting: Vec<usize> = (0..self.placements.len()).collect();
        while let Some(number) = waiting.pop() {
            let placement = &self.placements[number];
            effort.spend(placement.needs.len() + squared(placement.holds.len()))?;
            is_waiting[number] = false;
            if !self.can_come_off(placement, |region| is_down[region as usize]) {
                continue;
            }
            for &region in &placement.holds {
                if std::mem::take(&mut is_down[region as usize]) {
                    let freed = self.over[region as usize].iter().map(|&other| other as usize);
                    waiting.extend(
                        freed.filter(|&other| !std::mem::replace(&mut is_waiting[other], true)),
                    );
                }
            }
        }
        let is_missed = |region: usize| {
            self.required[region]
                || self.neighbours[region].iter().any(|&other| is_down[other as usize])
        };
        Ok(!(0..is_down.len()).any(|region| is_down[region] && is_missed(region)))
    }

    /// These regions, numbered in their order, with the placements that hold them and nothing else.
    /// What those need of other regions is forgotten.
    pub fn part(&self, regions: &[u32], effort: &Effort<'_>) -> Checked<Self> {
        let numbers: HashMap<u32, u32> = regions.iter().copied().zip(0..).collect();
        let inside = |all: &[u32]| {
            all.iter().filter_map(|region| numbers.get(region)).copied().collect::<Vec<_>>()
        };
        let required = regions.iter().map(|&region| self.required[region as usize]).collect();
        let neighbours =
            regions.iter().map(|&region| inside(&self.neighbours[region as usize])).collect();
        let mut part = Self::new(required, neighbours, self.stock.clone(), effort)?;
        let mut holders: Vec<u32> =
            regions.iter().flat_map(|&region| self.holders(region)).collect();
        holders.sort_unstable();
        holders.dedup();
        for number in holders {
            let Placement { pool, holds, needs } = &self.placements[number as usize];
            effort.spend(4 * (holds.len() + needs.len()))?;
            let held = inside(holds);
            require!(
                held.len() == holds.len(),
                "placement {number} holds regions inside and outside a part"
            );
            part.add(*pool, held, inside(needs))?;
        }
        Ok(part)
    }
}
