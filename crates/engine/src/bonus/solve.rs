//! Runs one search with bonuses. Annealing takes turns with the bound, and then any alternative
//! packings are listed.

use std::sync::{Arc, Mutex};

use super::anneal::{Annealer, Moves};
use super::game::Game;
use super::relaxation::{Node, Prices, Relaxation};
use super::search::Search;
use crate::run::{Control, Limit, Meter, Threshold};

/// The moves of the first run for each cell, and the factor for each further run.
const FIRST_MOVES_PER_CELL: Threshold<f64> = Threshold { usual: 20.0, miniature: 0.0 };
const RUN_GROWTH: f64 = 1.4;
/// The most moves of a run, for each pair of cells. Beyond that, more runs find more than longer ones.
const LONGEST_RUN: f64 = 8.0;
/// The subgradient steps on the empty board. Each is shorter than the last by the factor.
const ROOT_STEPS: Threshold<u32> = Threshold { usual: 800, miniature: 10 };
const ROOT_DECAY: f64 = 0.994;
/// On more cells, the first half of those steps keep all cells at one price.
const LARGE_AREA: Threshold<usize> = Threshold { usual: 150, miniature: 9 };
/// With more placements, no branching lowers the bound.
const MOST_TO_SEARCH: usize = 20_000;
/// While the best packing lies more strides than this below the bound, annealing gets so many times the work.
const FAR: i64 = 3;
const LONG_SEARCH_STEPS: usize = 1_000_000;
const ANNEALING_WHILE_FAR: u64 = 8;
/// The share of the time and of the work that is spent before alternatives are looked for.
const SHARE_BEFORE_ALTERNATIVES: f64 = 0.8;

pub struct Request<'a> {
    pub game: &'a Game,
    /// A legal packing to go on from.
    pub start: &'a [u32],
    /// Whether any packing that is worth so much will do.
    pub enough: Option<i64>,
    /// How many different packings of the best value to look for.
    pub solutions: usize,
}

/// What is known so far.
#[derive(Clone)]
pub struct Known {
    pub value: i64,
    /// All have that value.
    pub packings: Vec<Arc<[u32]>>,
    pub bound: i64,
    /// A search from these proves the bound.
    pub prices: Arc<Prices>,
}

impl Known {
    fn offer(&mut self, (value, packing): (i64, Vec<u32>)) {
        assert!(value <= self.bound, "a bound of {} rules out a packing of {value}", self.bound);
        if value > self.value {
            (self.value, self.packings) = (value, vec![packing.into()]);
        }
    }
}

/// Calls `post` with what is known after each turn. Fails with the limit that kept it from finishing.
pub fn solve(request: &Request<'_>, post: &dyn Fn(&Known), control: &Control) -> Result<(), Limit> {
    let Request { game, start, enough, solutions } = *request;
    let moves = Moves::new(game);
    let annealer = |thread| Annealer::new(game, &moves, start, control.random(thread as u64));
    // Each has some 12 bytes for a placement.
    let threads = (control.memory() / 48 / (game.values.len() + 1)).clamp(1, control.threads());
    let mut annealers = Vec::from_iter((0..threads).map(annealer));
    let (value, packing) = annealers[0].best.take().expect("the start is a packing");
    let packings = vec![packing.into()];
    let mut known = Known { value, packings, bound: i64::MAX, prices: Arc::default() };
    let mut prover = Prover::new(game, &mut known, control);
    post(&known);

    let phase = control.share(if solutions > 1 { SHARE_BEFORE_ALTERNATIVES } else { 1.0 });
    let (annealers, mut outcome) = (Vec::from_iter(annealers.into_iter().map(Mutex::new)), Ok(()));
    let (mut length, mut repeats) =
        (FIRST_MOVES_PER_CELL.at(control.scale()) * game.area as f64, 0);
    while known.value < known.bound && outcome.is_ok() {
        let turn = phase.phase(u64::MAX).on_threads(threads);
        let found = turn.on_each_thread(|thread| {
            let mut annealer = annealers[thread].lock().expect("each thread has its own");
            // A limit is met again below.
            let _ = annealer.run(length as u64, &mut Meter::new(&turn));
            annealer.best.take()
        });
        if let Some(best) = found.into_iter().flatten().max_by_key(|it| it.0) {
            repeats =
                if best.0 > known.value { 0 } else { repeats + u64::from(best.0 == known.value) };
            known.offer(best);
            post(&known);
        }
        if enough.is_some_and(|enough| known.value >= enough) {
            return Ok(());
        }
        // The more often annealing ends at the same value, the likelier that is the optimum.
        let steps = turn.spent() / threads as u64 + 100;
        let steps = if prover.is_far(&known) {
            steps * (1 + repeats) / ANNEALING_WHILE_FAR
        } else {
            steps * (1 + repeats * repeats)
        };
        let _ = prover.advance(&mut known, &mut Meter::new(&phase.phase(steps)));
        post(&known);
        outcome = if known.value < known.bound { phase.check() } else { Ok(()) };
        length = ((length + 1.0) * RUN_GROWTH).min(LONGEST_RUN * (game.area as f64).powi(2));
    }
    if solutions > 1 {
        outcome = outcome.and(alternatives(game, &mut known, solutions, control));
        post(&known);
    }
    outcome
}

fn alternatives(
    game: &Game,
    known: &mut Known,
    wanted: usize,
    control: &Control,
) -> Result<(), Limit> {
    if Search::bytes(game) > control.memory() {
        return Err(Limit::Memory);
    }
    let (mut search, meter) =
        (Search::new(game, &known.prices, known.value), &mut Meter::new(control));
    let sorted = |packing: &[u32]| {
        let mut packing = packing.to_vec();
        packing.sort_unstable();
        packing
    };
    let is_bare = known.value == 0 && game.instance.stock.iter().all(|it| it.least == 0);
    if is_bare && !known.packings[0].is_empty() {
        known.packings.push(Arc::default());
    }
    while known.packings.len() < wanted
        && let Some((value, packing)) = search.next(meter)?
    {
        if value == known.value && sorted(&packing) != sorted(&known.packings[0]) {
            known.packings.push(packing[..].into());
        }
        known.offer((value, packing));
        search.target = known.value;
    }
    Ok(())
}

/// Tunes the prices on the empty board, and then searches for targets that step down from the bound.
struct Prover<'a> {
    game: &'a Game,
    relaxation: Relaxation<'a>,
    root: Node,
    /// The steps to take there, the even ones among them, those taken, and their lowest bound.
    root_steps: u32,
    even_steps: u32,
    tuned: u32,
    lowest: i128,
    may_search: bool,
    search: Option<Search<'a>>,
    /// How far the next target lies below the bound, in granules.
    stride: i64,
    /// The work of the last search, and of this one.
    work: [usize; 2],
}

impl<'a> Prover<'a> {
    fn new(game: &'a Game, known: &mut Known, control: &Control) -> Self {
        let root_steps = ROOT_STEPS.at(control.scale());
        let may_search =
            game.values.len() <= MOST_TO_SEARCH && Search::bytes(game) <= control.memory();
        let (mut relaxation, mut root) = (Relaxation::new(game), Node::root(game));
        relaxation.survey(&mut root);
        let mut prover = Self {
            game,
            relaxation,
            root,
            root_steps,
            even_steps: if game.area > LARGE_AREA.at(control.scale()) { root_steps / 2 } else { 0 },
            tuned: 0,
            lowest: i128::MAX,
            may_search,
            search: None,
            stride: 1,
            work: [0; 2],
        };
        prover.tune(known);
        prover
    }

    /// Whether the searches have become long, with many more to come.
    fn is_far(&self, known: &Known) -> bool {
        let left = known.bound.saturating_sub(known.value) / self.game.granule;
        self.work[1] > LONG_SEARCH_STEPS && left > FAR * self.stride
    }

    fn tune(&mut self, known: &mut Known) {
        let (bound, &Game { scale, granule, .. }) =
            (self.relaxation.bound(&mut self.root), self.game);
        if bound < self.lowest {
            let whole =
                bound.div_euclid(i128::from(scale) * i128::from(granule)) * i128::from(granule);
            known.bound = i64::try_from(whole).unwrap_or(i64::MAX);
            (self.lowest, known.prices) = (bound, self.root.prices.clone().into());
        }
        let gap = (bound - i128::from(known.value) * i128::from(scale)) as f64;
        let fall = gap * ROOT_DECAY.powf(self.tuned.into());
        if self.tuned < self.even_steps {
            self.relaxation.step_evenly(&mut self.root, fall);
        } else {
            self.relaxation.step(&mut self.root, fall as i128);
        }
        self.tuned += 1;
    }

    fn advance(&mut self, known: &mut Known, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let (game, granule) = (self.game, self.game.granule);
        while known.value < known.bound && self.tuned < self.root_steps {
            self.tune(known);
            meter.add(10 + game.instance.sites.entries() / 3)?;
        }
        while known.value < known.bound && self.may_search {
            // A last short step would cost nearly as much as the one before it.
            let left = (known.bound - known.value) / granule;
            let stride = if 2 * left <= 3 * self.stride { left } else { self.stride };
            let target = known.bound - (stride - 1) * granule;
            let search =
                self.search.get_or_insert_with(|| Search::new(game, &known.prices, target));
            search.target = search.target.max(known.value + granule);
            let (before, found) = (meter.total(), search.next(meter));
            self.work[1] += meter.total() - before;
            if let Some(packing) = found? {
                known.offer(packing);
                continue;
            }
            known.bound = search.target - granule;
            // Each search should take about four times as long as the last, so that all before it cost little.
            let [last, now] = self.work;
            self.stride = match now / (last + 1000) {
                ..3 => self.stride + self.stride / 2 + 1,
                3..8 => self.stride,
                _ => (self.stride * 2 / 3).max(1),
            };
            (self.search, self.work) = (None, [now, 0]);
        }
        Ok(())
    }
}
