//! The file of a count's checkpoints, which one count holds at a time.
//!
//! The lock is on the file itself, so that a kill leaves nothing else behind. Each save makes a new
//! file, which is locked before it takes the name.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufReader, Seek, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use same_file::Handle;

use super::output::{OutputFile, cannot_write, is_irreplaceable, named_as_drafts};
use crate::{Checkpoint, Error, ErrorKind, Options, Saved};

/// A file for [`Checkpoint`]s, which no other count can open until this is dropped.
///
/// ```
/// use tilewright::{CheckpointFile, Options, Reader};
///
/// let puzzle = Reader::new().flag("board", "4x4").flag("piece", "I2").read_flags()?.into_puzzle();
/// let path = std::env::temp_dir().join(format!("checkpoint-{}.json", std::process::id()));
/// let file = CheckpointFile::open(&path)?;
/// assert!(CheckpointFile::open(&path).is_err());
/// let options = file.keep(Options::new())?;
/// assert_eq!(tilewright::count(&puzzle, &options)?.count().as_deref(), Some("36"));
/// # drop(options);
/// # std::fs::remove_file(path)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct CheckpointFile {
    output: OutputFile,
    held: Mutex<File>,
    is_new: bool,
}

impl CheckpointFile {
    /// Locks the file, and makes an empty one if there is none.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let (output, is_new) = (OutputFile::new(path)?, !path.exists());
        let held = if output.is_stream() { File::open(path).map(Some) } else { claim(path) };
        let held = held.map_err(|error| cannot_write(path, &error))?.ok_or_else(|| {
            let cause =
                "is in use by another count: give each count and each shard its own checkpoint";
            Error::new(format!("{} {cause}", path.display())).of_kind(ErrorKind::Saved)
        })?;
        let _ = output.target.as_deref().map(remove_lost_save);
        Ok(Self { output, held: Mutex::new(held), is_new })
    }

    /// Makes a count go on from what the file holds, and save to it. A save that fails is a
    /// [warning](Options::on_warning), if those are already listened to: no reason to give up the count.
    /// A file that no save could ever replace, such as one that is mounted by itself, is an error.
    pub fn keep(self, options: Options) -> Result<Options, Error> {
        let warner = options.clone();
        let resumed = self.read()?.into_iter().fold(options, Options::resume);
        self.refuse_if_irreplaceable()?;
        Ok(resumed.on_checkpoint(move |checkpoint| {
            self.save(checkpoint).unwrap_or_else(|error| warner.warn(&error.to_string()));
        }))
    }

    /// What the file holds; `None` if it is empty.
    fn read(&self) -> Result<Option<Checkpoint>, Error> {
        let mut file = self.held();
        if file.metadata().is_ok_and(|about| about.len() == 0) {
            return Ok(None);
        }
        // As a stream, since it may be past the limit on other input.
        let rewound = file.rewind().map_err(serde_json::Error::io);
        rewound.and_then(|()| serde_json::from_reader(BufReader::new(&*file))).map_err(|error| {
            let message =
                format!("cannot read {} as a checkpoint: {error}", self.output.path().display());
            Error::new(message).of_kind(if error.is_io() {
                ErrorKind::Io
            } else {
                ErrorKind::Saved
            })
        })
    }

    /// Tries to replace the file by a copy of itself. A checkpoint is never written in place, since a
    /// kill just then would lose all the work.
    fn refuse_if_irreplaceable(&self) -> Result<(), Error> {
        if self.is_new || self.output.is_stream() {
            return Ok(());
        }
        let copy = |mut old: &File, out: &mut dyn Write| {
            old.rewind()?;
            io::copy(&mut old, out).map(drop)
        };
        match self.replace(copy) {
            Err(error) if is_irreplaceable(&error) => {
                let message = format!(
                    "cannot replace {}, as each save of a checkpoint must: {error}; if the file is \
                     mounted by itself, mount its folder instead",
                    self.output.path().display()
                );
                Err(Error::new(message).of_kind(ErrorKind::Io))
            }
            // Any other cause, such as a full disk, may pass.
            _ => Ok(()),
        }
    }

    fn save(&self, checkpoint: &Checkpoint) -> Result<(), Error> {
        let saved = self.replace(|_, out| checkpoint.write(out));
        saved.map_err(|error| cannot_write(self.output.path(), &error))
    }

    /// Replaces the file's contents, whole or not at all. `write` is also given the old file.
    fn replace(
        &self,
        write: impl FnOnce(&File, &mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut held, mut next) = (self.held(), None);
        let hold = |file: &File| file.try_clone().map(|file| _ = lock(next.insert(file)));
        self.output.replace(|out| write(&held, out), hold)?;
        next.into_iter().for_each(|next| *held = next);
        Ok(())
    }

    fn held(&self) -> MutexGuard<'_, File> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A file that was made only to be locked goes again.
impl Drop for CheckpointFile {
    fn drop(&mut self) {
        let is_empty = |path: &&_| fs::metadata(path).is_ok_and(|about| about.len() == 0);
        if let Some(path) = self.output.target.as_ref().filter(is_empty).filter(|_| self.is_new) {
            let _ = fs::remove_file(path);
        }
    }
}

/// `None` if another count has it.
fn claim(path: &Path) -> io::Result<Option<File>> {
    let file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
    // Its holder may have replaced the file just now, and let go of this one.
    let is_ours = lock(&file) && Handle::from_file(file.try_clone()?)? == Handle::from_path(path)?;
    Ok(is_ours.then_some(file))
}

/// A finished save is named `.NAME.XXXXXX` for an instant before it takes its place, and a kill just
/// then leaves it. A user's backup may be named so too, but is either older or the same.
fn remove_lost_save(path: &Path) -> io::Result<()> {
    for draft in named_as_drafts(path)? {
        if fs::metadata(&draft)?.modified()? >= fs::metadata(path)?.modified()? {
            let save = fs::read(&draft)?;
            if save != fs::read(path)? && serde_json::from_slice::<Checkpoint>(&save).is_ok() {
                fs::remove_file(draft)?;
            }
        }
    }
    Ok(())
}

/// False if another has the lock. Some network file systems have no locks, and a count goes on there.
fn lock(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}
