//! Finds the forms that fit at a cell, and selects the few that are worth scoring in full.
//!
//! A form fits if it is in none of the catalog's sets for the blocked bits. It is snug if it
//! touches much of the outline of the free cells. Adding up the sets for the cells on that outline
//! counts those contacts for every form at once. The sums are bit-sliced: one vector holds one
//! binary digit of 512 sums.

use multiversion::multiversion;

use super::block::{BLOCK, Block};
use super::catalog::Catalog;
use super::frame::ones;
use super::pieces::Pieces;
use super::roughness::Gauge;

/// The binary digits of a score. A contact counts 2.
const DIGITS: usize = 8;
/// The score of the cheapest form with no contact.
const TOP_START: i64 = 63;

/// The cost that one point of a score stands for.
const POINT: i64 = 550;
/// No entry passes that scores so much less than another.
const SPREAD: i64 = 8;
/// With more blocks that have entries to pass, lower scores are left once so many have passed.
const FEW_BLOCKS: usize = 4;
const ENOUGH: usize = 16;
/// Scores flatter large pieces, which leave nooks. The first number of cells adds nothing to their
/// cost, and each of up to the second number more adds [`DOUBT_PER_CELL`].
const DOUBT: (f64, f64) = (6.0, 4.0);
const DOUBT_PER_CELL: f64 = 1100.0;

type Scores = [Block; DIGITS];

pub struct Sieve {
    /// The entries that the last [`sift`] passed.
    pub passed: Vec<u32>,
    /// The most cells of a form.
    pub cells: i64,
    /// For each block, its scores with no contact. Empty if all that fits is to pass.
    starts: Vec<Scores>,
    /// The cost that a score of 0 stands for.
    zero: i64,
    blocked: Bits,
    /// The free cells, once for each side that they have on the outline.
    outline: Bits,
    /// The blocks in which something may pass, with the entries that fit and their scores.
    scored: Vec<(usize, Block, Scores)>,
    /// Whether the scores are near enough to the costs to say which entries cost too much.
    is_calibrated: bool,
}

impl Sieve {
    /// `alone` is about what each entry costs if it touches nothing.
    pub fn new(pieces: &Pieces, catalog: &Catalog, alone: &[i64]) -> Self {
        let cells = catalog.entries.iter().map(|entry| i64::from(entry.cells)).fold(0, i64::max);
        let zero = alone.iter().copied().min().unwrap_or(0) + TOP_START * POINT;
        // A piece gains most by sharing its margin, which contacts do not show.
        let is_calibrated = pieces.kinds.iter().all(|kind| kind.forms[0].margin.is_empty());
        let sides = cells * 2 * catalog.directions.steps.len() as i64;
        let mut starts = Vec::new();
        if pieces.allows.is_none() && TOP_START + 2 * sides < 1 << DIGITS {
            starts.resize(catalog.blocks(), [Block::EMPTY; DIGITS]);
            for (entry, cost) in alone.iter().enumerate() {
                for digit in ones(((zero - cost) / POINT).max(0) as u64) {
                    starts[entry / BLOCK][digit].insert(entry);
                }
            }
        }
        let (passed, scored) = Default::default();
        let [blocked, outline] =
            [1, 2 * catalog.directions.steps.len()].map(|windows| Bits::new(catalog, windows));
        let (above, most) = DOUBT;
        let zero = zero + (DOUBT_PER_CELL * (pieces.usual_cells() - above).min(most)) as i64;
        Self { passed, cells, starts, zero, blocked, outline, scored, is_calibrated }
    }
}

/// Passes the entries of `stock` that fit on the gauge's free cells with their first cell on bit 0,
/// which is of this class, and that may cost less than `most`. Says whether any fits, and the work done.
#[multiversion(targets(
    "x86_64+avx512f+avx512vl+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt"
))]
pub fn sift(
    sieve: &mut Sieve,
    catalog: &Catalog,
    gauge: &Gauge,
    class: u16,
    stock: &[Block],
    most: i64,
) -> (bool, usize) {
    let Sieve { passed, blocked, outline, scored, .. } = sieve;
    passed.clear();
    scored.clear();
    (blocked.count, outline.count) = (0, 0);
    for (word, &free) in gauge.free.iter().enumerate() {
        blocked.list(word, catalog.covered[word] & !free);
    }
    let blocked = blocked.in_fours(catalog);
    let most = if sieve.is_calibrated { most } else { i64::MAX };
    let mut least = (sieve.zero.saturating_sub(most) / POINT).clamp(0, (1 << DIGITS) - 1);
    let (mut fitting_blocks, mut work) = (0, 16 * blocked.len() + stock.len());
    let mut top = 0;
    let starts = &catalog.starts[class as usize * stock.len()..];
    for (block, (&stock, &starts)) in stock.iter().zip(starts).enumerate() {
        if stock.is_empty() {
            continue;
        }
        let covers = catalog.covers(block);
        let fits = stock & starts & !union(covers, blocked);
        work += 16 + 4 * blocked.len();
        if fits.is_empty() {
            continue;
        }
        fitting_blocks += 1;
        if let Some(start) = sieve.starts.get(block) {
            if fitting_blocks == 1 {
                gauge.outline(&catalog.directions, |word, bits| {
                    outline.list(word, catalog.covered[word] & bits)
                });
                work += 64 + 4 * outline.count;
            }
            let scores = add_contacts(start, covers, outline.in_fours(catalog));
            if !at_least(&scores, fits, least).is_empty() {
                top = top.max(highest(&scores, fits));
                least = least.max(top - SPREAD);
                scored.push((block, fits, scores));
            }
            work += 32 + 3 * outline.count;
        } else {
            scored.push((block, fits, [!Block::EMPTY; DIGITS]));
        }
    }
    // Many blocks are taken from the highest score down, so that the best come first and the rest can be left.
    let first = if scored.len() > FEW_BLOCKS { top.max(least) } else { least };
    for score in (least..=first).rev() {
        for (block, fits, scores) in scored.iter_mut() {
            let passing = at_least(scores, *fits, score);
            passing.for_each(|entry| passed.push((*block * BLOCK + entry) as u32));
            *fits = *fits ^ passing;
        }
        work += 32 * scored.len();
        if passed.len() >= ENOUGH {
            break;
        }
    }
    (fitting_blocks > 0, 1 + work / 16)
}

/// A list of a window's bits, with room to write past its end.
struct Bits {
    numbers: Vec<u32>,
    count: usize,
}

impl Bits {
    fn new(catalog: &Catalog, windows: usize) -> Self {
        Self { numbers: vec![0; 64 * catalog.words * windows + 8], count: 0 }
    }

    /// Writes eight at a time, however few there are, as a loop for each would often be mispredicted.
    #[inline(always)]
    fn list(&mut self, word: usize, mut bits: u64) {
        let mut at = self.count;
        self.count += bits.count_ones() as usize;
        while bits != 0 {
            for number in &mut self.numbers[at..][..8] {
                *number = 64 * word as u32 + bits.trailing_zeros();
                bits &= bits.wrapping_sub(1);
            }
            at += 8;
        }
    }

    /// Made up with a bit that no form covers.
    #[inline(always)]
    fn in_fours(&mut self, catalog: &Catalog) -> &[[u32; 4]] {
        self.numbers[self.count..][..4].fill(64 * catalog.words as u32 - 1);
        self.numbers[..self.count + 3].as_chunks().0
    }
}

#[inline(always)]
fn union(covers: &[Block], bits: &[[u32; 4]]) -> Block {
    let mut union = Block::EMPTY;
    for bits in bits {
        let set = |at: usize| covers[bits[at] as usize];
        union = union | set(0) | set(1) | set(2) | set(3);
    }
    union
}

#[inline(always)]
fn add_contacts(start: &Scores, covers: &[Block], outline: &[[u32; 4]]) -> Scores {
    let [halves, mut ones, mut twos, mut a, mut b, mut c, mut d, mut e] = *start;
    // Four sets at a time go through full adders, which leave one carry for the higher digits.
    for bits in outline {
        let set = |at: usize| covers[bits[at] as usize];
        let carry = twos.add(ones.add(set(0), set(1)), ones.add(set(2), set(3)));
        let none = Block::EMPTY;
        e.add(d.add(c.add(b.add(a.add(carry, none), none), none), none), none);
    }
    [halves, ones, twos, a, b, c, d, e]
}

/// The highest score among some entries.
#[inline(always)]
fn highest(scores: &Scores, mut among: Block) -> i64 {
    let mut score = 0;
    for &digit in scores.iter().rev() {
        let has_one = !(among & digit).is_empty();
        among = among & (digit | Block::all_or_none(!has_one));
        score = 2 * score + i64::from(has_one);
    }
    score
}

/// Those of some entries that score at least so much.
#[inline(always)]
fn at_least(scores: &Scores, among: Block, least: i64) -> Block {
    let mut so_far = !Block::EMPTY;
    for (place, &digit) in scores.iter().enumerate() {
        so_far = so_far & digit | Block::all_or_none(least >> place & 1 == 0) & (so_far | digit);
    }
    so_far & among
}
