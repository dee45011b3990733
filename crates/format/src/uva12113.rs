//! The input of UVa 12113, Overlapping Squares: pictures of five rows, each row closed by `#`.

use std::iter;

use tilewright_model::Picture;

use crate::picture::{edge_of, is_blank, is_title};
use crate::{Line, Result, Source};

const ROWS: usize = 5;
const COLUMNS: usize = 4;

/// One picture of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uva12113Case {
    /// The strokes that are edges.
    pub picture: Picture,
    /// A remark on the first stroke that is none. The judge answers "No" to such a case.
    pub stray: Option<String>,
}

/// The cases of UVa 12113, up to a line `0` or the end. An error is the last item.
pub fn uva12113_cases(input: &Source) -> impl Iterator<Item = Result<Uva12113Case>> {
    let is_end = |line: &Line<'_>| line.text.trim() == "0";
    let is_heading = move |line: &Line<'_>| {
        line.is_blank()
            || is_title(line.text) && !is_end(line) && !line.text.trim_end().ends_with('#')
    };
    let mut lines = input.lines().zip(1..).skip_while(move |(line, _)| is_heading(line));
    let (mut case, mut is_over) = (0, false);
    iter::from_fn(move || {
        if is_over {
            return None;
        }
        case += 1;
        let Some((first, number)) = lines.find(|(line, _)| !line.is_blank()) else {
            is_over = true;
            return (case == 1).then(|| Err(input.refuse("the input has no case")));
        };
        if is_end(&first) {
            is_over = true;
            return None;
        }
        let rest = lines.by_ref().map(|(line, _)| line);
        let rows = iter::once(first).chain(rest.take_while(|row| !row.is_blank() && !is_end(row)));
        let read = read_case(first, rows.take(ROWS), case, number);
        is_over = read.is_err();
        Some(read)
    })
}

/// `first` is the first of the `rows`, and `number` its line.
fn read_case<'a>(
    first: Line<'a>,
    rows: impl Iterator<Item = Line<'a>>,
    case: usize,
    number: usize,
) -> Result<Uva12113Case> {
    let fault = |at: Line<'_>, cause: &str| at.fault(format!("case {case}: {cause}"));
    let strokes = |row: Line<'a>| {
        let unclosed = || fault(row, "this row of the picture does not end in `#`");
        row.text
            .trim_end()
            .strip_suffix('#')
            .map(|text| text.trim_end_matches('#'))
            .ok_or_else(unclosed)
    };
    let width = strokes(first)?.chars().count();
    let mut picture = Picture::blank(ROWS - 1, (width / 2).max(COLUMNS))
        .map_err(|error| fault(first, &error.to_string()))?;
    let (mut stray, mut last, mut count) = (None, first, 0);
    for row in rows {
        let text = strokes(row)?;
        let length = text.chars().count();
        if length != width {
            let cause = format!("this row has {length} characters before `#`, the first {width}");
            return Err(fault(row, &cause));
        }
        for (column, (at, mark)) in text.char_indices().enumerate() {
            if is_blank(mark) {
                continue;
            }
            match edge_of(mark, count, column) {
                Ok(edge) => picture.set_drawn(edge, true)?,
                Err(cause) if matches!(mark, '_' | '|') => {
                    let place = format!("line {}, column {}", number + count, column + 1);
                    let remark = format_args!("case {case}, {place}: {cause}");
                    stray.get_or_insert_with(|| row.source.note(remark));
                }
                Err(cause) => return Err(fault(row.part(&text[at..at + mark.len_utf8()]), &cause)),
            }
        }
        (last, count) = (row, count + 1);
    }
    if count < ROWS {
        return Err(fault(last, &format!("the picture ends after {count} of its {ROWS} rows")));
    }
    Ok(Uva12113Case { picture, stray })
}
