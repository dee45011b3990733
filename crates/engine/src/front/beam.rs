//! The beam search along one band.
//!
//! In a state, every cell before the first free one is decided. So the state consists of a window
//! of bits from that cell on, and the copies that are left. Each level lays one more piece. Its
//! first cell goes on the first free cell, or on a later one at the cost of wasting that cell. Only
//! the cheapest states are kept for the next level.

use super::band::Band;
use super::block::{BLOCK, Block};
use super::catalog::Catalog;
use super::costs::Costs;
use super::frame::word_at;
use super::pieces::{Merit, Pieces};
use super::roughness::{Gauge, measure};
use super::sieve::{Sieve, sift};
use super::trail::{Move, ROOT, Trail};
use crate::containers::hash;
use crate::run::{Control, Limit, Meter};

/// A state tries its first so many free cells at which anything fits.
const ANCHORS: usize = 2;
/// About what a state's candidates and its part of the trail take.
const OTHER_BYTES_PER_STATE: usize = 2000;

/// How one band is to be searched.
pub struct Beam<'a> {
    pub pieces: &'a Pieces,
    pub catalog: &'a Catalog,
    pub band: &'a Band,
    pub costs: &'a Costs,
    /// The copies of each kind that may be laid.
    pub copies: &'a [u32],
    pub width: usize,
    /// States that waste more cells than this are given up.
    pub slack: usize,
    /// Whether the result is the state of most merit. If other bands follow, it is the cheapest at
    /// the band's end, which leaves them the pieces that are easy to lay.
    pub is_last: bool,
}

#[derive(Clone, Copy)]
struct State {
    /// Where its window starts.
    bit: u32,
    covered: u32,
    cost: i64,
    /// The part of its cost that its window does not show.
    paid: i64,
    merit: Merit,
    node: u32,
}

/// The states of one level.
#[derive(Default)]
struct Level {
    states: Vec<State>,
    /// For each state, a window of the free cells that it has used up.
    taken: Vec<u64>,
    /// For each state, the entries that have copies left.
    stock: Vec<Block>,
    /// For each state, the copies left of the kinds that have several and may run out.
    counts: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Candidate {
    cost: i64,
    paid: i64,
    parent: u32,
    made: Move,
}

/// How a kind's copies are counted.
#[derive(Clone, Copy)]
enum Supply {
    One,
    /// By this one of a state's counts.
    Counted(usize),
    Ample,
}

struct Search<'a> {
    beam: &'a Beam<'a>,
    supplies: Vec<Supply>,
    /// The counts of one state.
    counted: usize,
    /// For each entry, what laying it adds to `paid` if nothing beyond its first cell is taken.
    charges: Vec<i64>,
    /// The cost of covering one cell before another that could be.
    disorder: f64,
    candidates: Vec<Candidate>,
    /// No candidate of this cost or more can get into the next level.
    cutoff: i64,
    /// The cheapest state that has reached the band's end.
    finished: (i64, u32),
    gauge: Gauge,
    sieve: Sieve,
    /// The most that a move has taken off a state's cost, in this level and in the one before.
    gains: [i64; 2],
    free: Vec<u64>,
    taken: Vec<u64>,
    seen: foldhash::HashSet<u64>,
}

impl Beam<'_> {
    /// The most states that one thread has memory for.
    pub fn widest(pieces: &Pieces, catalog: &Catalog, control: &Control) -> usize {
        let counts = pieces.kinds.iter().filter(|kind| kind.copies > 1).count();
        let in_a_level = 8 * catalog.words + size_of::<Block>() * catalog.blocks() + 4 * counts;
        (control.memory() / 4 / control.threads() / (2 * in_a_level + OTHER_BYTES_PER_STATE)).max(1)
    }

    /// The best moves found. After a limit they are those of the best state so far.
    pub fn search(&self, meter: &mut Meter<'_>) -> (Vec<Move>, Result<(), Limit>) {
        if let Err(limit) = meter.add(2 * self.catalog.entries.len()) {
            return (Vec::new(), Err(limit));
        }
        let (mut search, mut level) = Search::start(self);
        let (mut trail, mut next) = (Trail::new(), Level::default());
        let (mut best, mut outcome) = (((0, 0), ROOT), Ok(()));
        while !level.states.is_empty() {
            let mut parents = 0..level.states.len();
            outcome = parents.try_for_each(|parent| search.expand(&level, parent, meter));
            outcome =
                outcome.and_then(|()| meter.add(search.select(&level, &mut next, &mut trail)));
            if outcome.is_err() {
                break;
            }
            std::mem::swap(&mut level, &mut next);
            for state in &level.states {
                if state.merit > best.0 {
                    best = (state.merit, state.node);
                }
            }
            if trail.is_overgrown() {
                let living = level.states.iter_mut().map(|state| &mut state.node);
                trail.prune(living.chain([&mut best.1, &mut search.finished.1]).collect());
            }
        }
        let by_merit = self.is_last || outcome.is_err() || search.finished.0 == i64::MAX;
        (trail.moves(if by_merit { best.1 } else { search.finished.1 }), outcome)
    }
}

impl<'a> Search<'a> {
    fn start(beam: &'a Beam<'a>) -> (Self, Level) {
        let Beam { catalog, band, .. } = beam;
        let cells = band.cells();
        let state = State { bit: 0, covered: 0, cost: 0, paid: 0, merit: (0, 0), node: ROOT };
        let (mut stock, mut counts) = (vec![Block::EMPTY; catalog.blocks()], Vec::new());
        let mut supplies = Vec::new();
        for ((kind, &copies), entries) in
            beam.pieces.kinds.iter().zip(beam.copies).zip(&catalog.of_kind)
        {
            if copies > 0 {
                entries.clone().for_each(|entry| stock[entry / BLOCK].insert(entry));
            }
            supplies.push(match copies as usize {
                0 | 1 => Supply::One,
                copies if copies.saturating_mul(kind.cells()) > cells => Supply::Ample,
                _ => {
                    counts.push(copies);
                    Supply::Counted(counts.len() - 1)
                }
            });
        }
        // The depth of all covered cells is counted as the pairs of a covered cell and a free one before it.
        let density = (cells as f64 / band.bits as f64).max(f64::EPSILON);
        let disorder = beam.costs.depth / (density * catalog.frame.slice() as f64);
        let charges = catalog.entries.iter().map(|entry| {
            let cells = f64::from(entry.cells);
            let pairs = entry.moment as f64 * density - cells * (cells - 1.0) / 2.0;
            (disorder * pairs) as i64 - beam.costs.rewards[entry.kind as usize]
        });
        let charges = Vec::from_iter(charges);
        let alone = catalog.entries.iter().zip(&charges);
        let alone = alone.map(|(entry, charge)| charge + beam.costs.burdens[entry.kind as usize]);
        let search = Self {
            sieve: Sieve::new(beam.pieces, catalog, &Vec::from_iter(alone)),
            gains: [0, i64::MAX / 4],
            beam,
            supplies,
            counted: counts.len(),
            charges,
            disorder,
            candidates: Vec::new(),
            cutoff: i64::MAX,
            finished: (i64::MAX, ROOT),
            gauge: Gauge::new(&catalog.directions, catalog.words),
            free: vec![0; catalog.words],
            taken: vec![0; catalog.words],
            seen: Default::default(),
        };
        (search, Level { states: vec![state], taken: vec![0; catalog.words], stock, counts })
    }

    /// Offers the moves of one state.
    fn expand(&mut self, level: &Level, parent: usize, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let Beam { catalog, band, .. } = self.beam;
        let (words, blocks, state) = (catalog.words, catalog.blocks(), level.states[parent]);
        let taken = &level.taken[parent * words..][..words];
        let stock = &level.stock[parent * blocks..][..blocks];
        let (start, mut paid) = (state.bit as usize, state.paid);
        let (mut from, mut anchors) = (start, 0);
        while let Some(bit) = first_free(band, taken, start, from) {
            let mut ahead = 0;
            for (word, free) in self.free.iter_mut().enumerate() {
                let taken = word_at(taken, bit - start + 64 * word);
                *free = word_at(&band.free, bit + 64 * word) & !taken;
                ahead += taken.count_ones();
            }
            if (band.free_before[bit] + ahead - state.covered) as usize > self.beam.slack {
                return Ok(());
            }
            self.gauge.free.copy_from_slice(&self.free);
            band.link(&mut self.gauge, bit);
            let mut work = 2 * words;
            let mut cost = state.cost;
            if bit > start {
                cost = paid
                    + band.baseline[bit]
                    + measure(
                        &mut self.gauge,
                        &catalog.directions,
                        &self.beam.costs.weights,
                        i64::MAX,
                    );
                work += self.gauge.steps(&catalog.directions);
            }
            if cost - self.gains[0].max(self.gains[1]) >= self.cutoff {
                return meter.add(work);
            }
            let relief = (self.disorder * f64::from(ahead)) as i64;
            let most = self.cutoff.saturating_sub(cost).saturating_add(relief * self.sieve.cells);
            let (mut any_fits, sifting) =
                sift(&mut self.sieve, catalog, &self.gauge, band.classes[bit], stock, most);
            if let Some(allows) = &self.beam.pieces.allows {
                work += 2 * self.sieve.passed.len();
                self.sieve.passed.retain(|&entry| allows(band.laid(catalog, entry, bit)));
                any_fits = !self.sieve.passed.is_empty();
            }
            meter.add(work + sifting + self.offer(parent, bit, cost, paid, relief))?;
            anchors += usize::from(any_fits);
            if anchors == ANCHORS.min(self.beam.width) {
                return Ok(());
            }
            if !any_fits && stock.iter().all(|block| block.is_empty()) {
                break;
            }
            (from, paid) = (bit + 1, paid - relief);
        }
        if anchors == 0 {
            self.finished = self.finished.min((paid, state.node));
        }
        Ok(())
    }

    /// Judges each entry that was found to fit at `bit`, and gives the work done. `relief` is what
    /// a cell saves by being covered before the taken cells beyond it.
    fn offer(&mut self, parent: usize, bit: usize, before: i64, paid: i64, relief: i64) -> usize {
        let Beam { catalog, band, costs, .. } = self.beam;
        // Some of those that are kept will turn out to be the same state.
        let kept = self.beam.width + self.beam.width / 4;
        for &entry in &self.sieve.passed {
            let words = self.gauge.free.iter_mut().zip(&self.free).zip(catalog.mask(entry));
            words.for_each(|((left, free), mask)| *left = free & !mask);
            let cells = i64::from(catalog.entries[entry as usize].cells);
            let paid = paid + self.charges[entry as usize] - cells * relief;
            let outside = paid + band.baseline[bit];
            let cutoff = self.cutoff.saturating_sub(outside);
            let cost =
                outside + measure(&mut self.gauge, &catalog.directions, &costs.weights, cutoff);
            if cost < self.cutoff {
                self.gains[0] = self.gains[0].max(before - cost);
                let made = Move { entry, bit: bit as u32 };
                self.candidates.push(Candidate { cost, paid, parent: parent as u32, made });
            }
            if self.candidates.len() > 2 * kept {
                self.cutoff = self.candidates.select_nth_unstable_by_key(kept, |it| it.cost).1.cost;
                self.candidates.truncate(kept);
            }
        }
        self.sieve.passed.len() * (1 + self.gauge.steps(&catalog.directions))
    }

    /// Makes the next level of the cheapest candidates, one for each front. Gives the work done.
    fn select(&mut self, level: &Level, next: &mut Level, trail: &mut Trail) -> usize {
        let Beam { pieces, catalog, band, .. } = self.beam;
        let (words, blocks, counted) = (catalog.words, catalog.blocks(), self.counted);
        next.states.clear();
        next.taken.clear();
        next.stock.clear();
        next.counts.clear();
        self.seen.clear();
        self.candidates.sort_unstable_by_key(|it| it.cost);
        for &Candidate { cost, paid, parent, made } in &self.candidates {
            let (parent, anchor) = (parent as usize, made.bit as usize);
            let (from, entry) = (level.states[parent], catalog.entries[made.entry as usize]);
            for (word, (taken, mask)) in
                self.taken.iter_mut().zip(catalog.mask(made.entry)).enumerate()
            {
                let before = &level.taken[parent * words..][..words];
                *taken = word_at(before, anchor - from.bit as usize + 64 * word)
                    | mask & word_at(&band.free, anchor + 64 * word);
            }
            let bit = first_free(band, &self.taken, anchor, anchor).unwrap_or(band.bits);
            let start = next.taken.len();
            next.taken
                .extend((0..words).map(|word| word_at(&self.taken, bit - anchor + 64 * word)));
            if !self.seen.insert(hash(&next.taken[start..]) ^ bit as u64) {
                next.taken.truncate(start);
                continue;
            }

            let (number, kind) = (next.states.len(), &pieces.kinds[entry.kind as usize]);
            next.stock.extend_from_slice(&level.stock[parent * blocks..][..blocks]);
            next.counts.extend_from_slice(&level.counts[parent * counted..][..counted]);
            let is_spent = match self.supplies[entry.kind as usize] {
                Supply::One => true,
                Supply::Ample => false,
                Supply::Counted(count) => {
                    next.counts[number * counted + count] -= 1;
                    next.counts[number * counted + count] == 0
                }
            };
            if is_spent {
                for entry in catalog.of_kind[entry.kind as usize].clone() {
                    next.stock[number * blocks + entry / BLOCK].remove(entry);
                }
            }
            next.states.push(State {
                bit: bit as u32,
                covered: from.covered + entry.cells,
                cost,
                paid,
                merit: kind.added_to(from.merit),
                node: trail.push(from.node, made),
            });
            if next.states.len() == self.beam.width {
                break;
            }
        }
        let work =
            4 * self.candidates.len() + next.states.len() * (words + blocks / 4 + counted / 64);
        self.candidates.clear();
        (self.cutoff, self.gains) = (i64::MAX, [0, self.gains[0]]);
        work
    }
}

/// The first cell from the bit `from` on that is free in the band, and not in the window at `start`.
#[inline(always)]
fn first_free(band: &Band, taken: &[u64], start: usize, from: usize) -> Option<usize> {
    (from..band.bits).step_by(64).find_map(|bit| {
        let free = word_at(&band.free, bit) & !word_at(taken, bit - start);
        (free != 0).then(|| bit + free.trailing_zeros() as usize)
    })
}
