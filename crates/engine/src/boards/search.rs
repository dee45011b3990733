//! Ruin and recreate: remove a few blocks, and insert each unplaced copy where it wastes least.
//!
//! To lower the cost, the search picks a set of boards that costs less than the best plan, and
//! minimises the total weight of the copies that do not fit on them. A part's weight grows while it
//! is left out, so awkward parts come to be placed first.

use fastrand::Rng;

use super::mix::cheaper;
use super::order::{Order, Plan};
use super::sheet::Sheet;
use super::state::{Board, State};
use crate::run::{Control, Goal, Limit, Meter};

/// With so many copies left, a part is mostly laid in blocks.
const LEAST_FOR_BLOCKS: u32 = 12;
/// The moves that the first mix of boards gets, for each part.
const PATIENCE: u64 = 200;
/// Of more than so many boards, only the emptiest few are rearranged for the offcut.
const MANY_BOARDS: usize = 30;
const FEW_BOARDS: usize = 4;
/// The most empty boards of a kind that a search adds to those of its first plan.
const SPARE_BOARDS: u32 = 8;

// The rest were tuned on the public classes of Berkey and Wang and of Martello and Vigo, and on kitchens.
/// A move lifts blocks from up to so many boards: mostly a few from each, and by this chance up to many.
const MOST_BOARDS: usize = 3;
const FEW_AND_MANY: [usize; 2] = [7, 40];
const CHANCE_OF_MANY: f64 = 0.4;
/// How far chance may raise a part's place in the queue, and the waste of a spot.
const QUEUE_NOISE: f64 = 2.0;
const SPOT_NOISE: f64 = 0.7;
/// That a board is passed over, for a spare copy and for one that must be placed.
const CHANCE_TO_SKIP: [f64; 2] = [0.1, 0.01];
/// One move in so many passes over a third of the spots.
const BLINK_EVERY: u64 = 16;
/// The loss that a move may bring, as a mean: in boards left out, and in the values of a block.
const LEEWAY: [f64; 2] = [0.001, 0.03];
/// What uneven filling is worth against what is left out.
const FULLNESS: f64 = 0.06;
/// The share of its size that a part's weight gains for each move that leaves it out. Gains halve after so many moves.
const GROWTH: f64 = 0.001;
const HALF_LIFE: u64 = 1024;
const COOLING: u64 = 4096;

/// A plan with its cost or value, and its boards of each kind.
pub(super) struct Found<P> {
    pub score: u64,
    pub mix: Vec<u32>,
    pub plan: Plan<P>,
}

/// A search, whatever its kind of layout.
pub(super) trait Method<P>: Send {
    /// Works until it has a plan that is better than one of this score and mix.
    fn beat(&mut self, best: Option<(u64, &[u32])>, control: &Control) -> Result<Found<P>, Limit>;

    /// Its last plan, if that has this score, with as large an offcut as the limits let it find. It ends the search.
    fn tidy(&mut self, score: u64, control: &Control) -> Option<Plan<P>>;
}

pub(super) struct Rebuilder<'a, S: Sheet> {
    empties: Vec<Board<S>>,
    state: State<'a, S>,
    /// The state of its last plan, with the score.
    last: Option<(u64, State<'a, S>)>,
    random: Rng,
    /// What leaving out a copy of each part costs, in boards.
    weights: Vec<f64>,
    mean_room: f64,
    /// The score that the boards are chosen to beat, the mixes tried for that, and the move at which this one ends.
    aim: Option<u64>,
    attempts: u32,
    ends_at: u64,
    moves: u64,
    is_started: bool,
    queue: Vec<(f64, u32)>,
}

impl<'a, S: Sheet> Rebuilder<'a, S> {
    pub fn new(order: &'a Order, sheets: Vec<S>, random: Rng) -> Self {
        let empty = |(sheet, kind): (S, u32)| Board {
            sheet,
            kind,
            room: order.kinds[kind as usize].room as f64,
            filled: 0.0,
            material: 0,
        };
        let empties = Vec::from_iter(sheets.into_iter().zip(0..).map(empty));
        let mean_room =
            empties.iter().map(|it| it.room).sum::<f64>().max(1.0) / empties.len() as f64;
        let (last, weights, aim, attempts, ends_at, moves, is_started, queue) = Default::default();
        let state = State::new(order);
        let mut search = Self {
            empties,
            state,
            last,
            random,
            weights,
            mean_room,
            aim,
            attempts,
            ends_at,
            moves,
            is_started,
            queue,
        };
        search.reset_weights();
        search
    }

    fn reset_weights(&mut self) {
        let weight = |part| self.state.size(part) / self.mean_room;
        self.weights = (0..self.state.used.len() as u32).map(weight).collect();
    }

    /// Fills one board after another, the largest parts first. Of the kinds it takes that which holds
    /// the most for its cost, and repeats the pattern while the parts last.
    fn start(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let (order, mut mix) = (self.state.order, self.state.mix());
        self.sort_pool(0.0);
        loop {
            self.queue.retain(|&(_, part)| self.state.left(part) > 0);
            let kinds =
                Vec::from_iter((0..mix.len()).filter(|&kind| order.has_more(kind, mix[kind])));
            let (mut steps, mut best) = (0, kinds.first().map(|&kind| (0.0, kind)));
            for &kind in kinds.iter().filter(|_| kinds.len() > 1) {
                let cost = if order.goal == Goal::Least {
                    order.kinds[kind].cost as f64 + 1e-9
                } else {
                    self.empties[kind].room
                };
                let worth = self.fill(kind, &mut steps) / cost;
                self.state.undo();
                self.state.boards.pop();
                best = best.filter(|&(most, _)| most >= worth).or(Some((worth, kind)));
            }
            let Some((_, kind)) = best else { return Ok(()) };
            if self.fill(kind, &mut steps) == 0.0 {
                self.state.boards.pop();
                return Ok(());
            }
            mix[kind] += 1;
            self.state.repeat_last(&mut mix);
            meter.add(steps)?;
        }
    }

    /// A board that holds none of the copies left over may still take others, and so make room.
    fn add_spare_boards(&mut self) {
        let (mix, state) = (self.state.mix(), &mut self.state);
        let enough = if state.pool.is_empty() { 0 } else { SPARE_BOARDS };
        for ((empty, kind), used) in self.empties.iter().zip(&state.order.kinds).zip(mix) {
            let spare = kind.count.map_or(enough, |count| enough.min(count - used));
            state.boards.extend(std::iter::repeat_n(empty, spare as usize).cloned());
        }
    }

    /// Adds a board, and says how full it became.
    fn fill(&mut self, kind: usize, steps: &mut usize) -> f64 {
        let (at, state) = (self.state.boards.len(), &mut self.state);
        state.boards.push(self.empties[kind].clone());
        *steps += self.queue.len() / 2;
        // What must be placed comes before any spare copy.
        for wanted in [State::missing, State::left] {
            for &(_, part) in &self.queue {
                while wanted(state, part) > 0
                    && state.may_hold(&state.boards[at], part)
                    && let Some((_, spot)) = state.boards[at].sheet.spot(part, || false, steps)
                {
                    let copies = Some(wanted(state, part)).filter(|&it| it >= LEAST_FOR_BLOCKS);
                    state.put(at, part, spot, copies.unwrap_or(1), &mut self.random, steps);
                }
            }
        }
        state.boards[at].filled
    }

    /// Parts that must be placed by their weight, and then the others by their value for their size.
    fn sort_pool(&mut self, noise: f64) {
        let Self { state, queue, random, weights, .. } = self;
        let by_size = random.f64() * noise.min(0.5);
        queue.clear();
        queue.extend(state.pool.iter().map(|&part| {
            let luck = 1.0 + noise * random.f64();
            let key = match state.missing(part) {
                0 => {
                    state.size(part).powf(1.0 - by_size)
                        / (state.order.parts[part as usize].value as f64 * luck)
                }
                _ => -weights[part as usize] * luck,
            };
            (key, part)
        }));
        queue.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    }

    /// Keeps the fullest boards of each kind that the mix allows, and adds empty ones.
    fn aim_at(&mut self, mut mix: Vec<u32>) {
        let state = &mut self.state;
        state.boards.sort_by(|a, b| b.filled.total_cmp(&a.filled));
        let mut is_kept = Vec::new();
        for at in 0..state.boards.len() {
            let left = &mut mix[state.boards[at].kind as usize];
            is_kept.push(*left > 0);
            match left.checked_sub(1) {
                Some(fewer) => *left = fewer,
                None => state.lift(at, state.boards[at].sheet.blocks(), &mut self.random, &mut 0),
            }
        }
        state.keep();
        let mut is_kept = is_kept.into_iter();
        state.boards.retain(|_| is_kept.next() == Some(true));
        let more =
            self.empties.iter().zip(mix).flat_map(|(it, n)| std::iter::repeat_n(it, n as usize));
        state.boards.extend(more.cloned());
    }

    fn ruin(&mut self, steps: &mut usize) {
        let (state, random) = (&mut self.state, &mut self.random);
        let boards = 1 + random.usize(..MOST_BOARDS);
        for _ in 0..boards.min(state.boards.len()) {
            let at = random.usize(..state.boards.len());
            let blocks = state.boards[at].sheet.blocks();
            let most = blocks.min(FEW_AND_MANY[usize::from(random.f64() < CHANCE_OF_MANY)]);
            if most > 0 {
                state.lift(at, 1 + random.usize(..most), random, steps);
            }
        }
    }

    /// Gives up once what is left out weighs more than `hopeless`. Returns that weight.
    fn recreate(&mut self, hopeless: f64, steps: &mut usize) -> f64 {
        let noise = QUEUE_NOISE * self.random.f64();
        self.sort_pool(noise);
        let is_blinking = self.moves.is_multiple_of(BLINK_EVERY);
        *steps += 10 + 4 * self.queue.len();
        let (Self { state, queue, random, weights, .. }, mut left_out) = (self, 0.0);
        for is_required in [true, false] {
            for &(_, part) in queue.iter() {
                let wanted = |state: &State<'_, S>| {
                    if is_required { state.missing(part) } else { state.left(part) }
                };
                while wanted(state) > 0 {
                    *steps += state.boards.len() / 6;
                    let mut best = None;
                    for (at, board) in state.boards.iter().enumerate() {
                        if state.may_hold(board, part)
                            && random.f64() >= CHANCE_TO_SKIP[usize::from(is_required)]
                            && let Some((waste, spot)) =
                                board.sheet.spot(part, || is_blinking && random.u8(..3) == 0, steps)
                        {
                            let waste = waste * (1.0 + SPOT_NOISE * random.f64());
                            best = best
                                .filter(|&(least, _, _)| least <= waste)
                                .or(Some((waste, at, spot)));
                        }
                    }
                    let Some((_, at, spot)) = best else { break };
                    let copies = match wanted(state) {
                        ..LEAST_FOR_BLOCKS => 1,
                        many => {
                            let fitting = ((state.boards[at].room - state.boards[at].filled)
                                / state.size(part))
                                as u32;
                            if random.bool() {
                                many
                            } else {
                                random.u32(1..=many.min(fitting).max(1))
                            }
                        }
                    };
                    state.put(at, part, spot, copies, random, steps);
                }
                if is_required {
                    left_out += weights[part as usize] * f64::from(state.missing(part));
                    if left_out > hopeless {
                        return left_out;
                    }
                }
            }
            if state.order.goal == Goal::Least {
                break;
            }
        }
        left_out
    }

    fn left_out(&self) -> f64 {
        let weight =
            |&part: &u32| self.weights[part as usize] * f64::from(self.state.missing(part));
        self.state.pool.iter().map(weight).sum()
    }

    fn fullness_gained(&self) -> f64 {
        self.state.changes().map(|(before, after)| after.fullness() - before.fullness()).sum()
    }

    /// One move, which stays if it gains or loses little.
    fn step(&mut self, steps: &mut usize) {
        let (left_out, value) = (self.left_out(), self.state.value);
        let leeway = -self.random.f64().ln();
        self.ruin(steps);
        let allowed = left_out + leeway * LEEWAY[0];
        let hopeless = allowed + FULLNESS / 2.0;
        let now = self.recreate(if left_out > 0.0 { hopeless } else { 0.0 }, steps);
        let evenness = FULLNESS * self.fullness_gained();
        let stays = if left_out > 0.0 {
            now == 0.0 || now <= hopeless && now <= allowed + evenness
        } else {
            let blocks: usize = self.state.boards.iter().map(|it| it.sheet.blocks()).sum();
            let earned =
                (self.state.value as f64 - value as f64) * blocks as f64 / value.max(1) as f64;
            // Each run of moves starts loose and ends strict, so that a poor first choice is undone.
            let heat = 1.0 + 10.0 * (1.0 - (self.moves % COOLING) as f64 / COOLING as f64).powi(4);
            now == 0.0 && earned + heat * leeway * LEEWAY[1] + evenness >= 0.0
        };
        if stays {
            self.state.keep()
        } else {
            self.state.undo()
        }
        self.moves += 1;
        self.reweigh();
    }

    fn reweigh(&mut self) {
        let Self { state, weights, mean_room, .. } = self;
        for &part in state.pool.iter().filter(|&&part| state.missing(part) > 0) {
            weights[part as usize] += GROWTH * state.size(part) / *mean_room;
        }
        if self.moves.is_multiple_of(HALF_LIFE) {
            for (weight, part) in weights.iter_mut().zip(0..) {
                *weight = weight.midpoint(state.size(part) / *mean_room);
            }
        }
    }

    /// Whether the same copies are soon found to fit when the first board ends here, and no board is empty.
    fn shortened(
        &mut self,
        plan: &State<'a, S>,
        axis: usize,
        to: i64,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Limit> {
        let (state, mut steps) = (&mut self.state, 20 * plan.used.len());
        state.clone_from(plan);
        state.lift(0, state.boards[0].sheet.blocks(), &mut self.random, &mut steps);
        state.keep();
        state.boards[0].sheet.shorten(axis, to);
        self.reset_weights();
        let blocks: usize = plan.boards.iter().map(|it| it.sheet.blocks()).sum();
        for _ in 0..PATIENCE * (1 + blocks as u64 / 4) {
            self.step(&mut steps);
            meter.add(std::mem::take(&mut steps))?;
            if self.state.is_complete() {
                return Ok(self.state.boards.iter().all(|board| !board.is_empty()));
            }
        }
        Ok(false)
    }

    fn choose_boards(&mut self, score: u64, best: &[u32]) {
        if self.aim.replace(score) != Some(score) {
            self.attempts = 0;
            self.reset_weights();
        }
        let order = self.state.order;
        let needed =
            order.parts.iter().map(|part| part.size as f64 * f64::from(part.stock.least)).sum();
        if let Some(mix) = cheaper(order, best, needed, self.attempts, &mut self.random) {
            self.aim_at(mix);
        }
        self.attempts += 1;
        self.ends_at =
            self.moves + PATIENCE * order.parts.len() as u64 * u64::from(self.attempts.isqrt());
    }
}

impl<S: Sheet> Method<S::Placed> for Rebuilder<'_, S> {
    fn beat(
        &mut self,
        best: Option<(u64, &[u32])>,
        control: &Control,
    ) -> Result<Found<S::Placed>, Limit> {
        let (order, meter) = (self.state.order, &mut Meter::new(control));
        if !self.is_started {
            self.start(meter)?;
            self.add_spare_boards();
            self.is_started = true;
        }
        loop {
            if self.state.is_complete() {
                let mix = self.state.mix();
                let score =
                    if order.goal == Goal::Least { order.cost_of(&mix) } else { self.state.value };
                if best.is_none_or(|(best, _)| {
                    if order.goal == Goal::Least { score < best } else { score > best }
                }) {
                    self.last = Some((score, self.state.clone()));
                    return Ok(Found { score, mix, plan: self.state.plan() });
                }
            }
            if let Some((score, mix)) = best.filter(|_| order.goal == Goal::Least)
                && (self.aim != Some(score) || self.moves >= self.ends_at)
            {
                self.choose_boards(score, mix);
            }
            let mut steps = 0;
            self.step(&mut steps);
            meter.add(steps)?;
        }
    }

    fn tidy(&mut self, score: u64, control: &Control) -> Option<Plan<S::Placed>> {
        let (_, mut best) = self.last.take_if(|(own, _)| *own == score)?;
        best.freeze();
        best.boards.retain(|board| !board.is_empty());
        best.boards.sort_by(|a, b| (b.room - b.filled).total_cmp(&(a.room - a.filled)));
        // In a long run of boards, moves would only spoil the equal patterns.
        let kept = best.boards.split_off(if best.boards.len() > MANY_BOARDS {
            FEW_BOARDS
        } else {
            best.boards.len()
        });
        let (meter, mut leap) = (&mut Meter::new(control), i64::MAX);
        while let Some(offcut) = best.boards.first().and_then(|it| it.sheet.offcut())
            && leap > 0
        {
            leap = leap.min(offcut.reach / 4).max(1);
            match self.shortened(&best, offcut.axis, offcut.reach - leap, meter) {
                Ok(true) => best = self.state.clone(),
                Ok(false) => leap /= 2,
                Err(_) => break,
            }
        }
        best.boards.extend(kept);
        Some(best.plan())
    }
}
