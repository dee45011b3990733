//! Which bodies of an assembly stand in each other's way, kept up to date as they move.

use super::slides::{Body, ENDLESS, MOST_AXES, Offset, Room, Rooms, Slides};

/// A bit for each body.
pub(super) type Set = u64;
pub const MOST_BODIES: usize = Set::BITS as usize;

/// An offset as one number, so that it is added and compared at once.
pub(super) type Place = i128;

pub(super) fn place(offset: Offset) -> Place {
    offset.iter().rev().fold(0, |place, &by| (place << 32) + Place::from(by))
}

fn offset(mut place: Place) -> Offset {
    std::array::from_fn(|_| {
        let by = place as i32;
        place = (place - Place::from(by)) >> 32;
        by
    })
}

pub(super) fn members(mut set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

/// For each body, those that it meets on its way forwards; and for each, those that meet it.
pub(super) struct Meetings([[Set; MOST_BODIES]; 2]);

impl Meetings {
    const NONE: Self = Self([[0; MOST_BODIES]; 2]);

    /// A body with all that it pushes, in a part.
    #[inline]
    pub fn ahead(&self, first: usize, part: Set) -> Set {
        reach(&self.0[0], first, part)
    }

    /// A body with all that would push it.
    #[inline]
    pub fn behind(&self, first: usize, part: Set) -> Set {
        reach(&self.0[1], first, part)
    }

    #[inline]
    fn toggle(&mut self, body: usize, other: usize) {
        self.0[0][body % MOST_BODIES] ^= 1 << other;
        self.0[1][other % MOST_BODIES] ^= 1 << body;
    }
}

#[inline]
fn reach(next: &[Set; MOST_BODIES], first: usize, part: Set) -> Set {
    let (mut all, mut fresh): (Set, Set) = (1 << first, 1 << first);
    while fresh != 0 && all != part {
        fresh = members(fresh).fold(0, |more, body| more | next[body % MOST_BODIES]) & part & !all;
        all |= fresh;
    }
    all
}

/// The room between two bodies, when the second is so far from the first.
#[derive(Clone, Copy)]
struct Pair {
    apart: Place,
    forms: [u32; 2],
    room: Room,
    /// By axis and direction, a bit if there is no room, and from bit 16 on one if it is not endless.
    bits: u32,
}

pub(super) struct Contacts<'a> {
    pub rooms: Rooms<'a>,
    /// By the later body and then the earlier. From one state or assembly to the next, few change.
    pairs: Vec<Pair>,
    /// By axis: within one step, and within any distance.
    pub near: [Meetings; MOST_AXES],
    pub far: [Meetings; MOST_AXES],
}

impl<'a> Contacts<'a> {
    pub fn new(slides: &'a Slides, bytes: usize) -> Self {
        let [near, far] = [(); 2].map(|()| [Meetings::NONE; MOST_AXES]);
        Self { rooms: Rooms::new(slides, bytes), pairs: Vec::new(), near, far }
    }

    /// Puts the bodies of a part in their places, given in the order of its members.
    pub fn measure(&mut self, bodies: &[Body], part: Set, places: &[Place]) {
        let wanted = bodies.len() * bodies.len() / 2;
        if self.pairs.len() < wanted {
            let room = [[ENDLESS; 2]; MOST_AXES];
            self.pairs.resize(wanted, Pair { apart: 0, forms: [u32::MAX; 2], room, bits: 0 });
        }
        for (index, other) in members(part).enumerate().skip(1) {
            let row = other * (other - 1) / 2;
            for (one, &at) in members(part).zip(&places[..index]) {
                let (apart, forms) = (places[index] - at, [bodies[one].form, bodies[other].form]);
                let pair = &mut self.pairs[row + one];
                if pair.apart == apart && pair.forms == forms {
                    continue;
                }
                let (room, bits) = *self.rooms.between(forms, offset(apart));
                for bit in members((pair.bits ^ bits).into()) {
                    let meetings = if bit < 16 { &mut self.near } else { &mut self.far };
                    let (body, met) = if bit % 2 == 0 { (one, other) } else { (other, one) };
                    meetings[bit % 16 / 2].toggle(body, met);
                }
                *pair = Pair { apart, forms, room, bits };
            }
        }
    }

    /// The meetings in a part within so many steps.
    pub fn within(&self, part: Set, axis: usize, steps: u32) -> Meetings {
        let mut meetings = Meetings::NONE;
        for body in members(part) {
            for other in members(self.far[axis].0[0][body] & part) {
                let (first, last) = (body.min(other), body.max(other));
                if self.pairs[last * (last - 1) / 2 + first].room[axis][usize::from(body > other)]
                    < steps
                {
                    meetings.toggle(body, other);
                }
            }
        }
        meetings
    }
}
