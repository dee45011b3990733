//! The one error type.

/// Why a puzzle cannot be built, read or solved as asked. Its text names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    subject: Subject,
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

#[doc(hidden)]
impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self::about(Subject::Whole, message)
    }

    pub fn about(subject: Subject, message: impl Into<String>) -> Self {
        Self { message: message.into(), subject }
    }

    pub fn subject(&self) -> Subject {
        self.subject
    }
}
