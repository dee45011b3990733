//! One thread's share of a sweep: merge a shard's states, cut the beam, and branch.
//!
//! A state is a record of words. It waits in the queue of its first free step, so it is handled once.
//!
//! ```text
//!  <------------- key ------------->  <----------------- TRAILER ------------------>
//! | mask: `words`  | counters: 0 up |  loss  |         tag          |   path word   |
//!   bit n: step + n  see `counters`    exact  63   rank  32 31 node 0   see `path`
//!   is not free
//! ```
//!
//! Equal keys merge, and keep the lesser loss. The node holds the path before the path word.

use std::mem;
use std::sync::atomic::Ordering::Relaxed;

use super::batch::{BATCH, Batch, mark_dead_sites};
use super::counters::Pace;
use super::path::{EMPTY_PATH, Node, digit_bits};
use super::queues::{Chunk, Queues};
use super::round::{Aim, Shared};
use crate::containers::hash;
use crate::instance::Draw;
use crate::run::Limit;

/// The words of a record after its key.
pub const TRAILER: usize = 3;
/// For a `WORDS` or `COUNTERS` that is known only at run time.
pub const ANY: usize = usize::MAX;

/// The best state that has passed the last step.
#[derive(Clone, Copy)]
pub struct Finish {
    pub loss: i64,
    pub last: Node,
}

/// The common record sizes are constants, which unrolls every loop over a record.
pub struct Worker<'a, const WORDS: usize, const COUNTERS: usize> {
    shared: &'a Shared<'a>,
    thread: usize,
    pub queues: Queues,
    pub nodes: Vec<Node>,
    pub finishes: Vec<Finish>,
    /// The least loss of a state that the beam has cut.
    pub least_cut: i64,
    /// The most that a state may have lost after this step.
    pub allowed: i64,
    batch: Batch,
    table: Vec<u32>,
    states: Vec<u64>,
    scores: Vec<u64>,
    record: Vec<u64>,
}

impl<'a, const WORDS: usize, const COUNTERS: usize> Worker<'a, WORDS, COUNTERS> {
    pub fn new(shared: &'a Shared<'a>, thread: usize) -> Self {
        let plan = shared.plan;
        let mut record = vec![0; plan.words + plan.counters.words + TRAILER];
        let mut queues = Queues::new(plan, shared.shards, record.len(), shared.round.width);
        if thread == 0 {
            *record.last_mut().expect("a record ends with its path") = EMPTY_PATH;
            queues.push(0, 0, &record, 0);
        }
        Self {
            shared,
            thread,
            queues,
            nodes: Vec::new(),
            finishes: Vec::new(),
            least_cut: i64::MAX,
            allowed: 0,
            batch: Batch::new(plan),
            table: Vec::new(),
            states: Vec::new(),
            scores: Vec::new(),
            record,
        }
    }

    #[inline(always)]
    fn words(&self) -> usize {
        if WORDS == ANY { self.shared.plan.words } else { WORDS }
    }

    #[inline(always)]
    fn key_words(&self) -> usize {
        self.words() + if COUNTERS == ANY { self.shared.plan.counters.words } else { COUNTERS }
    }

    /// Handles one shard of a step. Its last children stay in the batch until [`Self::flush`].
    pub fn advance(&mut self, step: usize, chunks: &mut Vec<Chunk>) -> Result<(), Limit> {
        self.merge(chunks)?;
        self.queues.recycle(chunks);
        let mut states = mem::take(&mut self.states);
        self.cut(step, &mut states);
        let outcome = if step < self.shared.plan.steps() {
            self.branch(step, &states)
        } else {
            self.finish(&states)
        };
        self.states = states;
        outcome
    }

    /// Keeps the least loss for each key. Whole keys are compared, never hashes alone.
    fn merge(&mut self, chunks: &[Chunk]) -> Result<(), Limit> {
        let (key, stride) = (self.key_words(), self.key_words() + TRAILER);
        let count = chunks.iter().map(Vec::len).sum::<usize>() / stride;
        let slots = (3 * count).next_power_of_two();
        self.table.clear();
        self.table.resize(slots, u32::MAX);
        self.states.clear();
        self.states.reserve(count * stride);
        let (table, states) = (&mut self.table[..], &mut self.states);
        for record in chunks.iter().flat_map(|chunk| chunk.chunks_exact(stride)) {
            let mut slot = (hash(&record[..key]) >> 16) as usize;
            loop {
                slot &= slots - 1;
                let Some(known) = states.get_mut(table[slot] as usize..) else {
                    table[slot] = states.len() as u32;
                    states.extend_from_slice(record);
                    break;
                };
                let known = &mut known[..stride];
                if (0..key).all(|word| known[word] == record[word]) {
                    if (record[key], record[key + 1]) < (known[key], known[key + 1]) {
                        known[key..].copy_from_slice(&record[key..]);
                    }
                    break;
                }
                slot += 1;
            }
        }
        self.shared.control.spend(count as u64)
    }

    /// Cuts the states down to the shard's share of the beam.
    fn cut(&mut self, step: usize, states: &mut Vec<u64>) {
        let (words, key, stride) = (self.words(), self.key_words(), self.key_words() + TRAILER);
        let (plan, round) = (self.shared.plan, self.shared.round);
        let width = round.width.div_ceil(self.shared.shards);
        if states.len() <= width * stride || step == plan.steps() {
            return;
        }
        let mut pace: Option<Pace> = None;
        let scores = states.chunks_exact(stride).map(|state| match round.aim {
            Aim::Prove => state[key],
            Aim::Find { seed } => {
                let free: u32 = state[..words].iter().map(|word| word.count_zeros()).sum();
                let mut rank = (state[key + 1] >> 32) + u64::from(free * plan.free_site_rank);
                if key > words {
                    let pace = pace.get_or_insert_with(|| plan.counters.pace(step));
                    rank += u64::from(pace.rank(&state[words..key]));
                }
                rank << 24 | hash(&[hash(&state[..key]), seed]) >> 40
            }
        });
        self.scores.clear();
        self.scores.extend(scores);
        let count = self.scores.len();
        self.scores.extend_from_within(..);
        let first_cut = *self.scores[count..].select_nth_unstable(width).1;
        let mut kept = 0;
        for (at, &score) in self.scores[..count].iter().enumerate() {
            let keep = score < first_cut;
            let loss = if keep { i64::MAX } else { states[at * stride + key] as i64 };
            self.least_cut = self.least_cut.min(loss);
            states.copy_within(at * stride..(at + 1) * stride, kept * stride);
            kept += usize::from(keep);
        }
        states.truncate(kept * stride);
    }

    /// Gives each state a child for each placement that starts here, and one that leaves the site empty.
    fn branch(&mut self, step: usize, states: &[u64]) -> Result<(), Limit> {
        let (words, key, stride) = (self.words(), self.key_words(), self.key_words() + TRAILER);
        let plan = self.shared.plan;
        let placements = plan.placements_in(step..step + 1);
        let (masks, costs) =
            (plan.masks(placements.clone()), &plan.placement_costs[placements.clone()]);
        let bits = digit_bits(placements.len());
        for state in states.chunks_exact(stride) {
            let (loss, mut tag, mut path) = (state[key] as i64, state[key + 1], state[key + 2]);
            if path.leading_zeros() < bits {
                tag = tag & !u64::from(u32::MAX) | u64::from(self.store(path, tag as u32)?);
                path = EMPTY_PATH;
            }
            let mut any_fits = false;
            for (place, (mask, cost)) in masks.chunks_exact(words).zip(costs).enumerate() {
                let fits = (0..words).fold(0, |clash, word| clash | state[word] & mask[word]) == 0;
                any_fits |= fits;
                let mut counted = None;
                if key > words {
                    let (taken, word) =
                        (plan.copies[placements.start + place], |at| state[words + at]);
                    counted = if fits { plan.counters.after(word, taken) } else { None };
                    if counted.is_none() {
                        continue;
                    }
                }
                // The child is written either way and kept by its count, since `fits` is hard to predict.
                let (at, batch) = (self.batch.len % BATCH, &mut self.batch);
                let keys = &mut batch.keys[..key];
                (0..words).for_each(|word| keys[word][at] = state[word] | mask[word]);
                (words..key).for_each(|word| keys[word][at] = state[word]);
                if let Some((word, counters)) = counted {
                    keys[words + word][at] = counters;
                    let mut take = |&draw: &Draw| {
                        let after = plan.counters.after(|word| keys[words + word][at], draw);
                        after.map(|(word, counters)| keys[words + word][at] = counters).is_some()
                    };
                    if !plan.further[(placements.start + place) as u32].iter().all(&mut take) {
                        continue;
                    }
                }
                batch.losses[at] = loss + cost.loss;
                batch.tags[at] = tag.wrapping_add(u64::from(cost.rank) << 32);
                batch.paths[at] = path << bits | (place as u64 + 1);
                batch.len += usize::from(fits & (loss + cost.loss <= self.allowed));
                if batch.len == BATCH {
                    self.flush(step)?;
                }
            }
            let (at, batch, cost) =
                (self.batch.len % BATCH, &mut self.batch, plan.empty_costs[step]);
            let keys = &mut batch.keys[..key];
            (0..key).for_each(|word| keys[word][at] = state[word] | u64::from(word == 0));
            batch.losses[at] = loss + cost.loss;
            batch.tags[at] = tag.wrapping_add(u64::from(cost.rank) << 32);
            batch.paths[at] = if any_fits { path << bits } else { path };
            batch.len += usize::from(loss + cost.loss <= self.allowed);
            if batch.len == BATCH {
                self.flush(step)?;
            }
        }
        Ok(())
    }

    /// Marks the batch's dead sites, and queues each state within budget at its first free step.
    pub fn flush(&mut self, step: usize) -> Result<(), Limit> {
        if self.batch.len == 0 {
            return Ok(());
        }
        let (words, key, stride) = (self.words(), self.key_words(), self.key_words() + TRAILER);
        let work = mark_dead_sites(&mut self.batch, self.shared.plan, step);
        let batch = &mut self.batch;
        let (mut within, mut count) = ([0u16; BATCH], 0);
        for (at, &loss) in batch.losses[..batch.len].iter().enumerate() {
            within[count % BATCH] = at as u16;
            count += usize::from(loss <= self.allowed);
        }
        batch.len = 0;
        let (keys, record) = (&batch.keys[..key], &mut self.record[..stride]);
        for at in within[..count].iter().map(|&at| usize::from(at) % BATCH) {
            let word = |index: usize| if index < words { keys[index][at] } else { 0 };
            let full = (0..words).take_while(|&index| word(index) == !0).count();
            let shift = word(full).trailing_ones();
            for (index, shifted) in record[..words].iter_mut().enumerate() {
                let pair =
                    u128::from(word(full + index + 1)) << 64 | u128::from(word(full + index));
                *shifted = (pair >> (shift % 64)) as u64;
            }
            (words..key).for_each(|index| record[index] = keys[index][at]);
            let loss = batch.losses[at];
            record[key..].copy_from_slice(&[loss as u64, batch.tags[at], batch.paths[at]]);
            let shard = (hash(&record[..key]) >> 52) as usize & (self.shared.shards - 1);
            self.queues.push(step + 64 * full + shift as usize, shard, record, loss);
        }
        let fresh = self.queues.take_fresh_bytes();
        if fresh > 0 {
            self.claim(fresh)?;
        }
        self.shared.control.spend(work)
    }

    fn finish(&mut self, states: &[u64]) -> Result<(), Limit> {
        let (words, key) = (self.words(), self.key_words());
        for state in states.chunks_exact(key + TRAILER) {
            let Some(unused) = self.shared.plan.counters.final_loss(&state[words..key]) else {
                continue;
            };
            let loss = state[key] as i64 + unused;
            if loss <= self.shared.round.budget && self.finishes.iter().all(|best| loss < best.loss)
            {
                let last = Node { path: state[key + 2], before: state[key + 1] as u32 };
                self.finishes = vec![Finish { loss, last }];
            }
        }
        Ok(())
    }

    /// Stores a full path word. Node 0 is none; the rest are dealt to the threads in turn.
    fn store(&mut self, path: u64, before: u32) -> Result<u32, Limit> {
        if self.nodes.len() == self.nodes.capacity() {
            let more = self.nodes.len() / 2 + 64;
            self.claim(more * size_of::<Node>())?;
            self.nodes.reserve_exact(more);
        }
        let number = self.nodes.len() * self.shared.threads + self.thread + 1;
        self.nodes.push(Node { path, before });
        u32::try_from(number).map_err(|_| Limit::Memory)
    }

    fn claim(&self, bytes: usize) -> Result<(), Limit> {
        let held = self.shared.bytes.fetch_add(bytes, Relaxed) + bytes;
        if held > self.shared.round.memory { Err(Limit::Memory) } else { Ok(()) }
    }
}
