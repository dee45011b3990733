//! How far a split problem is solved: the best solution and bound of each part, and their sums.

use super::meter::Meter;
use super::problem::Problem;
use super::record::UNREACHABLE;
use super::split::Parts;
use super::strangers::{loneliest_first, strangers};
use crate::Limit;

/// The picture's problem, with or without its stock.
pub(super) struct Front {
    pub parts: Parts,
    /// What its cost counts besides sheets: the witnesses.
    pub surcharge: u64,
}

#[derive(Default)]
pub(super) struct PartScore {
    cost: Option<u64>,
    bound: u64,
    /// By origin.
    pub sheets: Vec<u32>,
    /// Whether its prover ran out of memory.
    pub is_abandoned: bool,
}

impl PartScore {
    pub fn is_proved(&self) -> bool {
        self.cost.unwrap_or(UNREACHABLE) <= self.bound
    }
}

pub(super) struct Score {
    pub parts: Vec<PartScore>,
    pub cost: u64,
    pub bound: u64,
    /// The parts that have no solution yet.
    pub unsolved: usize,
    /// Whether it has improved since the record last saw it.
    pub is_fresh: bool,
}

impl Score {
    pub fn new(front: &Front, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let (cost, mut parts) = (front.parts.taken.len() as u64, Vec::new());
        for problem in &front.parts.parts {
            let holders = problem.holders();
            let order = loneliest_first(problem, &holders, meter)?.into_iter();
            let (_, bound) = strangers(problem, &holders, order, meter)?;
            parts.push(PartScore { bound, ..PartScore::default() });
        }
        let bound = cost + parts.iter().map(|part| part.bound).sum::<u64>();
        Ok(Self { cost, bound, unsolved: parts.len(), parts, is_fresh: true })
    }

    pub fn raise_bound(&mut self, part: usize, bound: u64) {
        let known = &mut self.parts[part].bound;
        self.bound = self.bound.saturating_add(bound.saturating_sub(*known));
        *known = bound.max(*known);
        debug_assert!(self.parts[part].cost.is_none_or(|cost| bound <= cost));
    }

    /// Keeps a solution of a part, if it is within the stock and the best so far.
    pub fn offer(&mut self, part: usize, problem: &Problem, sheets: &[u32]) {
        let (score, cost) = (&mut self.parts[part], problem.cost(sheets));
        let Some(cost) = cost.filter(|&cost| score.cost.is_none_or(|best| cost < best)) else {
            return;
        };
        debug_assert!(score.bound <= cost);
        self.unsolved -= usize::from(score.cost.is_none());
        self.cost = self.cost + cost - score.cost.replace(cost).unwrap_or(0);
        score.sheets = sheets.iter().map(|&sheet| problem.sheets[sheet as usize].origin).collect();
        self.is_fresh = true;
    }
}
