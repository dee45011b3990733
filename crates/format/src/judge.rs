//! The inputs of the algospot problems BOARDCOVER and BOARDCOVER2.
//!
//! Both are read word by word, as the programs that they were written for read them.

use std::iter;

use tilewright_model::limits::MAX_CELLS;
use tilewright_model::{Board, Cell, Error, Mark, Piece, Puzzle, Shape};

use crate::text::quoted;
use crate::{Line, Result, Source, region_cases, uva12113_cases};

/// The cases of BOARDCOVER, as puzzles to count. An error is the last item.
pub fn boardcover_cases(input: &Source) -> impl Iterator<Item = Result<Puzzle>> {
    cases(input, |reader| {
        let size = reader.size("board")?;
        let (board, _) = reader.grid(size, "board")?;
        Puzzle::on_board(board).pieces(Piece::builtin("L3")).build()
    })
}

/// The cases of BOARDCOVER2, as puzzles to pack. An error is the last item.
pub fn boardcover2_cases(input: &Source) -> impl Iterator<Item = Result<Puzzle>> {
    cases(input, |reader| {
        let (board_size, block_size) = (reader.size("board")?, reader.size("block")?);
        let (board, _) = reader.grid(board_size, "board")?;
        let (block, first_row) = reader.grid(block_size, "block")?;
        let shape = Shape::new(block.cells().filter(|&cell| block.mark(cell) == Mark::Blocked))
            .map_err(|_| reader.fault(first_row, "the block is empty: it has no `#`"))?;
        Puzzle::on_board(board).piece(Piece::new("block", shape)).build()
    })
}

/// The judge whose input this is, by the name that the `judge` command gives it.
///
/// A lone picture is no such input, as `stack` reads it too.
pub fn judge_format(input: &Source) -> Option<&'static str> {
    if matches!(boardcover2_cases(input).next(), Some(Ok(_))) {
        Some("boardcover2")
    } else if matches!(boardcover_cases(input).next(), Some(Ok(_))) {
        Some("boardcover")
    } else if input.text().contains(':')
        && region_cases(input).is_ok_and(|mut it| matches!(it.next(), Some(Ok(_))))
    {
        Some("aoc2025-12")
    } else {
        let is_closed = input.text().trim_end().ends_with("\n0");
        (is_closed && matches!(uva12113_cases(input).nth(1), Some(Ok(_)))).then_some("uva12113")
    }
}

fn cases(
    input: &Source,
    read_case: fn(&mut Reader<'_>) -> Result<Puzzle>,
) -> impl Iterator<Item = Result<Puzzle>> {
    let mut reader = Reader { rest: input.whole(), case: 0 };
    let mut total = Some(reader.case_count());
    iter::from_fn(move || {
        let cases = match total.take()? {
            Ok(cases) => cases,
            Err(error) => return Some(Err(error)),
        };
        if reader.case == cases {
            let cause = format!("the input goes on, but its first line announces {cases} cases");
            return reader.rest.words().next().map(|word| Err(word.fault(cause)));
        }
        reader.case += 1;
        let case = read_case(&mut reader);
        total = case.is_ok().then_some(Ok(cases));
        Some(case)
    })
}

struct Reader<'a> {
    rest: Line<'a>,
    /// The case that is being read, from 1.
    case: usize,
}

impl<'a> Reader<'a> {
    fn fault(&self, at: Line<'_>, cause: impl std::fmt::Display) -> Error {
        at.fault(format!("case {}: {cause}", self.case))
    }

    fn next_word(&mut self) -> Option<Line<'a>> {
        let text = self.rest.text.trim_start();
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        let word = Some(self.rest.part(word)).filter(|word| !word.text.is_empty())?;
        self.rest = self.rest.part(rest);
        Some(word)
    }

    fn word(&mut self, missing: impl FnOnce() -> String) -> Result<Line<'a>> {
        self.next_word()
            .ok_or_else(|| self.fault(self.rest, format!("the input ends before {}", missing())))
    }

    fn case_count(&mut self) -> Result<usize> {
        let empty = self.rest.source.refuse("the input is empty");
        Ok(self.next_word().ok_or(empty)?.number(u32::MAX, "the number of cases")? as usize)
    }

    fn size(&mut self, of: &str) -> Result<[usize; 2]> {
        let mut side = |name: &str| {
            let word = self.word(|| format!("the {name} of the {of}"))?;
            let side = word.text.parse::<usize>().ok().filter(|&side| side > 0);
            let cause = || format!("expected the {name} of the {of}, not {}", quoted(word.text));
            side.map(|side| (side, word)).ok_or_else(|| self.fault(word, cause()))
        };
        let ((rows, _), (columns, word)) = (side("height")?, side("width")?);
        if rows.saturating_mul(columns) > MAX_CELLS {
            return Err(self.fault(word, format!("the {of} is past the limit of 4 million cells")));
        }
        Ok([rows, columns])
    }

    /// The cells of a board or a block, and its first row.
    fn grid(&mut self, [rows, columns]: [usize; 2], of: &str) -> Result<(Board, Line<'a>)> {
        let mut grid = Board::open(rows, columns)?;
        let mut first_row = None;
        for row in 0..rows {
            let word = self.word(|| format!("row {} of {rows} of the {of}", row + 1))?;
            first_row.get_or_insert(word);
            if let Some(mark) = word.text.matches(|mark| mark != '.' && mark != '#').next() {
                let (shown, row) = (quoted(mark), row + 1);
                let cause = format!("unknown mark {shown}: row {row} of the {of} has `.` and `#`");
                return Err(self.fault(word.part(mark), cause));
            }
            if word.text.len() != columns {
                let cells = word.text.len();
                let cause = format!("this row of the {of} has {cells} cells, not {columns}");
                return Err(self.fault(word, cause));
            }
            for (column, _) in word.text.match_indices('#') {
                grid.set_mark(Cell::new(row as i32, column as i32), Mark::Blocked)?;
            }
        }
        Ok((grid, first_row.unwrap_or(self.rest)))
    }
}
