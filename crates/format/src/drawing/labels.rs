//! A word for each cell of a board, such as the months and days of a calendar.

use tilewright_model::limits::MAX_CELLS;
use tilewright_model::{Board, Cell, Grid, Mark};

use super::{Drawing, TOO_LARGE, collect_rows};
use crate::text::{Notes, quoted};
use crate::{Line, Result, Source};

/// By layer and row.
type Words<'a> = Vec<Vec<(Line<'a>, Vec<String>)>>;

fn is_label(word: &str) -> bool {
    !["", ".", "#", "?"].contains(&word)
}

impl<'a> Drawing<'a> {
    /// Those of a file. Any words could be labels, so a line is a title only if an empty one sets it apart.
    pub(crate) fn of_labels(file: &'a Source, notes: &mut Notes) -> Result<Self> {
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
            match words[layer].get(row).and_then(|(_, words)| words.get(column)).map(String::as_str)
            {
                None | Some("" | "#") => board.set_mark(cell, Mark::Blocked)?,
                Some("?") => board.set_mark(cell, Mark::Optional)?,
                Some(".") => {}
                Some(word) => board.set_label(cell, word),
            }
        }
        board
            .with_grid(grid)
            .map_err(|_| self.place.error("on this grid, labels need a drawn board"))
    }

    /// The rows are CSV, with semicolons, tabs, commas or else spaces between the words.
    fn words(&self) -> Result<Words<'a>> {
        let rows = || self.layers.iter().flatten().map(|row| row.text.trim_matches(' '));
        let is_outside_quotes =
            |it| rows().any(|row| row.split('"').step_by(2).any(|part| part.contains(it)));
        let delimiter =
            [';', '\t', ','].into_iter().find(|&it| is_outside_quotes(it)).unwrap_or(' ');
        // A quote opens a field only right after the delimiter.
        let unpadded = |(index, part): (usize, &'a str)| match part.trim_end_matches(' ') {
            bare if index % 2 == 0 && bare.ends_with(delimiter) => bare,
            _ => part,
        };
        let mut room = MAX_CELLS;
        let layer = |rows: &Vec<Line<'a>>| {
            let rows = Vec::from_iter(rows.iter().filter(|row| !row.is_blank()));
            let line = |row: &&Line<'a>| match delimiter {
                ' ' => Vec::from_iter(row.text.split_whitespace()).join(" "),
                _ => {
                    Vec::from_iter(row.text.trim_matches(' ').split('"').enumerate().map(unpadded))
                        .join("\"")
                }
            };
            let text = Vec::from_iter(rows.iter().map(line)).join("\n");
            let mut format = csv::ReaderBuilder::new();
            let format = format.has_headers(false).flexible(true).delimiter(delimiter as u8);
            let read = |record: csv::Result<csv::StringRecord>| {
                let record = record.map_err(|error| self.place.error(error))?;
                let row = *rows[(record.position().map_or(1, |it| it.line() as usize) - 1)
                    .min(rows.len() - 1)];
                if record.as_slice().contains('\n') && text.matches('"').count() % 2 == 1 {
                    return Err(row.trim().fault("a quote in this row is never closed"));
                }
                room = room.checked_sub(record.len()).ok_or_else(|| row.fault(TOO_LARGE))?;
                let mut words =
                    Vec::from_iter(record.iter().map(|it| it.trim().replace('\n', " ")));
                // A delimiter may close a row.
                words.pop_if(|_| record.iter().next_back() == Some("") && record.len() > 1);
                Ok((row, words))
            };
            format.from_reader(text.as_bytes()).into_records().map(read).collect()
        };
        self.layers.iter().map(layer).collect()
    }
}
