//! Files that are replaced whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::{Error, ErrorKind, Saved};

const BUFFER_BYTES: usize = 1 << 16;

/// A file that was found writable, so that a mistyped path fails before a search starts.
///
/// A crash or a kill while it is written leaves the old contents. A link is followed and kept.
/// A device or a pipe is written in place.
///
/// ```
/// use tilewright::{Answer, Options, OutputFile, Reader, Saved};
///
/// let path = std::env::temp_dir().join(format!("answer-{}.json", std::process::id()));
/// let file = OutputFile::new(&path)?;
/// let puzzle = Reader::new().flag("board", "4x4").flag("piece", "T4").read_flags()?.into_puzzle();
/// let answer = tilewright::pack(&puzzle, &Options::new())?;
/// file.save(&answer)?;
/// assert_eq!(Answer::read("answer.json", std::fs::read(&path)?)?, answer);
/// # std::fs::remove_file(path)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct OutputFile {
    /// As the user wrote it.
    path: PathBuf,
    /// The file behind any links; `None` for what is written in place.
    pub(super) target: Option<PathBuf>,
}

impl OutputFile {
    /// Checks that the file can be written, and leaves it as it is.
    pub fn new(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let target = probe(path).map_err(|error| cannot_write(path, &error))?;
        Ok(Self { path: path.to_owned(), target })
    }

    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is a device or a pipe.
    #[doc(hidden)]
    pub fn is_stream(&self) -> bool {
        self.target.is_none()
    }

    /// Replaces the file by these bytes.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        self.replace(|out| out.write_all(contents.as_ref()), |_| Ok(()))
    }

    /// Replaces the file by the JSON of an answer, a count or a checkpoint.
    pub fn save(&self, result: &impl Saved) -> Result<(), Error> {
        self.replace(|out| result.write(out), |_| Ok(()))
    }

    /// `finish` is given the new file just before it takes the old one's place.
    pub(super) fn replace(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
        finish: impl FnOnce(&File) -> io::Result<()>,
    ) -> Result<(), Error> {
        let fill = |file: &File| {
            let mut out = BufWriter::with_capacity(BUFFER_BYTES, file);
            write(&mut out)?;
            out.flush()?;
            finish(file)
        };
        let written = match &self.target {
            None => OpenOptions::new().append(true).open(&self.path).and_then(|file| fill(&file)),
            Some(target) => AtomicWriteFile::open(target)
                .and_then(|draft| fill(draft.as_file()).and_then(|()| draft.commit())),
        };
        written.map_err(|error| cannot_write(&self.path, &error))
    }
}

fn probe(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => return Ok(None),
        Ok(_) => drop(OpenOptions::new().append(true).open(path)?),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        Err(error) if path.to_string_lossy().ends_with(std::path::is_separator) => {
            return Err(error);
        }
        Err(_) => {}
    }
    // The last link may dangle, so the system cannot resolve them. It has refused a loop already.
    let mut target = path.to_owned();
    while let Ok(next) = fs::read_link(&target) {
        if is_open_stream(&target) {
            return Ok(None);
        }
        target = target.with_file_name("").join(next);
    }
    AtomicWriteFile::open(&target)?.discard()?;
    Ok(Some(target))
}

/// Whether a link is one such as `/dev/fd/1`. Whoever holds that open would not see a new file.
fn is_open_stream(link: &Path) -> bool {
    let folder = link.parent().and_then(|folder| fs::canonicalize(folder).ok());
    folder.is_some_and(|folder| folder.starts_with("/proc") && folder.ends_with("fd"))
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("cannot write {}: {error}", path.display())).of_kind(ErrorKind::Io)
}
