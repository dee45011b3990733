//! The best stack and bound so far, and whether they end the search.

use super::model::WholeInstance;
use super::proof::Proof;
use crate::run::{Best, Bound, Goal};

pub struct BestStack<'a> {
    pub whole: &'a WholeInstance,
    /// Its answer lists the placements, bottom first.
    pub best: Best<Vec<u32>>,
    /// The most placements that a stack may have, by the cap and by the stock.
    pub ceiling: u64,
    /// Whether any stack will do.
    first: bool,
    /// If one is kept, the proof of the bound.
    pub proof: Option<Proof>,
    proved: Bound,
}

impl<'a> BestStack<'a> {
    pub fn new(whole: &'a WholeInstance, cap: Option<u32>, first: bool) -> Self {
        let (stock, mut best) = (whole.stock().iter(), Best::new(Goal::Least));
        best.prove(Bound::At(stock.clone().map(|stock| u64::from(stock.least)).sum()));
        let copies: Option<u64> = stock.map(|stock| stock.most.map(u64::from)).sum();
        let ceiling = copies.into_iter().chain(cap.map(u64::from)).min().unwrap_or(u64::MAX);
        Self { whole, proved: best.bound(), best, ceiling, first, proof: None }
    }

    pub fn keeping_proof(self, keeps_proof: bool) -> Self {
        Self { proof: keeps_proof.then(Proof::default), ..self }
    }

    /// Raises the bound, and takes its proof if one is kept and this is the best.
    pub(super) fn prove(&mut self, bound: Bound, proof: impl FnOnce() -> Option<Proof>) {
        self.best.prove(bound);
        if self.proof.is_some() && bound == self.best.bound() && bound != self.proved {
            (self.proof, self.proved) = (proof(), bound);
        }
    }

    /// Whether a stack in which so many placements show would be kept.
    pub(super) fn would_keep(&self, shown: u64) -> bool {
        let size = self.best.bound().value().map(|bound| bound.max(shown));
        size.is_some_and(|size| size <= self.ceiling && self.best.would_keep(size))
    }

    /// Whether a stack of this size would end the search.
    pub(super) fn would_settle(&self, size: u64) -> bool {
        self.first || Some(size) <= self.best.bound().value()
    }

    /// Keeps the stack of these placements, if it is legal and the best so far.
    pub(super) fn offer(&mut self, placements: impl Iterator<Item = u32>) {
        let stack = self.whole.assemble(placements);
        if let Some(stack) = stack.filter(|stack| stack.len() as u64 <= self.ceiling) {
            self.best.offer(stack.len() as u64, || stack);
        }
    }

    pub fn is_impossible(&self) -> bool {
        self.best.bound().rules_out(Goal::Least, self.ceiling)
    }

    pub fn is_settled(&self) -> bool {
        self.is_impossible() || self.best.value().is_some_and(|size| self.would_settle(size))
    }
}
