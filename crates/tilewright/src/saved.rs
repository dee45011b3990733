//! Results as the JSON files of the `tilewright` program.

use std::io::{self, Write};

use serde::{Serialize, de::DeserializeOwned};

use crate::{Answer, Checkpoint, Count, Error, ErrorKind};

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

impl Saved for Answer {
    /// Of a result of `apart` it reads the best solution.
    fn read(name: &str, contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        tilewright_format::read_saved(name, contents.as_ref(), <Self as sealed::Named>::NAME)
            .or_else(|error| {
                let found =
                    Count::read(name, &contents).ok().filter(Count::is_apart).ok_or(error)?;
                let cause =
                    "it has no solution, and nothing but another search could check its numbers";
                let none =
                    || Error::new(cause).in_input(name.to_owned(), None).of_kind(ErrorKind::Saved);
                found.best().ok_or_else(none)
            })
    }
}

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
