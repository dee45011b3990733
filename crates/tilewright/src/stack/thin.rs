//! Drops the sheets that peeling took without need, in one pass.
//!
//! A solution says only which sheet shows each region. A sheet lies under the owners of the other
//! regions that it overlaps, and every change keeps that order free of cycles.

use super::meter::Meter;
use super::problem::{NONE, Problem};
use crate::Limit;
use crate::containers::Marks;

/// A change is given up if this many sheets above it must be searched for a cycle.
const SEARCHED_AT_MOST: usize = 64;

/// Changes the owner of each region. At a limit, too, it leaves a solution.
pub(super) fn thin(
    problem: &Problem,
    owner: &mut [u32],
    meter: &mut Meter<'_>,
) -> Result<(), Limit> {
    let mut thinner = Thinner {
        problem,
        shown: vec![0; problem.sheets.len()],
        layers: vec![0; owner.len()],
        owner,
        taken: Vec::new(),
        seen: Marks::new(problem.sheets.len()),
        above: Vec::new(),
    };
    for region in problem.all_regions() {
        let sheet = std::mem::replace(&mut thinner.owner[region as usize], NONE);
        thinner.give(region, sheet);
    }
    for sheet in problem.all_sheets() {
        thinner.remove_if_needless(sheet);
        thinner.take_over(sheet);
        meter.add(2 * (problem.holds(sheet).len() + thinner.above.len()))?;
    }
    Ok(())
}

struct Thinner<'a> {
    problem: &'a Problem,
    owner: &'a mut [u32],
    /// For each sheet, the regions that it shows.
    shown: Vec<u32>,
    /// For each region, the sheets in use that overlap it.
    layers: Vec<u32>,
    /// The regions that the change in hand has taken, and from whom.
    taken: Vec<(u32, u32)>,
    seen: Marks,
    above: Vec<u32>,
}

impl Thinner<'_> {
    fn give(&mut self, region: u32, sheet: u32) {
        let former = std::mem::replace(&mut self.owner[region as usize], sheet);
        for (sheet, change) in [(former, -1), (sheet, 1)] {
            let Some(shown) = self.shown.get_mut(sheet as usize) else { continue };
            let before = std::mem::replace(shown, shown.wrapping_add_signed(change));
            if before.min(*shown) == 0 {
                for &under in self.problem.overlaps(sheet) {
                    let layers = &mut self.layers[under as usize];
                    *layers = layers.wrapping_add_signed(change);
                }
            }
        }
    }

    fn shows_neighbour(&self, sheet: u32, region: u32) -> bool {
        self.problem.neighbours[region].iter().any(|&other| self.owner[other as usize] == sheet)
    }

    /// Takes a sheet away if the table may show in its place.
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
        }
    }

    /// Lets a sheet do for others that show one region each, if that saves any.
    fn take_over(&mut self, sheet: u32) {
        let is_lone = |this: &Self, region: u32| {
            let owner = this.owner[region as usize];
            owner != sheet && this.shown.get(owner as usize) == Some(&1)
        };
        self.above.clear();
        let (holds, is_new) = (self.problem.holds(sheet), self.shown[sheet as usize] == 0);
        for &region in holds {
            if is_lone(self, region) && !self.shows_neighbour(sheet, region) {
                self.taken
                    .push((region, std::mem::replace(&mut self.owner[region as usize], sheet)));
            }
        }
        let is_better = self.taken.len() > usize::from(is_new) && self.has_place(sheet);
        while let Some((region, former)) = self.taken.pop() {
            self.owner[region as usize] = former;
            if is_better {
                self.give(region, sheet);
            }
        }
    }

    /// Whether the sheet keeps off the bare table, and nothing above it must also be under it.
    fn has_place(&mut self, sheet: u32) -> bool {
        self.seen.clear();
        self.above.push(sheet);
        for next in 0..SEARCHED_AT_MOST {
            let Some(&lower) = self.above.get(next) else { return true };
            let owners = self.problem.overlaps(lower).iter().map(|&it| self.owner[it as usize]);
            for upper in owners.filter(|&upper| upper != lower) {
                if upper == sheet || upper == NONE {
                    return false;
                }
                if self.seen.insert(upper) {
                    self.above.push(upper);
                }
            }
        }
        false
    }
}
