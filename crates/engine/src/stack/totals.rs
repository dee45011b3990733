//! How far a split instance is solved: the best solution and bound of each part, and their sums.

use super::best::BestStack;
use super::presolve::{Split, fewest_partners_first, independent_regions};
use super::proof::{Cores, Proof};
use super::prove::Prover;
use crate::containers::Lists;
use crate::run::{Best, Bound, Goal, Limit, Meter};

pub struct Totals<'a> {
    split: &'a Split,
    /// Their solutions are by origin.
    pub parts: Vec<Best<Vec<u32>>>,
    /// The sum over the parts that have a solution, and how many have none.
    cost: u64,
    unsolved: usize,
    /// The sum over the parts; `None` if one is impossible.
    bound: Option<u64>,
    /// What both sums count that is no part of a stack.
    witnesses: u64,
    /// Whether the solution has changed since it was last assembled.
    is_fresh: bool,
    /// For each part if a proof is kept: its independent regions, and what its prover has derived.
    grounds: Vec<(Lists, Cores)>,
}

impl<'a> Totals<'a> {
    pub fn new(split: &'a Split, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let (cost, unsolved) = (split.taken.len() as u64, split.parts.len());
        let parts = vec![Best::new(Goal::Least); unsolved];
        let witnesses = split.parts.iter().filter_map(|part| part.stock.last());
        let witnesses = witnesses.map(|stock| u64::from(stock.least)).sum();
        let mut totals = Self {
            split,
            parts,
            cost,
            unsolved,
            bound: Some(cost),
            witnesses,
            is_fresh: true,
            grounds: Vec::new(),
        };
        for (part, instance) in split.parts.iter().enumerate() {
            let holders = instance.holders();
            let order = fewest_partners_first(instance, &holders, meter)?.into_iter();
            let groups = independent_regions(instance, &holders, order, meter)?;
            totals.prove(part, Bound::At(groups.len() as u64));
            totals.grounds.extend(split.proof.is_some().then(|| (groups, Cores::default())));
        }
        Ok(totals)
    }

    pub fn hear(&mut self, part: usize, prover: &mut Prover) {
        self.prove(part, prover.bound());
        if let Some((_, cores)) = self.grounds.get_mut(part) {
            prover.tell(cores);
        }
    }

    fn prove(&mut self, part: usize, bound: Bound) {
        let before = self.parts[part].bound().value();
        self.parts[part].prove(bound);
        let after = self.parts[part].bound().value();
        self.bound = self.bound.and_then(|sum| Some(sum + after? - before?));
    }

    /// Keeps a solution of a part, if it is within the stock and the best so far.
    pub fn offer(&mut self, part: usize, solution: &[u32]) {
        let (best, instance) = (&mut self.parts[part], &self.split.parts[part]);
        if let Some(cost) = instance.cost(solution).filter(|&cost| best.would_keep(cost)) {
            self.unsolved -= usize::from(best.value().is_none());
            self.cost = self.cost + cost - best.value().unwrap_or(0);
            self.is_fresh = true;
            best.offer(cost, || solution.iter().map(|&it| instance.origin(it)).collect());
        }
    }

    pub fn bound(&self) -> Bound {
        self.bound.map_or(Bound::Impossible, |sum| Bound::At(sum.saturating_sub(self.witnesses)))
    }

    pub fn into_proof(self) -> Option<Proof> {
        let (mut proof, tables) = self.split.proof.clone()?;
        for ((table, part), (groups, cores)) in tables.into_iter().zip(self.parts).zip(self.grounds)
        {
            match part.bound() == Bound::At(groups.len() as u64) {
                true => proof.tables[table].independent = groups.iter().map(Vec::from).collect(),
                false => proof.tables[table].cores = Some(cores.trimmed()),
            }
        }
        Some(proof)
    }

    /// Hands on the bound, and a better solution if one `is_due` or this would end the search.
    /// Says whether it assembled one.
    pub fn hand_to(&mut self, stack: &mut BestStack<'_>, is_due: bool) -> bool {
        stack.best.prove(self.bound());
        let size = self.cost.saturating_sub(self.witnesses);
        let is_better = self.is_fresh && self.unsolved == 0 && stack.would_keep(size);
        let is_wanted =
            is_better && (is_due || stack.would_settle(size) && self.bound() == Bound::At(size));
        if is_wanted {
            let chosen = self.parts.iter().filter_map(Best::answer).flatten();
            stack.offer(self.split.taken.iter().chain(chosen).copied());
            self.is_fresh = false;
        }
        is_wanted
    }
}
