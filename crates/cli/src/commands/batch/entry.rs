//! One line of a batch: a puzzle, or an object that holds one beside its settings.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use clap::Args;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;
use tilewright::MAX_INPUT_BYTES;
use tilewright_service::{Question, Settings};

use crate::args::PuzzleArgs;

/// Names that a puzzle has too, but that say nothing about the question of a line.
const MERE_NOTES: [&str; 4] = ["title", "version", "$schema", "problem"];

/// The names that would change the question: the top-level keys of a puzzle, and its flags, which
/// stand for nested keys such as `board.wrap`.
static PUZZLE_KEYS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let schema: Value = serde_json::from_str(&tilewright::schema()).expect("the schema is JSON");
    let keys = schema["properties"].as_object().expect("a puzzle is a table").keys();
    let command = PuzzleArgs::augment_args(clap::Command::new("batch"));
    let flags = command.get_arguments().filter_map(clap::Arg::get_long);
    let names = keys.map(String::as_str).chain(flags).chain(["obstacles", "pins"]);
    names.filter(|name| !MERE_NOTES.contains(name)).map(|name| name.replace('-', "_")).collect()
});

pub struct Entry<'a> {
    line: &'a [u8],
    fields: BTreeMap<String, Field<'a>>,
}

impl<'a> Entry<'a> {
    /// Fails only if the line is no JSON object, so that any other error can repeat the `id`.
    pub fn parse(line: &'a [u8]) -> Result<Self, String> {
        if line.len() > MAX_INPUT_BYTES {
            return Err("the line is past the limit of 64 MiB".to_owned());
        }
        let line = line.trim_ascii_end();
        let mut json = serde_json::Deserializer::from_slice(line);
        let entry = json.deserialize_map(Self { line, fields: BTreeMap::new() });
        entry.and_then(|entry| json.end().map(|()| entry)).map_err(cause)
    }

    /// As it was written, so that no number loses digits.
    pub fn id(&self) -> Option<&'a RawValue> {
        self.fields.get("id").map(|field| field.value)
    }

    pub fn question(&self) -> Result<Option<Question>, String> {
        let Some(field) = self.fields.get("command") else { return Ok(None) };
        let named = serde_json::from_str(field.value.get()).and_then(serde_json::from_value);
        named.map_err(|error| format!("`command`: {error}"))
    }

    /// Lays what stands beside `puzzle` over the settings of the flags.
    pub fn settings(&self, mut settings: Settings) -> Result<Settings, String> {
        if !self.fields.contains_key("puzzle") {
            return Ok(settings);
        }
        for (name, field) in &self.fields {
            let is_known = matches!(&**name, "id" | "command" | "puzzle")
                || settings.set(name, field.value.get())?;
            if !is_known && PUZZLE_KEYS.contains(&name.replace('-', "_")) {
                return Err(format!(
                    "`{name}` stands beside `puzzle`, but is part of a puzzle: set it inside \
                     `puzzle`, or give the field another name if it is a note of your own"
                ));
            }
        }
        Ok(settings)
    }

    /// The text of the puzzle, and the number of characters that stand before it.
    pub fn puzzle(&self) -> (Cow<'a, [u8]>, usize) {
        match (self.fields.get("puzzle"), self.fields.get("id")) {
            (Some(puzzle), _) => {
                let span = self.span(puzzle.value);
                (self.line[span.clone()].into(), characters(&self.line[..span.start]))
            }
            (None, Some(&id)) => (self.without(id).into(), 0),
            (None, None) => (self.line.into(), 0),
        }
    }

    /// The line with spaces in place of a field and its comma, so that an error keeps its column.
    fn without(&self, field: Field<'_>) -> Vec<u8> {
        let mut before = &self.line[..self.span(field.name).start];
        let mut after = &self.line[self.span(field.value).end..];
        if let Some(rest) = after.trim_ascii_start().strip_prefix(b",") {
            after = rest;
        } else if let Some(rest) = before.trim_ascii_end().strip_suffix(b",") {
            before = rest;
        }
        let spaces = characters(&self.line[before.len()..self.line.len() - after.len()]);
        [before, &vec![b' '; spaces], after].concat()
    }

    fn span(&self, part: &RawValue) -> Range<usize> {
        let start = part.get().as_ptr().addr() - self.line.as_ptr().addr();
        start..start + part.get().len()
    }
}

fn characters(text: &[u8]) -> usize {
    String::from_utf8_lossy(text).chars().count()
}

fn cause(error: serde_json::Error) -> String {
    error.to_string().replace(" at line 1 ", " at ")
}

/// Both parts are slices of the line.
#[derive(Clone, Copy)]
struct Field<'a> {
    name: &'a RawValue,
    value: &'a RawValue,
}

impl<'de> Visitor<'de> for Entry<'de> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a puzzle as one JSON object")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut object: M) -> Result<Self, M::Error> {
        while let Some(name) = object.next_key::<&RawValue>()? {
            let word: String = serde_json::from_str(name.get()).map_err(de::Error::custom)?;
            if self
                .fields
                .insert(word.clone(), Field { name, value: object.next_value()? })
                .is_some()
            {
                return Err(de::Error::custom(format_args!("duplicate field `{word}`")));
            }
        }
        Ok(self)
    }
}
