//! Looks for better solutions by solving one window after another exactly. It proves nothing.
//!
//! The placements outside the window stay. A placement inside that reaches under them needs
//! whatever regions of the window they need in turn, so any solution of the window fits back in. An
//! equally good solution is taken too, since it opens other changes to the next window. While a
//! piece is past its stock, each window is asked to do with one copy less.

mod thin;

use fastrand::Rng;
use foldhash::HashMap;

use super::model::{Instance, Windows, peel};
use super::presolve::simplify;
use super::prove::Prover;
use crate::containers::Lists;
use crate::instance::{NONE, Stock};
use crate::run::{Bound, Limit, Meter};
pub use thin::thin;

/// A set of the regions of a window.
type Set = u128;

const SMALLEST: usize = 14;
/// Most copies past the stock can be swapped for others on the spot.
const SMALLEST_REPAIR: usize = 4;
const LARGEST: usize = Set::BITS as usize - 16;
/// A window is too hard if it takes more steps than this for each region.
const PATIENCE: usize = 5000;
/// A window does not count a piece of which it may have so many. It then reduces far better, and a
/// solution that takes too many is seldom, and is not kept.
const PLENTY: u32 = 2;
const IDLE_PASSES: u32 = 20;

/// The windows of a pass.
#[derive(Default)]
struct Tally {
    all: usize,
    gained: usize,
    too_hard: usize,
}

pub struct Improver<'a> {
    instance: &'a Instance,
    holders: Lists,
    windows: Windows,
    random: Rng,
    owner: Vec<u32>,
    /// For each region, the placements in use that overlap it.
    layers: Vec<u32>,
    /// For each piece that has a stock, the placements in use.
    used: Vec<u32>,
    /// For each region of the window in hand, its number there.
    number: Vec<u32>,
    tally: Tally,
    /// The passes since the last gain.
    idle_passes: u32,
}

impl<'a> Improver<'a> {
    pub fn new(instance: &'a Instance, random: Rng, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let mut owner = peel(instance, instance.all_placements(), meter)?.owner;
        thin(instance, &mut owner, meter)?;
        let holders = instance.holders();
        let mut this = Self {
            instance,
            windows: Windows::new(instance, &holders, meter)?,
            holders,
            random,
            layers: vec![0; owner.len()],
            used: vec![0; instance.stock.len()],
            number: vec![NONE; owner.len()],
            owner,
            tally: Tally::default(),
            idle_passes: 0,
        };
        this.lay(&this.solution(), 1);
        Ok(this)
    }

    /// The solution, which may be past the stock.
    pub fn solution(&self) -> Vec<u32> {
        self.instance.owners(&self.owner)
    }

    /// Whether it has long gained nothing.
    pub fn is_idle(&self) -> bool {
        self.idle_passes >= IDLE_PASSES
    }

    /// Works for about `steps`, and says whether the solution has gained.
    pub fn run(&mut self, steps: usize, meter: &mut Meter<'_>) -> Result<bool, Limit> {
        let (until, mut has_gained) = (meter.total() + steps, false);
        while meter.total() < until {
            match self.windows.next() {
                Some(window) => has_gained |= self.rework(&window, meter)?,
                None => self.start_pass(),
            }
            meter.add(64)?;
        }
        Ok(has_gained)
    }

    /// Windows grow when they no longer gain, and start small again when they get too hard.
    fn start_pass(&mut self) {
        let Tally { all, gained, too_hard } = std::mem::take(&mut self.tally);
        let size = self.windows.size();
        self.idle_passes = if gained == 0 { self.idle_passes + 1 } else { 0 };
        let wider = if gained * 8 > all { size } else { size + size / 4 };
        let is_too_wide = wider > LARGEST || too_hard * 4 > all;
        let size = if is_too_wide { size / 2 } else { wider };
        let is_past_stock = self.excess_and_cost(&[]).0 > 0;
        let smallest = if is_past_stock { SMALLEST_REPAIR } else { SMALLEST };
        self.windows.start_pass(size.max(smallest), &mut self.random);
    }

    fn lay(&mut self, placements: &[u32], change: i32) {
        for &placement in placements {
            self.instance.lay(placement, &mut self.layers, change);
            if let Some(used) = self.used.get_mut(self.instance.piece(placement)) {
                *used = used.wrapping_add_signed(change);
            }
        }
    }

    fn rework(&mut self, window: &[u32], meter: &mut Meter<'_>) -> Result<bool, Limit> {
        let (regions, mut placements) = self.release(window);
        self.lay(&placements, -1);
        let mut inner = self.cut_out(&regions, meter)?;
        let before = self.excess_and_cost(&placements);
        inner.stock = self.stock_for_window(&placements);
        let mut has_gained = false;
        let outer = |placement: u32| if placement == NONE { NONE } else { inner.origin(placement) };
        if let Some(chosen) = self.solve(&inner, meter)? {
            let peeled = peel(&inner, chosen.into_iter(), meter)?;
            let chosen: Vec<u32> = peeled.order.into_iter().map(outer).collect();
            let after = self.excess_and_cost(&chosen);
            // Until the stock is met, the number of placements may also rise.
            if after <= before || after.0 > 0 && after.0 == before.0 && after.1 == before.1 + 1 {
                for (&region, &placement) in regions.iter().zip(&peeled.owner) {
                    self.owner[region as usize] = outer(placement);
                }
                (placements, has_gained) = (chosen, after < before);
            }
        }
        self.tally.all += 1;
        self.tally.gained += usize::from(has_gained);
        self.lay(&placements, 1);
        regions.iter().for_each(|&region| self.number[region as usize] = NONE);
        Ok(has_gained)
    }

    /// Numbers the regions of the window, with all that their owners show. Gives both.
    fn release(&mut self, window: &[u32]) -> (Vec<u32>, Vec<u32>) {
        let (mut regions, mut placements) = (Vec::new(), Vec::new());
        for region in window {
            let owner = self.owner[*region as usize];
            let held = if owner == NONE { &[*region] } else { self.instance.holds(owner) };
            let shown = held.iter().filter(|&&other| self.owner[other as usize] == owner);
            let has_room = regions.len() + shown.clone().count() <= Set::BITS as usize;
            if has_room && self.number[*region as usize] == NONE {
                placements.extend(Some(owner).filter(|&placement| placement != NONE));
                for &other in shown {
                    self.number[other as usize] = regions.len() as u32;
                    regions.push(other);
                }
            }
        }
        (regions, placements)
    }

    /// The window as an instance, with the placements that may go in it.
    fn cut_out(&mut self, regions: &[u32], meter: &mut Meter<'_>) -> Result<Instance, Limit> {
        let (instance, number, owner) = (self.instance, &self.number, &self.owner);
        let is_outside = |&&region: &&u32| number[region as usize] == NONE;
        let is_bare_outside = |region: &u32| is_outside(&region) && owner[*region as usize] == NONE;
        let is_required = |&region: &u32| {
            instance.required[region as usize]
                || self.layers[region as usize] > 0
                || instance.neighbours[region].iter().any(is_bare_outside)
        };
        let mut outer: Vec<_> = regions.iter().flat_map(|&it| &self.holders[it]).copied().collect();
        meter.add(8 * outer.len())?;
        outer.sort_unstable();
        outer.dedup();
        outer.retain(|&placement| {
            let stays = |&region: &u32| owner[region as usize] == placement;
            !instance.overlaps(placement).iter().any(is_bare_outside)
                && !instance.holds(placement).iter().filter(is_outside).any(stays)
        });
        self.random.shuffle(&mut outer);
        let mut inner = instance.among(regions, number, outer.len());
        inner.required = regions.iter().map(is_required).collect();
        let mut known = HashMap::default();
        for placement in outer {
            let (mut holds, mut needs): (Set, Set) = (0, 0);
            for (at, &region) in instance.overlaps(placement).iter().enumerate() {
                match number[region as usize] {
                    NONE => needs |= self.needed_by(owner[region as usize], &mut known),
                    number if at < instance.holds(placement).len() => holds |= 1 << number,
                    number => needs |= 1 << number,
                }
            }
            let piece = instance.piece(placement) as u32;
            inner.add_placement(piece, placement, members(holds & !needs), members(needs));
        }
        meter.add(16 * known.len() + 4 * inner.size())?;
        Ok(inner)
    }

    /// The regions of the window that must be lifted before a placement outside it.
    fn needed_by(&self, placement: u32, known: &mut HashMap<u32, Set>) -> Set {
        let (mut path, mut lower, mut needs) = (Vec::new(), placement, 0);
        if let Some(&needs) = known.get(&placement) {
            return needs;
        }
        let mut rest = self.instance.overlaps(placement).iter();
        loop {
            if let Some(&region) = rest.next() {
                let (upper, number) = (self.owner[region as usize], self.number[region as usize]);
                if number != NONE {
                    needs |= 1 << number;
                } else if let Some(above) = known.get(&upper) {
                    needs |= above;
                } else if upper != lower {
                    path.push((lower, needs, rest));
                    (lower, needs, rest) = (upper, 0, self.instance.overlaps(upper).iter());
                }
                continue;
            }
            known.insert(lower, needs);
            let Some((below, so_far, unseen)) = path.pop() else { return needs };
            (lower, needs, rest) = (below, needs | so_far, unseen);
        }
    }

    /// For each piece that has a stock, the copies in use if the window has these placements.
    fn used_with(&self, inside: &[u32]) -> Vec<u32> {
        self.instance.copies(inside).iter().zip(&self.used).map(|(own, rest)| own + rest).collect()
    }

    /// The copies past the stock if the window has these placements, and then the cost.
    fn excess_and_cost(&self, inside: &[u32]) -> (u32, u64) {
        let each = self.instance.stock.iter().zip(self.used_with(inside)).map(|(stock, used)| {
            (used.saturating_sub(stock.most.unwrap_or(used)), used.max(stock.least).into())
        });
        each.reduce(|a, b| (a.0 + b.0, a.1 + b.1)).unwrap_or((0, inside.len() as u64))
    }

    /// What the rest leaves to the window, or what the window has now. Of a piece past its stock it
    /// mostly gets one copy less, and then perhaps more of the others, so that the excess wanders.
    fn stock_for_window(&mut self, placements: &[u32]) -> Vec<Stock> {
        let (stock, used) = (&self.instance.stock, self.used_with(placements));
        let is_over =
            |&piece: &usize| used[piece] > self.used[piece] && !stock[piece].has(used[piece]);
        let over: Vec<usize> = (0..stock.len()).filter(is_over).collect();
        let short = self.random.choice(over).filter(|_| self.random.u8(..8) > 0);
        let may_wander = short.is_some() && self.random.bool();
        let left = |(piece, stock): (usize, &Stock)| {
            let most = stock.most.map(|most| match most.max(used[piece]) - self.used[piece] {
                most if short == Some(piece) => most - 1,
                most => most.saturating_add((may_wander && self.random.u8(..4) == 0).into()),
            });
            let most = most.filter(|&most| most < PLENTY || short == Some(piece));
            Stock { most, ..stock.after(self.used[piece]) }
        };
        stock.iter().enumerate().map(left).collect()
    }

    /// A solution of the window. Most of its placements are needless, and reducing them away costs
    /// less than encoding them.
    fn solve(
        &mut self,
        inner: &Instance,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<u32>>, Limit> {
        let split = simplify(inner.clone(), false, meter)?;
        let mut origins = split.taken;
        for part in &split.parts {
            let Some(found) = self.solve_part(part, meter)? else { return Ok(None) };
            origins.extend(found.into_iter().map(|placement| part.origin(placement)));
        }
        origins.sort_unstable();
        let is_chosen = |&placement: &u32| origins.binary_search(&inner.origin(placement)).is_ok();
        Ok(Some(inner.all_placements().filter(is_chosen).collect()))
    }

    /// The last solution found, which is optimal unless the window was too hard.
    fn solve_part(
        &mut self,
        inner: &Instance,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<u32>>, Limit> {
        let mut prover = Prover::new(inner, usize::MAX, self.random.fork(), meter)?;
        let until = meter.total() + PATIENCE * inner.region_count();
        let mut last = None;
        while let Some(found) = prover.run(until.saturating_sub(meter.total()), meter)? {
            if inner.cost(last.insert(found)) == prover.bound().value() {
                return Ok(last);
            }
        }
        self.tally.too_hard += usize::from(prover.bound() != Bound::Impossible);
        Ok(last)
    }
}

fn members(set: Set) -> impl Iterator<Item = u32> {
    let rests = std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(Set::trailing_zeros)
}
