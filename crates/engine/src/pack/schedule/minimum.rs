//! Fits the required copies first, with nothing else on the board.
//!
//! "All of them fit" is an instance with no minimum, in which every partial answer is legal.
//! So a beam has a slope to climb, windows work on large boards, and a bound can refute it.

use std::sync::Arc;

use super::parts::Parts;
use crate::instance::{Instance, Stock};
use crate::pack::proof::{Origins, Proof, Within};
use crate::run::{Control, Goal, Limit};

pub enum Fit {
    Found(Vec<u32>),
    Impossible(Arc<Proof>),
    Open,
}

pub struct Minimum {
    parts: Parts,
    origins: Arc<Origins>,
    /// For each piece, the value of a copy. Further resources are worth nothing, and keep only their most.
    worths: Vec<u32>,
    /// The value of all required copies.
    goal: u64,
}

impl Minimum {
    /// Each placement must be one copy; else a minimum might be met only by exceeding it.
    pub fn new(instance: &Instance, control: &Control) -> Result<Self, Limit> {
        let is_required = |&number: &u32| {
            let piece = instance.placements[number as usize].piece();
            piece.is_some_and(|piece| instance.stock[piece].least > 0)
        };
        let placements = instance.placement_numbers().filter(is_required);
        let stock =
            instance.stock.iter().zip(instance.further_resources()).map(|(stock, is_further)| {
                Stock { least: 0, most: if is_further { stock.most } else { Some(stock.least) } }
            });
        let mut only = instance.restricted(placements.collect(), stock.collect());
        let mut worths = vec![0; instance.stock.len()];
        for (each, sites) in only.instance.placements.iter().zip(only.instance.sites.iter()) {
            worths[each.piece as usize] = sites.len() as u32;
        }
        for each in &mut only.instance.placements {
            each.value = worths[each.piece as usize].into();
        }
        let required = instance.stock.iter().zip(&worths);
        let goal = required.map(|(stock, &worth)| u64::from(stock.least) * u64::from(worth)).sum();
        let parts = Parts::new(&only.instance, control)?;
        let resources = (0..instance.stock.len() as u32).collect();
        let origins = Origins { placements: only.origins, sites: only.site_origins, resources };
        Ok(Self { parts, origins: origins.into(), worths, goal })
    }

    pub fn advance(&mut self, control: &Control) -> Result<Fit, Limit> {
        if !self.parts.is_settled(self.goal) && self.parts.value() != Some(self.goal) {
            self.parts.advance(self.goal, control)?;
        }
        Ok(if self.parts.value() == Some(self.goal) {
            let found = self.parts.placements().into_iter();
            Fit::Found(found.map(|number| self.origins.placements[number as usize]).collect())
        } else if self.parts.bound().rules_out(Goal::Most, self.goal) {
            let then = Within { origins: Arc::clone(&self.origins), proof: self.parts.proof() };
            Fit::Impossible(Arc::new(Proof::Minimum { worths: self.worths.clone(), then }))
        } else {
            Fit::Open
        })
    }
}
