//! What all requests share.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use tilewright::{Document, Error, Reader};

/// What the reader calls the `puzzle` of a request.
const POSTED: &str = "puzzle.json";

/// Why a request cannot be met. With serde it is the body of the reply.
#[derive(Debug, Serialize, thiserror::Error)]
#[error("{error}")]
pub struct BadRequest {
    /// The cause, in words for the page's user.
    error: String,
    /// The key of the puzzle and the piece that are at fault, by which the page finds the field.
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<String>,
    /// The keys and the places in lists that lead to the value at fault, such as `["boards", 1, "size"]`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    path: Vec<Value>,
}

impl BadRequest {
    /// One that is about no key in particular.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { error: cause.into(), key: None, piece: None, path: Vec::new() }
    }

    /// The same with a word of the page's own for what is at fault, in place of a key.
    pub(crate) fn about(self, what: &str) -> Self {
        Self { key: Some(what.to_owned()), ..self }
    }

    /// The page's user never sees the JSON that it posts, so a place in that would tell them nothing.
    pub(crate) fn without_place(error: Error) -> Self {
        let is_posted = error.input() == Some(POSTED);
        let text = if is_posted { error.message().to_owned() } else { error.to_string() };
        Self { error: text, ..error.into() }
    }
}

impl From<Error> for BadRequest {
    fn from(error: Error) -> Self {
        let [key, piece] = [error.key(), error.piece()].map(|it| it.map(str::to_owned));
        Self { error: error.to_string(), key, piece, path: Vec::new() }
    }
}

/// Reads the JSON body of a request.
pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, BadRequest> {
    serde_json::from_slice(body).map_err(|error| BadRequest::new(format!("bad request: {error}")))
}

/// Reads the `puzzle` of a request.
pub(crate) fn posted_puzzle(json: &RawValue, reader: Reader) -> Result<Document, BadRequest> {
    reader.read(POSTED, object_text(json)?).map_err(|error| located(error, json))
}

/// An error about the `puzzle` of a request, with the path to its place.
pub(crate) fn located(error: Error, json: &RawValue) -> BadRequest {
    let place = error.line().zip(error.column()).and_then(|(line, column)| {
        let text = json.get().lines().nth(line - 1)?;
        Some(text[text.char_indices().nth(column - 1)?.0..].as_ptr())
    });
    let holds =
        |it: &RawValue| place.is_some_and(|at| it.get().as_bytes().as_ptr_range().contains(&at));
    let inner = |outer| children(outer).into_iter().find(|(_, it)| holds(it));
    let steps = std::iter::successors(inner(json), |(_, it)| inner(it));
    BadRequest { path: steps.map(|(step, _)| step).collect(), ..BadRequest::without_place(error) }
}

/// The values in an object or a list, each with its key or its place.
fn children(json: &RawValue) -> Vec<(Value, &RawValue)> {
    if let Ok(entries) = serde_json::from_str::<BTreeMap<String, &RawValue>>(json.get()) {
        return entries.into_iter().map(|(key, it)| (key.into(), it)).collect();
    }
    let items: Vec<&RawValue> = serde_json::from_str(json.get()).unwrap_or_default();
    (0..).map(Value::from).zip(items).collect()
}

/// The keys of a request's `puzzle`, whether or not they make one.
pub(crate) fn posted_keys(json: &RawValue) -> Result<Map<String, Value>, BadRequest> {
    parse(object_text(json)?.as_bytes())
}

fn object_text(json: &RawValue) -> Result<&str, BadRequest> {
    let refusal = || BadRequest::new("`puzzle` must be an object with a puzzle file's keys");
    Some(json.get()).filter(|text| text.starts_with('{')).ok_or_else(refusal)
}
