//! Reading the files that a command names.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use tilewright_format::{MAX_INPUT_BYTES, Source, decode};

use crate::exit::{Failure, warn};

/// The answer for the largest board is longer than any puzzle may be.
const MAX_RESULT_BYTES: usize = 1 << 30;

static FIRST_READ: OnceLock<Instant> = OnceLock::new();

/// The time since the first input arrived. Reading counts against a time limit; waiting does not.
pub fn time_spent() -> Duration {
    FIRST_READ.get().map_or(Duration::ZERO, Instant::elapsed)
}

/// What messages call a file.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// The bytes of a file, or of standard input for `-`, up to just past the limit on input.
pub fn bytes(path: &Path) -> io::Result<Vec<u8>> {
    read(path, MAX_INPUT_BYTES)
}

fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    static STDIN_TAKEN: AtomicBool = AtomicBool::new(false);
    let (mut bytes, most) = (Vec::new(), limit as u64 + 1);
    if path != Path::new("-") {
        File::open(path)?.take(most).read_to_end(&mut bytes)?;
    } else if STDIN_TAKEN.swap(true, Ordering::Relaxed) {
        return Err(io::Error::other("`-` is given twice"));
    } else {
        if io::stdin().is_terminal() {
            warn("reading from the terminal; end the input with Ctrl-D");
        }
        io::stdin().lock().take(most).read_to_end(&mut bytes)?;
    }
    FIRST_READ.get_or_init(Instant::now);
    Ok(bytes)
}

fn cannot_read(path: &Path, cause: impl Display) -> Failure {
    Failure::new(format!("cannot read {}: {cause}", name(path)))
}

/// A file as text, whatever its encoding and compression.
pub fn source(path: &Path) -> Result<Source, Failure> {
    let bytes = bytes(path).map_err(|error| cannot_read(path, error))?;
    Ok(decode(&name(path), &bytes)?)
}

/// A saved JSON result; `what` is its name in a message, such as "an answer".
pub fn json<T: DeserializeOwned>(path: &Path, what: &str) -> Result<T, Failure> {
    let bytes = read(path, MAX_RESULT_BYTES).map_err(|error| cannot_read(path, error))?;
    match bytes.len() {
        ..=MAX_INPUT_BYTES => json_of(&decode(&name(path), &bytes)?, what),
        length if length <= MAX_RESULT_BYTES => {
            serde_json::from_slice(&bytes).map_err(|error| not_json(&name(path), what, &error))
        }
        _ => Err(cannot_read(path, "it is past the limit of 1 GiB")),
    }
}

/// The same, from a file that is read already.
pub fn json_of<T: DeserializeOwned>(source: &Source, what: &str) -> Result<T, Failure> {
    serde_json::from_str(source.text()).map_err(|error| not_json(source.name(), what, &error))
}

fn not_json(name: &str, what: &str, error: &serde_json::Error) -> Failure {
    let (line, column, full) = (error.line(), error.column(), error.to_string());
    let cause = match full.rsplit_once(" at line ").map_or(&*full, |(cause, _)| cause) {
        "trailing characters" => "more text follows it; of JSON Lines, give one line at a time",
        cause if cause.starts_with("unknown variant `complete`") => {
            "it is a count, with no placements"
        }
        cause => cause,
    };
    Failure::new(format!("{name}:{line}:{column}: cannot read this as {what} in JSON: {cause}"))
}
