//! What a row of the table says of a key, and the JSON Schema that follows from it.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use tilewright_model::limits::MAX_WEIGHT;
use tilewright_model::{Board, Fit, Piece, Puzzle, PuzzleBuilder};

use self::Type::*;
use crate::Result;

/// A key of a puzzle file, and perhaps the flag that sets it.
#[derive(Clone, Copy)]
pub struct Key {
    pub(crate) name: &'static str,
    pub(crate) takes: Type,
    meaning: &'static str,
    /// How it is typed on the command line, if it can be.
    pub flag: Option<Flag>,
    pub(crate) effect: Effect,
}

/// How a flag is typed. The text names its value in the help.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flag {
    /// `--name` is true.
    Switch,
    /// `--name` is true, and `--no-name` false.
    YesOrNo,
    /// It replaces its key.
    One(&'static str),
    /// It may be repeated, and adds to its key.
    Many(&'static str),
}

/// What becomes of a key's value. A pair of functions sets the value, and gets it for the writer.
#[derive(Clone, Copy)]
pub(crate) enum Effect {
    /// Code of its own reads it, as for a drawing.
    Own,
    /// It is read by its type, and the reader looks it up.
    Kept,
    Puzzle(fn(PuzzleBuilder, &Value) -> PuzzleBuilder, fn(&Puzzle) -> Value),
    Piece(fn(Piece, &Value) -> Piece, fn(&Piece) -> Value),
    Board(fn(Board, &Value) -> Result<Board>, fn(&Board) -> Value),
    Fit(fn(&mut Fit, &Value), fn(&Fit) -> Value),
}

#[derive(Clone, Copy)]
pub(crate) enum Type {
    Text,
    Truth,
    /// A number, or text such as `"3mm"`. The row's functions see it in whole cells.
    Length,
    Whole(i64, u64),
    /// A decimal number from 0, in the user's own unit.
    Weight,
    Word(&'static [&'static str]),
    List(&'static Type),
    /// A list with a least and a most number of items.
    Short(&'static Type, usize, usize),
    Pair(&'static [Type; 2]),
    Table(&'static [Key]),
    /// A table with any keys.
    Named(&'static Type),
    Either(&'static [Type]),
    /// One that the schema spells out once, under this name.
    Shared(&'static str, &'static Type),
}

pub(super) const fn key(name: &'static str, takes: Type, meaning: &'static str) -> Key {
    Key { name, takes, meaning, flag: None, effect: Effect::Kept }
}

/// A value that was read by its type, as the builder takes it.
pub(crate) fn of<T: DeserializeOwned>(value: &Value) -> T {
    T::deserialize(value).expect("a row's type is that of its function")
}

impl Key {
    pub(super) const fn flag(self, flag: Flag) -> Self {
        Self { flag: Some(flag), ..self }
    }

    pub(super) const fn does(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    /// The name of its flag, without the dashes. A flag that adds to a list is named for one item.
    pub fn flag_name(&self) -> String {
        let is_list = matches!(self.flag, Some(Flag::Many(_)));
        self.name.strip_suffix('s').filter(|_| is_list).unwrap_or(self.name).replace('_', "-")
    }

    /// What it means, as a line of help.
    pub fn help(&self) -> &'static str {
        self.meaning.trim_end_matches('.')
    }

    /// All its values, if those are a few words.
    pub fn words(&self) -> &'static [&'static str] {
        if let Word(words) = self.takes { words } else { &[] }
    }
}

impl Type {
    pub(super) fn schema(self, shared: &mut Map<String, Value>) -> Value {
        let mut all = |types: &[Self]| Vec::from_iter(types.iter().map(|it| it.schema(shared)));
        let list = |items: Value, least: usize, most: usize| json!({ "type": "array", "items": items, "minItems": least, "maxItems": most });
        match self {
            Text => json!({ "type": "string" }),
            Truth => json!({ "type": "boolean" }),
            Length => json!({ "type": ["string", "number"], "minimum": 0 }),
            Whole(least, most) => json!({ "type": "integer", "minimum": least, "maximum": most }),
            Weight => json!({ "type": "number", "minimum": 0, "maximum": MAX_WEIGHT }),
            Word(words) => json!({ "enum": words }),
            List(item) => json!({ "type": "array", "items": item.schema(shared) }),
            Short(item, least, most) => list(item.schema(shared), least, most),
            Pair(items) => list(all(items).into(), 2, 2),
            Named(it) => json!({ "type": "object", "additionalProperties": it.schema(shared) }),
            Either(types) => json!({ "anyOf": all(types) }),
            Shared(name, inner) => {
                let schema = inner.schema(shared);
                shared.insert(name.to_owned(), schema);
                json!({ "$ref": format!("#/definitions/{name}") })
            }
            Table(keys) => {
                let property = |key: &Key| {
                    let mut schema = key.takes.schema(shared);
                    schema["description"] = key.meaning.into();
                    (key.name.to_owned(), schema)
                };
                let properties = Map::from_iter(keys.iter().map(property));
                json!({ "type": "object", "properties": properties, "additionalProperties": false })
            }
        }
    }
}
