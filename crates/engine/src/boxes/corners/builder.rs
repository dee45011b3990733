//! What the annealer asks of a way to build a layout from an order of the boxes.

use fastrand::Rng;

use crate::boxes::load::{Block, Load};
use crate::run::{Limit, Meter};

/// A copy of a piece, in the order.
#[derive(Clone, Copy)]
pub struct Entry {
    pub piece: u32,
    /// The form that is tried first.
    pub form: usize,
    pub is_required: bool,
    /// What the annealer earns by placing it.
    pub worth: f64,
}

pub trait Builder: Send {
    /// Changes its habits for a new run, in a room that may have changed too.
    fn restart(
        &mut self,
        load: &Load,
        random: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit>;

    /// Adds boxes to `laid`, each with its place in the order. It may stop once they cannot be
    /// worth `wanted`.
    fn build(
        &mut self,
        load: &Load,
        order: &[Entry],
        wanted: f64,
        laid: &mut Vec<(usize, Block)>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit>;
}
