//! One call's link between the engines and the world: the clock, the machine and the listener.

use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use tilewright_engine::run::{self as engine, Control, Host, Limits, Scale, Tuning, Turn};

use crate::options::Listener;
use crate::{Cancel, Error, Limit, MethodStats, Options, Progress, machine};

const REPORT_EVERY: Duration = Duration::from_millis(100);
/// With fewer bytes, nobody asks how much memory there is.
const SURELY_FITS: usize = 1 << 20;

/// Hands the state of a search to a listener.
type Notice = Box<dyn Fn(&Listener) + Send>;

pub(crate) struct Run {
    started: Instant,
    cancel: Cancel,
    memory: OnceLock<u64>,
    searches: u64,
    listener: Option<Listener>,
    reports: Mutex<Reports>,
    /// In the order of their first turns; `None` if nobody asks.
    stats: Option<Mutex<Vec<MethodStats>>>,
    tuning: Tuning,
}

struct Reports {
    next: Duration,
    standing: Option<Notice>,
}

impl Run {
    /// Starts the clock.
    pub fn start(options: &Options) -> (Arc<Self>, Control) {
        let run = Arc::new(Self {
            started: Instant::now(),
            cancel: options.cancel.clone(),
            memory: options.memory_limit.map_or_else(OnceLock::new, OnceLock::from),
            searches: options.searches.max(1),
            listener: options.listener.clone(),
            reports: Mutex::new(Reports { next: REPORT_EVERY, standing: None }),
            stats: options.stats.then(Mutex::default),
            tuning: options.tuning.clone().unwrap_or(Tuning::USUAL),
        });
        let threads = if options.threads == 0 { cores() } else { options.threads };
        let limits = Limits {
            time: options.time_limit,
            steps: options.work_limit,
            threads: threads.min(machine::most_threads()),
            seed: options.seed,
            scale: if cfg!(test) { Scale::Miniature } else { Scale::Usual },
        };
        (Arc::clone(&run), Control::new(run, limits))
    }

    /// Each method's turns, and then `rest` with what is left of all `steps` and of the `value`.
    pub fn stats(&self, rest: &'static str, steps: u64, value: u64) -> Vec<MethodStats> {
        let Some(stats) = &self.stats else { return Vec::new() };
        let mut stats = stats.lock().expect("no holder panics").clone();
        let steps = steps.saturating_sub(stats.iter().map(|it| it.steps).sum());
        let value_gain = value.saturating_sub(stats.iter().map(|it| it.value_gain).sum());
        stats.push(MethodStats { method: rest, turns: 1, steps, value_gain, bound_gain: 0 });
        stats
    }

    /// Tells the listener, if there is one and it has not been told just now.
    pub fn report<'a>(&self, progress: impl FnOnce() -> Progress<'a>) {
        self.when_due(|listener, _| {
            listener(&progress());
            true
        });
    }

    /// Leaves a notice that the listener gets again and again, however long the search's turns are.
    pub fn post(&self, notice: impl Fn(&Listener) + Send + 'static) {
        self.reports.lock().expect("no holder panics").standing = Some(Box::new(notice));
    }

    /// `tell` says whether it had anything to tell.
    fn when_due(&self, tell: impl FnOnce(&Listener, Option<&Notice>) -> bool) {
        let Some(listener) = &self.listener else { return };
        let Ok(mut reports) = self.reports.try_lock() else { return };
        if self.elapsed() >= reports.next && tell(listener, reports.standing.as_ref()) {
            reports.next = self.elapsed() + REPORT_EVERY;
        }
    }
}

impl Host for Run {
    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn tick(&self) {
        self.when_due(|listener, notice| notice.inspect(|notice| notice(listener)).is_some());
    }

    fn record(&self, Turn { method, steps, value_gain, bound_gain }: Turn) {
        let Some(stats) = &self.stats else { return };
        let mut stats = stats.lock().expect("no holder panics");
        let place = stats.iter().position(|it| it.method == method).unwrap_or_else(|| {
            stats.push(MethodStats { method, ..MethodStats::default() });
            stats.len() - 1
        });
        let own = &mut stats[place];
        (own.turns, own.steps) = (own.turns + 1, own.steps + steps);
        (own.value_gain, own.bound_gain) =
            (own.value_gain + value_gain, own.bound_gain + bound_gain);
    }

    fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    fn memory(&self) -> usize {
        let bytes = *self.memory.get_or_init(|| machine::usable_memory() / 2 / self.searches);
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }
}

/// Why a question got no answer.
#[derive(Debug)]
pub(crate) enum Halt {
    Limit(engine::Limit),
    Error(Error),
}

impl From<engine::Limit> for Halt {
    fn from(limit: engine::Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Halt {
    /// A limit is an outcome, and no error.
    pub fn limit(self) -> Result<Limit, Error> {
        match self {
            Self::Limit(limit) => Ok(stopped_by(limit)),
            Self::Error(error) => Err(error),
        }
    }
}

/// An engine's limit as the answer names it.
pub(crate) fn stopped_by(limit: engine::Limit) -> Limit {
    match limit {
        engine::Limit::Time => Limit::Time,
        engine::Limit::Memory => Limit::Memory,
        engine::Limit::Work => Limit::Work,
        engine::Limit::Cancelled => Limit::Cancelled,
    }
}

fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}

/// Whether an answer of so many bytes can be held. If not, it gives the end of a sentence about its copies.
pub(crate) fn check_room(bytes: usize, control: &Control) -> Result<(), String> {
    if bytes <= SURELY_FITS || bytes <= control.memory() {
        return Ok(());
    }
    let (needed, limit) = (bytes.div_ceil(1 << 20), control.memory() >> 20);
    Err(format!("need about {needed} MiB, past the memory limit of {limit} MiB"))
}
