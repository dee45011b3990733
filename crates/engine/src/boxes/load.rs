//! Boxes to be put in a room, in whole numbers of any unit.

use crate::instance::Stock;

pub const AXES: [usize; 3] = [0, 1, 2];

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

#[derive(Clone)]
pub struct BoxPiece {
    /// The sizes in which it may lie and that fit the room, sorted.
    pub forms: Vec<[i64; 3]>,
    pub value: u64,
    pub stock: Stock,
}

/// A copy of a piece, in its place.
#[derive(Clone, Copy)]
pub struct Laid {
    pub piece: u32,
    pub block: Block,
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
