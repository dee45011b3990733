//! The values that files and flags have given to rows of the table.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::key::{Key, of};
use crate::Result;
use crate::size::{Scale, Size};
use crate::text::Place;

/// A key keeps the first value that it gets, so flags are read before the file that they override.
#[derive(Clone, Default)]
pub(crate) struct Settings(pub(crate) Vec<Setting>);

#[derive(Clone)]
pub(crate) struct Setting {
    pub(crate) key: &'static Key,
    /// Null only where the file has `null` for a number.
    pub(crate) value: Value,
    /// A length becomes a value once the length of a cell is known.
    pub(crate) length: Option<Size>,
    pub(crate) place: Place,
}

impl Setting {
    /// The value, with a length in whole cells.
    pub(crate) fn in_cells(&self, scale: Scale) -> Result<Value> {
        self.length.as_ref().map_or(Ok(self.value.clone()), |it| Ok(scale.position(it)?[0].into()))
    }
}

impl Settings {
    pub(crate) fn extend(&mut self, others: impl IntoIterator<Item = Setting>) {
        for other in others {
            if self.0.iter().all(|it| it.key.name != other.key.name) {
                self.0.push(other);
            }
        }
    }

    /// Sets one of `keys`, for input that has another way to say so.
    pub(crate) fn put(&mut self, keys: &'static [Key], name: &str, value: Value, place: Place) {
        let key = keys.iter().find(|key| key.name == name).expect("the table has that key");
        self.extend((!value.is_null()).then_some(Setting { key, value, length: None, place }));
    }

    pub(crate) fn given(&self) -> impl Iterator<Item = &Setting> + Clone {
        self.0.iter().filter(|it| !it.value.is_null())
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Setting> {
        self.given().find(|it| it.key.name == name)
    }

    pub(crate) fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        self.find(name).map(|it| of(&it.value))
    }
}
