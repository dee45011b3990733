//! What one pass of the beam prefers.

use super::cargo::Cargo;
use crate::boxes::volume;

/// What makes one layout better than another, once both have the copies that they must.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Value,
    /// A low centre of gravity.
    Low,
}

#[derive(Clone)]
pub(super) struct Taste {
    pub aim: Aim,
    /// The axes on which a bundle may also go to the far end of its space.
    pub mirrors: [bool; 3],
    /// The space that is nearest to a corner of the room goes first. Each axis counts so many times.
    pub distance: [u64; 3],
    pub most_bundles: usize,
    /// If bundles are joined, the least share of one that is filled.
    pub least_fill: Option<f64>,
    pub overhangs: bool,
    /// What a copy of each piece counts for in the rank of a bundle.
    pub merits: Vec<f64>,
    /// A bundle's rank falls with the number of its layers, to this power.
    pub squatness: f64,
}

/// Volumes, marked down for the pieces that a knapsack would leave out. That takes the pieces of most value
/// for what they use up, until they need the share `reach` of the room or of a total.
pub(super) fn merits_by_value(cargo: &Cargo, reach: f64) -> Vec<f64> {
    let pieces = &cargo.load.pieces;
    let most = Vec::from_iter((0..pieces.len()).map(|piece| f64::from(cargo.most(piece))));
    let of_room = |piece: usize| pieces[piece].volume() as f64 / volume(cargo.load.room) as f64;
    let of_total = |piece: usize| {
        let each = cargo.totals.into_iter().zip(cargo.hefts[piece].takes);
        each.filter_map(|(total, takes)| Some(takes as f64 / total?.max(1) as f64))
            .fold(0.0, f64::max)
    };
    // The mix of the two shares that promises least is the one that binds, by Lagrangian duality.
    let knapsack = |mix: f64| {
        let share = |piece| (1.0 - mix) * of_room(piece) / reach + mix * of_total(piece) + 1e-30;
        let densities =
            Vec::from_iter((0..pieces.len()).map(|it| pieces[it].value as f64 / share(it)));
        let mut order = Vec::from_iter((0..pieces.len()).filter(|&piece| most[piece] > 0.0));
        order.sort_by(|&a, &b| densities[b].total_cmp(&densities[a]));
        let (mut left, mut value, mut last) = (1.0, 0.0, 0.0);
        for piece in order {
            if left > 0.0 && pieces[piece].value > 0 {
                let taken = (most[piece] * share(piece)).min(left);
                (left, value, last) =
                    (left - taken, value + taken * densities[piece], densities[piece]);
            }
        }
        (value, last, densities)
    };
    let mixes = if cargo.totals == [None; 2] { 0..=0 } else { 0..=10 };
    let knapsacks = mixes.map(|tenths| knapsack(f64::from(tenths) / 10.0));
    let (_, last, densities) =
        knapsacks.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a mix");
    let merit = |(piece, density): (usize, f64)| match pieces[piece].stock.least {
        0 => of_room(piece) * (density / last).min(1.0).powi(4).max(1e-6),
        _ => of_room(piece),
    };
    densities.into_iter().enumerate().map(merit).collect()
}

/// Volumes, marked down for the pieces that are light for their size, by this power.
pub(super) fn merits_by_weight(cargo: &Cargo, power: f64) -> Vec<f64> {
    let volumes = cargo.load.pieces.iter().map(|piece| (piece.volume() as f64).max(1.0));
    let densities =
        volumes.clone().zip(&cargo.hefts).map(|(volume, it)| it.takes[0] as f64 / volume);
    let (densest, room) = (densities.clone().fold(1e-30, f64::max), volume(cargo.load.room) as f64);
    volumes
        .zip(densities)
        .map(|(own, it)| own / room * (it / densest).max(0.01).powf(power))
        .collect()
}
