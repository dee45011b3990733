//! Reading the files that a command names.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tilewright::{MAX_INPUT_BYTES, MAX_SAVED_BYTES, Saved};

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

/// The same, with an error that names the file.
pub fn contents(path: &Path) -> Result<Vec<u8>, Failure> {
    bytes(path).map_err(|error| cannot_read(path, error))
}

/// A saved answer, shard or checkpoint.
pub fn saved<T: Saved>(path: &Path) -> Result<T, Failure> {
    let bytes = read(path, MAX_SAVED_BYTES).map_err(|error| cannot_read(path, error))?;
    Ok(T::read(&name(path), bytes)?)
}
