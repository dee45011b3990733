//! Finds the smallest room that holds some boxes, by closing in from both sides.
//!
//! From below, trials test the smallest corners of the staircase. A room that proves too small is
//! enlarged for as long as it is quickly proved too small again. From above, the annealer tries
//! rooms that are a little smaller than the best so far.

use std::sync::Mutex;

use fastrand::Rng;

use super::anneal::Annealer;
use super::staircase::{Size, Staircase, Wanted};
use super::trial::{Misfit, Trial, Verdict};
use crate::boxes::load::{AXES, Block, Laid, Layout, Load, fits, volume};
use crate::run::{Control, Limit, Meter, Threshold};

/// So many corners are on trial at once. The `n`th gets an `n`th of the steps of the first.
const MOST_TRIALS: usize = 48;
const SHORTEST_TURN: Threshold<usize> = Threshold { usual: 5000, miniature: 100 };
const LONGEST_TURN: usize = 2_000_000;
/// Threads are started once the search has had this many steps.
const STEPS_BEFORE_THREADS: Threshold<usize> = Threshold { usual: 5_000_000, miniature: 1000 };
/// Corners get three quarters of the steps up to this many boxes, and a quarter beyond.
const FEW_BOXES: u64 = 32;
/// Sides that differ by less than one part in this many are about as hard to refute.
const CLOSE_SIDES: i64 = 200;
/// The volume of the first room that is tried, for that of the boxes. It grows by as much until they fit.
const FIRST_ROOMINESS: f64 = 1.3;
/// After so many, the room has long been the largest that is allowed.
const MOST_FIRST_ROOMS: i32 = 300;
const FIRST_STEPS_ELSEWHERE: Threshold<usize> = Threshold { usual: 300_000, miniature: 1000 };
/// For a room that is ruled out, and for each piece of its misfit with its copies in a proof.
const BYTES_PER_ROOM: usize = 1000;
const BYTES_PER_PIECE: usize = 50;

/// What another search says of a room within so many steps: a layout, that there is none, or nothing.
pub type Elsewhere<'a> = &'a mut dyn FnMut(Size, &Control) -> Option<Option<Vec<Laid>>>;

/// A room under examination, and what it has had.
struct Case {
    room: Size,
    method: Method,
    steps: usize,
    steps_elsewhere: usize,
}

enum Method {
    Corner(Box<Trial>),
    Attempt(Box<Annealer>, usize),
}

pub struct Smallest {
    /// Its room is the largest that is allowed.
    load: Load,
    stairs: Staircase,
    boxes: u64,
    /// Their volume.
    needed: u128,
    /// The rooms of the least volume so far, each with a layout; and how many of those are asked for.
    best: Vec<(Size, Layout)>,
    solutions: usize,
    /// With no misfit if it was ruled out elsewhere. None lies within another.
    ruled_out: Vec<(Size, Option<Misfit>)>,
    trials: Vec<Case>,
    /// The steps of attempts and of corners, and those of attempts since the last gain.
    steps: [usize; 2],
    fruitless: usize,
    failures: i32,
    random: Rng,
}

impl Smallest {
    /// For the required copies, which all have forms. The load has no other copies and no obstacles, and
    /// its room is the largest that is allowed.
    pub fn new(load: &Load, wanted: Wanted, solutions: usize, control: &Control) -> Self {
        Self {
            stairs: Staircase::new(load, wanted),
            boxes: load.pieces.iter().map(|piece| u64::from(piece.stock.least)).sum(),
            needed: volume_of_boxes(load),
            load: load.clone(),
            best: Vec::new(),
            solutions,
            ruled_out: Vec::new(),
            trials: Vec::new(),
            steps: [0; 2],
            fruitless: 0,
            failures: 0,
            random: control.random(0),
        }
    }

    pub fn best(&self) -> &[(Size, Layout)] {
        &self.best
    }

    /// All but those that lack the volume.
    pub fn ruled_out(&self) -> impl Iterator<Item = &(Size, Option<Misfit>)> {
        let by = self.load.growths[0];
        let needed = volume_of_boxes(&self.load.grown(by));
        self.ruled_out.iter().filter(move |it| volume(AXES.map(|a| it.0[a] + by[a])) >= needed)
    }

    /// Some rooms that may hold the boxes in less volume than the best; none only if there are none.
    pub fn smaller_rooms(&self, most: usize) -> Vec<Size> {
        let (best, needed, wanted) = (self.best_volume(), self.needed, self.stairs.wanted);
        let corners = || self.open().filter(|&corner| self.bound() < best && volume(corner) < best);
        let long_enough = |mut room: Size| {
            let base = volume(room) / room[wanted.axes - 1] as u128;
            let length = i64::try_from(needed.div_ceil(base)).ok()?;
            room[wanted.axes - 1] = length.max(room[wanted.axes - 1]);
            Some(wanted.raised(room))
                .filter(|&room| volume(room) < best && fits(room, self.load.room))
        };
        let rooms = Vec::from_iter(corners().filter_map(long_enough).take(most));
        if rooms.is_empty() { corners().take(most).collect() } else { rooms }
    }

    fn best_volume(&self) -> u128 {
        self.best.first().map_or(u128::MAX, |best| volume(best.0))
    }

    /// No room of less volume holds the boxes.
    pub fn bound(&self) -> u128 {
        let least = self.stairs.corners.first().map_or(u128::MAX, |&corner| volume(corner));
        least.max(self.needed).min(self.best_volume())
    }

    /// The least rooms that may hold the boxes and beat the best, or tie with it if that is asked for.
    pub fn open(&self) -> impl Iterator<Item = Size> + '_ {
        let (best, wants_ties) = (self.best_volume(), self.best.len() < self.solutions);
        let corners = self.stairs.corners.iter().copied();
        let is_over = match self.best.is_empty() {
            true => self.failures > MOST_FIRST_ROOMS,
            false => self.bound() == best && !wants_ties,
        };
        corners
            .take_while(move |&it| {
                !is_over && (volume(it) < best || wants_ties && volume(it) == best)
            })
            .filter(|&corner| self.best.iter().all(|best| best.0 != corner))
    }

    /// One turn of the search. `elsewhere` is asked too, if it is given.
    pub fn take_turn(
        &mut self,
        mut elsewhere: Option<Elsewhere<'_>>,
        control: &Control,
    ) -> Result<(), Limit> {
        let [attempting, refuting] = self.steps;
        let bytes =
            self.ruled_out.len() * (BYTES_PER_ROOM + BYTES_PER_PIECE * self.load.pieces.len());
        if control.memory() / 2 < bytes {
            return Err(Limit::Memory);
        }
        let refutes = !self.best.is_empty()
            && (self.bound() == self.best_volume()
                || if self.boxes <= FEW_BOXES {
                    refuting < 3 * attempting
                } else {
                    3 * refuting < attempting
                });
        let is_early = attempting + refuting < STEPS_BEFORE_THREADS.at(control.scale());
        let threads = if is_early { 1 } else { control.threads() };
        let turn = control.phase(u64::MAX);
        let cases = match refutes {
            true => self.due_corners(threads),
            false => (0..threads).filter_map(|_| self.attempt(control)).collect(),
        };
        let steps = cases.first().map_or(0, |case| case.steps / 4).min(LONGEST_TURN);
        let steps = steps.max(SHORTEST_TURN.at(control.scale()));
        let cases: Vec<_> = cases.into_iter().map(Mutex::new).collect();
        let verdicts = turn.on_threads(cases.len().max(1)).on_each_thread(|thread| {
            let Some(case) = cases.get(thread) else { return Ok(None) };
            case.lock().expect("it is its own").advance(steps, &turn)
        });
        let mut outcome = turn.spend(50);
        for (case, verdict) in cases.into_iter().zip(verdicts) {
            let case = case.into_inner().expect("no thread has failed");
            let concluded = verdict.and_then(|it| self.conclude(case, it, &mut elsewhere, &turn));
            outcome = outcome.and(concluded);
        }
        self.steps[usize::from(refutes)] += turn.spent() as usize;
        outcome
    }

    /// Those that have had the least for their rank.
    fn due_corners(&mut self, count: usize) -> Vec<Case> {
        let open: Vec<_> = self.open().take(MOST_TRIALS).collect();
        self.trials.retain(|case| open.contains(&case.room));
        let had = |room| self.trials.iter().find(|it| it.room == room).map_or(0, Case::all_steps);
        let mut due: Vec<_> =
            open.iter().zip(1..).map(|(&room, rank)| ((had(room) + 1000) * rank, room)).collect();
        due.sort_unstable();
        let case =
            |&(_, room): &(usize, Size)| match self.trials.iter().position(|it| it.room == room) {
                Some(at) => self.trials.swap_remove(at),
                None => Case::new(room, Method::Corner(self.trial(room).into())),
            };
        due.iter().take(count).map(case).collect()
    }

    fn trial(&mut self, room: Size) -> Trial {
        Trial::new(&self.load.in_room(room), &self.load.required(), self.random.fork())
    }

    /// A room under the best: well under after a gain, and else just under. Half are shaped like the best.
    fn attempt(&mut self, control: &Control) -> Option<Case> {
        let (wanted, least, bound) = (self.stairs.wanted, self.stairs.least, self.bound() as f64);
        let (best, random) = (self.best.first().map(|best| best.0), &mut self.random);
        let target = match best.map(|best| volume(best) as f64) {
            None => bound * FIRST_ROOMINESS.powi(1 + self.failures),
            Some(best) if self.failures == 0 => best.midpoint(bound),
            Some(best) => best * (1.0 - 1e-12),
        };
        let (like, mut room, mut left) = (best.filter(|_| random.bool()), least, target);
        left /= wanted.width.unwrap_or(1) as f64;
        for axis in wanted.free_axes() {
            let even = left.powf(1.0 / (wanted.axes - axis) as f64);
            let length = match like {
                _ if wanted.has_equal_sides => target.powf(1.0 / wanted.axes as f64),
                _ if axis + 1 == wanted.axes || best.is_none() => even,
                Some(best) => best[axis] as f64 * (0.9 + 0.2 * random.f64()),
                None if wanted.swappable > 0 => {
                    even * (least[axis] as f64 / even).powf(random.f64())
                }
                None => even * (least[axis] as f64 / even).powf(2.0 * random.f64() - 1.0),
            };
            let side = self.stairs.sides[axis].longest_within(length as i64);
            room[axis] = side.unwrap_or(0).max(least[axis]);
            left /= room[axis] as f64;
        }
        let room = wanted.raised(room);
        let has_one_shape = wanted.free_axes().len() == 1 || wanted.has_equal_sides;
        // Until there is a layout, a larger room helps more than a longer attempt.
        let patience = best.map_or(0, |_| self.fruitless / if has_one_shape { 2 } else { 32 });
        let steps = patience + SHORTEST_TURN.at(control.scale()) * (1 + self.boxes as usize / 16);
        self.failures = self.failures.saturating_add(1);
        let load = self.load.in_room(room);
        let is_hopeless = volume(room) >= self.best_volume()
            || self.stairs.corners.iter().all(|&corner| !fits(corner, room));
        let listed = if self.boxes <= Annealer::MOST_BOXES { load } else { load.with_only(&[]) };
        let annealer = Annealer::new(&listed, self.random.fork());
        (!is_hopeless).then(|| Case::new(room, Method::Attempt(annealer.into(), steps)))
    }

    fn conclude(
        &mut self,
        mut case: Case,
        verdict: Option<Verdict>,
        elsewhere: &mut Option<Elsewhere<'_>>,
        control: &Control,
    ) -> Result<(), Limit> {
        let mut found = match verdict {
            Some(Verdict::Misfit(misfit)) => {
                return self.stretch(case.room, misfit, case.steps, control);
            }
            Some(Verdict::Fits(layout)) if layout.len() as u64 == self.boxes => Some(Some(layout)),
            _ => None,
        };
        let is_attempt = matches!(case.method, Method::Attempt(..));
        if let Some(ask) = elsewhere.as_mut().filter(|_| found.is_none())
            && case.steps_elsewhere <= case.steps
        {
            let least = FIRST_STEPS_ELSEWHERE.at(control.scale()) + self.fruitless / 32;
            let steps = least.max(4 * case.steps);
            let phase = control.phase(steps as u64);
            found = ask(case.room, &phase);
            case.steps_elsewhere += steps;
            control.spend((steps as u64 / 8).saturating_sub(phase.spent())).ok();
        }
        match found {
            Some(Some(layout)) => self.offer(layout),
            Some(None) => self.rule_out(case.room, None, control)?,
            None if is_attempt => self.fruitless += case.all_steps(),
            None => self.trials.push(case),
        }
        control.check()
    }

    /// Takes a layout in the least room round it.
    fn offer(&mut self, mut layout: Vec<Laid>) {
        let ends = AXES.map(|axis| layout.iter().map(|it| it.block.high[axis]).fold(1, i64::max));
        let mut order = AXES;
        order[..self.stairs.wanted.swappable].sort_by_key(|&axis| ends[axis]);
        let turned = |sides: Size| order.map(|axis| sides[axis]);
        for laid in &mut layout {
            laid.block = Block { low: turned(laid.block.low), high: turned(laid.block.high) };
        }
        let room = self.stairs.wanted.raised(turned(ends));
        if volume(room) < self.best_volume() {
            self.best.clear();
            (self.fruitless, self.failures) = (0, 0);
        }
        let is_new = self.best.iter().all(|best| best.0 != room);
        if volume(room) <= self.best_volume() && is_new && self.best.len() < self.solutions {
            self.best.push((room, layout.into()));
        }
    }

    /// Lengthens each side of a room that is too small, by doubling and then by halving the step.
    fn stretch(
        &mut self,
        mut room: Size,
        mut misfit: Misfit,
        steps: usize,
        control: &Control,
    ) -> Result<(), Limit> {
        let (wanted, mut meter, mut outcome) = (self.stairs.wanted, Meter::new(control), Ok(()));
        for axis in wanted.free_axes().rev().take(if wanted.has_equal_sides { 1 } else { 3 }) {
            let across = volume(self.stairs.least) / self.stairs.least[axis] as u128;
            let longest = (self.best_volume() / across).min(i64::MAX as u128) as i64;
            let sides = &self.stairs.sides[axis];
            let (mut next, mut end) = (sides.count_within(room[axis]), sides.count_within(longest));
            let mut leap = 0;
            while next < end && outcome.is_ok() {
                let number = next + leap.min((end - next) / 2);
                let side = |number| self.stairs.sides[axis].get(number).expect("it is counted");
                let is_close = (side(next) - room[axis]) * CLOSE_SIDES < room[axis];
                let mut larger = room;
                larger[axis] = side(number);
                if wanted.has_equal_sides {
                    larger = wanted.raised(larger);
                }
                let steps = SHORTEST_TURN.at(control.scale())
                    + if is_close { 2 * steps } else { steps / 16 };
                match self.trial(larger).advance(steps, &mut meter) {
                    Ok(Some(Verdict::Misfit(own))) => {
                        (room, misfit, next, leap) = (larger, own, number + 1, 2 * leap + 1);
                    }
                    Ok(Some(Verdict::Fits(layout))) => {
                        self.offer(layout);
                        end = number;
                    }
                    Ok(None) => break,
                    Err(limit) => outcome = Err(limit),
                }
            }
        }
        self.rule_out(room, Some(misfit), control).and(outcome).and(meter.book())
    }

    fn rule_out(
        &mut self,
        room: Size,
        misfit: Option<Misfit>,
        control: &Control,
    ) -> Result<(), Limit> {
        self.ruled_out.retain(|other| !fits(other.0, room));
        self.ruled_out.push((room, misfit));
        let steps = self.stairs.cut(room, self.best_volume());
        control.spend((steps + self.ruled_out.len() / 4) as u64)
    }
}

fn volume_of_boxes(load: &Load) -> u128 {
    let each = load.pieces.iter().map(|piece| piece.volume() * u128::from(piece.stock.least));
    each.fold(0, u128::saturating_add)
}

impl Case {
    fn new(room: Size, method: Method) -> Self {
        Self { room, method, steps: 0, steps_elsewhere: 0 }
    }

    fn all_steps(&self) -> usize {
        self.steps + self.steps_elsewhere
    }

    fn advance(&mut self, steps: usize, control: &Control) -> Result<Option<Verdict>, Limit> {
        let mut meter = Meter::new(control);
        let verdict = match &mut self.method {
            Method::Corner(trial) => trial.advance(steps, &mut meter),
            Method::Attempt(annealer, steps) => {
                annealer.advance(None, *steps, &mut meter).map(|it| it.map(Verdict::Fits))
            }
        };
        self.steps += meter.total();
        // A limit that falls here is met again by the turn.
        meter.book().ok();
        verdict
    }
}
