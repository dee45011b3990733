//! Raises a lower bound until it meets a solution, guided by cores (the OLL method).
//!
//! It assumes that nothing more costs anything. Assumptions that cannot all hold raise the bound
//! by one, and give way to the assumption that just one of them fails; when that fails in turn,
//! that just two do. So a solution always costs at least the bound plus the assumptions that it
//! breaks, and one that breaks none is optimal.

use foldhash::HashMap;

use super::encode::{Encoding, encode};
use super::meter::Meter;
use super::problem::Problem;
use super::sat::{Lit, Outcome, Solver};
use crate::Limit;

/// The work spent on showing that a core can do without one of its members.
const STEPS_PER_TRIM: usize = 2000;

pub(super) enum Finding {
    Nothing,
    Solution(Vec<u32>),
    Impossible,
}

/// That no more than `limit` of the members hold.
struct Sum {
    members: Vec<Lit>,
    limit: u32,
}

pub(super) struct Prover {
    solver: Solver,
    ways: Vec<(Lit, u32)>,
    assumptions: Vec<Lit>,
    /// The assumptions that stand for a sum.
    sums: HashMap<Lit, Sum>,
    /// Sums that are not assumed yet, since cores that share nothing are found more cheaply.
    postponed: Vec<Sum>,
    last_core_at: usize,
    pub bound: u64,
}

impl Prover {
    pub fn new(problem: &Problem, memory: usize, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let Encoding { solver, ways, mut leaders } = encode(problem, memory, meter)?;
        let plain = leaders.pop().unwrap_or_default();
        let mut prover = Self {
            solver,
            ways,
            assumptions: plain.into_iter().map(|leader| !leader).collect(),
            sums: HashMap::default(),
            postponed: Vec::new(),
            last_core_at: 0,
            bound: 0,
        };
        for (stock, members) in problem.stock.iter().zip(leaders) {
            if stock.most < members.len() as u64 {
                prover.solver.cap(members.clone(), stock.most as u32, Lit::FALSE);
            }
            prover.bound += stock.least;
            match stock.least {
                0 => prover.assumptions.extend(members.into_iter().map(|leader| !leader)),
                least => prover.assume(Sum { members, limit: least.min(u32::MAX.into()) as u32 }),
            }
        }
        Ok(prover)
    }

    pub fn bytes(&self) -> usize {
        self.solver.bytes()
    }

    /// Works for about `steps`, or until it finds something. Gives the steps spent too.
    pub fn run(&mut self, steps: usize) -> (Finding, usize) {
        let start = self.solver.steps;
        let finding = loop {
            match self.solver.solve(&self.assumptions, start + steps) {
                Outcome::Core(core) if core.is_empty() => break Finding::Impossible,
                Outcome::Core(core) => {
                    let core = self.trim(core);
                    if core.is_empty() {
                        break Finding::Impossible;
                    }
                    self.pay_for(&core);
                }
                Outcome::Satisfied => {
                    let taken = self.ways.iter().filter(|&&(way, _)| self.solver.is_true(way));
                    let mut sheets: Vec<u32> = taken.map(|&(_, sheet)| sheet).collect();
                    sheets.dedup();
                    self.assume_postponed();
                    break Finding::Solution(sheets);
                }
                Outcome::OutOfSteps => {
                    if self.solver.steps - self.last_core_at > 200 * self.ways.len() {
                        self.assume_postponed();
                    }
                    break Finding::Nothing;
                }
            }
        };
        (finding, self.solver.steps - start)
    }

    /// Drops the members that the core is soon shown to do without.
    fn trim(&mut self, mut core: Vec<Lit>) -> Vec<Lit> {
        let mut kept = 0;
        while kept < core.len() && core.len() > 1 {
            let member = core.remove(kept);
            match self.solver.solve(&core, self.solver.steps + STEPS_PER_TRIM) {
                Outcome::Core(smaller) => {
                    kept = core[..kept].iter().filter(|lit| smaller.contains(lit)).count();
                    core.retain(|lit| smaller.contains(lit));
                }
                _ => {
                    core.insert(kept, member);
                    kept += 1;
                }
            }
        }
        core
    }

    fn pay_for(&mut self, core: &[Lit]) {
        self.bound += 1;
        self.last_core_at = self.solver.steps;
        self.solver.steps += self.assumptions.len() / 8;
        self.assumptions.retain(|lit| !core.contains(lit));
        for sum in core.iter().filter_map(|lit| self.sums.remove(lit)) {
            self.postponed.push(Sum { limit: sum.limit + 1, ..sum });
        }
        let members: Vec<Lit> = core.iter().map(|&lit| !lit).collect();
        if !self.solver.is_fixed(members[0]) {
            self.solver.clause(&members);
        }
        self.postponed.push(Sum { members, limit: 1 });
    }

    fn assume_postponed(&mut self) {
        std::mem::take(&mut self.postponed).into_iter().for_each(|sum| self.assume(sum));
    }

    fn assume(&mut self, sum: Sum) {
        if (sum.limit as usize) < sum.members.len() {
            let over = self.solver.variable();
            self.solver.cap(sum.members.clone(), sum.limit, over);
            self.assumptions.push(!over);
            self.sums.insert(!over, sum);
        }
    }
}
