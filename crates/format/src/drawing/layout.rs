//! How the text of a row falls into cells.

use tilewright_model::Grid;

use super::marks::Marks;
use crate::text::Line;

/// What stands between the cells of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Packed,
    Spaced,
    Delimited(char),
}

/// Stands for a field that is more than one mark. It is invisible, so it is never a mark itself.
pub(super) const NO_MARK: char = '\u{feff}';

/// One cell as it is written. A blank one has the mark `' '`.
pub(super) struct Written<'a> {
    pub(super) mark: char,
    pub(super) text: &'a str,
}

/// These follow an emoji, or come with text from a web page, and take no room.
fn is_invisible(mark: char) -> bool {
    matches!(mark, '\u{fe0e}' | '\u{fe0f}' | '\u{200b}' | '\u{feff}')
}

fn visible(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&mark| !is_invisible(mark))
}

/// The mark that a field or a word stands for. Numeric programs write `1` as `1.0`, `1e+00` or `True`.
fn single_mark(text: &str) -> Option<char> {
    let mut marks = visible(text);
    match (marks.next(), marks.next()) {
        (None, _) => Some(' '),
        (Some(mark), None) => Some(if mark.is_whitespace() { ' ' } else { mark }),
        (Some('0'..='9'), Some('.' | 'e' | 'E')) => {
            let number = text.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
            char::from_digit(number as u32, 10)
        }
        (Some(quote @ ('\'' | '"')), Some(mark)) if visible(text).skip(2).eq([quote]) => Some(mark),
        _ if text.eq_ignore_ascii_case("true") => Some('1'),
        _ if text.eq_ignore_ascii_case("false") => Some('0'),
        _ => None,
    }
}

impl Layout {
    pub(super) fn of(rows: &[Line<'_>], marks: &Marks) -> Self {
        let drawn = || rows.iter().filter(|row| !row.is_blank());
        let is_delimiter = |&mark: &char| {
            let parted = drawn().filter(|row| row.text.trim().contains(mark)).count();
            !marks.names(mark) && 2 * parted > drawn().count()
        };
        if let Some(delimiter) = [';', ',', '\t'].into_iter().find(is_delimiter) {
            return Self::Delimited(delimiter);
        }
        // A lone `1.0` is three packed cells.
        let is_spaced_row = |row: &Line<'_>| {
            row.text.split_whitespace().all(|word| single_mark(word).is_some())
                && (row.words().nth(1).is_some() || visible(row.text.trim()).nth(1).is_none())
        };
        let indent = |row: &Line<'_>| row.text.len() - row.text.trim_start().len();
        let margin = drawn().next().map(indent);
        let is_spaced = !marks.names(' ')
            && marks.grid() != Grid::Hex
            && drawn().all(is_spaced_row)
            && drawn().all(|row| Some(indent(row)) == margin);
        if is_spaced { Self::Spaced } else { Self::Packed }
    }

    /// In a piece `# #` may be two cells or three, unless another mark shows what is empty.
    pub(super) fn of_piece(rows: &[Line<'_>], marks: &Marks) -> Self {
        let mut drawn = rows.iter().flat_map(|row| row.text.chars()).filter(|c| !c.is_whitespace());
        let first = drawn.next();
        match Self::of(rows, marks) {
            Self::Spaced if drawn.all(|mark| Some(mark) == first) => Self::Packed,
            layout => layout,
        }
    }

    pub(super) fn cells(self, row: Line<'_>) -> impl Iterator<Item = Written<'_>> {
        let mut rest = Some(row.text).filter(|text| !text.is_empty());
        std::iter::from_fn(move || {
            let text;
            (text, rest) = self.next_cell(rest?)?;
            Some(Written { mark: single_mark(text).unwrap_or(NO_MARK), text })
        })
    }

    /// The first cell of a text, and what follows it.
    #[inline]
    fn next_cell(self, text: &str) -> Option<(&str, Option<&str>)> {
        match self {
            Self::Delimited(delimiter) => {
                let (field, rest) = match text.split_once(delimiter) {
                    Some((field, rest)) => (field.trim(), Some(rest)),
                    None => (text.trim(), None),
                };
                let unquoted = field.strip_prefix('"').and_then(|field| field.strip_suffix('"'));
                Some((unquoted.map_or(field, str::trim), rest))
            }
            Self::Spaced => {
                let text = Some(text.trim_start()).filter(|text| !text.is_empty())?;
                Some(
                    text.split_once(char::is_whitespace)
                        .map_or((text, None), |(word, rest)| (word, Some(rest))),
                )
            }
            Self::Packed => {
                let text = text.trim_start_matches(is_invisible);
                let (cell, rest) = text.split_at(text.chars().next()?.len_utf8());
                Some((cell, Some(rest)))
            }
        }
    }
}
