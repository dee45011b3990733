//! A puzzle as a task for the tiling engines.

use tilewright_engine::run::{Control, Limit};
use tilewright_engine::tile::{ExactCover, TileTask};
use tilewright_model::Subject;

use crate::compile::{Compiled, Group, Worth};
use crate::run::Halt;
use crate::{Cell, Error, Puzzle};

pub(crate) struct Tiler<'a> {
    pub puzzle: &'a Puzzle,
    pub compiled: Compiled,
}

impl<'a> Tiler<'a> {
    pub fn new(puzzle: &'a Puzzle, control: &Control) -> Result<Self, Halt> {
        if puzzle.symmetry().is_some() {
            let message =
                "a forced `symmetry` is for `pack` alone; `tile` and `count` cannot honour it";
            return Err(Error::about(Subject::Key("symmetry"), message).into());
        }
        Ok(Self { puzzle, compiled: Compiled::new(puzzle, Worth::RequiredCells, control)? })
    }

    pub fn task(&self) -> TileTask<'_> {
        let colourings = self.puzzle.grid().colourings();
        let black = |&cell: &Cell| {
            colourings
                .iter()
                .rev()
                .fold(0, |bits, each| bits << 1 | u8::from((each.is_black)(cell)))
        };
        TileTask {
            instance: &self.compiled.instance,
            required: &self.compiled.required,
            black: self.compiled.cells.iter().map(black).collect(),
            sizes: self.puzzle.pieces().iter().map(|p| p.shape().cells().len() as u32).collect(),
            max_holes: self.puzzle.max_holes(),
        }
    }

    /// All symmetries if tilings are to be told apart up to those, and else those that save time.
    pub fn group(
        &self,
        cover: &ExactCover,
        unique: bool,
        control: &Control,
    ) -> Result<Group, Limit> {
        let find = if unique { Group::new } else { Group::if_cheap };
        find(self.puzzle, &self.compiled, cover, control)
    }
}
