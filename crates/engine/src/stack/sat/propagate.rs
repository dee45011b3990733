//! Draws the consequences of the trail. Each step says `false` if it meets a conflict.

use super::clauses::{BINARY, Reason, Watch};
use super::literal::Lit;
use super::solver::Solver;
use crate::stack::proof::Ground;

impl Solver {
    pub(super) fn propagate(&mut self) -> bool {
        while let Some(&lit) = self.trail.get(self.propagated) {
            self.propagated += 1;
            if !(self.tighten_caps(lit) && self.visit_clauses(!lit) && self.stays_acyclic(lit)) {
                return false;
            }
        }
        true
    }

    fn fail(&mut self, lits: impl IntoIterator<Item = Lit>) -> bool {
        self.conflict.clear();
        self.conflict.extend(lits);
        false
    }

    #[inline]
    fn tighten_caps(&mut self, lit: Lit) -> bool {
        let (mut at, mut is_consistent) = (self.first_role[lit.index()], true);
        // The counts move even after a conflict, since backtracking takes them all back.
        while let Some(&role) = self.roles.get(at as usize) {
            self.caps[role.cap as usize].count += role.weight;
            is_consistent = is_consistent && self.enforce(role.cap);
            at = role.next;
        }
        is_consistent
    }

    pub(super) fn enforce(&mut self, number: u32) -> bool {
        let cap = &self.caps[number as usize];
        let over = cap.over;
        if cap.count < cap.limit || self.is_true(over) {
            return true;
        }
        if cap.count > cap.limit {
            if self.is_true(!over) {
                let counted = cap.members.iter().filter(|&&m| self.held_before(m, self.propagated));
                let lits: Vec<Lit> = counted.map(|&member| !member).chain([over]).collect();
                return self.fail(lits);
            }
            self.assign(over, Reason::Cap(number));
        } else if self.is_true(!over) {
            self.steps += cap.members.len() / 4;
            for at in 0..cap.members.len() {
                let member = self.caps[number as usize].members[at];
                if self.values[member.index()] == 0 {
                    self.assign(!member, Reason::Cap(number));
                }
            }
        }
        true
    }

    #[inline]
    fn visit_clauses(&mut self, falsified: Lit) -> bool {
        let mut watches = std::mem::take(&mut self.clauses.watches[falsified.index()]);
        self.steps += 2 + watches.len() / 4;
        let (mut at, mut is_consistent) = (0, true);
        while is_consistent && at < watches.len() {
            let Watch { blocker, clause } = watches[at];
            at += 1;
            if self.is_true(blocker) {
                continue;
            }
            if clause == BINARY {
                if self.is_true(!blocker) {
                    is_consistent = self.fail([blocker, falsified]);
                } else {
                    self.assign(blocker, Reason::Binary(falsified));
                }
                continue;
            }
            self.steps += 1;
            let header = &self.clauses.headers[clause as usize];
            let lits = &mut self.clauses.lits[header.start as usize..header.end as usize];
            let other = Lit(lits[0].0 ^ lits[1].0 ^ falsified.0);
            watches[at - 1].blocker = other;
            if self.values[other.index()] > 0 {
                continue;
            }
            (lits[0], lits[1]) = (other, falsified);
            if let Some(free) = lits[2..].iter().position(|lit| self.values[lit.index()] >= 0) {
                lits.swap(1, free + 2);
                self.clauses.watches[lits[1].index()].push(Watch { blocker: other, clause });
                at -= 1;
                watches.swap_remove(at);
            } else if self.values[other.index()] == 0 {
                self.assign(other, Reason::Clause(clause));
            } else {
                self.conflict.clear();
                self.conflict.extend_from_slice(lits);
                self.clauses.headers[clause as usize].is_used = true;
                is_consistent = false;
            }
        }
        self.clauses.watches[falsified.index()] = watches;
        is_consistent
    }

    /// Searches breadth first, so that the cycle of a conflict is a shortest one.
    #[inline]
    fn stays_acyclic(&mut self, lit: Lit) -> bool {
        let is_positive = lit.0.is_multiple_of(2);
        let Some([tail, head]) = self.variables[lit.var()].arc.filter(|_| is_positive) else {
            return true;
        };
        self.reached.clear();
        self.frontier.clear();
        self.frontier.push((head, lit, u32::MAX));
        let mut next = 0;
        while let Some(&(node, ..)) = self.frontier.get(next) {
            if node == tail {
                self.conflict.clear();
                while let Some(&(_, arc, before)) = self.frontier.get(next) {
                    self.conflict.push(!arc);
                    next = before as usize;
                }
                Self::note(&mut self.log, Ground::Cycle, &self.conflict);
                return false;
            }
            self.steps += 1 + self.arcs[node as usize].len() / 4;
            for &(arc, head) in &self.arcs[node as usize] {
                if self.values[arc.index()] > 0 && self.reached.insert(head) {
                    self.frontier.push((head, arc, next as u32));
                }
            }
            next += 1;
        }
        true
    }
}
