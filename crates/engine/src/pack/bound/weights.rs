//! Integer weights on sites and pieces, and the bound that they prove.
//!
//! Every placement *pays* at least its value: the weights of its sites, and its piece's weight for each
//! copy. The excess is its *slack*. So for every packing, in units of 1 / `scale`,
//!
//! ```text
//! value = total - (weights of uncovered sites) - (slack of its placements) - (weights of unused stock)
//! ```
//!
//! The last three terms are its *loss*, and none is negative. All of this is exact: a packing that
//! just meets a target has a loss exactly equal to the budget, so a rounding error would prune it.

use crate::containers::Lists;
use crate::instance::Instance;
use crate::run::Bound;

/// Weights as real numbers, in units of value. They need not pay for every placement.
#[derive(Clone)]
pub struct Prices {
    pub sites: Vec<f64>,
    pub pieces: Vec<f64>,
}

impl Prices {
    /// Each site at the best value per site of a placement that covers it.
    pub fn by_area(instance: &Instance) -> Self {
        let mut sites = vec![0f64; instance.site_count];
        for number in instance.placement_numbers() {
            let (_, covered) = instance.gain(number);
            let density = instance.placements[number as usize].value as f64 / covered.len() as f64;
            covered
                .iter()
                .for_each(|&site| sites[site as usize] = sites[site as usize].max(density));
        }
        Self { sites, pieces: vec![0.0; instance.stock.len()] }
    }

    /// Each copy at its value and the sites at nothing, if every piece is limited.
    pub fn by_stock(instance: &Instance) -> Option<Self> {
        let mut pieces = vec![0f64; instance.stock.len()];
        for each in &instance.placements {
            let piece = each.piece().filter(|&piece| instance.stock[piece].most.is_some())?;
            pieces[piece] = pieces[piece].max(each.value as f64 / f64::from(each.copies));
        }
        Some(Self { sites: vec![0.0; instance.site_count], pieces })
    }

    /// What a placement pays above its value.
    #[inline]
    pub fn slack(&self, instance: &Instance, number: u32) -> f64 {
        let each = instance.placements[number as usize];
        let stock = each.piece().map_or(0.0, |piece| self.pieces[piece] * f64::from(each.copies));
        let sites: f64 = instance.sites[number].iter().map(|&site| self.sites[site as usize]).sum();
        sites + stock - each.value as f64
    }
}

/// Prices at a warm temperature, which tell a promising state better than exact weights do.
#[derive(Clone)]
pub struct Guide {
    pub prices: Prices,
    pub temperature: f64,
}

#[derive(Clone)]
pub struct Weights {
    pub scale: i64,
    pub sites: Vec<i64>,
    pub pieces: Vec<i64>,
    pub total: i64,
}

impl Weights {
    /// Rounds prices up, and raises them until every placement is paid for.
    pub fn paying(instance: &Instance, prices: &Prices) -> Self {
        // Divisible by the usual piece sizes, so that weights by area are exact.
        const FINEST: i64 = 720_720 * 16;
        // No price is above this many times the dearest placement, and the scale keeps all sums in range.
        const DEAREST: f64 = 64.0;
        let top =
            instance.placements.iter().map(|each| each.value).max().unwrap_or(1).max(1) as f64;
        let room = instance.room();
        let terms =
            (instance.site_count + 1) as f64 + room.iter().map(|&r| f64::from(r)).sum::<f64>();
        let range = (1u64 << 60) as f64 / terms;
        let scale = ((range / (top * DEAREST)) as i64).clamp(1, FINEST);
        let cap = (top * DEAREST * scale as f64).min(range);
        let round = |price: f64| (price * scale as f64 - 1e-3).clamp(-cap, cap).ceil() as i64;
        let pieces =
            instance.stock.iter().zip(&prices.pieces).zip(room).map(|((stock, &price), room)| {
                match round(price) {
                    weight @ 1.. if stock.most.is_some_and(|most| most <= room) => weight,
                    weight @ ..=0 if (1..=room).contains(&stock.least) => weight,
                    _ => 0,
                }
            });
        let sites = prices.sites.iter().map(|&price| round(price).max(0)).collect();
        let mut weights = Self { scale, sites, pieces: pieces.collect(), total: 0 };
        for number in instance.placement_numbers() {
            let debt = -weights.slack(instance, number);
            if debt > 0 {
                let sites = &instance.sites[number];
                let share = (debt as u64).div_ceil(sites.len() as u64) as i64;
                sites.iter().for_each(|&site| weights.sites[site as usize] += share);
            }
        }
        weights.add_up(instance);
        weights
    }

    /// Lowers each site as far as its placements have slack.
    pub fn trim(&mut self, instance: &Instance, placements_by_site: &Lists) {
        let mut slack: Vec<_> =
            instance.placement_numbers().map(|n| self.slack(instance, n)).collect();
        for (weight, placements) in self.sites.iter_mut().zip(placements_by_site.iter()) {
            let spare =
                placements.iter().map(|&number| slack[number as usize]).fold(*weight, i64::min);
            placements.iter().for_each(|&number| slack[number as usize] -= spare);
            *weight -= spare;
        }
        self.add_up(instance);
    }

    pub fn add_up(&mut self, instance: &Instance) {
        let stock = self.pieces.iter().zip(&instance.stock).map(|(&weight, stock)| {
            weight * i64::from(if weight > 0 { stock.most.unwrap_or(0) } else { stock.least })
        });
        self.total = self.sites.iter().sum::<i64>() + stock.sum::<i64>();
    }

    #[inline]
    pub fn slack(&self, instance: &Instance, number: u32) -> i64 {
        let each = instance.placements[number as usize];
        let stock = each.piece().map_or(0, |piece| self.pieces[piece] * i64::from(each.copies));
        let sites: i64 = instance.sites[number].iter().map(|&site| self.sites[site as usize]).sum();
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

    /// The most that a packing with at least this loss is worth.
    pub fn bound(&self, loss: i64) -> Bound {
        let rest = u64::try_from(self.total - loss);
        rest.map_or(Bound::Impossible, |rest| Bound::At(rest / self.scale as u64))
    }
}
