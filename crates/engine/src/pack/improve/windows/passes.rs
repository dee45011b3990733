//! Which window comes next. A pass covers the board with overlapping windows, and each pass takes
//! another direction, thickness and offset. As passes stop gaining, the beam widens and the windows
//! may be thicker: rigid pieces change their pattern only in a large window.

use std::ops::RangeInclusive;

use crate::pack::bound::strips::FRINGE;
use crate::run::{Control, Tuning};

const FIRST_WIDTH: usize = 40;
const WIDENING: usize = 4;
const WIDEST: usize = 1000;
/// A window is this many times as long as it is thick.
const ELONGATION: RangeInclusive<i32> = 4..=8;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Window,
    Band,
}

/// The rows that each strip of a band has to itself.
pub fn core_rows(tuning: &Tuning) -> f64 {
    (tuning.strips_height - f64::from(2 * FRINGE)).max(1.0)
}

pub fn band_rows(tuning: &Tuning) -> i32 {
    (tuning.band_strips * core_rows(tuning)).min(1e4) as i32 + 2 * FRINGE
}

#[derive(Clone, Copy)]
pub struct Window {
    pub low: [i32; 3],
    pub size: [i32; 3],
    /// Of the beam.
    pub width: usize,
    pub seed: u64,
}

pub struct Passes {
    kind: Kind,
    board: [i32; 3],
    thickness: i32,
    pending: Vec<Window>,
    begun: u64,
    value_before: u64,
    /// The passes that gained next to nothing.
    stalls: usize,
}

impl Passes {
    pub fn new(kind: Kind, board: [i32; 3], thickness: i32) -> Self {
        Self { kind, board, thickness, pending: Vec::new(), begun: 0, value_before: 0, stalls: 0 }
    }

    pub fn next(&mut self, value: u64, control: &Control) -> Window {
        if self.pending.is_empty() {
            if value.saturating_sub(self.value_before) <= value / 500 {
                self.stalls += 1;
            }
            self.plan(control);
            (self.begun, self.value_before) = (self.begun + 1, value);
        }
        self.pending.pop().expect("a pass has a window")
    }

    fn plan(&mut self, control: &Control) {
        let mut random = control.random(self.begun);
        let axes: Vec<_> = (0..3).filter(|&axis| self.board[axis] > 1).collect();
        let width = (FIRST_WIDTH + WIDENING * self.stalls).min(WIDEST);
        let thicker =
            ((self.thickness as usize + self.stalls) / 3).min(self.thickness as usize) as i32;
        let mut size = [match self.kind {
            Kind::Window => self.thickness + random.i32(-self.thickness / 7..=thicker),
            Kind::Band => band_rows(control.tuning()).max(self.thickness),
        }; 3];
        if let Some(&long) = axes.get(self.begun as usize % axes.len().max(1)) {
            size[long] *= random.i32(ELONGATION);
        }
        let [rows, columns, layers] = [0, 1, 2].map(|axis| {
            let stride = size[axis] - self.thickness / 3;
            let spare = (self.board[axis] - size[axis]).max(0);
            let first = if spare == 0 { 0 } else { -random.i32(0..stride) };
            (first..spare + stride).step_by(stride as usize)
        });
        for layer in layers {
            for row in rows.clone() {
                for low in columns.clone().map(|column| [row, column, layer]) {
                    self.pending.push(Window { low, size, width, seed: random.u64(..) });
                }
            }
        }
        // Windows that follow each other are worked on at once, so they should seldom overlap.
        if control.threads() > 1 {
            random.shuffle(&mut self.pending);
        }
    }
}
