//! Covers an instance with overlapping windows of nearby regions, pass after pass.

use fastrand::Rng;

use super::instance::Instance;
use crate::containers::{Lists, Marks};
use crate::run::{Limit, Meter};

pub struct Windows {
    nearby: Lists,
    regions: u32,
    size: usize,
    /// Where this pass started, and how many regions it has looked at since.
    start: u32,
    passed: u32,
    /// The regions that have been near the middle of a window on this pass.
    covered: Marks,
    inside: Marks,
}

impl Windows {
    pub fn new(instance: &Instance, holders: &Lists, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let regions = instance.region_count();
        let (mut inside, mut pairs) = (Marks::new(regions), Vec::new());
        for region in instance.all_regions() {
            inside.clear();
            let placements =
                holders[region].iter().filter(|&&placement| !instance.is_witness(placement));
            let under = placements.flat_map(|&placement| instance.overlaps(placement));
            let near = instance.neighbours[region].iter().chain(under);
            pairs.extend(near.filter(|&&it| inside.insert(it)).map(|&other| (region, other)));
            meter.add(8 + 4 * holders[region].len())?;
        }
        let both_ways = pairs.iter().copied().chain(pairs.iter().map(|&(a, b)| (b, a)));
        let (nearby, covered) = (Lists::grouped(regions, both_ways), Marks::new(regions));
        let regions = regions as u32;
        Ok(Self { nearby, regions, size: 0, start: 0, passed: regions, covered, inside })
    }

    /// The regions in a window of this pass, about.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn start_pass(&mut self, size: usize, random: &mut Rng) {
        (self.size, self.start, self.passed) = (size, random.u32(..self.regions.max(1)), 0);
        self.covered.clear();
    }

    /// The next window of the pass, from its middle outwards.
    pub fn next(&mut self) -> Option<Vec<u32>> {
        let seed = |passed: u32| (self.start + passed) % self.regions;
        self.passed = (self.passed..self.regions).find(|&it| !self.covered.contains(seed(it)))?;
        let (mut window, mut next) = (vec![seed(self.passed)], 0);
        self.inside.clear();
        self.inside.insert(window[0]);
        while next < window.len() && window.len() < self.size {
            window.extend(self.nearby[window[next]].iter().filter(|&&it| self.inside.insert(it)));
            next += 1;
        }
        window.truncate(self.size);
        window[..window.len().div_ceil(3)].iter().for_each(|&it| _ = self.covered.insert(it));
        Some(window)
    }
}
