//! Drawings of `_` and `|`.
//!
//! A picture of H x W cells has H+1 rows of 2W+1 characters. `_` at column 2c+1 of row r is the
//! top edge of cell (r, c), and `|` at column 2c of row r+1 is its left edge. Rows may be short,
//! and may be closed by `#`.

use tilewright_model::{Cell, Edge, Picture, Side};

/// What is wrong with a drawing, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The row of the text that was given, from 0.
    pub row: usize,
    /// The character of that row, from 0.
    pub column: usize,
    /// The cause, in plain words.
    pub cause: String,
}

/// Reads `picture.edges`. Every row counts, even an empty one, and nothing is shifted.
pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Picture, Fault> {
    let rows: Vec<Row<'_>> = rows.iter().map(|row| Row::new(row.as_ref())).collect();
    read(&rows, 0)
}

/// Reads a file that holds a drawing alone.
///
/// Titles above it and blank lines round it are left out, but a line of spaces as wide as the
/// drawing is a margin. If every stroke is one column off, the drawing moves one column left.
pub fn from_bare(text: &str) -> Result<Picture, Fault> {
    let mut lines: Vec<&str> = text.lines().collect();
    while lines.last().is_some_and(|line| matches!(line.trim(), "0") || line.is_empty()) {
        lines.pop();
    }
    let heading = lines.iter().take_while(|line| is_title(line) || line.trim().is_empty());
    let below_title =
        heading.enumerate().filter(|(_, line)| is_title(line)).last().map_or(0, |(at, _)| at + 1);
    let rows: Vec<Row<'_>> = lines[below_title..].iter().map(|line| Row::new(line)).collect();

    let width = rows.iter().map(|row| row.inked).max().unwrap_or(0).max(1);
    let belongs = |row: &Row<'_>| row.closed || row.inked > 0 || row.length >= width;
    let mut first = rows.iter().position(belongs).unwrap_or(0);
    let end = rows.iter().rposition(belongs).map_or(0, |last| last + 1);
    if first > 0 && rows[first].text.contains('|') {
        first -= 1;
    }
    let rows = &rows[first..end];
    read(rows, indent(rows))
        .map_err(|fault| Fault { row: fault.row + below_title + first, ..fault })
}

/// Whether a text looks like a bare drawing rather than a puzzle file or a board.
pub fn is_bare(text: &str) -> bool {
    let is_drawn = |line: &&str| !line.trim().is_empty() && !is_title(line);
    let mut drawn = text.lines().filter(is_drawn).peekable();
    let has_keys = text.lines().any(|line| line.contains('=') && line.contains(['"', '\'', '[']));
    drawn.peek().is_some_and(|line| line.chars().all(|c| is_blank(c) || "_|#".contains(c)))
        && !has_keys
        && drawn.any(|line| line.contains(['_', '|']) || line.starts_with(' '))
}

struct Row<'a> {
    /// Without the closing `#`.
    text: &'a str,
    closed: bool,
    length: usize,
    /// The length without trailing blanks.
    inked: usize,
}

impl<'a> Row<'a> {
    fn new(line: &'a str) -> Self {
        let line = line.trim_end_matches('\r');
        let closed = line.trim_end().strip_suffix('#').map(|text| text.trim_end_matches('#'));
        let text = closed.unwrap_or(line);
        let (length, inked) = (text.chars().count(), text.trim_end().chars().count());
        Self { text, closed: closed.is_some(), length, inked }
    }

    /// The characters that are not blank, with their columns.
    fn strokes(&self) -> impl Iterator<Item = (usize, char)> {
        self.text.trim_end().chars().enumerate().filter(|&(_, mark)| !is_blank(mark))
    }
}

/// Text copied from a web page has no-break spaces.
pub(crate) fn is_blank(mark: char) -> bool {
    matches!(mark, ' ' | '\u{a0}')
}

/// A row of the drawing with a slip in it has more strokes than letters, and so is no title.
pub(crate) fn is_title(line: &str) -> bool {
    line.chars().filter(|mark| mark.is_alphanumeric()).count() > line.matches(['_', '|']).count()
}

/// The characters to drop from every row: the tabs that all start with, and one more where most
/// strokes are a column off, so that an error then points at the odd one out.
fn indent(rows: &[Row<'_>]) -> usize {
    let inked = || rows.iter().filter(|row| row.inked > 0);
    let tabs = inked().map(|row| row.text.bytes().take_while(|&b| b == b'\t').count()).min();
    let tabs = tabs.unwrap_or(0);
    let (mut in_place, mut off) = (0, 0);
    for (column, mark) in inked().flat_map(Row::strokes).filter(|&(column, _)| column >= tabs) {
        if column == tabs {
            return tabs;
        }
        *(if ((column - tabs) % 2 == 1) == (mark == '_') { &mut in_place } else { &mut off }) += 1;
    }
    tabs + usize::from(off > in_place)
}

fn read(rows: &[Row<'_>], indent: usize) -> Result<Picture, Fault> {
    let whole = |cause: String| Fault { row: 0, column: 0, cause };
    // Spaces that reach equally far in every row are a margin; ragged ones are left over.
    let margin = rows.iter().map(|row| row.length).min().unwrap_or(0).saturating_sub(1);
    let width = rows.iter().map(|row| row.inked).fold(margin, usize::max).saturating_sub(indent);
    if rows.len() < 2 {
        return Err(whole("a picture needs at least two rows of `_`, `|` and spaces".to_owned()));
    }
    let mut picture = Picture::blank(rows.len() - 1, (width / 2).max(1))
        .map_err(|error| whole(error.to_string()))?;
    for (row, text) in rows.iter().enumerate() {
        for (column, mark) in text.strokes().filter(|&(column, _)| column >= indent) {
            let fault = |cause: String| Fault { row, column, cause };
            let edge = edge_of(mark, row, column - indent).map_err(fault)?;
            picture.set_drawn(edge, true).map_err(|error| fault(error.to_string()))?;
        }
    }
    Ok(picture)
}

/// The edge that a stroke draws, or why it draws none.
pub(crate) fn edge_of(mark: char, row: usize, column: usize) -> Result<Edge, String> {
    let cell = |row: usize| Cell::new(row as i32, (column / 2) as i32);
    let cause = match (mark, column % 2) {
        ('_', 1) => return Ok(Edge::new(cell(row), Side::Top)),
        ('|', 0) if row > 0 => return Ok(Edge::new(cell(row - 1), Side::Left)),
        ('_', _) => "no edge can be at this `_`: it belongs between two columns of `|`",
        ('|', 0) => "no edge can be at this `|`: the first row holds top edges, `_`, alone",
        ('|', _) => "no edge can be at this `|`: it belongs between two columns of `_`",
        ('\t', _) => "a tab has no fixed width: draw with spaces",
        _ => return Err(format!("unknown mark {mark:?}: a picture has `_`, `|` and spaces")),
    };
    Err(cause.to_owned())
}
