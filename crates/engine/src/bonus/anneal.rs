//! Simulated annealing. A move lays one placement, lifts what is in its way, and lays each lifted piece
//! again where it gains the most. Without that last step a full board would hardly ever change.

use std::ops::Range;

use super::game::Game;
use super::layout::Layout;
use crate::containers::Lists;
use crate::instance::{Draw, NONE};
use crate::run::{Limit, Meter};

/// A run cools from the first of these shares of a typical bonus to the second.
const TEMPERATURES: [f64; 2] = [0.55, 0.22];
/// Where values outweigh bonuses, it starts at this share of a typical value.
const WARMTH_OF_VALUES: f64 = 0.2;
const MOVES_PER_TEMPERATURE: u64 = 64;
/// The share of the moves that lay a piece beside one that it shares a bonus with.
const BESIDE_A_PARTNER: f64 = 0.7;
/// Of the moves that would lift more copies of other pieces than this, only one in so many is tried.
const MOST_LIFTED: usize = 2;
const RARITY_OF_LARGE_MOVES: u8 = 16;
/// Up to so many cells, a lifted piece may go anywhere. On more it stays near its place.
const SMALL_AREA: usize = 256;
/// The copies that are looked at for one that holds some of a spent resource.
const PROBES: usize = 16;

/// What the annealers of all threads look up.
pub struct Moves {
    /// The placements of each piece that has any.
    by_piece: Vec<Range<u32>>,
    /// By piece and cell, the placements that start there, and those that cover it.
    starting: Lists,
    covering: Lists,
    temperatures: [f64; 2],
    /// What a lot that is lacking costs.
    fine: f64,
}

impl Moves {
    pub fn new(game: &Game) -> Self {
        let mut end = 0;
        let range = |own: &[_]| {
            end += own.len() as u32;
            end - own.len() as u32..end
        };
        let by_piece: Vec<_> =
            game.instance.placements.chunk_by(|a, b| a.piece == b.piece).map(range).collect();
        let mean = |all: Vec<i64>| all.iter().map(|it| it.abs() as f64 / all.len() as f64).sum();
        let value: f64 = mean(by_piece.iter().map(|it| game.values[it.start as usize]).collect());
        let bonus: f64 = mean(game.links.iter().map(|link| link.amount).collect());
        let [hot, cold] = TEMPERATURES.map(|share| share * bonus.max(game.granule as f64));
        let by_cell = |most: usize| {
            let places = |it: u32| {
                let cells = game.instance.sites_within(it, game.area).iter().take(most);
                cells.map(move |&site| (place(game, game.piece(it), site), it))
            };
            Lists::grouped(
                game.pieces() * game.area,
                game.instance.placement_numbers().flat_map(places),
            )
        };
        Self {
            by_piece,
            starting: by_cell(1),
            covering: by_cell(usize::MAX),
            temperatures: [hot.max(WARMTH_OF_VALUES * value), cold],
            fine: value + 2.0 * bonus + 1.0,
        }
    }
}

#[inline]
fn place(game: &Game, piece: u32, site: u32) -> u32 {
    piece * game.area as u32 + site
}

pub struct Annealer<'a> {
    game: &'a Game,
    moves: &'a Moves,
    layout: Layout<'a>,
    random: fastrand::Rng,
    /// The best packing of the last run, with its value.
    pub best: Option<(i64, Vec<u32>)>,
    /// What the move at hand has lifted and laid, and the work that it has taken.
    lifted: Vec<u32>,
    laid: Vec<u32>,
    steps: usize,
    starts: Vec<u32>,
}

impl<'a> Annealer<'a> {
    /// `start` is a packing, perhaps short of some least.
    pub fn new(game: &'a Game, moves: &'a Moves, start: &[u32], random: fastrand::Rng) -> Self {
        let (lifted, laid, starts) = Default::default();
        let mut layout = Layout::empty(game);
        start.iter().for_each(|&placement| layout.lay(placement));
        let mut annealer =
            Self { game, moves, layout, random, best: None, lifted, laid, steps: 0, starts };
        annealer.keep();
        annealer
    }

    /// Warms the layout, and cools it in so many moves.
    pub fn run(&mut self, moves: u64, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let ([hot, cold], stages) = (self.moves.temperatures, moves / MOVES_PER_TEMPERATURE + 1);
        // A copy of a large layout after each gain would take longer than the moves do.
        let (patience, mut unkept) = (self.game.area / SMALL_AREA * 16, 0);
        self.best = None;
        let outcome = (0..stages).try_for_each(|stage| {
            let temperature = hot * (cold / hot).powf(stage as f64 / stages as f64);
            for _ in 0..MOVES_PER_TEMPERATURE {
                self.try_move(temperature);
                unkept = if unkept >= patience && self.keep() { 0 } else { unkept + 1 };
            }
            meter.add(std::mem::take(&mut self.steps))
        });
        self.keep();
        outcome
    }

    /// Says whether the layout was the best so far.
    fn keep(&mut self) -> bool {
        let Layout { value, lack, .. } = self.layout;
        let is_best = lack == 0 && self.best.as_ref().is_none_or(|(best, _)| value > *best);
        if is_best {
            self.best = Some((value, self.layout.placements()));
        }
        is_best
    }

    /// Most often a placement in the reach of a copy that would earn from it, or that it would earn from.
    fn propose(&mut self) -> Option<u32> {
        let (game, moves, random) = (self.game, self.moves, &mut self.random);
        if game.links.is_empty() || random.f64() >= BESIDE_A_PARTNER {
            let own = random.choice(&moves.by_piece)?;
            return Some(random.u32(own.clone()));
        }
        let link = random.choice(&game.links)?;
        let side = usize::from(link.is_mutual && random.bool());
        let &copy = random.choice(&self.layout.copies[link.pieces[side] as usize])?;
        let &site = random.choice(&game.reach[copy])?;
        let &placement =
            random.choice(&moves.covering[place(game, link.pieces[1 - side], site)])?;
        let mut owners =
            game.instance.sites[placement].iter().map(|&site| self.layout.owners[site as usize]);
        owners.all(|owner| owner != copy).then_some(placement)
    }

    fn try_move(&mut self, temperature: f64) {
        let (game, value, lack) = (self.game, self.layout.value, self.layout.lack);
        self.steps += 4;
        let Some(placement) = self.propose() else { return };
        self.lifted.clear();
        self.laid.clear();
        for &site in &game.instance.sites[placement] {
            let other = self.layout.owners[site as usize];
            if other != NONE && !self.lifted.contains(&other) {
                self.lifted.push(other);
            }
        }
        let is_in_the_way = |&&other: &&u32| game.piece(other) != game.piece(placement);
        if self.lifted.iter().filter(is_in_the_way).count() > MOST_LIFTED
            && self.random.u8(..RARITY_OF_LARGE_MOVES) > 0
        {
            return;
        }
        self.lifted.iter().for_each(|&other| self.layout.lift(other));
        // A move onto a copy's own place takes that copy away.
        if self.lifted != [placement] && game.instance.draws(placement).all(|it| self.make_room(it))
        {
            self.layout.lay(placement);
            self.laid.push(placement);
            self.lifted.sort_unstable_by_key(|&it| game.sizes[game.piece(it) as usize]);
            for at in (0..self.lifted.len()).rev() {
                self.lay_again(self.lifted[at]);
            }
        }
        self.steps += 6 * (self.lifted.len() + self.laid.len());
        let gain =
            (self.layout.value - value) as f64 - self.moves.fine * (self.layout.lack - lack) as f64;
        if gain < 0.0 && gain < temperature * self.random.f64().ln() {
            self.laid.iter().for_each(|&it| self.layout.mark(it, false));
            self.lifted.iter().for_each(|&it| self.layout.mark(it, true));
            self.layout.value = value;
        }
    }

    /// Lifts copies until the stock has so much, and says whether it has.
    fn make_room(&mut self, draw: Draw) -> bool {
        let pieces = self.game.pieces();
        for _ in 0..PROBES {
            if self.layout.has(draw) {
                return true;
            }
            let piece = Some(draw.resource as usize).filter(|&it| it < pieces);
            let copies = &self.layout.copies[piece.unwrap_or_else(|| self.random.usize(..pieces))];
            let holds = |&copy: &u32| self.game.instance.amount(copy, draw.resource) > 0;
            if let Some(copy) = self.random.choice(copies).copied().filter(holds) {
                self.layout.lift(copy);
                self.lifted.push(copy);
            }
        }
        self.layout.has(draw)
    }

    /// Lays a copy of a lifted placement's piece where it gains the most, if it gains anything or is wanted.
    fn lay_again(&mut self, lifted: u32) {
        let (game, piece) = (self.game, self.game.piece(lifted));
        if !self.layout.has(Draw { resource: piece, amount: 1 }) {
            return;
        }
        self.starts.clear();
        if game.area <= SMALL_AREA {
            for (&word, first) in self.layout.free.iter().zip((0..).step_by(64)) {
                let rests = std::iter::successors(Some(word), |&it| Some(it & it.wrapping_sub(1)));
                self.starts
                    .extend(rests.take_while(|&it| it != 0).map(|it| first + it.trailing_zeros()));
            }
        } else {
            let near =
                game.instance.sites_within(lifted, game.area).iter().chain(&game.reach[lifted]);
            self.starts.extend(near.filter(|&&site| self.layout.owners[site as usize] == NONE));
        }
        let mut best = None;
        for &site in &self.starts {
            for &placement in &self.moves.starting[place(game, piece, site)] {
                self.steps += 1;
                if self.layout.is_clear(placement)
                    && game.instance.further[placement].iter().all(|&it| self.layout.has(it))
                {
                    self.steps += 3;
                    best = best.max(Some((
                        self.layout.gain(placement),
                        self.random.u32(..),
                        placement,
                    )));
                }
            }
        }
        if let Some((gain, _, placement)) = best.filter(|it| it.0 >= 0 || self.layout.lack > 0) {
            self.layout.mark(placement, true);
            self.layout.value += gain;
            self.laid.push(placement);
        }
    }
}
