//! A layout of pieces of any shape, from a table of their placements.

use std::sync::Arc;

use fastrand::Rng;

use super::sheet::Sheet;
use crate::instance::Instance;

#[derive(Clone)]
pub(super) struct Cells<'a> {
    instance: &'a Instance,
    /// The placements of each part, by their first site.
    by_part: Arc<[Vec<u32>]>,
    is_taken: Vec<bool>,
    free: usize,
    placements: Vec<u32>,
    /// Whether the next pieces are laid from the last site.
    backwards: bool,
}

impl<'a> Cells<'a> {
    pub fn new(instance: &'a Instance, parts: usize) -> Self {
        let mut by_part = vec![Vec::new(); parts];
        for (placement, number) in instance.placements.iter().zip(0..) {
            by_part[placement.piece as usize].push(number);
        }
        let (free, by_part) = (instance.site_count, by_part.into());
        Self {
            instance,
            by_part,
            is_taken: vec![false; free],
            free,
            placements: Vec::new(),
            backwards: false,
        }
    }

    fn mark(&mut self, placement: u32, is_taken: bool) {
        let sites = &self.instance.sites[placement];
        sites.iter().for_each(|&site| self.is_taken[site as usize] = is_taken);
        self.free = if is_taken { self.free - sites.len() } else { self.free + sites.len() };
    }
}

impl Sheet for Cells<'_> {
    type Spot = u32;
    type Placed = u32;

    /// The first placement that fits, on the fullest board.
    fn spot(
        &self,
        part: u32,
        mut blinks: impl FnMut() -> bool,
        steps: &mut usize,
    ) -> Option<(f64, u32)> {
        let (mut all, mut looked) = (self.by_part[part as usize].iter().copied(), 0);
        let fits = |&placement: &u32| {
            looked += 1;
            self.instance.sites[placement].iter().all(|&site| !self.is_taken[site as usize])
                && !blinks()
        };
        let found = if self.backwards { all.rfind(fits) } else { all.find(fits) };
        *steps += 1 + looked / 3;
        found.map(|placement| (self.free as f64, placement))
    }

    fn put(&mut self, _: u32, placement: u32, _: u32, random: &mut Rng, _: &mut usize) -> u32 {
        self.mark(placement, true);
        self.placements.push(placement);
        self.backwards ^= random.u8(..4) == 0;
        1
    }

    fn blocks(&self) -> usize {
        self.placements.len()
    }

    fn take(&mut self, block: usize) -> (u32, u32) {
        let placement = self.placements.swap_remove(block);
        self.mark(placement, false);
        (self.instance.placements[placement as usize].piece, 1)
    }

    fn mend(&mut self, random: &mut Rng, steps: &mut usize) {
        *steps += 4 + self.is_taken.len() / 64;
        self.backwards = random.bool();
    }

    fn placed(&self) -> Vec<u32> {
        self.placements.clone()
    }
}
