//! Builds the kinds of board of a draft. It has kinds if it has several boards, or one with a name,
//! a count, a cost, a trim or a material.

use tilewright_model::{Board, BoardKind, Grid};

use super::{Draft, Ground, open_board};
use crate::Result;
use crate::size::{Scale, Size};

impl Draft {
    /// The sizes of the other boards, and the lengths that the keys of all kinds have.
    pub(super) fn sizes_of_kinds(&self) -> impl Iterator<Item = &Size> + Clone {
        let others = self.other_boards.iter().flat_map(|other| {
            let size =
                if let Some(Ground::Sized(size)) = &other.ground { Some(size) } else { None };
            size.into_iter().chain(other.obstacles.iter().flat_map(|it| [&it.at, &it.size]))
        });
        let keys = [self].into_iter().chain(&self.other_boards).flat_map(|it| it.kind.given());
        others.chain(keys.filter_map(|it| it.length.as_ref()))
    }

    /// `None` for a lone board with no such keys. `first` is this draft's own.
    pub(super) fn kinds(&self, first: &Board, scale: Scale) -> Result<Option<Vec<BoardKind>>> {
        // A flag goes before the file.
        let trim = self.settings.find("trim");
        if self.other_boards.is_empty() && self.kind.0.is_empty() && trim.is_none() {
            return Ok(None);
        }
        let kind = |(draft, number): (&Self, u32)| {
            let board = match &draft.ground {
                Some(Ground::Sized(size)) if first.grid() == Grid::Square => {
                    Board::of_size(scale.size(size)?).map_err(|it| size.place.error(it))?
                }
                Some(Ground::Sized(size)) => open_board(size, first.grid(), "other grids need")?,
                Some(Ground::Board(board)) => board.clone(),
                _ => first.clone(),
            };
            let board = if number == 1 { board } else { draft.with_rules(board, scale)? };
            let unnamed = if self.other_boards.is_empty() {
                BoardKind::LONE.to_owned()
            } else {
                format!("board {number}")
            };
            let trim = trim.or(draft.kind.find("trim")).map(|it| it.in_cells(scale)).transpose()?;
            Ok(BoardKind::new(&draft.kind.get("name").unwrap_or(unnamed), board)
                .with_count(draft.kind.get::<u32>("count"))
                .with_cost(draft.kind.get("cost").unwrap_or(1))
                .with_trim(trim.map_or(0, |it| crate::table::of(&it)))
                .with_material(draft.kind.get::<String>("material").as_deref()))
        };
        [self]
            .into_iter()
            .chain(&self.other_boards)
            .zip(1..)
            .map(kind)
            .collect::<Result<_>>()
            .map(Some)
    }
}
