//! A problem renumbered for one order of sweeping.
//!
//! A *step* is a site in that order, and each move starts at the first of its steps. A state's bit
//! `n` stands for the `n`th step from its own.

use std::ops::Range;

use super::counters::Counters;
use crate::containers::Lists;
use crate::pack::order::Order;
use crate::pack::problem::{Move, NONE, Problem};
use crate::pack::weights::{Guide, Weights};

/// Ranks count in these fractions of the temperature.
pub(super) const RANKS_PER_DEGREE: f64 = 64.0;

/// The guide's entropy takes moves as independent, so it overrates a cell that is still free, and
/// with it the states that have placed least. This many degrees a free cell make up for that.
const FREE_CELL_DEGREES: f64 = 0.7;

/// What taking a move or leaving a site costs: exactly, and in the beam's smoother ranking.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub loss: i64,
    pub rank: u32,
}

pub(in crate::pack) struct Plan {
    /// The words in a state's mask.
    pub(super) words: usize,
    /// The first move of each step, and the end of the last.
    first_moves: Vec<u32>,
    /// The step after the last that a move up to this step covers.
    pub(super) reach: Vec<u32>,
    pub(super) empty_costs: Vec<Cost>,
    pub(super) moves: Vec<Move>,
    pub(super) move_costs: Vec<Cost>,
    pub(super) move_steps: Lists,
    masks: Vec<u64>,
    pub(super) counters: Counters,
    pub(super) free_site_rank: u32,
    /// The problem's number of each move.
    pub(super) origins: Vec<u32>,
    /// The problem's number of each step's site.
    sites: Vec<u32>,
}

impl Plan {
    /// `None` if the masks alone would take more than `memory`.
    pub fn new(
        problem: &Problem,
        weights: &Weights,
        guide: &Guide,
        order: Order,
        memory: usize,
    ) -> Option<Self> {
        let sites = visiting_order(problem, order);
        let mut step_of = vec![0; sites.len()];
        sites.iter().zip(0..).for_each(|(&site, step)| step_of[site as usize] = step);
        let steps_of = |number: u32| problem.sites[number].iter().map(|&s| step_of[s as usize]);
        let starts: Vec<u32> =
            problem.move_numbers().map(|number| steps_of(number).min().unwrap_or(0)).collect();
        let by_start = Lists::grouped(sites.len(), starts.iter().copied().zip(0..));

        let (mut first_moves, mut reach, mut move_steps) = (vec![0], Vec::new(), Lists::new());
        let (mut origins, mut furthest, mut span) = (Vec::new(), 0, 1);
        for (starting, step) in by_start.iter().zip(0..) {
            for &number in starting {
                move_steps.push(steps_of(number));
                furthest = steps_of(number).fold(furthest, u32::max);
            }
            origins.extend(starting);
            first_moves.push(origins.len() as u32);
            furthest = furthest.max(step);
            reach.push(furthest + 1);
            span = span.max(furthest + 1 - step);
        }
        let words = (span as usize).div_ceil(64);
        if (origins.len() + (1 << 12)) * words * 8 > memory {
            return None;
        }
        let mut masks = vec![0; origins.len() * words];
        for ((mask, steps), &origin) in masks.chunks_mut(words).zip(move_steps.iter()).zip(&origins)
        {
            for bit in steps.iter().map(|step| (step - starts[origin as usize]) as usize) {
                mask[bit / 64] |= 1 << (bit % 64);
            }
        }

        let share_of_cells = problem.positions.len() as f64 / problem.site_count.max(1) as f64;
        let cost = |loss, price: f64| {
            let degrees = (price / guide.temperature).clamp(0.0, 500.0);
            Cost { loss, rank: (degrees * RANKS_PER_DEGREE) as u32 }
        };
        let empty_cost = |&s: &u32| cost(weights.sites[s as usize], guide.prices.sites[s as usize]);
        let move_cost = |&n: &u32| cost(weights.slack(problem, n), guide.prices.slack(problem, n));
        Some(Self {
            words,
            first_moves,
            reach,
            empty_costs: sites.iter().map(empty_cost).collect(),
            moves: origins.iter().map(|&origin| problem.moves[origin as usize]).collect(),
            move_costs: origins.iter().map(move_cost).collect(),
            move_steps,
            masks,
            free_site_rank: (FREE_CELL_DEGREES * RANKS_PER_DEGREE * share_of_cells) as u32,
            counters: Counters::new(problem, weights, guide, &by_start),
            origins,
            sites,
        })
    }

    /// Blurs the ranks of the moves by about a degree, so that the same problem gives other packings.
    pub fn blur(&mut self, random: &mut fastrand::Rng) {
        let degree = RANKS_PER_DEGREE as u32;
        for cost in &mut self.move_costs {
            cost.rank = (cost.rank + random.u32(..=degree)).saturating_sub(degree / 2);
        }
    }

    pub fn steps(&self) -> usize {
        self.sites.len()
    }

    /// The moves that start within these steps.
    #[inline]
    pub(super) fn moves_in(&self, steps: Range<usize>) -> Range<usize> {
        self.first_moves[steps.start] as usize..self.first_moves[steps.end] as usize
    }

    /// The masks of these moves, end to end.
    #[inline]
    pub(super) fn masks(&self, moves: Range<usize>) -> &[u64] {
        &self.masks[moves.start * self.words..moves.end * self.words]
    }

    /// For each site and then each move of the problem, the first step that may charge its loss.
    fn first_charges(&self) -> Vec<u32> {
        let mut charges = vec![0; self.steps() + self.moves.len()];
        let mut reached = 0;
        for (step, &reach) in self.reach.iter().enumerate() {
            let sites = self.sites[reached..reach as usize].iter().map(|&site| site as usize);
            let moves = &self.origins[self.moves_in(step..step + 1)];
            let moves = moves.iter().map(|&origin| self.steps() + origin as usize);
            sites.chain(moves).for_each(|item| charges[item] = step as u32);
            reached = reach as usize;
        }
        charges
    }

    /// For each step, a loss that is still to come after it, from the `profile` of a sweep of the
    /// same problem along `other`. Only steps of `other` that share no charge with ours count.
    pub fn losses_ahead(&self, other: &Self, profile: &[i64]) -> Vec<i64> {
        let mut shared_from = vec![other.steps() as u32; self.steps()];
        for (ours, theirs) in self.first_charges().into_iter().zip(other.first_charges()) {
            shared_from[ours as usize] = shared_from[ours as usize].min(theirs);
        }
        let mut apart = other.steps();
        let ahead = shared_from.into_iter().map(|step| {
            apart = apart.min(step as usize);
            apart.checked_sub(1).map_or(0, |last| profile[last])
        });
        ahead.collect()
    }
}

/// The sites in `order`, each moved up to the last start of a move that covers it.
/// That keeps the masks narrow, and gives cliques their place.
fn visiting_order(problem: &Problem, order: Order) -> Vec<u32> {
    let mut by_position: Vec<_> =
        problem.positions.iter().map(|&at| order.key(at)).zip(0u32..).collect();
    by_position.sort_unstable();
    let mut turns = vec![NONE; problem.site_count];
    by_position.iter().zip(0..).for_each(|(&(_, site), turn)| turns[site as usize] = turn);
    let mut last_starts = vec![0; problem.site_count];
    for sites in problem.sites.iter() {
        let start = sites.iter().map(|&site| turns[site as usize]).fold(NONE, u32::min);
        for &site in sites {
            last_starts[site as usize] = last_starts[site as usize].max(start);
        }
    }
    let mut sites: Vec<u32> = (0..problem.site_count as u32).collect();
    sites.sort_by_cached_key(|&site| (last_starts[site as usize], turns[site as usize]));
    sites
}
