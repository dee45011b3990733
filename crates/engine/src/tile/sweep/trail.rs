//! The states that a sweep has passed, from which a tiling can be traced back.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::table::{Table, number};
use super::transitions::{Encoding, GROUP};
use crate::tile::cover::ExactCover;

/// The states whose first open site is one and the same.
#[derive(Default)]
struct Stage {
    states: Vec<u128>,
    /// The ways to reach each, in as many limbs as the largest needs. It is empty unless the trail counts.
    counts: Vec<u64>,
}

/// Every state here was reached from the start, so each has one before it.
#[derive(Default)]
pub struct Trail {
    /// For each site from the first.
    stages: Vec<Stage>,
    counts: bool,
    bytes: usize,
}

impl Trail {
    /// One that `counts` can trace every tiling. It takes a sweep of one lane.
    pub fn new(counts: bool) -> Self {
        Self { counts, ..Self::default() }
    }

    pub fn keep(&mut self, tables: &[Table]) {
        let mut stage = Stage::default();
        for (state, count) in tables.iter().flat_map(|table| table.entries(0..table.len())) {
            stage.states.push(state);
            stage.counts.extend(if self.counts { count } else { &[] });
        }
        self.bytes += 16 * stage.states.capacity() + 8 * stage.counts.capacity();
        self.stages.push(stage);
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The placements of the tiling with this rank, from 0, if there are so many. Unless the trail counts,
    /// the rank must be 0. It takes about a pass over the states.
    pub fn tiling(
        &self,
        cover: &ExactCover,
        encoding: &Encoding,
        mut rank: BigUint,
    ) -> Option<Vec<u32>> {
        // The ways to a state take up so many ranks. If the rank lies beyond those, they are taken off it.
        let mut has_rank = |stage: &Stage, index: usize| {
            let limbs = stage.counts.len() / stage.states.len();
            let ways = number(&stage.counts[index * limbs..][..limbs]);
            let has = !self.counts || rank < ways;
            rank -= if has { BigUint::ZERO } else { ways };
            has
        };
        let (mut site, last) = (cover.site_count(), self.stages.get(cover.site_count())?);
        let is_end = |&index: &usize| {
            encoding.is_satisfied(cover, last.states[index]) && has_rank(last, index)
        };
        let (mut state, mut placements) =
            (last.states[(0..last.states.len()).find(is_end)?], Vec::new());
        while site > 0 {
            let step_from = |earlier: usize| {
                let (stage, mut found) = (&self.stages[earlier], ControlFlow::Continue(()));
                for transition in encoding.transitions(cover, earlier, false) {
                    for (group, first) in stage.states.chunks(GROUP).zip((0..).step_by(GROUP)) {
                        encoding.follow::<true>(group, &transition, |index, distance, next| {
                            if (earlier + distance, next) == (site, state)
                                && found.is_continue()
                                && has_rank(stage, first + index)
                            {
                                found = ControlFlow::Break((
                                    earlier,
                                    group[index],
                                    transition.placement,
                                ));
                            }
                        });
                        found?;
                    }
                }
                found
            };
            let (earlier, before, placement) =
                (0..site).rev().try_for_each(step_from).break_value()?;
            placements.extend(placement);
            (site, state) = (earlier, before);
        }
        Some(placements)
    }
}
