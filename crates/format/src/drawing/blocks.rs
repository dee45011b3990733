//! A set as drawings between empty lines, each perhaps below its name.

use tilewright_model::limits::{MAX_CELLS, MAX_PIECES};
use tilewright_model::{Mark, Piece};

use super::marks::{Marks, Role};
use super::{Drawing, TOO_LARGE};
use crate::text::{Notes, quoted};
use crate::{Line, Result};

/// A set of letters has no `#`.
pub(crate) fn is_meant(rows: &[Line<'_>], marks: &Marks) -> bool {
    let is_drawn =
        |row: &Line<'_>| row.text.contains('#') && !row.text.contains(char::is_alphanumeric);
    marks.meaning('#', Role::Piece) == Some(Mark::Blocked) && rows.iter().any(is_drawn)
}

/// A, B, C and so on, and from the 27th its number.
pub(crate) fn name_by_place(index: usize) -> String {
    ('A'..='Z').nth(index).map_or_else(|| (index + 1).to_string(), String::from)
}

/// One copy of each.
pub(crate) fn pieces(rows: &[Line<'_>], marks: &Marks, notes: &mut Notes) -> Result<Vec<Piece>> {
    let is_empty =
        |row: &Line<'_>| row.text.chars().all(|it| it.is_whitespace() || ",;".contains(it));
    let is_name = |row: &Line<'_>| {
        let text = row.text.trim_end();
        text.ends_with(':') || !text.contains(['#', '.']) && text.contains(char::is_alphanumeric)
    };
    let (mut pieces, mut cells) = (Vec::new(), 0);
    for block in rows.split(is_empty).flat_map(|rows| rows.chunk_by(|_, next| !is_name(next))) {
        let (heading, body) = block.split_at(usize::from(is_name(&block[0])));
        let name = heading.first().map(|it| it.text.trim().trim_end_matches([':', ',', ';']));
        if let (Some(title), []) = (name, body) {
            if !pieces.is_empty() || notes.lines.len() > 5 {
                return Err(block[0].trim().fault("this name has no drawing right below it"));
            }
            notes.push(block[0].source.note(format!("took {} for a title", quoted(title))));
            continue;
        }
        let shape = Drawing::of_rows(vec![body.to_vec()], body[0].trim().place())
            .shape(marks, None, notes)?;
        cells += shape.size().iter().product::<usize>();
        if pieces.len() == MAX_PIECES || cells > MAX_CELLS {
            let too_many = "the set is past the limit of 10,000 kinds of piece";
            return Err(block[0].fault(if cells > MAX_CELLS { TOO_LARGE } else { too_many }));
        }
        let name = name.map_or_else(|| name_by_place(pieces.len()), str::to_owned);
        pieces.push(Piece::new(&name, shape).with_count(1));
    }
    Ok(pieces)
}
