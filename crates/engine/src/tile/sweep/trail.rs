//! The states that a sweep has passed, from which a tiling can be traced back.

use super::table::Table;
use super::transitions::{Encoding, GROUP};
use crate::tile::cover::ExactCover;

/// Every state here was reached from the start, so each has one before it.
#[derive(Default)]
pub struct Trail {
    /// For each site from the first, the states whose first open site it is.
    states: Vec<Vec<u128>>,
    len: usize,
}

impl Trail {
    pub fn keep(&mut self, tables: &[Table]) {
        let states: Vec<_> = tables
            .iter()
            .flat_map(|table| table.entries(0..table.capacity()))
            .map(|(state, _)| state)
            .collect();
        self.len += states.capacity();
        self.states.push(states);
    }

    pub fn bytes(&self) -> usize {
        self.len * size_of::<u128>()
    }

    /// The placements of a tiling, if the sweep has ended in one. It takes about a pass over the states.
    pub fn tiling(&self, cover: &ExactCover, encoding: &Encoding) -> Option<Vec<u32>> {
        let mut site = cover.site_count();
        let mut state =
            *self.states.get(site)?.iter().find(|&&state| encoding.is_satisfied(cover, state))?;
        let mut placements = Vec::new();
        while site > 0 {
            let step_from = |earlier: usize| {
                let transitions = encoding.transitions(cover, earlier, false);
                let groups = self.states[earlier].chunks(GROUP);
                groups.flat_map(|group| transitions.iter().map(move |it| (group, it))).find_map(
                    |(group, transition)| {
                        let mut found = None;
                        encoding.follow::<true>(group, transition, |index, distance, next| {
                            if (earlier + distance, next) == (site, state) {
                                found = Some((earlier, group[index], transition.placement));
                            }
                        });
                        found
                    },
                )
            };
            let (earlier, before, placement) = (0..site).rev().find_map(step_from)?;
            placements.extend(placement);
            (site, state) = (earlier, before);
        }
        Some(placements)
    }
}
