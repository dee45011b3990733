//! Every form as a mask in one frame, and an index that finds those which fit.
//!
//! For each bit of a window, the index has the set of forms that cover it. The forms that fit are
//! those in none of the sets of the blocked bits, so one vector operation tests 512 forms.

use std::ops::Range;

use super::block::{BLOCK, Block};
use super::frame::{Frame, set_bit};
use super::pieces::{Form, Pieces, Point, minus};
use super::roughness::{Directions, SHORT_WINDOW};
use crate::run::{Control, Limit};

/// A form, as seen from its first cell in the frame.
#[derive(Clone, Copy)]
pub struct Entry {
    pub kind: u32,
    pub form: u32,
    pub first: Point,
    pub cells: u32,
    /// The sum of its cells' offsets.
    pub moment: u64,
}

pub struct Catalog {
    pub frame: Frame,
    pub directions: Directions,
    /// The length of a window, which holds any form from its first cell on.
    pub words: usize,
    pub entries: Vec<Entry>,
    /// The entries of each kind.
    pub of_kind: Vec<Range<usize>>,
    /// For each entry, the window of its cells and its margin.
    masks: Vec<u64>,
    /// The bits that any form covers.
    pub covered: Vec<u64>,
    /// For each block of entries and each bit of a window, the entries that cover it.
    covers: Vec<Block>,
    /// For each class and each block, the entries whose first cell is of that class.
    pub starts: Vec<Block>,
}

impl Catalog {
    /// Lists the kinds in the given order, which is the order in which the sieve finds them.
    pub fn new(
        pieces: &Pieces,
        order: &[u32],
        frame: Frame,
        control: &Control,
    ) -> Result<Self, Limit> {
        let words = window_words(pieces, &frame);
        let forms: usize = order.iter().map(|&kind| pieces.kinds[kind as usize].forms.len()).sum();
        // The masks, and at most as much again for the index.
        if 16 * words * forms.next_multiple_of(BLOCK) > control.memory() / 2 / control.threads() {
            return Err(Limit::Memory);
        }
        let (mut entries, mut of_kind) =
            (Vec::with_capacity(forms), vec![0..0; pieces.kinds.len()]);
        let (mut masks, mut covered) = (Vec::with_capacity(forms * words), vec![0; words]);
        let mut offsets = Vec::new();
        for &kind in order {
            let start = entries.len();
            for (number, form) in (0..).zip(&pieces.kinds[kind as usize].forms) {
                let Some(first) = first_cell(form, &frame) else { continue };
                let offset = |&cell: &Point| frame.offset(minus(cell, first));
                masks.resize(masks.len() + words, 0);
                let (mask, mut moment) = (&mut masks[entries.len() * words..], 0);
                for bit in form.cells.iter().map(|cell| offset(cell) as usize) {
                    set_bit(mask, bit);
                    set_bit(&mut covered, bit);
                    offsets.push(bit as u32);
                    moment += bit as u64;
                }
                // What lies before the first cell is decided already.
                let margin = form.margin.iter().filter(|&&at| frame.spans(minus(at, first)));
                margin
                    .flat_map(|at| usize::try_from(offset(at)))
                    .for_each(|bit| set_bit(mask, bit));
                let cells = form.cells.len() as u32;
                entries.push(Entry { kind, form: number, first, cells, moment });
            }
            of_kind[kind as usize] = start..entries.len();
        }
        control.spend((offsets.len() + masks.len() / 4) as u64)?;

        let blocks = entries.len().div_ceil(BLOCK);
        let mut covers = vec![Block::EMPTY; blocks * 64 * words];
        let mut starts = vec![Block::EMPTY; blocks * pieces.lattice.sides.len()];
        let mut offsets = offsets.into_iter();
        for (number, entry) in entries.iter().enumerate() {
            for offset in offsets.by_ref().take(entry.cells as usize) {
                covers[number / BLOCK * 64 * words + offset as usize].insert(number);
            }
            starts[pieces.lattice.class(entry.first) as usize * blocks + number / BLOCK]
                .insert(number);
        }
        let directions = Directions::new(&pieces.lattice, &frame);
        Ok(Self { frame, directions, words, entries, of_kind, masks, covered, covers, starts })
    }

    /// The length of a set of entries.
    pub fn blocks(&self) -> usize {
        self.entries.len().div_ceil(BLOCK)
    }

    /// For each bit of a window, the entries of a block that cover it. None covers the last bit.
    #[inline(always)]
    pub fn covers(&self, block: usize) -> &[Block] {
        &self.covers[block * 64 * self.words..][..64 * self.words]
    }

    #[inline(always)]
    pub fn mask(&self, entry: u32) -> &[u64] {
        &self.masks[entry as usize * self.words..][..self.words]
    }
}

/// The length of a window in a frame: the longest form, and a slice more to judge what it leaves.
pub fn window_words(pieces: &Pieces, frame: &Frame) -> usize {
    ((pieces.reach[frame.axes[2]] + 1) * frame.slice()).div_ceil(64).max(SHORT_WINDOW)
}

/// `None` if the form is too wide for the frame.
fn first_cell(form: &Form, frame: &Frame) -> Option<Point> {
    let first = *form.cells.iter().min_by_key(|&&cell| frame.offset(cell))?;
    let side = |axis: usize| {
        let along = form.cells.iter().map(|cell| cell[axis]);
        along.clone().fold(i32::MIN, i32::max) - along.fold(i32::MAX, i32::min)
    };
    frame.spans([0, 1, 2].map(side)).then_some(first)
}
