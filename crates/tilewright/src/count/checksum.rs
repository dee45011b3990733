//! What tells a changed file from the one that was written.
//!
//! It is taken of the values, so a file may be reformatted. Stored files hold it, so a new field must
//! be left out of the JSON where it has its default.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

pub(super) const MISMATCH: &str =
    "its checksum does not match, so it was changed after it was written";

/// The CRC-32 of a value's JSON, without spaces.
pub(super) fn of(value: &impl Serialize) -> String {
    let mut crc = Crc(crc32fast::Hasher::new());
    serde_json::to_writer(BufWriter::new(&mut crc), value).expect("saved work is plain data");
    format!("{:08x}", crc.0.finalize())
}

/// The first release wrote none.
pub(super) fn holds(stored: Option<&str>, value: &impl Serialize) -> bool {
    stored.is_none_or(|stored| stored == of(value))
}

struct Crc(crc32fast::Hasher);

impl Write for Crc {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
