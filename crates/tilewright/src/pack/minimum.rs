//! Fits the required copies first, with nothing else on the board.
//!
//! "All of them fit" is a packing problem with no minimum, in which every partial answer is legal.
//! So a beam has a slope to climb, windows work on large boards, and a bound can refute it.

use super::problem::Problem;
use super::search::Search;
use crate::Limit;
use crate::control::Control;
use crate::geometry::Stock;

pub(super) enum Fit {
    Found(Vec<u32>),
    Impossible,
    Open,
}

pub(super) struct Minimum {
    search: Search,
    origins: Vec<u32>,
    /// The value of all required copies.
    goal: u64,
}

impl Minimum {
    /// Each move must be one copy; else a minimum might be met only by exceeding it.
    pub fn new(problem: &Problem, control: &Control) -> Self {
        let moves = problem.move_numbers().filter(|&number| problem.is_required(number));
        let stock = problem.stock.iter().map(|stock| Stock { least: 0, most: Some(stock.least) });
        let mut only = problem.restricted(moves.collect(), stock.collect());
        let mut sizes = vec![0; problem.stock.len()];
        for (each, sites) in only.problem.moves.iter().zip(only.problem.sites.iter()) {
            sizes[each.kind as usize] = sites.len() as u64;
        }
        only.problem.moves.iter_mut().for_each(|each| each.value = sizes[each.kind as usize]);
        let goal = problem
            .stock
            .iter()
            .zip(sizes)
            .map(|(stock, size)| u64::from(stock.least) * size)
            .sum();
        Self { search: Search::new(&only.problem, control), origins: only.origins, goal }
    }

    pub fn advance(&mut self, control: &Control) -> Result<Fit, Limit> {
        if !self.search.is_settled(self.goal) && self.search.value() < Some(self.goal) {
            self.search.advance(self.goal, control)?;
        }
        Ok(if self.search.value() == Some(self.goal) {
            Fit::Found(self.search.moves().into_iter().map(|n| self.origins[n as usize]).collect())
        } else if self.search.bound() < Some(self.goal) {
            Fit::Impossible
        } else {
            Fit::Open
        })
    }
}
