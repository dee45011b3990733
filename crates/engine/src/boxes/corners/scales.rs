//! Dual feasible functions. Each gives new lengths to the boxes and the room, such that lengths
//! which fitted in a row still fit. The boxes of any layout then still fit by volume (Fekete and
//! Schepers), and the rescaled volumes often give a stronger bound than the true ones. For example,
//! a box that is longer than a third of the room may count as half of it, so three do not fit in a
//! row.

use std::cmp::Reverse;

use crate::boxes::load::{AXES, Block, BoxPiece, Load};
use crate::boxes::stops::distinct;
use crate::run::{Limit, Meter};

/// Of the lengths on an axis, so many make rulers: in a flat room, and in one with three axes.
const MOST_LENGTHS: [usize; 2] = [24, 6];
/// With more pieces, a flat room has as few as the other.
const MANY_PIECES: usize = 300;

/// Lengths under `least` count for nothing, and others for their whole number of `step`s. One over
/// half the room counts for all but what fits beside it (Carlier, Clautiaux and Moukrim).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruler {
    pub least: i64,
    pub step: i64,
}

impl Ruler {
    const TRUE: Self = Self { least: 0, step: 1 };

    fn measure(self, length: i64, room: i64) -> u128 {
        let steps = |length: i64| if length < self.least { 0 } else { length / self.step };
        (if 2 * length > room { steps(room) - steps(room - length) } else { steps(length) }) as u128
    }
}

/// A ruler for each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale(pub [Ruler; 3]);

impl Scale {
    pub const TRUE: Self = Self([Ruler::TRUE; 3]);

    fn volume(self, size: [i64; 3], room: [i64; 3]) -> u128 {
        AXES.iter().map(|&axis| self.0[axis].measure(size[axis], room[axis])).product()
    }

    /// The least that a copy counts for.
    pub fn of_piece(self, piece: &BoxPiece, room: [i64; 3]) -> u128 {
        piece.forms.iter().map(|&form| self.volume(form, room)).min().unwrap_or(0)
    }

    /// What the room holds beside its solid obstacles.
    pub fn of_room(self, room: [i64; 3], solids: &[Block]) -> u128 {
        let taken: u128 = solids.iter().map(|solid| self.volume(solid.size(), room)).sum();
        self.volume(room, room) - taken
    }
}

/// Shows `visit` each scale that is worth trying on a load without spacing, with what the room holds
/// and what a copy of each piece counts for, until it says to stop.
pub fn find_scale(
    load: &Load,
    meter: &mut Meter<'_>,
    mut visit: impl FnMut(Scale, u128, &[u128]) -> bool,
) -> Result<Option<Scale>, Limit> {
    let is_costly = load.room[2] > 1 || load.pieces.len() > MANY_PIECES;
    let (solids, most) = (load.solids(), MOST_LENGTHS[usize::from(is_costly)]);
    let [first, second, third] = AXES.map(|axis| {
        let room = load.room[axis];
        let lengths = |ruler: Ruler| {
            let lengths = load.forms().map(|(_, form)| ruler.measure(form[axis], room) as u64);
            (ruler, lengths.collect::<Vec<_>>())
        };
        rulers(load, axis, most).map(lengths).collect::<Vec<_>>()
    });
    let mut volumes = Vec::new();
    for one in &first {
        for two in &second {
            for three in &third {
                meter.add(3 + one.1.len() / 3 + solids.len())?;
                let mut forms = (one.1.iter().zip(&two.1).zip(&three.1))
                    .map(|((a, b), &c)| u128::from(a * b) * u128::from(c));
                let least = |it: &BoxPiece| forms.by_ref().take(it.forms.len()).min().unwrap_or(0);
                volumes.clear();
                volumes.extend(load.pieces.iter().map(least));
                let scale = Scale([one.0, two.0, three.0]);
                if visit(scale, scale.of_room(load.room, &solids), &volumes) {
                    return Ok(Some(scale));
                }
            }
        }
    }
    Ok(None)
}

fn rulers(load: &Load, axis: usize, most: usize) -> impl Iterator<Item = Ruler> {
    let room = load.room[axis];
    let mut lengths = distinct(load.forms().map(|(_, form)| form[axis]));
    lengths.retain(|&length| 2 * length <= room);
    lengths.sort_unstable_by_key(|&length| Reverse(length));
    let spread = lengths.len().div_ceil(most).max(1);
    let both = |length| [Ruler { least: length, step: 1 }, Ruler { least: 0, step: length }];
    let only_the_longest = (room > 1).then_some(Ruler { least: room, step: 1 });
    let by_lengths = lengths.into_iter().step_by(spread).flat_map(both);
    [Ruler::TRUE].into_iter().chain(only_the_longest).chain(by_lengths)
}
