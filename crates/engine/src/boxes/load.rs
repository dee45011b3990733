//! Boxes to be put in a room, in whole numbers of any unit.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::instance::Stock;

pub const AXES: [usize; 3] = [0, 1, 2];
const MOST_COPIES_THAT_DIFFER: u64 = 4;

/// The points from `low` up to, and without, `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub low: [i64; 3],
    pub high: [i64; 3],
}

impl Block {
    pub fn new(low: [i64; 3], size: [i64; 3]) -> Self {
        Self { low, high: low }.grown(size)
    }

    pub fn size(self) -> [i64; 3] {
        AXES.map(|axis| self.high[axis] - self.low[axis])
    }

    /// Larger on its far sides.
    pub fn grown(self, by: [i64; 3]) -> Self {
        Self { high: AXES.map(|axis| self.high[axis] + by[axis]), ..self }
    }

    #[inline]
    pub fn meets_along(self, other: Self, axis: usize) -> bool {
        self.low[axis] < other.high[axis] && other.low[axis] < self.high[axis]
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        AXES.iter().all(|&axis| self.meets_along(other, axis))
    }

    pub fn contains(self, other: Self) -> bool {
        AXES.iter().all(|&a| self.low[a] <= other.low[a] && other.high[a] <= self.high[a])
    }
}

pub fn volume(size: [i64; 3]) -> u128 {
    size.iter().map(|&side| side.max(0) as u128).product()
}

/// The least that any of these sizes takes of each axis.
pub fn least_sides(sizes: impl Iterator<Item = [i64; 3]>) -> [i64; 3] {
    sizes.fold([i64::MAX; 3], |least, size| AXES.map(|axis| least[axis].min(size[axis])))
}

pub fn fits(size: [i64; 3], room: [i64; 3]) -> bool {
    AXES.iter().all(|&axis| size[axis] <= room[axis])
}

/// Some pieces, each with a number of copies.
pub type Choice = Vec<(u32, u32)>;

#[derive(Clone)]
pub struct BoxPiece {
    /// The sizes in which it may lie and that fit the room, sorted.
    pub forms: Vec<[i64; 3]>,
    pub value: u64,
    pub stock: Stock,
}

impl BoxPiece {
    /// The least, since forms that have grown on one axis alone differ in it. 0 if it has no form.
    pub fn volume(&self) -> u128 {
        self.forms.iter().copied().map(volume).min().unwrap_or(0)
    }

    /// The most copies that its stock and the room's volume allow.
    pub fn most_in(&self, room: [i64; 3]) -> u32 {
        let fitting = volume(room).checked_div(self.volume()).unwrap_or(0);
        fitting.min(self.stock.most.unwrap_or(u32::MAX).into()) as u32
    }
}

/// A copy of a piece, in its place.
#[derive(Clone, Copy)]
pub struct Laid {
    pub piece: u32,
    pub block: Block,
}

pub type Layout = Arc<[Laid]>;

impl Laid {
    /// As it was before its load grew.
    pub fn shrunk(self, by: [i64; 3]) -> Self {
        Self { block: self.block.grown(by.map(|by| -by)), ..self }
    }
}

#[derive(Clone)]
pub struct Load {
    pub room: [i64; 3],
    /// Boxes may touch these.
    pub obstacles: Vec<Block>,
    /// Boxes keep from these as from each other.
    pub pins: Vec<Block>,
    pub pieces: Vec<BoxPiece>,
    /// Two boxes clash if they meet once both have grown by one of these. Without spacing that is
    /// one growth of zero.
    pub growths: Vec<[i64; 3]>,
}

impl Load {
    /// Each form, with its piece.
    pub fn forms(&self) -> impl Iterator<Item = (u32, [i64; 3])> + Clone + '_ {
        (0..)
            .zip(&self.pieces)
            .flat_map(|(number, piece)| piece.forms.iter().map(move |&form| (number, form)))
    }

    /// Whether a box here keeps clear of the obstacles and the pins.
    pub fn admits(&self, block: Block) -> bool {
        let clashes =
            |pin: &Block| self.growths.iter().any(|&by| block.grown(by).meets(pin.grown(by)));
        !self.obstacles.iter().any(|obstacle| block.meets(*obstacle))
            && !self.pins.iter().any(clashes)
    }

    /// Boxes that keep off each other once grown by this much keep the spacing.
    pub fn full_growth(&self) -> [i64; 3] {
        AXES.map(|axis| self.growths.iter().map(|by| by[axis]).fold(0, i64::max))
    }

    /// The parts of the obstacles within the room. Of those that overlap, only the first.
    pub fn solids(&self) -> Vec<Block> {
        let mut solids: Vec<Block> = Vec::new();
        for obstacle in &self.obstacles {
            let high = AXES.map(|axis| obstacle.high[axis].min(self.room[axis]));
            let inside = Block { high, ..*obstacle };
            if volume(inside.size()) > 0 && !solids.iter().any(|other| other.meets(inside)) {
                solids.push(inside);
            }
        }
        solids
    }

    /// The copies that must be used.
    pub fn required(&self) -> Choice {
        let least = self.pieces.iter().map(|piece| piece.stock.least);
        (0..).zip(least).filter(|&(_, copies)| copies > 0).collect()
    }

    /// The same boxes in another room, with the forms that fit it.
    pub fn in_room(&self, room: [i64; 3]) -> Self {
        let mut load = Self { room, ..self.clone() };
        load.pieces.iter_mut().for_each(|piece| piece.forms.retain(|&form| fits(form, room)));
        load
    }

    /// Whether, of so many boxes, a size has enough copies on average for blocks and stops to pay.
    pub fn sizes_repeat(&self, boxes: u64) -> bool {
        let in_use = self.pieces.iter().filter(|piece| !piece.forms.is_empty());
        let sizes: BTreeSet<_> = in_use.map(|piece| &piece.forms).collect();
        boxes > MOST_COPIES_THAT_DIFFER * sizes.len() as u64
    }

    /// The load that has just these copies, all required. Its pieces are numbered as in the choice.
    pub fn with_only(&self, choice: &[(u32, u32)]) -> Self {
        let piece = |&(piece, copies): &(u32, u32)| BoxPiece {
            stock: Stock { least: copies, most: Some(copies) },
            ..self.pieces[piece as usize].clone()
        };
        Self {
            room: self.room,
            obstacles: self.obstacles.clone(),
            pins: self.pins.clone(),
            pieces: choice.iter().map(piece).collect(),
            growths: self.growths.clone(),
        }
    }

    /// The load without spacing in which every box, and the room, has grown by this much. An
    /// obstacle shrinks instead, perhaps to less than nothing, and still blocks what reaches across it.
    pub fn grown(&self, by: [i64; 3]) -> Self {
        let grow = |size: [i64; 3]| AXES.map(|axis| size[axis] + by[axis]);
        let obstacles = self.obstacles.iter().map(|&block| Block { low: grow(block.low), ..block });
        let piece = |piece: &BoxPiece| BoxPiece {
            forms: piece.forms.iter().copied().map(grow).collect(),
            ..*piece
        };
        Self {
            room: grow(self.room),
            obstacles: obstacles.chain(self.pins.iter().map(|pin| pin.grown(by))).collect(),
            pins: Vec::new(),
            pieces: self.pieces.iter().map(piece).collect(),
            growths: vec![[0; 3]],
        }
    }

    /// The value of boxes that keep clear of each other, if they keep to the stock.
    pub fn value(&self, boxes: &[Laid]) -> Option<u64> {
        let mut used = vec![0; self.pieces.len()];
        boxes.iter().for_each(|laid| used[laid.piece as usize] += 1);
        let earns = |(piece, used): (&BoxPiece, u32)| {
            piece.stock.is_met_by(used).then(|| piece.value * u64::from(used))
        };
        self.pieces.iter().zip(used).map(earns).sum()
    }
}
