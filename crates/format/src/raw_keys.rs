//! The keys of a puzzle file as plain data, whether or not they make a puzzle.

use serde_json::{Map, Value};
use tilewright_model::Error;

use crate::{Document, Result, decode};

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

    /// The keys of a file, unchecked. It is `None` unless the file is TOML within the limits.
    pub fn keys_of_toml(bytes: &[u8]) -> Option<Map<String, Value>> {
        let source = decode("", bytes).ok()?;
        let is_small = toml_parser::Source::new(source.text()).lex().nth(MAX_TOKENS).is_none();
        is_small.then(|| toml::from_str(source.text()).ok())?
    }
}
