//! Taking turns. Each method has an [`Effort`], works in growing turns, and says from that effort
//! when it is next due. So nothing waits long for the method that suits it, and the choice never
//! depends on the clock.

use super::control::Control;
use super::stats::Turn;

/// What one method has had so far.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub turns: u32,
    pub steps: u64,
}

impl Effort {
    /// A size that starts at `first` and grows by `factor` each turn.
    pub fn growing(self, first: u64, factor: u64) -> u64 {
        factor.saturating_pow(self.turns).saturating_mul(first)
    }

    /// Runs one turn and notes its work. An idle turn costs a step, so it cannot stay due for ever.
    pub fn take_turn<T>(&mut self, control: &Control, work: impl FnOnce(&Control) -> T) -> T {
        let turn = control.phase(u64::MAX);
        let outcome = work(&turn);
        *self = Self { turns: self.turns + 1, steps: self.steps + turn.spent() + 1 };
        outcome
    }

    /// The same for a method that has no value or bound of its own to tell of.
    pub fn take_named_turn<T>(
        &mut self,
        method: &'static str,
        control: &Control,
        work: impl FnOnce(&Control) -> T,
    ) -> T {
        let before = self.steps;
        let outcome = self.take_turn(&control.unrecorded(), work);
        control.record(Turn { method, steps: self.steps - before, value_gain: 0, bound_gain: 0 });
        outcome
    }
}

/// The method that is due soonest; the first, of several.
pub fn next_due<M>(methods: impl IntoIterator<Item = (M, f64)>) -> Option<M> {
    methods.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(method, _)| method)
}
