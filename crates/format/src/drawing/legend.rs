//! What the marks of one drawing mean, given those that the user has named.

use std::collections::{BTreeMap, BTreeSet};

use tilewright_model::{Grid, Mark, builtin::parse_size};

use super::layout::Layout;
use super::marks::{Marks, Role, describe};
use super::sheet::{Blanks, Sheet};
use crate::Result;
use crate::text::{Line, Notes, listed};

/// The meaning of every mark of one drawing.
pub(super) struct Legend {
    meanings: BTreeMap<char, Mark>,
    blanks: Blanks,
}

impl Legend {
    /// When only one meaning is named, and just one mark is left for the other, it has the other.
    /// With no mark left, the blanks have it.
    pub(super) fn new(
        marks: &Marks,
        role: Role,
        sheets: &[Sheet<'_>],
        notes: &mut Notes,
    ) -> Result<Self> {
        let (mut meanings, mut unknown) = (BTreeMap::new(), Vec::new());
        let mut seen = BTreeSet::new();
        for &(mark, place) in sheets.iter().flat_map(|sheet| &sheet.marks) {
            match marks.meaning(mark, role) {
                Some(meaning) => drop(meanings.insert(mark, meaning)),
                None if seen.insert(mark) => unknown.push((mark, place)),
                None => {}
            }
        }
        // Whoever marks the free cells with `X` among dots, and nothing else, means the dots as obstacles.
        let dot = sheets.iter().flat_map(|sheet| &sheet.marks).find(|(mark, _)| *mark == '.');
        let has_blanks = |sheet: &Sheet<'_>| sheet.frame(Blanks::default()).is_err();
        if let Some(&(_, place)) = dot.filter(|_| role == Role::Board && !marks.names('.'))
            && unknown.is_empty()
            && meanings.keys().any(|&mark| marks.names(mark))
            && meanings.values().all(|&meaning| meaning != Mark::Blocked)
            && marks.unnamed_meaning().is_some()
            && (marks.grid() != Grid::Square || !sheets.iter().any(has_blanks))
        {
            meanings.insert('.', Mark::Blocked);
            report(place, "`.`", Mark::Blocked, notes);
        }
        let spare = marks.unnamed_meaning().filter(|spare| !meanings.values().any(|m| m == spare));
        let mut blank = marks.meaning(' ', role);
        let mut margins = blank.is_some();
        let outside = if role == Role::Board { Mark::Blocked } else { Mark::Free };
        let is_slanted = marks.grid() == Grid::Triangle
            && blank.is_none()
            && !sheets.iter().any(Sheet::has_gaps);
        if marks.grid() == Grid::Hex || is_slanted {
            (blank, margins) = (Some(outside), false);
        }
        match (&unknown[..], spare, sheets) {
            ([], Some(spare), [sheet]) if blank.is_none() => {
                blank = Some(spare);
                margins = matches!(sheet.layout, Layout::Delimited(_));
                let is_full = sheet.frame(Blanks::default()).is_ok();
                if let Some(&(_, place)) = sheet.marks.first().filter(|_| !is_full) {
                    report(place, "blanks", spare, notes);
                }
            }
            ([], ..) => {}
            (&[(mark, place)], Some(spare), _) if shorthand(sheets).is_none() => {
                meanings.insert(mark, spare);
                // Whoever has named one of 0 and 1 needs no word about the other.
                if !matches!(
                    (mark, marks.names('0'), marks.names('1')),
                    ('0', _, true) | ('1', true, _)
                ) {
                    report(place, &describe(mark), spare, notes);
                }
            }
            (&[(_, first), ..], ..) => {
                let cause = shorthand(sheets).map(str::to_owned);
                return Err(first.fault(cause.unwrap_or_else(|| unknown_marks(&unknown, role))));
            }
        }
        meanings.extend(blank.map(|meaning| (' ', meaning)));
        // Editors strip trailing spaces, which does no harm where they stand for the outside.
        let blanks = Blanks { inside: blank.is_some(), margins, padding: blank == Some(outside) };
        Ok(Self { meanings, blanks })
    }

    pub(super) fn blanks(&self) -> Blanks {
        self.blanks
    }

    pub(super) fn meaning(&self, mark: char) -> Mark {
        self.meanings[&mark]
    }
}

/// Notes a meaning that was worked out, once for a run of pieces.
pub(super) fn report(place: Line<'_>, marks: &str, meaning: Mark, notes: &mut Notes) {
    let meaning = if meaning == Mark::Free { "free" } else { "solid" };
    let note = place.source.note(format!("read {marks} as {meaning}"));
    if notes.lines.last() != Some(&note) {
        notes.push(note);
    }
}

/// What to write in place of a drawing that is typed as a flag would take it.
fn shorthand(sheets: &[Sheet<'_>]) -> Option<&'static str> {
    let [Sheet { rows: [row], .. }] = sheets else { return None };
    if parse_size(row.text).is_some_and(|size| !size.contains(&0)) {
        return Some("this is a size, not a drawing: give it as `size`");
    }
    (row.text.contains('/') && row.text.chars().all(|mark| "#.?/".contains(mark)))
        .then_some("`/` parts rows in a flag alone; in a file, list them: [\"###\", \"#..\"]")
}

fn unknown_marks(unknown: &[(char, Line<'_>)], role: Role) -> String {
    const SHOWN: usize = 8;
    let more = (unknown.len() > SHOWN).then(|| format!("{} more", unknown.len() - SHOWN));
    let names = unknown.iter().take(SHOWN).map(|&(mark, _)| describe(mark)).chain(more);
    let plural = if unknown.len() == 1 { "" } else { "s" };
    let usual = match role {
        Role::Board => "a board has `.` (free), `#` (obstacle) and `?` (optional)",
        Role::Piece => "a piece has `#` (solid) and `.` (empty)",
    };
    let as_set = match role {
        Role::Piece if matches!(unknown, [('*', _)]) => {
            "; for `*` to be its reach, give it a `bonus`"
        }
        Role::Piece if unknown.len() > 2 => "; a letter for each piece makes a `set` or --set",
        Role::Board if unknown.iter().all(|(mark, _)| mark.is_alphabetic()) => {
            "; --laid takes them for pieces that are already laid"
        }
        _ => "",
    };
    format!(
        "unknown mark{plural} {}: {usual}; say which is which with --free CHARS or --solid CHARS, \
         or the keys `free` and `solid`{as_set}",
        listed(names, "and")
    )
}
