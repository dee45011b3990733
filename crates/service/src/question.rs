//! A question and its settings as data, for front ends that are told them by name.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::{Value, json};
use tilewright::{
    Answer, Command, Count, Error, FORMAT_VERSION, Options, Puzzle, Reader, Rejection, Verdict,
};

/// A solving command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "each is the library's function of that name")]
pub enum Question {
    Pack,
    Tile,
    Fit,
    Count,
    Apart,
    Stack,
}

/// What a question gives. With serde it is the program's JSON.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Reply {
    /// From `pack`, `tile`, `fit` and `stack`.
    Answer(Box<Answer>),
    /// From `count` and `apart`.
    Count(Box<Count>),
}

impl Question {
    /// The one whose reading of a puzzle suits an answer, which tells a bare picture of letters from a board.
    pub fn of_answer(answer: &Answer) -> Self {
        let is_lettered = match answer.placements().first() {
            Some(sheet) => sheet.letter().is_some(),
            None => answer.command() == Some(Command::Stack),
        };
        match (answer.fit().is_some() || answer.size().is_some(), is_lettered) {
            (true, _) => Self::Fit,
            (false, true) => Self::Stack,
            (false, false) => Self::Pack,
        }
    }

    /// Makes a reader expect the puzzles of this question.
    pub fn reader(self, reader: Reader) -> Reader {
        reader.expect_picture(self == Self::Stack).expect_fit(self == Self::Fit)
    }

    /// A search that keeps a best answer stops after 30 s, unless it is told otherwise.
    pub fn usual_time_limit(self, puzzle: &Puzzle) -> Option<Duration> {
        let is_anytime = match self {
            Self::Pack | Self::Fit | Self::Stack => true,
            Self::Tile => puzzle.minimize().is_some(),
            Self::Count | Self::Apart => false,
        };
        is_anytime.then_some(Duration::from_secs(30))
    }

    /// The rules of a puzzle that have no bearing on it.
    pub fn idle_rules(self, puzzle: &Puzzle) -> Vec<String> {
        let command = match self {
            Self::Pack => Command::Pack,
            Self::Stack => Command::Stack,
            Self::Tile | Self::Fit | Self::Count | Self::Apart => Command::Tile,
        };
        tilewright::idle_rules(puzzle, command)
    }

    /// Calls the library.
    pub fn ask(self, puzzle: &Puzzle, options: &Options) -> Result<Reply, Error> {
        let (answer, count) = (|it| Reply::Answer(Box::new(it)), |it| Reply::Count(Box::new(it)));
        match self {
            Self::Pack => tilewright::pack(puzzle, options).map(answer),
            Self::Tile => tilewright::tile(puzzle, options).map(answer),
            Self::Fit => tilewright::fit(puzzle, options).map(answer),
            Self::Stack => tilewright::stack(puzzle, options).map(answer),
            Self::Count => tilewright::count(puzzle, options).map(count),
            Self::Apart => tilewright::apart(puzzle, options).map(count),
        }
    }
}

/// The program's flags for a search, under the same names. Other fields are passed over.
#[derive(Default, Deserialize)]
pub struct Settings {
    /// `null` is no limit.
    #[serde(default, deserialize_with = "seconds")]
    time_limit: Option<Option<Duration>>,
    work_limit: Option<u64>,
    /// In bytes.
    memory_limit: Option<u64>,
    threads: Option<usize>,
    seed: Option<u64>,
    first: Option<bool>,
    certificate: Option<bool>,
    unique: Option<bool>,
    solutions: Option<usize>,
    start: Option<Answer>,
    shard: Option<(u32, u32)>,
}

impl Settings {
    /// Lays those that are given over some options.
    pub fn apply(self, options: Options) -> Options {
        fn with<T>(options: Options, value: Option<T>, set: fn(Options, T) -> Options) -> Options {
            value.into_iter().fold(options, set)
        }
        let options = with(options, self.time_limit, Options::time_limit);
        let options = with(options, self.work_limit, Options::work_limit);
        let options = with(options, self.memory_limit, Options::memory_limit);
        let options = with(options, self.threads, Options::threads);
        let options = with(options, self.seed, Options::seed);
        let options = with(options, self.first, Options::first);
        let options = with(options, self.certificate, Options::certificate);
        let options = with(options, self.unique, Options::unique);
        let options = with(options, self.solutions, Options::solutions);
        let options = with(options, self.start, Options::start);
        with(options, self.shard, |options, (index, of)| options.shard(index, of))
    }

    /// Whether a count is also to be made up to symmetry.
    pub fn is_unique(&self) -> bool {
        self.unique == Some(true)
    }
}

fn seconds<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Option<Duration>>, D::Error> {
    let limit = Option::<f64>::deserialize(field)?.map(Duration::try_from_secs_f64).transpose();
    limit.map(Some).map_err(|_| de::Error::custom("`time_limit` must be seconds, from 0"))
}

/// What `verify --json` prints.
pub fn verdict_json(result: &Result<Verdict, Rejection>) -> Value {
    let verdict = result.as_ref().ok();
    json!({
        "version": FORMAT_VERSION,
        "accepted": result.is_ok(),
        "proved": verdict.is_some_and(Verdict::is_proved),
        "certified_bound": verdict.and_then(Verdict::certified_bound),
        "stopped_by": verdict.and_then(Verdict::stopped_by),
        "message": result.as_ref().map_or_else(|it| format!("Rejected: {it}."), Verdict::to_string),
    })
}
