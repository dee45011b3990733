//! The flags of the four solving commands.

use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use tilewright::Options;

use crate::progress::ProgressLine;
use crate::{input, interrupt};

/// When `pack` and `stack` stop, unless told otherwise.
pub const ANYTIME_LIMIT: Option<Duration> = Some(Duration::from_secs(30));

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SolvingArgs {
    /// Stop after this long: a decimal, or `none` [default: 30 for pack and stack, else none]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit, allow_negative_numbers = true)]
    time_limit: Option<TimeLimit>,

    /// Search on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    threads: Option<usize>,

    /// Stay within this much memory, such as 200M or 4G [default: half the machine's]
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
struct TimeLimit(Option<Duration>);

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

    /// Runs a search with those options, under a progress line.
    pub fn run<T>(&self, default_limit: Option<Duration>, search: impl FnOnce(Options) -> T) -> T {
        let (options, _line) = ProgressLine::watch(self.options(default_limit));
        search(options)
    }
}

fn time_limit(text: &str) -> Result<TimeLimit, &'static str> {
    if text == "none" {
        return Ok(TimeLimit(None));
    }
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.map(|limit| TimeLimit(Some(limit))).ok_or("give seconds, such as 2.5, or `none`")
}

/// A size such as `200M`, `1.5G` or `512MiB`. The units are powers of 1024.
pub fn byte_size(text: &str) -> Result<u64, &'static str> {
    const FORM: &str = "give a size such as 200M or 4G";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = match unit.to_ascii_uppercase().as_str() {
        "" | "B" => 0,
        "K" | "KB" | "KIB" => 1,
        "M" | "MB" | "MIB" => 2,
        "G" | "GB" | "GIB" => 3,
        "T" | "TB" | "TIB" => 4,
        _ => return Err(FORM),
    };
    let bytes = number.trim().parse::<f64>().map_err(|_| FORM)? * 1024_f64.powi(power);
    if bytes < 1024.0 * 1024.0 {
        return Err("that is less than 1M; give a size such as 200M or 4G");
    }
    Ok(bytes as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_units_and_refuse_slips() {
        assert_eq!(byte_size("200M"), Ok(200 << 20));
        assert_eq!(byte_size("1.5gib"), Ok(3 << 29));
        assert_eq!(byte_size("2097152"), Ok(2 << 20));
        for slip in ["200", "", "M", "-5G", "nan", "inf", "3X"] {
            assert!(byte_size(slip).is_err(), "{slip}");
        }
    }

    #[test]
    fn time_limits_are_decimals_or_none() {
        let read = |text| time_limit(text).map(|limit| limit.0);
        assert_eq!(read("0.25"), Ok(Some(Duration::from_millis(250))));
        assert_eq!(read("none"), Ok(None));
        for slip in ["-1", "nan", "inf", "5m", "1e30"] {
            assert!(read(slip).is_err(), "{slip}");
        }
    }
}
