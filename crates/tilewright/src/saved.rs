//! Results as the JSON files of the `tilewright` program.

use std::io::{self, Write};

use serde::{Serialize, de::DeserializeOwned};

use crate::{Answer, Checkpoint, Count, Error};

/// An [`Answer`], a [`Count`] or a [`Checkpoint`], as a file that every later release reads.
pub trait Saved: Serialize + DeserializeOwned + sealed::Named {
    /// Reads the contents of a file. Errors call it `name`.
    fn read(name: &str, contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        tilewright_format::read_saved(name, contents.as_ref(), Self::NAME)
    }

    /// Writes one line of JSON, in many small writes.
    fn write(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut out, self)?;
        out.write_all(b"\n")
    }
}

impl Saved for Answer {}
impl Saved for Count {}
impl Saved for Checkpoint {}

mod sealed {
    pub trait Named {
        /// What a message calls it.
        const NAME: &str;
    }

    impl Named for super::Answer {
        const NAME: &str = "an answer";
    }

    impl Named for super::Count {
        const NAME: &str = "a shard's result";
    }

    impl Named for super::Checkpoint {
        const NAME: &str = "a checkpoint";
    }
}
