//! The free cells of one band, before the beam has laid anything.

use super::catalog::{Catalog, Entry};
use super::frame::{set_bit, word_at};
use super::pieces::{Laid, Pieces, Point, minus, plus};
use super::roughness::{Gauge, Weights, measure};
use crate::run::{Limit, Meter};

pub struct Band {
    /// The position of bit 0 on the board.
    origin: Point,
    pub bits: usize,
    pub free: Vec<u64>,
    pub classes: Vec<u16>,
    /// If directions vary: for each, the cells that have a neighbour there.
    links: Vec<Vec<u64>>,
    /// For each bit and for the end, the free cells before it.
    pub free_before: Vec<u32>,
    /// For each bit and for the end, what to add to the cost of a window that starts there, so that
    /// windows at different places compare. It stands for all that lies outside the window.
    pub baseline: Vec<i64>,
}

impl Band {
    pub fn new(
        pieces: &Pieces,
        catalog: &Catalog,
        weights: &Weights,
        (origin, length): (Point, usize),
        is_free: impl Fn(Point) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let (bits, directions) = (length * catalog.frame.slice(), &catalog.directions);
        let (mut free, mut classes) = (vec![0; bits.div_ceil(64)], vec![0; bits]);
        let mut links =
            vec![free.clone(); if directions.vary { directions.steps.len() } else { 0 }];
        let mut free_before = vec![0; bits + 1];
        for (bit, point) in catalog.frame.positions(length) {
            let at = plus(origin, point);
            if is_free(at) {
                set_bit(&mut free, bit);
                free_before[bit + 1] = 1;
                classes[bit] = pieces.lattice.class(at);
                for (links, step) in links.iter_mut().zip(&directions.steps) {
                    if pieces.lattice.sides[classes[bit] as usize].contains(step) {
                        set_bit(links, bit);
                    }
                }
            }
        }
        (0..bits).for_each(|bit| free_before[bit + 1] += free_before[bit]);
        let mut band =
            Self { origin, bits, free, classes, links, free_before, baseline: Vec::new() };
        band.baseline = band.baseline(catalog, weights, meter)?;
        Ok(band)
    }

    pub fn cells(&self) -> usize {
        self.free_before[self.bits] as usize
    }

    /// An entry of the catalog with its first cell on this bit.
    pub fn laid(&self, catalog: &Catalog, entry: u32, bit: usize) -> Laid {
        let Entry { kind, form, first, .. } = catalog.entries[entry as usize];
        Laid { kind, form, shift: minus(plus(self.origin, catalog.frame.point(bit)), first) }
    }

    /// Gives a gauge the links of the window at this bit.
    #[inline(always)]
    pub fn link(&self, gauge: &mut Gauge, bit: usize) {
        let words = gauge.free.len();
        for (direction, links) in self.links.iter().enumerate() {
            for word in 0..words {
                gauge.links[direction * words + word] = word_at(links, bit + 64 * word);
            }
        }
    }

    /// The cost of the band from each bit on, less that of the window there. The first is summed
    /// from what the loss of each free cell does to its own window.
    fn baseline(
        &self,
        catalog: &Catalog,
        weights: &Weights,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<i64>, Limit> {
        let mut gauge = Gauge::new(&catalog.directions, catalog.words);
        let (mut baseline, mut rest) = (vec![0; self.bits + 1], 0);
        for bit in (0..self.bits).filter(|&bit| word_at(&self.free, bit) & 1 == 1) {
            for (word, free) in gauge.free.iter_mut().enumerate() {
                *free = word_at(&self.free, bit + 64 * word);
            }
            self.link(&mut gauge, bit);
            let whole = measure(&mut gauge, &catalog.directions, weights, i64::MAX);
            baseline[bit] = rest - whole;
            gauge.free[0] &= !1;
            rest += measure(&mut gauge, &catalog.directions, weights, i64::MAX) - whole;
            meter.add(2 + 2 * gauge.steps(&catalog.directions))?;
        }
        baseline[self.bits] = rest;
        Ok(baseline)
    }
}
