//! Unit propagation over clauses and caps (cardinality constraints).

use crate::effort::{Checked, Claim, Effort};
use crate::exact::exact;

/// Twice a variable's number, plus one if it is denied.
pub(super) type Literal = usize;

pub(super) const TRUE: Literal = 0;

/// If more than `limit` of the members hold, so does `over`.
struct Cap {
    members: Vec<Literal>,
    limit: usize,
    over: Literal,
}

pub(super) struct Clauses<'a> {
    effort: &'a Effort<'a>,
    claim: Claim,
    /// For each literal.
    holds: Vec<bool>,
    /// The literals that hold. All that they force is here too, unless there is a conflict.
    trail: Vec<Literal>,
    /// Whether there is a conflict with nothing assumed.
    pub is_contradictory: bool,
    /// The first two literals of a clause are not false, unless it is satisfied or has forced one.
    clauses: Vec<Vec<Literal>>,
    /// For each literal, the clauses that have it among their first two, each with another of its literals.
    watches: Vec<Vec<(usize, Literal)>>,
    caps: Vec<Cap>,
    /// For each literal, the caps that may force more once it holds.
    tightens: Vec<Vec<usize>>,
}

#[exact]
impl<'a> Clauses<'a> {
    pub fn new(effort: &'a Effort<'a>) -> Checked<Self> {
        let (holds, trail, clauses, watches, caps, tightens) = Default::default();
        let claim = effort.claim(0)?;
        let mut all = Self {
            effort,
            claim,
            holds,
            trail,
            is_contradictory: false,
            clauses,
            watches,
            caps,
            tightens,
        };
        all.variable()?;
        all.holds[TRUE] = true;
        Ok(all)
    }

    pub fn variable(&mut self) -> Checked<Literal> {
        self.claim.grow(200)?;
        self.holds.extend([false; 2]);
        self.watches.extend([Vec::new(), Vec::new()]);
        self.tightens.extend([Vec::new(), Vec::new()]);
        Ok(self.holds.len() - 2)
    }

    pub fn add(&mut self, mut clause: Vec<Literal>) -> Checked<()> {
        self.effort.spend(4 + clause.len())?;
        clause.sort_unstable();
        clause.dedup();
        clause.retain(|&literal| !self.holds[literal ^ 1]);
        match clause[..] {
            _ if clause.iter().any(|&literal| self.holds[literal]) => {}
            [] => self.is_contradictory = true,
            [only] => self.is_contradictory |= !self.assume([only])?,
            [first, second, ..] => {
                self.claim.grow(100 + 8 * clause.len())?;
                self.watches[first].push((self.clauses.len(), second));
                self.watches[second].push((self.clauses.len(), first));
                self.clauses.push(clause);
            }
        }
        Ok(())
    }

    /// The members all differ.
    pub fn add_cap(&mut self, members: Vec<Literal>, limit: usize, over: Literal) -> Checked<()> {
        self.claim.grow(64 + 24 * members.len())?;
        for &literal in members.iter().chain(&[over ^ 1]) {
            self.tightens[literal].push(self.caps.len());
        }
        self.caps.push(Cap { members, limit, over });
        let start = self.trail.len();
        self.is_contradictory |= !(self.enforce(self.caps.len() - 1)? && self.propagate(start)?);
        Ok(())
    }

    /// Whether denying each literal leads to a conflict.
    pub fn implies(&mut self, clause: &[Literal]) -> Checked<bool> {
        let known = self.trail.len();
        let is_consistent =
            !self.is_contradictory && self.assume(clause.iter().map(|it| it ^ 1))?;
        self.trail.drain(known..).for_each(|literal| self.holds[literal] = false);
        Ok(!is_consistent)
    }

    /// This and the methods below say `false` at a conflict.
    fn assume(&mut self, literals: impl IntoIterator<Item = Literal>) -> Checked<bool> {
        let start = self.trail.len();
        Ok(literals.into_iter().all(|literal| self.set(literal)) && self.propagate(start)?)
    }

    fn set(&mut self, literal: Literal) -> bool {
        if !self.holds[literal] && !self.holds[literal ^ 1] {
            self.holds[literal] = true;
            self.trail.push(literal);
        }
        self.holds[literal]
    }

    fn propagate(&mut self, mut next: usize) -> Checked<bool> {
        while let Some(&literal) = self.trail.get(next) {
            next += 1;
            for at in 0..self.tightens[literal].len() {
                if !self.enforce(self.tightens[literal][at])? {
                    return Ok(false);
                }
            }
            if !self.visit(literal ^ 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn enforce(&mut self, cap: usize) -> Checked<bool> {
        let Cap { ref members, limit, over } = self.caps[cap];
        if self.holds[over] {
            return Ok(true);
        }
        self.effort.spend(1 + members.len() / 4)?;
        let count = members.iter().filter(|&&member| self.holds[member]).count();
        if count == limit && self.holds[over ^ 1] {
            // Those that hold already stay as they are.
            (0..members.len()).for_each(|at| _ = self.set(self.caps[cap].members[at] ^ 1));
        }
        Ok(count <= limit || self.set(over))
    }

    /// Finds another literal to watch each clause that this false one does, or sets the last.
    fn visit(&mut self, falsified: Literal) -> Checked<bool> {
        let (mut watches, mut is_consistent) = (std::mem::take(&mut self.watches[falsified]), true);
        self.effort.spend(1 + watches.len())?;
        watches.retain(|&(number, other)| {
            if !is_consistent || self.holds[other] {
                return true;
            }
            let clause = &mut self.clauses[number];
            if clause[0] == falsified {
                clause.swap(0, 1);
            }
            let first = clause[0];
            let open = (2..clause.len()).find(|&at| !self.holds[clause[at] ^ 1]);
            match open {
                Some(at) => {
                    clause.swap(1, at);
                    self.watches[clause[1]].push((number, first));
                }
                None => is_consistent = self.set(first),
            }
            open.is_none()
        });
        self.watches[falsified] = watches;
        Ok(is_consistent)
    }
}
