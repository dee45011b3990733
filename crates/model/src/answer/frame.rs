//! An answer's cells in the user's coordinates, and in the board's own.

use std::borrow::Cow;

use super::solution::{Answer, Detail, Outcome};
use crate::{Cell, Frame, Puzzle};

#[doc(hidden)]
impl Answer {
    /// An answer from outside, as the verifier and the pictures take it.
    pub fn on_board(&self, puzzle: &Puzzle) -> Cow<'_, Self> {
        match puzzle.frame() == Frame::default() {
            true => Cow::Borrowed(self),
            false => Cow::Owned(self.clone().renamed(puzzle.frame(), Frame::inward)),
        }
    }

    /// An answer on its way out.
    pub fn for_user(self, puzzle: &Puzzle) -> Self {
        match puzzle.frame() == Frame::default() {
            true => self,
            false => self.renamed(puzzle.frame(), Frame::outward),
        }
    }

    fn renamed(mut self, frame: Frame, rename: fn(Frame, Cell) -> Cell) -> Self {
        let layouts = self.solution.layouts_mut().unwrap_or(&mut self.stray);
        for placement in layouts.alternatives.iter_mut().flatten().chain(&mut layouts.placements) {
            *placement = placement.with_cells_renamed(|cell| rename(frame, cell));
        }
        if let Outcome::Impossible(reason) | Outcome::Unknown(reason) = &mut self.solution.outcome {
            reason.cells.iter_mut().for_each(|cell| *cell = rename(frame, *cell));
        }
        if let Detail::Apart { moves, .. } = &mut self.solution.detail {
            for each in moves {
                each.shift = rename(frame.of_shifts(), each.shift.into()).coordinates();
            }
        }
        self
    }
}
