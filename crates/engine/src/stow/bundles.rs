//! The blocks that the beam lays: first of equal boxes, and then two blocks joined into one wherever they
//! nearly fill the box round both (Fanslau and Bortfeldt, 2010).

use foldhash::HashSet;

use super::cargo::Cargo;
use super::cuboid::{AXES, Sides, Stack, bulk, narrow};
use super::taste::Taste;
use crate::run::{Limit, Meter};

/// Where blocks of equal boxes are too many, the copies along an axis fall by the first of these factors that does.
const THINNINGS: [f64; 6] = [1.0, 1.15, 1.4, 2.0, 4.0, f64::INFINITY];

#[derive(Clone)]
pub(super) struct Bundle {
    pub size: Sides,
    /// From the bundle's first corner. Each rests wholly on the floor or on earlier ones.
    pub stacks: Vec<Stack>,
    /// Its pieces in order, each with its copies.
    pub needs: Vec<(u32, u32)>,
    pub filled: f64,
    /// The part of its top that is solid, from its first corner.
    pub top: [i32; 2],
}

/// `most` has the copies of each piece that can be used.
pub(super) fn bundles(
    cargo: &Cargo,
    most: &[u32],
    taste: &Taste,
    meter: &mut Meter<'_>,
) -> Result<Vec<Bundle>, Limit> {
    let growth = narrow(cargo.load.full_growth());
    let grown = |size| AXES.map(|axis| narrow(size)[axis] + growth[axis]);
    let room = grown(cargo.load.room);
    let forms = Vec::from_iter(cargo.load.forms().map(|(piece, form)| (piece, grown(form))));
    let mut stacks = Vec::new();
    for thinning in THINNINGS {
        let limit =
            if thinning.is_finite() { forms.len() + taste.most_bundles } else { usize::MAX };
        let of_form = |&(piece, form): &(u32, Sides)| {
            let (copies, high) =
                (most[piece as usize].min(1 << 30) as i32, cargo.most_stacked(piece as usize));
            let along =
                move |axis: usize, most: i32| counts(most.min(room[axis] / form[axis]), thinning);
            along(2, high.min(copies as u64) as i32).flat_map(move |c| {
                along(0, copies / c).flat_map(move |a| {
                    along(1, copies / c / a).map(move |b| Stack {
                        piece,
                        low: [0; 3],
                        form,
                        along: [a, b, c],
                    })
                })
            })
        };
        stacks = Vec::from_iter(forms.iter().flat_map(of_form).take(limit));
        meter.add(forms.len() + 2 * stacks.len())?;
        if stacks.len() < limit {
            break;
        }
    }
    let mut seen = HashSet::default();
    stacks.retain(|stack| {
        seen.insert((stack.piece, stack.copies(), stack.cuboid().high)) || stack.copies() == 1
    });
    meter.add(10 * stacks.len())?;
    let mut all = Vec::from_iter(stacks.into_iter().map(Bundle::of));
    if let Some(least_fill) = taste.least_fill {
        Joiner {
            room,
            most,
            least_fill,
            most_bundles: taste.most_bundles,
            stands: cargo.stands(),
            seen: HashSet::default(),
        }
        .extend(&mut all, meter)?;
    }
    Ok(all)
}

/// From `most` down to 1.
fn counts(most: i32, thinning: f64) -> impl Iterator<Item = i32> {
    let next = move |&count: &i32| {
        let factor = if count == most && thinning < 2.0 { 1.0 } else { thinning };
        (count > 1).then(|| ((f64::from(count) / factor) as i32).clamp(1, count - 1))
    };
    std::iter::successors((most > 0).then_some(most), next)
}

impl Bundle {
    fn of(stack: Stack) -> Self {
        let (size, needs) = (stack.cuboid().high, vec![(stack.piece, stack.copies())]);
        Self { size, stacks: vec![stack], needs, filled: bulk(size), top: [size[0], size[1]] }
    }
}

struct Joiner<'a> {
    room: Sides,
    most: &'a [u32],
    least_fill: f64,
    most_bundles: usize,
    stands: bool,
    seen: HashSet<(Sides, Vec<(u32, u32)>)>,
}

impl Joiner<'_> {
    /// Each round joins the bundles of the last round with all others.
    fn extend(&mut self, all: &mut Vec<Bundle>, meter: &mut Meter<'_>) -> Result<(), Limit> {
        self.seen.extend(all.iter().map(|it| (it.size, it.needs.clone())));
        let mut old = 0;
        while old < all.len() && all.len() < self.most_bundles {
            let mut pairs = Vec::new();
            AXES.into_iter()
                .try_for_each(|axis| self.find_pairs(all, old, axis, &mut pairs, meter))?;
            pairs.sort_unstable_by(|a: &(f32, _), b| b.0.total_cmp(&a.0));
            meter.add(4 * pairs.len())?;
            old = all.len();
            for (_, (axis, pair)) in pairs {
                if all.len() < self.most_bundles {
                    meter.add(20)?;
                    let joined = self.joined(pair.map(|it| &all[it as usize]), axis.into());
                    all.extend(joined);
                }
            }
        }
        Ok(())
    }

    /// Adds the pairs that go together along an axis, each with the share that it fills.
    fn find_pairs(
        &self,
        all: &[Bundle],
        old: usize,
        axis: usize,
        pairs: &mut Vec<(f32, (u8, [u32; 2]))>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let [other, key] = [[1, 2], [0, 2], [0, 1]][axis];
        let mut sorted =
            Vec::from_iter(all.iter().zip(0u32..).map(|(it, n)| (it.size, it.filled, n)));
        sorted.retain(|it| it.0[axis] < self.room[axis]);
        sorted.sort_unstable_by_key(|it| (it.0[key], it.0[other]));
        let (least_fill, enough) = (self.least_fill, pairs.len() + 20 * self.most_bundles);
        // A top is of use only if it is level.
        let nearness = if self.stands && axis < 2 { 1.0 } else { 1.0 - 2.0 * (1.0 - least_fill) };
        for (at, &(one, filled, number)) in sorted.iter().enumerate() {
            let near = sorted[..=at]
                .partition_point(|it| f64::from(it.0[key]) < nearness * f64::from(one[key]));
            meter.add(8 + (at - near) / 4)?;
            for &(two, also, second) in &sorted[near..=at] {
                let length = f64::from(one[axis]) + f64::from(two[axis]);
                let fill = (filled + also)
                    / (length * f64::from(one[key]) * f64::from(one[other].max(two[other])));
                if fill >= least_fill
                    && length <= self.room[axis].into()
                    && number.max(second) as usize >= old
                {
                    pairs.push((fill as f32, (axis as u8, [number, second])));
                }
            }
            if pairs.len() > enough {
                break;
            }
        }
        Ok(())
    }

    fn joined(&mut self, [first, second]: [&Bundle; 2], axis: usize) -> Option<Bundle> {
        let mut size = AXES.map(|a| first.size[a].max(second.size[a]));
        size[axis] = first.size[axis] + second.size[axis];
        let mut top = second.top;
        if self.stands && axis == 2 && (0..2).any(|a| second.size[a] > first.top[a]) {
            return None;
        } else if axis < 2 {
            top = [0, 1]
                .map(|a| if a == axis { first.top[a] + top[a] } else { first.top[a].min(top[a]) });
            if self.stands && first.top[axis] < first.size[axis] {
                return None;
            }
        }
        let mut needs = [&first.needs[..], &second.needs].concat();
        needs.sort_unstable();
        needs.dedup_by(|later, own| {
            own.1 += if later.0 == own.0 { later.1 } else { 0 };
            later.0 == own.0
        });
        if needs.iter().any(|&(piece, copies)| copies > self.most[piece as usize])
            || !self.seen.insert((size, needs.clone()))
        {
            return None;
        }
        let moved = second.stacks.iter().map(|&(mut stack)| {
            stack.low[axis] += first.size[axis];
            stack
        });
        let stacks = first.stacks.iter().copied().chain(moved).collect();
        Some(Bundle { size, stacks, needs, filled: first.filled + second.filled, top })
    }
}
