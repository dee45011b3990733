//! How hard to search. Nothing here changes the question.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tilewright_engine::run::Tuning;

use crate::{Answer, Checkpoint, Progress};

pub(crate) type Listener = Arc<dyn Fn(&Progress<'_>) + Send + Sync>;
type Warner = Arc<dyn Fn(&str) + Send + Sync>;
type Saver = Arc<dyn Fn(&Checkpoint) + Send + Sync>;

/// Limits and wishes for a search. The default has no time limit and uses all cores.
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(crate) time_limit: Option<Duration>,
    pub(crate) work_limit: Option<u64>,
    pub(crate) memory_limit: Option<u64>,
    pub(crate) searches: u64,
    pub(crate) threads: usize,
    pub(crate) seed: u64,
    pub(crate) cancel: Cancel,
    pub(crate) listener: Option<Listener>,
    pub(crate) first: bool,
    pub(crate) certificate: bool,
    /// Whether a certificate is its steps alone, with no weights to draw.
    pub(crate) steps_only: bool,
    pub(crate) colouring: bool,
    pub(crate) unique: bool,
    pub(crate) random: bool,
    pub(crate) stats: bool,
    pub(crate) tuning: Option<Tuning>,
    pub(crate) solutions: usize,
    pub(crate) start: Option<Answer>,
    pub(crate) shard: Option<(u32, u32)>,
    pub(crate) saver: Option<Saver>,
    warner: Option<Warner>,
    pub(crate) resume: Option<Arc<Checkpoint>>,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this long, with the best answer so far.
    pub fn time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: limit.into(), ..self }
    }

    /// Stops after this many steps of some nanoseconds each, whatever the clock says.
    ///
    /// With one thread and no time limit, the same seed then gives the same answer every time.
    /// What a step achieves may change between releases.
    pub fn work_limit(self, steps: impl Into<Option<u64>>) -> Self {
        Self { work_limit: steps.into(), ..self }
    }

    /// Keeps the search within this many bytes. The default is half of what the process may
    /// have: the machine's memory, or less under a container's limit or a `ulimit`.
    pub fn memory_limit(self, bytes: impl Into<Option<u64>>) -> Self {
        Self { memory_limit: bytes.into(), ..self }
    }

    /// Makes the default memory limit a share for one of so many searches that run at once.
    #[doc(hidden)]
    pub fn one_of(self, searches: usize) -> Self {
        Self { searches: searches as u64, ..self }
    }

    /// Uses this many threads; 0, the default, means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Seeds the random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Lets another thread stop the search through this handle.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Calls `listener` as the search goes on, about ten times a second at most, on any thread.
    pub fn on_progress(self, listener: impl Fn(&Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Makes `pack` and `stack` stop at their first answer.
    pub fn first(self, first: bool) -> Self {
        Self { first, ..self }
    }

    /// Makes `pack`, `tile` and `stack` put all that [`verify`](crate::verify) needs to prove their claims in
    /// the answer.
    pub fn certificate(self, certificate: bool) -> Self {
        Self { certificate, ..self }
    }

    /// Makes `tile` give weights to draw, but only where a colouring is its reason for "impossible".
    #[doc(hidden)]
    pub fn colouring(self, colouring: bool) -> Self {
        Self { colouring, ..self }
    }

    /// Makes `count` also count up to symmetry, and `tilings` give one tiling of each class.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Makes `tile` draw its tiling by the [`seed`](Self::seed). Each has the same chance if they can be counted
    /// within the work limit, or with none in a billion steps: see [`Answer::is_uniform`].
    pub fn random(self, random: bool) -> Self {
        Self { random, ..self }
    }

    /// Makes `pack` look for this many different packings of the best value, and `fit` for as many
    /// boards of the least area or volume.
    pub fn solutions(self, solutions: usize) -> Self {
        Self { solutions, ..self }
    }

    /// Puts in the answer what each method of the search cost and gained: see [`Answer::stats`].
    pub fn stats(self, stats: bool) -> Self {
        Self { stats, ..self }
    }

    /// Steers the search for a packing by other constants, or leaves it one method alone.
    #[doc(hidden)]
    pub fn tuning(self, tuning: Tuning) -> Self {
        Self { tuning: Some(tuning), ..self }
    }

    /// Makes `pack` go on from this packing; its answer is never worse.
    pub fn start(self, packing: Answer) -> Self {
        Self { start: Some(packing), ..self }
    }

    /// For a question on the way to another, whose certificate nobody will draw.
    pub(crate) fn for_part() -> Self {
        Self { steps_only: true, ..Self::new() }
    }

    /// Makes `count` or `apart` do share `index`, from 1, of `of` fixed shares of the work.
    /// [`merge`](crate::merge) adds up their results.
    pub fn shard(self, index: u32, of: u32) -> Self {
        Self { shard: Some((index, of)), ..self }
    }

    /// Makes `count` or `apart` call `save` about once a second, when a limit stops it, and at its end.
    pub fn on_checkpoint(self, save: impl Fn(&Checkpoint) + Send + Sync + 'static) -> Self {
        Self { saver: Some(Arc::new(save)), ..self }
    }

    /// Calls `warn` with what a user should know and the result does not say, such as that a
    /// checkpoint is large or leaves out some work.
    pub fn on_warning(self, warn: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { warner: Some(Arc::new(warn)), ..self }
    }

    pub(crate) fn warn(&self, warning: &str) {
        self.warner.iter().for_each(|warn| warn(warning));
    }

    /// Makes `count` or `apart` go on from a checkpoint of the same puzzle, shard and choice of `unique`.
    pub fn resume(self, checkpoint: Checkpoint) -> Self {
        Self { resume: Some(Arc::new(checkpoint)), ..self }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("time_limit", &self.time_limit)
            .field("work_limit", &self.work_limit)
            .field("memory_limit", &self.memory_limit)
            .field("threads", &self.threads)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

/// A handle that stops searches from outside. Its clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A handle that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds this handle to stop and give its best answer so far.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Self::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
