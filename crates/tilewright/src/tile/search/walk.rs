//! What one walk through a part is for, and when it ends.

use std::ops::ControlFlow;

use crate::control::Control;
use crate::tile::threshold;

/// Steps between two looks at the limits.
const STEPS_PER_LOOK: u64 = threshold(1 << 13, 4) as u64;

/// Hears of each cover, as its rows.
pub(in crate::tile) type Visitor<'a> = &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>;

/// Which rows to try first. It changes no count.
#[derive(Default)]
pub(in crate::tile) enum Order {
    #[default]
    Listed,
    Shuffled(fastrand::Rng),
    /// These rows, which are sorted, before all others.
    Favouring(Vec<u32>),
}

impl Order {
    pub(super) fn arrange(&mut self, rows: &mut [u32]) {
        match self {
            Self::Listed => {}
            Self::Shuffled(random) => random.shuffle(rows),
            Self::Favouring(first) => rows.sort_by_key(|row| first.binary_search(row).is_err()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    Going,
    /// A limit has come: hand back what is not yet searched.
    Unwinding,
    /// The visitor has had enough.
    Halted,
}

pub(super) struct Walk<'a, 'v> {
    control: &'a Control,
    visitor: Option<Visitor<'v>>,
    /// The rows chosen so far, if there is a visitor.
    pub rows: Vec<u32>,
    pub covers: u64,
    pub pace: Pace,
    unbooked: u64,
}

impl<'a, 'v> Walk<'a, 'v> {
    pub fn new(control: &'a Control, visitor: Option<Visitor<'v>>, rows: Vec<u32>) -> Self {
        Self { control, visitor, rows, covers: 0, pace: Pace::Going, unbooked: 0 }
    }

    #[inline(always)]
    pub fn is_listing(&self) -> bool {
        self.visitor.is_some()
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: u64) {
        self.unbooked += steps;
        if self.unbooked >= STEPS_PER_LOOK {
            self.book();
        }
    }

    #[cold]
    pub fn book(&mut self) {
        let stopped = self.control.spend(std::mem::take(&mut self.unbooked)).is_err();
        if stopped && self.pace == Pace::Going {
            self.pace = Pace::Unwinding;
        }
    }

    /// Notes that the chosen rows are a cover.
    #[inline]
    pub fn found(&mut self) {
        self.covers += 1;
        if let Some(visit) = &mut self.visitor {
            if visit(&self.rows).is_break() {
                self.pace = Pace::Halted;
            }
            self.spend(16 * self.rows.len() as u64);
        }
    }
}
