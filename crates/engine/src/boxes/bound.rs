//! Bounds that need no list of placements.

use num_bigint::BigUint;

use super::load::{AXES, BoxPiece, Load, volume};
use super::stops::Stops;
use crate::run::Bound;

/// The bound from the volume of the room, and the axes on which that was shrunk to the largest sum that fits.
pub fn bound_by_volume(load: &Load) -> (Bound, [bool; 3]) {
    bound_by_weight(load, None)
}

/// The same, and no more than what a total weight allows, where each piece has its weight.
pub fn bound_by_weight(load: &Load, weights: Option<(u128, &[u64])>) -> (Bound, [bool; 3]) {
    // With several growths boxes may meet at their corners, so none can be counted on.
    let load = load.grown(if let [only] = load.growths[..] { only } else { [0; 3] });
    let shrunk =
        AXES.map(|axis| Stops::new(&load, axis).map(|stops| stops.before(load.room[axis])));
    let room = AXES.map(|axis| shrunk[axis].unwrap_or(load.room[axis]));
    (
        most_value(&load, room, weights).map_or(Bound::Impossible, Bound::At),
        shrunk.map(|side| side.is_some()),
    )
}

fn most_value(load: &Load, room: [i64; 3], weights: Option<(u128, &[u64])>) -> Option<u64> {
    let solids = Load { room, ..load.with_only(&[]) }.solids();
    let free = volume(room) - solids.iter().map(|block| volume(block.size())).sum::<u128>();
    let (mut by_volume, mut by_weight) = (Vec::new(), Vec::new());
    for (at, piece) in load.pieces.iter().enumerate() {
        let (total, weight) = weights.map_or((0, 0), |(total, each)| (total, each[at].into()));
        let fitting =
            piece.forms.first().map_or(0, |_| most_copies(piece, room).min(free / piece.volume()));
        let limits = [piece.stock.most.map(u128::from), total.checked_div(weight)];
        let spare = limits
            .into_iter()
            .flatten()
            .fold(fitting, u128::min)
            .checked_sub(piece.stock.least.into())?;
        if !piece.forms.is_empty() {
            by_volume.push((piece, piece.volume(), spare));
            by_weight.push((piece, weight, spare));
        }
    }
    let by_weight = weights.map_or(Some(u64::MAX), |(total, _)| densest_first(total, by_weight));
    Some(densest_first(free, by_volume)?.min(by_weight?))
}

/// The value of the required copies, then of the densest, and of the last of them in part. Each piece has
/// what a copy takes of the `space`, and its spare copies. A value times a volume can pass 128 bits.
fn densest_first(mut space: u128, mut pieces: Vec<(&BoxPiece, u128, u128)>) -> Option<u64> {
    let (mut value, mut unit) = (BigUint::ZERO, 0);
    for &(piece, size, spare) in &pieces {
        let sure = u128::from(piece.stock.least) + if size == 0 { spare } else { 0 };
        space = space.checked_sub(sure * size)?;
        value += BigUint::from(sure) * piece.value;
        unit = num_integer::gcd(unit, piece.value);
    }
    pieces.retain(|&(_, size, _)| size > 0);
    pieces.sort_by(|a, b| (BigUint::from(b.0.value) * a.1).cmp(&(BigUint::from(a.0.value) * b.1)));
    for (piece, size, spare) in pieces {
        let taken = space.min(spare * size);
        space -= taken;
        value += BigUint::from(taken) * piece.value / size;
    }
    Some(u64::try_from(value).map_or(u64::MAX, |value| value - value % unit.max(1)))
}

/// The most boxes that any layout can have.
pub fn most_boxes(load: &Load) -> u64 {
    let counting = load.pieces.iter().map(|piece| BoxPiece { value: 1, ..piece.clone() }).collect();
    bound_by_volume(&Load { pieces: counting, ..load.clone() }).0.value().unwrap_or(0)
}

/// Barnes' bound, for a piece that always has one height. Each copy then crosses exactly one of the
/// planes at multiples of that height, and there it is a bundle of bars of either of its sides.
/// Bars of length `n` cover each of `n` diagonal colours once, which fixes a least waste.
fn most_copies(piece: &BoxPiece, room: [i64; 3]) -> u128 {
    let [long, short, height] = piece.forms[0];
    if piece.forms.iter().any(|form| form[2] != height) {
        return u128::MAX;
    }
    let waste = |bar: i64| {
        let (r, s) = (room[0] % bar, room[1] % bar);
        (r * s).min((bar - r) * (bar - s))
    };
    let in_a_plane = (room[0] * room[1] - waste(long).max(waste(short))) / (long * short);
    in_a_plane as u128 * (room[2] / height) as u128
}
