//! What the kinds of board of one puzzle must satisfy.

use std::collections::HashSet;

use super::{Puzzle, Space};
use crate::boxes::AXES;
use crate::limits::{MAX_BOARD_KINDS, MAX_COUNT, MAX_VALUE};
use crate::rules::{Rule, setting};
use crate::{Board, Error, Piece, Subject};

impl Puzzle {
    /// Fails unless the kinds of board go together.
    pub(super) fn check_boards(&self) -> Result<(), Error> {
        let refuse = |key, cause: String| Err(Error::about(Subject::Key(key), cause));
        if self.pieces.iter().map(Piece::material).collect::<HashSet<_>>().len() > MAX_BOARD_KINDS {
            return refuse(
                "piece",
                format!("the puzzle is past the limit of {MAX_BOARD_KINDS} materials"),
            );
        }
        let is_bare =
            |board: &Board| !board.is_3d() && board.obstacles().is_some_and(|it| it.is_empty());
        if self.is_sawn()
            && matches!(self.space, Space::Cells | Space::Boxes { .. })
            && !(self.boxing().is_some() && self.all_boards().all(is_bare))
        {
            return refuse(
                "cuts",
                "`cuts = \"guillotine\"` is for rectangles, on flat boards with no obstacles"
                    .into(),
            );
        }
        let Some(kinds) = setting!(self.rules, Boards) else { return Ok(()) };
        if !(1..=MAX_BOARD_KINDS).contains(&kinds.len()) {
            return refuse("boards", format!("give from 1 to {MAX_BOARD_KINDS} kinds of board"));
        }
        let mut names = HashSet::new();
        for kind in kinds {
            let (board, margin) = (kind.board(), kind.margin());
            let cause = if !names.insert(kind.name()) {
                "is named twice; give one board a `count`, or each its own `name`"
            } else if (board.grid(), board.is_3d()) != (self.board.grid(), self.board.is_3d()) {
                "differs from the first in its grid, or in having a height"
            } else if kind.cost() > MAX_VALUE || kind.count() > Some(MAX_COUNT) {
                "has a cost or a count past the limit of a billion"
            } else if kind.trim() > 0 && !board.is_plain() {
                "has a trim, which needs squares or cubes and no joined edges"
            } else if AXES.iter().any(|&axis| 2 * margin[axis] >= board.size()[axis]) {
                "has a trim that leaves nothing of it"
            } else if board.has_values() {
                "has `values`, which only a lone board may have"
            } else {
                continue;
            };
            return refuse("boards", format!("board {:?} {cause}", kind.name()));
        }
        Ok(())
    }
}
