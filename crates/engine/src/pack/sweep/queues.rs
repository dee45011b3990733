//! One thread's waiting states, by step and by shard, in chunks that are used again.

use std::mem;

use super::plan::Plan;

pub type Chunk = Vec<u64>;

pub struct Queues {
    /// No state waits this many steps ahead, so the steps share a ring. A power of two.
    ring: usize,
    shards: usize,
    chunk_words: usize,
    /// The chunk that each queue is filling.
    open: Vec<Chunk>,
    full: Vec<Vec<Chunk>>,
    /// The least loss that waits at each step.
    least_losses: Vec<i64>,
    spare: Vec<Chunk>,
    fresh_bytes: usize,
}

impl Queues {
    pub fn new(plan: &Plan, shards: usize, stride: usize, width: usize) -> Self {
        let ring = ((64 * plan.words).min(plan.steps()) + 1).next_power_of_two();
        Self {
            ring,
            shards,
            chunk_words: stride * width.clamp(16, 128),
            open: vec![Chunk::new(); ring * shards],
            full: vec![Vec::new(); ring * shards],
            least_losses: vec![i64::MAX; ring],
            spare: Vec::new(),
            fresh_bytes: 0,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, step: usize, shard: usize, record: &[u64], loss: i64) {
        let turn = step & (self.ring - 1);
        self.least_losses[turn] = self.least_losses[turn].min(loss);
        let queue = turn * self.shards + shard;
        if self.open[queue].capacity() - self.open[queue].len() < record.len() {
            self.open_chunk(queue);
        }
        self.open[queue].extend_from_slice(record);
    }

    #[cold]
    fn open_chunk(&mut self, queue: usize) {
        let chunk = self.spare.pop().unwrap_or_else(|| {
            self.fresh_bytes += 8 * self.chunk_words;
            Chunk::with_capacity(self.chunk_words)
        });
        let filled = mem::replace(&mut self.open[queue], chunk);
        if !filled.is_empty() {
            self.full[queue].push(filled);
        }
    }

    /// Hands over each shard of a step that has states.
    pub fn drain(&mut self, step: usize, mut deliver: impl FnMut(usize, &mut Vec<Chunk>)) {
        let turn = step & (self.ring - 1);
        self.least_losses[turn] = i64::MAX;
        for shard in 0..self.shards {
            let queue = turn * self.shards + shard;
            if !self.open[queue].is_empty() {
                self.full[queue].push(mem::take(&mut self.open[queue]));
                deliver(shard, &mut self.full[queue]);
            }
        }
    }

    pub fn recycle(&mut self, chunks: &mut Vec<Chunk>) {
        chunks.iter_mut().for_each(Vec::clear);
        self.spare.append(chunks);
    }

    /// The least loss of any waiting state.
    pub fn least_loss(&self) -> i64 {
        self.least_losses.iter().copied().fold(i64::MAX, i64::min)
    }

    /// The bytes allocated since the last call.
    pub fn take_fresh_bytes(&mut self) -> usize {
        mem::take(&mut self.fresh_bytes)
    }
}
