//! The kinds of value that keys take.

use std::{fmt::Display, ops::RangeInclusive};

use tilewright_model::{Cell, Error, limits::MAX_CELLS, limits::MAX_COUNT};

use super::Key;
use super::tree::{Node, Value};
use crate::Result;
use crate::size::Size;
use crate::text::{Line, Place, choose, listed, nearest, quoted};

impl<'a> Node<'a> {
    pub(super) fn place(&self) -> Place {
        self.source.place(self.span.clone())
    }

    pub(super) fn error(&self, cause: impl Display) -> Error {
        self.source.error(self.span.clone(), cause)
    }

    pub(super) fn as_text(&self) -> Option<Line<'_>> {
        let Value::Text(value) = &self.value else { return None };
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

    pub(super) fn truth(&self) -> Result<bool> {
        let is_bare = matches!(self.value, Value::Other);
        let word = self.as_written().text.parse().ok().filter(|_| is_bare);
        word.ok_or_else(|| self.error("expected true or false, without quotes"))
    }

    /// A number, or text such as `"3mm"`.
    pub(super) fn length(&self) -> Result<Size> {
        Size::of_lengths(&[self.as_written()], self.place())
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
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let expected = || format!("a whole number from {} to {}", range.start(), range.end());
        match self.value {
            Value::Integer(number) => T::try_from(number)
                .ok()
                .filter(|number| range.contains(number))
                .ok_or_else(|| self.error(format!("out of range: expected {}", expected()))),
            Value::Text(_) => Err(self.error(format!("expected {}, without quotes", expected()))),
            _ => Err(self.error(format!("expected {}", expected()))),
        }
    }

    /// A number of copies; `None` for any.
    pub(super) fn count(&self) -> Result<Option<u32>> {
        match &self.value {
            Value::Text(word) if word == "any" => Ok(None),
            Value::Text(_) => Err(self.error("expected \"any\", or a whole number without quotes")),
            _ => self.number(0..=MAX_COUNT).map(Some),
        }
    }

    /// One of a few words.
    pub(super) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        choose(self.as_text().map_or("", |word| word.text), choices)
            .map_err(|cause| self.error(cause))
    }

    pub(super) fn cell(&self) -> Result<Cell> {
        self.cell_from(0)
    }

    pub(super) fn cell_from(&self, least: i32) -> Result<Cell> {
        let expected = "a cell: [row, column] or [row, column, layer]";
        let at = |node: &Node<'_>| node.number(least..=MAX_CELLS as i32);
        match self.list(expected)? {
            [row, column] => Ok(Cell::new(at(row)?, at(column)?)),
            [row, column, layer] => Ok(Cell::in_layer(at(row)?, at(column)?, at(layer)?)),
            _ => Err(self.error(format!("expected {expected}"))),
        }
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

    /// The value of a key, before the other keys are checked.
    pub(super) fn peek(&self, name: &str) -> Option<&Node<'a>> {
        self.entry(name).filter(|node| !matches!(node.value, Value::Null))
    }

    pub(super) fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    pub(super) fn is_null(&self, name: &str) -> bool {
        self.entry(name).is_some() && self.peek(name).is_none()
    }

    fn entry(&self, name: &str) -> Option<&Node<'a>> {
        let Value::Table(entries) = &self.value else { return None };
        let is_named = |key: &Node<'_>| matches!(&key.value, Value::Text(key) if key == name);
        entries.iter().find(|[key, _]| is_named(key)).map(|[_, value]| value)
    }

    /// Checks that this is a table with no keys but the known ones. `outer` are the keys that
    /// belong at the top of the file.
    pub(super) fn check_keys(&self, known: &[Key], outer: &[Key]) -> Result<()> {
        let known = || known.iter().map(|key| key.name);
        let all_known = || listed(known().filter(|key| !key.starts_with('$')).map(quoted), "and");
        let Value::Table(entries) = &self.value else {
            return Err(self.error(format!("expected a table; its keys are {}", all_known())));
        };
        let mut seen = Vec::new();
        for [key, _] in entries {
            let name = key.text()?.text;
            if seen.contains(&name) {
                return Err(key.error(format!("the key {} is given twice", quoted(name))));
            }
            seen.push(name);
            if !known().any(|key| key == name) {
                let advice = match nearest(name, known()) {
                    _ if outer.iter().any(|key| key.name == name) => {
                        "it belongs at the top level, above the first [table]".to_owned()
                    }
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("the keys here are {}", all_known()),
                };
                return Err(key.error(format!("unknown key {}; {advice}", quoted(name))));
            }
        }
        Ok(())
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
