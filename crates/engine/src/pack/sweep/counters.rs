//! The copies that a state has used, as bit fields after its mask.
//!
//! Each field is as wide as its highest count needs, and none spans two words. With counts of 5, 1 and 12:
//!
//! ```text
//! 63             8 7       4    3    2       0
//! |    unused     | piece 2 | piece 1 | piece 0 |
//! ```

use crate::containers::Lists;
use crate::instance::{Instance, Placement, Stock};
use crate::pack::bound::weights::{Guide, Weights};

/// Ranks count in these fractions of the temperature.
pub const RANKS_PER_DEGREE: f64 = 64.0;

#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
    stock: Stock,
    weight: i64,
    /// The guide's price, in units of its temperature.
    degrees: f64,
}

impl Field {
    #[inline]
    fn read(&self, counters: &[u64]) -> u64 {
        counters[self.word] >> self.shift & self.mask
    }

    /// The copies that the weight counts on, less those that are used, or the reverse.
    fn unused(&self, used: u64, positive: bool) -> i64 {
        match self.stock.most {
            Some(most) if positive => i64::from(most) - used as i64,
            _ => used as i64 - i64::from(self.stock.least),
        }
    }
}

pub struct Counters {
    pub words: usize,
    /// By piece. One that needs no counting has an empty mask.
    fields: Vec<Field>,
    /// By step, the piece of each placement that starts there and the copies that the guide expects of it.
    expected: Vec<(u32, usize, f64)>,
}

impl Counters {
    pub fn new(instance: &Instance, weights: &Weights, guide: &Guide, by_start: &Lists) -> Self {
        let (mut word, mut shift) = (0, 0);
        let mut fields = Vec::new();
        for (piece, (&stock, room)) in instance.stock.iter().zip(instance.room()).enumerate() {
            let weight = weights.pieces[piece];
            // Without a cap or a weight, copies past `min_count` make no difference.
            let top = stock.most.unwrap_or(if weight == 0 { stock.least } else { room });
            let bits = u32::BITS - top.leading_zeros();
            if shift + bits >= u64::BITS {
                (word, shift) = (word + 1, 0);
            }
            let degrees = guide.prices.pieces[piece] / guide.temperature;
            fields.push(Field { word, shift, mask: (1 << bits) - 1, stock, weight, degrees });
            shift += bits;
        }
        let mut expected = Vec::new();
        if !fields.is_empty() {
            for (starting, step) in by_start.iter().zip(0..) {
                for &number in starting {
                    let each = instance.placements[number as usize];
                    let usage = (-guide.prices.slack(instance, number) / guide.temperature).exp();
                    let copies = usage.min(1.0) * f64::from(each.copies);
                    expected.extend(each.piece().map(|piece| (step, piece, copies)));
                }
            }
        }
        Self { words: if fields.is_empty() { 0 } else { word + 1 }, fields, expected }
    }

    /// The word that a placement changes and its new bits, or `None` if the stock has run out.
    #[inline]
    pub fn after(&self, counters: &[u64], taken: &Placement) -> Option<(usize, u64)> {
        let Some(piece) = taken.piece() else { return Some((0, counters[0])) };
        let field = &self.fields[piece];
        let before = field.read(counters);
        let used = before + u64::from(taken.copies);
        let used = match field.stock.most {
            Some(most) if used > u64::from(most) => return None,
            None if field.weight == 0 => used.min(u64::from(field.stock.least)),
            _ => used,
        };
        Some((field.word, counters[field.word] + ((used - before) << field.shift)))
    }

    /// The loss from unused stock at the end, or `None` below a `min_count`.
    pub fn final_loss(&self, counters: &[u64]) -> Option<i64> {
        let loss = |field: &Field| {
            let used = field.read(counters);
            let loss = field.weight.abs() * field.unused(used, field.weight > 0);
            (used >= u64::from(field.stock.least)).then_some(loss)
        };
        self.fields.iter().map(loss).sum()
    }

    /// The ranks that states at this step are charged for being out of pace with the stock.
    pub fn pace(&self, step: usize) -> Pace<'_> {
        let mut to_come = vec![1e-3; self.fields.len()];
        let from = self.expected.partition_point(|&(start, ..)| (start as usize) < step);
        self.expected[from..].iter().for_each(|&(_, piece, copies)| to_come[piece] += copies);
        Pace { fields: &self.fields, to_come, known: vec![Vec::new(); self.fields.len()] }
    }
}

/// The exact loss sees unused stock only at the end, too late for the beam. So take the copies still
/// to come as Poisson distributed, and charge a state for how unlikely it is to end well.
pub struct Pace<'a> {
    fields: &'a [Field],
    to_come: Vec<f64>,
    /// By piece and copies used.
    known: Vec<Vec<u32>>,
}

impl Pace<'_> {
    pub fn rank(&mut self, counters: &[u64]) -> u32 {
        let mut rank = 0;
        for ((field, known), &mean) in self.fields.iter().zip(&mut self.known).zip(&self.to_come) {
            let used = field.read(counters) as usize;
            if used >= known.len() {
                known.resize(used + 1, u32::MAX);
            }
            if known[used] == u32::MAX {
                known[used] = (surprise(field, used as u64, mean) * RANKS_PER_DEGREE) as u32;
            }
            rank += known[used];
        }
        rank
    }
}

/// Minus the logarithm of the likeliest ending, counting the price of its unused stock.
fn surprise(field: &Field, used: u64, mean: f64) -> f64 {
    let fewest = u64::from(field.stock.least).saturating_sub(used) as f64;
    let most = field.stock.most.map_or(f64::MAX, |most| f64::from(most) - used as f64);
    let more = (mean * field.degrees.min(30.0).exp()).min(most).max(fewest);
    let divergence = if more > 0.0 { more * (more / mean).ln() - more + mean } else { mean };
    let unused =
        field.unused(used, field.degrees > 0.0) as f64 * field.degrees.abs() - more * field.degrees;
    (divergence + unused.max(0.0)).clamp(0.0, 500.0)
}
