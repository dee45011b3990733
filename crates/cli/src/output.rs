//! Standard output, and files that are replaced whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::process;

use anstream::{AutoStream, ColorChoice};
use serde::Serialize;
use tilewright_render::Terminal;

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
    let size = console::Term::stdout().size_checked();
    Terminal {
        color: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
        width: size.map_or(Terminal::PLAIN.width, |(_, columns)| columns.into()),
    }
}

/// A file that was found writable, so that a mistyped path fails before the solving starts.
pub struct OutputFile {
    /// As the user wrote it.
    path: PathBuf,
    /// The file behind any links; `None` for a device or a pipe, which is written in place.
    target: Option<PathBuf>,
}

impl OutputFile {
    pub fn new(path: &Path) -> Result<Self, Failure> {
        let target = Self::probe(path).map_err(|error| cannot_write(path, &error))?;
        Ok(Self { path: path.to_owned(), target })
    }

    fn probe(path: &Path) -> io::Result<Option<PathBuf>> {
        let target = match fs::metadata(path) {
            Ok(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => return Ok(None),
            Ok(_) => {
                OpenOptions::new().append(true).open(path)?;
                fs::canonicalize(path)?
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(error) if path.to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(error);
            }
            Err(_) => path.to_owned(),
        };
        let draft = draft_beside(&target);
        File::create_new(&draft)?;
        fs::remove_file(&draft)?;
        Ok(Some(target))
    }

    /// Writes a draft beside the file, and moves it into place once it is whole.
    pub fn replace(
        &self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let fill = |file: File| {
            let mut out = BufWriter::with_capacity(BUFFER_BYTES, file);
            write(&mut out)?;
            out.into_inner().map_err(io::IntoInnerError::into_error)
        };
        let written = match &self.target {
            None => File::create(&self.path).and_then(fill).map(drop),
            Some(target) => {
                let draft = draft_beside(target);
                File::create_new(&draft).and_then(|file| {
                    let moved = fill(file).and_then(|file| take_place(file, &draft, target));
                    moved.inspect_err(|_| drop(fs::remove_file(&draft)))
                })
            }
        };
        written.map_err(|error| cannot_write(&self.path, &error))
    }
}

fn take_place(file: File, draft: &Path, target: &Path) -> io::Result<()> {
    if let Ok(old) = fs::metadata(target) {
        file.set_permissions(old.permissions())?;
    }
    file.sync_all()?;
    drop(file);
    fs::rename(draft, target)
}

fn draft_beside(target: &Path) -> PathBuf {
    let nonce = std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.subsec_nanos());
    target.with_file_name(format!(".tilewright-{}-{nonce}.part", process::id()))
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::new(format!("cannot write {}: {error}", path.display()))
}
