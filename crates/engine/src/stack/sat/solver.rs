//! The solver's state: its constraints, and the trail of literals that hold.

use super::clauses::{Clauses, Reason};
use super::literal::Lit;
use super::queue::Queue;
use crate::containers::Marks;
use crate::stack::proof::Ground;

#[derive(Clone, Copy)]
pub struct Variable {
    pub level: u32,
    pub position: u32,
    pub reason: Reason,
    /// The literal that held last.
    pub phase: Lit,
    pub arc: Option<[u32; 2]>,
}

pub struct Cap {
    pub members: Vec<Lit>,
    pub limit: u32,
    pub over: Lit,
    /// The true members that have been propagated.
    pub count: u32,
}

/// What a literal is to a cap, as a link in the literal's list.
#[derive(Clone, Copy)]
pub struct Role {
    pub cap: u32,
    /// 1 for a member, and 0 for the denial of `over`.
    pub weight: u32,
    pub next: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seen {
    No,
    /// It follows from the clause in the making.
    Yes,
    Independent,
}

#[derive(Default)]
pub struct Solver {
    /// For each literal: 1 if true, -1 if false.
    pub(super) values: Vec<i8>,
    pub(super) variables: Vec<Variable>,
    pub(super) clauses: Clauses,
    pub(super) caps: Vec<Cap>,
    /// For each literal, the first in `roles` of the caps that it tightens.
    pub(super) first_role: Vec<u32>,
    pub(super) roles: Vec<Role>,
    /// For each node, its arcs and their heads.
    pub(super) arcs: Vec<Vec<(Lit, u32)>>,
    pub(super) reached: Marks,
    /// Reached nodes, each with its arc and the place of the node before.
    pub(super) frontier: Vec<(u32, Lit, u32)>,
    pub(super) trail: Vec<Lit>,
    pub(super) propagated: usize,
    /// Where each level starts on the trail.
    pub(super) levels: Vec<u32>,
    /// The assumptions that open the first levels.
    pub(super) assumed: Vec<Lit>,
    pub(super) queue: Queue,
    /// The false literals of the last conflict.
    pub(super) conflict: Vec<Lit>,
    /// For each variable, what tracing a conflict knows of it; those not `No` are `touched`.
    pub(super) seen: Vec<Seen>,
    pub(super) touched: Vec<u32>,
    pub(super) learnt: Vec<Lit>,
    pub is_contradictory: bool,
    pub(super) conflicts: u64,
    /// The count of conflicts at the last restart, and at the last cleaning.
    pub(super) restarted: u64,
    pub(super) cleaned: u64,
    pub steps: usize,
    /// If a proof is kept, the clauses that have been derived.
    pub log: Option<Vec<(Ground, Vec<i32>)>>,
}

impl Solver {
    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.values[lit.index()] > 0
    }

    /// Whether the literal is known to hold with no assumption.
    pub fn is_fixed(&self, lit: Lit) -> bool {
        self.is_true(lit) && self.variables[lit.var()].level == 0
    }

    pub fn note(log: &mut Option<Vec<(Ground, Vec<i32>)>>, ground: Ground, clause: &[Lit]) {
        if let Some(log) = log {
            log.push((ground, clause.iter().map(|lit| lit.signed()).collect()));
        }
    }

    pub fn bytes(&self) -> usize {
        192 * self.variables.len() + 32 * self.roles.len() + self.clauses.bytes()
    }

    #[inline]
    pub(super) fn assign(&mut self, lit: Lit, reason: Reason) {
        (self.values[lit.index()], self.values[(!lit).index()]) = (1, -1);
        let variable = &mut self.variables[lit.var()];
        (variable.level, variable.position) = (self.levels.len() as u32, self.trail.len() as u32);
        (variable.reason, variable.phase) = (reason, lit);
        self.trail.push(lit);
    }

    #[inline]
    pub(super) fn held_before(&self, lit: Lit, position: usize) -> bool {
        self.is_true(lit) && (self.variables[lit.var()].position as usize) < position
    }

    pub(super) fn backtrack(&mut self, level: usize) {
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
