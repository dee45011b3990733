//! The settings of a search. One table gives their flags and help, their fields in a batch and on the
//! page, and their keywords in Python.

use std::time::Duration;

use tilewright::{Answer, Options, Tuning};

use crate::quantities::{TimeLimit, byte_size, shard, time_limit, whole};
use crate::question::Question::{self, Apart, Count, Fit, Pack, Stack, Tile};

const EVERY: [Question; 6] = [Pack, Tile, Fit, Count, Apart, Stack];

/// A setting as it is typed on a command line.
pub struct SettingFlag {
    /// With `_` between its words.
    pub name: &'static str,
    /// One line.
    pub help: &'static str,
    /// What the help calls its value. A switch has an empty one.
    pub value_name: &'static str,
    /// The commands that take it.
    pub questions: &'static [Question],
    /// Sets it from its value, or says what to type instead.
    pub set: fn(&mut Settings, &str) -> Result<(), String>,
}

impl SettingFlag {
    /// Whether every search takes it.
    pub fn is_limit(&self) -> bool {
        self.questions == EVERY
    }
}

/// A row has a setting's help, its name and type, and the library's method that takes it. For a flag,
/// it goes on with the commands that take it, the name of its value, and the reader of that value.
macro_rules! settings {
    ($(
        #[doc = $help:literal]
        $name:ident: $kind:ty => $apply:expr $(, for $questions:expr, $value:literal, $read:expr)?;
    )*) => {
        /// How hard to search. A setting that is `None` has its default.
        #[derive(Clone, Default)]
        pub struct Settings {
            $(#[doc = $help] pub $name: Option<$kind>,)*
            /// The part of the time limit that has already gone, as on reading the puzzle.
            pub time_spent: Duration,
        }

        /// The settings that have a flag.
        pub const FLAGS: &[SettingFlag] = &[$($(SettingFlag {
            name: stringify!($name),
            help: $help.trim_ascii_start(),
            value_name: $value,
            questions: &$questions,
            set: |settings, text| $read(text).map(|value| settings.$name = Some(value)),
        },)?)*];

        impl Settings {
            /// Sets one from its JSON, and says whether there is a setting of this name.
            pub fn set(&mut self, name: &str, json: &str) -> Result<bool, String> {
                match name {
                    $(stringify!($name) => replace(&mut self.$name, name, json).map(|()| true),)*
                    _ => Ok(false),
                }
            }

            fn apply(self, mut options: Options) -> Options {
                $(if let Some(value) = self.$name {
                    options = $apply(options, value);
                })*
                options
            }
        }
    };
}

settings! {
    /// Stop after this many seconds, or never with `none` (by default 30 for pack, fit, stack and --minimize, else none)
    time_limit: TimeLimit => Options::time_limit, for EVERY, "SECONDS", time_limit;
    /// Search on this many threads (by default one for each core)
    threads: usize => Options::threads, for EVERY, "N", whole(1..=1024);
    /// Stay within this much memory, such as 200M or 4G (by default half of what the process may have)
    memory_limit: u64 => Options::memory_limit, for EVERY, "SIZE", byte_size;
    /// Stop after this many steps of search; on one thread, the answer then repeats exactly
    work_limit: u64 => Options::work_limit, for EVERY, "STEPS", whole(0..=u64::MAX);
    /// The seed for all random choices (by default 0)
    seed: u64 => Options::seed, for EVERY, "N", whole(0..=u64::MAX);
    /// Stop at the first answer
    first: bool => Options::first, for [Pack, Stack], "", switch;
    /// Find up to N different packings of the best value or, for `fit`, up to N boards that tie
    solutions: usize => Options::solutions, for [Pack, Fit], "N", whole(1..=10_000);
    /// Put a proof of the bound or of "impossible" in the JSON answer, for `verify` to check
    certificate: bool => Options::certificate, for [Pack, Tile, Fit, Stack], "", switch;
    /// Also count the tilings up to rotations and reflections
    unique: bool => Options::unique, for [Tile, Count], "", switch;
    /// Pick a tiling at random, by --seed; the choice is uniform if the tilings can be counted
    random: bool => Options::random, for [Tile], "", switch;
    /// Split the work into N fixed shards and do only shard I; `merge` adds up their JSON results
    shard: (u32, u32) => |it, (i, n)| Options::shard(it, i, n), for [Count, Apart], "I/N", shard;
    /// Show what each search method cost and gained, on standard error and in the JSON answer
    stats: bool => Options::stats, for [Pack, Tile, Fit, Stack], "", switch;
    /// Other constants for the search, for bench/tune.py
    tuning: Changes => |it, Changes(tuning)| Options::tuning(it, tuning);
    /// An answer to go on from
    start: Answer => Options::start;
}

/// A tuning as its changes to the usual one.
#[derive(Clone, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Changes(Tuning);

impl TryFrom<String> for Changes {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map(Self)
    }
}

impl Settings {
    /// Lays them over a front end's own options. The `usual` time limit holds unless another is set.
    pub fn over(self, options: Options, usual: Option<Duration>) -> Options {
        let limit = self.time_limit.map_or(usual, |limit| limit.0);
        let left = TimeLimit(limit.map(|limit| limit.saturating_sub(self.time_spent)));
        Self { time_limit: Some(left), ..self }.apply(options)
    }
}

fn switch(_: &str) -> Result<bool, String> {
    Ok(true)
}

/// `null` leaves a setting as it was, unless it is one of its values, as for a time limit.
fn replace<T: serde::de::DeserializeOwned>(
    setting: &mut Option<T>,
    name: &str,
    json: &str,
) -> Result<(), String> {
    match serde_json::from_str(json) {
        Ok(value) => *setting = Some(value),
        Err(_) if json == "null" => {}
        Err(error) => {
            let place = format!(" at line {} column {}", error.line(), error.column());
            return Err(format!("`{name}`: {}", error.to_string().trim_end_matches(&place)));
        }
    }
    Ok(())
}
