//! Looks for better solutions by solving one window after another exactly. It proves nothing.
//!
//! The sheets outside the window stay. A sheet inside that reaches under them needs whatever
//! regions of the window they need in turn, so any solution of the window fits back in. An equally
//! good solution is taken too, since it opens other changes to the next window. While a kind is
//! past its stock, each window is asked to do with one copy less.

use fastrand::Rng;
use foldhash::HashMap;

use super::meter::Meter;
use super::peel::peel;
use super::problem::{NONE, Problem, Stock};
use super::prove::{Finding, Prover};
use super::thin::thin;
use super::windows::Windows;
use crate::Limit;
use crate::containers::Lists;

/// A set of the regions of a window.
type Set = u128;

const SMALLEST: usize = 14;
/// Most copies past the stock can be swapped for others on the spot.
const SMALLEST_REPAIR: usize = 4;
const LARGEST: usize = Set::BITS as usize - 16;
/// A window is too hard if it takes more steps than this for each region.
const PATIENCE: usize = 5000;

/// The windows of a pass.
#[derive(Default)]
struct Tally {
    all: usize,
    gained: usize,
    too_hard: usize,
}

pub(super) struct Improver<'a> {
    problem: &'a Problem,
    holders: Lists,
    windows: Windows,
    random: Rng,
    owner: Vec<u32>,
    /// For each region, the sheets in use that overlap it.
    layers: Vec<u32>,
    /// For each kind that has a stock, the sheets in use.
    used: Vec<u64>,
    /// For each region of the window in hand, its number there.
    number: Vec<u32>,
    /// The sheets that may go in that window.
    outer: Vec<u32>,
    tally: Tally,
    /// The passes since the last gain.
    pub idle_passes: u32,
}

impl<'a> Improver<'a> {
    pub fn new(problem: &'a Problem, random: Rng, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let mut owner = peel(problem, problem.all_sheets(), meter)?.owner;
        thin(problem, &mut owner, meter)?;
        let holders = problem.holders();
        let mut this = Self {
            problem,
            windows: Windows::new(problem, &holders, meter)?,
            holders,
            random,
            layers: vec![0; owner.len()],
            used: vec![0; problem.stock.len()],
            number: vec![NONE; owner.len()],
            owner,
            outer: Vec::new(),
            tally: Tally::default(),
            idle_passes: 0,
        };
        this.lay(&this.sheets(), 1);
        Ok(this)
    }

    /// The solution, which may be past the stock.
    pub fn sheets(&self) -> Vec<u32> {
        self.problem.owners(&self.owner)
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
        let is_past_stock = self.standing(&[]).0 > 0;
        let smallest = if is_past_stock { SMALLEST_REPAIR } else { SMALLEST };
        self.windows.start_pass(size.max(smallest), &mut self.random);
    }

    fn lay(&mut self, sheets: &[u32], change: i32) {
        for &sheet in sheets {
            for &region in self.problem.overlaps(sheet) {
                let layers = &mut self.layers[region as usize];
                *layers = layers.wrapping_add_signed(change);
            }
            if let Some(used) = self.used.get_mut(self.problem.kind(sheet)) {
                *used = used.wrapping_add_signed(change.into());
            }
        }
    }

    fn rework(&mut self, window: &[u32], meter: &mut Meter<'_>) -> Result<bool, Limit> {
        let (regions, mut sheets) = self.release(window);
        self.lay(&sheets, -1);
        let mut inner = self.inner_problem(&regions, meter)?;
        let before = self.standing(&sheets);
        inner.stock = self.stock_for_window(&sheets);
        let mut has_gained = false;
        let outer = |this: &Self, sheet: u32| this.outer.get(sheet as usize).map_or(NONE, |&it| it);
        if let Some(chosen) = self.solve(&inner, meter)? {
            let peeled = peel(&inner, chosen.into_iter(), meter)?;
            let chosen: Vec<u32> = peeled.order.iter().map(|&sheet| outer(self, sheet)).collect();
            let after = self.standing(&chosen);
            // Until the stock is met, the number of sheets may also rise.
            if after <= before || after.0 > 0 && after.0 == before.0 && after.1 == before.1 + 1 {
                for (&region, &sheet) in regions.iter().zip(&peeled.owner) {
                    self.owner[region as usize] = outer(self, sheet);
                }
                (sheets, has_gained) = (chosen, after < before);
            }
        }
        self.tally.all += 1;
        self.tally.gained += usize::from(has_gained);
        self.lay(&sheets, 1);
        regions.iter().for_each(|&region| self.number[region as usize] = NONE);
        Ok(has_gained)
    }

    /// Numbers the regions of the window, with all that their sheets show. Gives them and the sheets.
    fn release(&mut self, window: &[u32]) -> (Vec<u32>, Vec<u32>) {
        let (mut regions, mut sheets) = (Vec::new(), Vec::new());
        for region in window {
            let owner = self.owner[*region as usize];
            let held = if owner == NONE { &[*region] } else { self.problem.holds(owner) };
            let shown = held.iter().filter(|&&other| self.owner[other as usize] == owner);
            let has_room = regions.len() + shown.clone().count() <= Set::BITS as usize;
            if has_room && self.number[*region as usize] == NONE {
                sheets.extend(Some(owner).filter(|&sheet| sheet != NONE));
                for &other in shown {
                    self.number[other as usize] = regions.len() as u32;
                    regions.push(other);
                }
            }
        }
        (regions, sheets)
    }

    /// The window as a problem, whose sheets are those of `self.outer`.
    fn inner_problem(&mut self, regions: &[u32], meter: &mut Meter<'_>) -> Result<Problem, Limit> {
        let (problem, number, owner) = (self.problem, &self.number, &self.owner);
        let is_outside = |&&region: &&u32| number[region as usize] == NONE;
        let is_bare_outside = |region: &u32| is_outside(&region) && owner[*region as usize] == NONE;
        let is_required = |&region: &u32| {
            problem.required[region as usize]
                || self.layers[region as usize] > 0
                || problem.neighbours[region].iter().any(is_bare_outside)
        };
        let neighbours = problem.neighbours_among(regions, number);
        self.outer = regions.iter().flat_map(|&region| &self.holders[region]).copied().collect();
        meter.add(8 * self.outer.len())?;
        self.outer.sort_unstable();
        self.outer.dedup();
        self.outer.retain(|&sheet| {
            let stays = |&region: &u32| owner[region as usize] == sheet;
            !problem.overlaps(sheet).iter().any(is_bare_outside)
                && !problem.holds(sheet).iter().filter(is_outside).any(stays)
        });
        self.random.shuffle(&mut self.outer);
        let required = regions.iter().map(is_required).collect();
        let mut inner = Problem::new(required, neighbours, self.outer.len());
        let mut known = HashMap::default();
        for (origin, &sheet) in (0..).zip(&self.outer) {
            let (mut holds, mut needs): (Set, Set) = (0, 0);
            for (at, &region) in problem.overlaps(sheet).iter().enumerate() {
                match number[region as usize] {
                    NONE => needs |= self.needed_by(owner[region as usize], &mut known),
                    number if at < problem.holds(sheet).len() => holds |= 1 << number,
                    number => needs |= 1 << number,
                }
            }
            let kind = problem.kind(sheet) as u32;
            inner.add_sheet(kind, origin, members(holds & !needs), members(needs));
        }
        meter.add(16 * known.len() + 4 * inner.size())?;
        Ok(inner)
    }

    /// The regions of the window that must be lifted before a sheet outside it.
    fn needed_by(&self, sheet: u32, known: &mut HashMap<u32, Set>) -> Set {
        let (mut path, mut lower, mut needs) = (Vec::new(), sheet, 0);
        if let Some(&needs) = known.get(&sheet) {
            return needs;
        }
        let mut rest = self.problem.overlaps(sheet).iter();
        loop {
            if let Some(&region) = rest.next() {
                let (upper, number) = (self.owner[region as usize], self.number[region as usize]);
                if number != NONE {
                    needs |= 1 << number;
                } else if let Some(above) = known.get(&upper) {
                    needs |= above;
                } else if upper != lower {
                    path.push((lower, needs, rest));
                    (lower, needs, rest) = (upper, 0, self.problem.overlaps(upper).iter());
                }
                continue;
            }
            known.insert(lower, needs);
            let Some((below, so_far, unseen)) = path.pop() else { return needs };
            (lower, needs, rest) = (below, needs | so_far, unseen);
        }
    }

    /// For each kind that has a stock, the copies in use if the window has these sheets.
    fn used_with(&self, sheets: &[u32]) -> Vec<u64> {
        let mut used = self.used.clone();
        for &sheet in sheets {
            used.get_mut(self.problem.kind(sheet)).into_iter().for_each(|used| *used += 1);
        }
        used
    }

    /// The copies past the stock if the window has these sheets, and then the cost.
    fn standing(&self, sheets: &[u32]) -> (u64, u64) {
        let kinds = self.problem.stock.iter().zip(self.used_with(sheets));
        let each = kinds.map(|(stock, used)| (used.saturating_sub(stock.most), stock.copies(used)));
        each.reduce(|a, b| (a.0 + b.0, a.1 + b.1)).unwrap_or((0, sheets.len() as u64))
    }

    /// What the rest leaves to the window, or what the window has now. Of a kind past its stock it
    /// mostly gets one copy less, and then perhaps more of the others, so that the excess wanders.
    fn stock_for_window(&mut self, sheets: &[u32]) -> Vec<Stock> {
        let (stock, used) = (&self.problem.stock, self.used_with(sheets));
        let is_over = |&kind: &usize| used[kind] > stock[kind].most.max(self.used[kind]);
        let over: Vec<usize> = (0..stock.len()).filter(is_over).collect();
        let short = self.random.choice(over).filter(|_| self.random.u8(..8) > 0);
        let may_wander = short.is_some() && self.random.bool();
        let left = |(kind, stock): (usize, &Stock)| {
            let most = stock.most.max(used[kind]) - self.used[kind];
            let most = match stock.most {
                u64::MAX => u64::MAX,
                _ if short == Some(kind) => most - 1,
                _ => most + u64::from(may_wander && self.random.u8(..4) == 0),
            };
            Stock { least: stock.least.saturating_sub(self.used[kind]), most }
        };
        stock.iter().enumerate().map(left).collect()
    }

    /// The last solution found, which is optimal unless the window was too hard.
    fn solve(&mut self, inner: &Problem, meter: &mut Meter<'_>) -> Result<Option<Vec<u32>>, Limit> {
        let mut prover = Prover::new(inner, usize::MAX, self.random.fork(), meter)?;
        let until = meter.total() + PATIENCE * inner.region_count();
        let mut best: Option<Vec<u32>> = None;
        while best.as_ref().is_none_or(|best| inner.cost(best) > Some(prover.bound)) {
            match prover.run(until.saturating_sub(meter.total()), meter)? {
                Finding::Solution(sheets) => best = Some(sheets),
                Finding::Impossible => break,
                Finding::Nothing => {
                    self.tally.too_hard += 1;
                    break;
                }
            }
        }
        Ok(best)
    }
}

fn members(set: Set) -> impl Iterator<Item = u32> {
    let rests = std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(Set::trailing_zeros)
}
