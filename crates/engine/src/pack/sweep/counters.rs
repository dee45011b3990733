//! What a state has used of each resource, as bit fields after its mask.
//!
//! Each field is as wide as its highest count needs, and none spans two words. With counts of 5, 1 and 12:
//!
//! ```text
//! 63             8 7          4      3       2          0
//! |    unused     | resource 2 | resource 1 | resource 0 |
//! ```

use crate::containers::Lists;
use crate::instance::{Draw, Instance, Stock};
use crate::pack::bound::weights::{Guide, Weights};

/// Ranks count in these fractions of the temperature.
pub const RANKS_PER_DEGREE: f64 = 64.0;
/// Paces are worked out for so many amounts in each lot, and for about so many in all.
const FINEST_PACE: u64 = 8;
const MOST_PACES: u64 = 1 << 11;

#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
    stock: Stock,
    weight: i64,
    /// The guide's price, in units of its temperature.
    degrees: f64,
    /// The usual amount of a draw on a further resource, and 1 for a piece.
    lot: f64,
    /// Amounts that differ only in so many low bits have the same pace.
    coarseness: u32,
}

impl Field {
    #[inline]
    fn read(&self, counters: &[u64]) -> u64 {
        counters[self.word] >> self.shift & self.mask
    }

    /// The amount that the weight counts on, less what is used, or the reverse.
    fn unused(&self, used: u64, positive: bool) -> i64 {
        match self.stock.most {
            Some(most) if positive => i64::from(most) - used as i64,
            _ => used as i64 - i64::from(self.stock.least),
        }
    }
}

pub struct Counters {
    pub words: usize,
    /// By resource. One that needs no counting has an empty mask.
    fields: Vec<Field>,
    /// By step, each resource of each placement that starts there, and the amount that the guide expects it to take.
    expected: Vec<(u32, usize, f64)>,
}

impl Counters {
    pub fn new(instance: &Instance, weights: &Weights, guide: &Guide, by_start: &Lists) -> Self {
        let (mut word, mut shift) = (0, 0);
        let mut fields = Vec::new();
        for (resource, (&stock, room)) in instance.stock.iter().zip(instance.room()).enumerate() {
            let weight = weights.resources[resource];
            // Without a cap or a weight, amounts past the least make no difference.
            let top = stock.most.unwrap_or(if weight == 0 { stock.least } else { room });
            let bits = u32::BITS - top.leading_zeros();
            if shift + bits >= u64::BITS {
                (word, shift) = (word + 1, 0);
            }
            let degrees = guide.prices.resources[resource] / guide.temperature;
            let (mask, lot, coarseness) = ((1 << bits) - 1, 1.0, 0);
            fields.push(Field { word, shift, mask, stock, weight, degrees, lot, coarseness });
            shift += bits;
        }
        let (mut expected, mut moments) = (Vec::new(), vec![[0.0; 2]; fields.len()]);
        if !fields.is_empty() {
            for (starting, step) in by_start.iter().zip(0..) {
                for &number in starting {
                    let usage = (-guide.prices.slack(instance, number) / guide.temperature).exp();
                    let taken = |draw: Draw| usage.min(1.0) * f64::from(draw.amount);
                    let draws = instance.draws(number);
                    draws.for_each(|it| expected.push((step, it.resource as usize, taken(it))));
                    for &draw in &instance.further[number] {
                        let [sum, squares] = &mut moments[draw.resource as usize];
                        *sum += taken(draw) + 1e-30;
                        *squares += (taken(draw) + 1e-30) * f64::from(draw.amount);
                    }
                }
            }
        }
        for (field, [sum, squares]) in fields.iter_mut().zip(moments).filter(|(_, it)| it[0] > 0.0)
        {
            field.lot = squares / sum;
            let span = (field.lot as u64 / FINEST_PACE).max(field.mask / MOST_PACES);
            field.coarseness = span.max(1).ilog2();
        }
        Self { words: if fields.is_empty() { 0 } else { word + 1 }, fields, expected }
    }

    /// The word that a draw changes and its new bits, or `None` if the stock has run out.
    #[inline]
    pub fn after(&self, word: impl Fn(usize) -> u64, draw: Draw) -> Option<(usize, u64)> {
        let Some(field) = self.fields.get(draw.resource as usize) else {
            return Some((0, word(0)));
        };
        let word = word(field.word);
        let before = word >> field.shift & field.mask;
        let used = before + u64::from(draw.amount);
        let used = match field.stock.most {
            Some(most) if used > u64::from(most) => return None,
            None if field.weight == 0 => used.min(u64::from(field.stock.least)),
            None => used.min(field.mask),
            Some(_) => used,
        };
        Some((field.word, word + ((used - before) << field.shift)))
    }

    /// The loss from unused stock at the end, or `None` below a least.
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
        let mut to_come = Vec::from_iter(self.fields.iter().map(|field| 1e-3 * field.lot));
        let from = self.expected.partition_point(|&(start, ..)| (start as usize) < step);
        self.expected[from..].iter().for_each(|&(_, resource, more)| to_come[resource] += more);
        Pace { fields: &self.fields, to_come, known: vec![Vec::new(); self.fields.len()] }
    }
}

/// The exact loss sees unused stock only at the end, too late for the beam. So take the lots still
/// to come as Poisson distributed, and charge a state for how unlikely it is to end well.
pub struct Pace<'a> {
    fields: &'a [Field],
    to_come: Vec<f64>,
    /// By resource and amount used.
    known: Vec<Vec<u32>>,
}

impl Pace<'_> {
    pub fn rank(&mut self, counters: &[u64]) -> u32 {
        let mut rank = 0;
        for ((field, known), &mean) in self.fields.iter().zip(&mut self.known).zip(&self.to_come) {
            let at = (field.read(counters) >> field.coarseness) as usize;
            if at >= known.len() {
                known.resize(at + 1, u32::MAX);
            }
            if known[at] == u32::MAX {
                let used = (at as u64) << field.coarseness;
                known[at] = (surprise(field, used, mean) * RANKS_PER_DEGREE) as u32;
            }
            rank = known[at].saturating_add(rank);
        }
        rank
    }
}

/// Minus the logarithm of the likeliest ending, counting the price of its unused stock.
fn surprise(field: &Field, used: u64, mean: f64) -> f64 {
    let fewest = u64::from(field.stock.least).saturating_sub(used) as f64;
    let most = field.stock.most.map_or(f64::MAX, |most| f64::from(most) - used as f64);
    let more = (mean * (field.degrees * field.lot).min(30.0).exp()).min(most).max(fewest);
    let divergence = if more > 0.0 { more * (more / mean).ln() - more + mean } else { mean };
    let unused =
        field.unused(used, field.degrees > 0.0) as f64 * field.degrees.abs() - more * field.degrees;
    (divergence / field.lot + unused.max(0.0)).clamp(0.0, 500.0)
}
