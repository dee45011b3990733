//! Loads on several boards, by sequential value correction: fill one board after another with the beam,
//! then raise the price of the parts that ended on poorly used boards, and plan again with more work.

use fastrand::Rng;

use super::order::{Order, Plan};
use super::search::{Found, Method};
use crate::boxes::{Laid, Layout};
use crate::instance::Stock;
use crate::run::{Best, Bound, Control, Goal, Limit};
use crate::stow::{Cargo, Stowing, lowered};

/// The work for a board in the second plan, and the factor for each next. The first is greedy.
const FIRST_STEPS: f64 = 100_000.0;
const GROWTH: f64 = 1.15;
/// A board is offered at most so many kinds of part: half of them the dearest, and half at random.
const MOST_OFFERED: usize = 300;
/// The whole number that the dearest copy is worth to the beam.
const TOP_PRICE: f64 = 1e9;

/// Some boards that are loaded alike: their kind, their boxes, and how many there are.
type Pattern = (usize, Layout, u32);

pub(super) struct Fleet<'a> {
    order: &'a Order,
    cargoes: &'a [Cargo],
    random: Rng,
    /// What a copy is worth on a board, as a multiple of what it uses of one.
    prices: Vec<f64>,
    steps: f64,
    /// Whether a board takes no spare copy of a part that has some missing, as a plan has failed by that.
    is_strict: bool,
    /// The plan in the making, with the copies and the boards that it uses.
    plan: Vec<Pattern>,
    used: Vec<u32>,
    mix: Vec<u32>,
    /// A search for each kind that the next board could be.
    trials: Vec<Trial>,
    last: Option<(u64, Vec<Pattern>)>,
}

struct Trial {
    kind: usize,
    /// The parts on offer, which the search numbers from 0.
    parts: Vec<u32>,
    search: Stowing,
    best: Best<Layout>,
    steps: u64,
}

impl<'a> Fleet<'a> {
    pub fn new(order: &'a Order, cargoes: &'a [Cargo], random: Rng) -> Self {
        let (prices, used, mix) =
            (vec![1.0; order.parts.len()], vec![0; order.parts.len()], vec![0; cargoes.len()]);
        let (steps, is_strict, plan, trials, last) = Default::default();
        Self { order, cargoes, random, prices, steps, is_strict, plan, used, mix, trials, last }
    }

    fn left(&self, part: u32) -> Stock {
        self.order.parts[part as usize].stock.after(self.used[part as usize])
    }

    /// The shares of a board's room and of its weight that a copy takes.
    fn shares(&self, kind: usize, part: u32) -> [f64; 2] {
        let (cargo, size) = (&self.cargoes[kind], self.order.parts[part as usize].size);
        let weight = cargo.hefts[part as usize].takes[0] as f64;
        [
            size as f64 / self.order.kinds[kind].room as f64,
            cargo.totals[0].map_or(0.0, |most| weight / most.max(1) as f64),
        ]
    }

    /// What a copy is worth to the plan, whatever its board. One that is missing goes before any other.
    fn worth(&self, part: u32) -> f64 {
        let (own, is_missing) = (&self.order.parts[part as usize], self.left(part).least > 0);
        let largest =
            (0..self.cargoes.len()).max_by_key(|&kind| self.order.kinds[kind].room).unwrap_or(0);
        let uses = self.shares(largest, part).into_iter().sum::<f64>() * self.prices[part as usize];
        if is_missing { uses } else { own.value as f64 * self.prices[part as usize] }
    }

    fn trial(&mut self, kind: usize) -> Option<Trial> {
        let whole = &self.cargoes[kind];
        let parts = (0..self.used.len() as u32)
            .filter(|&it| self.left(it).has(1) && whole.most(it as usize) > 0);
        let mut parts =
            Vec::from_iter(parts.map(|part| (self.left(part).least > 0, self.worth(part), part)));
        parts.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        let material = self.order.parts[parts.first()?.2 as usize].material;
        parts.retain(|it| self.order.parts[it.2 as usize].material == material);
        if parts.len() > MOST_OFFERED {
            self.random.shuffle(&mut parts[MOST_OFFERED / 2..]);
            parts.truncate(MOST_OFFERED);
        }
        let density = |it: &(bool, f64, u32)| it.1 / self.shares(kind, it.2)[0];
        let spare = parts.iter().filter(|it| !it.0).map(density).fold(0.0, f64::max);
        let missing = parts.iter().filter(|it| it.0).map(density).fold(f64::INFINITY, f64::min);
        let discount = if missing.is_finite() && spare > 0.0 { missing / spare / 4.0 } else { 1.0 };
        parts.iter_mut().filter(|it| !it.0).for_each(|it| it.1 *= discount);
        let dearest = parts.iter().map(|it| it.1).fold(1e-300, f64::max);
        let choice = Vec::from_iter(parts.iter().map(|it| (it.2, 0)));
        let hefts = parts.iter().map(|it| whole.hefts[it.2 as usize]).collect();
        let mut cargo =
            Cargo { load: whole.load.with_only(&choice), hefts, pinned: Vec::new(), ..*whole };
        let mut all = Some(0u64);
        for (piece, &(is_missing, worth, part)) in cargo.load.pieces.iter_mut().zip(&parts) {
            let most = if is_missing && self.is_strict {
                Some(self.left(part).least)
            } else {
                self.left(part).most
            };
            (piece.value, piece.stock) =
                ((worth / dearest * TOP_PRICE).ceil() as u64, Stock { least: 0, most });
            all = all.zip(most).map(|(all, most)| all + piece.value * u64::from(most));
        }
        let (search, mut best) = (Stowing::new(cargo, self.random.fork()), Best::new(Goal::Most));
        best.prove(Bound::At(all.unwrap_or(u64::MAX)));
        Some(Trial {
            kind,
            parts: parts.iter().map(|it| it.2).collect(),
            search,
            best,
            steps: 1 + self.steps as u64,
        })
    }

    /// Adds the next board, as often as its pattern can be repeated. It says whether there was one.
    fn add_board(&mut self, control: &Control) -> Result<bool, Limit> {
        if self.trials.is_empty() {
            let kinds = Vec::from_iter(
                (0..self.mix.len()).filter(|&it| self.order.has_more(it, self.mix[it])),
            );
            self.trials = kinds.into_iter().filter_map(|kind| self.trial(kind)).collect();
            control.spend((10 * self.used.len() * self.mix.len()) as u64)?;
        }
        for Trial { search, best, steps, .. } in self.trials.iter_mut().filter(|it| it.steps > 0) {
            let turn = control.phase(u64::MAX).on_one_thread();
            let outcome = if best.is_settled() {
                Ok(())
            } else {
                search.improve(*steps, best, &Best::is_settled, &turn)
            };
            *steps = if outcome.is_ok() { 0 } else { steps.saturating_sub(turn.spent()).max(1) };
            outcome?;
        }
        let mut best = None;
        for Trial { kind, parts, best: found, .. } in std::mem::take(&mut self.trials) {
            let Some(layout) = found.answer().filter(|layout| !layout.is_empty()) else { continue };
            let layout = Layout::from_iter(
                layout.iter().map(|&it| Laid { piece: parts[it.piece as usize], ..it }),
            );
            let own = self.order.kinds[kind];
            let price = if self.order.goal == Goal::Least {
                own.cost as f64 + 1e-9
            } else {
                own.room as f64
            };
            let luck = 1.0 + if self.steps > 0.0 { 0.3 * self.random.f64().powi(2) } else { 0.0 };
            let merit =
                layout.iter().map(|laid| self.worth(laid.piece)).sum::<f64>() / price * luck;
            best = best.filter(|&(most, _, _)| most >= merit).or(Some((merit, kind, layout)));
        }
        let Some((_, kind, layout)) = best else { return Ok(false) };
        let mut needs = foldhash::HashMap::<u32, u32>::default();
        layout.iter().for_each(|laid| *needs.entry(laid.piece).or_default() += 1);
        let mut times = 0;
        while times == 0
            || self.order.has_more(kind, self.mix[kind])
                && needs.iter().all(|(&part, &copies)| self.left(part).has(copies))
                && (needs.keys().any(|&part| self.left(part).least > 0) || self.is_complete())
        {
            needs.iter().for_each(|(&part, copies)| self.used[part as usize] += copies);
            (self.mix[kind], times) = (self.mix[kind] + 1, times + 1);
        }
        self.plan.push((kind, layout, times));
        Ok(true)
    }

    fn is_complete(&self) -> bool {
        (0..self.used.len() as u32).all(|part| self.left(part).least == 0)
    }

    /// Moves each price towards what the part's boards have wasted, and starts the next plan.
    fn correct_prices(&mut self) {
        let mut waste = vec![[0.0; 2]; self.used.len()];
        for (kind, layout, times) in &self.plan {
            let filled = |at: usize| {
                layout.iter().map(|laid| self.shares(*kind, laid.piece)[at]).sum::<f64>()
            };
            let own = (1.0 / filled(0).max(filled(1))).min(2.0);
            for laid in layout.iter() {
                let [sum, copies] = &mut waste[laid.piece as usize];
                (*sum, *copies) = (*sum + own * f64::from(*times), *copies + f64::from(*times));
            }
        }
        for (part, [sum, copies]) in waste.into_iter().enumerate() {
            let Stock { least: missing, .. } = self.left(part as u32);
            let is_required = self.order.parts[part].stock.least > 0;
            let aim = (sum + 3.0 * f64::from(missing)) / (copies + f64::from(missing));
            let aim = if is_required { aim } else { 1.0 } * (0.95 + 0.1 * self.random.f64());
            self.prices[part] = self.prices[part].midpoint(aim);
        }
        self.is_strict |= !self.is_complete();
        self.steps = FIRST_STEPS.max(self.steps * GROWTH);
        self.used.fill(0);
        self.mix.fill(0);
        self.plan.clear();
    }

    fn written(&self, plan: &[Pattern]) -> Plan<Laid> {
        let boards = plan.iter().flat_map(|(kind, layout, times)| {
            let growth = self.cargoes[*kind].load.full_growth();
            let grown = layout.iter().map(|&laid| Laid { block: laid.block.grown(growth), ..laid });
            std::iter::repeat_n((*kind as u32, Vec::from_iter(grown)), *times as usize)
        });
        boards.collect()
    }
}

impl Method<Laid> for Fleet<'_> {
    fn beat(
        &mut self,
        best: Option<(u64, &[u32])>,
        control: &Control,
    ) -> Result<Found<Laid>, Limit> {
        loop {
            while self.add_board(control)? {}
            let values = self
                .order
                .parts
                .iter()
                .zip(&self.used)
                .map(|(part, &used)| part.value * u64::from(used));
            let (score, is_better): (_, fn(&u64, &u64) -> bool) = match self.order.goal {
                Goal::Least => (self.order.cost_of(&self.mix), u64::lt),
                Goal::Most => (values.sum(), u64::gt),
            };
            let gains = self.is_complete() && best.is_none_or(|(best, _)| is_better(&score, &best));
            let found = gains.then(|| Found {
                score,
                mix: self.mix.clone(),
                plan: self.written(&self.plan),
            });
            if gains {
                self.last = Some((score, self.plan.clone()));
            }
            self.correct_prices();
            if let Some(found) = found {
                return Ok(found);
            }
        }
    }

    /// Each load is made low and flat, the last and emptiest first.
    fn tidy(&mut self, score: u64, control: &Control) -> Option<Plan<Laid>> {
        let (_, mut plan) = self.last.take_if(|(own, _)| *own == score)?;
        for (before, (kind, layout, _)) in plan.iter_mut().enumerate().rev() {
            let share = control.share(if before == 0 { 1.0 } else { 0.5 });
            *layout = lowered(&self.cargoes[*kind], layout.to_vec(), &share).into();
        }
        Some(self.written(&plan))
    }
}
