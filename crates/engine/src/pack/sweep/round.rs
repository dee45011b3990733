//! What one pass is to do, and what its threads share.

use std::sync::Mutex;
use std::sync::atomic::{AtomicI64, AtomicUsize};

use super::barrier::Barrier;
use super::plan::Plan;
use super::queues::Chunk;
use crate::run::Control;

/// Which states a full beam keeps.
#[derive(Clone, Copy)]
pub enum Aim {
    /// Those that the guide ranks best, with ties broken by the seed.
    Find { seed: u64 },
    /// Those that have lost least. The sweep ends once no state is better than one that was cut.
    Prove,
}

#[derive(Clone, Copy)]
pub struct Round<'a> {
    pub aim: Aim,
    pub width: usize,
    /// Packings that lose more are of no interest.
    pub budget: i64,
    /// For each step, a loss that such packings still have to come; or empty.
    pub ahead: &'a [i64],
    pub memory: usize,
}

pub struct Shared<'a> {
    pub plan: &'a Plan,
    pub round: Round<'a>,
    pub control: &'a Control,
    pub threads: usize,
    pub shards: usize,
    pub barrier: Barrier,
    /// The states of even and of odd steps, by shard.
    pub inboxes: [Vec<Mutex<Vec<Chunk>>>; 2],
    pub steps: Vec<StepTotals>,
    pub bytes: AtomicUsize,
}

/// What the threads tell each other as they come to a step.
pub struct StepTotals {
    pub least_waiting: AtomicI64,
    pub least_cut: AtomicI64,
    pub shards_taken: AtomicUsize,
}
