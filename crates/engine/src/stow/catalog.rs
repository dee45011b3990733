//! The bundles of one pass, in falling order of rank, with the tables that find those which fit a space.

use super::bundles::{Bundle, bundles};
use super::cargo::Cargo;
use super::cuboid::{AXES, Sides, narrow};
use super::taste::Taste;
use crate::run::{Limit, Meter};

/// A bundle of many boxes ranks lower by their number to this power: small boxes are kept for the gaps.
const FEW_BOXES: f64 = 0.2;
/// Lengths are sorted into at most so many classes for the sets of bundles, and for the sums of sides.
const CLASSES: [i32; 2] = [128, 1024];

/// What the ranking reads of every bundle that fits.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    pub size: Sides,
    pub rank: f32,
}

/// What it reads of those that come near the best.
pub(super) struct Burden {
    pub takes: [u128; 2],
    /// The shortest sides of a box in its lowest layer.
    pub foot: [i32; 2],
    /// About how high a load of the usual weight it bears.
    pub carries: f32,
}

pub(super) struct Catalog {
    pub cargo: Cargo,
    pub taste: Taste,
    /// With the gap, as are all sizes here.
    pub room: Sides,
    pub growth: Sides,
    pub stands: bool,
    /// The copies of each piece that can be used.
    pub most: Vec<u32>,
    pub bundles: Vec<Bundle>,
    pub outlines: Vec<Outline>,
    pub burdens: Vec<Burden>,
    /// For each piece, the copies that a bundle needs of it and that bundle, by rising copies.
    pub users: Vec<Vec<(u32, u32)>>,
    /// A smaller space is of no use.
    pub least_space: Sides,
    /// The furthest that a box may hang out beyond the floor of its space, along rows and columns.
    pub overhang: [i32; 2],
    axes: [Axis; 3],
}

struct Axis {
    /// A length's class is the length shifted by this much.
    shifts: [u32; 2],
    /// For each class, a bit for each bundle that is no longer than the longest of the class.
    within: Vec<u64>,
    /// For each class, about the longest sum of sides within it.
    sums: Vec<f32>,
}

impl Catalog {
    pub fn new(cargo: Cargo, taste: Taste, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let growth = narrow(cargo.load.full_growth());
        let room = AXES.map(|axis| narrow(cargo.load.room)[axis] + growth[axis]);
        let most = Vec::from_iter((0..cargo.hefts.len()).map(|piece| cargo.most(piece)));
        let rank = |bundle: &Bundle| {
            let copies = bundle.needs.iter().map(|&(_, copies)| f64::from(copies));
            let merit: f64 = bundle
                .needs
                .iter()
                .zip(copies.clone())
                .map(|(it, n)| taste.merits[it.0 as usize] * n)
                .sum();
            let layers = f64::from(bundle.size[2] / bundle.stacks[0].form[2]);
            (merit * copies.sum::<f64>().powf(-FEW_BOXES) * layers.powf(-taste.squatness)) as f32
        };
        let mut ranked = Vec::from_iter(
            bundles(&cargo, &most, &taste, meter)?.into_iter().map(|it| (rank(&it), it)),
        );
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        meter.add(30 * ranked.len())?;
        let outlines = Vec::from_iter(
            ranked.iter().map(|(rank, it)| Outline { size: it.size, rank: rank.max(1e-30) }),
        );
        let bundles = Vec::from_iter(ranked.into_iter().map(|(_, bundle)| bundle));
        let mut users = vec![Vec::new(); most.len()];
        for (bundle, number) in bundles.iter().zip(0..) {
            bundle
                .needs
                .iter()
                .for_each(|&(piece, copies)| users[piece as usize].push((copies, number)));
        }
        users.iter_mut().for_each(|own| own.sort_unstable());
        let forms = Vec::from_iter(
            bundles.iter().filter(|it| matches!(it.needs[..], [(_, 1)])).map(|it| it.size),
        );
        let along = |axis: usize| forms.iter().map(move |form| form[axis]);
        let least_rest =
            if taste.overhangs { f64::from(cargo.support.max(1)) / 100.0 } else { 1.0 };
        let [shortest, longest] = [
            AXES.map(|a| along(a).fold(i32::MAX, i32::min)),
            AXES.map(|a| along(a).fold(0, i32::max)),
        ];
        let reach = |side: i32| (f64::from(side) * (1.0 - least_rest)) as i32;
        let least_space = AXES.map(|a| shortest[a] - if a < 2 { reach(shortest[a]) } else { 0 });
        let overhang = [0, 1].map(|axis| reach(longest[axis]));
        let axes = AXES.map(|axis| {
            Axis::new(room[axis], along(axis), outlines.iter().map(|it| it.size[axis]))
        });
        let (burdens, stands) = (burdens(&cargo, &most, &bundles), cargo.stands());
        meter.add(3000)?;
        Ok(Self {
            cargo,
            taste,
            room,
            growth,
            stands,
            most,
            bundles,
            outlines,
            burdens,
            users,
            least_space,
            overhang,
            axes,
        })
    }

    /// The words of a set of bundles.
    pub fn words(&self) -> usize {
        self.bundles.len().div_ceil(64)
    }

    /// Every bundle that is no longer on an axis, and perhaps some that are a little longer.
    #[inline]
    pub fn within(&self, axis: usize, length: i32) -> &[u64] {
        let own = &self.axes[axis];
        &own.within[(length >> own.shifts[0]) as usize * self.words()..][..self.words()]
    }

    /// About how much of a length a row of boxes can fill.
    #[inline]
    pub fn usable(&self, axis: usize, length: i32) -> f32 {
        let own = &self.axes[axis];
        own.sums[(length >> own.shifts[1]) as usize]
    }
}

impl Axis {
    fn new(
        room: i32,
        sides: impl Iterator<Item = i32>,
        lengths: impl ExactSizeIterator<Item = i32>,
    ) -> Self {
        let shifts =
            CLASSES.map(|classes| (0..).find(|shift| room >> shift < classes).unwrap_or(0));
        let (words, classes) =
            (lengths.len().div_ceil(64), shifts.map(|it| (room >> it) as usize + 1));
        let mut within = vec![0; classes[0] * words];
        for (bundle, length) in lengths.enumerate() {
            within[(length >> shifts[0]) as usize * words + bundle / 64] |= 1 << (bundle % 64);
        }
        (words..within.len()).for_each(|at| within[at] |= within[at - words]);
        // Each class keeps the first sum that was found in it.
        let mut sums = vec![None; classes[1]];
        sums[0] = Some(0);
        for side in std::collections::BTreeSet::from_iter(sides) {
            let side = side.max(1 << shifts[1]);
            for class in 0..if side > room || sums[(side >> shifts[1]) as usize].is_some() {
                0
            } else {
                classes[1]
            } {
                if let Some(sum) = sums[class].filter(|&sum: &i32| sum <= room - side) {
                    sums[((sum + side) >> shifts[1]) as usize].get_or_insert(sum + side);
                }
            }
        }
        let longest = |last: &mut i32, sum: Option<i32>| {
            *last = sum.unwrap_or(*last);
            Some(*last as f32)
        };
        Self { shifts, within, sums: sums.into_iter().scan(0, longest).collect() }
    }
}

fn burdens(cargo: &Cargo, most: &[u32], bundles: &[Bundle]) -> Vec<Burden> {
    let (mut weight, mut volume) = (0.0, 0.0);
    for ((piece, heft), &most) in cargo.load.pieces.iter().zip(&cargo.hefts).zip(most) {
        weight += heft.takes[0] as f64 * f64::from(most);
        volume += piece.volume() as f64 * f64::from(most);
    }
    let burden = |bundle: &Bundle| {
        let takes = |total: usize| {
            let of = |&(piece, copies): &(u32, u32)| {
                u128::from(cargo.hefts[piece as usize].takes[total]) * u128::from(copies)
            };
            bundle.needs.iter().map(of).sum()
        };
        let lowest = bundle.stacks.iter().filter(|stack| stack.low[2] == 0);
        let (first, heft) = (bundle.stacks[0], cargo.hefts[bundle.stacks[0].piece as usize]);
        let carries = heft.max_load.map_or(f64::INFINITY, |most| {
            let spare = most - heft.takes[0] * (first.along[2] - 1) as u64;
            spare as f64 * volume
                / (weight + 1.0)
                / f64::from(first.form[0])
                / f64::from(first.form[1])
        });
        Burden {
            takes: [0, 1].map(takes),
            foot: [0, 1]
                .map(|axis| lowest.clone().map(|it| it.form[axis]).fold(i32::MAX, i32::min)),
            carries: carries as f32,
        }
    };
    bundles.iter().map(burden).collect()
}
