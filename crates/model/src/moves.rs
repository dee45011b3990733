//! The moves that take an assembly apart.

use serde::{Deserialize, Serialize};

/// Some pieces slide together in a straight line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Move {
    /// Their places among the answer's placements, from 0.
    pub pieces: Vec<usize>,
    /// How far, in rows, columns and layers.
    pub shift: [i32; 3],
    /// Whether they go on in that direction, clear of the rest. Each part is then taken apart by itself.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub away: bool,
}

#[doc(hidden)]
impl Move {
    pub fn new(pieces: Vec<usize>, shift: [i32; 3], away: bool) -> Self {
        Self { pieces, shift, away }
    }

    /// The moves up to each separation, that one included.
    pub fn level(moves: &[Self]) -> Vec<u32> {
        moves.split_inclusive(|it| it.away).map(|run| run.len() as u32).collect()
    }
}
