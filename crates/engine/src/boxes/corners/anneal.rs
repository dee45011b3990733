//! Finds layouts by simulated annealing on the order and the orientations of the boxes. A builder
//! turns each order into a layout, and the annealer minimises what that layout leaves out.

use fastrand::Rng;

use super::best_fit::BestFit;
use super::builder::{Builder, Entry};
use super::first_fit::FirstFit;
use crate::boxes::load::{Block, Laid, Load};
use crate::run::{Limit, Meter};

/// The moves of the first run for each box, the growth from run to run, and the most.
const FIRST_MOVES: f64 = 2.0;
const RUN_GROWTH: f64 = 1.5;
const MOST_MOVES: f64 = 1000.0;
/// A run starts at a temperature between these shares of a placed box's worth, and cools to 0.
const HEAT: [f64; 2] = [0.005, 0.1];
/// By volume, a copy that must be used is worth this many times the densest other.
const REQUIRED_WORTH: f64 = 4.0;
/// Keeps the rounding of a sum from turning an equal layout away.
const TOLERANCE: f64 = 1e-12;

/// One builder and its run.
struct Walk {
    builder: Box<dyn Builder>,
    order: Vec<Entry>,
    /// The worth of the order's layout, and the places in the order that it uses.
    worth: f64,
    used: Vec<usize>,
    heat: f64,
    moves: usize,
    moves_left: usize,
    runs: i32,
    steps: usize,
}

pub struct Annealer {
    /// Its boxes have grown by the whole of the spacing.
    plain: Load,
    growth: [i64; 3],
    required: usize,
    walks: Vec<Walk>,
    laid: Vec<(usize, Block)>,
    random: Rng,
}

impl Annealer {
    /// It lists every copy, and its work on one order grows as their square.
    pub const MOST_BOXES: u64 = 2000;

    pub fn new(load: &Load, random: Rng) -> Self {
        let growth = load.full_growth();
        let plain = load.grown(growth);
        let in_use = || (0..).zip(&plain.pieces).filter(|(_, piece)| !piece.forms.is_empty());
        let densest =
            in_use().map(|(_, it)| it.value as f64 / it.volume() as f64).fold(0.0, f64::max);
        let mut order = Vec::new();
        for (piece, own) in in_use() {
            let needed = REQUIRED_WORTH * densest.max(f64::EPSILON) * own.volume() as f64;
            order.extend((0..own.most_in(plain.room)).map(|copy| {
                let is_required = copy < own.stock.least;
                let worth = if is_required { needed } else { own.value as f64 };
                Entry { piece, form: 0, is_required, worth }
            }));
        }
        let mut builders: Vec<Box<dyn Builder>> = vec![Box::new(FirstFit::default())];
        if BestFit::suits(&plain) {
            builders.insert(0, Box::new(BestFit::default()));
        }
        let walk = |builder| Walk {
            builder,
            order: order.clone(),
            worth: 0.0,
            used: Vec::new(),
            heat: 0.0,
            moves: 0,
            moves_left: 0,
            runs: 0,
            steps: 0,
        };
        let required = plain.pieces.iter().map(|piece| piece.stock.least as usize).sum();
        let walks = builders.into_iter().map(walk).collect();
        Self { plain, growth, required, walks, laid: Vec::new(), random }
    }

    /// Goes on for about so many steps, or until it has a layout that keeps to the stock and is worth
    /// more than `beaten`.
    pub fn advance(
        &mut self,
        beaten: Option<u64>,
        steps: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Laid>>, Limit> {
        let until = meter.total().saturating_add(steps);
        while meter.total() < until {
            let before = meter.total();
            let Self { plain, walks, laid, random, .. } = self;
            let walk = walks.iter_mut().min_by_key(|walk| walk.steps).expect("there is a builder");
            laid.clear();
            meter.add(10)?;
            let moved = match walk.moves_left {
                0 => walk.restart(plain, laid, random, meter).map(|()| None),
                _ => walk.step(plain, laid, random, meter),
            };
            walk.steps += meter.total() - before;
            let entries = || laid.iter().map(|&(place, block)| (walk.order[place], block));
            let value = || entries().map(|(it, _)| plain.pieces[it.piece as usize].value).sum();
            let is_gain = entries().filter(|(entry, _)| entry.is_required).count() == self.required
                && beaten < Some(value());
            let boxes = entries().map(|(it, block)| Laid { piece: it.piece, block });
            let gain = is_gain.then(|| boxes.map(|it| it.shrunk(self.growth)).collect());
            if let Ok(Some(undo)) = moved {
                undo.apply(&mut walk.order);
            }
            // A limit in the middle of a layout keeps it. The caller meets that limit again.
            if gain.is_some() {
                return Ok(gain);
            }
            moved?;
        }
        Ok(None)
    }
}

/// Puts back two entries of an order.
#[derive(Clone, Copy)]
struct Undo([(usize, Entry); 2]);

impl Undo {
    fn apply(self, order: &mut [Entry]) {
        self.0.into_iter().for_each(|(place, entry)| order[place] = entry);
    }
}

impl Walk {
    /// Large and precious boxes first, in a measure that differs from run to run.
    fn restart(
        &mut self,
        load: &Load,
        laid: &mut Vec<(usize, Block)>,
        random: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        self.builder.restart(load, random, meter)?;
        let greed = if self.runs == 0 { 0.0 } else { random.f64() };
        let merit =
            |it: &Entry| it.worth / (load.pieces[it.piece as usize].volume() as f64).powf(greed);
        // The bits of positive floats sort as they do.
        self.order.sort_by_cached_key(|entry| (!entry.is_required, !merit(entry).to_bits()));
        meter.add(4 * self.order.len())?;
        self.builder.build(load, &self.order, 0.0, laid, meter)?;
        self.accept(laid);
        let moves = (FIRST_MOVES * RUN_GROWTH.powi(self.runs)).min(MOST_MOVES);
        self.moves = moves as usize * self.order.len();
        (self.moves_left, self.runs) = (self.moves, self.runs + 1);
        let share = HEAT[0] * (HEAT[1] / HEAT[0]).powf(random.f64());
        self.heat = share * self.worth / self.used.len().max(1) as f64;
        Ok(())
    }

    /// Swaps two boxes or turns one, and says how to undo that if it is not to be kept.
    fn step(
        &mut self,
        load: &Load,
        laid: &mut Vec<(usize, Block)>,
        random: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Undo>, Limit> {
        let count = self.order.len();
        let one = random.choice(&self.used).copied().unwrap_or(0);
        let other = match random.u8(..10) {
            0..3 => (one + 1 + random.usize(..count / 8 + 2)).min(count - 1),
            _ => random.usize(..count),
        };
        let undo = Undo([one, other].map(|place| (place, self.order[place])));
        let forms = load.pieces[self.order[one].piece as usize].forms.len();
        if forms > 1 && random.u8(..10) < 3 {
            self.order[one].form = (self.order[one].form + random.usize(1..forms)) % forms;
        } else {
            self.order.swap(one, other);
        }
        self.moves_left -= 1;
        let temperature = self.heat * self.moves_left as f64 / self.moves as f64;
        let wanted = self.worth * (1.0 - TOLERANCE) + temperature * random.f64().ln();
        self.builder.build(load, &self.order, wanted, laid, meter)?;
        if self.worth_of(laid) < wanted {
            return Ok(Some(undo));
        }
        self.accept(laid);
        Ok(None)
    }

    fn worth_of(&self, laid: &[(usize, Block)]) -> f64 {
        laid.iter().map(|&(place, _)| self.order[place].worth).sum()
    }

    fn accept(&mut self, laid: &[(usize, Block)]) {
        self.worth = self.worth_of(laid);
        self.used.clear();
        self.used.extend(laid.iter().map(|&(place, _)| place));
    }
}
