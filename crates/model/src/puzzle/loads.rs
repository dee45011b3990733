//! A *load* is a puzzle of boxes in 3D that describes real cargo: it has a unit, a side that must
//! be up, or a weight. Its layouts must stand.

use super::{Puzzle, PuzzleBuilder};
use crate::limits::MAX_WEIGHT;
use crate::rules::{Rule, set_rule, setting};
use crate::{Error, Orient, Piece, Subject};

impl Puzzle {
    /// The `support` that `pack` and `fit` give a load that names none.
    pub const USUAL_SUPPORT: u8 = 75;

    /// The percentage of each box's base that must rest on something, if the puzzle says.
    pub fn support(&self) -> Option<u8> {
        setting!(self.rules, Support).copied()
    }

    /// Whether these are boxes in 3D with a unit, a side that must be up, a weight or a `support`.
    pub fn is_load(&self) -> bool {
        let is_real = |rule: &Rule| {
            matches!(
                rule,
                Rule::Support(_)
                    | Rule::Up(_)
                    | Rule::Weight(_)
                    | Rule::MaxLoad(_)
                    | Rule::MaxWeight
            )
        };
        self.boxing().or_else(|| self.fit_boxing()).is_some_and(|boxing| boxing.in_3d)
            && (self.unit().is_some()
                || self.pieces.iter().any(|piece| piece.orient() == Orient::Upright)
                || self.rules().any(is_real))
    }

    /// Whether a rule looks at what lies beneath a box.
    #[doc(hidden)]
    pub fn must_stand(&self) -> bool {
        self.rules().any(|rule| matches!(rule, Rule::Support(1..) | Rule::MaxLoad(_)))
    }

    /// The same puzzle with no rule about what lies beneath a box, and without its `max_weight` and its
    /// `budget` unless it `keeps_totals`. A bound for that holds for this one.
    #[doc(hidden)]
    pub fn weightless(&self, keeps_totals: bool) -> Self {
        let mut plain = self.clone();
        set_rule(&mut plain.rules, "support", Some(Rule::Support(0)));
        plain.pieces.iter_mut().for_each(|piece| set_rule(&mut piece.rules, "max_load", None));
        if !keeps_totals {
            plain.board = plain.board.with_max_weight(None);
            set_rule(&mut plain.rules, "max_weight", None);
            set_rule(&mut plain.rules, "budget", None);
        }
        plain
    }

    pub(super) fn is_flat(&self) -> bool {
        !self.geometry().is_3d() && !self.fit().is_some_and(|fit| fit.is_box)
    }

    /// Fails unless the keys of a load go with each other and with the board.
    pub(super) fn check_loads(&self) -> Result<(), Error> {
        let refuse = |key, cause: &str| Err(Error::about(Subject::Key(key), cause));
        let is_flat = self.is_flat();
        if self.support() > Some(100) {
            return refuse("support", "`support` is a percentage, from 0 to 100");
        } else if self.support() > Some(0) && !is_flat && !self.is_load() {
            return refuse("support", &format!("`support` is for {BOXES}"));
        } else if self.all_boards().any(|board| board.max_weight() > Some(MAX_WEIGHT)) {
            return refuse("max_weight", "`max_weight` must be from 0 to a billion");
        }
        let is_load = self.is_load();
        let error = |(index, piece): (usize, &Piece)| {
            let (key, cause) = fault(piece, is_load, is_flat)?;
            let message = format!("piece {:?} {cause}", piece.name());
            Some(Error::about(Subject::Piece(index, key), message).of_piece(Some(piece.name())))
        };
        self.pieces.iter().enumerate().find_map(error).map_or(Ok(()), Err)
    }
}

impl PuzzleBuilder {
    /// Sets the percentage of each box's base that must rest on the floor, an obstacle or other boxes.
    /// A [load](Puzzle::is_load) has 75 by default, and 0 asks for geometry alone.
    pub fn support(mut self, percent: impl Into<Option<u8>>) -> Self {
        set_rule(&mut self.0.rules, "support", percent.into().map(Rule::Support));
        self
    }
}

const BOXES: &str = "solid boxes, on a board with no colours, values, zones or optional cells";

/// The key of a piece that is at fault, and the cause.
fn fault(piece: &Piece, is_load: bool, is_flat: bool) -> Option<(&'static str, String)> {
    let past = [("weight", piece.weight()), ("max_load", piece.max_load())];
    if let Some((key, _)) = past.into_iter().find(|&(_, weight)| weight > Some(MAX_WEIGHT)) {
        return Some((key, format!("needs a `{key}` from 0 to a billion")));
    }
    if piece.max_load().is_some() && !is_load && !is_flat {
        return Some(("max_load", format!("has a `max_load`, which is for {BOXES}")));
    }
    let (sides, own) =
        (piece.up()?, if piece.orient() == Orient::Fixed { "fixed" } else { "upright" });
    let cause = if sides.is_empty() {
        "can stand no way up: its `up` names no side".to_owned()
    } else if sides.iter().any(|side| !(1..=3).contains(side)) {
        "has an `up` with a side other than 1, 2 or 3".to_owned()
    } else if is_flat {
        "has an `up`, which needs a board with a height".to_owned()
    } else if !is_load {
        format!("has an `up`, which is for {BOXES}; others take `orient = \"upright\"`")
    } else if sides != [3] && matches!(piece.orient(), Orient::Fixed | Orient::Upright) {
        format!(
            "has `up = {sides:?}`, and `orient = \"{own}\"` keeps its third side vertical: give it `orient = \"rotate\"`, or no `up`"
        )
    } else {
        return None;
    };
    Some(("up", cause))
}
