//! The data of the `choices` step, which bounds a puzzle of boxes with no table of placements.

use serde::{Deserialize, Serialize};

/// For each axis, a dual feasible function: the least length that counts, and the step that lengths
/// are counted in.
pub type Scale = [[i64; 2]; 3];

/// Every choice of copies that is worth more than `most` is too large by a scale, or holds a misfit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choices {
    /// Without the pins; none if that holds of every choice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most: Option<u64>,
    /// The room is taken to be so high, as one obstacle closes all of it above that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub layers: Option<i64>,
    /// The first four also bound what a choice can still gain.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scales: Vec<Scale>,
    /// Copies that do not fit together.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub misfits: Vec<Misfit>,
}

/// Copies that do not fit together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Misfit {
    /// Pieces, each once, with their copies.
    pub copies: Vec<(u32, u32)>,
    /// What shows it.
    pub by: Reason,
}

/// Why copies do not fit together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// Their volume by this scale is more than the room's.
    Scale(Scale),
    /// Halving their windows, with these weights for the axes, ends in no layout.
    Windows([u32; 3]),
}
