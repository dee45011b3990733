//! Where the threads of a sweep meet after each step.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::{hint, thread};

/// Steps take microseconds, so waiting threads spin: waking a sleeper would cost more than the step.
#[derive(Default)]
pub struct Barrier {
    arrivals: AtomicUsize,
    broken: AtomicBool,
}

impl Barrier {
    /// Waits until `total` arrivals have been counted in all. False if a thread has left instead.
    pub fn wait_for(&self, total: usize) -> bool {
        self.arrivals.fetch_add(1, SeqCst);
        for spins in 0u64.. {
            if self.arrivals.load(SeqCst) >= total || self.broken.load(SeqCst) {
                break;
            }
            if spins < 200 { hint::spin_loop() } else { thread::yield_now() }
        }
        self.arrivals.load(SeqCst) >= total
    }

    /// Frees the others when its holder leaves, by a limit or a panic as well.
    pub fn seat(&self) -> Seat<'_> {
        Seat(self)
    }
}

pub struct Seat<'a>(&'a Barrier);

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.broken.store(true, SeqCst);
    }
}
