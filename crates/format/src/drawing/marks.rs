//! Which marks are free and which are solid. Nothing is guessed: `1` is free to some people and
//! blocked to others.

use std::collections::BTreeSet;
use std::sync::Arc;

use tilewright_model::{Coordinates, Frame, Grid, Mark, builtin};

use crate::Result;
use crate::table::Settings;
use crate::text::{Line, quoted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Board,
    Piece,
}

/// What a list of lists of numbers is.
#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Lists {
    Matrix,
    Cells,
}

/// What the keys `free`, `solid`, `grid`, `coordinates`, `lists` and `laid` say of drawings and lists.
#[derive(Clone, Default)]
pub(crate) struct Marks {
    free: Arc<BTreeSet<char>>,
    solid: Arc<BTreeSet<char>>,
    free_word: Arc<str>,
    pub(crate) grid: Option<Grid>,
    coordinates: Option<Coordinates>,
    pub(crate) lists: Option<Lists>,
    /// Whether the board is known to have one layer.
    pub(crate) is_flat: bool,
    /// Whether other letters and digits on a board are pieces that lie there.
    pub(crate) laid: bool,
    /// Whether `*` in a piece is a cell of its reach.
    pub(crate) has_reach: bool,
}

impl Marks {
    pub(crate) fn new(free: Option<Line<'_>>, solid: Option<Line<'_>>) -> Result<Self> {
        let set = |marks: Option<Line<'_>>| match marks {
            Some(marks) if marks.text.is_empty() => Err(marks.fault("expected at least one mark")),
            Some(marks) => Ok(marks.text.chars().filter(|&mark| mark != '\u{fe0f}').collect()),
            None => Ok(BTreeSet::new()),
        };
        let marks = Self {
            free: Arc::new(set(free)?),
            solid: Arc::new(set(solid)?),
            free_word: free.map_or("", |free| free.text).into(),
            ..Self::default()
        };
        match (marks.free.intersection(&marks.solid).next(), solid) {
            (Some(&both), Some(solid)) => {
                Err(solid.fault(format!("{} cannot be both free and solid", describe(both))))
            }
            _ => Ok(marks),
        }
    }

    /// With the other keys. A built-in set brings its grid along, and so do axial coordinates.
    pub(crate) fn told(self, settings: &Settings, set: Option<Line<'_>>) -> Self {
        let (coordinates, lists) = (settings.get("coordinates"), settings.get("lists"));
        let grid = settings.get("grid").or(set.and_then(|it| builtin::grid_of_set(it.text)));
        Self { grid, coordinates, lists, laid: settings.get("laid") == Some(true), ..self }
    }

    /// These marks if any are named, or else those of the level above.
    pub(crate) fn or(self, outer: &Self) -> Self {
        Self {
            grid: self.grid.or(outer.grid),
            coordinates: self.coordinates.or(outer.coordinates),
            lists: self.lists.or(outer.lists),
            laid: self.laid || outer.laid,
            has_reach: self.has_reach,
            ..if self.are_standard() { outer.clone() } else { self }
        }
    }

    /// The same with `#` and `.` as usual.
    pub(crate) fn standard(&self) -> Self {
        Self { free: Arc::default(), solid: Arc::default(), ..self.clone() }
    }

    /// That of lists, before it is known where the board starts.
    pub(crate) fn frame(&self) -> Frame {
        Frame { coordinates: self.coordinates.unwrap_or_default(), ..Frame::default() }
    }

    pub(crate) fn grid(&self) -> Grid {
        let is_axial = self.coordinates == Some(Coordinates::Axial);
        self.grid.unwrap_or(if is_axial { Grid::Hex } else { Grid::Square })
    }

    pub(crate) fn are_standard(&self) -> bool {
        self.free.is_empty() && self.solid.is_empty()
    }

    /// `free` as it was written, for pictures whose labels are longer than one mark.
    pub(crate) fn free_word(&self) -> &str {
        &self.free_word
    }

    /// For pixels, where black is also 0.
    pub(super) fn has_black_free(&self) -> bool {
        ["black", "0"].contains(&self.free_word())
            || self.solid.contains(&'1')
            || "white".chars().all(|it| self.solid.contains(&it))
    }

    pub(super) fn is_laid(&self, mark: char) -> bool {
        self.laid && mark.is_alphanumeric() && !self.names(mark)
    }

    pub(crate) fn names(&self, mark: char) -> bool {
        self.free.contains(&mark) || self.solid.contains(&mark)
    }

    /// A solid cell is a blocked one, in a piece too. There an optional one is of its reach.
    pub(super) fn meaning(&self, mark: char, role: Role) -> Option<Mark> {
        match mark {
            _ if self.free.contains(&mark) => Some(Mark::Free),
            _ if self.solid.contains(&mark) => Some(Mark::Blocked),
            // Whoever turns one of the two round does not mean the other as usual.
            '.' if !self.free.contains(&'#') => Some(Mark::Free),
            '#' if !self.solid.contains(&'.') => Some(Mark::Blocked),
            '?' if role == Role::Board => Some(Mark::Optional),
            '*' if self.has_reach => Some(Mark::Optional),
            _ if role == Role::Board && self.is_laid(mark) => Some(Mark::Free),
            _ => None,
        }
    }

    /// Whether a board with no free cell is what was meant, and not a slip in naming the marks.
    pub(super) fn may_close_all(&self) -> bool {
        !self.solid.is_empty() || self.names('0') || self.names('1')
    }

    pub(super) fn describe_free(&self) -> String {
        match self.free.first() {
            Some(&mark) => describe(mark),
            None => describe('.'),
        }
    }

    /// The meaning that no key names, when just one of the two is given.
    pub(super) fn unnamed_meaning(&self) -> Option<Mark> {
        match (self.free.is_empty(), self.solid.is_empty()) {
            (true, false) => Some(Mark::Free),
            (false, true) => Some(Mark::Blocked),
            _ => None,
        }
    }
}

pub(super) fn describe(mark: char) -> String {
    if mark == ' ' { "a space".to_owned() } else { quoted(mark.encode_utf8(&mut [0; 4])) }
}
