//! Good layouts of hundreds of boxes, where a search is hopeless and blocks are nearly optimal.

mod blocks;
mod cuts;

use self::blocks::Filler;
use self::cuts::Cuts;
use super::load::{Laid, Layout, Load};
use crate::run::{Best, Control, Limit};

/// Fillings without a gain after which to hand over to a search, and after which to give up.
const PATIENCE: [u64; 2] = [20, 20_000];
/// The work for fillings in those two cases: a tenth of a second, and some ten seconds.
const FILLING_STEPS: [u64; 2] = [10_000_000, 1_000_000_000];
/// With more, it takes long to find the spaces between them.
const FEW_OBSTACLES: usize = 16;

/// One greedy filling, so that there soon is an answer.
pub fn fill_once(
    load: &Load,
    best: &mut Best<Layout>,
    is_enough: &dyn Fn(&Best<Layout>) -> bool,
    control: &Control,
) -> Result<(), Limit> {
    let mut attempts = Attempts::new(load, best, is_enough);
    if !attempts.is_done && attempts.plain.obstacles.len() > FEW_OBSTACLES {
        attempts.fill_over_obstacles(control)?;
    }
    attempts.fill(Vec::new(), 0, control).map(drop)
}

/// Improves `best` by cuts and some random fillings, until `is_enough` says so of a gain.
pub fn lay_out(
    load: &Load,
    best: &mut Best<Layout>,
    is_enough: &dyn Fn(&Best<Layout>) -> bool,
    control: &Control,
) -> Result<(), Limit> {
    let mut attempts = Attempts::new(load, best, is_enough);
    let Some(mut cuts) = (!attempts.is_done).then(|| Cuts::new(&attempts.plain)).flatten() else {
        return attempts.fill_until(PATIENCE[0], FILLING_STEPS[0], control);
    };
    for with_pinwheels in [false, true] {
        if !attempts.is_done && (!with_pinwheels || attempts.uses_cuts(&cuts)) {
            cuts.work_out(with_pinwheels, control)?;
            attempts.fill(cuts.layout(), 0, control)?;
        }
    }
    attempts.fill_until(PATIENCE[0], FILLING_STEPS[0], control)
}

/// Goes on with random fillings until there is a layout, and they have long stopped gaining.
pub fn keep_trying(
    load: &Load,
    best: &mut Best<Layout>,
    is_enough: &dyn Fn(&Best<Layout>) -> bool,
    control: &Control,
) -> Result<(), Limit> {
    let mut attempts = Attempts::new(load, best, is_enough);
    loop {
        attempts.fill_until(PATIENCE[1], FILLING_STEPS[1], control)?;
        if attempts.is_done || attempts.best.value().is_some() {
            return Ok(());
        }
    }
}

struct Attempts<'a> {
    /// Its boxes have grown by the whole of the spacing, so they need only keep off each other.
    plain: Load,
    growth: [i64; 3],
    best: &'a mut Best<Layout>,
    is_enough: &'a dyn Fn(&Best<Layout>) -> bool,
    is_done: bool,
}

impl<'a> Attempts<'a> {
    fn new(
        load: &Load,
        best: &'a mut Best<Layout>,
        is_enough: &'a dyn Fn(&Best<Layout>) -> bool,
    ) -> Self {
        let growth = load.full_growth();
        Self { plain: load.grown(growth), growth, is_done: is_enough(best), best, is_enough }
    }

    /// The cuts know no stock and no obstacles. Where those spoil much of a layout, more work on
    /// the cuts is wasted.
    fn uses_cuts(&self, cuts: &Cuts) -> bool {
        self.best.value().is_some_and(|value| value >= cuts.value() - cuts.value() / 20)
    }

    /// Keeps what is legal of `start` and fills the rest, at random unless the seed is 0.
    /// Says whether that gained.
    fn fill(&mut self, start: Vec<Laid>, seed: u64, control: &Control) -> Result<bool, Limit> {
        if self.is_done {
            return Ok(false);
        }
        let mut filler = Filler::new(&self.plain, control);
        let outcome = filler.fill(start, (seed > 0).then(|| control.random(seed)));
        let boxes = filler.boxes;
        let gains = self.offer(&boxes);
        outcome.map(|()| gains)
    }

    /// Fills the room as if it were empty, and leaves out the boxes that meet an obstacle.
    fn fill_over_obstacles(&mut self, control: &Control) -> Result<(), Limit> {
        let empty = Load { obstacles: Vec::new(), ..self.plain.clone() };
        let (mut first, mut clear) =
            (Filler::new(&empty, control), Filler::new(&self.plain, control));
        let filled = first.fill(Vec::new(), None);
        let (kept, boxes) = (clear.keep(first.boxes), clear.boxes);
        self.offer(&boxes);
        filled.and(kept)
    }

    fn offer(&mut self, boxes: &[Laid]) -> bool {
        let gain = self.plain.value(boxes).filter(|&value| self.best.would_keep(value));
        if let Some(value) = gain {
            self.best.offer(value, || boxes.iter().map(|it| it.shrunk(self.growth)).collect());
            self.is_done = (self.is_enough)(self.best);
        }
        gain.is_some()
    }

    fn fill_until(&mut self, patience: u64, steps: u64, control: &Control) -> Result<(), Limit> {
        let (until, mut idle) = (control.spent() + steps, 0);
        while !self.is_done && idle < patience && control.spent() < until {
            control.spend(100)?;
            idle = if self.fill(Vec::new(), control.spent(), control)? { 0 } else { idle + 1 };
        }
        Ok(())
    }
}
