//! Counts work in small steps, and books it with the control in large ones.

use crate::Limit;
use crate::control::Control;

const STEPS_PER_CHECK: usize = 1 << 14;

pub(super) struct Meter<'a> {
    control: Option<&'a Control>,
    booked: usize,
    unbooked: usize,
}

impl<'a> Meter<'a> {
    pub fn new(control: &'a Control) -> Self {
        Self { control: Some(control), booked: 0, unbooked: 0 }
    }

    /// For the little that must be done even after a limit.
    pub fn endless() -> Self {
        Self { control: None, booked: 0, unbooked: 0 }
    }

    #[inline]
    pub fn add(&mut self, steps: usize) -> Result<(), Limit> {
        self.unbooked += steps;
        if self.unbooked < STEPS_PER_CHECK { Ok(()) } else { self.book() }
    }

    pub fn total(&self) -> usize {
        self.booked + self.unbooked
    }

    #[cold]
    pub fn book(&mut self) -> Result<(), Limit> {
        self.booked += self.unbooked;
        let steps = std::mem::take(&mut self.unbooked) as u64;
        self.control.map_or(Ok(()), |control| control.spend(steps))
    }
}
