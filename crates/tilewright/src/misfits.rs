//! The pieces that fit nowhere even on the empty board, which is most often a slip in their sizes.

use tilewright_model::{Cell, Mark, Piece, Puzzle, Shape};

/// The cells to look at in all. Past that a piece is taken to fit.
const MOST_CELLS: usize = 1_000_000;

pub(crate) fn misfits(puzzle: &Puzzle) -> Vec<&Piece> {
    if puzzle.picture().is_some() || puzzle.fit().is_some() {
        return Vec::new();
    }
    if !puzzle.needs_boards() {
        return on_one_board(puzzle);
    }
    let mut left = Vec::from_iter(puzzle.pieces());
    for kind in puzzle.boards().iter() {
        let Ok((plain, _)) = puzzle.priced_on(kind, |_| (1, None)) else { return Vec::new() };
        let barred = plain.pieces().iter().filter(|piece| piece.count() == Some(0));
        let names = foldhash::HashSet::from_iter(
            on_one_board(&plain).into_iter().chain(barred).map(Piece::name),
        );
        left.retain(|piece| piece.count() != Some(0) && names.contains(piece.name()));
    }
    left
}

fn on_one_board(puzzle: &Puzzle) -> Vec<&Piece> {
    let (board, geometry, mut left) = (puzzle.board(), puzzle.geometry(), MOST_CELLS);
    let mut spend = |cells: usize| {
        left = left.saturating_sub(cells);
        left > 0
    };
    let mut fits_nowhere = |piece: &Piece| {
        if board.max_weight().is_some_and(|most| piece.weight() > Some(most)) {
            return true;
        }
        if puzzle.boxing().is_some() && (puzzle.obstacles().is_empty() || !puzzle.has_cells()) {
            return puzzle.box_forms(piece).is_empty();
        }
        if !spend(48 * piece.shape().cells().len() + board.volume() / 16) {
            return false;
        }
        let mut may_fit = |form: &Shape, first: Cell| {
            let offset = first - form.cells()[0];
            let is_open = |&(&cell, &color): &(&Cell, &u8)| {
                let cell = geometry.wrapped(cell + offset);
                board.mark(cell) != Mark::Blocked && puzzle.colors_match(color, board.color(cell))
            };
            let open = form.cells().iter().zip(form.colors()).take_while(is_open).count();
            !spend(1 + open) || open == form.cells().len() && geometry.is_offset(offset)
        };
        let forms = geometry.forms(piece);
        !board.free_cells().any(|first| forms.iter().any(|form| may_fit(form, first)))
    };
    puzzle.pieces().iter().filter(|piece| piece.count() != Some(0) && fits_nowhere(piece)).collect()
}
