//! What all requests share.

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use tilewright::{Document, Error, Reader};

/// Why a request cannot be met, in words for the page's user.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadRequest(pub(crate) String);

impl From<Error> for BadRequest {
    fn from(error: Error) -> Self {
        Self(error.to_string())
    }
}

/// Reads the JSON body of a request.
pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, BadRequest> {
    serde_json::from_slice(body).map_err(|error| BadRequest(format!("bad request: {error}")))
}

/// Reads the `puzzle` of a request. The page's user never sees this JSON, so an error has no place.
pub(crate) fn posted_puzzle(json: &RawValue, reader: Reader) -> Result<Document, BadRequest> {
    let read = reader.read("puzzle.json", object_text(json)?);
    read.map_err(|error| BadRequest(error.message().to_owned()))
}

/// The keys of a request's `puzzle`, whether or not they make one.
pub(crate) fn posted_keys(json: &RawValue) -> Result<Map<String, Value>, BadRequest> {
    parse(object_text(json)?.as_bytes())
}

fn object_text(json: &RawValue) -> Result<&str, BadRequest> {
    let refusal = || BadRequest("`puzzle` must be an object with a puzzle file's keys".to_owned());
    Some(json.get()).filter(|text| text.starts_with('{')).ok_or_else(refusal)
}
