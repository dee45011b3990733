//! Taking one assembly apart.
//!
//! A *state* is the offset of each body, up to a shift of them all. A set of bodies can slide
//! forwards by `s` steps if each has at least that much room towards every body outside the set.
//! Sliding a set backwards is the same as sliding the others forwards. If the room is unlimited,
//! the set comes away.
//!
//! Every slide can be undone, and a slide that is possible in an assembly is possible in any part
//! of it. So the order of the separations does not matter: what is left at the end is always the
//! same.

use std::hash::BuildHasher;

use hashbrown::hash_table::{Entry, HashTable};

use super::contacts::{Contacts, Meetings, Place, Set, members, place};
use super::slides::{Body, ENDLESS, Offset, Slides};
use crate::run::{Limit, Meter};

/// A move of a disassembly.
#[derive(Clone, Debug)]
pub struct Slide {
    /// Their places in the assembly.
    pub bodies: Vec<usize>,
    pub shift: Offset,
    pub is_away: bool,
}

/// A set that slides forwards on an axis, by so many steps or [`ENDLESS`].
#[derive(Clone, Copy, Default)]
struct Push {
    set: Set,
    axis: usize,
    steps: u32,
}

/// Which slides count as one move.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Moves {
    /// One step of one body with those that it pushes. These reach every state, and are few.
    Least,
    /// Any set by any distance, as a level counts them.
    All,
}

pub(super) struct Mover<'a> {
    contacts: Contacts<'a>,
    bytes: usize,
    /// The places of a part's bodies in each state, one state after another.
    places: Vec<Place>,
    /// For each state, the one that it came from, and how.
    origins: Vec<(usize, Push)>,
    seen: HashTable<(u64, u32)>,
    pushes: Vec<Push>,
}

impl<'a> Mover<'a> {
    pub fn new(slides: &'a Slides, bytes: usize) -> Self {
        let (places, origins, seen, pushes) = Default::default();
        Self {
            contacts: Contacts::new(slides, bytes / 2),
            bytes: bytes / 2,
            places,
            origins,
            seen,
            pushes,
        }
    }

    /// The moves that take an assembly as far apart as it goes, if that is far enough: `may_stay` is asked of
    /// the parts that stay whole. It has none if it never separates, or does so in `too_few` moves.
    pub fn take_apart(
        &mut self,
        assembly: &[Body],
        (moves, too_few): (Moves, usize),
        may_stay: impl Fn(&[Vec<usize>]) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Slide>>, Limit> {
        if assembly.len() < 2 {
            return Ok(None);
        }
        let (mut bodies, mut slides, mut whole) = (assembly.to_vec(), Vec::new(), Vec::new());
        // With whether the contacts are still those of its bodies.
        let mut parts = vec![(Set::MAX >> (Set::BITS as usize - bodies.len()), false)];
        while let Some((part, is_measured)) = parts.pop() {
            let is_free = is_measured.then(|| self.way_out(part, moves)).flatten();
            meter.add(bodies.len())?;
            let pushes = match is_free {
                Some(last) => vec![last],
                None => self.separation(&bodies, part, moves, meter)?,
            };
            if slides.is_empty() && pushes.len() <= too_few {
                return Ok(None);
            } else if pushes.is_empty() {
                whole.push(Vec::from_iter(members(part)));
                if !may_stay(&whole) {
                    return Ok(None);
                }
            }
            for push in pushes {
                let (slide, sides) = self.as_slide(push, part, &bodies);
                if slide.is_away {
                    parts.extend(
                        sides.into_iter().filter(|it| it.count_ones() > 1).map(|it| (it, true)),
                    );
                } else {
                    slide.bodies.iter().for_each(|&body| {
                        (0..3).for_each(|i| bodies[body].at[i] += slide.shift[i])
                    });
                }
                slides.push(slide);
            }
        }
        Ok(Some(slides))
    }

    /// A person moves the smaller side, and never the walls. Gives the side that stays and that which moves, too.
    fn as_slide(&self, push: Push, part: Set, bodies: &[Body]) -> (Slide, [Set; 2]) {
        let slides = self.contacts.rooms.slides;
        let size = |set| {
            let forms = || members(set).map(|body| bodies[body].form);
            let teeth = forms().map(|form| slides.teeth[form as usize][0].len());
            (forms().any(|form| Some(form) == slides.walls), teeth.sum::<usize>())
        };
        let (ahead, behind, is_away) = (push.set, part & !push.set, push.steps == ENDLESS);
        let (moved, others, sign) =
            if size(ahead) <= size(behind) { (ahead, behind, 1) } else { (behind, ahead, -1) };
        let steps = if is_away { sign } else { sign * push.steps as i32 };
        let shift = slides.axes[push.axis].step.map(|by| by * steps);
        (Slide { bodies: members(moved).collect(), shift, is_away }, [others, moved])
    }

    /// Breadth first, to the first state in which a set comes away; no moves if there is none.
    fn separation(
        &mut self,
        bodies: &[Body],
        part: Set,
        moves: Moves,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Push>, Limit> {
        let (count, axes) = (part.count_ones() as usize, &self.contacts.rooms.slides.axes);
        self.places.clear();
        self.origins.clear();
        // Clearing costs as much as the table is large.
        self.seen.clear();
        self.seen.shrink_to(1 << 8, |&(hash, _)| hash);
        let first = place(bodies[part.trailing_zeros() as usize].at);
        self.places.extend(members(part).map(|body| place(bodies[body].at) - first));
        self.keep_if_new(count, 0, Push::default());
        let mut next = 0;
        while next < self.origins.len() {
            self.contacts.measure(bodies, part, &self.places[next * count..][..count]);
            meter.add(8 + count * count / 4 + std::mem::take(&mut self.contacts.rooms.work))?;
            if let Some(last) = self.way_out(part, moves) {
                let back = std::iter::successors(Some(next), |&state| Some(self.origins[state].0));
                let mut path =
                    Vec::from_iter(back.take_while(|&it| it > 0).map(|it| self.origins[it].1));
                path.reverse();
                path.push(last);
                return Ok(path);
            }
            self.pushes.clear();
            (0..axes.len()).try_for_each(|axis| self.list_pushes(part, axis, moves))?;
            for index in 0..self.pushes.len() {
                let push = self.pushes[index];
                // The first body stays where it is.
                let shift = place(axes[push.axis].step.map(|by| by * push.steps as i32));
                let (set, shift) = if push.set >> part.trailing_zeros() & 1 == 0 {
                    (push.set, shift)
                } else {
                    (!push.set, -shift)
                };
                let start = self.places.len();
                self.places.extend_from_within(next * count..(next + 1) * count);
                for (at, body) in self.places[start..].iter_mut().zip(members(part)) {
                    *at += shift & -Place::from(set >> body & 1);
                }
                self.keep_if_new(count, next, push);
                meter.add(2 + count / 4)?;
                if self.origins.len() * (128 + 32 * count) > self.bytes
                    || self.origins.len() == u32::MAX as usize
                {
                    return Err(Limit::Memory);
                }
            }
            next += 1;
        }
        Ok(Vec::new())
    }

    /// Takes the last places for a state, unless an earlier one has them.
    fn keep_if_new(&mut self, count: usize, from: usize, push: Push) {
        let (earlier, state) = self.places.split_at(self.places.len() - count);
        let add = |sum: u64, &at: &Place| {
            sum.wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .wrapping_add(at as u64 ^ ((at >> 64) as u64) << 16)
        };
        let hash = foldhash::fast::FixedState::default().hash_one(state.iter().fold(0, add));
        let is_same = |&(other, it): &(u64, u32)| {
            other == hash && earlier[it as usize * count..][..count] == *state
        };
        match self.seen.entry(hash, is_same, |&(hash, _)| hash) {
            Entry::Occupied(_) => self.places.truncate(earlier.len()),
            Entry::Vacant(entry) => {
                entry.insert((hash, self.origins.len() as u32));
                self.origins.push((from, push));
            }
        }
    }

    /// For a level's moves, the one that takes the fewest bodies off.
    fn way_out(&self, part: Set, moves: Moves) -> Option<Push> {
        let (axes, far) = (0..self.contacts.rooms.slides.axes.len(), &self.contacts.far);
        let ways = |axis: usize, first| {
            let sets = [far[axis].ahead(first, part), part & !far[axis].behind(first, part)];
            sets.into_iter().filter(move |&set| set != part && set != 0).map(move |set| Push {
                set,
                axis,
                steps: ENDLESS,
            })
        };
        let any = axes.clone().find_map(|axis| ways(axis, part.trailing_zeros() as usize).next());
        if moves == Moves::Least || any.is_none() {
            return any;
        }
        let all = axes.flat_map(|axis| members(part).flat_map(move |first| ways(axis, first)));
        all.min_by_key(|way| way.set.count_ones().min((part & !way.set).count_ones()))
    }

    /// No set comes away, so from some distance on none can slide.
    fn list_pushes(&mut self, part: Set, axis: usize, moves: Moves) -> Result<(), Limit> {
        let (near, first) = (&self.contacts.near[axis], part.trailing_zeros() as usize);
        if moves == Moves::Least {
            let mut left = part;
            while left != 0 {
                let body = left.trailing_zeros() as usize;
                let set = near.ahead(body, part);
                self.pushes.extend((set != part).then_some(Push { set, axis, steps: 1 }));
                // Those that both push it and are pushed by it have the same set.
                left &= !(set & near.behind(body, part));
            }
            return Ok(());
        }
        let is_locked = |it: &Meetings| it.ahead(first, part) & it.behind(first, part) == part;
        for steps in (1..).take_while(|_| !is_locked(near)) {
            let further = (steps > 1).then(|| self.contacts.within(part, axis, steps));
            let meetings = further.as_ref().unwrap_or(near);
            if is_locked(meetings) {
                break;
            }
            // Each body goes, with all that it pushes, or stays, with all that would push it.
            let mut choices = vec![(0, 0)];
            while let Some((going, staying)) = choices.pop() {
                match members(part & !(going | staying)).next() {
                    Some(body) => choices.extend([
                        (going | meetings.ahead(body, part), staying),
                        (going, staying | meetings.behind(body, part)),
                    ]),
                    None if going == part || going == 0 => {}
                    None => self.pushes.push(Push { set: going, axis, steps }),
                }
                if self.pushes.len() * size_of::<Push>() > self.bytes.min(1 << 28) {
                    return Err(Limit::Memory);
                }
            }
        }
        Ok(())
    }
}
