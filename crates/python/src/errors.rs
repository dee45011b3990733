//! Errors as exceptions, and values as JSON.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

pyo3::import_exception!(tilewright._errors, Error);

pub trait Raising<T> {
    /// Makes an error the package's exception, with its kind and its place.
    fn raising(self) -> PyResult<T>;
}

impl<T> Raising<T> for Result<T, tilewright::Error> {
    fn raising(self) -> PyResult<T> {
        self.map_err(|it| {
            let (kind, input) =
                (to_json(&it.kind()).replace('"', ""), it.input().map(str::to_owned));
            Error::new_err((
                it.to_string(),
                kind,
                it.message().to_owned(),
                input,
                it.line(),
                it.column(),
            ))
        })
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("answers are plain data")
}

/// For what the package's own Python has written from its caller's arguments.
pub fn from_json<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        PyValueError::new_err(message.split(" at line ").next().unwrap_or_default().to_owned())
    })
}
