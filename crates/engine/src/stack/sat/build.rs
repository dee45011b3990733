//! Adds variables and constraints. A constraint undoes all decisions.

use super::clauses::Reason;
use super::literal::Lit;
use super::solver::{Cap, Role, Seen, Solver, Variable};
use crate::containers::Marks;

impl Solver {
    pub fn new(nodes: usize) -> Self {
        let (arcs, reached) = (vec![Vec::new(); nodes], Marks::new(nodes));
        let mut solver = Self { arcs, reached, ..Self::default() };
        let truth = solver.variable();
        solver.assign(truth, Reason::Decision);
        solver
    }

    /// A new variable. It is tried as false first, and before older ones.
    pub fn variable(&mut self) -> Lit {
        let lit = Lit(self.values.len() as u32);
        self.values.extend([0; 2]);
        self.first_role.extend([u32::MAX; 2]);
        self.clauses.add_variable();
        self.queue.add_variable();
        self.seen.push(Seen::No);
        let reason = Reason::Decision;
        self.variables.push(Variable { level: 0, position: 0, reason, phase: !lit, arc: None });
        lit
    }

    pub fn arc(&mut self, tail: u32, head: u32) -> Lit {
        let lit = self.variable();
        self.variables[lit.var()].arc = Some([tail, head]);
        self.arcs[tail as usize].push((lit, head));
        lit
    }

    /// The literals are of different variables.
    pub fn clause(&mut self, lits: &[Lit]) {
        self.backtrack(0);
        if lits.iter().any(|&lit| self.is_true(lit)) {
            return;
        }
        let mut open = std::mem::take(&mut self.conflict);
        open.clear();
        open.extend(lits.iter().filter(|&&lit| !self.is_true(!lit)));
        match open[..] {
            [] => self.is_contradictory = true,
            [lit] => self.assign(lit, Reason::Decision),
            _ => _ = self.clauses.add(&open, 0),
        }
        self.conflict = open;
    }

    /// Makes `over` hold if more than `limit` of the members do.
    pub fn cap(&mut self, members: Vec<Lit>, limit: u32, over: Lit) {
        self.backtrack(0);
        let cap = self.caps.len() as u32;
        let denial = (over != Lit::FALSE).then_some((!over, 0));
        for (lit, weight) in members.iter().map(|&member| (member, 1)).chain(denial) {
            let next =
                std::mem::replace(&mut self.first_role[lit.index()], self.roles.len() as u32);
            self.roles.push(Role { cap, weight, next });
        }
        let count = members.iter().filter(|&&lit| self.held_before(lit, self.propagated)).count();
        self.caps.push(Cap { members, limit, over, count: count as u32 });
        self.is_contradictory |= !self.enforce(cap);
    }
}
