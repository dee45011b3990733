//! Files that are replaced whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::{Error, ErrorKind, Saved};

const BUFFER_BYTES: usize = 1 << 16;

/// A file that was found writable, so that a mistyped path fails before a search starts.
///
/// A crash or a kill while it is written leaves the old contents. A link is followed and kept.
/// A device or a pipe is written in place. So is a file that no other can replace, such as one that is
/// mounted by itself in a container, but only once its new contents are whole.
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
        self.replace_or_overwrite(|out| out.write_all(contents.as_ref()))
    }

    /// Replaces the file by the JSON of an answer, a count or a checkpoint.
    pub fn save(&self, result: &impl Saved) -> Result<(), Error> {
        self.replace_or_overwrite(|out| result.write(out))
    }

    fn replace_or_overwrite(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let mut whole = None;
        let replaced = self.replace(write, |draft| draft.try_clone().map(|it| whole = Some(it)));
        let written = match (replaced, whole) {
            (Err(error), Some(whole)) if is_irreplaceable(&error) => overwrite(&self.path, whole),
            (replaced, _) => replaced,
        };
        written.map_err(|error| cannot_write(&self.path, &error))
    }

    /// `finish` is given the new file just before it takes the old one's place.
    pub(super) fn replace(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
        finish: impl FnOnce(&File) -> io::Result<()>,
    ) -> io::Result<()> {
        let fill = |file: &File| {
            let mut out = BufWriter::with_capacity(BUFFER_BYTES, file);
            write(&mut out)?;
            out.flush()?;
            finish(file)
        };
        let Some(target) = &self.target else {
            return fill(&OpenOptions::new().append(true).open(&self.path)?);
        };
        let draft = AtomicWriteFile::options().read(true).open(target)?;
        fill(draft.as_file())?;
        let identity = Handle::from_file(draft.as_file().try_clone()?)?;
        // A commit that fails leaves the draft under a name that it does not tell.
        draft.commit().inspect_err(|_| drop(remove_draft(target, &identity)))
    }
}

/// Whether a rename failed because its target is a mount point, or is another user's in a folder such
/// as `/tmp`. Such a file can still be written.
pub(super) fn is_irreplaceable(error: &io::Error) -> bool {
    use io::ErrorKind::{CrossesDevices, PermissionDenied, ResourceBusy};
    matches!(error.kind(), ResourceBusy | CrossesDevices | PermissionDenied)
}

fn overwrite(path: &Path, mut contents: File) -> io::Result<()> {
    contents.rewind()?;
    let mut file = OpenOptions::new().write(true).truncate(true).open(path)?;
    io::copy(&mut contents, &mut file)?;
    file.sync_all()
}

/// The files beside `target` that are named as its drafts are: `.NAME.XXXXXX`.
pub(super) fn named_as_drafts(target: &Path) -> io::Result<Vec<PathBuf>> {
    let prefix = format!(".{}.", target.file_name().unwrap_or_default().display());
    let mut found = Vec::new();
    for entry in fs::read_dir(target.with_file_name("."))? {
        let entry = entry?;
        let name = entry.file_name();
        let is_named = name.to_string_lossy().strip_prefix(&prefix).is_some_and(|it| it.len() == 6);
        if is_named && entry.file_type()?.is_file() {
            found.push(entry.path());
        }
    }
    Ok(found)
}

fn remove_draft(target: &Path, draft: &Handle) -> io::Result<()> {
    let is_draft = |path: &PathBuf| Handle::from_path(path).is_ok_and(|it| it == *draft);
    named_as_drafts(target)?.into_iter().filter(is_draft).try_for_each(fs::remove_file)
}

fn probe(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => return Ok(None),
        Ok(_) => drop(OpenOptions::new().write(true).open(path)?),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_that_cannot_take_its_place_is_removed_and_no_other_file() {
        let folder = std::env::temp_dir().join(format!("drafts-{}", std::process::id()));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(".a.json.backup"), "the user's").unwrap();
        let file = OutputFile::new(folder.join("a.json")).unwrap();
        // A folder in its place makes the rename fail.
        let replaced = file.replace(|out| out.write_all(b"new"), |_| fs::create_dir(file.path()));
        let left = named_as_drafts(file.path()).unwrap();
        fs::remove_dir_all(&folder).unwrap();
        assert!(replaced.is_err());
        assert_eq!(left, [folder.join(".a.json.backup")]);
    }
}
