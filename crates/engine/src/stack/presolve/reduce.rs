//! Shrinks an instance without changing its optimum.
//!
//! A *way* is a placement showing a region. Whenever it is taken, some regions are known to be
//! lifted already: those that the placement needs, the neighbours that it holds, and whatever is
//! lifted before each of those in every solution. That knowledge gives the rules:
//!
//! - a way is impossible if the region itself would be lifted already;
//! - a way is needless if another placement could come off in its place and lift no less;
//! - the last way of a required region is taken, as soon as its placement can come off;
//! - a region with no way is bare.
//!
//! Each step is judged on the instance that the steps before it left, so two equal ways never
//! remove each other.

use crate::containers::{Lists, Marks};
use crate::run::{Limit, Meter};
use crate::stack::model::{Instance, obstacle};
use crate::stack::proof::Reduction;

/// How many regions are remembered to come before each one.
const REMEMBERED: usize = 11;
/// How many other ways a way is compared with; fewer, where there are thousands.
const RIVALS: usize = 64;
const COMPARISONS_PER_REGION: usize = 1 << 15;
/// A pass is worth another if it makes a change for every so many regions.
const REGIONS_PER_CHANGE: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Open,
    Lifted,
    Bare,
}

/// Some of the regions that every solution lifts before a given one.
#[derive(Clone, Copy, Default)]
struct Earlier {
    count: u32,
    regions: [u32; REMEMBERED],
}

impl Earlier {
    fn all(&self) -> &[u32] {
        &self.regions[..self.count as usize]
    }
}

/// Adds the placements that it takes off to `taken`, by origin, and gives the fate of each region.
/// The instance must have a solution. Placements are left overlapping open regions alone.
pub fn reduce(
    instance: &mut Instance,
    taken: &mut Vec<u32>,
    log: Option<&mut Vec<Reduction>>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Fate>, Limit> {
    let regions = instance.region_count();
    let holders = instance.holders();
    meter.add(instance.size())?;
    let mut reducer = Reducer {
        instance,
        taken,
        log,
        fate: vec![Fate::Open; regions],
        earlier: vec![Earlier::default(); regions],
        lifted: Marks::new(regions),
        known: Vec::with_capacity(32),
        common: Vec::with_capacity(32),
        ways: Vec::with_capacity(16),
        changes: 0,
    };
    let mut open: Vec<u32> = reducer.instance.all_regions().collect();
    while !open.is_empty() {
        reducer.changes = 0;
        for &region in &open {
            if reducer.fate[region as usize] == Fate::Open {
                reducer.visit(region, &holders, meter)?;
            }
        }
        if reducer.changes * REGIONS_PER_CHANGE < open.len() {
            break;
        }
        open.retain(|&region| reducer.fate[region as usize] == Fate::Open);
        // Consequences then travel far in both directions.
        open.reverse();
    }
    for placement in reducer.instance.all_placements() {
        reducer.tidy(placement);
    }
    Ok(reducer.fate)
}

struct Reducer<'a> {
    instance: &'a mut Instance,
    taken: &'a mut Vec<u32>,
    log: Option<&'a mut Vec<Reduction>>,
    fate: Vec<Fate>,
    earlier: Vec<Earlier>,
    /// What is lifted whenever the way under study is taken, as a set and as a list.
    lifted: Marks,
    known: Vec<u32>,
    /// What all ways of the region under study have lifted.
    common: Vec<u32>,
    ways: Vec<u32>,
    changes: usize,
}

impl Reducer<'_> {
    fn visit(&mut self, region: u32, holders: &Lists, meter: &mut Meter<'_>) -> Result<(), Limit> {
        self.ways.clear();
        for &placement in &holders[region] {
            meter.add(2)?;
            if self.instance.holds(placement).contains(&region) && self.tidy(placement) {
                self.ways.push(placement);
            }
        }
        let compared = (COMPARISONS_PER_REGION / self.ways.len().max(1)).clamp(1, RIVALS);
        let mut kept = 0;
        while let Some(&placement) = self.ways.get(kept) {
            self.study(placement, region);
            let each = 1 + self.instance.holds(placement).len().pow(2) / 32;
            meter.add(self.known.len() + each * self.ways.len().min(compared))?;
            let mut rivals = self.ways.iter().rev().take(compared);
            let is_impossible = self.lifted.contains(region);
            let reduction = match is_impossible {
                true => Some(Reduction::Impossible { region, placement }),
                false => rivals
                    .find(|&&rival| self.replaces(rival, placement))
                    .map(|&rival| Reduction::Needless { region, placement, rival }),
            };
            if let Some(reduction) = reduction {
                self.note(reduction);
                self.instance.forbid_showing(placement, region);
                self.ways.swap_remove(kept);
                self.changes += 1;
                continue;
            }
            if kept == 0 {
                std::mem::swap(&mut self.common, &mut self.known);
            } else {
                self.common.retain(|&other| self.lifted.contains(other));
            }
            kept += 1;
        }
        match self.ways[..] {
            [] => self.leave_bare(region),
            [placement] if self.must_take(placement, region) => self.take(placement, region),
            _ => self.remember(region),
        }
        Ok(())
    }

    /// Drops the lifted regions from a placement, and says whether it keeps off the bare ones.
    #[inline]
    fn tidy(&mut self, placement: u32) -> bool {
        let (fate, overlaps) = (&self.fate, self.instance.overlaps(placement));
        if overlaps.iter().all(|&region| fate[region as usize] == Fate::Open) {
            return true;
        }
        if overlaps.iter().any(|&region| fate[region as usize] == Fate::Bare) {
            self.instance.discard(placement);
            return false;
        }
        self.instance.retain_regions(placement, |region| fate[region as usize] == Fate::Open);
        true
    }

    fn study(&mut self, placement: u32, region: u32) {
        let instance = &*self.instance;
        self.lifted.clear();
        self.known.clear();
        let beside =
            instance.holds(placement).iter().filter(|&&r| instance.are_neighbours(region, r));
        for &other in beside.chain(instance.needs(placement)) {
            self.lifted.insert(other);
            self.known.push(other);
        }
        for direct in 0..self.known.len() {
            for &other in self.earlier[self.known[direct] as usize].all() {
                if self.fate[other as usize] != Fate::Lifted && self.lifted.insert(other) {
                    self.known.push(other);
                }
            }
        }
    }

    /// Whether the rival can stand in wherever the placement takes the way under study.
    #[inline]
    fn replaces(&self, rival: u32, placement: u32) -> bool {
        let instance = &*self.instance;
        let is_down = |&&region: &&u32| !self.lifted.contains(region);
        if rival == placement || instance.needs(rival).iter().any(|region| is_down(&region)) {
            return false;
        }
        let (ours, theirs) = (instance.holds(placement), instance.holds(rival));
        // Two neighbours that the placement holds as well cannot both be down.
        let may_clash = |&extra: &u32| {
            theirs.iter().filter(is_down).any(|&other| instance.are_neighbours(extra, other))
        };
        ours.iter().filter(is_down).all(|region| theirs.contains(region))
            && !theirs.iter().filter(is_down).filter(|r| !ours.contains(r)).any(may_clash)
            && (instance.piece(rival) == instance.piece(placement)
                || instance.stock_of(rival).most.is_none()
                    && instance.stock_of(placement).least == 0)
    }

    /// Placements that are counted against a stock stay in the instance, which keeps that count.
    fn must_take(&self, placement: u32, region: u32) -> bool {
        self.instance.required[region as usize]
            && self.instance.stock.is_empty()
            && obstacle(self.instance, placement, |_| true).is_none()
    }

    fn note(&mut self, reduction: Reduction) {
        if let Some(log) = &mut self.log {
            log.push(reduction);
        }
    }

    fn take(&mut self, placement: u32, region: u32) {
        self.note(Reduction::Take { region });
        self.taken.push(self.instance.origin(placement));
        for &region in self.instance.holds(placement) {
            self.fate[region as usize] = Fate::Lifted;
        }
        self.changes += 1;
    }

    fn leave_bare(&mut self, region: u32) {
        debug_assert!(!self.instance.required[region as usize]);
        self.note(Reduction::Bare { region });
        self.fate[region as usize] = Fate::Bare;
        for &neighbour in &self.instance.neighbours[region] {
            self.instance.required[neighbour as usize] = true;
        }
        self.changes += 1;
    }

    fn remember(&mut self, region: u32) {
        // A neighbour that comes first is lifted whether this region is or not.
        let mut others = Vec::new();
        for (at, &other) in self.common.iter().enumerate() {
            let instance = &mut *self.instance;
            if !instance.required[other as usize]
                && (instance.required[region as usize] || instance.are_neighbours(region, other))
            {
                instance.required[other as usize] = true;
                self.changes += 1;
            } else if at >= REMEMBERED || self.earlier[region as usize].all().contains(&other) {
                continue;
            }
            others.extend(self.log.is_some().then_some(other));
        }
        if !others.is_empty() {
            self.note(Reduction::Earlier { region, others });
        }
        let (earlier, count) =
            (&mut self.earlier[region as usize], self.common.len().min(REMEMBERED));
        self.changes += usize::from(count > earlier.count as usize);
        earlier.count = count as u32;
        earlier.regions[..count].copy_from_slice(&self.common[..count]);
    }
}
