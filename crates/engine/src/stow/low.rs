//! Rearranges the boxes of a load so that it is low and flat, with the heavy ones beneath.

use super::cargo::Cargo;
use super::search::Stowing;
use super::taste::Aim;
use crate::boxes::{Laid, volume};
use crate::run::{Control, Limit, Threshold};

/// A fuller room leaves nothing to gain, unless its boxes are so few that other layouts of them can be found.
const MOST_FILL: f64 = 0.88;
const FEW_BOXES: usize = 100;
/// The work for one ceiling, for each box and at most.
const STEPS_PER_BOX: Threshold<u64> = Threshold { usual: 15_000, miniature: 300 };
const MOST_STEPS: u64 = 5_000_000;
/// The lowest ceiling is found by halving, to one part in so many.
const PRECISION: i64 = 50;
/// Then the centre of gravity is lowered under that ceiling and under some higher ones, with this much more work.
const HEADROOM: [f64; 3] = [1.0, 1.15, 1.5];
const MORE_WORK: u64 = 2;

/// Of the layouts of these boxes that it finds, that with the least sum of its height and twice the height
/// of its centre of gravity. A limit keeps the best so far.
pub fn lowered(cargo: &Cargo, layout: Vec<Laid>, control: &Control) -> Vec<Laid> {
    let is_full = cargo.filled_by(&layout) > MOST_FILL && layout.len() > FEW_BOXES;
    if !cargo.stands() || layout.is_empty() || is_full {
        return layout;
    }
    let cargo = cargo.with_those_of(&layout);
    let steps = MOST_STEPS.min(STEPS_PER_BOX.at(control.scale()) * layout.len() as u64);
    // It was built from several corners, so an equal that is built from one is better.
    let mut search = Lowering {
        cost: cost(&cargo, &layout) * (1.0 + 1e-9),
        best: layout,
        cargo,
        steps,
        control,
    };
    let _ = search.run();
    search.best
}

struct Lowering<'a> {
    cargo: Cargo,
    best: Vec<Laid>,
    cost: f64,
    steps: u64,
    control: &'a Control,
}

/// The height of the highest box's top.
pub fn top(layout: &[Laid]) -> i64 {
    layout.iter().map(|laid| laid.block.high[2]).fold(0, i64::max)
}

fn cost(cargo: &Cargo, layout: &[Laid]) -> f64 {
    let masses = layout.iter().map(|laid| cargo.mass(laid.piece));
    let moments = masses
        .clone()
        .zip(layout)
        .map(|(mass, it)| mass * (it.block.low[2] + it.block.high[2]) as f64);
    top(layout) as f64 + moments.sum::<f64>() / masses.sum::<f64>()
}

impl Lowering<'_> {
    fn run(&mut self) -> Result<(), Limit> {
        let [rows, columns, layers] = self.cargo.load.room;
        let filled: u128 = self.best.iter().map(|laid| volume(laid.block.size())).sum();
        let (mut too_low, mut enough) =
            ((filled.div_ceil(volume([rows, columns, 1])) - 1) as i64, top(&self.best));
        while enough - too_low > 1 + enough / PRECISION {
            // Most loads fill three quarters of their room, so the lower end is the better guess.
            let ceiling = too_low + (enough - too_low).min(too_low + 2) / 2;
            match self.under(ceiling, true, self.steps)? {
                Some(height) => enough = height,
                None => too_low = ceiling,
            }
        }
        let mut ceilings =
            Vec::from(HEADROOM.map(|factor| layers.min((enough as f64 * factor) as i64)));
        ceilings.dedup();
        ceilings
            .into_iter()
            .try_for_each(|it| self.under(it, false, MORE_WORK * self.steps).map(drop))
    }

    /// The height of the last layout that it finds under a ceiling.
    fn under(&mut self, ceiling: i64, takes_first: bool, steps: u64) -> Result<Option<i64>, Limit> {
        let [rows, columns, _] = self.cargo.load.room;
        let cargo = self.cargo.in_room([rows, columns, ceiling]);
        let (mut height, control) = (None, self.control);
        if crate::boxes::most_boxes(&cargo.load) < self.best.len() as u64 {
            return Ok(None);
        }
        let mut offer = |layout: Vec<Laid>| {
            let cost = cost(&self.cargo, &layout);
            height = Some(top(&layout));
            if cost < self.cost {
                (self.best, self.cost) = (layout, cost);
            }
            takes_first
        };
        Stowing::aiming(Aim::Low, cargo, control.random(ceiling as u64))
            .run(steps, &mut offer, control)?;
        Ok(height)
    }
}
