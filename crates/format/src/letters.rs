//! Pictures of letters: one character to a cell, or longer labels between spaces or commas.

use std::borrow::Cow;
use std::collections::HashSet;

use tilewright_model::Letters;

use crate::Result;
use crate::drawing::Marks;
use crate::text::{Line, Notes, Place, quoted};

const MAX_TITLE_LINES: usize = 5;

/// Whether a bare drawing has letters or digits, and no strokes.
pub(crate) fn is_bare(text: &str) -> bool {
    // Several rows of spaces are a picture with no lines, below its title.
    let spaces =
        text[text.trim_end().len()..].lines().skip(1).filter(|line| !line.is_empty()).count();
    !text.contains('|')
        && spaces < 2
        && !crate::picture::is_bare(text)
        && text.split_inclusive(|_| true).any(Letters::is_letter)
}

/// What stands between the cells of a row.
#[derive(Clone, Copy)]
enum Parting {
    Nothing,
    Spaces,
    Mark(char),
}

impl Parting {
    fn of(row: Line<'_>, marks: &Marks) -> Self {
        match [';', ',', '\t'].into_iter().find(|&mark| row.text.trim().contains(mark)) {
            Some(mark) => Self::Mark(mark),
            None if row.words().nth(1).is_some() && !marks.names(' ') => Self::Spaces,
            None => Self::Nothing,
        }
    }

    fn cells<'a>(self, row: Line<'a>, marks: &Marks) -> Vec<Cow<'a, str>> {
        let cells: &mut dyn Iterator<Item = &'a str> = match self {
            Self::Nothing => {
                let text = if marks.names(' ') { row.text } else { row.text.trim() };
                &mut text.split_inclusive(|_| true).filter(|&cell| cell != "\u{fe0f}")
            }
            Self::Spaces => &mut row.text.split_whitespace(),
            Self::Mark(mark) => {
                &mut row.text.split(mark).map(|field| field.trim().trim_matches('"'))
            }
        };
        cells.map(plain).take(tilewright_model::limits::MAX_CELLS + 1).collect()
    }
}

/// Without the selector that follows an emoji, in ordinary digits, and as a whole number where a program
/// wrote `1.0` or `1e+00`.
fn plain(label: &str) -> Cow<'_, str> {
    const WIDE_DIGITS: std::ops::RangeInclusive<char> = '０'..='９';
    let number = label.contains(['.', '+']).then(|| label.parse::<f64>().ok()).flatten();
    if let Some(whole) = number.filter(|number| number.fract() == 0.0) {
        return whole.to_string().into();
    }
    if !label.is_ascii() && label.chars().all(|digit| WIDE_DIGITS.contains(&digit)) {
        return label
            .chars()
            .map(|digit| char::from((digit as u32 - '０' as u32) as u8 + b'0'))
            .collect();
    }
    label.trim_end_matches('\u{fe0f}').into()
}

/// Reads the rows. In a file of their own, `is_bare`, titles may stand above them.
pub(crate) fn read(
    lines: &[Line<'_>],
    place: &Place,
    marks: &Marks,
    is_bare: bool,
    notes: &mut Notes,
) -> Result<Letters> {
    let mut rows: Vec<Line<'_>> = lines.iter().copied().filter(|line| !line.is_blank()).collect();
    let last = *rows.last().ok_or_else(|| place.error("the picture is empty"))?;
    let parting = Parting::of(last, marks);
    let cells = |row| parting.cells(row, marks);
    let mut columns = cells(last).len();
    if is_bare {
        let titles = count_titles(&rows, columns, cells);
        let took = |title: Line<'_>| {
            place.note(format!("took {} for a title, not a row", quoted(title.text.trim())))
        };
        notes.lines.extend(rows.drain(..titles).map(took));
    }
    // A comma may close every row.
    let is_closed = columns > 1 && rows.iter().all(|row| row.text.trim_end().ends_with([',', ';']));
    columns -= usize::from(is_closed);
    let free = marks.free_word();
    let is_word_used =
        free.chars().nth(1).is_some() && rows.iter().any(|&row| cells(row).contains(&free.into()));
    let is_table = |label: &str| {
        let is_one_mark =
            || label.chars().nth(1).is_none() && free.contains(label) && !is_word_used;
        label.is_empty() || label == "." || label == free || is_one_mark()
    };
    let mut fault = None;
    let checked = rows.iter().map_while(|&row| {
        let mut own = cells(row);
        own.truncate(own.len() - usize::from(is_closed));
        let mut runs = own.chunk_by(|a, b| a == b).map(|run| &*run[0]);
        if let Some(odd) = runs.find(|label| !is_table(label) && !Letters::is_letter(label)) {
            let cause = "a picture of letters has letters or digits for sheets, and `.` for the table; --free or the key `free` names another mark for that";
            let at = row.text.find(odd).map_or(row, |at| row.part(&row.text[at..at + odd.len()]));
            fault = Some(at.fault(format!("unknown mark {}: {cause}", quoted(odd))));
        } else if own.len() != columns {
            let cause = format!("ragged rows: this one has {} cells, and the last has {columns}", own.len());
            fault = Some(row.trim().fault(cause));
        }
        fault.is_none().then_some(own)
    });
    let letters = Letters::new(
        columns,
        checked.flatten().map(|label| Some(label).filter(|it| !is_table(it))),
    );
    fault.map_or_else(|| letters.map_err(|error| place.error(error)), Err)
}

/// The lines above the rows. Each has another width, and gives the picture's size or is mostly marks
/// that the rows lack.
fn count_titles<'a>(
    rows: &[Line<'a>],
    columns: usize,
    cells: impl Fn(Line<'a>) -> Vec<Cow<'a, str>>,
) -> usize {
    // A spreadsheet fills a title's row with empty cells.
    let is_phrase =
        |own: &[Cow<'_, str>]| own[0].contains(' ') && own[1..].iter().all(|it| it.is_empty());
    let is_odd = |own: Vec<Cow<'_, str>>| own.len() != columns || columns > 1 && is_phrase(&own);
    let odd = rows.iter().take(MAX_TITLE_LINES).take_while(|&&row| is_odd(cells(row))).count();
    if odd == 0 {
        return 0;
    }
    let known: HashSet<_> = rows[odd..].iter().take(1000).flat_map(|&row| cells(row)).collect();
    let is_side = |word: Line<'_>| {
        word.text.parse().is_ok_and(|side: usize| side == columns || side == rows.len() - odd)
    };
    let is_title = |&&row: &&Line<'a>| {
        let own = cells(row);
        let has_word = row.text.contains(char::is_alphabetic);
        row.words().take(2).all(is_side) && row.words().nth(3).is_none()
            || own.len() == columns
            || has_word && 2 * own.iter().filter(|label| known.contains(*label)).count() < own.len()
    };
    rows[..odd].iter().take_while(is_title).count()
}
