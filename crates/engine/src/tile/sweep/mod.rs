//! Counting by merged frontiers, for puzzles whose pieces repeat.
//!
//! Placements are placed at the first open site. All that matters of the placements so far is which sites just
//! ahead they close and how much they use of limited resources, so equal such *states* are merged and
//! their counts added. A state waits in the table of its first open site. Each thread owns a
//! *lane* of those tables, and takes the states whose hash falls to it.
//!
//! Invariant: `total` plus each waiting state's count times its tilings never changes.

mod fields;
mod table;
mod trail;
mod transitions;

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use num_bigint::BigUint;

use self::table::{MOST_STATES, Table, hash_of, number};
use self::trail::Trail;
use self::transitions::{Encoding, GROUP, Transition};
use super::branch::Branch;
use super::cover::ExactCover;
use crate::run::{Control, Limit, Threshold};

/// Every thread works out every transition, so more lanes than this gain little.
const MAX_LANES: usize = 8;
/// States times transitions between two looks at the limits.
const BATCH: Threshold<usize> = Threshold { usual: 1 << 19, miniature: 100 };
const STATES_WORTH_THREADS: Threshold<usize> = Threshold { usual: 1 << 13, miniature: 100 };
const STATES_WORTH_TRAPS: Threshold<usize> = Threshold { usual: 1 << 10, miniature: 3 };

pub struct Sweep<'a> {
    cover: &'a ExactCover,
    encoding: Encoding,
    /// For each lane, a ring of tables by site.
    lanes: Vec<Vec<Table>>,
    site: usize,
    transitions: Vec<Transition>,
    /// The tables of `site`. Of the last, the states before `cursor` are done.
    sources: Vec<Table>,
    cursor: usize,
    pub total: BigUint,
    pub spent: u64,
    /// `spent` on reaching each site.
    history: Vec<u64>,
    /// Kept if a tiling is wanted, for as long as memory allows.
    trail: Option<Trail>,
}

impl<'a> Sweep<'a> {
    /// None unless the branches are states of one sweep.
    pub fn new(cover: &'a ExactCover, branches: &[Branch], control: &Control) -> Option<Self> {
        let encoding = Encoding::new(cover)?;
        let ring = vec![Table::new(); (encoding.span + 1).next_power_of_two()];
        let mut lanes = vec![ring; control.threads().min(MAX_LANES)];
        let site = branches.iter().map(|branch| branch.rest.first_open()).min()?;
        for branch in branches {
            let first =
                Some(branch.rest.first_open()).filter(|&first| first <= site + encoding.span)?;
            let state = encoding.state(cover, &branch.rest)?;
            let (hash, lane_count) = (hash_of(state), lanes.len());
            let ring = &mut lanes[lane_of(hash, lane_count)];
            let place = first % ring.len();
            ring[place].add(state, hash, &branch.weight.to_u64_digits());
        }
        let (transitions, sources, history) = Default::default();
        let total = BigUint::ZERO;
        let mut sweep = Self {
            cover,
            encoding,
            lanes,
            site,
            transitions,
            sources,
            cursor: 0,
            total,
            spent: 0,
            history,
            trail: None,
        };
        sweep.open_site();
        Some(sweep)
    }

    /// A sweep of the whole cover that can also give a tiling or, if its trail `counts`, each of them.
    pub fn with_trail(cover: &'a ExactCover, counts: bool, control: &Control) -> Option<Self> {
        let control = if counts { control.on_one_thread() } else { control.clone() };
        let (mut sweep, mut trail) =
            (Self::new(cover, &[Branch::listing(cover)], &control)?, Trail::new(counts));
        trail.keep(&sweep.sources);
        sweep.trail = Some(trail);
        Some(sweep)
    }

    /// False once memory could not hold the trail.
    pub fn has_trail(&self) -> bool {
        self.trail.is_some()
    }

    /// The tiling with this rank, once it is done and if it has kept its trail.
    pub fn tiling(&self, rank: BigUint) -> Option<Vec<u32>> {
        self.trail.as_ref()?.tiling(self.cover, &self.encoding, rank)
    }

    pub fn is_done(&self) -> bool {
        self.site > self.cover.site_count()
    }

    /// Sweeps on for about `steps`, or until a limit comes. Fails only for want of memory.
    pub fn advance(&mut self, steps: u64, control: &Control) -> Result<(), Limit> {
        let end = self.spent.saturating_add(steps);
        while !self.is_done() && self.spent < end {
            let steps = match self.sources.last() {
                None => self.next_site(),
                Some(source) if self.cursor < source.len() => self.pour(control),
                Some(_) => {
                    self.sources.pop();
                    self.cursor = 0;
                    continue;
                }
            };
            self.spent += steps;
            let bytes = self.bytes();
            self.trail.take_if(|trail| trail.bytes() + bytes > control.memory() / 2);
            if bytes > control.memory() || self.state_count() > MOST_STATES {
                return Err(Limit::Memory);
            }
            if control.spend(steps).is_err() {
                break;
            }
        }
        Ok(())
    }

    /// An estimate of the steps that are left, if the sites ahead cost what the last few did.
    pub fn steps_left(&self) -> f64 {
        let mean = |sites: usize| {
            let sites = sites.min(self.history.len());
            (self.spent - self.history[self.history.len() - sites]) as f64 / sites as f64
        };
        mean(4).max(mean(self.encoding.span))
            * self.cover.site_count().saturating_sub(self.site) as f64
    }

    /// Whether the frontier has had time to reach its full size.
    pub fn is_steady(&self) -> bool {
        self.history.len() > self.encoding.span
    }

    /// The most memory that it may take. A table that grows is briefly there three times over.
    pub fn bytes(&self) -> usize {
        3 * self.tables().map(Table::bytes).sum::<usize>()
    }

    /// At least as many as there are [`Self::branches`].
    pub fn state_count(&self) -> usize {
        self.tables().map(Table::len).sum()
    }

    /// The waiting states.
    pub fn branches(&self) -> impl Iterator<Item = Branch> + '_ {
        let done = |index: usize| if index + 1 == self.sources.len() { self.cursor } else { 0 };
        let sources = self
            .sources
            .iter()
            .enumerate()
            .map(move |(index, table)| (self.site, table, done(index)));
        let waiting = (self.site + 1..=self.site + self.encoding.span).flat_map(|site| {
            self.lanes.iter().map(move |ring| (site, &ring[site % ring.len()], 0))
        });
        sources.chain(waiting).flat_map(move |(site, table, done)| {
            table.entries(done..table.len()).map(move |(state, count)| {
                Branch::new(self.encoding.rest(self.cover, site, state), number(count))
            })
        })
    }

    fn tables(&self) -> impl Iterator<Item = &Table> {
        self.lanes.iter().flatten().chain(&self.sources)
    }

    fn next_site(&mut self) -> u64 {
        self.site += 1;
        self.open_site();
        16 + 4 * self.transitions.len() as u64
    }

    fn open_site(&mut self) {
        self.history.push(self.spent);
        let take = |ring: &mut Vec<Table>| {
            let place = self.site % ring.len();
            std::mem::replace(&mut ring[place], Table::new()).closed()
        };
        self.sources = self.lanes.iter_mut().map(take).collect();
        self.trail.iter_mut().for_each(|trail| trail.keep(&self.sources));
        if self.site < self.cover.site_count() {
            let states: usize = self.sources.iter().map(Table::len).sum();
            self.transitions = self.encoding.transitions(
                self.cover,
                self.site,
                states >= STATES_WORTH_TRAPS.at(self.cover.scale),
            );
            return;
        }
        for table in self.sources.drain(..) {
            let whole = table.entries(0..table.len());
            let tilings = whole.filter(|&(state, _)| self.encoding.is_satisfied(self.cover, state));
            self.total += tilings.map(|(_, count)| number(count)).sum::<BigUint>();
        }
        self.site += 1;
    }

    /// Makes the transitions from the next batch of states, and gives the steps that it took.
    fn pour(&mut self, control: &Control) -> u64 {
        let (encoding, transitions, site) = (&self.encoding, &self.transitions, self.site);
        let Some(source) = self.sources.last() else { return 0 };
        let numbers = self.cursor
            ..source
                .len()
                .min(self.cursor + BATCH.at(self.cover.scale) / (transitions.len() + 4) + 1);
        let lane_count = self.lanes.len();
        let batch =
            Batch { encoding, transitions, site, source, numbers: numbers.clone(), lane_count };
        let fill = |first_lane: usize, lanes: &mut [Vec<Table>]| match encoding.bits {
            ..=64 => batch.pour::<false>(first_lane, lanes),
            _ => batch.pour::<true>(first_lane, lanes),
        };
        let mut lanes = std::mem::take(&mut self.lanes);
        let steps = if lane_count == 1 || source.len() < STATES_WORTH_THREADS.at(self.cover.scale) {
            fill(0, &mut lanes)
        } else {
            let shared: Vec<_> = lanes.chunks_mut(1).map(Mutex::new).collect();
            let fill_own = |lane: usize| {
                fill(lane, &mut shared[lane].lock().unwrap_or_else(PoisonError::into_inner))
            };
            control.on_threads(lane_count).on_each_thread(fill_own)[0]
        };
        (self.lanes, self.cursor) = (lanes, numbers.end);
        steps + 1
    }
}

/// Some states of a table, which are to make their transitions.
struct Batch<'a> {
    encoding: &'a Encoding,
    transitions: &'a [Transition],
    site: usize,
    source: &'a Table,
    numbers: Range<usize>,
    lane_count: usize,
}

impl Batch<'_> {
    /// Adds the states that follow and fall to `lanes`. Gives the steps for all lanes.
    fn pour<const WIDE: bool>(&self, first_lane: usize, lanes: &mut [Vec<Table>]) -> u64 {
        let mut arrivals = Vec::new();
        let (mut steps, ring_mask) = (0, lanes[0].len() - 1);
        for start in self.numbers.clone().step_by(GROUP) {
            let states = &self.source.states()[start..self.numbers.end.min(start + GROUP)];
            steps += states.len() * (8 + self.transitions.len()) / 8;
            for transition in self.transitions {
                self.encoding.follow::<WIDE>(states, transition, |index, distance, state| {
                    let hash = hash_of(state);
                    let lane = lane_of(hash, self.lane_count).wrapping_sub(first_lane);
                    // The state, its hash, its lane, its table in the ring, and whose count it takes.
                    arrivals.push((
                        state,
                        hash,
                        lane as u8,
                        ((self.site + distance) & ring_mask) as u8,
                        index as u8,
                    ));
                    arrivals.truncate(arrivals.len() - usize::from(lane >= lanes.len()));
                    steps += 4 + self.source.count(start).len() / 8;
                });
            }
            let touch = |&(_, hash, lane, place, _): &(u128, u64, u8, u8, u8)| {
                lanes[usize::from(lane)][usize::from(place)].touch(hash)
            };
            std::hint::black_box(arrivals.iter().map(touch).fold(0, |all, word| all ^ word));
            for (state, hash, lane, place, index) in arrivals.drain(..) {
                lanes[usize::from(lane)][usize::from(place)].add(
                    state,
                    hash,
                    self.source.count(start + usize::from(index)),
                );
            }
        }
        steps as u64
    }
}

#[inline(always)]
fn lane_of(hash: u64, lanes: usize) -> usize {
    ((hash >> 16 & 0xffff) as usize * lanes) >> 16
}
