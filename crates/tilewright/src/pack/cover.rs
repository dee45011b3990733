//! Tilings as packings, in which a placement is worth the required cells that it covers.
//!
//! That brings `tile` the colouring proofs of the weights, and the windows for boards too large to
//! search. A cap on holes is left to the caller: it can spoil a tiling found here, but not a proof.

use tilewright_model::Certificate;

use super::certificate::{certificate, quick_weights};
use super::portfolio::Portfolio;
use super::problem::Problem;
use crate::control::Control;
use crate::geometry::Placements;
use crate::{Limit, Puzzle};

pub(crate) enum Cover {
    /// The numbers of the placements.
    Tiling(Vec<usize>),
    /// Weights by which the pieces cover at most `most` of the required cells; `None` if the
    /// required copies do not even fit.
    Colouring { certificate: Certificate, most: Option<u64> },
    /// A finished search found no tiling.
    Exhausted,
}

pub(crate) struct CoverProblem<'a> {
    puzzle: &'a Puzzle,
    placements: &'a Placements,
    problem: Problem,
    required: u64,
}

impl<'a> CoverProblem<'a> {
    pub fn new(puzzle: &'a Puzzle, placements: &'a Placements) -> Self {
        let required_in = |placement: usize| {
            let cells = placements.cell_sites(placement).iter();
            cells.filter(|&&site| placements.required[site as usize]).count() as u64
        };
        let required = placements.required.iter().filter(|&&required| required).count() as u64;
        Self { puzzle, placements, problem: Problem::new(placements, required_in), required }
    }

    /// A proof by weights, if there is one. It takes about a hundred passes over the placements.
    pub fn colouring(&self, control: &Control) -> Option<Cover> {
        let weights = quick_weights(&self.problem, self.required, control);
        let most = weights.bound(0);
        (most < Some(self.required)).then(|| Cover::Colouring {
            certificate: certificate(self.puzzle, self.placements, &weights),
            most,
        })
    }

    pub fn search(&self, control: &Control) -> CoverSearch<'_> {
        let portfolio =
            Portfolio::new(&self.problem, self.placements, Some(self.puzzle.board()), control);
        CoverSearch { portfolio, required: self.required }
    }
}

pub(crate) struct CoverSearch<'a> {
    portfolio: Portfolio<'a>,
    required: u64,
}

impl CoverSearch<'_> {
    /// Takes one turn; turns grow as the search goes on. A limit loses only the turn that it cuts.
    pub fn advance(&mut self, control: &Control) -> Result<Option<Cover>, Limit> {
        if !self.portfolio.search.is_settled(self.required) {
            self.portfolio.advance(self.required, control)?;
        }
        let search = &self.portfolio.search;
        Ok(if search.value() == Some(self.required) {
            Some(Cover::Tiling(search.moves().into_iter().map(|number| number as usize).collect()))
        } else {
            (search.bound() < Some(self.required)).then_some(Cover::Exhausted)
        })
    }
}
