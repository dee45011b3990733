//! Why no stack is smaller than a bound: what the reductions and the prover did, for a checker to replay.
//!
//! It speaks of the whole instance and of the parts that were cut from it, each in its own numbers.

#[derive(Clone, Default)]
pub struct Proof {
    /// Whether the first table is the instance with its stock.
    pub stock: bool,
    pub tables: Vec<TableProof>,
}

#[derive(Clone, Default)]
pub struct TableProof {
    /// The earlier table that this is a part of, and its regions there.
    pub part: Option<(u32, Vec<u32>)>,
    pub reductions: Vec<Reduction>,
    /// Independent regions, and pairs of neighbours.
    pub independent: Vec<Vec<u32>>,
    pub cores: Option<Cores>,
}

#[derive(Clone)]
pub enum Reduction {
    Impossible { region: u32, placement: u32 },
    Needless { region: u32, placement: u32, rival: u32 },
    Earlier { region: u32, others: Vec<u32> },
    Take { region: u32 },
    Bare { region: u32 },
}

#[derive(Clone, Default)]
pub struct Cores {
    pub ranks: Vec<u32>,
    /// That of variable 1 comes first.
    pub meanings: Vec<Meaning>,
    /// Clauses of variables, which are negative if denied.
    pub steps: Vec<(Ground, Vec<i32>)>,
}

/// What a variable says. The sums are the leaders of each piece, those of all that need not be used, and
/// then each core.
#[derive(Clone, Copy)]
pub enum Meaning {
    Lifted { region: u32 },
    Shows { placement: u32, region: u32 },
    Before { earlier: u32, later: u32 },
    Leads { sum: u32, region: u32 },
    Over { sum: u32, limit: u32 },
}

/// Why a clause holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Learnt,
    Cycle,
    /// As if it were learnt, and it raises the bound.
    Core,
}

impl Cores {
    /// Drops what was learnt after the bound last rose, and the variables that no clause has.
    pub(super) fn trimmed(mut self) -> Self {
        let raises =
            |(ground, clause): &(Ground, Vec<i32>)| *ground == Ground::Core || clause.is_empty();
        self.steps.truncate(self.steps.iter().rposition(raises).map_or(0, |last| last + 1));
        let (all, mut kept) = (self.meanings, Vec::new());
        let mut numbers = vec![0; all.len()];
        for literal in self.steps.iter_mut().flat_map(|(_, clause)| clause) {
            let index = literal.unsigned_abs() as usize - 1;
            if numbers[index] == 0 {
                kept.push(all[index]);
                numbers[index] = kept.len() as i32;
            }
            *literal = numbers[index] * literal.signum();
        }
        Self { meanings: kept, ..self }
    }
}
