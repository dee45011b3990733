//! The one way in which the commands, a batch, the page and Python put a question to the library.

use std::ops::ControlFlow;

use serde::Serialize;
use serde_json::{Value, json};
use tilewright::{
    Answer, Count, Error, FORMAT_VERSION, Options, Puzzle, Rejection, Status, Verdict,
};

use crate::question::Question;
use crate::settings::Settings;

/// A question about a puzzle.
#[derive(Clone)]
pub struct Request<'a> {
    /// What is asked.
    pub question: Question,
    /// What it is asked of.
    pub puzzle: &'a Puzzle,
    /// What the user has said of the search.
    pub settings: Settings,
    /// The front end's own part, such as its way to cancel and its listener.
    pub options: Options,
    /// Is told where the answer may not be the one that the user has in mind.
    pub warn: &'a dyn Fn(&str),
}

/// What a request gives. With serde it is the program's JSON.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Reply {
    /// From `pack`, `tile`, `fit` and `stack`.
    Answer(Box<Answer>),
    /// From `count` and `apart`.
    Count(Box<Count>),
}

impl Reply {
    /// False if a limit came before any answer.
    pub fn is_answered(&self) -> bool {
        match self {
            Self::Answer(answer) => answer.status() != Status::Unknown,
            Self::Count(count) => count.is_complete(),
        }
    }

    /// The answer, or the best solution of `apart`.
    pub fn answer(self) -> Option<Answer> {
        match self {
            Self::Answer(answer) => Some(*answer),
            Self::Count(count) => count.best(),
        }
    }
}

impl Request<'_> {
    /// Searches on the caller's thread.
    pub fn ask(self) -> Result<Reply, Error> {
        let Self { question, puzzle, settings, options, warn } = self;
        question.idle_rules(puzzle).iter().for_each(|line| warn(line));
        let is_unique = settings.unique == Some(true) || question == Question::Apart;
        let options = &settings.over(options, question.usual_time_limit(puzzle));
        let reply = match question {
            Question::Pack => Reply::Answer(tilewright::pack(puzzle, options)?.into()),
            Question::Tile => Reply::Answer(tilewright::tile(puzzle, options)?.into()),
            Question::Fit => Reply::Answer(tilewright::fit(puzzle, options)?.into()),
            Question::Stack => Reply::Answer(tilewright::stack(puzzle, options)?.into()),
            Question::Count => Reply::Count(tilewright::count(puzzle, options)?.into()),
            Question::Apart => Reply::Count(tilewright::apart(puzzle, options)?.into()),
        };
        if matches!(&reply, Reply::Count(count) if count.count().is_some_and(|it| it != "0")) {
            tilewright::counting_cautions(puzzle, is_unique).iter().for_each(|line| warn(line));
        }
        Ok(reply)
    }

    /// Visits each order of a stack, or else each tiling, and tells how the search ended. A list has no
    /// time limit unless one is set.
    pub fn list(self, mut visit: impl FnMut(Answer) -> ControlFlow<()>) -> Result<Answer, Error> {
        let Self { question, puzzle, settings, options, warn } = self;
        question.idle_rules(puzzle).iter().for_each(|line| warn(line));
        let is_unique = settings.unique == Some(true);
        let options = &settings.over(options, None);
        if question == Question::Stack {
            return tilewright::stacks(puzzle, options, visit);
        }
        let mut last = None;
        let ending = tilewright::tilings(puzzle, options, |tiling| *last.insert(visit(tiling)))?;
        if last == Some(ControlFlow::Continue(())) && ending.stopped_by().is_none() {
            tilewright::counting_cautions(puzzle, is_unique).iter().for_each(|line| warn(line));
        }
        Ok(ending)
    }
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
