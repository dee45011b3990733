//! Fits the required copies first, with nothing else on the board.
//!
//! "All of them fit" is a packing instance with no minimum, in which every partial answer is legal.
//! So a beam has a slope to climb, windows work on large boards, and a bound can refute it.

use super::parts::Parts;
use crate::instance::{Instance, Stock};
use crate::run::{Control, Limit};

pub enum Fit {
    Found(Vec<u32>),
    Impossible,
    Open,
}

pub struct Minimum {
    parts: Parts,
    origins: Vec<u32>,
    /// The value of all required copies.
    goal: u64,
}

impl Minimum {
    /// Each placement must be one copy; else a minimum might be met only by exceeding it.
    pub fn new(instance: &Instance, control: &Control) -> Result<Self, Limit> {
        let placements =
            instance.placement_numbers().filter(|&number| instance.is_required(number));
        let stock = instance.stock.iter().map(|stock| Stock { least: 0, most: Some(stock.least) });
        let mut only = instance.restricted(placements.collect(), stock.collect());
        let mut sizes = vec![0; instance.stock.len()];
        for (each, sites) in only.instance.placements.iter().zip(only.instance.sites.iter()) {
            sizes[each.piece as usize] = sites.len() as u64;
        }
        only.instance
            .placements
            .iter_mut()
            .for_each(|each| each.value = sizes[each.piece as usize]);
        let goal = instance
            .stock
            .iter()
            .zip(sizes)
            .map(|(stock, size)| u64::from(stock.least) * size)
            .sum();
        Ok(Self { parts: Parts::new(&only.instance, control)?, origins: only.origins, goal })
    }

    pub fn advance(&mut self, control: &Control) -> Result<Fit, Limit> {
        if !self.parts.is_settled(self.goal) && self.parts.value() < Some(self.goal) {
            self.parts.advance(self.goal, control)?;
        }
        Ok(if self.parts.value() == Some(self.goal) {
            Fit::Found(
                self.parts.placements().into_iter().map(|n| self.origins[n as usize]).collect(),
            )
        } else if self.parts.bound() < Some(self.goal) {
            Fit::Impossible
        } else {
            Fit::Open
        })
    }
}
