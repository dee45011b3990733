//! Backtracking, for puzzles whose pieces differ and for boards too wide to sweep.
//!
//! The work is a stack of branches. Threads take branches until a limit comes, and then put back what
//! they have not searched, so between two rounds the state is just a total and some branches.
//!
//! Invariant: `total` plus the weighted tilings of `branches` never changes.

mod dense;
pub mod sparse;
pub mod split;
pub mod walk;

use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock, PoisonError};

use num_bigint::BigUint;

use self::sparse::Walker;
use self::split::{by_symmetry, refine};
use super::branch::Branch;
use super::cover::ExactCover;
use crate::instance::Symmetry;
use crate::run::{Control, Limit, Threshold};

/// A search that has taken this long is cut into up to [`SAMPLE`] branches and shuffled, so that the share
/// of them that is done is a fair estimate of the share of the work.
const STEPS_BEFORE_SAMPLING: Threshold<u64> = Threshold { usual: 30_000_000, miniature: 3000 };
const SAMPLE: Threshold<usize> = Threshold { usual: 1000, miniature: 20 };
/// Smaller branches would cost more to set up than the estimate is worth.
const STEPS_PER_SAMPLED_BRANCH: Threshold<f64> = Threshold { usual: 500_000.0, miniature: 10.0 };
/// Threads share their branches anew after this much work.
pub const STEPS_PER_ROUND: u64 = 1 << 22;
/// The most work for cutting, for each branch that is wanted.
const STEPS_PER_CUT: u64 = 20_000;

pub struct Search<'a> {
    cover: &'a ExactCover,
    /// The last is searched first.
    pub branches: Vec<Branch>,
    pub total: BigUint,
    /// A tiling, once one is found, if the branches keep their placements.
    pub tiling: OnceLock<Vec<u32>>,
    pub spent: u64,
    /// The steps before the branches were shuffled, once they are.
    sampled_at: Option<u64>,
}

impl<'a> Search<'a> {
    pub fn new(
        cover: &'a ExactCover,
        group: &[Symmetry],
        branches: &[Branch],
        control: &Control,
    ) -> Result<Self, Limit> {
        let mut branches = match branches {
            [whole] => by_symmetry(cover, group, whole, control)?,
            _ => branches.to_vec(),
        };
        share_equally(&mut branches);
        let (total, tiling) = (BigUint::ZERO, OnceLock::new());
        Ok(Self { cover, branches, total, tiling, spent: 0, sampled_at: None })
    }

    /// Searches for about `steps` on each thread; less if one runs out of branches.
    pub fn advance(&mut self, steps: u64, control: &Control) {
        let scale = self.cover.scale;
        let is_counting = self.branches.first().is_some_and(|branch| branch.placements.is_none());
        if is_counting && self.sampled_at.is_none() && self.spent >= STEPS_BEFORE_SAMPLING.at(scale)
        {
            let worthwhile = (self.steps_left() / STEPS_PER_SAMPLED_BRANCH.at(scale)) as usize;
            self.sample(worthwhile.min(SAMPLE.at(scale)), control);
        }
        let walkers = Walker::how_many(self.cover, control);
        let threads = walkers.min(self.branches.len());
        // With too few branches for the threads, a short round makes more.
        let steps =
            if threads < walkers { steps.min(16 * Walker::load_steps(self.cover)) } else { steps };
        let round = control.phase(steps.saturating_mul(threads as u64)).on_threads(threads);
        let stack = Mutex::new(std::mem::take(&mut self.branches));
        let branches = || stack.lock().unwrap_or_else(PoisonError::into_inner);
        let totals = round.on_each_thread(|_| {
            let (mut walker, mut total) = (Walker::new(self.cover), BigUint::ZERO);
            loop {
                let Some(branch) = branches().pop() else { break };
                let mut keep = |placements: &[u32]| {
                    self.tiling.get_or_init(|| placements.to_vec());
                    round.end_phase();
                    ControlFlow::Break(())
                };
                let outcome =
                    walker.walk(&branch, &round, if is_counting { None } else { Some(&mut keep) });
                total += branch.weight * outcome.tilings;
                branches().extend(outcome.leftovers.into_iter().rev());
                if round.check().is_err() {
                    break;
                }
            }
            // The others then hand back their branches, to be shared out in the next round.
            round.end_phase();
            total
        });
        self.branches = std::mem::take(&mut branches());
        self.total += totals.into_iter().sum::<BigUint>();
        self.spent += round.spent();
    }

    /// Cuts the work into about `count` branches, in an order that looks random and is always the same.
    pub fn sample(&mut self, count: usize, control: &Control) {
        let cutting = control.phase(STEPS_PER_CUT * count as u64);
        self.total += refine(self.cover, &mut self.branches, count, &cutting);
        fastrand::Rng::with_seed(0).shuffle(&mut self.branches);
        share_equally(&mut self.branches);
        self.sampled_at = Some(self.spent);
    }

    /// An estimate of the steps that are left; endless while no share of the work is done.
    pub fn steps_left(&self) -> f64 {
        let left: f64 = self.branches.iter().map(|branch| branch.share).sum();
        let spent = self.spent - self.sampled_at.unwrap_or(0);
        if left < 1.0 { spent as f64 * left / (1.0 - left) } else { f64::INFINITY }
    }

    /// Whether the estimate rests on a sample.
    pub fn is_sampled(&self) -> bool {
        self.sampled_at.is_some()
    }
}

/// A tiling, or none once all is searched.
pub fn first_tiling(cover: &ExactCover, control: &Control) -> Result<Option<Vec<u32>>, Limit> {
    let mut search = Search::new(cover, &[], &[Branch::listing(cover)], control)?;
    while !search.branches.is_empty() && search.tiling.get().is_none() {
        control.check()?;
        search.advance(STEPS_PER_ROUND, control);
    }
    Ok(search.tiling.take())
}

fn share_equally(branches: &mut [Branch]) {
    let share = 1.0 / branches.len() as f64;
    branches.iter_mut().for_each(|branch| branch.share = share);
}
