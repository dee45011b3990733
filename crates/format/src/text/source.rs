//! A named text, and places in it.

use std::{fmt::Display, ops::Range, str::FromStr, sync::Arc};

use tilewright_model::Error;

use super::message::{excerpt, printable};

/// The text of a file or of a flag, with its name. A clone shares the text.
#[derive(Clone, Debug)]
pub struct Source(Arc<Named>);

#[derive(Debug)]
struct Named {
    name: String,
    text: String,
    origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Flag,
    /// A file in UTF-8 or UTF-16.
    Unicode,
    /// Any other file.
    Legacy,
}

const LEGACY: &str = "the file is not UTF-8, so it was read as Windows-1252";

impl Source {
    pub(super) fn new(name: &str, text: String, origin: Origin) -> Self {
        Self(Arc::new(Named { name: name.to_owned(), text, origin }))
    }

    pub(crate) fn flag(name: &str, text: &str) -> Self {
        Self::new(name, text.to_owned(), Origin::Flag)
    }

    /// The name that errors give.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The text, with `\n` between lines.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The lines, without their ends.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.whole().split('\n')
    }

    /// An error that shows the line of a range of bytes, with the range marked.
    pub fn error(&self, span: Range<usize>, cause: impl Display) -> Error {
        let text = self.text();
        let start = (0..=span.start.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        let start = start.unwrap_or(0);
        let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
        let (before, rest) = (&text[line_start..start], &text[start..]);
        let rest = rest.split('\n').next().unwrap_or(rest);
        let line = text[..start].bytes().filter(|&byte| byte == b'\n').count() + 1;
        let position = (self.0.origin != Origin::Flag).then(|| (line, before.chars().count() + 1));
        self.placed(position, cause).with_excerpt(excerpt(line, before, rest, span.len()))
    }

    /// The byte at which an error lies, if it has a place in this text.
    pub(crate) fn offset_of(&self, error: &Error) -> Option<usize> {
        let line = self.lines().nth(error.line()? - 1)?;
        let before = line.text.chars().take(error.column()? - 1).map(char::len_utf8);
        self.has(error).then(|| line.start + before.sum::<usize>())
    }

    pub(crate) fn has(&self, error: &Error) -> bool {
        error.input() == Some(&printable(self.name()))
    }

    /// An error about the text as a whole.
    pub fn refuse(&self, cause: impl Display) -> Error {
        self.placed(None, cause)
    }

    pub(crate) fn placed(&self, position: Option<(usize, usize)>, cause: impl Display) -> Error {
        let cause = match self.0.origin {
            Origin::Legacy => format!("{cause} ({LEGACY})"),
            Origin::Unicode | Origin::Flag => cause.to_string(),
        };
        Error::new(printable(&cause)).in_input(printable(self.name()), position)
    }

    /// Says so if the encoding was assumed, as another would give other letters.
    pub(crate) fn encoding_note(&self) -> Option<String> {
        (self.0.origin == Origin::Legacy).then(|| self.note(LEGACY))
    }

    /// A remark about the text, safe to print.
    pub(crate) fn note(&self, remark: impl Display) -> String {
        printable(&format!("{}: {remark}", self.name()))
    }

    pub(crate) fn place(&self, span: Range<usize>) -> Place {
        Place { source: self.clone(), span }
    }

    pub(crate) fn whole(&self) -> Line<'_> {
        Line { text: self.text(), source: self, start: 0, skipped: None }
    }

    /// The value of a quoted string, whose first character is written at `start`.
    pub(crate) fn string<'a>(&'a self, value: &'a str, start: usize) -> Line<'a> {
        let is_verbatim = self.text().get(start..).is_some_and(|rest| rest.starts_with(value));
        Line { text: value, source: self, start, skipped: (!is_verbatim).then_some(0) }
    }
}

/// What a reader has to say of input that it has read.
#[derive(Clone, Default)]
pub(crate) struct Notes {
    pub(crate) lines: Vec<String>,
    /// The first reading that is most likely not what was meant, for which a new search is refused.
    pub(crate) doubt: Option<Error>,
}

impl Notes {
    pub(crate) fn push(&mut self, line: String) {
        self.lines.push(line);
    }

    pub(crate) fn doubt(&mut self, place: &Place, cause: impl Display) {
        self.doubt.get_or_insert_with(|| place.error(cause));
    }
}

/// A range of a source, kept for an error that may come later.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    source: Source,
    span: Range<usize>,
}

impl Place {
    pub(crate) fn note(&self, remark: impl Display) -> String {
        self.source.note(remark)
    }

    pub(crate) fn error(&self, cause: impl Display) -> Error {
        self.source.error(self.span.clone(), cause)
    }
}

/// A line, or any other stretch of text, that can point at itself.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// The text, with any escapes undone.
    pub text: &'a str,
    pub(crate) source: &'a Source,
    /// Where the text starts in the source; with escapes, where its string does.
    start: usize,
    /// With escapes, the bytes of the string's value that come before the text.
    skipped: Option<u32>,
}

impl<'a> Line<'a> {
    /// An error that marks a range of the bytes of `text`.
    pub fn error(&self, span: Range<usize>, cause: impl Display) -> Error {
        self.source.error(self.locate(span.start)..self.locate(span.end), cause)
    }

    /// An error that marks all of the text.
    pub(crate) fn fault(&self, cause: impl Display) -> Error {
        self.place().error(cause)
    }

    pub(crate) fn place(&self) -> Place {
        self.source.place(self.locate(0)..self.locate(self.text.len()))
    }

    /// The same for `part`, which is a slice of `text`.
    pub(crate) fn part(self, part: &'a str) -> Self {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        match self.skipped {
            None => Self { text: part, start: self.start + offset, ..self },
            Some(skipped) => Self { text: part, skipped: Some(skipped + offset as u32), ..self },
        }
    }

    pub(crate) fn split(self, separator: char) -> impl Iterator<Item = Self> {
        self.text.split_terminator(separator).map(move |part| self.part(part))
    }

    pub(crate) fn words(self) -> impl Iterator<Item = Self> {
        self.text.split_whitespace().map(move |word| self.part(word))
    }

    pub(crate) fn trim(self) -> Self {
        self.part(self.text.trim())
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// The text as a whole number from 0 to `most`. `meaning` says what it counts.
    pub(crate) fn number<T>(&self, most: T, meaning: &str) -> Result<T, Error>
    where
        T: FromStr + PartialOrd + Display,
    {
        let number = self.text.parse().ok().filter(|_| !self.text.starts_with('-'));
        let number = number.filter(|number| *number <= most);
        number.ok_or_else(|| self.fault(format!("expected {meaning}, from 0 to {most}")))
    }

    /// Where a byte of `text` is written in the source.
    fn locate(&self, offset: usize) -> usize {
        let Some(skipped) = self.skipped else { return self.start + offset };
        let text = self.source.text();
        let (mut at, mut left) = (self.start, skipped as usize + offset);
        while left > 0 && at < text.len() {
            let (written, meant) = match text.as_bytes()[at] {
                b'\\' => escape_lengths(&text[at + 1..]),
                _ => (1, 1),
            };
            (at, left) = (at + written, left.saturating_sub(meant));
        }
        at
    }
}

/// The bytes that a TOML or JSON escape takes up and stands for, from what follows its backslash.
fn escape_lengths(rest: &str) -> (usize, usize) {
    let digits = match rest.chars().next() {
        Some('x') => 2,
        Some('u') => 4,
        Some('U') => 8,
        Some(' ' | '\t' | '\n') => return (1 + rest.len() - rest.trim_start().len(), 0),
        _ => return (2, 1),
    };
    let code = rest.get(1..=digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
    // Each half of a surrogate pair stands for two of its four bytes.
    (2 + digits, code.and_then(char::from_u32).map_or(2, char::len_utf8))
}
