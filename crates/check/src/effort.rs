//! The limits on checking a proof, and the count of the work and memory that it takes.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::{panic, thread};

use tilewright_model::Limit;

use crate::exact::exact;
use crate::verdict::Rejection;

/// The host is asked whether to go on about once in this many steps.
const STEPS_PER_QUESTION: u64 = 1 << 16;

/// What a caller allows the verifier.
pub trait Host: Sync {
    /// At least 1.
    fn threads(&self) -> usize;

    /// The bytes that tables and states may take.
    fn memory(&self) -> usize;

    /// Books steps of about 10 ns, with `done` of the proof's `size` checked. Any thread may call it.
    fn spend(&self, steps: u64, done: u64, size: u64) -> Result<(), Limit>;
}

/// One thread and a gibibyte, for as long as it takes.
pub(crate) struct Patient;

impl Host for Patient {
    fn threads(&self) -> usize {
        1
    }

    fn memory(&self) -> usize {
        1 << 30
    }

    fn spend(&self, _: u64, _: u64, _: u64) -> Result<(), Limit> {
        Ok(())
    }
}

/// Why a proof was not followed to its end.
pub(crate) enum Halt {
    Wrong(Rejection),
    Limit(Limit),
}

impl From<Rejection> for Halt {
    fn from(rejection: Rejection) -> Self {
        Self::Wrong(rejection)
    }
}

pub(crate) type Checked<T> = Result<T, Halt>;

pub(crate) struct Effort<'a> {
    host: &'a dyn Host,
    steps: AtomicU64,
    done: AtomicU64,
    size: u64,
    held: Arc<AtomicUsize>,
}

#[exact]
impl<'a> Effort<'a> {
    /// `size` is what [`Self::advance`] adds up to.
    pub fn new(host: &'a dyn Host, size: u64) -> Self {
        Self { host, steps: 0.into(), done: 0.into(), size, held: Arc::default() }
    }

    pub fn spend(&self, steps: usize) -> Checked<()> {
        if self.steps.fetch_add(steps as u64, Relaxed) + (steps as u64) < STEPS_PER_QUESTION {
            return Ok(());
        }
        let (steps, done) = (self.steps.swap(0, Relaxed), self.done.load(Relaxed));
        self.host.spend(steps, done, self.size).map_err(Halt::Limit)
    }

    pub fn advance(&self, by: u64) {
        self.done.fetch_add(by, Relaxed);
    }

    /// Memory that counts against the limit until the claim is dropped.
    pub fn claim(&self, bytes: usize) -> Checked<Claim> {
        let mut claim = Claim { held: Arc::clone(&self.held), limit: self.host.memory(), bytes: 0 };
        claim.grow(bytes).map(|()| claim)
    }

    pub fn threads(&self) -> usize {
        self.host.threads()
    }

    pub fn memory(&self) -> usize {
        self.host.memory()
    }
}

/// Runs `work` on so many threads, each with its number, and gives all results or a failure.
pub(crate) fn on_threads<T: Send>(
    threads: usize,
    work: impl Fn(usize) -> Checked<T> + Sync,
) -> Checked<Vec<T>> {
    thread::scope(|scope| {
        let work = &work;
        let others: Vec<_> = (1..threads).map(|number| scope.spawn(move || work(number))).collect();
        let first = work(0);
        let others =
            others.into_iter().map(|t| t.join().unwrap_or_else(|e| panic::resume_unwind(e)));
        [first].into_iter().chain(others).collect()
    })
}

pub(crate) struct Claim {
    held: Arc<AtomicUsize>,
    limit: usize,
    bytes: usize,
}

#[exact]
impl Claim {
    pub fn grow(&mut self, bytes: usize) -> Checked<()> {
        let within = |held: usize| held.checked_add(bytes).filter(|&held| held <= self.limit);
        self.held.fetch_update(Relaxed, Relaxed, within).map_err(|_| Halt::Limit(Limit::Memory))?;
        self.bytes += bytes;
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.held.fetch_sub(self.bytes, Relaxed);
    }
}
