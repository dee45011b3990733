//! The sweep: visit the sites in order, and at each start a placement or leave the site empty.
//!
//! A state is the mask of the sites ahead that are covered or dead, with the stock used. States with
//! the same key have the same future, so only the least loss is kept. States past the budget are
//! dropped, and at most `width` go on from a step.
//!
//! Invariant: after each step, every packing within the budget has lost at least the least of what
//! the waiting states and the cut states have lost. That *profile* is all that a sweep proves, so a
//! cut can weaken a proof but never falsify it. A limit gives no result at all.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::barrier::Barrier;
use super::path::{Node, replay};
use super::plan::Plan;
use super::round::{Aim, Round, Shared, StepTotals};
use super::worker::{ANY, Finish, Worker};
use crate::pack::proof::Beam;
use crate::run::{Control, Limit};

/// A shard of this many states merges within the processor's cache.
const SHARD_STATES: usize = 1 << 12;
const MAX_SHARDS: usize = 256;
/// A thread needs about this many states a step to outweigh meeting the others.
const THREAD_STATES: usize = 1 << 9;

pub struct PassResult {
    /// The placements of the best packing found within the budget.
    pub placements: Option<Vec<u32>>,
    /// No packing loses less.
    pub least_loss: i64,
    /// For each step, the least that a packing within the budget has lost by then.
    pub profile: Vec<i64>,
    pub beam: Beam,
}

pub fn sweep(plan: &Plan, round: Round<'_>, control: &Control) -> Result<PassResult, Limit> {
    let threads = control.threads().min(round.width / THREAD_STATES).clamp(1, MAX_SHARDS / 4);
    // One thread shards as two do, so that both cut the same states.
    let for_threads = if round.width < 2 * THREAD_STATES { 1 } else { 4 * threads.max(2) };
    let shards = (round.width / SHARD_STATES).max(for_threads).next_power_of_two().min(MAX_SHARDS);
    let totals = |_| StepTotals {
        least_waiting: i64::MAX.into(),
        least_cut: i64::MAX.into(),
        shards_taken: 0.into(),
    };
    let shared = Shared {
        plan,
        round,
        control,
        threads,
        shards,
        barrier: Barrier::default(),
        inboxes: [(); 2].map(|()| (0..shards).map(|_| Mutex::default()).collect()),
        steps: (0..plan.steps() + 2).map(totals).collect(),
        bytes: AtomicUsize::new(0),
    };
    let run = match (plan.words, plan.counters.words) {
        (1, 0) => run::<1, 0>,
        (2, 0) => run::<2, 0>,
        (3, 0) => run::<3, 0>,
        (4, 0) => run::<4, 0>,
        (1, 1) => run::<1, 1>,
        (2, 1) => run::<2, 1>,
        (_, 0) => run::<ANY, 0>,
        _ => run::<ANY, ANY>,
    };
    let shares = control.on_threads(threads).on_each_thread(|thread| run(&shared, thread));
    let (nodes, finishes): (Vec<_>, Vec<_>) = shares.into_iter().collect::<Result<_, _>>()?;
    let finish = finishes.into_iter().flatten().min_by_key(|finish| finish.loss);
    Ok(shared.outcome(finish, &nodes))
}

fn run<const WORDS: usize, const COUNTERS: usize>(
    shared: &Shared<'_>,
    thread: usize,
) -> Result<(Vec<Node>, Option<Finish>), Limit> {
    let _seat = shared.barrier.seat();
    let mut worker = Worker::<WORDS, COUNTERS>::new(shared, thread);
    let mut chunks = Vec::new();
    for (step, totals) in shared.steps.iter().enumerate() {
        let inbox =
            |shard: usize| shared.inboxes[step % 2][shard].lock().expect("no holder panics");
        totals.least_waiting.fetch_min(worker.queues.least_loss(), Relaxed);
        totals.least_cut.fetch_min(worker.least_cut, Relaxed);
        worker.queues.drain(step, |shard, chunks| inbox(shard).append(chunks));
        // A thread leaves early only with an error, which voids the sweep.
        if !shared.barrier.wait_for((step + 1) * shared.threads) {
            break;
        }
        if totals.least_waiting.load(Relaxed) == i64::MAX {
            break;
        }
        worker.allowed = shared.round.budget - shared.round.ahead.get(step).unwrap_or(&0);
        if let Aim::Prove = shared.round.aim {
            worker.allowed = worker.allowed.min(totals.least_cut.load(Relaxed) - 1);
        }
        while let shard = totals.shards_taken.fetch_add(1, Relaxed)
            && shard < shared.shards
        {
            chunks.append(&mut inbox(shard));
            if !chunks.is_empty() {
                worker.advance(step, &mut chunks)?;
            }
        }
        worker.flush(step)?;
    }
    Ok((worker.nodes, worker.finishes.pop()))
}

impl Shared<'_> {
    fn outcome(&self, finish: Option<Finish>, nodes: &[Vec<Node>]) -> PassResult {
        let beyond_budget = self.round.budget + 1;
        let (mut least_cut, mut cuts) = (beyond_budget, Vec::new());
        let after_each_step = self.steps[1..].iter().zip(0..).map(|(totals, step)| {
            let cut = totals.least_cut.load(Relaxed);
            if cut < least_cut {
                least_cut = cut;
                cuts.push((step, cut));
            }
            least_cut.min(totals.least_waiting.load(Relaxed))
        });
        let profile: Vec<i64> = after_each_step.collect();
        let at_the_end = finish.map_or(least_cut, |finish| finish.loss.min(least_cut));
        let midway = profile.iter().zip(self.round.ahead).map(|(behind, ahead)| behind + ahead);
        let least_loss = midway.fold(at_the_end, i64::max).min(beyond_budget);
        let placements = finish.map(|finish| {
            let before = |node: &Node| {
                let number = node.before.checked_sub(1)? as usize;
                Some(nodes[number % self.threads][number / self.threads])
            };
            let chain: Vec<_> = std::iter::successors(Some(finish.last), before).collect();
            replay(self.plan, chain.iter().rev().map(|node| node.path))
        });
        let beam = Beam { width: Some(self.round.width.next_multiple_of(self.shards)), cuts };
        PassResult { placements, least_loss, profile, beam }
    }
}
