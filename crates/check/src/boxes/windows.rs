//! The search that proves that some boxes do not fit. Each box has a *window* that it must lie
//! within.
//!
//! Invariant: if the boxes fit, then some pending branch has a layout within its windows. A rule
//! removes only positions that no layout uses, and the parts of a branch together have all of its
//! positions.

use num_integer::Integer;
use tilewright_model::boxes::{AXES, Region};

use super::grown::Grown;
use crate::effort::{Checked, Effort};
use crate::exact::exact;
use crate::verdict::{Rejection, require};

/// Further copies are left out, which only makes it easier to fit.
const MOST_BOXES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
struct Window {
    /// The box starts here or later, and ends at `high` or sooner.
    low: [i64; 3],
    high: [i64; 3],
    /// Until it has a form, the least of its forms on each axis.
    size: [i64; 3],
    has_form: bool,
}

#[exact]
impl Window {
    fn fixed(Region { at, size }: Region) -> Self {
        Self { low: at, high: AXES.map(|a| at[a] + size[a]), size, has_form: true }
    }

    fn first_end(&self, axis: usize) -> i64 {
        self.low[axis] + self.size[axis]
    }

    fn last_start(&self, axis: usize) -> i64 {
        self.high[axis] - self.size[axis]
    }

    fn play(&self, axis: usize) -> i64 {
        self.last_start(axis) - self.low[axis]
    }

    /// Whether it surely covers this place on an axis. Such places are its *core*.
    fn has_core_at(&self, axis: usize, at: i64) -> bool {
        self.has_form && self.last_start(axis) <= at && at < self.first_end(axis)
    }

    /// `None`, here and below, if that leaves the box no place.
    fn narrow(&mut self, axis: usize, low: i64, high: i64) -> Option<()> {
        (self.low[axis], self.high[axis]) = (self.low[axis].max(low), self.high[axis].min(high));
        (self.play(axis) >= 0).then_some(())
    }
}

#[exact]
fn section(size: [i64; 3], axis: usize) -> i64 {
    size[(axis + 1) % 3] * size[(axis + 2) % 3]
}

struct WindowSearch<'a> {
    /// For each box; and the first box that has the same.
    forms: Vec<&'a [[i64; 3]]>,
    kinds: Vec<usize>,
    room: [i64; 3],
    /// All lengths are multiples of this, so a layout stays one when its starts are rounded down to it.
    grain: [i64; 3],
    /// What each growth asks beyond the first.
    gaps: Vec<[i64; 3]>,
    walls: Vec<Window>,
    solids: Vec<Window>,
    /// Boxes with the same forms can be swapped, so they start in their order on this axis.
    lead: usize,
}

/// Fails unless the copies, which all have forms, do not fit together.
#[exact]
pub(super) fn refute(
    grown: &Grown<'_>,
    copies: &[(usize, u32)],
    weights: [u32; 3],
    effort: &Effort<'_>,
) -> Checked<()> {
    require!(!copies.is_empty(), "a misfit has no copies");
    let search = WindowSearch::new(grown, copies, weights);
    let window = |forms: &&[[i64; 3]]| Window {
        low: [0; 3],
        high: search.room,
        size: AXES.map(|axis| forms.iter().map(|form| form[axis]).fold(i64::MAX, i64::min)),
        has_form: forms.len() == 1,
    };
    // Each with the box that has changed; none at the start, when all have.
    let mut waiting = vec![(Vec::from_iter(search.forms.iter().map(window)), None)];
    let (count, mut claim) = (search.forms.len(), effort.claim(0)?);
    while let Some((mut boxes, changed)) = waiting.pop() {
        claim.grow((waiting.len() * size_of_val(&boxes[..])).saturating_sub(claim.bytes()))?;
        let mut changed =
            Vec::from_iter((0..count).filter(|&it| changed.is_none_or(|own| own == it)));
        while !changed.is_empty() {
            effort.spend((changed.len() + 12) * (count + search.walls.len()))?;
            let before = boxes.clone();
            if search.apply_rules(&mut boxes, &changed).is_none() {
                boxes.clear();
            }
            changed = (0..boxes.len()).filter(|&it| boxes[it] != before[it]).collect();
        }
        if boxes.is_empty() {
            continue;
        }
        let urgency = |&(it, axis): &(usize, usize)| {
            search.loose(&boxes, it, axis) * u128::from(weights[axis])
        };
        let all = (0..count).flat_map(|it| AXES.map(|axis| (it, axis))).rev();
        let (it, axis) = (all.max_by_key(urgency).filter(|most| urgency(most) > 0))
            .ok_or_else(|| Rejection::new("the search for a misfit ends in a layout"))?;
        let (own, mut parts) = (boxes[it], Vec::new());
        if own.has_form {
            let (grain, mut near, mut far) = (search.grain[axis], own, own);
            let half = own.play(axis) / grain / 2 * grain;
            (near.high[axis], far.low[axis]) =
                (own.first_end(axis) + half, own.low[axis] + half + grain);
            parts.extend([near, far]);
        } else {
            parts.extend(search.forms[it].iter().map(|&size| Window {
                size,
                has_form: true,
                ..own
            }));
        }
        for part in parts.into_iter().filter(|part| AXES.iter().all(|&a| part.play(a) >= 0)) {
            boxes[it] = part;
            waiting.push((boxes.clone(), Some(it)));
        }
    }
    Ok(())
}

#[exact]
impl<'a> WindowSearch<'a> {
    fn new(grown: &'a Grown<'_>, copies: &[(usize, u32)], weights: [u32; 3]) -> Self {
        let each = |&(piece, n): &(usize, u32)| (0..n).map(move |_| &grown.forms[piece][..]);
        let forms: Vec<_> = copies.iter().flat_map(each).take(MOST_BOXES).collect();
        let kinds = forms.iter().map(|own| forms.iter().take_while(|it| *it != own).count());
        let gap = |by: &[i64; 3]| AXES.map(|axis| by[axis] - grown.by[axis]);
        let gaps: Vec<_> = grown.room.growths.iter().map(gap).collect();
        let mut walls: Vec<_> = grown.obstacles.iter().copied().map(Window::fixed).collect();
        for pin in &grown.room.pins {
            walls.extend(gaps.iter().map(|gap| {
                let at = AXES.map(|a| pin.at[a] - gap[a]);
                Window::fixed(Region {
                    at,
                    size: AXES.map(|a| pin.size[a] + grown.by[a] + 2 * gap[a]),
                })
            }));
        }
        let lengths = forms.iter().copied().flatten().chain(&gaps);
        let grain = (lengths.chain(walls.iter().flat_map(|wall| [&wall.low, &wall.high])))
            .fold([0; 3], |grain, sides| AXES.map(|axis| sides[axis].gcd(&grain[axis])));
        Self {
            kinds: kinds.collect(),
            forms,
            room: AXES.map(|axis| grown.size[axis] / grain[axis] * grain[axis]),
            grain,
            gaps,
            walls,
            solids: grown.solids.iter().copied().map(Window::fixed).collect(),
            lead: AXES.into_iter().rev().max_by_key(|&axis| weights[axis]).unwrap_or(0),
        }
    }

    /// The volume of a box outside its core.
    fn loose(&self, boxes: &[Window], it: usize, axis: usize) -> u128 {
        let (size, length) = match boxes[it] {
            own if own.has_form => (own.size, own.play(axis).min(own.size[axis])),
            _ => (self.forms[it][0], self.forms[it][0][axis]),
        };
        section(size, axis) as u128 * length as u128
    }

    fn apply_rules(&self, boxes: &mut [Window], changed: &[usize]) -> Option<()> {
        // A room with no walls can be mirrored, so the first box starts in the near half.
        for axis in AXES.into_iter().filter(|_| self.walls.is_empty()) {
            let (Window { size, has_form, .. }, grain) = (boxes[0], self.grain[axis]);
            let half = (self.room[axis] - size[axis]) / grain / 2 * grain;
            boxes[0].narrow(axis, 0, if has_form { half + size[axis] } else { i64::MAX })?;
        }
        for &own in changed {
            for mut wall in self.walls.iter().copied() {
                keep_apart(&mut boxes[own], &mut wall, [0; 3], None)?;
            }
            for other in (0..boxes.len()).filter(|&other| other != own) {
                let [first, second] =
                    boxes.get_disjoint_mut([own.min(other), own.max(other)]).ok()?;
                let lead = (self.kinds[own] == self.kinds[other]).then_some(self.lead);
                self.gaps.iter().try_for_each(|&gap| keep_apart(first, second, gap, lead))?;
            }
        }
        let mut axes = AXES.into_iter().filter(|&axis| self.room[axis] > 1);
        axes.try_for_each(|axis| self.share_sections(boxes, axis))
    }

    /// At every place on an axis, the boxes there share the room's cross-section.
    fn share_sections(&self, boxes: &mut [Window], axis: usize) -> Option<()> {
        let mut changes = vec![(self.room[axis], 0)];
        for it in
            boxes.iter().chain(&self.solids).filter(|it| it.has_core_at(axis, it.last_start(axis)))
        {
            let taken = section(it.size, axis);
            changes.extend([(it.last_start(axis), taken), (it.first_end(axis), -taken)]);
        }
        changes.sort_unstable();
        // Stretches of the axis, each with the section that no core takes.
        let (mut slabs, mut start, mut free) = (Vec::new(), 0, section(self.room, axis));
        for (end, taken) in changes {
            slabs.extend((start < end).then_some((free, start, end)));
            (start, free) = (end, Some(free - taken).filter(|&free| free >= 0)?);
        }
        let loose = |it: usize| (section(boxes[it].size, axis), self.loose(boxes, it, axis));
        let mut loose: Vec<_> = (0..boxes.len()).map(loose).collect();
        for own in boxes {
            let (before, needed) = (*own, section(own.size, axis));
            let full = slabs.iter().filter(|it| it.0 < needed && !before.has_core_at(axis, it.1));
            for &(_, start, end) in full.clone() {
                if start < own.first_end(axis) {
                    own.narrow(axis, end, i64::MAX)?;
                }
            }
            for &(_, start, end) in full.rev() {
                if end > own.last_start(axis) {
                    own.narrow(axis, 0, start)?;
                }
            }
        }
        // What is in no core lies in slabs that have its box's section free.
        loose.sort_unstable();
        slabs.sort_unstable();
        let mut spare = 0u128;
        for (needed, volume) in loose.into_iter().rev() {
            while let Some((free, start, end)) = slabs.pop_if(|slab| slab.0 >= needed) {
                spare += free as u128 * (end - start) as u128;
            }
            spare = spare.checked_sub(volume)?;
        }
        Some(())
    }
}

/// One of two boxes lies before the other on some axis. On the axis `lead`, the first starts no later.
#[exact]
fn keep_apart(
    first: &mut Window,
    second: &mut Window,
    gap: [i64; 3],
    lead: Option<usize>,
) -> Option<()> {
    if let Some(axis) = lead {
        second.narrow(axis, first.low[axis], i64::MAX)?;
        if first.has_form {
            first.narrow(axis, 0, second.last_start(axis) + first.size[axis])?;
        }
    }
    let mut only = None;
    for axis in AXES {
        let before = first.first_end(axis) + gap[axis] <= second.last_start(axis);
        let after =
            lead != Some(axis) && second.first_end(axis) + gap[axis] <= first.last_start(axis);
        if before && after || (before || after) && only.replace((axis, before)).is_some() {
            return Some(());
        }
    }
    let (axis, is_before) = only?;
    let (near, far) = if is_before { (first, second) } else { (second, first) };
    far.narrow(axis, near.first_end(axis) + gap[axis], i64::MAX)?;
    near.narrow(axis, i64::MIN, far.last_start(axis) - gap[axis])
}
