//! Letters on a board that stand for pieces which are already laid.

use std::collections::HashMap;

use tilewright_model::grid::Contacts;
use tilewright_model::{Board, Cell, Error, Piece, Placement, Puzzle, Shape, Spacing};

use super::{Draft, Laid, Pin};
use crate::Result;
use crate::drawing::{Drawing, Marks};
use crate::text::quoted;

impl Draft {
    /// The board of a drawing. Its letters are kept until the pieces are known.
    pub(crate) fn drawn_board(&mut self, drawing: &Drawing<'_>, marks: &Marks) -> Result<Board> {
        self.laid = None;
        if let Some(cells) = drawing.listed_board(marks, &mut self.notes)? {
            let board = Board::of_cells(marks.grid(), &self.moved_onto_board(cells));
            return board.map_err(|error| drawing.place.error(error));
        }
        let doubt = match (!marks.laid).then(|| drawing.board(marks, &mut self.notes)) {
            Some(Ok(board)) => return Ok(board),
            Some(Err(error)) if !marks.are_standard() => return Err(error),
            Some(Err(error)) => Some(error),
            None => None,
        };
        let mut marks = marks.clone();
        marks.laid = true;
        let both = drawing
            .board(&marks, &mut self.notes)
            .and_then(|board| Ok((board, drawing.letters(&marks)?)));
        let (board, letters) = both.map_err(|error| doubt.clone().unwrap_or(error))?;
        if let Some(error) = doubt.clone().filter(|_| !letters.keys().all(|it| it.is_alphabetic()))
        {
            return Err(error);
        }
        self.laid = Some(Laid { letters, doubt });
        Ok(board)
    }

    /// Why the puzzle cannot be read, if letters on its board may be the cause.
    pub(super) fn fault_of_letters(&self) -> Option<Error> {
        self.laid.as_ref()?.doubt.clone()
    }

    /// Pins a copy on each letter, or on each of its parts.
    pub(super) fn with_laid(&mut self, puzzle: Puzzle) -> Result<Puzzle> {
        let Some(Laid { letters, doubt }) = self.laid.take() else { return Ok(puzzle) };
        let (geometry, pieces) = (puzzle.geometry(), puzzle.pieces());
        let mut by_form = HashMap::<_, Vec<_>>::new();
        for (index, piece) in pieces.iter().enumerate() {
            for form in geometry.forms(piece) {
                by_form.entry(form.cells().to_vec()).or_default().push(index);
            }
        }
        let fitting = |cells: &[Cell]| {
            let form =
                Shape::of_any_size(geometry.grid(), cells.iter().map(|&it| (it, 0)).collect());
            by_form.get(form.cells()).map_or(&[][..], Vec::as_slice)
        };
        let (sides, mut used) =
            (Contacts::new(geometry, Some(Spacing::Edge)), vec![0; pieces.len()]);
        let mut builder = puzzle.clone().into_builder();
        for (letter, (place, cells)) in letters {
            let is_named = |piece: &Piece| {
                piece
                    .name()
                    .trim_end_matches(|it: char| it.is_ascii_digit())
                    .eq_ignore_ascii_case(&letter.to_string())
            };
            for cells in if fitting(&cells).is_empty() { sides.parts(&cells) } else { vec![cells] }
            {
                let rank =
                    |&&it: &&usize| (!is_named(&pieces[it]), pieces[it].count() == Some(used[it]));
                let chosen = fitting(&cells).iter().min_by_key(rank);
                let Some(&index) = chosen.filter(|&&it| doubt.is_none() || is_named(&pieces[it]))
                else {
                    let (letter, first) = (quoted(&letter.to_string()), cells[0]);
                    let cause = format!("no piece has the shape of the {letter} at {first}");
                    return Err(doubt.unwrap_or_else(|| place.error(cause)));
                };
                used[index] += 1;
                let pin = Placement::new(pieces[index].name(), cells);
                builder = builder.pin(pin.clone());
                self.pins.push((Pin::OnCells(pin), place.clone()));
            }
        }
        if let (Some(_), Some((_, place))) = (doubt, self.pins.last()) {
            self.notes.push(place.note("read the letters as pieces that are already laid"));
        }
        builder.build_unfinished()
    }
}
