//! The flags of the solving commands.

use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use tilewright::Options;

use super::quantities::{byte_size, time_limit};
use crate::progress::ProgressLine;
use crate::{input, interrupt};

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SolvingArgs {
    /// Stop after this long: a decimal, or `none` [default: 30 for pack, fit, stack and --minimize, else none]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| time_limit(text).map(TimeLimit))]
    time_limit: Option<TimeLimit>,

    /// Search on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    pub threads: Option<usize>,

    /// Stay within this much memory, such as 200M or 4G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = byte_size)]
    memory_limit: Option<u64>,

    /// Stop after this many steps of search; on one thread, the answer then repeats exactly
    #[arg(long, value_name = "STEPS")]
    work_limit: Option<u64>,

    /// Seed the random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Print the answer as JSON
    #[arg(long, help_heading = "Output")]
    pub json: bool,
}

#[derive(Clone, Copy)]
pub struct TimeLimit(pub Option<Duration>);

impl SolvingArgs {
    /// The options that the flags ask for. From here on, Ctrl-C cancels the search.
    pub fn options(&self, default_limit: Option<Duration>) -> Options {
        let limit = self.time_limit.map_or(default_limit, |limit| limit.0);
        Options::new()
            .time_limit(limit.map(|limit| limit.saturating_sub(input::time_spent())))
            .work_limit(self.work_limit)
            .memory_limit(self.memory_limit)
            .threads(self.threads.unwrap_or(0))
            .seed(self.seed)
            .cancel(interrupt::on_interrupt())
    }

    /// Whether a flag sets a limit.
    pub fn has_limit(&self) -> bool {
        self.time_limit.is_some_and(|it| it.0.is_some())
            || self.work_limit.or(self.memory_limit).is_some()
    }

    /// Runs a search with those options, under a progress line.
    pub fn run<T>(&self, default_limit: Option<Duration>, search: impl FnOnce(Options) -> T) -> T {
        let (options, _line) = ProgressLine::watch(self.options(default_limit));
        search(options)
    }
}
