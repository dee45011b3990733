//! A word for each cell of a board, such as the months and days of a calendar.

use tilewright_model::limits::MAX_CELLS;
use tilewright_model::{Board, Cell, Grid, Mark};

use super::{Drawing, TOO_LARGE, collect_rows};
use crate::text::quoted;
use crate::{Line, Result, Source};

/// By layer and row.
type Words<'a> = Vec<Vec<(Line<'a>, Vec<&'a str>)>>;

fn is_label(word: &str) -> bool {
    !["", ".", "#", "?"].contains(&word)
}

impl<'a> Drawing<'a> {
    /// Those of a file. Any words could be labels, so a line is a title only if an empty one sets it apart.
    pub(crate) fn of_labels(file: &'a Source, notes: &mut Vec<String>) -> Result<Self> {
        let is_empty =
            |row: &Line<'_>| row.text.chars().all(|it| it.is_whitespace() || ",;".contains(it));
        let rows = collect_rows(file.lines().filter(|row| !row.text.starts_with("sep=")))?;
        let mut blocks = Vec::from_iter(rows.split(is_empty).filter(|block| !block.is_empty()));
        if let [title, [_, _, ..]] = blocks[..]
            && let [title] = title
        {
            notes.push(
                file.note(format!("took {} for a title, not a row", quoted(title.text.trim()))),
            );
            blocks.remove(0);
        }
        let first = blocks.first().ok_or_else(|| file.refuse("the input is empty"))?;
        Ok(Self::of_rows(vec![blocks.concat()], first[0].trim().place()))
    }

    /// Gives each word to a cell. A row has one for each of its cells, or for each free one.
    pub(crate) fn put_labels(&self, board: &mut Board) -> Result<()> {
        let (words, [rows, columns, layers]) = (self.words()?, board.size());
        if words.len() != layers || words.iter().any(|lines| lines.len() != rows) {
            let depth =
                if layers > 1 { format!(" in each of {layers} layers") } else { String::new() };
            return Err(self
                .place
                .error(format!("the labels need {rows} rows{depth}, as the board has")));
        }
        for (lines, layer) in words.iter().zip(0..) {
            for ((line, words), row) in lines.iter().zip(0..) {
                let all = (0..columns as i32).map(|column| Cell::in_layer(row, column, layer));
                let mut cells: Vec<_> = all.filter(|&cell| board.geometry().has(cell)).collect();
                let length = cells.len();
                cells.retain(|&cell| words.len() == length || board.mark(cell) != Mark::Blocked);
                if words.len() != cells.len() && words.iter().any(|word| is_label(word)) {
                    let (found, free) = (words.len(), cells.len());
                    let cause = format!(
                        "{found} labels, for a row of {length} cells of which {free} are free"
                    );
                    return Err(line.trim().fault(cause));
                }
                let labelled = cells.into_iter().zip(words).filter(|(_, word)| is_label(word));
                labelled.for_each(|(cell, word)| board.set_label(cell, word));
            }
        }
        Ok(())
    }

    /// The board that labels alone give: `#`, and where a row has no word, is closed.
    pub(crate) fn labelled_board(&self, grid: Grid) -> Result<Board> {
        let words = self.words()?;
        let rows = words.iter().map(Vec::len).max().unwrap_or(0);
        let columns = words.iter().flatten().map(|(_, words)| words.len()).max().unwrap_or(0);
        let board = Board::open_box(rows, columns, words.len());
        let mut board = board.map_err(|error| self.place.error(error))?;
        for cell in board.cells() {
            let [row, column, layer] = cell.coordinates().map(|at| at as usize);
            match words[layer].get(row).and_then(|(_, words)| words.get(column)) {
                None | Some(&("" | "#")) => board.set_mark(cell, Mark::Blocked)?,
                Some(&"?") => board.set_mark(cell, Mark::Optional)?,
                Some(&".") => {}
                Some(word) => board.set_label(cell, word),
            }
        }
        board
            .with_grid(grid)
            .map_err(|_| self.place.error("on this grid, labels need a drawn board"))
    }

    fn words(&self) -> Result<Words<'a>> {
        let rows = || self.layers.iter().flatten();
        let delimiter =
            [';', '\t', ','].into_iter().find(|&it| rows().any(|row| row.text.contains(it)));
        let mut room = MAX_CELLS;
        let mut split = |&row: &Line<'a>| {
            let field =
                |field: &'a str| field.trim_matches(|it: char| it == '"' || it.is_whitespace());
            let words: Vec<_> = match delimiter {
                Some(it) => row
                    .text
                    .trim_end_matches(' ')
                    .split_terminator(it)
                    .map(field)
                    .take(room + 1)
                    .collect(),
                None => row.text.split_whitespace().map(field).take(room + 1).collect(),
            };
            room = room.checked_sub(words.len()).ok_or_else(|| row.fault(TOO_LARGE))?;
            Ok((row, words))
        };
        let layer = |rows: &Vec<Line<'a>>| {
            rows.iter().filter(|row| !row.is_blank()).map(&mut split).collect()
        };
        self.layers.iter().map(layer).collect()
    }
}
