//! Reading the files that a command names.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use same_file::Handle;
use tilewright::{Error, ErrorKind, MAX_INPUT_BYTES, MAX_SAVED_BYTES, OutputFile, Saved};

use crate::exit::{Failure, warn};

static FIRST_READ: OnceLock<Instant> = OnceLock::new();
/// The files that this run will replace.
static OUTPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// A file to write, which may then not be read as a part of the puzzle.
pub fn output_file(path: &Path) -> Result<OutputFile, Error> {
    OUTPUTS.lock().unwrap_or_else(PoisonError::into_inner).push(path.to_owned());
    OutputFile::new(path)
}

/// Fails if writing an output would destroy this input, under whatever name.
pub fn refuse_if_output(path: &Path) -> Result<(), Failure> {
    check_is_no_output(path).map_err(|error| cannot_read(path, error))
}

fn check_is_no_output(input: &Path) -> io::Result<()> {
    // Opening a pipe only to look at it could block, or lose its data.
    let regular = |path: &Path| {
        fs::metadata(path)
            .ok()
            .filter(fs::Metadata::is_file)
            .and_then(|_| Handle::from_path(path).ok())
    };
    let outputs = OUTPUTS.lock().unwrap_or_else(PoisonError::into_inner);
    let handle = || if input == Path::new("-") { Handle::stdin().ok() } else { regular(input) };
    match outputs.iter().find(|output| regular(output).is_some_and(|it| Some(it) == handle())) {
        Some(output) => Err(io::Error::other(format!(
            "the output {} would overwrite it; give the output another name",
            output.display()
        ))),
        None => Ok(()),
    }
}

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
    check_is_no_output(path)?;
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
            warn(format_args!("reading from the terminal; end the input with {END_OF_INPUT}"));
        }
        io::stdin().lock().take(most).read_to_end(&mut bytes)?;
    }
    FIRST_READ.get_or_init(Instant::now);
    Ok(bytes)
}

pub fn cannot_read(path: &Path, cause: impl Display) -> Failure {
    Failure::of_kind(ErrorKind::Io, format!("cannot read {}: {cause}", name(path)))
}

/// The same, with an error that names the file.
pub fn contents(path: &Path) -> Result<Vec<u8>, Failure> {
    bytes(path).map_err(|error| cannot_read(path, error))
}

/// A saved answer, shard or checkpoint.
pub fn saved<T: Saved>(path: &Path) -> Result<T, Failure> {
    saved_within(path, None)
}

/// The same, unless it would take more memory than this.
pub fn saved_within<T: Saved>(path: &Path, memory: Option<u64>) -> Result<T, Failure> {
    let has_room = |bytes| tilewright::check_room_to_read(&name(path), bytes, memory);
    has_room(fs::metadata(path).map_or(0, |file| file.len()))?;
    let bytes = read(path, MAX_SAVED_BYTES).map_err(|error| cannot_read(path, error))?;
    has_room(bytes.len() as u64)?;
    Ok(T::read(&name(path), bytes)?)
}
