//! How the program ends: exit statuses, and messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use tilewright::ErrorKind;

/// What a command gives back.
pub type CommandResult = Result<Exit, Failure>;

/// The exit status of a command that did its job.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// There is an answer, be it "impossible" or the best so far.
    Answered = 0,
    /// `verify` rejects the answer.
    Rejected = 1,
    /// A limit or Ctrl-C came before any answer, or before `verify` had checked a certificate.
    NoAnswer = 3,
}

impl Exit {
    pub fn of(is_answered: bool) -> Self {
        if is_answered { Self::Answered } else { Self::NoAnswer }
    }
}

/// Why a command could not do its job.
pub enum Failure {
    /// Bad input or usage, or a file that cannot be written: status 2.
    Message(Box<Message>),
    /// The reader of standard output has had enough, which is no fault.
    ClosedPipe,
}

/// With serde, the `error` that `--json` prints.
#[derive(Serialize)]
pub struct Message {
    kind: ErrorKind,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    /// All of it, for a person.
    #[serde(skip)]
    text: String,
}

impl Failure {
    /// Flags that cannot be followed.
    pub fn new(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Input, message.into())
    }

    /// The same for a text that stands in a line of a file, after so many characters.
    pub fn in_line(mut self, input: &str, line: usize, indent: usize) -> Self {
        if let Self::Message(message) = &mut self {
            (message.input, message.line) = (Some(input.to_owned()), Some(line));
            message.column = message.column.map(|column| column + indent);
        }
        self
    }

    pub fn of_kind(kind: ErrorKind, message: String) -> Self {
        let text = message.clone();
        Self::Message(Box::new(Message {
            kind,
            message,
            input: None,
            line: None,
            column: None,
            text,
        }))
    }
}

impl From<tilewright::Error> for Failure {
    fn from(error: tilewright::Error) -> Self {
        Self::Message(Box::new(Message {
            kind: error.kind(),
            message: error.message().to_owned(),
            input: error.input().map(str::to_owned),
            line: error.line(),
            column: error.column(),
            text: error.to_string(),
        }))
    }
}

/// For writes to standard output. An error of a file must name the file instead.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::of_kind(ErrorKind::Io, format!("cannot write the output: {error}")),
        }
    }
}

pub fn finish(outcome: CommandResult) -> u8 {
    match outcome {
        Ok(exit) => exit as u8,
        Err(Failure::ClosedPipe) => 0,
        Err(Failure::Message(message)) => {
            tell("error", message.text);
            2
        }
    }
}

pub fn warn(message: impl Display) {
    tell("warning", message);
}

fn tell(kind: &str, message: impl Display) {
    let terminal = console::Term::stderr();
    // A progress line may stand there. With standard error closed there is nobody left to tell.
    let _ = terminal.is_term().then(|| terminal.clear_line());
    let _ = writeln!(io::stderr(), "{kind}: {}", safe_lines(&message.to_string()));
}

/// Text that may quote the user's, with its line breaks kept and nothing that drives a terminal.
pub fn safe_lines(text: &str) -> String {
    text.lines().map(tilewright::printable).collect::<Vec<_>>().join("\n")
}
