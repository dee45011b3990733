//! A list of rows of `W` words is stored as `W` planes, in lines of eight rows:
//!
//! ```text
//! start             start + stride
//! | word 0 of each row, 0 0 0 | word 1 of each row, 0 0 0 |
//! ```
//!
//! The last line is filled up with zero rows, which meet no mask and add to no count.

pub type Mask<const W: usize> = [u64; W];

pub const LINE: usize = 8;
/// The rows that [`Kernel::screen`] takes at once.
pub const SCREENED: usize = 4;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Line(pub [u64; LINE]);

/// A list in an [`Arena`].
#[derive(Clone, Copy)]
pub struct List {
    pub start: usize,
    pub stride: usize,
    pub len: usize,
}

impl List {
    /// Room for `len` rows at the bottom of the arena.
    pub fn first(len: usize) -> Self {
        Self { start: 0, stride: len.div_ceil(LINE) + 1, len }
    }

    /// Room for `len` rows above this list of `W` planes.
    #[inline(always)]
    pub fn above<const W: usize>(self, len: usize) -> Self {
        Self { start: self.start + W * self.stride, ..Self::first(len) }
    }

    #[inline(always)]
    pub fn lines(self) -> usize {
        self.len.div_ceil(LINE)
    }
}

/// A stack of lists.
#[derive(Default)]
pub struct Arena {
    pub lines: Vec<Line>,
}

impl Arena {
    #[inline(always)]
    pub fn reserve<const W: usize>(&mut self, list: List) {
        let end = list.start + W * list.stride;
        if end > self.lines.len() {
            self.grow(end);
        }
    }

    #[cold]
    fn grow(&mut self, end: usize) {
        self.lines.resize(end + end / 2, Line::default());
    }

    #[inline(always)]
    pub fn get<const W: usize>(&self, list: List, index: usize) -> Mask<W> {
        std::array::from_fn(|w| {
            self.lines[list.start + w * list.stride + index / LINE].0[index % LINE]
        })
    }

    #[inline(always)]
    pub fn set<const W: usize>(&mut self, list: List, index: usize, row: Mask<W>) {
        for (w, word) in row.into_iter().enumerate() {
            self.lines[list.start + w * list.stride + index / LINE].0[index % LINE] = word;
        }
    }

    /// Word `w` of each row of a list.
    #[inline(always)]
    pub fn plane(&self, list: List, w: usize) -> &[Line] {
        &self.lines[list.start + w * list.stride..][..list.lines()]
    }

    /// Fills up the last line of a list that was written with [`Self::set`].
    #[inline(always)]
    pub fn pad<const W: usize>(&mut self, list: List) {
        (list.len..list.len + LINE).for_each(|index| self.set(list, index, [0; W]));
    }
}

#[inline(always)]
pub fn meets<const W: usize>(one: Mask<W>, other: Mask<W>) -> bool {
    (0..W).fold(0, |common, w| common | one[w] & other[w]) != 0
}
