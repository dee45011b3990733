//! The six questions, for front ends that are told them by name.

use std::time::Duration;

use serde::Deserialize;
use tilewright::{Answer, Command, Puzzle, Reader};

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
    pub(crate) fn usual_time_limit(self, puzzle: &Puzzle) -> Option<Duration> {
        let is_anytime = match self {
            Self::Pack | Self::Fit | Self::Stack => true,
            Self::Tile => puzzle.minimize().is_some(),
            Self::Count | Self::Apart => false,
        };
        is_anytime.then_some(Duration::from_secs(30))
    }

    /// The rules of a puzzle that have no bearing on it.
    pub(crate) fn idle_rules(self, puzzle: &Puzzle) -> Vec<String> {
        let command = match self {
            Self::Pack => Command::Pack,
            Self::Stack => Command::Stack,
            Self::Tile | Self::Fit | Self::Count | Self::Apart => Command::Tile,
        };
        tilewright::idle_rules(puzzle, command)
    }
}
