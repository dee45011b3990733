//! Backtracking, for puzzles whose pieces differ and for boards too wide to sweep.
//!
//! The work is a stack of parts. Threads take parts until a limit comes, and then put back what
//! they have not searched, so between two rounds the state is just a total and some parts.
//!
//! Invariant: `total` plus the weighted covers of `parts` never changes.

mod dense;
mod kernel;

mod sparse;
mod split;
mod walk;

use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock, PoisonError};

use num_bigint::BigUint;

pub(super) use sparse::Walker;
pub(super) use split::{Class, classes};
pub(super) use walk::Order;

use super::part::Part;
use super::problem::Problem;
use super::symmetry::Group;
use crate::Limit;
use crate::control::Control;
use crate::tile::threshold;

/// A search that has taken this long is cut into up to [`SAMPLE`] parts and shuffled, so that the share
/// of them that is done is a fair estimate of the share of the work.
const STEPS_BEFORE_SAMPLING: u64 = threshold(30_000_000, 3000) as u64;
const SAMPLE: usize = threshold(1000, 20);
/// Smaller parts would cost more to set up than the estimate is worth.
const STEPS_PER_SAMPLED_PART: f64 = threshold(500_000, 10) as f64;
/// The most work for cutting, for each part that is wanted.
const STEPS_PER_CUT: u64 = 20_000;

pub(super) struct Search<'a> {
    problem: &'a Problem,
    /// The last is searched first.
    pub parts: Vec<Part>,
    pub total: BigUint,
    /// A cover, once one is found, if the parts keep their rows.
    pub cover: OnceLock<Vec<u32>>,
    pub spent: u64,
    /// The steps before the parts were shuffled, once they are.
    sampled_at: Option<u64>,
}

impl<'a> Search<'a> {
    pub fn new(
        problem: &'a Problem,
        group: &Group,
        parts: &[Part],
        control: &Control,
    ) -> Result<Self, Limit> {
        let mut parts = match parts {
            [whole] => split::by_symmetry(problem, group, whole, control)?,
            _ => parts.to_vec(),
        };
        share_equally(&mut parts);
        let (total, cover) = (BigUint::ZERO, OnceLock::new());
        Ok(Self { problem, parts, total, cover, spent: 0, sampled_at: None })
    }

    /// Searches for about `steps` on each thread; less if one runs out of parts.
    pub fn advance(&mut self, steps: u64, control: &Control) {
        let is_counting = self.parts.first().is_some_and(|part| part.rows.is_none());
        if is_counting && self.sampled_at.is_none() && self.spent >= STEPS_BEFORE_SAMPLING {
            let worthwhile = (self.steps_left() / STEPS_PER_SAMPLED_PART) as usize;
            self.sample(worthwhile.min(SAMPLE), control);
        }
        let walkers = Walker::how_many(self.problem, control);
        let threads = walkers.min(self.parts.len());
        // With too few parts for the threads, a short round makes more.
        let steps = if threads < walkers {
            steps.min(16 * Walker::load_steps(self.problem))
        } else {
            steps
        };
        let round = control.phase(steps.saturating_mul(threads as u64)).on_threads(threads);
        let stack = Mutex::new(std::mem::take(&mut self.parts));
        let parts = || stack.lock().unwrap_or_else(PoisonError::into_inner);
        let totals = round.on_each_thread(|_| {
            let (mut walker, mut total) = (Walker::new(self.problem), BigUint::ZERO);
            loop {
                let Some(part) = parts().pop() else { break };
                let mut keep = |rows: &[u32]| {
                    self.cover.get_or_init(|| rows.to_vec());
                    round.end_phase();
                    ControlFlow::Break(())
                };
                let outcome =
                    walker.walk(&part, &round, if is_counting { None } else { Some(&mut keep) });
                total += part.weight * outcome.covers;
                parts().extend(outcome.leftovers.into_iter().rev());
                if round.check().is_err() {
                    break;
                }
            }
            // The others then hand back their parts, to be shared out in the next round.
            round.end_phase();
            total
        });
        self.parts = std::mem::take(&mut parts());
        self.total += totals.into_iter().sum::<BigUint>();
        self.spent += round.spent();
    }

    /// Cuts the work into about `count` parts, in an order that looks random and is always the same.
    pub fn sample(&mut self, count: usize, control: &Control) {
        let cutting = control.phase(STEPS_PER_CUT * count as u64);
        self.total += split::refine(self.problem, &mut self.parts, count, &cutting);
        fastrand::Rng::with_seed(0).shuffle(&mut self.parts);
        share_equally(&mut self.parts);
        self.sampled_at = Some(self.spent);
    }

    /// An estimate of the steps that are left; endless while no share of the work is done.
    pub fn steps_left(&self) -> f64 {
        let left: f64 = self.parts.iter().map(|part| part.share).sum();
        let spent = self.spent - self.sampled_at.unwrap_or(0);
        if left < 1.0 { spent as f64 * left / (1.0 - left) } else { f64::INFINITY }
    }

    /// Whether the estimate rests on a sample.
    pub fn is_sampled(&self) -> bool {
        self.sampled_at.is_some()
    }
}

fn share_equally(parts: &mut [Part]) {
    let share = 1.0 / parts.len() as f64;
    parts.iter_mut().for_each(|part| part.share = share);
}
