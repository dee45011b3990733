//! A drawing that is a file of its own, and may have a title.

use super::layout::Layout;
use super::{Drawing, Marks, brackets, collect_rows, title};
use crate::text::{Line, Notes};
use crate::{Result, Source};

impl<'a> Drawing<'a> {
    /// The drawing that a file holds, below any title.
    pub(crate) fn bare(file: &'a Source, marks: &Marks, notes: &mut Notes) -> Result<Self> {
        if brackets::is_meant(file.text()) && !marks.names('[') {
            return Self::of_brackets(file.whole());
        }
        let mut drawing =
            Self::below_title(file, notes, |line, body| title::is_title(line, body, marks))?;
        skip_empty_records(&mut drawing.layers[0], marks, notes);
        Ok(drawing)
    }

    /// The same for a drawing with a letter for each piece.
    pub(crate) fn bare_letters(file: &'a Source, notes: &mut Notes) -> Result<Self> {
        Self::below_title(file, notes, title::is_title_of_letters)
    }

    fn below_title(
        file: &'a Source,
        notes: &mut Notes,
        is_title: impl Fn(&str, &title::Body) -> bool,
    ) -> Result<Self> {
        let mut rows = collect_rows(file.lines().skip_while(|line| line.text.is_empty()))?;
        title::remove(&mut rows, notes, is_title)?;
        let first = rows.iter().find(|row| !row.is_blank());
        let place = first.ok_or_else(|| file.refuse("the input is empty"))?.trim().place();
        Ok(Self::of_rows(vec![rows], place))
    }
}

/// In CSV a line with no fields is no row. Blocks of one height could be layers, and are left to
/// be refused.
fn skip_empty_records(rows: &mut Vec<Line<'_>>, marks: &Marks, notes: &mut Notes) {
    let Layout::Delimited(delimiter) = Layout::of(rows, marks) else { return };
    let is_empty = |row: &Line<'_>| row.is_blank() && !row.text.contains(delimiter);
    let heights = || rows.split(is_empty).map(<[_]>::len).filter(|&height| height > 0);
    if heights().nth(1).is_some()
        && (heights().min() != heights().max() || heights().max() == Some(1))
    {
        notes.push(rows[0].source.note("passed over the empty lines between rows"));
        rows.retain(|row| !is_empty(row));
    }
}
