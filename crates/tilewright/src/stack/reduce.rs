//! Shrinks a problem without changing its optimum.
//!
//! A *way* is a sheet showing a region. Whenever it is taken, some regions are known to be lifted
//! already: those that the sheet needs, the neighbours that it holds, and whatever is lifted
//! before each of those in every solution. That knowledge gives the rules:
//!
//! - a way is impossible if the region itself would be lifted already;
//! - a way is needless if another sheet could come off in its place and lift no less;
//! - the last way of a required region is taken, as soon as its sheet can come off;
//! - a region with no way is bare.
//!
//! Each step is judged on the problem that the steps before it left, so two equal ways never
//! remove each other.

use super::meter::Meter;
use super::peel::obstacle;
use super::problem::Problem;
use crate::Limit;
use crate::containers::{Lists, Marks};

/// How many regions are remembered to come before each one.
const REMEMBERED: usize = 11;
/// How many other ways a way is compared with; fewer, where there are thousands.
const RIVALS: usize = 64;
const COMPARISONS_PER_REGION: usize = 1 << 15;
/// A pass is worth another if it makes a change for every so many regions.
const REGIONS_PER_CHANGE: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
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

/// Adds the sheets that it takes off to `taken`, by origin, and gives the fate of each region.
/// The problem must have a solution. Sheets are left overlapping open regions alone.
pub(super) fn reduce(
    problem: &mut Problem,
    taken: &mut Vec<u32>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Fate>, Limit> {
    let regions = problem.region_count();
    let holders = problem.holders();
    meter.add(problem.size())?;
    let mut reducer = Reducer {
        problem,
        taken,
        fate: vec![Fate::Open; regions],
        earlier: vec![Earlier::default(); regions],
        lifted: Marks::new(regions),
        known: Vec::with_capacity(32),
        common: Vec::with_capacity(32),
        ways: Vec::with_capacity(16),
        changes: 0,
    };
    let mut open: Vec<u32> = reducer.problem.all_regions().collect();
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
    for sheet in reducer.problem.all_sheets() {
        reducer.tidy(sheet);
    }
    Ok(reducer.fate)
}

struct Reducer<'a> {
    problem: &'a mut Problem,
    taken: &'a mut Vec<u32>,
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
        for &sheet in &holders[region] {
            meter.add(2)?;
            if self.problem.holds(sheet).contains(&region) && self.tidy(sheet) {
                self.ways.push(sheet);
            }
        }
        let compared = (COMPARISONS_PER_REGION / self.ways.len().max(1)).clamp(1, RIVALS);
        let mut kept = 0;
        while let Some(&sheet) = self.ways.get(kept) {
            self.study(sheet, region);
            let each = 1 + self.problem.holds(sheet).len().pow(2) / 32;
            meter.add(self.known.len() + each * self.ways.len().min(compared))?;
            let mut rivals = self.ways.iter().rev().take(compared);
            if self.lifted.contains(region) || rivals.any(|&rival| self.replaces(rival, sheet)) {
                self.problem.forbid_showing(sheet, region);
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
            [sheet] if self.must_take(sheet, region) => self.take(sheet),
            _ => self.remember(region),
        }
        Ok(())
    }

    /// Drops the lifted regions from a sheet, and says whether it keeps off the bare ones.
    #[inline]
    fn tidy(&mut self, sheet: u32) -> bool {
        let (fate, overlaps) = (&self.fate, self.problem.overlaps(sheet));
        if overlaps.iter().all(|&region| fate[region as usize] == Fate::Open) {
            return true;
        }
        if overlaps.iter().any(|&region| fate[region as usize] == Fate::Bare) {
            self.problem.discard(sheet);
            return false;
        }
        self.problem.retain_regions(sheet, |region| fate[region as usize] == Fate::Open);
        true
    }

    fn study(&mut self, sheet: u32, region: u32) {
        let problem = &*self.problem;
        self.lifted.clear();
        self.known.clear();
        let beside = problem.holds(sheet).iter().filter(|&&r| problem.are_neighbours(region, r));
        for &other in beside.chain(problem.needs(sheet)) {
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

    /// Whether the rival can stand in wherever the sheet takes the way under study.
    #[inline]
    fn replaces(&self, rival: u32, sheet: u32) -> bool {
        let problem = &*self.problem;
        let is_down = |&&region: &&u32| !self.lifted.contains(region);
        if rival == sheet || problem.needs(rival).iter().any(|region| is_down(&region)) {
            return false;
        }
        let (ours, theirs) = (problem.holds(sheet), problem.holds(rival));
        // Two neighbours that the sheet holds as well cannot both be down.
        let may_clash = |&extra: &u32| {
            theirs.iter().filter(is_down).any(|&other| problem.are_neighbours(extra, other))
        };
        ours.iter().filter(is_down).all(|region| theirs.contains(region))
            && !theirs.iter().filter(is_down).filter(|r| !ours.contains(r)).any(may_clash)
            && (problem.kind(rival) == problem.kind(sheet)
                || problem.stock_of(rival).most == u64::MAX && problem.stock_of(sheet).least == 0)
    }

    /// Sheets that are counted against a stock stay in the problem, which keeps that count.
    fn must_take(&self, sheet: u32, region: u32) -> bool {
        self.problem.required[region as usize]
            && self.problem.stock.is_empty()
            && obstacle(self.problem, sheet, |_| true).is_none()
    }

    fn take(&mut self, sheet: u32) {
        self.taken.push(self.problem.sheets[sheet as usize].origin);
        for &region in self.problem.holds(sheet) {
            self.fate[region as usize] = Fate::Lifted;
        }
        self.changes += 1;
    }

    fn leave_bare(&mut self, region: u32) {
        debug_assert!(!self.problem.required[region as usize]);
        self.fate[region as usize] = Fate::Bare;
        for &neighbour in &self.problem.neighbours[region] {
            self.problem.required[neighbour as usize] = true;
        }
        self.changes += 1;
    }

    fn remember(&mut self, region: u32) {
        // A neighbour that comes first is lifted whether this region is or not.
        for &other in &self.common {
            let problem = &mut *self.problem;
            if !problem.required[other as usize]
                && (problem.required[region as usize] || problem.are_neighbours(region, other))
            {
                problem.required[other as usize] = true;
                self.changes += 1;
            }
        }
        let (earlier, count) =
            (&mut self.earlier[region as usize], self.common.len().min(REMEMBERED));
        self.changes += usize::from(count > earlier.count as usize);
        earlier.count = count as u32;
        earlier.regions[..count].copy_from_slice(&self.common[..count]);
    }
}
