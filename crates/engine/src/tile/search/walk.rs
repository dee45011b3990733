//! What one walk through a branch is for, and when it ends.

use std::ops::ControlFlow;

use crate::run::{Control, Meter};

/// Hears of each tiling, as its placements.
pub type Visitor<'a> = &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>;

/// Which placements to try first. It changes no count.
#[derive(Clone, Default)]
pub enum Preference {
    #[default]
    Listed,
    Shuffled(fastrand::Rng),
    /// These placements, which are sorted, before all others.
    Favouring(Vec<u32>),
}

impl Preference {
    pub fn arrange(&mut self, placements: &mut [u32]) {
        match self {
            Self::Listed => {}
            Self::Shuffled(random) => random.shuffle(placements),
            Self::Favouring(first) => {
                placements.sort_by_key(|placement| first.binary_search(placement).is_err())
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Going,
    /// A limit has come: hand back what is not yet searched.
    Unwinding,
    /// The visitor has had enough.
    Halted,
}

pub struct Walk<'a, 'v> {
    meter: Meter<'a>,
    visitor: Option<Visitor<'v>>,
    /// The placements chosen so far, if there is a visitor.
    pub placements: Vec<u32>,
    pub tilings: u64,
    pub status: Status,
}

impl<'a, 'v> Walk<'a, 'v> {
    pub fn new(control: &'a Control, visitor: Option<Visitor<'v>>, placements: Vec<u32>) -> Self {
        Self { meter: Meter::new(control), visitor, placements, tilings: 0, status: Status::Going }
    }

    #[inline(always)]
    pub fn is_listing(&self) -> bool {
        self.visitor.is_some()
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: u64) {
        if self.meter.add(steps as usize).is_err() {
            self.unwind();
        }
    }

    pub fn book(&mut self) {
        if self.meter.book().is_err() {
            self.unwind();
        }
    }

    #[cold]
    fn unwind(&mut self) {
        if self.status == Status::Going {
            self.status = Status::Unwinding;
        }
    }

    /// Notes that the chosen placements are a tiling.
    #[inline]
    pub fn found(&mut self) {
        self.tilings += 1;
        if let Some(visit) = &mut self.visitor {
            if visit(&self.placements).is_break() {
                self.status = Status::Halted;
            }
            self.spend(16 * self.placements.len() as u64);
        }
    }
}
