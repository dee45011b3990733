//! The kinds of value that keys take.

use std::{fmt::Display, iter::repeat, ops::RangeInclusive};

use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};
use tilewright_model::limits::MAX_WEIGHT;
use tilewright_model::{Cell, Error};

use super::tree::{Node, Value};
use crate::Result;
use crate::size::Size;
use crate::table::{CELL, Effect, Key, Setting, Settings, TOP_KEYS, Type, of};
use crate::text::{Line, Place, listed, nearest, quoted};

impl<'a> Node<'a> {
    pub(super) fn place(&self) -> Place {
        self.source.place(self.span.clone())
    }

    pub(super) fn error(&self, cause: impl Display) -> Error {
        self.source.error(self.span.clone(), cause)
    }

    pub(super) fn as_text(&self) -> Option<Line<'_>> {
        let Value::Text(value) = &self.value else {
            return matches!(self.value, Value::Flag).then(|| self.source.whole());
        };
        let written = self.source.text().get(self.span.clone()).unwrap_or_default();
        let openings = ["\"\"\"\n", "'''\n", "\"\"\"", "'''", "\"", "'"];
        let opening = openings.into_iter().find(|opening| written.starts_with(opening));
        Some(self.source.string(value, self.span.start + opening.map_or(0, str::len)))
    }

    pub(super) fn text(&self) -> Result<Line<'_>> {
        self.as_text().ok_or_else(|| self.error("expected text in quotes"))
    }

    /// Text such as `"6x10"`, or a list of lengths.
    pub(super) fn size(&self) -> Result<Size> {
        match (self.as_text(), &self.value) {
            (Some(text), _) => Size::parse(text),
            (None, Value::List(items)) if (2..=3).contains(&items.len()) => Size::of_lengths(
                &items.iter().map(Self::as_written).collect::<Vec<_>>(),
                self.place(),
            ),
            _ => Err(self
                .error("expected a size in quotes, such as \"6x10\", or a list such as [6, 10]")),
        }
    }

    /// A number is taken from the file's own digits, which a float would round.
    pub(super) fn as_written(&self) -> Line<'_> {
        let whole = self.source.whole();
        self.as_text().unwrap_or_else(|| whole.part(&whole.text[self.span.clone()]))
    }

    /// The items of a list. `expected` says what it is a list of.
    pub(super) fn list(&self, expected: &str) -> Result<&[Node<'a>]> {
        self.as_list().ok_or_else(|| self.error(format!("expected {expected}")))
    }

    /// For asking, as an error costs a pass over the file.
    pub(super) fn as_list(&self) -> Option<&[Node<'a>]> {
        match &self.value {
            Value::List(items) => Some(items),
            _ => None,
        }
    }

    pub(super) fn number<T>(&self, range: RangeInclusive<T>) -> Result<T>
    where
        T: Into<u64> + DeserializeOwned + Copy,
    {
        let [least, most] = [*range.start(), *range.end()].map(T::into);
        self.read(Type::Whole(least as i64, most)).map(|it| of(&it))
    }

    /// The value as plain data, if it has this type.
    fn read(&self, takes: Type) -> Result<Json> {
        let (written, is_flag) = (self.as_written().text, matches!(self.value, Value::Flag));
        let each = |types: &mut dyn Iterator<Item = Type>| {
            let items = self.as_list().unwrap_or_default().iter().zip(types);
            items.map(|(item, takes)| item.read(takes)).collect()
        };
        match (self.reading(takes), &self.value) {
            (Some(Type::Truth), _) => Ok(json!(written == "true")),
            (Some(Type::Whole(least, most)), _) => match self.as_integer() {
                Some(number) if (least..=most as i64).contains(&number) => Ok(json!(number)),
                _ => Err(self.error(format!("out of range: expected {}", expected(takes)))),
            },
            (Some(Type::Weight), _) => match self.as_decimal() {
                Some(number) if (0.0..=MAX_WEIGHT).contains(&number) => Ok(json!(number)),
                _ => Err(self.error(format!("out of range: expected {}", expected(takes)))),
            },
            (Some(Type::List(item) | Type::Short(item, ..)), _) => each(&mut repeat(*item)),
            (Some(Type::Pair(items)), _) => each(&mut items.iter().copied()),
            (Some(Type::Named(value)), Value::Table(entries)) => {
                entries.iter().map(|[name, it]| Ok((name.text()?.text, it.read(*value)?))).collect()
            }
            (Some(_), _) => Ok(json!(written)),
            (None, _) => {
                let is_quoted = !is_flag && self.as_text().is_some();
                let is_bare = written.parse::<bool>().is_ok() || written.parse::<f64>().is_ok();
                let advice = if is_quoted && is_bare { ", without quotes" } else { "" };
                Err(self.error(format!("expected {}{advice}", expected(takes))))
            }
        }
    }

    /// The type, or that of its alternatives, that the value looks like.
    fn reading(&self, takes: Type) -> Option<Type> {
        let (text, items) = (self.as_text().map(|it| it.text), self.as_list().map(<[_]>::len));
        let is_bare = matches!(self.value, Value::Other | Value::Flag);
        let is_so = match takes {
            Type::Either(types) => return types.iter().find_map(|&it| self.reading(it)),
            Type::Shared(_, inner) => return self.reading(*inner),
            Type::Text => text.is_some(),
            Type::Truth => is_bare && self.as_written().text.parse::<bool>().is_ok(),
            Type::Length => true,
            Type::Whole(..) => self.as_integer().is_some(),
            Type::Weight => self.as_decimal().is_some(),
            Type::Word(words) => text.is_some_and(|it| words.contains(&it)),
            Type::List(_) => items.is_some(),
            Type::Short(_, least, most) => items.is_some_and(|it| (least..=most).contains(&it)),
            Type::Pair(_) => items == Some(2),
            Type::Table(_) | Type::Named(_) => self.is_table(),
        };
        is_so.then_some(takes)
    }

    fn as_integer(&self) -> Option<i64> {
        match self.value {
            Value::Integer(number) => Some(number),
            Value::Flag => self.source.text().parse().ok(),
            _ => None,
        }
    }

    fn as_decimal(&self) -> Option<f64> {
        match self.value {
            Value::Integer(number) => Some(number as f64),
            Value::Other | Value::Flag => self.as_written().text.replace('_', "").parse().ok(),
            _ => None,
        }
    }

    /// This value for a key that is read by its type. A `null` is none, but is kept in place of a number.
    pub(crate) fn setting(&self, key: &'static Key) -> Result<Option<Setting>> {
        let (value, length) = match (&self.value, key.takes, key.effect) {
            (.., Effect::Own) => return Ok(None),
            (Value::Null, takes, _) if is_number(takes) => (Json::Null, None),
            (Value::Null, ..) => return Ok(None),
            (_, Type::Length, _) => {
                (json!(0), Some(Size::of_lengths(&[self.as_written()], self.place())?))
            }
            (_, takes, _) => (self.read(takes)?, None),
        };
        Ok(Some(Setting { key, value, length, place: self.place() }))
    }

    pub(super) fn cell(&self) -> Result<Cell> {
        self.read(CELL).map(|it| of(&it))
    }

    pub(super) fn cells(&self) -> Result<Vec<Cell>> {
        self.list("a list of cells")?.iter().map(Self::cell).collect()
    }

    /// The rows of a drawing: one string with line breaks, or a list of rows.
    pub(super) fn rows(&self) -> Result<Vec<Line<'_>>> {
        match self.as_text() {
            Some(text) => crate::drawing::collect_rows(text.split('\n')),
            None => {
                let rows =
                    self.list("a drawing: one string with line breaks, or a list of rows")?;
                let not_text = |row: &Node<'_>| {
                    let is_layer = row
                        .as_list()
                        .is_some_and(|rows| rows.iter().all(|it| it.as_text().is_some()));
                    let advice =
                        if is_layer { "; a list of drawings goes in `layers`" } else { "" };
                    row.error(format!("expected a row as text in quotes, such as \"#..\"{advice}"))
                };
                rows.iter().map(|row| row.as_text().ok_or_else(|| not_text(row))).collect()
            }
        }
    }

    /// The value of a key, unless that is `null`.
    pub(super) fn peek(&self, name: &str) -> Option<&Node<'a>> {
        let is_named = |key: &Node<'_>| matches!(&key.value, Value::Text(key) if key == name);
        let [_, value] = self.entries().iter().find(|[key, _]| is_named(key))?;
        Some(value).filter(|it| !matches!(it.value, Value::Null))
    }

    pub(super) fn entries(&self) -> &[[Node<'a>; 2]] {
        if let Value::Table(entries) = &self.value { entries } else { &[] }
    }

    /// Whether it, or anything in it, is written at this byte.
    pub(super) fn holds(&self, at: usize) -> bool {
        let mut inner = self.as_list().unwrap_or(self.entries().as_flattened()).iter();
        self.span.contains(&at) || inner.any(|it| it.holds(at))
    }

    pub(super) fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// Checks that this is a table with no keys but these, and reads those that are read by their type.
    pub(super) fn settings(&self, keys: &'static [Key]) -> Result<Settings> {
        let known = || keys.iter().map(|key| key.name);
        let all_known = || listed(known().filter(|key| !key.starts_with('$')).map(quoted), "and");
        let Value::Table(entries) = &self.value else {
            return Err(self.error(format!("expected a table; its keys are {}", all_known())));
        };
        let (mut seen, mut settings) = (Vec::new(), Settings::default());
        for [key, value] in entries {
            let name = key.text()?.text;
            if seen.contains(&name) {
                return Err(key.error(format!("the key {} is given twice", quoted(name))));
            }
            seen.push(name);
            let Some(row) = keys.iter().find(|key| key.name == name) else {
                let advice = match nearest(name, known()) {
                    _ if TOP_KEYS.iter().any(|key| key.name == name) => {
                        "it belongs at the top level, above the first [table]".to_owned()
                    }
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("the keys here are {}", all_known()),
                };
                return Err(key.error(format!("unknown key {}; {advice}", quoted(name))));
            };
            settings.extend(value.setting(row)?);
        }
        Ok(settings)
    }

    /// Reads the value of a key, if the table has it.
    pub(super) fn get<'n, T>(
        &'n self,
        name: &str,
        read: impl FnOnce(&'n Node<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.peek(name).map(read).transpose()
    }

    /// The tables of a key that may be repeated; a lone table counts as one.
    pub(super) fn tables(&self, name: &str) -> &[Node<'a>] {
        match self.peek(name) {
            None => &[],
            Some(Node { value: Value::List(items), .. }) => items,
            Some(lone) => std::slice::from_ref(lone),
        }
    }
}

fn is_number(takes: Type) -> bool {
    match takes {
        Type::Either(types) => types.iter().copied().any(is_number),
        _ => matches!(takes, Type::Whole(..) | Type::Length | Type::Weight),
    }
}

fn expected(takes: Type) -> String {
    match takes {
        Type::Text | Type::Length => "text in quotes".to_owned(),
        Type::Truth => "true or false".to_owned(),
        Type::Whole(least, most) => format!("a whole number from {least} to {most}"),
        Type::Weight => "a number from 0 to a billion, with no unit".to_owned(),
        Type::Word(words) => listed(words.iter().map(|word| format!("\"{word}\"")), "or"),
        Type::List(_) => "a list".to_owned(),
        Type::Short(_, least, most) => format!("a list of {least} to {most} items"),
        Type::Pair(_) => "a list of 2 items".to_owned(),
        Type::Table(_) | Type::Named(_) => "a table".to_owned(),
        Type::Either(types) => listed(types.iter().copied().map(expected), "or"),
        Type::Shared(name, inner) => format!("a {name}: {}", expected(*inner)),
    }
}
