//! Runs rounds of tries with ever wider beams, so that an answer comes early and no try depends on
//! the clock.

use crate::run::{Control, Limit};

/// The factor on the width after a round that took each thread less than so many steps.
const QUICK_GROWTH: f64 = 4.0;
const QUICK_STEPS: u64 = 1_500_000;
/// The factor for each try after that, and the most for a round of many threads.
const GROWTH: f64 = 1.4;
const MOST_GROWTH: f64 = 3.0;

#[derive(Clone, Copy)]
pub struct Widening {
    width: f64,
    rounds: u64,
}

impl Widening {
    pub fn new() -> Self {
        Self { width: 1.0, rounds: 0 }
    }

    pub fn is_first(&self) -> bool {
        self.rounds == 0
    }

    /// Runs a try on each thread, with the width, random numbers and the number of the thread.
    /// Gives what each found, and the limit that has stopped any.
    pub fn round<T: Send>(
        &mut self,
        control: &Control,
        attempt: impl Fn(usize, &mut fastrand::Rng, usize, &Control) -> (T, Result<(), Limit>) + Sync,
    ) -> (Vec<T>, Result<(), Limit>) {
        let (round, threads) = (control.phase(u64::MAX), control.threads());
        let tries = round.on_each_thread(|thread| {
            let mut random = round.random(self.rounds << 16 | thread as u64);
            attempt(self.width as usize, &mut random, thread, &round)
        });
        let is_quick = round.spent() / (threads as u64) < QUICK_STEPS;
        let growth =
            if is_quick { QUICK_GROWTH } else { GROWTH.powi(threads as i32).min(MOST_GROWTH) };
        (self.width, self.rounds) = (self.width * growth, self.rounds + 1);
        // A round that had nothing to try must cost something too.
        let outcome =
            tries.iter().try_for_each(|&(_, outcome)| outcome).and_then(|()| control.spend(10_000));
        (tries.into_iter().map(|(found, _)| found).collect(), outcome)
    }
}
