//! Drops the placements that peeling took without need, in one pass.
//!
//! A solution says only which placement shows each region. A placement lies under the owners of the
//! other regions that it overlaps, and every change keeps that order free of cycles.

use crate::containers::Marks;
use crate::instance::NONE;
use crate::run::{Limit, Meter};
use crate::stack::model::Instance;

/// A change is given up if this many placements above it must be searched for a cycle.
const SEARCHED_AT_MOST: usize = 64;

/// Changes the owner of each region. At a limit, too, it leaves a solution.
pub fn thin(instance: &Instance, owner: &mut [u32], meter: &mut Meter<'_>) -> Result<(), Limit> {
    let mut thinner = Thinner {
        instance,
        shown: vec![0; instance.placements.len()],
        layers: vec![0; owner.len()],
        owner,
        taken: Vec::new(),
        seen: Marks::new(instance.placements.len()),
        above: Vec::new(),
    };
    for region in instance.all_regions() {
        let placement = std::mem::replace(&mut thinner.owner[region as usize], NONE);
        thinner.give(region, placement);
    }
    for placement in instance.all_placements() {
        thinner.remove_if_needless(placement);
        thinner.take_over(placement);
        meter.add(2 * (instance.holds(placement).len() + thinner.above.len()))?;
    }
    Ok(())
}

struct Thinner<'a> {
    instance: &'a Instance,
    owner: &'a mut [u32],
    /// For each placement, the regions that it shows.
    shown: Vec<u32>,
    /// For each region, the placements in use that overlap it.
    layers: Vec<u32>,
    /// The regions that the change in hand has taken, and from whom.
    taken: Vec<(u32, u32)>,
    seen: Marks,
    above: Vec<u32>,
}

impl Thinner<'_> {
    fn give(&mut self, region: u32, placement: u32) {
        let former = std::mem::replace(&mut self.owner[region as usize], placement);
        for (placement, change) in [(former, -1), (placement, 1)] {
            let Some(shown) = self.shown.get_mut(placement as usize) else { continue };
            let before = std::mem::replace(shown, shown.wrapping_add_signed(change));
            if before.min(*shown) == 0 {
                self.instance.lay(placement, &mut self.layers, change);
            }
        }
    }

    fn shows_neighbour(&self, placement: u32, region: u32) -> bool {
        let neighbours = &self.instance.neighbours[region];
        neighbours.iter().any(|&other| self.owner[other as usize] == placement)
    }

    /// Takes a placement away if the table may show in its place.
    fn remove_if_needless(&mut self, placement: u32) {
        let instance = self.instance;
        let may_be_bare = |region: u32| {
            !instance.required[region as usize]
                && self.layers[region as usize] == 1
                && !self.shows_neighbour(NONE, region)
        };
        let holds = instance.holds(placement);
        let mut shown = holds.iter().filter(|&&region| self.owner[region as usize] == placement);
        if shown.all(|&region| may_be_bare(region)) {
            for &region in holds {
                if self.owner[region as usize] == placement {
                    self.give(region, NONE);
                }
            }
        }
    }

    /// Lets a placement do for others that show one region each, if that saves any.
    fn take_over(&mut self, placement: u32) {
        let is_lone = |this: &Self, region: u32| {
            let owner = this.owner[region as usize];
            owner != placement && this.shown.get(owner as usize) == Some(&1)
        };
        self.above.clear();
        let (holds, is_new) = (self.instance.holds(placement), self.shown[placement as usize] == 0);
        for &region in holds {
            if is_lone(self, region) && !self.shows_neighbour(placement, region) {
                let former = std::mem::replace(&mut self.owner[region as usize], placement);
                self.taken.push((region, former));
            }
        }
        let is_better = self.taken.len() > usize::from(is_new) && self.has_place(placement);
        while let Some((region, former)) = self.taken.pop() {
            self.owner[region as usize] = former;
            if is_better {
                self.give(region, placement);
            }
        }
    }

    /// Whether the placement keeps off the bare table, and nothing above it must also be under it.
    fn has_place(&mut self, placement: u32) -> bool {
        self.seen.clear();
        self.above.push(placement);
        for next in 0..SEARCHED_AT_MOST {
            let Some(&lower) = self.above.get(next) else { return true };
            let owners = self.instance.overlaps(lower).iter().map(|&it| self.owner[it as usize]);
            for upper in owners.filter(|&upper| upper != lower) {
                if upper == placement || upper == NONE {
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
