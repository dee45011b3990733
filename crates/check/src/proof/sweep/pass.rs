//! One pass of a sweep. At each step a state starts a row or leaves the group unused.
//!
//! ```text
//! a state:  | mask: the steps ahead that are closed | counters | loss |
//!            \------------------- its key ---------------------/
//! ```
//!
//! A state waits at its first open step, which is bit 0 of its mask. States with the same key have
//! the same future, so only the one with the least loss is kept.
//!
//! Invariant: after each step, every solution within the budget either has lost at least as much as
//! the cut, or has a waiting state with its key and no greater loss.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use tilewright_model::proof::Pass;

use super::counters::Counters;
use super::plan::{PAST_ANY_BUDGET, Plan};
use crate::effort::{Checked, Claim, Effort, on_threads};
use crate::exact::exact;
use crate::verdict::require;

/// A thread needs this many states to outweigh its start.
const STATES_PER_THREAD: usize = 1 << 10;
/// States are searched for dead steps this many at a time, one to each bit of a word.
const BATCH: usize = 64;

pub(super) struct Shown {
    /// For each step, the least that a solution within the budget has lost by then.
    pub profile: Vec<u64>,
    pub at_the_end: u64,
}

/// Some of the states that wait at a step, end to end.
struct Queue {
    states: Vec<u64>,
    least_loss: u64,
    claim: Claim,
}

/// `ahead` is, for each step, a loss that a solution within the budget still has to come.
#[exact]
pub(super) fn replay(
    pass: &Pass,
    plan: &Plan,
    counters: &Counters,
    budget: u64,
    ahead: &[u64],
    effort: &Effort<'_>,
) -> Checked<Shown> {
    let key = plan.words + counters.words;
    let first = Queue { states: vec![0; key + 1], least_loss: 0, claim: effort.claim(0)? };
    let mut waiting = BTreeMap::from([(0, (0, vec![first]))]);
    let (mut cuts, mut cut, mut profile) = (pass.cuts.iter().peekable(), budget + 1, Vec::new());
    for (step, &ahead) in ahead.iter().enumerate() {
        while let Some(&(_, loss)) = cuts.next_if(|&&(from, _)| from as usize <= step) {
            cut = cut.min(u64::try_from(loss).unwrap_or(0));
        }
        let (_, queues) = waiting.remove(&step).unwrap_or_default();
        let states = || queues.iter().flat_map(|queue| queue.states.chunks_exact(key + 1));
        let threads = effort.threads().min(states().count().div_ceil(STATES_PER_THREAD));
        let too_much = cut.min((budget + 1).saturating_sub(ahead));
        let share = |thread: usize| {
            let is_own = |state: &&[u64]| {
                threads == 1
                    || FixedState::default().hash_one(&state[..key]) % threads as u64
                        == thread as u64
            };
            let (merged, _claim) = merge(states().filter(is_own), too_much, effort)?;
            let (batch, queues) = (Vec::new(), BTreeMap::new());
            let mut children = Children { plan, counters, effort, step, too_much, batch, queues };
            merged.iter().try_for_each(|(key, &loss)| children.branch(key, loss))?;
            children.flush().map(|()| (merged.len() as u64, children.queues))
        };
        let mut width = 0;
        for (count, queues) in if threads > 0 { on_threads(threads, share)? } else { Vec::new() } {
            width += count;
            for (step, queue) in queues {
                let (least, all) = waiting.entry(step).or_insert((u64::MAX, Vec::new()));
                *least = queue.least_loss.min(*least);
                all.push(queue);
            }
        }
        require!(pass.width.is_none_or(|most| width <= most), "a sweep is wider than it says");
        profile.push(waiting.values().fold(cut, |least, &(loss, _)| least.min(loss)));
        effort.spend(1 + waiting.len())?;
        effort.advance(size_of_step(pass));
    }
    let queues = waiting.values().flat_map(|(_, queues)| queues);
    let finished = queues.flat_map(|queue| queue.states.chunks_exact(key + 1));
    let loss = |s: &[u64]| Some(s[key] + counters.final_loss(&s[plan.words..key])?);
    Ok(Shown { profile, at_the_end: finished.filter_map(loss).fold(cut, u64::min) })
}

/// The least loss for each key.
#[exact]
fn merge<'a>(
    states: impl Iterator<Item = &'a [u64]> + Clone,
    too_much: u64,
    effort: &Effort<'_>,
) -> Checked<(HashMap<&'a [u64], u64>, Claim)> {
    let count = states.clone().count();
    let claim = effort.claim(64 * count)?;
    effort.spend(2 * count)?;
    let mut merged = HashMap::with_capacity_and_hasher(count, Default::default());
    for (&loss, key) in states.filter_map(<[u64]>::split_last).filter(|(loss, _)| **loss < too_much)
    {
        merged.entry(key).and_modify(|least: &mut u64| *least = loss.min(*least)).or_insert(loss);
    }
    Ok((merged, claim))
}

/// The states that one thread makes at one step.
struct Children<'a> {
    plan: &'a Plan,
    counters: &'a Counters,
    effort: &'a Effort<'a>,
    step: usize,
    /// A state that has lost this much is cut, or cannot end within the budget.
    too_much: u64,
    batch: Vec<u64>,
    queues: BTreeMap<usize, Queue>,
}

#[exact]
impl Children<'_> {
    fn branch(&mut self, key: &[u64], loss: u64) -> Checked<()> {
        let plan = self.plan;
        for start in &plan.starts[self.step] {
            if start.mask.iter().zip(key).all(|(mask, closed)| mask & closed == 0) {
                self.add(key, &start.mask, Some(start.row), loss + start.slack)?;
            }
        }
        self.add(key, &[1], None, loss + plan.groups[self.step].1)
    }

    fn add(&mut self, key: &[u64], mask: &[u64], row: Option<usize>, loss: u64) -> Checked<()> {
        if loss >= self.too_much {
            return Ok(());
        }
        let at = self.batch.len();
        self.batch.extend_from_slice(key);
        self.batch[at..].iter_mut().zip(mask).for_each(|(closed, mask)| *closed |= mask);
        if row.is_none_or(|row| self.counters.take(row, &mut self.batch[at + self.plan.words..])) {
            self.batch.push(loss);
        } else {
            self.batch.truncate(at);
        }
        if self.batch.len() == BATCH * (key.len() + 1) { self.flush() } else { Ok(()) }
    }

    /// Sends each state of the batch to its first open step.
    fn flush(&mut self) -> Checked<()> {
        let (words, key) = (self.plan.words, self.plan.words + self.counters.words);
        let work = close_dead_steps(self.plan, self.step, &mut self.batch, key + 1);
        for state in self.batch.chunks_exact(key + 1).filter(|state| state[key] < self.too_much) {
            let word = |at: usize| u128::from(state[..words].get(at).copied().unwrap_or(0));
            let full = state[..words].iter().take_while(|&&word| word == u64::MAX).count();
            let shift = word(full).trailing_ones() as usize;
            let step = self.step + 64 * full + shift;
            if !self.queues.contains_key(&step) {
                let claim = self.effort.claim(size_of::<Queue>())?;
                self.queues.insert(step, Queue { states: Vec::new(), least_loss: u64::MAX, claim });
            }
            let queue = self.queues.get_mut(&step).expect("it was just made");
            if queue.states.len() + state.len() > queue.states.capacity() {
                let more = queue.states.len() / 2 + 4 * state.len();
                queue.claim.grow(8 * more)?;
                queue.states.reserve_exact(more);
            }
            let shifted = |at: usize| {
                ((word(full + at + 1) << 64 | word(full + at)) >> shift & u128::from(u64::MAX))
                    as u64
            };
            queue.states.extend((0..words).map(shifted));
            queue.states.extend_from_slice(&state[words..]);
            queue.least_loss = queue.least_loss.min(state[key]);
        }
        let work = work + 2 * self.batch.len();
        self.batch.clear();
        self.effort.spend(work)
    }
}

/// An open step within reach that no row after `step` can cover will stay unused. Closes each such,
/// and charges its weight now, for up to 64 states. Gives the work done.
#[exact]
pub(crate) fn close_dead_steps(
    plan: &Plan,
    step: usize,
    states: &mut [u64],
    stride: usize,
) -> usize {
    let within_reach = plan.reach[step] - step;
    // For each step from here, a bit for each state. A row within reach ends within two masks.
    let mut closed = vec![0u64; 128 * plan.words];
    for (number, state) in states.chunks_exact(stride).enumerate() {
        for (word, &bits) in state[..plan.words].iter().enumerate() {
            ones(bits).for_each(|bit| closed[64 * word + bit] |= 1 << number);
        }
    }
    let (mut alive, mut entries) = (closed.clone(), closed.len());
    for start in plan.starts[step + 1..plan.reach[step]].iter().flatten() {
        let fits = !start.steps.iter().fold(0, |any, &at| any | closed[at - step]);
        start.steps.iter().for_each(|&at| alive[at - step] |= fits);
        entries += start.steps.len();
    }
    let count = states.len() / stride;
    for (bit, alive) in alive[..within_reach].iter().enumerate() {
        for number in ones(!alive).take_while(|&number| number < count) {
            let state = &mut states[number * stride..][..stride];
            state[bit / 64] |= 1 << (bit % 64);
            state[stride - 1] =
                (state[stride - 1] + plan.groups[step + bit].1).min(PAST_ANY_BUDGET);
        }
    }
    entries / 4
}

#[exact]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.saturating_sub(1);
        bit
    })
}

pub(super) fn size_of_step(pass: &Pass) -> u64 {
    pass.width.unwrap_or(1).min(1 << 30)
}
