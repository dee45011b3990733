//! Integer weights on sites and resources, and the bound that they prove.
//!
//! Every placement *pays* at least its value: the weights of its sites, and a resource's weight for
//! each unit that it takes. The excess is its *slack*. So for every packing, in units of 1 / `scale`,
//!
//! ```text
//! value = total - (weights of uncovered sites) - (slack of its placements) - (weights of unused stock)
//! ```
//!
//! The last three terms are its *loss*, and none is negative. All of this is exact: a packing that
//! just meets a target has a loss exactly equal to the budget, so a rounding error would prune it.

use crate::containers::Lists;
use crate::instance::{Draw, Instance};
use crate::run::Bound;

/// Weights as real numbers, in units of value. They need not pay for every placement.
#[derive(Clone)]
pub struct Prices {
    pub sites: Vec<f64>,
    pub resources: Vec<f64>,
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
        Self { sites, resources: vec![0.0; instance.stock.len()] }
    }

    /// Each copy at its value and the sites at nothing, if every piece is limited.
    pub fn by_stock(instance: &Instance) -> Option<Self> {
        let mut pieces = vec![0f64; instance.stock.len()];
        for each in &instance.placements {
            let piece = each.piece().filter(|&piece| instance.stock[piece].most.is_some())?;
            pieces[piece] = pieces[piece].max(each.value as f64 / f64::from(each.copies));
        }
        Some(Self { sites: vec![0.0; instance.site_count], resources: pieces })
    }

    /// What a placement pays above its value.
    #[inline]
    pub fn slack(&self, instance: &Instance, number: u32) -> f64 {
        let each = instance.placements[number as usize];
        let price = |draw: Draw| self.resources[draw.resource as usize] * f64::from(draw.amount);
        let stock: f64 = instance.draws(number).map(price).sum();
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
    pub resources: Vec<i64>,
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
        // A resource counts here in lots of its smallest draw, which may be millions of its units.
        let (room, (lots, further_terms)) = (instance.room(), lots(instance));
        let in_lots = room.iter().zip(&lots).map(|(&room, lot)| f64::from(room) / lot);
        let terms = (instance.site_count + 1) as f64 * (1.0 + further_terms) + in_lots.sum::<f64>();
        let range = (1u64 << 60) as f64 / terms;
        let finest = FINEST * lots.iter().copied().fold(1.0, f64::max) as i64;
        let scale = ((range / (top * DEAREST)) as i64).clamp(1, finest);
        let cap = (top * DEAREST * scale as f64).min(range);
        let round =
            |price: f64, cap: f64| (price * scale as f64 - 1e-3).clamp(-cap, cap).ceil() as i64;
        let resources = instance.stock.iter().enumerate().map(|(at, stock)| {
            match round(prices.resources[at], (cap / lots[at]).floor()) {
                weight @ 1.. if stock.most.is_some_and(|most| most <= room[at]) => weight,
                weight @ ..=0 if (1..=room[at]).contains(&stock.least) => weight,
                _ => 0,
            }
        });
        let sites = prices.sites.iter().map(|&price| round(price, cap).max(0)).collect();
        let mut weights = Self { scale, sites, resources: resources.collect(), total: 0 };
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
        let stock = self.resources.iter().zip(&instance.stock).map(|(&weight, stock)| {
            weight * i64::from(if weight > 0 { stock.most.unwrap_or(0) } else { stock.least })
        });
        self.total = self.sites.iter().sum::<i64>() + stock.sum::<i64>();
    }

    #[inline]
    pub fn slack(&self, instance: &Instance, number: u32) -> i64 {
        let each = instance.placements[number as usize];
        let weight = |draw: Draw| self.resources[draw.resource as usize] * i64::from(draw.amount);
        let stock: i64 = instance.draws(number).map(weight).sum();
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

/// The smallest draw on each further resource, and 1 for a piece. Then the most such lots that one
/// placement takes of resources with a least, whose weights its sites may have to make up for.
fn lots(instance: &Instance) -> (Vec<f64>, f64) {
    let mut smallest = vec![None; instance.stock.len()];
    for draw in instance.further.all() {
        let smallest = &mut smallest[draw.resource as usize];
        *smallest = Some(draw.amount.min(smallest.unwrap_or(u32::MAX)));
    }
    let lots: Vec<_> = smallest.into_iter().map(|lot| f64::from(lot.unwrap_or(1))).collect();
    let taken = |number: u32| -> f64 {
        let draws = instance.further[number].iter();
        let required = draws.filter(|draw| instance.stock[draw.resource as usize].least > 0);
        required.map(|draw| f64::from(draw.amount) / lots[draw.resource as usize]).sum()
    };
    let drawing = instance.placement_numbers().take_while(|_| !instance.further.is_empty());
    let most = drawing.map(taken).fold(0.0, f64::max);
    (lots, most)
}
