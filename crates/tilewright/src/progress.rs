//! What a running search tells its listener.

use crate::Answer;

/// The state of a running search: see [`Options::on_progress`](crate::Options::on_progress).
#[derive(Default)]
pub struct Progress<'a> {
    pub(crate) value: Option<u64>,
    pub(crate) bound: Option<u64>,
    pub(crate) tilings: Option<String>,
    pub(crate) fraction: Option<f64>,
    pub(crate) best: Option<&'a dyn Fn() -> Option<Answer>>,
}

impl<'a> Progress<'a> {
    pub(crate) fn of(
        (value, bound): (Option<u64>, Option<u64>),
        best: &'a dyn Fn() -> Option<Answer>,
    ) -> Self {
        Self { value, bound, best: value.and(Some(best)), ..Self::default() }
    }

    /// The value of the best packing or stack so far.
    pub fn value(&self) -> Option<u64> {
        self.value
    }

    /// The proved limit on that value.
    pub fn bound(&self) -> Option<u64> {
        self.bound
    }

    /// The tilings counted so far, in decimal.
    pub fn tilings(&self) -> Option<&str> {
        self.tilings.as_deref()
    }

    /// An estimate of the share of the work that is done, from 0 to 1, where there is one.
    pub fn fraction(&self) -> Option<f64> {
        self.fraction
    }

    /// The best packing or stack so far. It is built on each call, in time linear in the board.
    pub fn best(&self) -> Option<Answer> {
        self.best.and_then(|build| build())
    }
}
