//! The `volume` step.

use tilewright_model::boxes::{AXES, Region};

use super::room::{Room, sums};
use super::space::{free_volume, grown};
use crate::effort::{Checked, Effort};
use crate::proof::Bound;
use crate::table::gcd;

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
            if least > most || least * volume > space {
                return Ok(Bound::Impossible);
            }
            if !forms.is_empty() {
                (space, value) = (space - least * volume, value + least * u128::from(kind.value));
                optional.push((u128::from(kind.value), volume, most - least));
                unit = gcd(unit, kind.value);
            }
        }
        // No choice of boxes is worth more than the densest first, and the last of them in part.
        optional.sort_by(|one, other| (other.0 * one.1).cmp(&(one.0 * other.1)));
        for (worth, volume, copies) in optional {
            let taken = space.min(copies * volume);
            (space, value) = (space - taken, value + taken * worth / volume);
        }
        Ok(u64::try_from(value)
            .map_or(Bound::AtMost(u64::MAX), |most| Bound::AtMost(most).rounded(unit)))
    }
}

/// The most copies of a piece that always has one height: see Barnes' colouring in `docs/proofs.md`.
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
