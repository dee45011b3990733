//! A free layout of rectangles or boxes, with its maximal spaces.

use fastrand::Rng;

use super::sheet::{Offcut, Rows, Sheet, bulk, strip_beyond};
use crate::boxes::{Block, Laid, Load, Spaces};
use crate::run::Meter;

/// A spot wastes the thinnest strip that it leaves, and this share of its space.
const SIZE_BEFORE_FIT: f64 = 0.05;
/// For each axis, when blocks were lifted.
const CHANCE_TO_SLIDE: f64 = 0.4;

/// `load` has no spacing.
pub(super) struct Free<'a> {
    load: &'a Load,
    room: [i64; 3],
    blocks: Vec<(Block, Rows)>,
    spaces: Spaces,
}

impl Clone for Free<'_> {
    fn clone(&self) -> Self {
        Self { blocks: self.blocks.clone(), spaces: self.spaces.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        // The smallest useful space differs between kinds of board.
        if !std::ptr::eq(self.load, other.load) {
            (self.load, self.spaces) = (other.load, other.spaces.clone());
        }
        self.room = other.room;
        self.blocks.clone_from(&other.blocks);
        self.spaces.list.clone_from(&other.spaces.list);
    }
}

impl<'a> Free<'a> {
    pub fn new(load: &'a Load) -> Self {
        let mut empty =
            Self { load, room: load.room, blocks: Vec::new(), spaces: Spaces::new(load) };
        empty.find_spaces(&mut 0);
        empty
    }

    fn close(spaces: &mut Spaces, blocks: impl Iterator<Item = Block>, steps: &mut usize) {
        let meter = &mut Meter::endless();
        blocks.for_each(|block| spaces.close(block, meter).expect("the meter has no limit"));
        *steps += meter.total();
    }

    fn find_spaces(&mut self, steps: &mut usize) {
        self.spaces.list.clear();
        self.spaces.list.push(Block::new([0; 3], self.room));
        let blocks = self.load.obstacles.iter().chain(self.blocks.iter().map(|(block, _)| block));
        Self::close(&mut self.spaces, blocks.copied(), steps);
    }

    fn settled(&self) -> Self {
        let mut settled = self.clone();
        while settled.slide(2, false) | settled.slide(1, false) | settled.slide(0, false) {}
        settled
    }

    /// Slides every block along an axis as far as it goes: to 0, or `outwards`. Says whether any moved.
    fn slide(&mut self, axis: usize, outwards: bool) -> bool {
        let mirrored = |block: &Block| match outwards {
            true => [-block.high[axis], -block.low[axis]],
            false => [block.low[axis], block.high[axis]],
        };
        let (wall, mut moved) = (if outwards { -self.room[axis] } else { 0 }, false);
        self.blocks.sort_unstable_by_key(|(block, _)| mirrored(block));
        for at in 0..self.blocks.len() {
            let own = self.blocks[at].0;
            let is_in_line = |other: &&Block| {
                own.meets_along(**other, (axis + 1) % 3) && own.meets_along(**other, (axis + 2) % 3)
            };
            let others =
                self.blocks[..at].iter().map(|(block, _)| block).chain(&self.load.obstacles);
            let ends = others.filter(is_in_line).map(|other| mirrored(other)[1]);
            let near = mirrored(&own)[0];
            let by = near - ends.filter(|&end| end <= near).fold(wall, i64::max);
            let (block, shift) = (&mut self.blocks[at].0, if outwards { by } else { -by });
            (block.low[axis], block.high[axis]) = (own.low[axis] + shift, own.high[axis] + shift);
            moved |= by > 0;
        }
        moved
    }
}

impl Sheet for Free<'_> {
    /// A space and a form.
    type Spot = (u32, u8);
    type Placed = Laid;

    fn spot(
        &self,
        part: u32,
        mut blinks: impl FnMut() -> bool,
        steps: &mut usize,
    ) -> Option<(f64, Self::Spot)> {
        let (forms, mut best) = (&self.load.pieces[part as usize].forms, None);
        let axes = if self.load.room[2] > 1 { 3 } else { 2 };
        *steps += 1 + forms.len() * self.spaces.list.len() / 3;
        for (space, number) in self.spaces.list.iter().zip(0..) {
            let room = space.size();
            for (sides, form) in forms.iter().zip(0..) {
                if (0..3).any(|axis| sides[axis] > room[axis]) {
                    continue;
                }
                let spare =
                    (0..axes).map(|axis| (room[axis] - sides[axis]) as f64 / room[axis] as f64);
                let waste = bulk(room) * (SIZE_BEFORE_FIT + spare.fold(1.0, f64::min));
                if best.is_none_or(|(least, _)| waste < least) && !blinks() {
                    best = Some((waste, (number, form)));
                }
            }
        }
        best
    }

    fn put(
        &mut self,
        part: u32,
        (space, form): Self::Spot,
        copies: u32,
        random: &mut Rng,
        steps: &mut usize,
    ) -> u32 {
        let (space, form) = (
            self.spaces.list[space as usize],
            self.load.pieces[part as usize].forms[form as usize],
        );
        let rows = Rows::new(part, form, space.size(), copies, random);
        // In the corner of the space that is nearest to one of the board, so that the free room stays in one piece.
        let low = [0, 1, 2].map(|axis| {
            match axis < 2 && self.room[axis] - space.high[axis] < space.low[axis] {
                true => space.high[axis] - rows.size()[axis],
                false => space.low[axis],
            }
        });
        let block = Block::new(low, rows.size());
        self.blocks.push((block, rows));
        Self::close(&mut self.spaces, [block].into_iter(), steps);
        rows.copies()
    }

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn take(&mut self, block: usize) -> (u32, u32) {
        let (_, rows) = self.blocks.swap_remove(block);
        (rows.part, rows.copies())
    }

    fn mend(&mut self, random: &mut Rng, steps: &mut usize) {
        let first = random.usize(..2);
        for axis in [first, 1 - first, 2] {
            if self.room[axis] > 1 && random.f64() < CHANCE_TO_SLIDE {
                self.slide(axis, axis < 2 && random.bool());
                *steps +=
                    self.blocks.len() * (8 + self.blocks.len() + self.load.obstacles.len()) / 6;
            }
        }
        self.find_spaces(steps);
    }

    fn shorten(&mut self, axis: usize, to: i64) {
        self.room[axis] = to;
        self.find_spaces(&mut 0);
    }

    fn offcut(&self) -> Option<Offcut> {
        let settled = self.settled();
        let reach =
            |axis: usize| settled.blocks.iter().map(|(it, _)| it.high[axis]).fold(0, i64::max);
        strip_beyond([0, 1, 2].map(reach), self.load.room)
    }

    fn placed(&self) -> Vec<Laid> {
        let settled = self.settled();
        settled.blocks.iter().flat_map(|(block, rows)| rows.laid_at(block.low)).collect()
    }
}
