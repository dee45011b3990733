//! The `volume` step.

use num_integer::Integer;
use tilewright_model::boxes::{AXES, Region};

use super::room::{Kind, Room, sums};
use super::space::{free_volume, grown};
use crate::effort::{Checked, Effort};
use crate::exact::{Cast, exact, product};
use crate::proof::Bound;
use crate::table::gcd;

#[exact]
impl Room {
    /// `shrinks` names the axes on which the room ends at its last stop.
    pub fn bound_by_volume(&self, shrinks: [bool; 3], effort: &Effort<'_>) -> Checked<Bound> {
        // With one growth, the grown boxes keep off each other in a room that has grown as much.
        let by = if let [only] = self.growths[..] { only } else { [0; 3] };
        let larger = |size: [i64; 3]| AXES.map(|axis| size[axis] + by[axis]);
        let shrunk =
            |it: &Region| Region { at: larger(it.at), size: AXES.map(|a| it.size[a] - by[a]) };
        let mut walls: Vec<_> = self.obstacles.iter().map(shrunk).collect();
        walls.extend(self.pins.iter().map(|&pin| grown(pin, by)));
        let mut size = larger(self.size);
        for axis in AXES.into_iter().filter(|&axis| shrinks[axis]) {
            let lengths = self.forms().map(|form| larger(form)[axis]).collect();
            let starts = walls.iter().map(|wall| wall.end(axis)).chain([0]);
            size[axis] = sums(starts, &lengths, size[axis], effort)?.pop().unwrap_or(0);
        }
        walls.retain(|wall| wall.volume() > 0);
        let free = free_volume(Region { at: [0; 3], size }, &walls);

        let (mut by_volume, mut by_weight) = (Vec::new(), Vec::new());
        for kind in &self.kinds {
            let forms: Vec<_> = kind.forms.iter().copied().map(larger).collect();
            let volume =
                forms.first().map_or(u128::MAX, |&size| Region { at: [0; 3], size }.volume());
            let carried = self.spare_weight.and_then(|it| it.checked_div(kind.weight.into()));
            let limits = [kind.stock.most.map(u128::from), carried].into_iter().flatten();
            let most = limits.fold(free / volume, u128::min).min(by_diagonals(&forms, size));
            if u128::from(kind.stock.least) > most {
                return Ok(Bound::Impossible);
            }
            if !forms.is_empty() {
                by_volume.push((kind, volume, most));
                by_weight.push((kind, kind.weight.into(), most));
            }
        }
        let bound = densest_first(free, by_volume);
        Ok(self.spare_weight.map_or(bound, |spare| bound.and(densest_first(spare, by_weight))))
    }
}

/// No choice of boxes is worth more than those that must be used, then the densest, and the last of them
/// in part. Each kind has what a copy takes of the `space`, and its most copies.
#[exact]
fn densest_first(mut space: u128, mut kinds: Vec<(&Kind, u128, u128)>) -> Bound {
    let (mut value, mut unit) = (0, 0);
    for (kind, size, most) in &mut kinds {
        let sure = if *size == 0 { *most } else { u128::from(kind.stock.least) };
        let Some(left) = space.checked_sub(sure * *size) else { return Bound::Impossible };
        (space, value, *most) = (left, value + sure * u128::from(kind.value), *most - sure);
        unit = gcd(unit, kind.value);
    }
    kinds.retain(|&(_, _, copies)| copies > 0);
    kinds.sort_by(|a, b| product(b.0.value.into(), a.1).cmp(&product(a.0.value.into(), b.1)));
    for (kind, size, copies) in kinds {
        let taken = space.min(copies * size);
        space -= taken;
        value += u128::of(product(taken, kind.value.into()).div_floor(&size.into()));
    }
    Bound::AtMost(value as u64).rounded(unit)
}

/// The most copies of a piece that always has one height: see Barnes' colouring in `docs/proofs.md`.
#[exact]
fn by_diagonals(forms: &[[i64; 3]], [rows, columns, layers]: [i64; 3]) -> u128 {
    let Some(&[one, other, height]) =
        forms.first().filter(|first| forms.iter().all(|it| it[2] == first[2]))
    else {
        return u128::MAX;
    };
    let waste = |bar: i64| {
        let (r, s) = (rows % bar, columns % bar);
        (r * s).min((bar - r) * (bar - s))
    };
    ((rows * columns - waste(one).max(waste(other))) / (one * other)) as u128
        * (layers / height) as u128
}
