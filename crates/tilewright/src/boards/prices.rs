//! Finds a bound for a group of pieces: a price for each, and a proof of the highest total price
//! that each kind of board can hold.

use tilewright_engine::boards::{
    Order, Patterns, best_scale, least_cost, most_by_cuts, most_value,
};
use tilewright_engine::boxes::Load;
use tilewright_engine::boxes::corners::Scale;
use tilewright_engine::run::{Bound, Control, Goal, Meter};
use tilewright_model::boxes::proof::Choices;
use tilewright_model::limits::MAX_VALUE;
use tilewright_model::proof::{Prices, Step};
use tilewright_model::{Puzzle, Solution, millionths};

use super::yard::{Tables, Yard};
use crate::compile::CompiledLoad;
use crate::job::{Job, internal};
use crate::options::Options;
use crate::run::Halt;

/// In turn, the linear programme prices the parts that take at least one in so many of the largest board.
const SMALLEST_PRICED: [u128; 7] = [5, 8, 12, 18, 27, 40, 80];
const MOST_PRICED: usize = 150;
/// With more pieces than this, a search proves nothing of a board that its area does not.
const MOST_TO_SEARCH: usize = 40;

pub(super) struct Pricer<'a> {
    yard: &'a Yard,
    pieces: Vec<usize>,
    order: Order,
    pub bound: Bound,
    pub proof: Prices,
    /// The linear programme at work, and how many were given up.
    patterns: Option<Patterns<'a>>,
    given_up: usize,
}

/// The most that a board holds in some prices, with the proof.
type Capacity = (u64, Option<Step>);

impl<'a> Pricer<'a> {
    /// With the bounds that need no search.
    pub fn new(yard: &'a Yard, pieces: Vec<usize>, job: &Job<'_>) -> Result<Self, Halt> {
        let (order, proof) =
            (yard.order_of(&pieces), Prices { pieces: Vec::new(), boards: Vec::new() });
        let bound = Bound::At(if order.goal == Goal::Most { u64::MAX } else { 0 });
        let mut pricer = Self { yard, pieces, order, bound, proof, patterns: None, given_up: 0 };
        let job = &job.under(job.control.without_limits());
        let at_a_glance = |plain: &Puzzle, _| match yard.tables {
            Tables::Boxes(_) => by_volume(plain),
            Tables::Cells(_) => by_search(plain, None, job).map(|(capacity, _)| capacity),
        };
        if let Some(misfit) = pricer.misfit() {
            pricer.try_prices(&pricer.prices(|piece| u128::from(piece == misfit)), at_a_glance)?;
        }
        pricer.try_prices(&pricer.areas(), at_a_glance)?;
        if yard.kinds.iter().any(|kind| kind.board().max_weight().is_some()) {
            let weight = |piece: usize| yard.puzzle.pieces()[piece].weight().map_or(0, millionths);
            pricer.try_prices(&pricer.prices(|piece| weight(piece).into()), at_a_glance)?;
        }
        Ok(pricer)
    }

    /// A piece that must be placed and fits no board.
    pub fn misfit(&self) -> Option<usize> {
        let is_needed = |&piece: &usize| self.order.parts[piece].stock.least > 0;
        self.pieces
            .iter()
            .copied()
            .filter(is_needed)
            .find(|&piece| !(0..self.yard.kinds.len()).any(|kind| self.yard.fits(piece, kind)))
    }

    /// One attempt at a better bound than now, and at most as good as `best`. Later rounds try harder.
    pub fn improve(
        &mut self,
        round: u32,
        best: Option<u64>,
        steps: u64,
        job: &Job<'_>,
    ) -> Result<(), Halt> {
        let (yard, is_few) = (self.yard, self.pieces.len() <= MOST_TO_SEARCH);
        let boxes = if let Tables::Boxes(boxes) = &yard.tables {
            Some(boxes).filter(|it| it.is_exact)
        } else {
            None
        };
        let usable = Vec::from_iter(
            (0..yard.kinds.len()).filter(|&it| self.order.kinds[it].count != Some(0)),
        );
        let values = self.prices(|piece| self.order.parts[piece].value.into());
        if round == 0 && yard.puzzle.is_sawn() && is_few {
            let prices = if self.order.goal == Goal::Most { values.clone() } else { self.areas() };
            self.try_prices(&prices, |plain, _| by_cuts(plain, &job.control.phase(40 * steps)))?;
        }
        if let (0, Goal::Least, Some(boxes), &[kind]) = (round, self.order.goal, boxes, &usable[..])
        {
            self.try_scale(&boxes.loads[kind], &job.control.phase(40 * steps))?;
        }
        let each = steps / usable.len().max(1) as u64;
        match (self.order.goal, boxes) {
            _ if self.bound.value().is_none_or(|bound| Some(bound) == best) => Ok(()),
            (Goal::Most, _) => {
                self.try_prices(&values, |plain, _| Ok(by_search(plain, Some(each), job)?.0))
            }
            (Goal::Least, Some(boxes)) => {
                self.try_patterns(&boxes.loads, each, &job.under(job.control.phase(2 * steps)))
            }
            (Goal::Least, None) => {
                self.try_prices(&self.areas(), |plain, _| Ok(by_search(plain, Some(each), job)?.0))
            }
        }
    }

    /// In whole numbers up to the limit of a value.
    fn prices(&self, size: impl Fn(usize) -> u128) -> Vec<u64> {
        let unit = self.pieces.iter().map(|&it| size(it)).fold(0, num_integer::gcd).max(1);
        let unit = unit
            * self
                .pieces
                .iter()
                .map(|&it| size(it) / unit)
                .fold(1, u128::max)
                .div_ceil(MAX_VALUE.into());
        let mut prices = vec![0; self.order.parts.len()];
        self.pieces.iter().for_each(|&piece| prices[piece] = size(piece).div_ceil(unit) as u64);
        prices
    }

    fn areas(&self) -> Vec<u64> {
        self.prices(|piece| self.order.parts[piece].size)
    }

    /// Keeps the bound from these prices if it says more. `capacity` gets the priced puzzle on a kind, and that kind.
    fn try_prices(
        &mut self,
        prices: &[u64],
        mut capacity: impl FnMut(&Puzzle, usize) -> Result<Capacity, Halt>,
    ) -> Result<(), Halt> {
        let is_unpriced = |&piece: &usize| {
            prices[piece] == 0
                && self.order.parts[piece].stock.most.is_none()
                && self.order.parts[piece].value > 0
        };
        let (mut capacities, mut boards) = (Vec::new(), Vec::new());
        for (kind, number) in self.yard.kinds.iter().zip(0..) {
            let (plain, _) = self
                .yard
                .puzzle
                .priced_on(kind, |piece| (prices[piece], self.order.parts[piece].stock.most))?;
            let is_idle =
                kind.count() == Some(0) || plain.pieces().iter().all(|it| it.count() == Some(0));
            let (holds, step) = match if is_idle { Ok((0, None)) } else { capacity(&plain, number) }
            {
                Err(Halt::Limit(_)) => return Ok(()),
                outcome => outcome?,
            };
            capacities.push(holds);
            boards.push(step);
        }
        // The verifier knows the puzzle's counts of boards, and not that a kind is of no use.
        let order = Order { kinds: self.yard.order.kinds.clone(), ..self.order.clone() };
        let bound = (if order.goal == Goal::Least { least_cost } else { most_value })(
            &order,
            prices,
            &capacities,
        );
        let is_checkable = bound == Bound::Impossible || !self.pieces.iter().any(is_unpriced);
        if is_checkable && (self.proof.boards.is_empty() || bound.says_more(order.goal, self.bound))
        {
            let pieces = self.pieces.iter().map(|&piece| (piece as u32, prices[piece])).collect();
            (self.bound, self.proof) = (bound, Prices { pieces, boards });
        }
        Ok(())
    }

    fn try_scale(&mut self, load: &Load, control: &Control) -> Result<(), Halt> {
        let own = self.pieces.iter().map(|&it| (it as u32, self.order.parts[it].stock.least));
        let needed = load.with_only(&Vec::from_iter(own.filter(|&(_, copies)| copies > 0)));
        let Some(scale) =
            best_scale(&needed, &mut Meter::new(control)).ok().filter(|&it| it != Scale::TRUE)
        else {
            return Ok(());
        };
        let size = |piece: usize| scale.of_piece(&load.pieces[piece], load.room);
        let prices = self.prices(size);
        // No piece gives more of its price for its size than the best does.
        let room = scale.of_room(load.room, &load.solids());
        let most = self
            .pieces
            .iter()
            .filter_map(|&it| room.checked_mul(prices[it].into())?.checked_div(size(it)))
            .max();
        let most = most.and_then(|most| u64::try_from(most).ok());
        let scales = vec![scale.0.map(|ruler| [ruler.least, ruler.step])];
        let step =
            Step::Choices(Box::new(Choices { most, layers: None, scales, misfits: Vec::new() }));
        let (yard, pieces) = (self.yard, self.pieces.clone());
        self.try_prices(&prices, |plain, kind| {
            match most.filter(|_| pieces.iter().any(|&it| yard.fits(it, kind))) {
                Some(most) => Ok((most, Some(step.clone()))),
                None => by_volume(plain),
            }
        })
    }

    /// Prices only the larger parts, as the small ones make a proof long and add little.
    fn try_patterns(&mut self, loads: &'a [Load], steps: u64, job: &Job<'_>) -> Result<(), Halt> {
        let largest = self.order.kinds.iter().map(|kind| kind.room).fold(0, u128::max);
        while let (Some(bound), Some(share)) =
            (self.bound.value(), SMALLEST_PRICED.get(self.given_up))
        {
            let is_priced = |&&it: &&usize| {
                self.order.parts[it].stock.least > 0 && self.order.parts[it].size * share >= largest
            };
            let parts = Vec::from_iter(self.pieces.iter().filter(is_priced).map(|&it| it as u32));
            if parts.len() > MOST_PRICED {
                break;
            }
            let fresh = || Patterns::new(self.order.clone(), loads, parts, job.control.random(0));
            let mut patterns = self.patterns.take().unwrap_or_else(fresh);
            let useless = bound as f64 * (1.0 + 1e-6);
            if patterns.improve(useless, &job.control).is_ok() && patterns.cost() > useless {
                let names: foldhash::HashMap<_, _> =
                    self.yard.puzzle.pieces().iter().map(|it| it.name()).zip(0..).collect();
                self.try_prices(&patterns.prices(), |plain, kind| {
                    let (capacity, best) = by_search(plain, Some(steps), job)?;
                    patterns.add(kind, best.placements().iter().map(|it| names[it.piece()]));
                    Ok(capacity)
                })?;
            }
            if patterns.cost() > self.bound.value().map_or(f64::MAX, |it| it as f64 * (1.0 + 1e-6))
            {
                self.patterns = Some(patterns);
                break;
            }
            self.given_up += 1;
        }
        Ok(())
    }
}

fn loaded(plain: &Puzzle) -> Result<CompiledLoad, Halt> {
    Ok(CompiledLoad::new(
        plain,
        plain.boxing().ok_or_else(|| internal("a board of boxes had none"))?,
    )?)
}

fn by_volume(plain: &Puzzle) -> Result<Capacity, Halt> {
    let loaded = loaded(plain)?;
    let (bound, step) = loaded.bound();
    Ok((loaded.total(bound.value().unwrap_or(0)), Some(step)))
}

fn by_cuts(plain: &Puzzle, control: &Control) -> Result<Capacity, Halt> {
    let CompiledLoad { load, value_unit, .. } = loaded(plain)?;
    let (most, by_volume) = (
        most_by_cuts(&load.grown(load.full_growth()), &mut Meter::new(control))?,
        by_volume(plain)?,
    );
    let most = most.map(|most| most.saturating_mul(value_unit)).filter(|&most| most < by_volume.0);
    Ok(most.map_or(by_volume, |most| (most, Some(Step::Cuts))))
}

/// What `pack` proves of the board within so many steps, or else at a glance, and its best packing.
fn by_search(
    plain: &Puzzle,
    steps: Option<u64>,
    job: &Job<'_>,
) -> Result<(Capacity, Solution), Halt> {
    let options = Options::for_part().certificate(true).first(steps.is_none());
    let job = job.part(&options, job.control.phase(steps.unwrap_or(u64::MAX)));
    let mut best = crate::loads::afresh(&plain.weightless(true), &job)?;
    let capacity = best.bound.zip(best.proof.take()).map(|(most, step)| (most, Some(step)));
    Ok((capacity.ok_or(Halt::Limit(tilewright_engine::run::Limit::Work))?, best))
}
