//! Bounds that need no list of placements.

use num_bigint::BigUint;

use super::load::{AXES, BoxPiece, Load, volume};
use super::stops::Stops;
use crate::run::Bound;

/// The bound from the volume of the room, and the axes on which that was shrunk to the largest sum that fits.
pub fn bound_by_volume(load: &Load) -> (Bound, [bool; 3]) {
    // With several growths boxes may meet at their corners, so none can be counted on.
    let load = load.grown(if let [only] = load.growths[..] { only } else { [0; 3] });
    let shrunk =
        AXES.map(|axis| Stops::new(&load, axis).map(|stops| stops.before(load.room[axis])));
    let room = AXES.map(|axis| shrunk[axis].unwrap_or(load.room[axis]));
    (most_value(&load, room), shrunk.map(|side| side.is_some()))
}

fn most_value(load: &Load, room: [i64; 3]) -> Bound {
    let solids = Load { room, ..load.with_only(&[]) }.solids();
    let free = volume(room) - solids.iter().map(|block| volume(block.size())).sum::<u128>();
    let (mut space, mut value, mut optional) = (free, 0, Vec::new());
    for piece in &load.pieces {
        let Some(&form) = piece.forms.first() else {
            if piece.stock.least > 0 {
                return Bound::Impossible;
            }
            continue;
        };
        let (least, size) = (u128::from(piece.stock.least), volume(form));
        let fitting = most_copies(piece, room).min(free / size);
        let most = piece.stock.most.map_or(fitting, |most| fitting.min(most.into()));
        if least > most || least * size > space {
            return Bound::Impossible;
        }
        (space, value) = (space - least * size, value + least * u128::from(piece.value));
        optional.push((u128::from(piece.value), size, most - least));
    }
    // The densest first, and the last of them in part. A value times a volume can pass 128 bits.
    optional.sort_by(|a, b| (BigUint::from(b.0) * a.1).cmp(&(BigUint::from(a.0) * b.1)));
    let mut value = BigUint::from(value);
    for (worth, size, copies) in optional {
        let taken = space.min(copies * size);
        space -= taken;
        value += BigUint::from(taken) * worth / size;
    }
    let in_use = load.pieces.iter().filter(|piece| !piece.forms.is_empty());
    let unit = in_use.map(|piece| piece.value).fold(0, num_integer::gcd).max(1);
    Bound::At(u64::try_from(value).map_or(u64::MAX, |value| value - value % unit))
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
