//! A summary in its parts, which the page sets apart and a terminal gets as lines.

use std::fmt;

use serde::Serialize;
use tilewright_check::counted;
use tilewright_render::{is_to_scale, rounded};

use crate::{Answer, Command, Maximize, Piece, Puzzle};

/// An answer in words.
#[derive(Debug, Default, Serialize)]
pub struct Summary {
    /// Such as "41 pieces".
    pub result: String,
    /// What the result may be the best as: "optimal" or "the smallest".
    #[serde(skip)]
    pub(super) goal: Option<&'static str>,
    #[serde(skip)]
    pub(super) is_proved: bool,
    /// Such as "at most 43", unless the result is proved.
    pub limit: Option<String>,
    /// What else belongs to the claim, such as a symmetry or a level.
    pub proviso: Option<String>,
    /// Such as "5 cells empty".
    pub remarks: Vec<String>,
    /// Whole sentences.
    pub lines: Vec<String>,
}

impl Summary {
    pub(super) fn of(result: String) -> Self {
        Self { result, ..Self::default() }
    }

    /// A result that is optimal, or else stands beside its bound.
    pub(super) fn scored(result: String, puzzle: &Puzzle, answer: &Answer) -> Self {
        let is_proved = answer.status() == crate::Status::Optimal;
        let limit = answer.bound().filter(|_| !is_proved);
        let limit = limit.map(|bound| bound_in_words(puzzle, answer.command(), bound));
        Self { goal: Some("optimal"), is_proved, limit, ..Self::of(result) }
    }

    pub(super) fn remark(mut self, remark: impl Into<Option<String>>) -> Self {
        self.remarks.extend(remark.into());
        self
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.result)?;
        let doubt = if self.is_proved { "" } else { "not proved " };
        self.goal.iter().try_for_each(|goal| write!(f, ", {doubt}{goal}"))?;
        self.limit.iter().try_for_each(|limit| write!(f, " ({limit})"))?;
        let comma = if self.goal.is_some() { "" } else { "," };
        self.proviso.iter().try_for_each(|proviso| write!(f, "{comma} {proviso}"))?;
        self.remarks.iter().try_for_each(|remark| write!(f, "; {remark}"))?;
        self.lines.iter().try_for_each(|line| write!(f, "\n{line}"))
    }
}

/// Such as "at most 43" or "at least 1.2 m²".
pub fn bound_in_words(puzzle: &Puzzle, command: Option<Command>, bound: u64) -> String {
    let is_least = command == Some(Command::Fit)
        || puzzle.fit().is_some()
        || puzzle.picture().is_some()
        || puzzle.minimize().is_some();
    let is_area = puzzle.fit().is_some() || !is_least && puzzle.maximize() == Maximize::Area;
    let amount = match puzzle.fit_boxing() {
        Some(boxing) if puzzle.fit().is_some_and(|fit| fit.width.is_some()) => {
            boxing.measure.text(&[bound as i64])
        }
        _ if is_area && puzzle.is_measured() => area(puzzle, bound),
        _ => bound.to_string(),
    };
    format!("at {} {amount}", if is_least { "least" } else { "most" })
}

/// A value under `maximize = "area"`, in the board's unit.
pub(super) fn area(puzzle: &Puzzle, value: u64) -> String {
    let Some(boxing) = puzzle.boxing().or(puzzle.fit_boxing()).filter(|_| puzzle.is_measured())
    else {
        return counted(value, "cell");
    };
    let [_, parts] = boxing.measure.fraction();
    let area = rounded(value as f64 / (parts as f64).powi(boxing.axes() as i32));
    match puzzle.unit() {
        Some(unit) => format!("{area} {unit}{}", if boxing.in_3d { '³' } else { '²' }),
        None => area,
    }
}

/// Such as "41 pieces", or "13 of 15 pieces" where an order of boxes does not all fit.
pub(super) fn pieces_placed(puzzle: &Puzzle, answer: &Answer) -> String {
    let placed = answer.placements().len() as u64;
    let ordered: Option<u64> =
        puzzle.pieces().iter().map(Piece::count).map(|it| it.map(u64::from)).sum();
    match ordered.filter(|&all| all > placed && is_to_scale(puzzle, answer.placements())) {
        Some(all) => format!("{placed} of {}", counted(all, "piece")),
        None => counted(placed, "piece"),
    }
}
