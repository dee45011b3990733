//! Reading the files that a command names.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use tilewright_format::Source;

use crate::exit::{Failure, warn};

static FIRST_READ: OnceLock<Instant> = OnceLock::new();

/// The time since the first input arrived. Reading counts against a time limit; waiting does not.
pub fn time_spent() -> Duration {
    FIRST_READ.get().map_or(Duration::ZERO, Instant::elapsed)
}

/// What messages call a file.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// The bytes of a file, or of standard input for `-`, up to the limit on input.
pub fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    static STDIN_TAKEN: AtomicBool = AtomicBool::new(false);
    let bytes = if path != Path::new("-") {
        tilewright_format::read_capped(File::open(path)?)
    } else if STDIN_TAKEN.swap(true, Ordering::Relaxed) {
        Err(io::Error::other("`-` is given twice"))
    } else {
        if io::stdin().is_terminal() {
            warn("reading from the terminal; end the input with Ctrl-D");
        }
        tilewright_format::read_capped(io::stdin().lock())
    };
    FIRST_READ.get_or_init(Instant::now);
    bytes
}

/// A file as text, whatever its encoding and compression.
pub fn source(path: &Path) -> Result<Source, Failure> {
    let name = name(path);
    let bytes =
        bytes(path).map_err(|error| Failure::new(format!("cannot read {name}: {error}")))?;
    Ok(tilewright_format::decode(&name, &bytes)?)
}

/// A saved JSON result; `what` is its name in a message, such as "an answer".
pub fn json<T: DeserializeOwned>(path: &Path, what: &str) -> Result<T, Failure> {
    json_of(&source(path)?, what)
}

/// The same, from a file that is read already.
pub fn json_of<T: DeserializeOwned>(source: &Source, what: &str) -> Result<T, Failure> {
    serde_json::from_str(source.text()).map_err(|error| {
        let (name, line, column) = (source.name(), error.line(), error.column());
        let full = error.to_string();
        let cause = full.rsplit_once(" at line ").map_or(&*full, |(cause, _)| cause);
        Failure::new(format!("{name}:{line}:{column}: cannot read this as {what} in JSON: {cause}"))
    })
}
