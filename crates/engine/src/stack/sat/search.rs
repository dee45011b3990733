//! The main loop: propagate, learn, restart, and decide the assumptions first.

use super::clauses::Reason;
use super::literal::Lit;
use super::solver::Solver;

const CONFLICTS_PER_RESTART: u64 = 50;
pub const CONFLICTS_PER_CLEANING: u64 = 3000;

pub enum Satisfiability {
    Satisfied,
    /// Assumptions that cannot all hold; none if the constraints alone cannot.
    Core(Vec<Lit>),
    OutOfSteps,
}

impl Solver {
    /// Under a narrow focus, `solve` decides only the variables that are brought into it and those
    /// of its conflicts, and "satisfied" speaks of them alone.
    pub fn focus(&mut self, is_narrow: bool) {
        self.backtrack(0);
        self.queue.set_horizon(is_narrow);
    }

    pub fn bring_into_focus(&mut self, variables: &[u32]) {
        self.steps += variables.len();
        for &var in variables {
            self.queue.bump(var as usize);
            self.queue.release(var as usize);
        }
    }

    /// Searches until `self.steps` reaches `until`.
    pub fn solve(&mut self, assumptions: &[Lit], until: usize) -> Satisfiability {
        let agreed = self.assumed.iter().zip(assumptions).take_while(|(a, b)| a == b).count();
        if agreed < self.assumed.len().max(assumptions.len()) {
            self.backtrack(agreed);
        }
        self.steps += 4 + agreed / 8;
        while !self.is_contradictory {
            if !self.propagate() {
                self.conflicts += 1;
                self.learn();
            } else if self.steps >= until {
                return Satisfiability::OutOfSteps;
            } else if self.conflicts >= self.cleaned + CONFLICTS_PER_CLEANING {
                self.cleaned = self.conflicts;
                self.backtrack(0);
                self.steps += self.clauses.clean(&self.values);
            } else if self.conflicts >= self.restarted + CONFLICTS_PER_RESTART {
                self.restarted = self.conflicts;
                self.backtrack(assumptions.len());
            } else if let Some(&assumption) = assumptions.get(self.levels.len()) {
                if self.is_true(!assumption) {
                    return Satisfiability::Core(self.core(assumption));
                }
                self.assumed.push(assumption);
                self.decide(assumption);
            } else if let Some(var) = self.queue.next(|var| self.values[2 * var] == 0) {
                self.decide(self.variables[var].phase);
            } else {
                return Satisfiability::Satisfied;
            }
        }
        Satisfiability::Core(Vec::new())
    }

    fn decide(&mut self, lit: Lit) {
        self.steps += 1;
        self.levels.push(self.trail.len() as u32);
        if !self.is_true(lit) {
            self.assign(lit, Reason::Decision);
        }
    }
}
