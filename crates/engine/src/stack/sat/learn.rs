//! Traces a conflict back: to a clause that is worth keeping, or to the assumptions at fault.

use super::clauses::Reason;
use super::literal::Lit;
use super::solver::{Seen, Solver};
use crate::stack::proof::Ground;

/// How far back to look for proof that a literal of a learnt clause is redundant.
const DEEPEST: u32 = 12;

impl Solver {
    /// Learns the clause of the first unique implication point, and jumps back to assert it.
    pub(super) fn learn(&mut self) {
        if self.levels.is_empty() {
            self.is_contradictory = true;
            return;
        }
        let mut learnt = std::mem::take(&mut self.learnt);
        learnt.clear();
        let (mut open, mut position) = (0, self.trail.len());
        let asserted = loop {
            while let Some(lit) = self.next_unseen() {
                if self.level(lit) == self.levels.len() { open += 1 } else { learnt.push(lit) }
            }
            position = self.last_seen(position);
            open -= 1;
            if open == 0 {
                break !self.trail[position];
            }
            self.explain(self.trail[position]);
        };
        self.touched.sort_unstable_by_key(|&var| self.queue.stamp(var as usize));
        self.touched.iter().for_each(|&var| self.queue.bump(var as usize));
        learnt.retain(|&lit| !self.is_redundant(lit, 0));
        self.steps += 4 * self.touched.len();
        self.forget();

        learnt.push(asserted);
        Self::note(&mut self.log, Ground::Learnt, &learnt);
        learnt.sort_unstable_by_key(|&lit| std::cmp::Reverse(self.level(lit)));
        let glue = learnt.chunk_by(|&a, &b| self.level(a) == self.level(b)).count();
        self.backtrack(learnt.get(1).map_or(0, |&lit| self.level(lit)));
        let reason = if learnt.len() == 1 {
            Reason::Decision
        } else {
            self.clauses.add(&learnt, glue as u32)
        };
        self.assign(asserted, reason);
        self.learnt = learnt;
    }

    /// The assumptions that made `failed` false, and `failed` itself.
    pub(super) fn core(&mut self, failed: Lit) -> Vec<Lit> {
        let (mut core, mut open, mut position) = (vec![failed], 0, self.trail.len());
        self.conflict.clear();
        self.conflict.push(failed);
        loop {
            while self.next_unseen().is_some() {
                open += 1;
            }
            if open == 0 {
                break;
            }
            position = self.last_seen(position);
            open -= 1;
            let lit = self.trail[position];
            match self.variables[lit.var()].reason {
                Reason::Decision => core.push(lit),
                _ => self.explain(lit),
            }
        }
        self.forget();
        core
    }

    fn mark(&mut self, lit: Lit, seen: Seen) {
        self.seen[lit.var()] = seen;
        self.touched.push(lit.var() as u32);
    }

    fn forget(&mut self) {
        self.touched.drain(..).for_each(|var| self.seen[var as usize] = Seen::No);
    }

    fn level(&self, lit: Lit) -> usize {
        self.variables[lit.var()].level as usize
    }

    /// Takes a literal from the conflict that is not fixed and not yet seen, and marks it.
    fn next_unseen(&mut self) -> Option<Lit> {
        loop {
            let lit = self.conflict.pop()?;
            if self.level(lit) > 0 && self.seen[lit.var()] == Seen::No {
                self.mark(lit, Seen::Yes);
                return Some(lit);
            }
        }
    }

    fn last_seen(&self, before: usize) -> usize {
        let is_seen = |lit: &Lit| self.seen[lit.var()] == Seen::Yes;
        self.trail[..before].iter().rposition(is_seen).expect("an open literal is on the trail")
    }

    /// Adds to the conflict the false literals that forced this true one.
    fn explain(&mut self, lit: Lit) {
        let variable = self.variables[lit.var()];
        match variable.reason {
            Reason::Decision => {}
            Reason::Binary(other) => self.conflict.push(other),
            Reason::Clause(clause) => {
                self.clauses.headers[clause as usize].is_used = true;
                self.conflict.extend(&self.clauses.get(clause)[1..]);
            }
            Reason::Cap(cap) => {
                let cap = &self.caps[cap as usize];
                self.steps += cap.members.len() / 4;
                for &member in &cap.members {
                    if self.held_before(member, variable.position as usize) {
                        self.conflict.push(!member);
                    }
                }
                if cap.over != lit {
                    self.conflict.push(cap.over);
                }
            }
        }
    }

    /// Whether the other literals of the clause in the making force this one to be false.
    fn is_redundant(&mut self, lit: Lit, depth: u32) -> bool {
        if depth == DEEPEST || matches!(self.variables[lit.var()].reason, Reason::Decision) {
            return false;
        }
        let start = self.conflict.len();
        self.explain(!lit);
        let is_redundant = (start..self.conflict.len()).all(|at| {
            let cause = self.conflict[at];
            if self.level(cause) > 0 && self.seen[cause.var()] == Seen::No {
                let follows = self.is_redundant(cause, depth + 1);
                self.mark(cause, if follows { Seen::Yes } else { Seen::Independent });
            }
            self.seen[cause.var()] != Seen::Independent
        });
        self.conflict.truncate(start);
        is_redundant
    }
}
