//! The input of Advent of Code 2025, day 12: shapes, and then regions with the copies of each.

use tilewright_model::limits::MAX_COUNT;
use tilewright_model::{Board, Mark, Orient, Piece, Puzzle, builtin::parse_size};

use crate::drawing::{Marks, blocks, collect_rows};
use crate::text::Notes;
use crate::{Line, Result, Source};

/// The size and the counts, if the line is a region's.
fn region(line: Line<'_>) -> Option<([usize; 3], Line<'_>)> {
    let (size, counts) = line.text.split_once(':')?;
    Some((parse_size(size.trim())?, line.part(counts)))
}

/// Each region as a puzzle to tile, in which any cell may stay empty.
pub fn region_cases(input: &Source) -> Result<impl Iterator<Item = Result<Puzzle>>> {
    let rows = collect_rows(input.lines().take_while(|&line| region(line).is_none()))?;
    let shapes = blocks::pieces(&rows, &Marks::default(), &mut Notes::default())?;
    let mut lines = input.lines().skip(rows.len()).filter(|line| !line.is_blank()).peekable();
    if shapes.is_empty() || lines.peek().is_none() {
        return Err(input.refuse("expected shapes, and then regions such as `12x5: 1 0 2`"));
    }
    Ok(lines.map(move |line| {
        let expected = || line.fault("expected a region such as `12x5: 1 0 2`");
        let ([width, length, _], counts) =
            region(line).filter(|it| it.0[2] == 1).ok_or_else(expected)?;
        if counts.words().count() != shapes.len() {
            return Err(line.fault(format!("expected {} counts, one for each shape", shapes.len())));
        }
        let piece = |(shape, count): (&Piece, Line<'_>)| {
            let count = count.number(MAX_COUNT, "a number of copies")?;
            Ok(shape.clone().with_orient(Orient::Flip).with_count(count).with_min_count(count))
        };
        let pieces = shapes.iter().zip(counts.words()).map(piece).collect::<Result<Vec<_>>>()?;
        let mut board = Board::open(length, width).map_err(|error| line.fault(error))?;
        board.cells().try_for_each(|cell| board.set_mark(cell, Mark::Optional))?;
        Puzzle::on_board(board).pieces(pieces).build().map_err(|error| line.fault(error))
    }))
}
