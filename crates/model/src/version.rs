//! The format version that every stored file carries.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The newest format that this release reads, and the one that it writes.
pub const FORMAT_VERSION: u64 = 1;

/// Says why a file of this format version cannot be read, if it cannot.
pub fn check(version: u64) -> Result<(), String> {
    match version {
        FORMAT_VERSION => Ok(()),
        0 => Err("format versions start at 1".to_owned()),
        _ => Err(format!(
            "this file has format version {version}, from a later tilewright; \
             this one reads version {FORMAT_VERSION}, so upgrade it to open the file"
        )),
    }
}

/// A `version` field: writes the current version and refuses a later one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(FORMAT_VERSION)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        check(u64::deserialize(deserializer)?).map(|()| Version).map_err(de::Error::custom)
    }
}
