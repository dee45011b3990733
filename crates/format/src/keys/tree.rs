//! TOML and JSON as one tree of values, each with its place.

use std::{borrow::Cow, fmt, ops::Range};

use serde::de::{self, Deserializer as _};
use serde_json::value::RawValue;
use tilewright_model::Error;
use toml::{Spanned, de::DeValue};

use super::slips;
use crate::{Result, Source, Syntax};

/// Lists and tables inside each other. A puzzle needs five.
pub(crate) const MAX_DEPTH: usize = 32;
/// Values in a JSON file, and tokens in a TOML file. Each costs about 100 bytes to parse.
const MAX_ITEMS: usize = 5_000_000;

const TOO_DEEP: &str = "lists and tables are nested past the limit of 32 levels";
const TOO_MANY: &str = "the file is past the limit of 5 million keys, values and separators";

pub(crate) struct Node<'a> {
    pub(super) source: &'a Source,
    pub(super) span: Range<usize>,
    pub(super) value: Value<'a>,
}

pub(super) enum Value<'a> {
    /// Saturated, if it is huge.
    Integer(i64),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    /// Keys, which are text, with their values.
    Table(Vec<[Node<'a>; 2]>),
    Null,
    /// A fraction, a truth value or a date.
    Other,
    /// The text of a flag, which has no quotes to tell its type.
    Flag,
}

impl<'a> Node<'a> {
    pub(crate) fn of_flag(source: &'a Source) -> Self {
        Self { source, span: 0..source.text().len(), value: Value::Flag }
    }
}

pub(super) fn parse(source: &Source, syntax: Syntax) -> Result<Node<'_>> {
    if syntax == Syntax::Toml {
        return parse_toml(source);
    }
    let text = source.text();
    let root = serde_json::from_str(text).map_err(|error| json_error(source, text, &error))?;
    JsonReader { source, items: 0 }.node(root, 0)
}

fn parse_toml(source: &Source) -> Result<Node<'_>> {
    let text = source.text();
    if text.len() > MAX_ITEMS && toml_parser::Source::new(text).lex().nth(MAX_ITEMS).is_some() {
        return Err(source.refuse(TOO_MANY));
    }
    let table = toml::de::DeTable::parse(text).map_err(|error| {
        if let Some((span, cause)) = error.span().and_then(|at| slips::near(text, at.start, false))
        {
            return source.error(span, cause);
        }
        let marked = error.span().and_then(|span| text.get(span));
        let cause = match (error.message().trim_end(), marked) {
            (cause, _) if cause.contains("recurs") => TOO_DEEP,
            ("duplicate key", Some("piece")) => "head each piece with [[piece]], in two brackets",
            ("duplicate key", Some("pin")) => "head each pin with [[pin]], in two brackets",
            (cause, _) if cause.starts_with("string values must be quoted") => {
                "expected a value; text goes in quotes, and a drawing of several lines in \"\"\""
            }
            (cause, _) => cause,
        };
        match error.span() {
            Some(span) => source.error(span, cause),
            None => source.refuse(cause),
        }
    })?;
    from_toml(source, Spanned::new(0..0, DeValue::Table(table.into_inner())), 0)
}

fn from_toml<'a>(source: &'a Source, node: Spanned<DeValue<'a>>, depth: usize) -> Result<Node<'a>> {
    let span = node.span();
    if depth > MAX_DEPTH {
        return Err(source.error(span, TOO_DEEP));
    }
    let child = |node| from_toml(source, node, depth + 1);
    let value = match node.into_inner() {
        DeValue::String(text) => Value::Text(text),
        DeValue::Integer(number) => integer(number.as_str(), number.radix()),
        DeValue::Float(number) => integer(number.as_str(), 10),
        DeValue::Array(items) => Value::List(items.into_iter().map(child).collect::<Result<_>>()?),
        DeValue::Table(table) => {
            let mut entries = Vec::new();
            for (key, value) in table {
                let key = Node { source, span: key.span(), value: Value::Text(key.into_inner()) };
                entries.push([key, child(value)?]);
            }
            entries.sort_by_key(|[key, _]| key.span.start);
            Value::Table(entries)
        }
        _ => Value::Other,
    };
    Ok(Node { source, span, value })
}

/// Programs that keep numbers as floats write 5 as `5.0`.
fn integer<'a>(written: &str, radix: u32) -> Value<'a> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    match i64::from_str_radix(written.strip_suffix(".0").unwrap_or(written), radix) {
        Ok(number) => Value::Integer(number),
        Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => Value::Integer(i64::MAX),
        Err(_) => Value::Other,
    }
}

/// Points at a fault that was found in `part`, a slice of the source.
fn json_error(source: &Source, part: &str, error: &serde_json::Error) -> Error {
    let lines_above = part.split_inclusive('\n').take(error.line().saturating_sub(1));
    let mut at = lines_above.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    if error.is_eof() {
        at = part.trim_end().len();
    }
    at += offset_in(source, part);
    if let Some((span, cause)) = slips::near(source.text(), at, true) {
        return source.error(span, cause);
    }
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    source.error(at..at + 1, format!("not valid JSON: {cause}"))
}

fn offset_in(source: &Source, part: &str) -> usize {
    part.as_ptr().addr() - source.text().as_ptr().addr()
}

/// serde_json gives no positions, but a raw value is a slice of the text. So each list and table
/// is parsed into raw values, and those in turn.
struct JsonReader<'a> {
    source: &'a Source,
    items: usize,
}

impl<'a> JsonReader<'a> {
    fn node(&mut self, raw: &'a RawValue, depth: usize) -> Result<Node<'a>> {
        let (source, text) = (self.source, raw.get());
        let span = offset_in(source, text)..offset_in(source, text) + text.len();
        if depth > MAX_DEPTH {
            return Err(source.error(span, TOO_DEEP));
        }
        let invalid = |error| json_error(source, text, &error);
        let value = match text.as_bytes()[0] {
            b'"' if !text.contains('\\') => Value::Text(text[1..text.len() - 1].into()),
            b'"' => Value::Text(serde_json::from_str::<String>(text).map_err(invalid)?.into()),
            opening @ (b'[' | b'{') => {
                let parser = &mut serde_json::Deserializer::from_str(text);
                let children = parser.deserialize_any(Children).map_err(invalid)?;
                self.items += children.len();
                if self.items > MAX_ITEMS {
                    return Err(source.refuse(TOO_MANY));
                }
                let nodes = children.into_iter().map(|child| self.node(child, depth + 1));
                let nodes = nodes.collect::<Result<Vec<_>>>()?;
                if opening == b'[' { Value::List(nodes) } else { Value::Table(paired(nodes)) }
            }
            b'n' => Value::Null,
            _ => integer(text, 10),
        };
        Ok(Node { source, span, value })
    }
}

fn paired<T>(items: Vec<T>) -> Vec<[T; 2]> {
    let mut items = items.into_iter();
    std::iter::from_fn(|| Some([items.next()?, items.next()?])).collect()
}

/// The items of a list, or the keys and values of a table by turns. Those past the limit are
/// dropped.
struct Children;

impl<'a> de::Visitor<'a> for Children {
    type Value = Vec<&'a RawValue>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a table")
    }

    fn visit_seq<A: de::SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut children = Vec::new();
        while let Some(item) = list.next_element()? {
            children.extend((children.len() <= MAX_ITEMS).then_some::<&RawValue>(item));
        }
        Ok(children)
    }

    fn visit_map<A: de::MapAccess<'a>>(self, mut table: A) -> Result<Self::Value, A::Error> {
        let mut children = Vec::new();
        while let Some((key, value)) = table.next_entry()? {
            if children.len() <= MAX_ITEMS {
                children.extend::<[&RawValue; 2]>([key, value]);
            }
        }
        Ok(children)
    }
}
