//! Counts work in small steps, and books it with the control in large ones.

use super::control::Control;
use super::limits::{Limit, Threshold};

/// About a tenth of a millisecond.
const STEPS_PER_BOOKING: Threshold<usize> = Threshold { usual: 1 << 13, miniature: 4 };

/// One thread's count of work. Steps that it has not booked when it is dropped are forgotten.
pub struct Meter<'a> {
    control: Option<&'a Control>,
    batch: usize,
    booked: usize,
    unbooked: usize,
}

impl<'a> Meter<'a> {
    pub fn new(control: &'a Control) -> Self {
        let batch = STEPS_PER_BOOKING.at(control.scale());
        Self { control: Some(control), batch, booked: 0, unbooked: 0 }
    }

    /// For the little that must be done even after a limit.
    pub fn endless() -> Self {
        Self { control: None, batch: usize::MAX, booked: 0, unbooked: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, steps: usize) -> Result<(), Limit> {
        self.unbooked += steps;
        if self.unbooked < self.batch { Ok(()) } else { self.book() }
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
