//! A puzzle's bonuses, and its limits on placements.

use std::collections::HashSet;

use super::{Puzzle, PuzzleBuilder};
use crate::limits::{MAX_BALLS, MAX_PIECES_WITH_BONUSES, MAX_VALUE};
use crate::rules::{Rule, set_rule, setting};
use crate::{Error, Grid, Piece, PlacementLimit, Subject};

impl Puzzle {
    /// Whether any piece has a [bonus](Piece::with_bonus).
    pub fn has_bonuses(&self) -> bool {
        self.pieces.iter().any(|piece| piece.bonus().next().is_some())
    }

    /// Its limits on placements.
    pub fn limits(&self) -> &[PlacementLimit] {
        setting!(self.rules, Limits).map_or(&[], Vec::as_slice)
    }

    pub(super) fn check_bonuses(&self, names: &HashSet<&str>) -> Result<(), Error> {
        for (index, piece) in self.pieces.iter().enumerate() {
            if let Some((key, cause)) = fault(piece, names) {
                let message = format!("piece {:?} {cause}", piece.name());
                return Err(
                    Error::about(Subject::Piece(index, key), message).of_piece(Some(piece.name()))
                );
            }
        }
        Ok(())
    }
}

impl PuzzleBuilder {
    /// Adds a limit on placements. One on a placement that cannot exist is an error when solving.
    pub fn limit(mut self, limit: PlacementLimit) -> Self {
        match self.0.rules.iter_mut().find(|rule| matches!(rule, Rule::Limits(_))) {
            Some(Rule::Limits(limits)) => limits.push(limit),
            _ => set_rule(&mut self.0.rules, "limit", Some(Rule::Limits(vec![limit]))),
        }
        self
    }
}

/// The key of a piece that is at fault, and the cause.
fn fault(piece: &Piece, names: &HashSet<&str>) -> Option<(&'static str, String)> {
    for (name, amount) in piece.bonus() {
        let cause = if !names.contains(name) {
            format!("has a bonus for {name:?}, and no piece has that name")
        } else if u64::from(amount.unsigned_abs()) > MAX_VALUE {
            format!("has a bonus of {amount}, past the limit of {MAX_VALUE}")
        } else if names.len() > MAX_PIECES_WITH_BONUSES {
            format!("has a bonus, with which the limit is {MAX_PIECES_WITH_BONUSES} kinds of piece")
        } else {
            continue;
        };
        return Some(("bonus", cause));
    }
    piece.reach().first()?;
    let ([most, longest], shape) = (MAX_BALLS, piece.shape());
    let cause = match piece.shape_with_reach() {
        _ if piece.bonus().next().is_none() => {
            "has a reach, and no `bonus` to earn there".to_owned()
        }
        Err(error) => format!("cannot have that reach: {}", error.message()),
        Ok(both) if both.cells().len() < shape.cells().len() + piece.reach().len() => {
            "has one of its own cells in its reach".to_owned()
        }
        Ok(_) if shape.colors().contains(&Piece::REACH_COLOR) => {
            format!("has a reach, so its colours must be below {}", Piece::REACH_COLOR)
        }
        Ok(both)
            if shape.grid() == Grid::Balls
                && (both.cells().len() > most
                    || both.size().iter().any(|&side| side > longest)) =>
        {
            format!(
                "is with its reach past the limit of {most} balls, and of {longest} rows, columns or layers"
            )
        }
        Ok(_) => return None,
    };
    Some(("reach", cause))
}
