//! A puzzle as a task for the tiling engines.

use tilewright_engine::run::{Control, Limit};
use tilewright_engine::tile::{ExactCover, TileTask};
use tilewright_model::Solution;

use crate::compile::{Group, Orbits, Sites, Worth, clash_of_images, with_symmetric_pins};
use crate::run::Halt;
use crate::{Cell, Options, Puzzle};

pub(crate) struct Tiler {
    pub orbits: Orbits,
}

impl Tiler {
    /// Or the solution, if a forced symmetry rules out the pins.
    pub fn new(
        puzzle: &Puzzle,
        options: &Options,
        control: &Control,
    ) -> Result<Result<Self, Solution>, Halt> {
        let (pinned, motion) = with_symmetric_pins(puzzle)?;
        Ok(match clash_of_images(&pinned, options) {
            Some(impossible) => Err(impossible),
            None => Ok(Self {
                orbits: Orbits::new(pinned, motion, Worth::RequiredCells, Sites::All, control)?,
            }),
        })
    }

    pub fn task(&self) -> TileTask<'_> {
        let colourings = self.orbits.puzzle.board().grid().colourings();
        let black = |&cell: &Cell| {
            colourings
                .iter()
                .rev()
                .fold(0, |bits, each| bits << 1 | u8::from((each.is_black)(cell)))
        };
        TileTask {
            instance: self.orbits.instance(),
            required: &self.orbits.compiled.required,
            black: self.orbits.compiled.cells.iter().map(black).collect(),
            sizes: self
                .orbits
                .puzzle
                .pieces()
                .iter()
                .map(|p| p.shape().cells().len() as u32)
                .collect(),
            max_holes: self.orbits.puzzle.max_holes(),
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
        find(&self.orbits, cover, control)
    }
}
