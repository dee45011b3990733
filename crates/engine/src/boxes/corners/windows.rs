//! The exact search: it finds a layout of some boxes, or shows that there is none.
//!
//! Each box has a *window*, a part of the room that it must lie within. A branch halves one window on
//! one axis. Once a window is less than twice as long as its box, the box surely covers its middle,
//! the *core* (known as the compulsory part):
//!
//! ```text
//!     low         last start    first end         high
//!      |--------------|#############|--------------|
//!      |<---------- size ---------->|<--- play --->|
//! ```
//!
//! Three rules narrow the windows or end a branch:
//!
//! - Of any two boxes, one lies before the other on some axis. If only one such relation is still
//!   possible, it is enforced.
//! - In each slab across an axis, the cores fill a part of the room's cross-section. A box keeps
//!   out of the slabs that have too little area left for it.
//! - The volume that is not yet in a core must fit into the slabs that are wide enough for its box.
//!
//! The search first halves the window of the box with the most volume outside its core. So small
//! boxes count only by their volume until the large ones are nearly placed. The checker follows the
//! same tree, so a change to these rules or to that order needs a new kind of proof.

use num_integer::gcd;

use crate::boxes::load::{AXES, Block, Laid, Load, least_sides};
use crate::run::{Limit, Meter};

/// A set of boxes is one word.
pub const MOST_BOXES: usize = 64;

#[derive(Clone, Copy)]
struct Window {
    low: [i64; 3],
    high: [i64; 3],
    /// Until the box has a form, the least of all its forms on each axis.
    size: [i64; 3],
    has_form: bool,
}

impl Window {
    fn wall(block: Block) -> Self {
        Self { low: block.low, high: block.high, size: block.size(), has_form: true }
    }

    fn play(&self, axis: usize) -> i64 {
        self.high[axis] - self.first_end(axis)
    }

    fn last_start(&self, axis: usize) -> i64 {
        self.high[axis] - self.size[axis]
    }

    fn first_end(&self, axis: usize) -> i64 {
        self.low[axis] + self.size[axis]
    }

    /// The volume outside its core, where `whole` is that of the box.
    fn loose(&self, axis: usize, whole: i128) -> i128 {
        match self.has_form {
            true => product(section(self.size, axis), self.play(axis).min(self.size[axis])),
            false => whole,
        }
    }

    /// Bit `2 * axis` says that it may lie before the other on that axis, and the next bit after it.
    #[inline(always)]
    fn ways_apart(&self, other: &Self, gap: [i64; 3]) -> u32 {
        AXES.iter().fold(0, |ways, &axis| {
            let before = self.first_end(axis) + gap[axis] <= other.last_start(axis);
            let after = other.first_end(axis) + gap[axis] <= self.last_start(axis);
            ways | (u32::from(before) | u32::from(after) << 1) << (2 * axis)
        })
    }
}

fn section(size: [i64; 3], axis: usize) -> i64 {
    size[(axis + 1) % 3] * size[(axis + 2) % 3]
}

fn product(one: i64, other: i64) -> i128 {
    i128::from(one) * i128::from(other)
}

/// A stretch of an axis, and the cross-section that no core takes there.
#[derive(Clone, Copy)]
struct Slab {
    start: i64,
    end: i64,
    free: i64,
}

struct Item {
    piece: u32,
    /// The first piece with the same forms.
    kind: usize,
    volume: i128,
}

pub enum Finding {
    Layout(Vec<Laid>),
    NoLayout,
}

pub struct Windows {
    /// Grown by the first of its growths.
    load: Load,
    growth: [i64; 3],
    /// How much more each growth asks than the first.
    gaps: Vec<[i64; 3]>,
    walls: Vec<Window>,
    solids: Vec<Window>,
    /// All lengths on each axis are multiples of this.
    grain: [i64; 3],
    weights: [u32; 3],
    /// Equal boxes start in their order on this axis.
    lead: usize,
    items: Vec<Item>,
    /// The branches that wait: the windows of all boxes for each, and which of them have changed.
    waiting: Vec<Window>,
    waiting_changes: Vec<u64>,
    windows: Vec<Window>,
    changed: u64,
    changed_axes: [bool; 3],
    slabs: [Vec<Slab>; 3],
    scratch: Vec<(i64, i64)>,
    /// In quarters of a step.
    work: usize,
}

impl Windows {
    /// For the copies that must be used: 1 to [`MOST_BOXES`], the largest first, each with a form. An
    /// axis of greater weight is settled sooner.
    pub fn new(load: &Load, weights: [u32; 3]) -> Self {
        let growth = load.growths[0];
        let gaps: Vec<_> = load.growths.iter().map(|by| AXES.map(|a| by[a] - growth[a])).collect();
        let mut grown = load.grown(growth);
        let pins = load.pins.iter().flat_map(|pin| {
            load.growths.iter().map(move |&by| Block {
                low: AXES.map(|axis| pin.low[axis] + growth[axis] - by[axis]),
                ..pin.grown(by)
            })
        });
        let obstacles = grown.obstacles[..load.obstacles.len()].iter().copied();
        let walls: Vec<_> = obstacles.chain(pins).map(Window::wall).collect();
        let lengths = grown.forms().map(|(_, form)| form).chain(gaps.iter().copied());
        let grain = lengths
            .chain(walls.iter().flat_map(|wall| [wall.low, wall.high]))
            .fold([0; 3], |grain, sides| AXES.map(|axis| gcd(grain[axis], sides[axis])));
        grown.room = AXES.map(|axis| grown.room[axis] - grown.room[axis] % grain[axis]);
        let (mut items, mut waiting) = (Vec::new(), Vec::new());
        for (piece, own) in (0..).zip(&grown.pieces) {
            let kind = grown.pieces.iter().take_while(|it| it.forms != own.forms).count();
            let (size, has_form) = (least_sides(own.forms.iter().copied()), own.forms.len() == 1);
            for _ in 0..own.stock.least {
                items.push(Item { piece, kind, volume: own.volume() as i128 });
                waiting.push(Window { low: [0; 3], high: grown.room, size, has_form });
            }
        }
        Self {
            solids: grown.solids().into_iter().map(Window::wall).collect(),
            load: grown,
            growth,
            gaps,
            walls,
            grain,
            weights,
            lead: (0..3).rev().max_by_key(|&axis| weights[axis]).unwrap_or(0),
            waiting_changes: vec![u64::MAX >> (MOST_BOXES - items.len())],
            items,
            waiting,
            windows: Vec::new(),
            changed: 0,
            changed_axes: [true; 3],
            slabs: Default::default(),
            scratch: Vec::new(),
            work: 0,
        }
    }

    /// Goes on for about so many steps, or to the end.
    pub fn advance(
        &mut self,
        steps: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Finding>, Limit> {
        let until = meter.total().saturating_add(steps);
        loop {
            meter.add(std::mem::take(&mut self.work) / 4)?;
            let Some(&changed) = self.waiting_changes.last() else {
                return Ok(Some(Finding::NoLayout));
            };
            if meter.total() >= until {
                return Ok(None);
            }
            self.waiting_changes.pop();
            self.windows.clear();
            self.windows.extend(self.waiting.drain(self.waiting.len() - self.items.len()..));
            (self.changed, self.changed_axes) = (changed, [true; 3]);
            self.work += 20 + 4 * self.items.len();
            if self.narrow().is_some() && !self.branch() {
                let laid = |(window, item): (&Window, &Item)| {
                    Laid { piece: item.piece, block: Block::new(window.low, window.size) }
                        .shrunk(self.growth)
                };
                let layout = self.windows.iter().zip(&self.items).map(laid).collect();
                return Ok(Some(Finding::Layout(layout)));
            }
        }
    }

    /// False if every box has its place.
    fn branch(&mut self) -> bool {
        let mut best = (0, 0, 0);
        for (index, (window, item)) in self.windows.iter().zip(&self.items).enumerate() {
            for axis in AXES {
                let urgency = window.loose(axis, item.volume) * i128::from(self.weights[axis]);
                if urgency > best.0 {
                    best = (urgency, index, axis);
                }
            }
        }
        let (urgency, index, axis) = best;
        let window = self.windows[index];
        let mut wait = |window: Window| {
            if AXES.iter().all(|&axis| window.play(axis) >= 0) {
                self.windows[index] = window;
                self.waiting.extend_from_slice(&self.windows);
                self.waiting_changes.push(1 << index);
            }
        };
        if !window.has_form {
            let forms = &self.load.pieces[self.items[index].piece as usize].forms;
            forms.iter().for_each(|&size| wait(Window { size, has_form: true, ..window }));
        } else if urgency > 0 {
            let (grain, mut near, mut far) = (self.grain[axis], window, window);
            let half = window.play(axis) / grain / 2 * grain;
            near.high[axis] = window.first_end(axis) + half;
            far.low[axis] += half + grain;
            wait(far);
            wait(near);
        }
        urgency > 0
    }

    /// Applies the rules until nothing changes. `None`, here and below, ends the branch.
    fn narrow(&mut self) -> Option<()> {
        // An empty room can be mirrored, so the first box starts in the near half.
        if self.walls.is_empty() && self.windows[0].has_form {
            for axis in AXES {
                let (size, grain) = (self.windows[0].size[axis], self.grain[axis]);
                self.end_by(0, axis, size + (self.load.room[axis] - size) / grain / 2 * grain)?;
            }
        }
        loop {
            while self.changed != 0 {
                let index = self.changed.trailing_zeros() as usize;
                self.changed &= self.changed - 1;
                self.keep_apart(index)?;
            }
            for axis in AXES {
                if std::mem::take(&mut self.changed_axes[axis]) && self.load.room[axis] > 1 {
                    self.cut_into_slabs(axis)?;
                    self.keep_out_of_full_slabs(axis)?;
                }
            }
            if self.changed == 0 {
                let room = self.load.room;
                let mut axes = AXES.into_iter().filter(|&axis| room[axis] > 1);
                return axes.try_for_each(|axis| self.find_room_for_loose_volume(axis));
            }
        }
    }

    fn start_from(&mut self, index: usize, axis: usize, low: i64) -> Option<()> {
        let window = &mut self.windows[index];
        if low > window.low[axis] {
            (window.low[axis], self.changed_axes[axis]) = (low, true);
            self.changed |= 1 << index;
        }
        (window.play(axis) >= 0).then_some(())
    }

    fn end_by(&mut self, index: usize, axis: usize, high: i64) -> Option<()> {
        let window = &mut self.windows[index];
        if high < window.high[axis] {
            (window.high[axis], self.changed_axes[axis]) = (high, true);
            self.changed |= 1 << index;
        }
        (window.play(axis) >= 0).then_some(())
    }

    fn keep_apart(&mut self, own: usize) -> Option<()> {
        self.work += 2 * (self.items.len() * self.gaps.len() + self.walls.len());
        for wall in 0..self.walls.len() {
            let wall = self.walls[wall];
            match only_way(self.windows[own].ways_apart(&wall, [0; 3]))? {
                Some((axis, true)) => self.end_by(own, axis, wall.low[axis])?,
                Some((axis, false)) => self.start_from(own, axis, wall.high[axis])?,
                None => {}
            }
        }
        for gap in 0..self.gaps.len() {
            let gap = self.gaps[gap];
            for other in (0..self.items.len()).filter(|&other| other != own) {
                let mut ways = self.windows[own].ways_apart(&self.windows[other], gap);
                if self.items[own].kind == self.items[other].kind {
                    ways &= !(1 << (2 * self.lead + usize::from(own < other)));
                    self.keep_in_order(own.min(other), own.max(other))?;
                }
                if let Some((axis, is_before)) = only_way(ways)? {
                    let (near, far) = if is_before { (own, other) } else { (other, own) };
                    self.start_from(far, axis, self.windows[near].first_end(axis) + gap[axis])?;
                    self.end_by(near, axis, self.windows[far].last_start(axis) - gap[axis])?;
                }
            }
        }
        Some(())
    }

    fn keep_in_order(&mut self, first: usize, second: usize) -> Option<()> {
        let (axis, Window { low, size, has_form, .. }) = (self.lead, self.windows[first]);
        if has_form {
            self.end_by(first, axis, self.windows[second].last_start(axis) + size[axis])?;
        }
        self.start_from(second, axis, low[axis])
    }

    fn cut_into_slabs(&mut self, axis: usize) -> Option<()> {
        let (changes, slabs) = (&mut self.scratch, &mut self.slabs[axis]);
        changes.clear();
        for window in self.windows.iter().chain(&self.solids) {
            if window.has_form && window.last_start(axis) < window.first_end(axis) {
                let taken = section(window.size, axis);
                changes
                    .extend([(window.last_start(axis), taken), (window.first_end(axis), -taken)]);
            }
        }
        changes.push((self.load.room[axis], 0));
        changes.sort_unstable();
        self.work += 6 * changes.len() + self.windows.len();
        slabs.clear();
        let (mut start, mut free) = (0, section(self.load.room, axis));
        for &(end, taken) in changes.iter() {
            if start < end {
                slabs.push(Slab { start, end, free });
            }
            (start, free) = (end, free - taken);
            if free < 0 {
                return None;
            }
        }
        Some(())
    }

    fn keep_out_of_full_slabs(&mut self, axis: usize) -> Option<()> {
        let tightest = self.slabs[axis].iter().map(|slab| slab.free).min()?;
        for index in 0..self.windows.len() {
            let (window, slabs) = (self.windows[index], &self.slabs[axis]);
            let needed = section(window.size, axis);
            if needed <= tightest || window.has_form && window.play(axis) == 0 {
                continue;
            }
            self.work += 2 * slabs.len();
            let core = window.last_start(axis)..window.first_end(axis);
            let is_full = |slab: &&Slab| {
                slab.free < needed && !(window.has_form && core.contains(&slab.start))
            };
            let (size, mut low, mut high) =
                (window.size[axis], window.low[axis], window.high[axis]);
            for slab in slabs.iter().filter(is_full) {
                low = if slab.start < low + size { low.max(slab.end) } else { break };
            }
            for slab in slabs.iter().rev().filter(is_full) {
                high = if slab.end > high - size { high.min(slab.start) } else { break };
            }
            self.start_from(index, axis, low)?;
            self.end_by(index, axis, high)?;
        }
        Some(())
    }

    /// The widest boxes take the widest slabs. It leaves the slabs out of order.
    fn find_room_for_loose_volume(&mut self, axis: usize) -> Option<()> {
        let (by_width, slabs) = (&mut self.scratch, &mut self.slabs[axis]);
        by_width.clear();
        let loose =
            self.windows.iter().zip(0..).filter(|(it, _)| !it.has_form || it.play(axis) > 0);
        by_width.extend(loose.map(|(window, index)| (section(window.size, axis), index)));
        by_width.sort_unstable();
        slabs.sort_unstable_by_key(|slab| slab.free);
        self.work += 6 * (by_width.len() + slabs.len());
        let mut spare = 0;
        for &(needed, index) in by_width.iter().rev() {
            while let Some(slab) = slabs.pop_if(|slab| slab.free >= needed) {
                spare += product(slab.free, slab.end - slab.start);
            }
            spare -= self.windows[index as usize].loose(axis, self.items[index as usize].volume);
            if spare < 0 {
                return None;
            }
        }
        Some(())
    }
}

/// `None` if there is no way. If there is just one, its axis and whether it is the one "before".
#[inline(always)]
fn only_way(ways: u32) -> Option<Option<(usize, bool)>> {
    let way = ways.trailing_zeros() as usize;
    (ways != 0)
        .then_some((ways & ways.wrapping_sub(1) == 0).then_some((way / 2, way.is_multiple_of(2))))
}
