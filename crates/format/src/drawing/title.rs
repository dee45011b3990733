//! Telling a title from the first row of a bare drawing.
//!
//! Mistaking a row for a title would silently misread the puzzle, while mistaking a title for a row
//! only gives an error. So a line is a title only if it is plainly unlike the rows below it, and
//! each title is reported.

use std::collections::HashSet;

use super::marks::{Marks, Role};
use crate::Result;
use crate::text::{Line, Notes, quoted};

const MAX_TITLE_LINES: usize = 5;
/// The characters of the rows that a title is compared with.
const SAMPLE: usize = 100_000;

/// What the rows below a possible title look like.
pub(super) struct Body {
    marks: HashSet<char>,
    /// The cells of the first row.
    width: usize,
    /// Whether a blank line stands above them.
    is_apart: bool,
}

/// The characters that could be cells.
fn cells(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&mark| !mark.is_whitespace() && !",;\"\u{fe0f}".contains(mark))
}

/// Removes the lines that are titles from the top.
pub(super) fn remove(
    rows: &mut Vec<Line<'_>>,
    notes: &mut Notes,
    is_title: impl Fn(&str, &Body) -> bool,
) -> Result<()> {
    let written = (0..rows.len()).filter(|&at| cells(rows[at].text).next().is_some());
    let written: Vec<usize> = written.take(MAX_TITLE_LINES + 1).collect();
    for lines in (1..written.len()).rev() {
        let (titles, below) = (&written[..lines], &rows[written[lines]..]);
        let marks = below.iter().flat_map(|row| cells(row.text)).take(SAMPLE).collect();
        let is_apart = written[lines] > written[lines - 1] + 1;
        let body = Body { marks, width: cells(below[0].text).count(), is_apart };
        let is_heading = |&at: &usize| {
            rows[at].text.len() < SAMPLE
                && (is_title(rows[at].text, &body) || rows[at].text.starts_with("sep="))
        };
        if titles.iter().all(is_heading) {
            if let Some(labels) = row_of_labels(rows, titles, &body, below[0]) {
                return Err(labels.trim().fault(
                    "this could be a title or a row of labelled cells, and a cell is one mark: give \
                     a file of labels as --labels, and close those to be left showing with --block \
                     LABEL; below a title, put an empty line",
                ));
            }
            notes.lines.extend(titles.iter().map(|&at| {
                let title = quoted(rows[at].text.trim());
                rows[at].source.note(format!("took {title} for a title, not a row"))
            }));
            rows.drain(..=titles[lines - 1]);
            break;
        }
    }
    Ok(())
}

/// A would-be title with a word above each cell, where the cells look like labels themselves or another
/// such line stands beside it. One alone above plain marks names the columns.
fn row_of_labels<'a>(
    rows: &[Line<'a>],
    titles: &[usize],
    body: &Body,
    first: Line<'_>,
) -> Option<Line<'a>> {
    let fields = |row: &Line<'_>| {
        let is_parting = |mark: char| mark.is_whitespace() || ",;".contains(mark);
        row.text.split(is_parting).filter(|field| !field.is_empty()).count()
    };
    let is_parted = !body.is_apart && body.width >= 3 && fields(&first) == body.width;
    let lines = titles.iter().rev().map(|&at| rows[at]);
    let labelled: Vec<_> = lines.take_while(|row| is_parted && fields(row) == body.width).collect();
    let has_labels = body.marks.iter().filter(|mark| mark.is_alphanumeric()).count() > 3;
    let has_words = |row: &&Line<'_>| cells(row.text).count() > body.width;
    labelled.last().filter(has_words).filter(|_| has_labels || labelled.len() > 1).copied()
}

/// A title is mostly not marks, and no part of it could be a row. If it is as wide as the drawing
/// and right above it, it must also read like a word.
pub(super) fn is_title(line: &str, body: &Body, marks: &Marks) -> bool {
    let is_mark =
        |mark: char| body.marks.contains(&mark) || marks.meaning(mark, Role::Board).is_some();
    let foreign: Vec<char> = cells(line).filter(|&mark| !is_mark(mark)).collect();
    let distinct: HashSet<char> = foreign.iter().copied().collect();
    let width = cells(line).count();
    let is_word = distinct.iter().filter(|mark| mark.is_alphanumeric()).count() >= 3;
    let is_wall = width > 1 && distinct.len() == 1 && !"=-~*_".contains(foreign[0]);
    2 * foreign.len() > width
        && (is_word || (body.is_apart || width != body.width) && !is_wall)
        && !holds_row(line, body, is_mark)
}

/// Whether a line is a row with a word in one of its cells, or with a remark after it.
fn holds_row(line: &str, body: &Body, is_mark: impl Fn(char) -> bool) -> bool {
    let drawn = |part: &str| if cells(part).all(&is_mark) { cells(part).count() } else { 0 };
    let leading: usize = line.split_whitespace().map(drawn).take_while(|&cells| cells > 0).sum();
    let words = line.split_whitespace().count();
    let lone_marks = line.split_whitespace().filter(|word| drawn(word) == 1).count();
    line.trim().split([',', ';', '\t']).any(|field| drawn(field) == 1)
        || leading >= body.width.max(2)
        || lone_marks >= 2 && lone_marks + 1 == words
}

/// Above letters, a title is a line that would add several pieces of one stray cell each.
pub(super) fn is_title_of_letters(line: &str, body: &Body) -> bool {
    let letters: Vec<char> = cells(line).collect();
    let runs = letters.chunk_by(|a, b| a == b).filter(|run| !body.marks.contains(&run[0]));
    let strays: Vec<char> = runs.filter(|run| run.len() == 1).map(|run| run[0]).collect();
    let in_other_case = strays.iter().any(|letter| letter.is_lowercase())
        && !body.marks.iter().any(|letter| letter.is_lowercase());
    let strays = strays.iter().filter(|&&mark| mark != '.').count();
    strays >= 2 && in_other_case || strays >= 3 && letters.len() != body.width
}
