//! What all requests share.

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
}

impl BadRequest {
    /// One that is about no key in particular.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { error: cause.into(), key: None, piece: None }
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
        Self { error: error.to_string(), key, piece }
    }
}

/// Reads the JSON body of a request.
pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, BadRequest> {
    serde_json::from_slice(body).map_err(|error| BadRequest::new(format!("bad request: {error}")))
}

/// Reads the `puzzle` of a request.
pub(crate) fn posted_puzzle(json: &RawValue, reader: Reader) -> Result<Document, BadRequest> {
    reader.read(POSTED, object_text(json)?).map_err(BadRequest::without_place)
}

/// The keys of a request's `puzzle`, whether or not they make one.
pub(crate) fn posted_keys(json: &RawValue) -> Result<Map<String, Value>, BadRequest> {
    parse(object_text(json)?.as_bytes())
}

fn object_text(json: &RawValue) -> Result<&str, BadRequest> {
    let refusal = || BadRequest::new("`puzzle` must be an object with a puzzle file's keys");
    Some(json.get()).filter(|text| text.starts_with('{')).ok_or_else(refusal)
}
