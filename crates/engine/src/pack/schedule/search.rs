//! The search of one instance: its parts and, while they have no packing, its required copies alone.

use std::sync::Arc;

use super::minimum::{Fit, Minimum};
use super::parts::Parts;
use crate::instance::Instance;
use crate::pack::proof::Proof;
use crate::run::{Bound, Control, Effort, Limit, next_due};

pub struct PartsSearch {
    parts: Parts,
    minimum: Option<Minimum>,
    /// Of the minimum, and of the parts.
    efforts: [Effort; 2],
    /// That the required copies do not fit, once that is proved.
    lack_of_room: Option<Arc<Proof>>,
}

impl PartsSearch {
    /// Starts with a greedy packing and the bound by area.
    pub fn new(instance: &Instance, control: &Control) -> Result<Self, Limit> {
        let parts = Parts::new(instance, control)?;
        let needs_minimum = parts.value().is_none()
            && parts.bound() != Bound::Impossible
            && instance.placements.iter().all(|each| each.copies == 1);
        let minimum = needs_minimum.then(|| Minimum::new(instance, control)).transpose()?;
        Ok(Self { parts, minimum, efforts: Default::default(), lack_of_room: None })
    }

    pub fn value(&self) -> Option<u64> {
        self.parts.value()
    }

    pub fn bound(&self) -> Bound {
        if self.lack_of_room.is_some() { Bound::Impossible } else { self.parts.bound() }
    }

    /// For [`Self::bound`].
    pub fn proof(&self) -> Arc<Proof> {
        self.lack_of_room.clone().unwrap_or_else(|| self.parts.proof())
    }

    /// The best packing, if [`Self::value`] says that there is one.
    pub fn placements(&self) -> Vec<u32> {
        self.parts.placements()
    }

    /// Whether the best packing is optimal, or none can be worth `floor`.
    pub fn is_settled(&self, floor: u64) -> bool {
        self.lack_of_room.is_some() || self.parts.is_settled(floor)
    }

    pub fn offer(&mut self, placements: &[u32]) {
        self.parts.offer(placements);
    }

    /// Takes one turn. Only packings worth `floor` are of interest.
    pub fn advance(&mut self, floor: u64, control: &Control) -> Result<(), Limit> {
        self.minimum.take_if(|_| self.parts.value().is_some());
        let is_minimums_turn =
            next_due([true, false].into_iter().zip(self.efforts.map(|e| e.steps as f64)));
        let Some(minimum) = self.minimum.as_mut().filter(|_| is_minimums_turn == Some(true)) else {
            return self.efforts[1].take_turn(control, |turn| self.parts.advance(floor, turn));
        };
        match self.efforts[0].take_named_turn("minimum", control, |turn| minimum.advance(turn)) {
            Ok(Fit::Open) => return Ok(()),
            Ok(Fit::Found(placements)) => self.parts.offer(&placements),
            Ok(Fit::Impossible(proof)) => self.lack_of_room = Some(proof),
            Err(Limit::Memory) => {}
            Err(limit) => return Err(limit),
        }
        self.minimum = None;
        Ok(())
    }
}
