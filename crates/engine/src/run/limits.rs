//! What the caller of a search decides, and what it tells the search of the world.

use std::time::Duration;

use super::stats::Turn;
use super::tuning::Tuning;

/// What ended a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
    Work,
    Cancelled,
}

/// All that a search knows of the machine.
pub trait Host: Send + Sync {
    /// The time since the call began.
    fn elapsed(&self) -> Duration;

    /// Called every few thousand steps, on any thread, so that the host can report progress.
    fn tick(&self) {}

    /// Called after each turn of a method.
    fn record(&self, _: Turn) {}

    fn tuning(&self) -> &Tuning {
        static USUAL: Tuning = Tuning::USUAL;
        &USUAL
    }

    /// Whether the caller has asked the search to stop.
    fn is_cancelled(&self) -> bool;

    /// The bytes that the whole search may hold.
    fn memory(&self) -> usize;
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Option<Duration>,
    pub steps: Option<u64>,
    pub threads: usize,
    pub seed: u64,
    pub scale: Scale,
}

/// Tests run in miniature, so that puzzles which a plain solver can check go down every path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Usual,
    Miniature,
}

/// A size at which an engine changes its ways.
#[derive(Clone, Copy)]
pub struct Threshold<T> {
    pub usual: T,
    pub miniature: T,
}

impl<T> Threshold<T> {
    #[inline(always)]
    pub fn at(self, scale: Scale) -> T {
        match scale {
            Scale::Usual => self.usual,
            Scale::Miniature => self.miniature,
        }
    }
}
