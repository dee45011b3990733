//! Integer weights on sites and kinds, and the bound that they prove.
//!
//! Every move *pays* at least its value: the weights of its sites, and its kind's weight for each
//! copy. The excess is its *slack*. So for every packing, in units of 1 / `scale`,
//!
//! ```text
//! value = total - (weights of uncovered sites) - (slack of its moves) - (weights of unused stock)
//! ```
//!
//! The last three terms are its *loss*, and none is negative. All of this is exact: a packing that
//! just meets a target has a loss exactly equal to the budget, so a rounding error would prune it.

use super::problem::Problem;
use crate::containers::Lists;

/// Weights as real numbers, in units of value. They need not pay for every move.
#[derive(Clone)]
pub(super) struct Prices {
    pub sites: Vec<f64>,
    pub kinds: Vec<f64>,
}

impl Prices {
    /// Each site at the best value per site of a move that covers it.
    pub fn by_area(problem: &Problem) -> Self {
        let mut sites = vec![0f64; problem.site_count];
        for (each, covered) in problem.moves.iter().zip(problem.sites.iter()) {
            let density = each.value as f64 / covered.len() as f64;
            covered
                .iter()
                .for_each(|&site| sites[site as usize] = sites[site as usize].max(density));
        }
        Self { sites, kinds: vec![0.0; problem.stock.len()] }
    }

    /// What a move pays above its value.
    #[inline]
    pub fn slack(&self, problem: &Problem, number: u32) -> f64 {
        let each = problem.moves[number as usize];
        let stock = each.kind().map_or(0.0, |kind| self.kinds[kind] * f64::from(each.copies));
        let sites: f64 = problem.sites[number].iter().map(|&site| self.sites[site as usize]).sum();
        sites + stock - each.value as f64
    }
}

/// Prices at a warm temperature, which tell a promising state better than exact weights do.
#[derive(Clone)]
pub(super) struct Guide {
    pub prices: Prices,
    pub temperature: f64,
}

#[derive(Clone)]
pub(super) struct Weights {
    pub scale: i64,
    pub sites: Vec<i64>,
    pub kinds: Vec<i64>,
    pub total: i64,
}

impl Weights {
    /// Rounds prices up, and raises them until every move is paid for.
    pub fn paying(problem: &Problem, prices: &Prices) -> Self {
        // Divisible by the usual piece sizes, so that weights by area are exact.
        const FINEST: i64 = 720_720 * 16;
        // No price is above this many times the dearest move, and the scale keeps all sums in range.
        const DEAREST: f64 = 64.0;
        let top = problem.moves.iter().map(|each| each.value).max().unwrap_or(1).max(1) as f64;
        let room = problem.room();
        let terms =
            (problem.site_count + 1) as f64 + room.iter().map(|&r| f64::from(r)).sum::<f64>();
        let range = (1u64 << 60) as f64 / terms;
        let scale = ((range / (top * DEAREST)) as i64).clamp(1, FINEST);
        let cap = (top * DEAREST * scale as f64).min(range);
        let round = |price: f64| (price * scale as f64 - 1e-3).clamp(-cap, cap).ceil() as i64;
        let kinds =
            problem.stock.iter().zip(&prices.kinds).zip(room).map(|((stock, &price), room)| {
                match round(price) {
                    weight @ 1.. if stock.most.is_some_and(|most| most <= room) => weight,
                    weight @ ..=0 if (1..=room).contains(&stock.least) => weight,
                    _ => 0,
                }
            });
        let sites = prices.sites.iter().map(|&price| round(price).max(0)).collect();
        let mut weights = Self { scale, sites, kinds: kinds.collect(), total: 0 };
        for number in problem.move_numbers() {
            let debt = -weights.slack(problem, number);
            if debt > 0 {
                let sites = &problem.sites[number];
                let share = (debt as u64).div_ceil(sites.len() as u64) as i64;
                sites.iter().for_each(|&site| weights.sites[site as usize] += share);
            }
        }
        weights.add_up(problem);
        weights
    }

    /// Lowers each site as far as its moves have slack.
    pub fn trim(&mut self, problem: &Problem, moves_by_site: &Lists) {
        let mut slack: Vec<_> = problem.move_numbers().map(|n| self.slack(problem, n)).collect();
        for (weight, moves) in self.sites.iter_mut().zip(moves_by_site.iter()) {
            let spare = moves.iter().map(|&number| slack[number as usize]).fold(*weight, i64::min);
            moves.iter().for_each(|&number| slack[number as usize] -= spare);
            *weight -= spare;
        }
        self.add_up(problem);
    }

    pub fn add_up(&mut self, problem: &Problem) {
        let stock = self.kinds.iter().zip(&problem.stock).map(|(&weight, stock)| {
            weight * i64::from(if weight > 0 { stock.most.unwrap_or(0) } else { stock.least })
        });
        self.total = self.sites.iter().sum::<i64>() + stock.sum::<i64>();
    }

    #[inline]
    pub fn slack(&self, problem: &Problem, number: u32) -> i64 {
        let each = problem.moves[number as usize];
        let stock = each.kind().map_or(0, |kind| self.kinds[kind] * i64::from(each.copies));
        let sites: i64 = problem.sites[number].iter().map(|&site| self.sites[site as usize]).sum();
        sites + stock - each.value as i64 * self.scale
    }

    /// The total in units of value.
    pub fn worth(&self) -> f64 {
        self.total as f64 / self.scale as f64
    }

    /// The most that a packing of at least this value can lose; negative if there is none.
    pub fn budget(&self, target: u64) -> i64 {
        (i128::from(self.total) - i128::from(target) * i128::from(self.scale)).max(-1) as i64
    }

    /// The most that a packing with at least this loss is worth; `None` if there is none.
    pub fn bound(&self, loss: i64) -> Option<u64> {
        u64::try_from(self.total - loss).ok().map(|rest| rest / self.scale as u64)
    }
}

/// The bound that needs no search; `None` if the required copies cannot fit.
pub(super) fn bound_by_area(problem: &Problem) -> Option<u64> {
    let fits = problem.stock.iter().zip(problem.room()).all(|(stock, room)| stock.least <= room);
    Weights::paying(problem, &Prices::by_area(problem)).bound(0).filter(|_| fits)
}
