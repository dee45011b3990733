//! Checks that a plan is legal: first each board by itself, and then the total numbers of copies
//! and boards that it uses.

use std::collections::HashMap;

use tilewright_model::{Answer, Command, Fit, Placement, Puzzle};

use super::cuts;
use crate::exact::exact;
use crate::layout::{Catalogue, Layout};
use crate::verdict::{Rejection, check_bound, counted, require};

/// Gives the cost of the boards for `fit`, and else the value of the pieces.
#[exact]
pub(crate) fn check_legal(puzzle: &Puzzle, answer: &Answer) -> Result<u64, Rejection> {
    let (kinds, fits) = (puzzle.boards(), answer.command() == Some(Command::Fit));
    require!(answer.alternatives().is_empty(), "a plan for several boards has no alternatives");
    let numbers: HashMap<_, usize> = kinds.iter().map(|kind| kind.name()).zip(0..).collect();
    let kind_of = |name: &String| {
        numbers
            .get(name.as_str())
            .copied()
            .ok_or_else(|| Rejection::new(format!("the puzzle has no board named {name:?}")))
    };
    let mut used = answer.boards().iter().map(kind_of).collect::<Result<Vec<_>, _>>()?;
    // With one kind, an answer that names no board is on one of that.
    used.extend(
        (used.is_empty() && kinds.len() == 1 && !answer.placements().is_empty()).then_some(0),
    );
    let (mut on_board, mut cuts_on) =
        (vec![Vec::<Placement>::new(); used.len()], vec![Vec::new(); used.len()]);
    for (placement, number) in answer.placements().iter().zip(1u64..) {
        let board = placement.board().or((used.len() == 1).then_some(0));
        let board = board.and_then(|board| on_board.get_mut(board as usize));
        board
            .ok_or_else(|| {
                Rejection::new(format!("placement {number} is on none of the answer's `boards`"))
            })?
            .push(placement.clone());
    }
    for (cut, number) in answer.cuts().iter().zip(1u64..) {
        let board = cuts_on.get_mut(cut.board as usize);
        board
            .ok_or_else(|| {
                Rejection::new(format!("cut {number} is on none of the answer's `boards`"))
            })?
            .push((number, *cut));
    }

    let (mut value, mut copies) = (0, vec![0u64; puzzle.pieces().len()]);
    for (kind, index) in kinds.iter().zip(0..) {
        let boards = Vec::from_iter((0..used.len()).filter(|&board| used[board] == index));
        let (name, count) = (kind.name(), kind.count().or((!fits).then_some(1)));
        if let Some(count) = count.filter(|&count| boards.len() > count as usize) {
            return Err(Rejection::new(format!(
                "board {name:?} is used {}, and its count is {count}",
                counted(boards.len(), "time")
            )));
        }
        let Some(plain) = boards.first().map(|_| puzzle.on_kind(kind)) else { continue };
        let plain = plain.map_err(|error| Rejection::new(error.to_string()))?;
        let catalogue = Catalogue::new(&plain);
        for board in boards {
            let placements = &on_board[board];
            let check = || {
                let layout = Layout::new(&catalogue, placements, "placement")?;
                let mut materials = puzzle
                    .pieces()
                    .iter()
                    .zip(layout.used())
                    .filter(|it| *it.1 > 0)
                    .map(|it| it.0.material());
                let own = kind.material().map(Some).or_else(|| materials.clone().next());
                require!(
                    materials.all(|it| Some(it) == own),
                    "a piece is not of the board's material, or of that of the others"
                );
                if puzzle.is_sawn() || !cuts_on[board].is_empty() {
                    cuts::check(&plain, placements, &cuts_on[board])?;
                }
                Ok(layout)
            };
            let layout = check().map_err(|cause: Rejection| {
                Rejection::new(format!("on board {}, {cause}", board + 1))
            })?;
            copies.iter_mut().zip(layout.used()).for_each(|(all, &own)| *all += u64::from(own));
            value += if fits { kind.cost() } else { layout.value() };
        }
    }
    for (piece, copies) in puzzle.pieces().iter().zip(copies) {
        let piece = if fits { Fit::default().copies_of(piece) } else { piece.clone() };
        let (name, times, least) = (piece.name(), counted(copies, "time"), piece.min_count());
        require!(
            copies >= least.into(),
            "piece {name:?} is used {times}, and {least} must be placed"
        );
        require!(
            piece.count().is_none_or(|most| copies <= most.into()),
            "piece {name:?} is used {times}, which is past its count"
        );
    }
    let stated = answer.value().unwrap_or(value);
    require!(stated == value, "the plan comes to {value}, and the stated value is {stated}");
    check_bound(answer, value, fits).map(|()| value)
}
