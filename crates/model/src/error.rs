//! The one error type.

use std::fmt;

use serde::Serialize;

use crate::{Cell, Grid};

/// Why a puzzle cannot be built, read or solved as asked. Its text names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    subject: Subject,
    key: Option<String>,
    piece: Option<String>,
    input: Option<String>,
    /// The line and the column.
    position: Option<(usize, usize)>,
    /// The lines shown below the message.
    excerpt: Option<String>,
}

/// What an [`Error`] is about. With serde it is the `kind` of the program's JSON errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file's or a flag's text cannot be read as what it should be.
    Input,
    /// The puzzle breaks a rule or a stated limit, or cannot be asked this question.
    Puzzle,
    /// The work needs more than the memory limit.
    Memory,
    /// An answer, a shard or a checkpoint is damaged, or belongs to other work.
    Saved,
    /// The system cannot read or write a file.
    Io,
    /// A fault in tilewright itself: a search gave an answer that its own verifier rejects.
    Internal,
}

/// The part of a puzzle that an error is about, so that a reader can point at its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// No part in particular.
    Whole,
    /// A top-level key.
    Key(&'static str),
    /// A key of the piece with this index.
    Piece(usize, &'static str),
    /// The pin with this index.
    Pin(usize),
}

impl Error {
    /// What the error is about.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The key at fault, with its table: `gap`, `board.size` or `piece.count`.
    pub fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    /// The name of the piece at fault.
    pub fn piece(&self) -> Option<&str> {
        self.0.piece.as_deref()
    }

    /// The name of the file, or the flag, whose text is at fault.
    pub fn input(&self) -> Option<&str> {
        self.0.input.as_deref()
    }

    /// The line of that file, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.position.map(|(line, _)| line)
    }

    /// The character of that line, from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.position.map(|(_, column)| column)
    }
}

#[doc(hidden)]
impl Error {
    /// Of the kind [`ErrorKind::Puzzle`].
    pub fn new(message: impl Into<String>) -> Self {
        Self::about(Subject::Whole, message)
    }

    pub fn about(subject: Subject, message: impl Into<String>) -> Self {
        let (kind, message) = (ErrorKind::Puzzle, message.into());
        let key = match subject {
            Subject::Whole => None,
            Subject::Key(key) => Some(key.to_owned()),
            Subject::Piece(_, key) => Some(format!("piece.{key}")),
            Subject::Pin(_) => Some("pin".to_owned()),
        };
        let (piece, input, position, excerpt) = Default::default();
        Self(Box::new(Details { kind, message, subject, key, piece, input, position, excerpt }))
    }

    /// Names the key, unless one is named.
    pub fn of_key(mut self, key: Option<&str>) -> Self {
        self.0.key = self.0.key.take().or(key.map(str::to_owned));
        self
    }

    /// Names the piece, unless one is named.
    pub fn of_piece(mut self, name: Option<&str>) -> Self {
        self.0.piece = self.0.piece.take().or(name.map(str::to_owned));
        self
    }

    pub fn off_grid(cell: Cell, grid: Grid) -> Self {
        let rule = match grid {
            Grid::Hex => {
                ": hexagons in a row are two columns apart, and each row is shifted by one; \
                 for lists of [q, r], use axial coordinates (the key `coordinates`, or --coordinates axial)"
            }
            _ => "",
        };
        Self::new(format!("{cell} is no cell of the {} grid{rule}", grid.name()))
    }

    pub fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Places the error in a file or a flag, perhaps at a line and a column.
    pub fn in_input(mut self, name: String, position: Option<(usize, usize)>) -> Self {
        (self.0.input, self.0.position) = (Some(name), position);
        self.of_kind(ErrorKind::Input)
    }

    pub fn with_excerpt(mut self, excerpt: String) -> Self {
        self.0.excerpt = Some(excerpt);
        self
    }

    pub fn subject(&self) -> Subject {
        self.0.subject
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.input(), self.0.position) {
            (Some(name), Some((line, column))) => write!(f, "{name}:{line}:{column}: ")?,
            (Some(name), None) => write!(f, "{name}: ")?,
            (None, _) => {}
        }
        f.write_str(self.message())?;
        self.0.excerpt.iter().try_for_each(|excerpt| write!(f, "\n{excerpt}"))
    }
}
