//! A sweep of all strips at once, in which they must agree on each placement that they share.
//!
//! A state has a node in each strip's diagram, and a packing is worth the strips' bound less the regrets
//! of its arcs, its *loss*. The diagrams see to the far end of the board, so a state shows its loss long
//! before it would in a sweep by weights, and the budget is only what the strips leave of the gap.

mod graph;
mod pass;

use std::sync::Arc;

pub use self::graph::{Graph, Layer};
pub use self::pass::MOST_STRIPS;
use crate::pack::proof::{Lanes, Proof, Proved, Swept};
use crate::run::{Bound, Control, Limit, Threshold};

pub struct Joint {
    graph: Graph,
    lanes: Arc<Lanes>,
    /// The strips' bound, in units of `coarseness / scale`.
    total: u64,
    /// For each pass that had to cut, the logarithm of its width and the loss that it proved.
    progress: Vec<[f64; 2]>,
    /// Of the last pass.
    steps: u64,
    is_spent: bool,
}

impl Joint {
    pub fn new(graph: Graph, lanes: Lanes, total: u64) -> Self {
        Self { graph, lanes: lanes.into(), total, progress: Vec::new(), steps: 0, is_spent: false }
    }

    /// The most that a packing worth `target` can lose.
    fn budget(&self, target: u64) -> u64 {
        self.total.saturating_sub(self.lanes.units(target))
    }

    /// The bound so far, before it is rounded down.
    pub fn worth(&self) -> f64 {
        let lost = self.progress.last().map_or(0.0, |last| last[1]);
        (self.total as f64 - lost) * self.lanes.coarseness as f64 / self.lanes.scale as f64
    }

    /// How many times wider than the last a pass must be to rule out `value`. The loss that a pass proves
    /// rises evenly with the logarithm of its width.
    fn widening(&self, value: u64) -> Option<f64> {
        let [.., last] = self.progress[..] else { return None };
        let earlier = self.progress.iter().rev().take(3).rfind(|it| it[0] < last[0])?;
        let slope = (last[1] - earlier[1]) / (last[0] - earlier[0]);
        Some(((self.budget(value) as f64 + 1.0 - last[1]).max(0.0) / slope.max(1e-9)).exp())
    }

    /// A guess at the steps of a pass that rules out `value`; `None` if none can.
    pub fn steps_to_rule_out(&self, value: u64) -> Option<f64> {
        let can = !self.is_spent && self.budget(value) <= self.graph.reach.into();
        can.then(|| self.widening(value).map_or(0.0, |widening| widening * self.steps as f64))
    }

    /// The next pass, for a packing worth `target` or a bound below `bound`. `weights` go with its proof.
    pub fn advance(
        &mut self,
        [target, bound]: [u64; 2],
        weights: Option<Arc<Proof>>,
        control: &Control,
    ) -> Result<Swept, Limit> {
        let tuning = control.tuning();
        // A pass that needs no cut costs the same at any width, so it is better to aim too high.
        let aim = self.widening(bound).map(|it| 2.0 * it).filter(|&it| it <= tuning.joint_leap);
        let factor = aim.unwrap_or(0.0).max(tuning.joint_growth).max(1.5);
        let first =
            Threshold { usual: tuning.joint_width.max(1.0), miniature: 1.0 }.at(control.scale());
        let width = self.progress.last().map_or(first, |last| last[0].exp() * factor);
        let (budget, before) = (self.budget(target).min(self.graph.reach.into()), control.spent());
        let outcome = pass::sweep(&self.graph, budget as u32, width as usize, control)?;
        self.progress.push([width.ln(), outcome.least_loss.into()]);
        (self.steps, self.is_spent) = (control.spent() - before, !outcome.was_cut);
        let units = u128::from(self.total.saturating_sub(outcome.least_loss.into()));
        let most =
            (units * u128::from(self.lanes.coarseness) / u128::from(self.lanes.scale)) as u64;
        let number = |&turn: &u32| self.lanes.order[turn as usize];
        let proof = Proof::Joint { lanes: Arc::clone(&self.lanes), most, weights };
        Ok(Swept {
            placements: outcome.taken.map(|turns| turns.iter().map(number).collect()),
            proved: Proved::new(Bound::At(most), proof),
        })
    }
}
