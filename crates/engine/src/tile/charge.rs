//! The best tiling as a packing. Each cell earns a *charge* from whatever covers it, be that a hole,
//! and the charge is more than a packing could gain by leaving one bare.

use crate::instance::{Charge, Instance, Stock};
use crate::run::Goal;

/// It keeps the sums of `pack` within their range.
const MOST_IN_ALL: u64 = 1 << 54;

pub struct Charged {
    /// Its placements are those of the original, and then a hole for each optional cell.
    pub instance: Instance,
    pub each: u64,
    /// The cell of each hole.
    pub holes: Vec<u32>,
    goal: Goal,
    /// What all cells earn.
    total: u64,
}

impl Charged {
    /// The values of `plain` are costs if the goal is the least. `required` is for each cell, and
    /// `known` is the value of some tiling. `None` if the numbers are too large.
    pub fn new(
        plain: &Instance,
        required: &[bool],
        max_holes: Option<u32>,
        goal: Goal,
        known: u64,
    ) -> Option<Self> {
        let area = required.len();
        let cells = |number: u32| plain.sites_within(number, area).len() as u64;
        let density = |number: u32| plain.placements[number as usize].value.div_ceil(cells(number));
        let densest = plain.placement_numbers().map(density).fold(0, u64::max);
        let at_stake = match goal {
            Goal::Most => densest.checked_mul(area as u64)? - known,
            Goal::Least => known.max(densest),
        };
        let each = (at_stake + 1).next_multiple_of(plain.granule());
        let total = each.checked_mul(area as u64).filter(|&total| total <= MOST_IN_ALL)?;
        let mut instance = Instance { charge: Some(Charge { each, area }), ..plain.clone() };
        for (placement, number) in instance.placements.iter_mut().zip(0..) {
            placement.value = match goal {
                Goal::Most => each * cells(number) + placement.value,
                Goal::Least => each * cells(number) - placement.value,
            };
        }
        let holes: Vec<u32> = (0..area as u32).filter(|&cell| !required[cell as usize]).collect();
        instance.add_holes(holes.iter().copied(), Stock { least: 0, most: max_holes }, each);
        Some(Self { instance, each, holes, goal, total })
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    /// The first placement that is a hole.
    pub fn first_hole(&self) -> u32 {
        (self.instance.placements.len() - self.holes.len()) as u32
    }

    /// A tiling with its holes.
    pub fn filled(&self, mut tiling: Vec<u32>) -> Vec<u32> {
        let covered: foldhash::HashSet<u32> =
            tiling.iter().flat_map(|&it| &self.instance.sites[it]).copied().collect();
        let holes = self.holes.iter().zip(self.first_hole()..);
        tiling.extend(holes.filter(|(cell, _)| !covered.contains(cell)).map(|(_, hole)| hole));
        tiling
    }

    /// A value or a bound of the packings as one of the tilings.
    pub fn uncharged(&self, value: u64) -> u64 {
        match self.goal {
            Goal::Most => value.saturating_sub(self.total),
            Goal::Least => self.total.saturating_sub(value),
        }
    }
}
