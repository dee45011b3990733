//! What a turn of a method has cost and gained, for the user who asks.

/// The best value so far, and the bound.
pub type Standing = (Option<u64>, Option<u64>);

#[derive(Clone, Copy)]
pub struct Turn {
    pub method: &'static str,
    pub steps: u64,
    /// How far it moved the value and the bound. A first value counts whole.
    pub value_gain: u64,
    pub bound_gain: u64,
}

impl Turn {
    pub fn new(method: &'static str, steps: u64, before: Standing, after: Standing) -> Self {
        let value_gain = before.0.unwrap_or(0).abs_diff(after.0.unwrap_or(0));
        let bound_gain = before.1.unwrap_or(0).abs_diff(after.1.unwrap_or(0));
        Self { method, steps, value_gain, bound_gain }
    }
}
