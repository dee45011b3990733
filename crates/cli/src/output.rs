//! Standard output.

use std::io::{self, BufWriter, StdoutLock, Write};

use anstream::{AutoStream, ColorChoice};
use serde::Serialize;
use tilewright::Terminal;

use crate::exit::Failure;

const BUFFER_BYTES: usize = 1 << 16;

/// Buffered standard output. Flush it before it is dropped, or an error is lost.
pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock())
}

pub fn print(text: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    let mut out = stdout();
    write_json(&mut out, value)?;
    Ok(out.flush()?)
}

/// One line of JSON.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// The colour and the width of standard output. Pipes and `NO_COLOR` turn colour off.
pub fn terminal() -> Terminal {
    let plain = Terminal::PLAIN.color(AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    console::Term::stdout().size_checked().map_or(plain, |(_, columns)| plain.width(columns.into()))
}
