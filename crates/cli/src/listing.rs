//! Answers as JSON Lines, as they are found.

use std::io::{self, Write};

use tilewright::{Answer, Command, Limit, Solution};

use crate::exit::Exit;
use crate::output;

pub struct JsonLines {
    /// Whether each line waits for the next, so that the last can say that a limit cut the list short.
    holds_back: bool,
    held: Option<Answer>,
}

impl JsonLines {
    pub fn new(has_limit: bool) -> Self {
        Self { holds_back: has_limit, held: None }
    }

    pub fn push(&mut self, out: &mut impl Write, answer: Answer) -> io::Result<()> {
        let due = if self.holds_back { self.held.replace(answer) } else { Some(answer) };
        due.map_or(Ok(()), |answer| output::write_json(out, &answer))
    }

    /// Where all lines are out already, one more says what stopped the list.
    pub fn end(
        self,
        out: &mut impl Write,
        command: Command,
        limit: Option<Limit>,
    ) -> io::Result<Exit> {
        let last = match self.held {
            Some(mut answer) => {
                answer.solution_mut().stopped_by = limit;
                Some(answer)
            }
            None => limit.map(|limit| Answer::new(command, Solution::stopped(limit))),
        };
        last.map_or(Ok(Exit::Answered), |it| output::write_json(out, &it).map(|()| Exit::of(&it)))
    }
}
