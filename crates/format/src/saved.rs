//! Saved results: answers, counts and checkpoints, all in JSON.

use serde::de::DeserializeOwned;
use tilewright_model::ErrorKind;

use crate::{MAX_INPUT_BYTES, Result, Source, decode};

/// The most bytes that a saved answer may have. That of the largest board is longer than any puzzle.
pub const MAX_SAVED_BYTES: usize = 1 << 30;

/// Reads a result. `what` is its name in a message, such as "an answer".
pub fn read_saved<T: DeserializeOwned>(name: &str, bytes: &[u8], what: &str) -> Result<T> {
    if bytes.len() <= MAX_INPUT_BYTES {
        let source = decode(name, bytes).map_err(|error| error.of_kind(ErrorKind::Saved))?;
        return from_json(&source, source.text().as_bytes(), what);
    }
    // Only a program writes so much, so the bytes are UTF-8 and need no copy.
    let source = decode(name, b"")?;
    if bytes.len() > MAX_SAVED_BYTES {
        return Err(source.refuse("it is past the limit of 1 GiB").of_kind(ErrorKind::Saved));
    }
    from_json(&source, bytes, what)
}

pub(crate) fn from_json<T: DeserializeOwned>(
    source: &Source,
    json: &[u8],
    what: &str,
) -> Result<T> {
    serde_json::from_slice(json).map_err(|error| {
        let full = error.to_string();
        let cause = match full.rsplit_once(" at line ").map_or(&*full, |(cause, _)| cause) {
            "trailing characters" => "more text follows it; of JSON Lines, give one line at a time",
            cause if cause.starts_with("unknown variant `complete`") => {
                "it is a count, with no placements"
            }
            cause => &cause[..cause.floor_char_boundary(200)],
        };
        let position = (error.line() > 0).then(|| (error.line(), error.column().max(1)));
        let cause = format!("cannot read this as {what} in JSON: {cause}");
        source.placed(position, cause).of_kind(ErrorKind::Saved)
    })
}
