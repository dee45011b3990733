//! The `volume` step.

use num_bigint::BigUint;
use num_integer::Integer;
use tilewright_model::boxes::{AXES, Region};

use super::room::{Room, sums};
use super::space::{free_volume, grown};
use crate::effort::{Checked, Effort};
use crate::exact::{Cast, exact};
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

        let (mut space, mut value, mut unit, mut optional) = (free, 0, 0, Vec::new());
        for kind in &self.kinds {
            let forms: Vec<_> = kind.forms.iter().copied().map(larger).collect();
            let volume =
                forms.first().map_or(u128::MAX, |&size| Region { at: [0; 3], size }.volume());
            let (least, stock) =
                (u128::from(kind.stock.least), kind.stock.most.map_or(u128::MAX, u128::from));
            let most = stock.min(free / volume).min(by_diagonals(&forms, size));
            if least > most || least > space / volume {
                return Ok(Bound::Impossible);
            }
            if !forms.is_empty() {
                (space, value) = (space - least * volume, value + least * u128::from(kind.value));
                optional.push((u128::from(kind.value), volume, most - least));
                unit = gcd(unit, kind.value);
            }
        }
        // No choice of boxes is worth more than the densest first, and the last of them in part.
        optional.sort_by(|one, other| product(other.0, one.1).cmp(&product(one.0, other.1)));
        for (worth, volume, copies) in optional {
            let taken = space.min(copies * volume);
            (space, value) =
                (space - taken, value + u128::of(product(taken, worth).div_floor(&volume.into())));
        }
        Ok(Bound::AtMost(value as u64).rounded(unit))
    }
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

/// A volume times a worth may need more than 128 bits.
#[expect(clippy::arithmetic_side_effects, reason = "these numbers have no limit")]
pub(super) fn product(one: u128, other: u128) -> BigUint {
    BigUint::from(one) * other
}
