//! Results as the JSON files of the `tilewright` program.

use std::io::{self, Write};

use serde::{Serialize, de::DeserializeOwned};

use crate::{Answer, Checkpoint, Count, Error, ErrorKind, machine};

/// The memory that each byte of JSON takes once it is read and checked, as measured on a million boxes.
const MEMORY_PER_BYTE: u64 = 6;
/// With fewer bytes, nobody asks how much memory there is.
const SURELY_FITS: u64 = 1 << 20;

/// An [`Answer`], a [`Count`] or a [`Checkpoint`], as a file that every later release reads.
pub trait Saved: Serialize + DeserializeOwned + sealed::Named {
    /// Reads the contents of a file. Errors call it `name`.
    fn read(name: &str, contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        read(name, contents.as_ref())
    }

    /// Writes one line of JSON, in many small writes.
    fn write(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut out, self)?;
        out.write_all(b"\n")
    }
}

fn read<T: Saved>(name: &str, contents: &[u8]) -> Result<T, Error> {
    check_room_to_read(name, contents.len() as u64, None)?;
    tilewright_format::read_saved(name, contents, T::NAME)
}

/// Fails if a result of so many bytes cannot be read and checked within the limit, or else within
/// the memory that the process may have.
#[doc(hidden)]
pub fn check_room_to_read(name: &str, bytes: u64, limit: Option<u64>) -> Result<(), Error> {
    let needed = bytes.saturating_mul(MEMORY_PER_BYTE);
    match (bytes > SURELY_FITS).then(|| limit.unwrap_or_else(machine::usable_memory)) {
        Some(limit) if needed > limit => {
            let (needed, limit) = (needed.div_ceil(1 << 20), limit >> 20);
            let cause =
                format!("it needs about {needed} MiB, past the memory limit of {limit} MiB");
            Err(Error::new(cause).in_input(name.to_owned(), None).of_kind(ErrorKind::Memory))
        }
        _ => Ok(()),
    }
}

impl Saved for Answer {
    /// Of a result of `apart` it reads the best solution.
    fn read(name: &str, contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        read(name, contents.as_ref()).or_else(|error| {
            let found = Count::read(name, &contents).ok().filter(Count::is_apart).ok_or(error)?;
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
