//! Taking one assembly apart.
//!
//! A *state* is the offset of each body, up to a shift of all. A set of bodies can slide forwards by `s`
//! steps if none of them has less room than that towards a body outside it; sliding it backwards is
//! sliding the others forwards. If the room is endless, the set comes away.
//!
//! Every slide can be undone, and is possible for any part of an assembly that it is possible for. So
//! it does not matter which separation is made first: what is left at the end is always the same.

use std::sync::Arc;

use foldhash::HashSet;

use super::slides::{Body, ENDLESS, Offset, Rooms, Slides};
use crate::run::{Limit, Meter};

/// A bit for each body.
type Set = u128;
pub const MOST_BODIES: usize = Set::BITS as usize;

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
    rooms: Rooms<'a>,
    bytes: usize,
    /// By axis, body and other body: the steps that the first can take.
    room: Vec<u32>,
    seen: HashSet<Arc<[Offset]>>,
    /// Each state, with the one that it came from and how.
    states: Vec<(Arc<[Offset]>, usize, Push)>,
}

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

/// A body with all that it leads to.
fn reach(next: &[Set], first: usize) -> Set {
    let (mut all, mut fresh): (Set, Set) = (1 << first, 1 << first);
    while fresh != 0 {
        fresh = members(fresh).fold(0, |more, body| more | next[body]) & !all;
        all |= fresh;
    }
    all
}

impl<'a> Mover<'a> {
    pub fn new(slides: &'a Slides, bytes: usize) -> Self {
        let (room, seen, states) = Default::default();
        Self { rooms: Rooms::new(slides, bytes / 2), bytes: bytes / 2, room, seen, states }
    }

    /// The moves that take an assembly as far apart as it goes, if that is far enough: `may_stay` is asked of
    /// the parts that stay whole. An assembly that never separates has none.
    pub fn take_apart(
        &mut self,
        assembly: &[Body],
        moves: Moves,
        may_stay: impl Fn(&[Vec<usize>]) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Slide>>, Limit> {
        let (mut bodies, mut slides, mut whole) = (assembly.to_vec(), Vec::new(), Vec::new());
        let mut parts = vec![Vec::from_iter(0..bodies.len())];
        while let Some(part) = parts.pop() {
            let own: Vec<_> = part.iter().map(|&body| bodies[body]).collect();
            let Some(pushes) = self.separation(&own, moves, meter)? else {
                whole.extend((part.len() > 1).then_some(part));
                if slides.is_empty() || !may_stay(&whole) {
                    return Ok(None);
                }
                continue;
            };
            for push in pushes {
                let (slide, others) = self.as_slide(push, &part, &bodies);
                if slide.is_away {
                    parts.extend(
                        [others, slide.bodies.clone()].into_iter().filter(|part| part.len() > 1),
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

    /// The fewest moves that separate an assembly, if any do.
    pub fn level(&mut self, assembly: &[Body], meter: &mut Meter<'_>) -> Result<usize, Limit> {
        Ok(self.separation(assembly, Moves::All, meter)?.map_or(0, |pushes| pushes.len()))
    }

    /// A person moves the smaller side. Gives the other too.
    fn as_slide(&self, push: Push, part: &[usize], bodies: &[Body]) -> (Slide, Vec<usize>) {
        let slides = self.rooms.slides;
        let side =
            |set: Set| Vec::from_iter(members(set).map_while(|place| part.get(place).copied()));
        let size = |side: &[usize]| {
            side.iter()
                .map(|&body| slides.teeth[bodies[body].form as usize][0].len())
                .sum::<usize>()
        };
        let (ahead, behind, is_away) = (side(push.set), side(!push.set), push.steps == ENDLESS);
        let (moved, others, sign) =
            if size(&ahead) <= size(&behind) { (ahead, behind, 1) } else { (behind, ahead, -1) };
        let steps = if is_away { sign } else { sign * push.steps as i32 };
        (
            Slide {
                bodies: moved,
                shift: slides.axes[push.axis].step.map(|by| by * steps),
                is_away,
            },
            others,
        )
    }

    /// Breadth first, to the first state in which a set comes away.
    fn separation(
        &mut self,
        bodies: &[Body],
        moves: Moves,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Push>>, Limit> {
        let (count, axes) = (bodies.len(), self.rooms.slides.axes.len());
        if count < 2 {
            return Ok(None);
        }
        self.states.clear();
        // Clearing costs as much as the table is large.
        self.seen.clear();
        self.seen.shrink_to(1 << 8);
        self.add(&mut Vec::from_iter(bodies.iter().map(|body| body.at)), 0, Push::default());
        let (mut next, mut pushes, mut moved) = (0, Vec::new(), Vec::new());
        while let Some(state) = self.states.get(next).map(|(state, ..)| Arc::clone(state)) {
            self.measure(bodies, &state);
            meter.add(count * count * (2 + axes) / 4 + std::mem::take(&mut self.rooms.work))?;
            if let Some(last) = self.way_out(count, moves) {
                let back = std::iter::successors(Some(next), |&state| Some(self.states[state].1));
                let mut path: Vec<_> =
                    back.take_while(|&state| state > 0).map(|state| self.states[state].2).collect();
                path.reverse();
                path.push(last);
                return Ok(Some(path));
            }
            (0..axes).try_for_each(|axis| self.list_pushes(count, axis, moves, &mut pushes))?;
            for push in pushes.drain(..) {
                let step = self.rooms.slides.axes[push.axis].step;
                moved.clear();
                moved.extend_from_slice(&state);
                members(push.set).for_each(|body| {
                    (0..3).for_each(|i| moved[body][i] += step[i] * push.steps as i32)
                });
                self.add(&mut moved, next, push);
                meter.add(4 + count / 2)?;
                if self.states.len() * (160 + 12 * count) > self.bytes {
                    return Err(Limit::Memory);
                }
            }
            next += 1;
        }
        Ok(None)
    }

    fn add(&mut self, state: &mut [Offset], from: usize, push: Push) {
        let first = state[0];
        state.iter_mut().for_each(|at| (0..3).for_each(|i| at[i] -= first[i]));
        if !self.seen.contains(&*state) {
            let state: Arc<[Offset]> = Arc::from(&*state);
            self.seen.insert(Arc::clone(&state));
            self.states.push((state, from, push));
        }
    }

    fn measure(&mut self, bodies: &[Body], state: &[Offset]) {
        let (count, axes) = (bodies.len(), self.rooms.slides.axes.len());
        self.room.clear();
        self.room.resize(axes * count * count, ENDLESS);
        let body = |index: usize| Body { at: state[index], ..bodies[index] };
        for one in 0..count {
            for other in one + 1..count {
                let room = self.rooms.between(body(one), body(other));
                for (table, &[forth, back]) in self.room.chunks_mut(count * count).zip(room) {
                    (table[one * count + other], table[other * count + one]) = (forth, back);
                }
            }
        }
    }

    /// For each body, those that it meets within so many steps, and those that meet it.
    fn meetings(&self, count: usize, axis: usize, steps: u32) -> [Vec<Set>; 2] {
        let [mut met, mut meeting] = [vec![0; count], vec![0; count]];
        for (body, row) in self.room[axis * count * count..].chunks(count).take(count).enumerate() {
            for (other, _) in row.iter().enumerate().filter(|&(_, &room)| room < steps) {
                met[body] |= 1 << other;
                meeting[other] |= 1 << body;
            }
        }
        [met, meeting]
    }

    /// For a level's moves, the one that takes the fewest bodies off.
    fn way_out(&self, count: usize, moves: Moves) -> Option<Push> {
        let all = Set::MAX >> (MOST_BODIES - count);
        let mut ways = (0..self.rooms.slides.axes.len()).flat_map(|axis| {
            let [met, meeting] = self.meetings(count, axis, ENDLESS);
            let firsts = 0..if moves == Moves::All { count } else { 1 };
            let sets =
                firsts.flat_map(move |first| [reach(&met, first), all & !reach(&meeting, first)]);
            sets.filter(move |&set| set != all && set != 0).map(move |set| Push {
                set,
                axis,
                steps: ENDLESS,
            })
        });
        match moves {
            Moves::Least => ways.next(),
            Moves::All => {
                ways.min_by_key(|way| way.set.count_ones().min((all & !way.set).count_ones()))
            }
        }
    }

    /// No set comes away, so from some distance on none can slide.
    fn list_pushes(
        &self,
        count: usize,
        axis: usize,
        moves: Moves,
        pushes: &mut Vec<Push>,
    ) -> Result<(), Limit> {
        let all = Set::MAX >> (MOST_BODIES - count);
        for steps in 1.. {
            let [met, meeting] = self.meetings(count, axis, steps);
            if reach(&met, 0) & reach(&meeting, 0) == all {
                break;
            }
            let mut push =
                |set| pushes.extend((set != all && set != 0).then_some(Push { set, axis, steps }));
            if moves == Moves::Least {
                (0..count).for_each(|body| push(reach(&met, body)));
                break;
            }
            // Each body goes, with all that it pushes, or stays, with all that would push it.
            let (mut choices, mut listed) = (vec![(0, 0)], 0);
            while let Some((going, staying)) = choices.pop() {
                match members(all & !(going | staying)).next() {
                    Some(body) => choices.extend([
                        (going | reach(&met, body), staying),
                        (going, staying | reach(&meeting, body)),
                    ]),
                    None => push(going),
                }
                listed += size_of::<Push>();
                if listed > self.bytes.min(1 << 28) {
                    return Err(Limit::Memory);
                }
            }
        }
        Ok(())
    }
}
