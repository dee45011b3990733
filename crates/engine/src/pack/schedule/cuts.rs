//! Which strips come next: fewer and higher ones, and the other way.

use crate::instance::{Instance, bounding_box};
use crate::pack::bound::strips::{Cut, FRINGE};
use crate::run::Tuning;

/// The height whose steps the tuning guesses.
const GUESSED_HEIGHT: f64 = 8.0;
/// The work grows by about this factor with each row.
const GROWTH_PER_ROW: f64 = 2.0;
/// Before a cut that is higher by this much, the last is also tried the other way.
const LEAP: f64 = 1.5;

pub struct Cuts {
    /// The lowest last.
    cuts: Vec<(Cut, f64)>,
    /// The height of the last cut, and its steps.
    last: (f64, u64),
    /// Whether the last cut found a packing as good as the best.
    pub have_matched: bool,
}

impl Cuts {
    /// None for a part with limited resources, which strips would ignore.
    pub fn new(instance: &Instance, tuning: &Tuning) -> Self {
        let first_height = tuning.strips_height.max(f64::from(2 * FRINGE + 1));
        let size = bounding_box(instance.positions.iter().copied()).1;
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| -size[axis]);
        let (mut cuts, mut least, mut ways) = (Vec::new(), first_height, [axes[0], axes[1]]);
        // The most strips that are at least so high; one alone is better swept.
        let cut = |[along, across]: [usize; 2], least: f64| {
            let (fringes, rows) = (f64::from(2 * FRINGE), f64::from(size[across] - 2 * FRINGE));
            let count = (rows / (least - fringes) + 1e-9) as i32;
            let height = rows / f64::from(count) + fringes;
            (count > 1).then_some((Cut { across, along, count }, height))
        };
        while let Some((next, height)) = cut(ways, least).filter(|_| instance.stock.is_empty()) {
            cuts.push((next, height));
            ways.reverse();
            least = height + 0.75;
            if cut(ways, least).is_none_or(|(_, next)| next > height + LEAP) {
                cuts.extend(cut(ways, height).filter(|&(_, other)| other < height + LEAP));
            }
        }
        cuts.reverse();
        Self {
            cuts,
            last: (GUESSED_HEIGHT, (tuning.first_cut * instance.sites.entries() as f64) as u64),
            have_matched: false,
        }
    }

    pub fn next(&self) -> Option<Cut> {
        self.cuts.last().map(|&(cut, _)| cut)
    }

    /// A guess at the steps of the next cut.
    pub fn next_steps(&self) -> Option<f64> {
        let (&(_, height), (last_height, steps)) = (self.cuts.last()?, self.last);
        Some(steps as f64 * GROWTH_PER_ROW.powf(height - last_height))
    }

    pub fn record(&mut self, steps: u64, has_matched: bool) {
        self.have_matched = has_matched;
        self.last = (self.cuts.pop().map_or(0.0, |(_, height)| height), steps);
    }
}
