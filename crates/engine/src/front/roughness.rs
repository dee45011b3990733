//! How hard some free cells will be to fill: the beam's judgement of a front.
//!
//! It is a weighted count of the cells' outline, of cells with few free neighbours, and of cells
//! that are far from open space, which are mostly in closed pockets. All are shifts and counts of bits.

use multiversion::multiversion;

use super::frame::Frame;
use super::pieces::{Lattice, Point};

/// A window of so many words is worked on in registers.
pub const SHORT_WINDOW: usize = 4;

/// The cost of each thing that is counted.
#[derive(Clone, Copy)]
pub struct Weights {
    /// A cell that is used up, whether it is covered or wasted.
    pub cell: i64,
    /// A side between a free cell and one that is not.
    pub outline: i64,
    /// A free cell with fewer than 1, 2 and 3 free neighbours.
    pub hemmed: [i64; 3],
    /// A free cell that is more than `distance` steps from any with open space all round.
    pub remote: i64,
    pub distance: usize,
}

/// The neighbours of a cell that come later in a frame.
pub struct Directions {
    pub steps: Vec<Point>,
    offsets: Vec<usize>,
    /// The most neighbours that a cell has.
    pub degree: usize,
    /// Whether only some cells have a neighbour in some direction, as with triangles.
    pub vary: bool,
}

impl Directions {
    pub fn new(lattice: &Lattice, frame: &Frame) -> Self {
        let within =
            |sides: &[Point]| Vec::from_iter(sides.iter().copied().filter(|&it| frame.spans(it)));
        let classes = Vec::from_iter(lattice.sides.iter().map(|sides| within(sides)));
        let mut steps = classes.concat();
        steps.sort_unstable();
        steps.dedup();
        let vary = classes.iter().any(|sides| !sides.is_empty() && sides.len() < steps.len());
        steps.retain(|&step| frame.offset(step) > 0);
        let offsets = steps.iter().map(|&step| frame.offset(step) as usize).collect();
        Self { steps, offsets, degree: classes.iter().map(Vec::len).fold(1, usize::max), vary }
    }

    /// Whether they are those of flat squares, in rows that are shorter than a word.
    #[inline(always)]
    fn are_of_squares(&self) -> bool {
        matches!(self.offsets[..], [1, ..64]) && !self.vary && self.degree == 4
    }
}

/// A window, and the room to measure it.
pub struct Gauge {
    pub free: Vec<u64>,
    /// If directions vary: for each, a window of the cells that have a neighbour there.
    pub links: Vec<u64>,
    scratch: Vec<u64>,
}

impl Gauge {
    pub fn new(directions: &Directions, words: usize) -> Self {
        let links = if directions.vary { directions.steps.len() } else { 0 };
        Self {
            free: vec![0; words],
            links: vec![0; links * words],
            scratch: vec![0; SCRATCH * words],
        }
    }

    /// The work of one measurement.
    pub fn steps(&self, directions: &Directions) -> usize {
        match self.free.len() {
            SHORT_WINDOW if directions.are_of_squares() => 3,
            words => (3 + words) * directions.steps.len(),
        }
    }

    /// Visits each side between a free cell and one that is not: a word's number, and the free cells in it.
    #[inline(always)]
    pub fn outline(&self, directions: &Directions, mut visit: impl FnMut(usize, u64)) {
        let (free, words) = (&self.free[..], self.free.len());
        for (direction, &offset) in directions.offsets.iter().enumerate() {
            let links = self.links.get(direction * words..(direction + 1) * words);
            for (word, &cells) in free.iter().enumerate() {
                let has_later = links.map_or(!0, |links| links[word]);
                // Where directions vary, a cell is taken to have one of two opposite neighbours or both.
                let has_earlier =
                    links.map_or(!0, |links| !links[word] | earlier(links, offset, word));
                visit(word, cells & has_later & !later(free, offset, word));
                visit(word, cells & has_earlier & !earlier(free, offset, word));
            }
        }
    }
}

/// The windows that a measurement writes to.
const SCRATCH: usize = 6;

/// The cost of the window. Once that is sure to reach `cutoff`, any number that does.
#[multiversion(targets("x86_64+bmi1+bmi2+popcnt"))]
pub fn measure(gauge: &mut Gauge, directions: &Directions, weights: &Weights, cutoff: i64) -> i64 {
    let Gauge { free, links, scratch } = gauge;
    match <&[u64; SHORT_WINDOW]>::try_from(&free[..]) {
        // With every length known, the compiler keeps it all in registers.
        Ok(free) if directions.are_of_squares() => {
            let offsets = [1, directions.offsets[1] % 64];
            cost(free, &[], &offsets, 4, (weights, cutoff), &mut [0; SCRATCH * SHORT_WINDOW])
        }
        _ => cost(free, links, &directions.offsets, directions.degree, (weights, cutoff), scratch),
    }
}

#[inline(always)]
fn cost(
    free: &[u64],
    links: &[u64],
    offsets: &[usize],
    degree: usize,
    (weights, cutoff): (&Weights, i64),
    scratch: &mut [u64],
) -> i64 {
    let words = free.len();
    let count = |cells: &[u64]| cells.iter().map(|word| i64::from(word.count_ones())).sum::<i64>();
    // The cells that have at least one, two, three and four free neighbours.
    let (one, scratch) = scratch.split_at_mut(words);
    let (two, scratch) = scratch.split_at_mut(words);
    let (three, scratch) = scratch.split_at_mut(words);
    let (four, scratch) = scratch.split_at_mut(words);
    let (pairs, scratch) = scratch.split_at_mut(words);
    let reached = &mut scratch[..words];
    for cells in [&mut *one, two, three, four] {
        cells.fill(0);
    }
    let link =
        |direction: usize, word: usize| links.get(direction * words + word).copied().unwrap_or(!0);
    let mut inner_sides = 0;
    for (direction, &offset) in offsets.iter().enumerate() {
        for word in 0..words {
            pairs[word] = free[word] & later(free, offset, word) & link(direction, word);
        }
        inner_sides += 2 * count(pairs);
        for word in 0..words {
            for side in [pairs[word], earlier(pairs, offset, word)] {
                four[word] |= three[word] & side;
                three[word] |= two[word] & side;
                two[word] |= one[word] & side;
                one[word] |= side;
            }
        }
    }
    let cells = count(free);
    let mut total = (degree as i64 * cells - inner_sides) * weights.outline - cells * weights.cell;
    let at_least = [&*one, two, three, four];
    for (roomy, weight) in at_least.iter().zip(weights.hemmed).take(degree) {
        total += (cells - count(roomy)) * weight;
    }
    if total >= cutoff {
        return total;
    }
    reached.copy_from_slice(at_least[degree.min(4) - 1]);
    for _ in 0..weights.distance {
        one.copy_from_slice(reached);
        for (direction, &offset) in offsets.iter().enumerate() {
            for word in 0..words {
                pairs[word] = one[word] & link(direction, word);
            }
            for word in 0..words {
                let near =
                    later(one, offset, word) & link(direction, word) | earlier(pairs, offset, word);
                reached[word] |= near & free[word];
            }
        }
    }
    total + (cells - count(reached)) * weights.remote
}

/// In one word, the cells that have one of `cells` so many bits after them.
#[inline(always)]
fn later(cells: &[u64], offset: usize, word: usize) -> u64 {
    let get = |word: usize| cells.get(word).copied().unwrap_or(0);
    let (from, bits) = (word + offset / 64, offset % 64);
    get(from) >> bits | get(from + 1) << 1 << (63 - bits)
}

/// The same, before them.
#[inline(always)]
fn earlier(cells: &[u64], offset: usize, word: usize) -> u64 {
    let get = |word: usize| cells.get(word).copied().unwrap_or(0);
    let (from, bits) = (word.wrapping_sub(offset / 64), offset % 64);
    get(from) << bits | get(from.wrapping_sub(1)) >> 1 >> (63 - bits)
}
