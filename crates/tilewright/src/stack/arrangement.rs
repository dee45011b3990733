//! A solution that changes a sheet at a time.
//!
//! It says only which sheet shows each region. A sheet lies under the owners of the other regions
//! that it overlaps, and every change keeps that order free of cycles. Copies past the stock are
//! allowed at a price, so that a search can find its way down to the stock.

use fastrand::Rng;

use super::lists::Marks;
use super::meter::Meter;
use super::problem::{NONE, Problem};
use crate::Limit;

/// A change is given up if this many sheets above it must be searched for a cycle.
const SEARCHED_AT_MOST: usize = 200;

pub(super) struct Arrangement<'a> {
    problem: &'a Problem,
    owner: Vec<u32>,
    /// For each sheet, the regions that it shows.
    shown: Vec<u32>,
    /// For each region, the sheets in use that overlap it.
    layers: Vec<u32>,
    /// For each kind that has a stock, the sheets in use.
    used: Vec<u64>,
    /// The sheets, hidden copies included.
    cost: i64,
    /// The sheets past their stock.
    excess: i64,
    /// What each of those costs besides.
    pub fine: i64,
    /// The regions that the change in hand has taken, and from whom.
    undo: Vec<(u32, u32)>,
    seen: Marks,
    above: Vec<u32>,
}

impl<'a> Arrangement<'a> {
    pub fn new(problem: &'a Problem, owner: &[u32]) -> Self {
        let mut this = Self {
            problem,
            owner: vec![NONE; owner.len()],
            shown: vec![0; problem.sheets.len()],
            layers: vec![0; owner.len()],
            used: vec![0; problem.stock.len()],
            cost: problem.stock.iter().map(|stock| stock.least as i64).sum(),
            excess: 0,
            fine: 2,
            undo: Vec::new(),
            seen: Marks::new(problem.sheets.len()),
            above: Vec::new(),
        };
        for (region, &sheet) in (0..).zip(owner).filter(|&(_, &sheet)| sheet != NONE) {
            this.give(region, sheet);
            if this.shown[sheet as usize] == 1 {
                this.lay(sheet, 1);
            }
        }
        this
    }

    /// The sheets that the stack has, if it keeps to the stock.
    pub fn cost(&self) -> Option<u64> {
        (self.excess == 0).then_some(self.cost as u64)
    }

    pub fn sheets(&self) -> impl Iterator<Item = u32> {
        self.problem.all_sheets().filter(|&sheet| self.shown[sheet as usize] > 0)
    }

    /// Drops the sheets that are not needed, and lets one sheet do for two, in one pass.
    pub fn descend(&mut self, random: &mut Rng, meter: &mut Meter<'_>) -> Result<(), Limit> {
        for sheet in self.problem.all_sheets() {
            let holds = self.problem.holds(sheet);
            meter.add(1 + holds.len())?;
            for &region in holds {
                let owner = self.owner[region as usize];
                if owner == sheet || holds.len() > 1 && self.shown.get(owner as usize) == Some(&1) {
                    meter.add(self.attempt(sheet, region, -1, random))?;
                }
            }
        }
        Ok(())
    }

    /// Lets the sheet show the region, and perhaps others, if that costs `allowance` at most.
    /// If it does so already, it is taken away where it can be. Gives the steps of work.
    #[inline]
    pub fn attempt(&mut self, sheet: u32, region: u32, allowance: i64, random: &mut Rng) -> usize {
        let problem = self.problem;
        if self.owner[region as usize] == sheet {
            if !problem.required[region as usize] {
                self.remove_if_needless(sheet);
            }
            return 2;
        }
        let is_new = self.shown[sheet as usize] == 0;
        if !is_new && self.shows_neighbour(sheet, region) {
            return 2;
        }
        let ceiling = self.price() + allowance;
        self.undo.clear();
        self.undo.push((region, self.owner[region as usize]));
        self.give(region, sheet);
        for &other in problem.holds(sheet) {
            let owner = self.owner[other as usize];
            // Taking the last region of a sheet saves that sheet, unless it closes a cycle.
            let odds = if self.shown.get(owner as usize) == Some(&1) { 224 } else { 96 };
            if owner != sheet && random.u8(..) < odds && !self.shows_neighbour(sheet, other) {
                self.undo.push((other, owner));
                self.give(other, sheet);
            }
        }
        self.above.clear();
        if self.price() <= ceiling && self.has_place(sheet) {
            self.commit(sheet, is_new);
        } else {
            while let Some((region, owner)) = self.undo.pop() {
                self.give(region, owner);
            }
        }
        2 + problem.holds(sheet).len() + 2 * self.above.len()
    }

    fn price(&self) -> i64 {
        self.cost + self.fine * self.excess
    }

    #[inline]
    fn shows_neighbour(&self, sheet: u32, region: u32) -> bool {
        self.problem.neighbours[region].iter().any(|&other| self.owner[other as usize] == sheet)
    }

    #[inline]
    fn give(&mut self, region: u32, sheet: u32) {
        let former = std::mem::replace(&mut self.owner[region as usize], sheet);
        if let Some(shown) = self.shown.get_mut(former as usize) {
            *shown -= 1;
            if *shown == 0 {
                self.count(former, -1);
            }
        }
        if let Some(shown) = self.shown.get_mut(sheet as usize) {
            *shown += 1;
            if *shown == 1 {
                self.count(sheet, 1);
            }
        }
    }

    #[inline]
    fn count(&mut self, sheet: u32, change: i64) {
        if self.used.is_empty() {
            self.cost += change;
            return;
        }
        let (used, stock) =
            (&mut self.used[self.problem.kind(sheet)], self.problem.stock_of(sheet));
        let before = std::mem::replace(used, used.wrapping_add_signed(change));
        let copy = before.max(*used);
        self.cost += change * i64::from(copy > stock.least);
        self.excess += change * i64::from(copy > stock.most);
    }

    fn lay(&mut self, sheet: u32, change: i32) {
        for &region in self.problem.overlaps(sheet) {
            self.layers[region as usize] = self.layers[region as usize].wrapping_add_signed(change);
        }
    }

    fn commit(&mut self, sheet: u32, is_new: bool) {
        if is_new {
            self.lay(sheet, 1);
        }
        self.seen.clear();
        while let Some((_, former)) = self.undo.pop() {
            if self.shown.get(former as usize) == Some(&0) && self.seen.insert(former) {
                self.lay(former, -1);
            }
        }
    }

    /// Whether the sheet keeps off the bare table, and nothing above it must also be under it.
    fn has_place(&mut self, sheet: u32) -> bool {
        self.seen.clear();
        self.above.push(sheet);
        let mut next = 0;
        while let Some(&lower) = self.above.get(next) {
            for &region in self.problem.overlaps(lower) {
                let upper = self.owner[region as usize];
                if upper == lower {
                    continue;
                }
                if upper == sheet || upper == NONE {
                    return false;
                }
                if self.seen.insert(upper) {
                    self.above.push(upper);
                }
            }
            next += 1;
            if next > SEARCHED_AT_MOST {
                return false;
            }
        }
        true
    }

    fn remove_if_needless(&mut self, sheet: u32) {
        let problem = self.problem;
        let may_be_bare = |region: u32| {
            !problem.required[region as usize]
                && self.layers[region as usize] == 1
                && !self.shows_neighbour(NONE, region)
        };
        let holds = problem.holds(sheet);
        if holds.iter().all(|&region| self.owner[region as usize] != sheet || may_be_bare(region)) {
            for &region in holds {
                if self.owner[region as usize] == sheet {
                    self.give(region, NONE);
                }
            }
            self.lay(sheet, -1);
        }
    }
}
