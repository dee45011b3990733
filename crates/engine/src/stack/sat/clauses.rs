//! Where the clauses are kept. Those of two literals live in the watch lists alone.

use super::literal::Lit;

pub(super) const BINARY: u32 = u32::MAX;
/// Learnt clauses over this few levels are kept for good.
const LASTING_GLUE: u32 = 2;

/// Why a literal holds.
#[derive(Clone, Copy)]
pub enum Reason {
    Decision,
    /// The other literal of a clause of two.
    Binary(Lit),
    Clause(u32),
    Cap(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Watch {
    /// Another literal of the clause: while it is true, the clause need not be read.
    pub blocker: Lit,
    pub clause: u32,
}

pub(super) struct Header {
    pub start: u32,
    pub end: u32,
    /// The levels that it joined when it was learnt; 0 for a given clause.
    glue: u32,
    /// Whether a conflict has used it since the last cleaning.
    pub is_used: bool,
}

/// The first two literals of each clause watch it.
#[derive(Default)]
pub(super) struct Clauses {
    pub headers: Vec<Header>,
    pub lits: Vec<Lit>,
    /// For each literal, the clauses to visit when it becomes false.
    pub watches: Vec<Vec<Watch>>,
    binaries: usize,
}

impl Clauses {
    pub fn add_variable(&mut self) {
        self.watches.extend([Vec::new(), Vec::new()]);
    }

    /// Gives the clause as a reason for its first literal.
    pub fn add(&mut self, lits: &[Lit], glue: u32) -> Reason {
        let clause = if lits.len() == 2 { BINARY } else { self.headers.len() as u32 };
        self.watches[lits[0].index()].push(Watch { blocker: lits[1], clause });
        self.watches[lits[1].index()].push(Watch { blocker: lits[0], clause });
        if clause == BINARY {
            self.binaries += 1;
            return Reason::Binary(lits[1]);
        }
        let start = self.lits.len() as u32;
        self.lits.extend(lits);
        self.headers.push(Header { start, end: self.lits.len() as u32, glue, is_used: true });
        Reason::Clause(clause)
    }

    pub fn get(&self, clause: u32) -> &[Lit] {
        let header = &self.headers[clause as usize];
        &self.lits[header.start as usize..header.end as usize]
    }

    pub fn bytes(&self) -> usize {
        32 * self.binaries + 64 * self.headers.len() + 12 * self.lits.len()
    }

    /// Forgets satisfied and idle clauses, with no decision in force and all propagated.
    /// Gives the steps of work.
    pub fn clean(&mut self, values: &[i8]) -> usize {
        for watches in &mut self.watches {
            watches.retain(|watch| watch.clause == BINARY && values[watch.blocker.index()] == 0);
        }
        let (headers, lits) = (std::mem::take(&mut self.headers), std::mem::take(&mut self.lits));
        let mut open = Vec::new();
        for header in headers.iter().filter(|it| it.is_used || it.glue <= LASTING_GLUE) {
            let clause = &lits[header.start as usize..header.end as usize];
            if clause.iter().all(|lit| values[lit.index()] <= 0) {
                open.clear();
                open.extend(clause.iter().filter(|lit| values[lit.index()] == 0));
                self.add(&open, header.glue);
            }
        }
        self.headers.iter_mut().for_each(|header| header.is_used = false);
        self.watches.len() + lits.len()
    }
}
