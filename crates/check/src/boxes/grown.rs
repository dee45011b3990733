//! Removes the spacing from a room by growing it and its boxes, and measures volumes in it under a
//! scale (a dual feasible function). `docs/proofs.md` says why boxes that fit still fit under any
//! scale.

use tilewright_model::boxes::proof::Scale;
use tilewright_model::boxes::{AXES, Region};

use super::room::Room;
use super::space::{grown, meet};
use crate::effort::{Checked, Effort};
use crate::exact::{Totals, exact};
use crate::verdict::require;

/// The room with no spacing: its boxes and itself have grown by the first growth.
pub(super) struct Grown<'a> {
    pub room: &'a Room,
    pub by: [i64; 3],
    pub size: [i64; 3],
    /// For each piece, the least volume first. A growth on one axis alone makes those differ.
    pub forms: Vec<Vec<[i64; 3]>>,
    /// An obstacle shrinks, perhaps to less than nothing, and still blocks what reaches across it.
    pub obstacles: Vec<Region>,
    /// Obstacles and pins that take volume, and do not overlap each other.
    pub solids: Vec<Region>,
}

#[exact]
impl<'a> Grown<'a> {
    pub fn new(room: &'a Room) -> Self {
        let by = room.growths[0];
        let larger = |size: [i64; 3]| AXES.map(|axis| size[axis] + by[axis]);
        let shrunk =
            |it: &Region| Region { at: larger(it.at), size: AXES.map(|a| it.size[a] - by[a]) };
        let obstacles: Vec<_> = room.obstacles.iter().map(shrunk).collect();
        let (size, mut solids) = (larger(room.size), Vec::<Region>::new());
        for wall in obstacles.iter().copied().chain(room.pins.iter().map(|&pin| grown(pin, by))) {
            let is_inside = Region { at: [0; 3], size }.contains(wall);
            if is_inside && wall.volume() > 0 && !solids.iter().any(|&other| meet(wall, other)) {
                solids.push(wall);
            }
        }
        let forms = room.kinds.iter().map(|kind| {
            let mut own = Vec::from_iter(kind.forms.iter().copied().map(larger));
            own.sort_by_key(|&size| Region { at: [0; 3], size }.volume());
            own
        });
        Self { room, by, size, forms: forms.collect(), obstacles, solids }
    }

    fn rescaled(&self, scale: Scale, size: [i64; 3]) -> u128 {
        let side = |axis: usize| {
            let ([least, step], room) = (scale[axis], self.size[axis]);
            let steps = |length: i64| if length < least { 0 } else { length / step };
            match 2 * size[axis] > room {
                true => steps(room) - steps(room - size[axis]),
                false => steps(size[axis]),
            }
        };
        AXES.into_iter().map(|axis| side(axis) as u128).multiplied()
    }

    /// What the room holds by a scale, beside its solids. Call it before [`Self::volume`].
    pub fn capacity(&self, scale: Scale, effort: &Effort<'_>) -> Checked<u128> {
        require!(scale.iter().all(|&[_, step]| step > 0), "a scale has a step below 1");
        effort.spend(4 + 4 * self.solids.len())?;
        let taken = self.solids.iter().map(|solid| self.rescaled(scale, solid.size));
        Ok(self.rescaled(scale, self.size) - taken.total())
    }

    /// The least that a copy counts for; `None` if it has no form.
    pub fn volume(&self, scale: Scale, piece: usize) -> Option<u128> {
        self.forms[piece].iter().map(|&form| self.rescaled(scale, form)).min()
    }
}
