//! The keys of a puzzle file as plain data, whether or not they make a puzzle.

use serde_json::{Map, Value, json};
use tilewright_model::Error;

use crate::draft::{Draft, PieceDraft};
use crate::{Document, Result, decode, parts};

/// As for any TOML file: each token costs about 100 bytes to parse.
const MAX_TOKENS: usize = 5_000_000;

#[doc(hidden)]
impl Document {
    /// Writes keys as TOML, unchecked. TOML has no `null`, so such a value is an error.
    pub fn toml_of_keys(keys: &Map<String, Value>) -> Result<String> {
        // The rows of a picture read best one to a line, and lists of cells do not.
        let text = match keys.contains_key("picture") {
            true => toml::to_string_pretty(keys),
            false => toml::to_string(keys),
        };
        text.map_err(|error| Error::new(format!("TOML cannot hold these keys: {error}")))
    }

    /// Whether a file has the header of a table of parts.
    pub fn is_table_of_parts(bytes: &[u8]) -> bool {
        parts::is_meant(bytes)
    }

    /// A table of parts as `parts`, which has the keys of a piece for each row; its `notes`; and whether it `has_height`.
    pub fn keys_of_parts(name: &str, bytes: &[u8]) -> Result<Value> {
        let mut draft = Draft::default();
        parts::read(name, bytes, &mut draft)?;
        let keys = |piece: &PieceDraft| {
            let size = piece.size.as_ref().map(ToString::to_string);
            let mut keys = json!({ "name": piece.name, "size": size });
            piece.settings.given().for_each(|it| keys[it.key.name] = it.value.clone());
            keys
        };
        let has_height = draft.pieces.iter().flat_map(|it| &it.size).any(|it| it.sides() == 3);
        let parts = Vec::from_iter(draft.pieces.iter().map(keys));
        Ok(json!({ "parts": parts, "notes": draft.notes.lines, "has_height": has_height }))
    }

    /// The keys of a file, unchecked. It is `None` unless the file is TOML within the limits.
    pub fn keys_of_toml(bytes: &[u8]) -> Option<Map<String, Value>> {
        let source = decode("", bytes).ok()?;
        let is_small = toml_parser::Source::new(source.text()).lex().nth(MAX_TOKENS).is_none();
        is_small.then(|| toml::from_str(source.text()).ok())?
    }
}
