//! One knapsack for each scale. They fill and empty as copies are added to a choice and removed
//! from it.

use num_bigint::BigUint;

use super::scales::{Scale, find_scale};
use crate::boxes::load::Load;
use crate::run::{Limit, Meter};

/// The first scales bound the value. The others only forbid choices, which is cheaper.
const BOUNDING_SCALES: usize = 4;
const MOST_SCALES: usize = 200;

/// A piece with copies that need not be used. Its *rank* is its place among those.
pub struct Spare {
    pub piece: u32,
    pub value: u64,
    pub left: u32,
}

struct Knapsack {
    scale: Scale,
    /// What the choice leaves of the room.
    free: u128,
    /// By rank.
    volumes: Vec<u128>,
    densest_first: Vec<usize>,
}

pub struct Knapsacks {
    /// Without spacing.
    load: Load,
    pub spares: Vec<Spare>,
    taken: Vec<u32>,
    all: Vec<Knapsack>,
    /// It divides every value.
    unit: u64,
}

impl Knapsacks {
    /// They start with the required copies, by their true volume and the scales that leave least value.
    pub fn new(load: Load, spares: Vec<Spare>, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let unit = spares.iter().map(|it| it.value).fold(0, num_integer::gcd).max(1);
        let mut new = Self { load, taken: vec![0; spares.len()], spares, all: Vec::new(), unit };
        new.add(Scale::TRUE);
        if !new.spares.is_empty() {
            let mut ranked = Vec::new();
            find_scale(&new.load, meter, |scale, room, volumes| {
                ranked.push((new.estimate(room, volumes), scale));
                false
            })?;
            meter.add(ranked.len() * 2 * new.spares.len())?;
            ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
            ranked.dedup_by_key(|it| it.0);
            let others = ranked.into_iter().filter(|it| it.1 != Scale::TRUE);
            others.take(BOUNDING_SCALES - 1).for_each(|(_, scale)| new.add(scale));
        }
        Ok(new)
    }

    /// Of the value that fits. It is coarse, so that the unit cannot break a tie.
    fn estimate(&self, room: u128, volumes: &[u128]) -> f32 {
        let priced = |it: &Spare| {
            let value = it.value as f64;
            (volumes[it.piece as usize] as f64 / value, value * f64::from(it.left))
        };
        let mut cheapest_first: Vec<_> = self.spares.iter().map(priced).collect();
        cheapest_first.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut free = self.left_by_required(room, volumes) as f64;
        let earned = |(price, all): (f64, f64)| {
            let value = if price == 0.0 { all } else { all.min(free / price) };
            free -= value * price;
            value
        };
        cheapest_first.into_iter().map(earned).sum::<f64>() as f32
    }

    /// 0 if they do not fit, which their trial then shows.
    fn left_by_required(&self, room: u128, volumes: &[u128]) -> u128 {
        let pieces = self.load.pieces.iter().zip(volumes);
        pieces.map(|(it, &size)| size * u128::from(it.stock.least)).fold(room, u128::saturating_sub)
    }

    /// Passes over a scale that the present choice overflows, or one too many.
    pub fn add(&mut self, scale: Scale) {
        if self.all.len() == MOST_SCALES {
            return;
        }
        let Load { room, ref pieces, .. } = self.load;
        let volumes: Vec<_> = pieces.iter().map(|piece| scale.of_piece(piece, room)).collect();
        let free = self.left_by_required(scale.of_room(room, &self.load.solids()), &volumes);
        let volumes: Vec<_> = self.spares.iter().map(|it| volumes[it.piece as usize]).collect();
        let taken =
            volumes.iter().zip(&self.taken).map(|(size, &copies)| size * u128::from(copies));
        let Some(free) = free.checked_sub(taken.sum()) else { return };
        // A value times a volume can pass 128 bits.
        let cross = |a: usize, b: usize| BigUint::from(volumes[b]) * self.spares[a].value;
        let bounds = self.all.len() < BOUNDING_SCALES;
        let mut densest_first = Vec::from_iter((0..volumes.len()).filter(|_| bounds));
        densest_first.sort_by(|&a, &b| cross(b, a).cmp(&cross(a, b)));
        self.all.push(Knapsack { scale, free, volumes, densest_first });
    }

    pub fn scales(&self) -> Vec<Scale> {
        self.all.iter().map(|it| it.scale).collect()
    }

    /// Bounds on the value of more copies from this rank on: the densest first, and the last in part.
    pub fn most_to_add(&self, from: usize) -> impl Iterator<Item = u64> {
        self.all.iter().take(BOUNDING_SCALES).map(move |knapsack| {
            let (mut free, mut value) = (knapsack.free, 0u128);
            let may_go_in =
                |&&rank: &&usize| rank >= from && knapsack.volumes[rank] <= knapsack.free;
            for &rank in knapsack.densest_first.iter().filter(may_go_in) {
                let (own, size) = (&self.spares[rank], knapsack.volumes[rank]);
                let (copies, each) = (u128::from(own.left), u128::from(own.value));
                if copies * size > free {
                    let whole_copies = || free.div_ceil(size) * each;
                    value += free.checked_mul(each).map_or_else(whole_copies, |it| it / size);
                    break;
                }
                (free, value) = (free - copies * size, value + copies * each);
            }
            u64::try_from(value).map_or(u64::MAX, |value| value - value % self.unit)
        })
    }

    /// Adds a copy of the first rank, from this one on, that the stock and every scale allow.
    pub fn take_from(&mut self, from: usize) -> Option<usize> {
        let rank = (from..self.spares.len()).find(|&rank| {
            self.spares[rank].left > 0 && self.all.iter().all(|it| it.volumes[rank] <= it.free)
        })?;
        self.spares[rank].left -= 1;
        self.taken[rank] += 1;
        self.all.iter_mut().for_each(|it| it.free -= it.volumes[rank]);
        Some(rank)
    }

    pub fn put_back(&mut self, rank: usize) {
        self.spares[rank].left += 1;
        self.taken[rank] -= 1;
        self.all.iter_mut().for_each(|it| it.free += it.volumes[rank]);
    }
}
