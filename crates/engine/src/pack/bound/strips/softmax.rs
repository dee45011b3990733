//! `t * ln(exp(a / t) + exp(b / t))` on integers, from a table. It only guides.

const ENTRIES: usize = 512;
const ENTRIES_PER_DEGREE: f32 = 32.0;
/// Of the fixed-point factor from a difference to its entry.
const FRACTION_BITS: u32 = 20;

pub struct Softmax {
    factor: u64,
    /// By difference: what the lesser adds to the greater, and its share of the whole.
    excess: [i32; ENTRIES],
    share: [f32; ENTRIES],
}

impl Softmax {
    pub fn new(temperature: f32) -> Self {
        let odds = |entry: usize| (-(entry as f32 + 0.5) / ENTRIES_PER_DEGREE).exp();
        let mut share = std::array::from_fn(|entry| odds(entry) / (1.0 + odds(entry)));
        share[ENTRIES - 1] = 0.0;
        Self {
            factor: (ENTRIES_PER_DEGREE / temperature.max(1.0) * (1 << FRACTION_BITS) as f32)
                as u64,
            excess: std::array::from_fn(|entry| (temperature * odds(entry).ln_1p()).round() as i32),
            share,
        }
    }

    #[inline(always)]
    fn entry(&self, one: i32, other: i32) -> usize {
        ((u64::from(one.abs_diff(other)) * self.factor) >> FRACTION_BITS).min(ENTRIES as u64 - 1)
            as usize
    }

    #[inline(always)]
    pub fn max(&self, one: i32, other: i32) -> i32 {
        one.max(other) + self.excess[self.entry(one, other)]
    }

    /// A flow as it divides between the two.
    #[inline(always)]
    pub fn split(&self, flow: f32, one: i32, other: i32) -> [f32; 2] {
        let lesser = flow * self.share[self.entry(one, other)];
        if one < other { [lesser, flow - lesser] } else { [flow - lesser, lesser] }
    }
}
