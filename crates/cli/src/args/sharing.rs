//! The flags that let a long count be shared out and taken up again.

use std::path::PathBuf;

use tilewright::{CheckpointFile, Count, Error, ErrorKind, Options, printable};

use super::SolvingArgs;
use super::quantities::shard;
use crate::exit::{Failure, warn};
use crate::report;

#[derive(clap::Args)]
pub struct SharingArgs {
    /// Do share I of N fixed shares of the work; `merge` adds up their JSON results
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u32, u32)>,

    /// Keep the state in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl SharingArgs {
    /// Gives the result, and lines on how to go on if a limit has stopped it.
    pub fn run(
        self,
        solving: &SolvingArgs,
        count: impl FnOnce(Options) -> Result<Count, Error>,
    ) -> Result<(Count, Vec<String>), Failure> {
        let file = self.checkpoint.as_deref().map(CheckpointFile::open).transpose()?;
        let resumed_from = self.checkpoint.as_deref().filter(|path| path.exists());
        let count = solving.run(None, |options| {
            let options = options.on_warning(|warning| warn(warning));
            let options = self
                .shard
                .into_iter()
                .fold(options, |options, (index, of)| options.shard(index, of));
            Ok::<_, Error>(count(
                file.into_iter().try_fold(options, |options, file| file.keep(options))?,
            ))
        })?;
        let count = count.map_err(|error| match resumed_from {
            Some(path) if error.kind() == ErrorKind::Saved => Failure::of_kind(
                error.kind(),
                format!("cannot go on from {}: {error}", path.display()),
            ),
            _ => error.into(),
        })?;
        let path = self.checkpoint.filter(|path| !count.is_complete() && path.exists());
        let again = path.map(|path| {
            format!("The same command goes on from {}.", printable(&path.to_string_lossy()))
        });
        let notes = count.stopped_by().map(report::advice).into_iter().chain(again).collect();
        Ok((count, notes))
    }
}
