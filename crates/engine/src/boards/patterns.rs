//! Finds prices from the linear programme over cutting patterns (Gilmore and Gomory). It covers the
//! copies at the least cost with fractions of boards, each laid out in a known pattern. Under its
//! dual prices, no known pattern is worth more than its board costs. The prices are only a
//! suggestion: a bound also needs a proof of each board's capacity under them.

use fastrand::Rng;

use super::order::{Kind, Order, Part};
use super::search::{Method, Rebuilder};
use super::spaces::Free;
use crate::boxes::Load;
use crate::instance::Stock;
use crate::run::{Control, Goal, Limit};

/// What the dearest board costs in whole prices.
const SCALE: f64 = 100_000.0;
/// A pattern counts if it is worth this much more than its board.
const MARGIN: f64 = 1.002;
/// The work of a search for a pattern, and of the one that gives up.
const STEPS: [u64; 2] = [20_000, 400_000];

/// The revised simplex method, with the inverse of its basis in full.
pub struct Patterns<'a> {
    order: Order,
    loads: &'a [Load],
    /// The part of each row.
    parts: Vec<u32>,
    inverse: Vec<Vec<f64>>,
    /// For each column of the basis, how often it is used and what it costs.
    amounts: Vec<f64>,
    costs: Vec<f64>,
    /// Each with its cost, and its copies for each row.
    known: Vec<(f64, Vec<f64>)>,
    random: Rng,
}

impl<'a> Patterns<'a> {
    /// Only `parts` get a price. `loads` has each kind of board, with no spacing.
    pub fn new(order: Order, loads: &'a [Load], parts: Vec<u32>, random: Rng) -> Self {
        let rows = parts.len();
        let unit = |row| Vec::from_iter((0..rows).map(|column| f64::from(row == column)));
        let amounts = parts.iter().map(|&it| order.parts[it as usize].stock.least.into()).collect();
        let (inverse, costs) = ((0..rows).map(unit).collect(), vec![1.0; rows]);
        Self { order, loads, parts, inverse, amounts, costs, known: Vec::new(), random }
    }

    /// As a share of the dearest kind's.
    fn cost_of(&self, kind: usize) -> f64 {
        self.order.kinds[kind].cost as f64 / self.dearest()
    }

    fn dearest(&self) -> f64 {
        self.order.kinds.iter().map(|kind| kind.cost).fold(1, u64::max) as f64
    }

    /// The cost of the fractional plan, which no bound from these parts can pass.
    pub fn cost(&self) -> f64 {
        self.dearest()
            * self.amounts.iter().zip(&self.costs).map(|(amount, cost)| amount * cost).sum::<f64>()
    }

    fn duals(&self) -> Vec<f64> {
        let mut duals = vec![0.0; self.parts.len()];
        for (row, cost) in self.inverse.iter().zip(&self.costs) {
            duals.iter_mut().zip(row).for_each(|(dual, entry)| *dual += cost * entry);
        }
        duals
    }

    /// The price of every part of the order.
    pub fn prices(&self) -> Vec<u64> {
        let mut prices = vec![0; self.order.parts.len()];
        for (&part, dual) in self.parts.iter().zip(self.duals()) {
            prices[part as usize] = (dual.min(1.0) * SCALE).round() as u64;
        }
        prices
    }

    /// Learns that a board of this kind holds these copies.
    pub fn add(&mut self, kind: usize, copies: impl Iterator<Item = u32>) {
        let mut column = vec![0.0; self.parts.len()];
        copies
            .filter_map(|part| self.parts.iter().position(|&it| it == part))
            .for_each(|row| column[row] += 1.0);
        self.known.push((self.cost_of(kind), column));
    }

    /// Adds patterns until it finds no better one, or until the cost is no more than `useless`.
    pub fn improve(&mut self, useless: f64, control: &Control) -> Result<(), Limit> {
        let mut effort = 0;
        while effort < STEPS.len() {
            while self.pivot() {
                control.spend(
                    ((self.known.len() + 2 * self.parts.len()) * self.parts.len() / 16) as u64,
                )?;
            }
            if self.cost() <= useless {
                break;
            }
            let (before, prices) = (self.known.len(), self.prices());
            let any_is_endless = self.order.kinds.iter().any(|kind| kind.count.is_none());
            // A few cheap offcuts must not set the prices for all.
            let counts = |&kind: &usize| {
                self.order.kinds[kind].count.is_none_or(|count| count > 0 && !any_is_endless)
            };
            for kind in Vec::from_iter((0..self.loads.len()).filter(counts)) {
                self.look_for_patterns(kind, &prices, &control.phase(STEPS[effort]));
            }
            control.check()?;
            effort = if self.known.len() > before { 0 } else { effort + 1 };
        }
        Ok(())
    }

    fn look_for_patterns(&mut self, kind: usize, prices: &[u64], control: &Control) {
        let part = |(part, &value): (&Part, &u64)| Part {
            stock: Stock { least: 0, most: Some(if value > 0 { part.stock.least } else { 0 }) },
            value,
            ..*part
        };
        let parts = self.order.parts.iter().zip(prices).map(part).collect();
        let order = Order {
            parts,
            kinds: vec![Kind { count: Some(1), ..self.order.kinds[kind] }],
            goal: Goal::Most,
        };
        let mut search =
            Rebuilder::new(&order, vec![Free::new(&self.loads[kind])], self.random.fork());
        let mut to_beat = (self.cost_of(kind) * SCALE * MARGIN) as u64;
        let mut control = control.clone();
        while let Ok(found) = search.beat(Some((to_beat, &[])), &control) {
            self.add(kind, found.plan.iter().flat_map(|(_, all)| all).map(|laid| laid.piece));
            (to_beat, control) = (found.score, control.phase(STEPS[0] / 4));
        }
    }

    /// Brings in the column that saves most, if any does: a known pattern, or a spare copy.
    fn pivot(&mut self) -> bool {
        let (duals, dot) =
            (self.duals(), |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>());
        let spare = duals
            .iter()
            .position(|&dual| dual < -1e-9)
            .map(|row| (0.0, Vec::from_iter((0..duals.len()).map(|it| -f64::from(it == row)))));
        let savings =
            self.known.iter().map(|it| (dot(&duals, &it.1) - it.0, it)).filter(|it| it.0 > 1e-9);
        let best = || savings.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it.clone());
        let Some((cost, column)) = spare.or_else(best) else { return false };
        let direction = Vec::from_iter(self.inverse.iter().map(|row| dot(row, &column)));
        // Ties are broken by chance, against cycling.
        let ratio =
            |row: usize| ((self.amounts[row] + 1e-9 * self.random.f64()) / direction[row], row);
        let ratios = (0..duals.len()).filter(|&row| direction[row] > 1e-7).map(ratio);
        let Some((_, leaving)) = ratios.min_by(|a, b| a.0.total_cmp(&b.0)) else { return false };
        self.inverse[leaving].iter_mut().for_each(|entry| *entry /= direction[leaving]);
        self.amounts[leaving] /= direction[leaving];
        self.costs[leaving] = cost;
        let (pivot_row, amount) = (self.inverse[leaving].clone(), self.amounts[leaving]);
        for (row, &factor) in
            direction.iter().enumerate().filter(|&(row, &it)| row != leaving && it != 0.0)
        {
            self.inverse[row]
                .iter_mut()
                .zip(&pivot_row)
                .for_each(|(entry, by)| *entry -= factor * by);
            self.amounts[row] = (self.amounts[row] - factor * amount).max(0.0);
        }
        true
    }
}
