//! The one way that time, work, memory and cancellation reach the engines.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{panic, thread};

use super::limits::{Host, Limit, Limits, Scale};
use super::stats::Turn;
use super::tuning::Tuning;

/// The limits of one search, or of one phase of it. Clones share their count of work.
#[derive(Clone)]
pub struct Control {
    host: Arc<dyn Host>,
    budget: Arc<Budget>,
    deadline: Option<Duration>,
    heeds_cancel: bool,
    is_recorded: bool,
    memory_divisor: usize,
    threads: usize,
    seed: u64,
    scale: Scale,
}

struct Budget {
    spent: AtomicU64,
    limit: AtomicU64,
    parent: Option<Arc<Budget>>,
}

impl Budget {
    fn new(limit: u64, parent: Option<Arc<Self>>) -> Arc<Self> {
        Arc::new(Self { spent: AtomicU64::new(0), limit: AtomicU64::new(limit), parent })
    }

    /// Whether this budget, and each that it is a part of, lasts.
    fn spend(&self, steps: u64) -> bool {
        let lasts = self.spent.fetch_add(steps, Relaxed) + steps < self.limit.load(Relaxed);
        self.parent.as_ref().is_none_or(|parent| parent.spend(steps)) && lasts
    }
}

impl Control {
    pub fn new(host: Arc<dyn Host>, limits: Limits) -> Self {
        let Limits { time: deadline, steps, threads, seed, scale } = limits;
        let budget = Budget::new(steps.unwrap_or(u64::MAX), None);
        Self {
            host,
            budget,
            deadline,
            heeds_cancel: true,
            is_recorded: true,
            memory_divisor: 1,
            threads,
            seed,
            scale,
        }
    }

    /// One thread in miniature, with a gigabyte, no clock and no limit on work.
    #[cfg(test)]
    pub fn for_tests(seed: u64) -> Self {
        struct Timeless;
        impl Host for Timeless {
            fn elapsed(&self) -> Duration {
                Duration::ZERO
            }
            fn is_cancelled(&self) -> bool {
                false
            }
            fn memory(&self) -> usize {
                1 << 30
            }
        }
        let limits = Limits { time: None, steps: None, threads: 1, seed, scale: Scale::Miniature };
        Self::new(Arc::new(Timeless), limits)
    }

    /// A phase that also stops, with [`Limit::Work`], after `steps` of its own.
    pub fn phase(&self, steps: u64) -> Self {
        Self { budget: Budget::new(steps, Some(Arc::clone(&self.budget))), ..self.clone() }
    }

    /// A phase that may use this share of the time and of the work that are left.
    pub fn share(&self, share: f64) -> Self {
        let steps = self.budget.limit.load(Relaxed).saturating_sub(self.spent());
        let now = self.host.elapsed();
        let deadline = self.deadline.map(|end| now + end.saturating_sub(now).mul_f64(share));
        Self { deadline, ..self.phase((steps as f64 * share) as u64) }
    }

    /// The same limits, with time kept back for what must follow the search.
    pub fn keeping_back(self, time: Duration) -> Self {
        Self { deadline: self.deadline.map(|end| end.saturating_sub(time)), ..self }
    }

    /// For what must be done so as not to lose an answer. Only the memory limit holds.
    pub fn without_limits(&self) -> Self {
        Self {
            budget: Budget::new(u64::MAX, None),
            deadline: None,
            heeds_cancel: false,
            ..self.clone()
        }
    }

    /// The same limits for a search that is one method of another, and is recorded as that.
    pub fn unrecorded(&self) -> Self {
        Self { is_recorded: false, ..self.clone() }
    }

    pub fn record(&self, turn: Turn) {
        if self.is_recorded {
            self.host.record(turn);
        }
    }

    /// Stops this phase on every thread, as when one of them has found what all were after.
    pub fn end_phase(&self) {
        self.budget.limit.store(0, Relaxed);
    }

    /// The same limits for work that is already one of several threads.
    pub fn on_one_thread(&self) -> Self {
        self.on_threads(1)
    }

    /// The same limits for work that has use for only so many threads.
    pub fn on_threads(&self, threads: usize) -> Self {
        Self { threads, ..self.clone() }
    }

    /// Books work, where a step is about 10 ns, and says whether to stop.
    /// It reads the clock, so small amounts go through a [`Meter`](super::Meter).
    pub fn spend(&self, steps: u64) -> Result<(), Limit> {
        let lasts = self.budget.spend(steps);
        self.host.tick();
        if self.heeds_cancel && self.host.is_cancelled() {
            Err(Limit::Cancelled)
        } else if self.deadline.is_some_and(|deadline| self.host.elapsed() >= deadline) {
            Err(Limit::Time)
        } else if lasts {
            Ok(())
        } else {
            Err(Limit::Work)
        }
    }

    pub fn check(&self) -> Result<(), Limit> {
        self.spend(0)
    }

    /// The steps booked in this phase.
    pub fn spent(&self) -> u64 {
        self.budget.spent.load(Relaxed)
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The bytes that this search may hold.
    pub fn memory(&self) -> usize {
        self.host.memory() / self.memory_divisor
    }

    /// The same limits for one of so many searches that hold memory at once.
    pub fn with_memory_over(&self, searches: usize) -> Self {
        Self { memory_divisor: self.memory_divisor * searches, ..self.clone() }
    }

    pub fn tuning(&self) -> &Tuning {
        self.host.tuning()
    }

    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// Random numbers that depend on the seed and on `stream` alone.
    pub fn random(&self, stream: u64) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.seed ^ stream.wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    /// Runs `work` on each of so many items, with the number of the thread that has taken it, and
    /// gives the results in the order of the items. A limit stops all threads at their next item.
    pub fn for_each_of<T: Send>(
        &self,
        items: usize,
        work: impl Fn(usize, usize) -> Result<T, Limit> + Sync,
    ) -> Result<Vec<T>, Limit> {
        let taken = AtomicUsize::new(0);
        let next = || Some(taken.fetch_add(1, Relaxed)).filter(|&item| item < items);
        let shares = self.on_threads(self.threads.min(items)).on_each_thread(|thread| {
            let done = std::iter::from_fn(next).map(|item| Ok((item, work(item, thread)?)));
            done.collect::<Result<Vec<_>, _>>().inspect_err(|_| taken.store(items, Relaxed))
        });
        let shares = shares.into_iter().collect::<Result<Vec<_>, Limit>>()?;
        let mut results: Vec<_> = shares.into_iter().flatten().collect();
        results.sort_unstable_by_key(|&(item, _)| item);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    /// Runs `work` once on each thread, with its number, and gives the results in that order.
    pub fn on_each_thread<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        thread::scope(|scope| {
            let work = &work;
            let others: Vec<_> = (1..self.threads).map(|n| scope.spawn(move || work(n))).collect();
            let mut results = vec![work(0)];
            for other in others {
                results.push(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
            results
        })
    }
}
