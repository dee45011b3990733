//! A clause-learning solver, with the two further constraints that stacks need.
//!
//! A *cap* says that a literal holds if more than so many others do. An *arc* is a variable that
//! joins two nodes, and the true arcs never close a cycle. Both explain themselves as clauses only
//! when a conflict asks. The solver counts its work, can stop after any amount, and keeps its trail
//! between calls as far as their assumptions agree.

mod build;
mod clauses;
mod learn;
mod propagate;
mod queue;
#[cfg(test)]
mod tests;

use std::ops::Not;

use crate::containers::Marks;
use clauses::Clauses;
use queue::Queue;

const CONFLICTS_PER_RESTART: u64 = 50;
const CONFLICTS_PER_CLEANING: u64 = 3000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Lit(u32);

impl Lit {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn var(self) -> usize {
        self.0 as usize / 2
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

pub(super) enum Outcome {
    Satisfied,
    /// Assumptions that cannot all hold; none if the constraints alone cannot.
    Core(Vec<Lit>),
    OutOfSteps,
}

#[derive(Clone, Copy)]
enum Reason {
    Decision,
    /// The other literal of a clause of two.
    Binary(Lit),
    Clause(u32),
    Cap(u32),
}

#[derive(Clone, Copy)]
struct Variable {
    level: u32,
    position: u32,
    reason: Reason,
    /// The literal that held last.
    phase: Lit,
    arc: Option<[u32; 2]>,
}

struct Cap {
    members: Vec<Lit>,
    limit: u32,
    over: Lit,
    /// The true members that have been propagated.
    count: u32,
}

/// What a literal is to a cap, as a link in the literal's list.
#[derive(Clone, Copy)]
struct Role {
    cap: u32,
    /// 1 for a member, and 0 for the denial of `over`.
    weight: u32,
    next: u32,
}

pub(super) struct Solver {
    /// For each literal: 1 if true, -1 if false.
    values: Vec<i8>,
    variables: Vec<Variable>,
    clauses: Clauses,
    caps: Vec<Cap>,
    /// For each literal, the first in `roles` of the caps that it tightens.
    first_role: Vec<u32>,
    roles: Vec<Role>,
    /// For each node, its arcs and their heads.
    arcs: Vec<Vec<(Lit, u32)>>,
    reached: Marks,
    /// Reached nodes, each with its arc and the place of the node before.
    frontier: Vec<(u32, Lit, u32)>,
    trail: Vec<Lit>,
    propagated: usize,
    /// Where each level starts on the trail.
    levels: Vec<u32>,
    /// The assumptions that open the first levels.
    assumed: Vec<Lit>,
    queue: Queue,
    /// The false literals of the last conflict.
    conflict: Vec<Lit>,
    analysis: learn::Analysis,
    is_contradictory: bool,
    conflicts: u64,
    next_restart: u64,
    next_cleaning: u64,
    pub steps: usize,
}

impl Solver {
    pub fn new(nodes: usize) -> Self {
        let mut solver = Self {
            values: Vec::new(),
            variables: Vec::new(),
            clauses: Clauses::default(),
            caps: Vec::new(),
            first_role: Vec::new(),
            roles: Vec::new(),
            arcs: vec![Vec::new(); nodes],
            reached: Marks::new(nodes),
            frontier: Vec::new(),
            trail: Vec::new(),
            propagated: 0,
            levels: Vec::new(),
            assumed: Vec::new(),
            queue: Queue::default(),
            conflict: Vec::new(),
            analysis: learn::Analysis::default(),
            is_contradictory: false,
            conflicts: 0,
            next_restart: CONFLICTS_PER_RESTART,
            next_cleaning: CONFLICTS_PER_CLEANING,
            steps: 0,
        };
        let truth = solver.variable();
        solver.assign(truth, Reason::Decision);
        solver
    }

    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.values[lit.index()] > 0
    }

    /// Whether the literal is known to hold with no assumption.
    pub fn is_fixed(&self, lit: Lit) -> bool {
        self.is_true(lit) && self.variables[lit.var()].level == 0
    }

    pub fn bytes(&self) -> usize {
        192 * self.variables.len() + 32 * self.roles.len() + self.clauses.bytes()
    }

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
    pub fn solve(&mut self, assumptions: &[Lit], until: usize) -> Outcome {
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
                return Outcome::OutOfSteps;
            } else if self.conflicts >= self.next_cleaning {
                self.next_cleaning = self.conflicts + CONFLICTS_PER_CLEANING;
                self.backtrack(0);
                self.steps += self.clauses.clean(&self.values);
            } else if self.conflicts >= self.next_restart {
                self.next_restart = self.conflicts + CONFLICTS_PER_RESTART;
                self.backtrack(assumptions.len());
            } else if let Some(&assumption) = assumptions.get(self.levels.len()) {
                if self.is_true(!assumption) {
                    return Outcome::Core(self.core(assumption));
                }
                self.assumed.push(assumption);
                self.decide(assumption);
            } else if let Some(var) = self.queue.next(|var| self.values[2 * var] == 0) {
                self.decide(self.variables[var].phase);
            } else {
                return Outcome::Satisfied;
            }
        }
        Outcome::Core(Vec::new())
    }

    fn decide(&mut self, lit: Lit) {
        self.steps += 1;
        self.levels.push(self.trail.len() as u32);
        if !self.is_true(lit) {
            self.assign(lit, Reason::Decision);
        }
    }

    #[inline]
    fn assign(&mut self, lit: Lit, reason: Reason) {
        (self.values[lit.index()], self.values[(!lit).index()]) = (1, -1);
        let variable = &mut self.variables[lit.var()];
        (variable.level, variable.position) = (self.levels.len() as u32, self.trail.len() as u32);
        (variable.reason, variable.phase) = (reason, lit);
        self.trail.push(lit);
    }

    #[inline]
    fn held_before(&self, lit: Lit, position: usize) -> bool {
        self.is_true(lit) && (self.variables[lit.var()].position as usize) < position
    }

    fn backtrack(&mut self, level: usize) {
        let Some(&start) = self.levels.get(level) else { return };
        let start = start as usize;
        for &lit in &self.trail[start..self.propagated] {
            let mut at = self.first_role[lit.index()];
            while let Some(role) = self.roles.get(at as usize) {
                self.caps[role.cap as usize].count -= role.weight;
                at = role.next;
            }
        }
        for lit in self.trail.drain(start..) {
            (self.values[lit.index()], self.values[(!lit).index()]) = (0, 0);
            self.queue.release(lit.var());
        }
        self.propagated = start;
        self.levels.truncate(level);
        self.assumed.truncate(level);
    }
}
