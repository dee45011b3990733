//! The one way that time, work, memory, cancellation and progress reach the engines.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};
use std::{fs, panic, thread};

use crate::options::Listener;
use crate::{Cancel, Limit, Options, Progress};

const REPORT_EVERY: Duration = Duration::from_millis(100);
/// How long supervised work has to notice a limit by itself.
const GRACE: Duration = Duration::from_millis(25);
/// More threads than this only cost memory.
const MAX_THREADS: usize = 1024;
/// The memory assumed of a machine that does not tell.
const USUAL_MEMORY: u64 = 8 << 30;

/// The limits of one search, or of one phase of it. Clones share their count of work.
#[derive(Clone)]
pub(crate) struct Control {
    run: Arc<Run>,
    budget: Arc<Budget>,
    deadline: Option<Instant>,
    threads: usize,
}

struct Run {
    cancel: Cancel,
    memory: OnceLock<u64>,
    seed: u64,
    listener: Option<Listener>,
    next_report: Mutex<Instant>,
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
    pub fn new(options: &Options) -> Self {
        let now = Instant::now();
        let run = Run {
            cancel: options.cancel.clone(),
            memory: options.memory_limit.map_or_else(OnceLock::new, OnceLock::from),
            seed: options.seed,
            listener: options.listener.clone(),
            next_report: Mutex::new(now + REPORT_EVERY),
        };
        let threads = match options.threads {
            0 => cores(),
            threads => threads.min(MAX_THREADS),
        };
        let budget = Budget::new(options.work_limit.unwrap_or(u64::MAX), None);
        let deadline = options.time_limit.and_then(|limit| now.checked_add(limit));
        Self { run: Arc::new(run), budget, deadline, threads }
    }

    /// A phase that also stops, with [`Limit::Work`], after `steps` of its own.
    pub fn phase(&self, steps: u64) -> Self {
        Self { budget: Budget::new(steps, Some(Arc::clone(&self.budget))), ..self.clone() }
    }

    /// A phase that may use this share of the time and of the work that are left.
    pub fn share(&self, share: f64) -> Self {
        let steps = self.budget.limit.load(Relaxed).saturating_sub(self.spent());
        let now = Instant::now();
        let deadline =
            self.deadline.map(|end| now + end.saturating_duration_since(now).mul_f64(share));
        Self { deadline, ..self.phase((steps as f64 * share) as u64) }
    }

    /// The same limits, with time kept back for what must follow the search.
    pub fn keeping_back(self, time: Duration) -> Self {
        Self { deadline: self.deadline.map(|end| end.checked_sub(time).unwrap_or(end)), ..self }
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
    /// It reads the clock, so call it every few thousand steps rather than on each.
    pub fn spend(&self, steps: u64) -> Result<(), Limit> {
        let lasts = self.budget.spend(steps);
        if self.run.cancel.is_cancelled() {
            Err(Limit::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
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

    /// The bytes that the whole search may hold.
    pub fn memory(&self) -> usize {
        let bytes = *self.run.memory.get_or_init(|| machine_memory() / 2);
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }

    /// Random numbers that depend on the seed and on `stream` alone.
    pub fn random(&self, stream: u64) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.run.seed ^ stream.wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    /// Tells the listener, if there is one and it has not been told just now.
    pub fn report<'a>(&self, progress: impl FnOnce() -> Progress<'a>) {
        let Some(listener) = &self.run.listener else { return };
        let Ok(mut next) = self.run.next_report.try_lock() else { return };
        if Instant::now() >= *next {
            listener(&progress());
            *next = Instant::now() + REPORT_EVERY;
        }
    }

    /// Runs `work`, which leaves its results where the caller can read them at any moment.
    ///
    /// With a listener, or if the work `is_large`, it gets a thread of its own while this one calls
    /// `report`. One pass over a huge puzzle can outlast a time limit, so work that does not stop
    /// soon after that, or after a cancel, is left behind to stop at its next check.
    pub fn supervise<T: Send + 'static>(
        &self,
        is_large: bool,
        report: impl Fn(),
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Limit> {
        if !is_large && self.run.listener.is_none() {
            return Ok(work());
        }
        let (sender, result) = mpsc::channel();
        let worker = thread::spawn(move || sender.send(work()).is_ok());
        let mut overdue = None;
        loop {
            match (result.recv_timeout(GRACE), overdue) {
                (Ok(result), _) => return Ok(result),
                (Err(RecvTimeoutError::Disconnected), _) => {
                    panic::resume_unwind(worker.join().expect_err("only a panic gives no result"))
                }
                (Err(RecvTimeoutError::Timeout), Some(limit)) => return Err(limit),
                (Err(RecvTimeoutError::Timeout), None) => report(),
            }
            overdue = self.check().err().filter(|&limit| is_large && limit != Limit::Work);
        }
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

fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}

/// The machine's memory, or its container's where that is less.
pub(crate) fn machine_memory() -> u64 {
    static BYTES: OnceLock<u64> = OnceLock::new();
    let first_number = |path: &str| {
        fs::read_to_string(path).ok()?.split_whitespace().find_map(|word| word.parse::<u64>().ok())
    };
    *BYTES.get_or_init(|| {
        let installed = first_number("/proc/meminfo").map_or(USUAL_MEMORY, |kib| kib * 1024);
        first_number("/sys/fs/cgroup/memory.max").map_or(installed, |cap| cap.min(installed))
    })
}
