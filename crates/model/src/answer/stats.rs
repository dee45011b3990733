//! What each method of a search has cost and gained.

use serde::Serialize;

/// One method's part in a search. The methods and their names may change from release to release.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct MethodStats {
    /// Such as `sweep` or `windows`.
    pub method: &'static str,
    /// How often it came to work.
    pub turns: u64,
    /// Its work, in the steps that a work limit counts.
    pub steps: u64,
    /// How far it moved the value.
    pub value_gain: u64,
    /// How far it moved the bound.
    pub bound_gain: u64,
}
