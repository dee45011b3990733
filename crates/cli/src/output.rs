//! Standard output.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use serde::Serialize;
use tilewright::Terminal;

use crate::exit::Failure;

const BUFFER_BYTES: usize = 1 << 16;

static HAS_PRINTED_JSON: AtomicBool = AtomicBool::new(false);

/// Buffered standard output. Flush it before it is dropped, or an error is lost.
pub fn stdout() -> BufWriter<AutoStream<StdoutLock<'static>>> {
    // Escapes pass as they are, but for an old Windows console, whose own calls set its colours.
    BufWriter::with_capacity(BUFFER_BYTES, AutoStream::always(io::stdout().lock()))
}

pub fn print(text: &str) -> Result<(), Failure> {
    let mut out = stdout();
    out.write_all(text.as_bytes())?;
    Ok(out.flush()?)
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    let mut out = stdout();
    write_json(&mut out, value)?;
    Ok(out.flush()?)
}

/// Prints a failure as JSON, unless it came after the answer, which stays all that there is to parse.
pub fn print_failure(failure: &Failure) {
    if let (Failure::Message(error), false) = (failure, HAS_PRINTED_JSON.load(Ordering::Relaxed)) {
        // Standard error gets it too, so nothing is lost if this fails.
        let _ = print_json(&serde_json::json!({ "error": error }));
    }
}

/// One line of JSON.
pub fn write_json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    HAS_PRINTED_JSON.store(true, Ordering::Relaxed);
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// The colour and the width of standard output. Pipes and `NO_COLOR` turn colour off.
pub fn terminal() -> Terminal {
    let plain = Terminal::PLAIN.color(AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    console::Term::stdout().size_checked().map_or(plain, |(_, columns)| plain.width(columns.into()))
}
