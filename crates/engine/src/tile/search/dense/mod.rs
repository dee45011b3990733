//! The search where at most 256 items are left, and nearly all the time goes.
//!
//! The placements that fit are the *rows* of a matrix, and each item has a *column*: the set of the
//! rows that have it, as bits. A node is the set of the rows that still fit, so a choice removes
//! its conflicts with a few vector instructions, and nothing is undone. A node branches on the
//! wanted item with the fewest rows. Before that it looks ahead: a row that conflicts with every
//! row of a scarce item is in no tiling, and is dropped for the whole subtree.
//!
//! ```text
//! items:  | counters | sites, and resources with one unit left | spare sites |
//! ```
//!
//! A *counter* marks the rows of a limited resource with several units left. They do not exclude
//! each other until the last is taken. A row has at most one counter, and takes one unit of it;
//! other rows are left to the sparse search.

mod frame;
mod items;
mod matrix;
mod memo;
mod node;
mod rows;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, dispatch};

use self::frame::{Frames, most_rows};
use self::items::{ITEMS, Items};
use self::matrix::Matrix;
use self::memo::Memo;
use super::walk::Walk;
use crate::instance::Stock;
use crate::run::Threshold;
use crate::tile::branch::{Branch, Rest};
use crate::tile::cover::ExactCover;

pub const MAX_ITEMS: Threshold<usize> = Threshold { usual: ITEMS, miniature: 16 };
const MAX_COUNTERS: usize = 64;

/// The memory that dense searches use in turn.
#[derive(Default)]
pub struct Scratch {
    number_of: Vec<u8>,
    memo: Memo,
    frames: Frames,
    searches: u64,
}

/// What a chosen row changed.
struct Undo {
    taken: Items,
    /// Its counter, the stock of that, and the copies placed.
    counter: Option<(usize, Stock, u64)>,
}

impl Undo {
    /// The counter whose last unit the row took.
    #[inline(always)]
    fn spent_counter(&self) -> Option<u8> {
        let (counter, before, _) = self.counter?;
        (before.most == Some(1)).then_some(counter as u8)
    }
}

/// A node that was left unsearched.
struct Leftover {
    taken: Items,
    counters: Vec<Stock>,
    rows: Vec<u32>,
    share: f64,
}

pub struct Dense<'s, 'a, 'v> {
    cover: &'s ExactCover,
    walk: &'s mut Walk<'a, 'v>,
    matrix: &'s Matrix,
    memo: &'s mut Memo,
    frames: &'s mut Frames,
    /// Tells this search's entries in the memo from those of earlier ones.
    serial: u64,
    /// The placement of each row.
    rows: &'s [u32],
    /// Items from this one on are branched on last.
    first_spare: usize,
    /// The items that exactly one row must have, and those that the chosen rows have.
    wanted: Items,
    taken: Items,
    /// The copies placed of each counter, a byte each.
    placed: u64,
    /// The stock and the size of each counter's resource.
    counters: Vec<(Stock, u32)>,
    /// The counters that still need a copy, and the area of those copies.
    needed: u64,
    needed_area: u64,
    leftovers: Vec<Leftover>,
}

impl<'s, 'a, 'v> Dense<'s, 'a, 'v> {
    /// Searches `rest`, if it is small enough, and gives what a limit left unsearched. `rows` are
    /// all the rows that fit, and `live` their items, among which is every item that is wanted.
    pub fn search(
        cover: &ExactCover,
        rest: &Rest,
        (rows, live): (&[u32], &[usize]),
        scratch: &mut Scratch,
        walk: &mut Walk<'a, 'v>,
    ) -> Option<Vec<Branch>> {
        let stock_of = |item: usize| item.checked_sub(cover.site_count()).map(|p| rest.stock[p]);
        let is_counter = |&item: &usize| stock_of(item).is_some_and(|stock| stock.most != Some(1));
        let is_spare = |&item: &usize| cover.spare.get(item) == Some(&true);
        let mut items = live.to_vec();
        items.retain(|&item| stock_of(item) != Some(Stock::UNLIMITED));
        items.sort_by_key(|item| (!is_counter(item), is_spare(item)));
        let counter_count = items.partition_point(is_counter);
        if counter_count > MAX_COUNTERS || rows.len() > most_rows(cover.scale) {
            return None;
        }
        scratch.number_of.resize(cover.item_count(), 0);
        let mut wanted = Items::default();
        for (number, &item) in (0..=u8::MAX).zip(&items) {
            scratch.number_of[item] = number;
            if stock_of(item).map_or_else(|| cover.required[item], |stock| stock == Stock::ONCE) {
                wanted.insert(number);
            }
        }
        let matrix = Matrix::new(cover, rest, rows, &scratch.number_of, items.len())?;
        scratch.searches += 1;
        let mut dense = Dense {
            cover,
            walk,
            matrix: &matrix,
            memo: &mut scratch.memo,
            serial: scratch.searches,
            rows,
            first_spare: items.partition_point(|item| !is_spare(item)),
            wanted,
            taken: Items::default(),
            frames: &mut scratch.frames,
            placed: 0,
            counters: Vec::new(),
            needed: 0,
            needed_area: 0,
            leftovers: Vec::new(),
        };
        for (counter, item) in items[..counter_count].iter().enumerate() {
            let resource = item - cover.site_count();
            dense.counters.push((Stock::UNLIMITED, cover.sizes[resource]));
            dense.restock(counter, rest.stock[resource]);
        }
        let numbers = (0..rows.len() as u16).collect();
        dispatch!(Level::new(), simd => dense.enter(simd, numbers));
        Some(dense.leftovers.iter().map(|it| dense.as_branch(rest, &items, it)).collect())
    }

    #[inline(always)]
    fn take(&mut self, row: u16) -> Undo {
        let mut undo = Undo { taken: self.taken, counter: None };
        self.taken = self.taken.with(self.matrix.sets[usize::from(row)]);
        if self.walk.is_listing() {
            self.walk.placements.push(self.rows[usize::from(row)]);
        }
        if let Some(counter) = self.matrix.counters[usize::from(row)].map(usize::from) {
            let (stock, _) = self.counters[counter];
            undo.counter = Some((counter, stock, self.placed));
            self.restock(counter, stock.after(1));
            self.placed = self.placed.wrapping_add(1u64.rotate_left(8 * counter as u32));
        }
        undo
    }

    #[inline(always)]
    fn give_back(&mut self, undo: Undo) {
        self.taken = undo.taken;
        if self.walk.is_listing() {
            self.walk.placements.pop();
        }
        if let Some((counter, stock, placed)) = undo.counter {
            self.restock(counter, stock);
            self.placed = placed;
        }
    }

    #[inline(always)]
    fn restock(&mut self, counter: usize, stock: Stock) {
        let (old, size) = self.counters[counter];
        self.needed_area += u64::from(stock.least) * u64::from(size);
        self.needed_area -= u64::from(old.least) * u64::from(size);
        self.needed = self.needed & !(1 << counter) | u64::from(stock.least > 0) << counter;
        self.counters[counter].0 = stock;
    }

    #[cold]
    fn leave(&mut self) {
        self.leftovers.push(Leftover {
            taken: self.taken,
            counters: self.counters.iter().map(|&(stock, _)| stock).collect(),
            rows: self.walk.placements.clone(),
            share: 1.0,
        });
    }

    fn as_branch(&self, root: &Rest, items: &[usize], leftover: &Leftover) -> Branch {
        let mut rest = root.clone();
        for (number, &item) in (0..=u8::MAX).zip(items) {
            let is_taken = leftover.taken.has(number);
            match (
                item.checked_sub(self.cover.site_count()),
                leftover.counters.get(usize::from(number)),
            ) {
                (None, _) => rest.set_closed(item, is_taken),
                (Some(resource), Some(&stock)) => rest.stock[resource] = stock,
                (Some(resource), None) if is_taken => rest.stock[resource] = Stock::SPENT,
                (Some(_), None) => {}
            }
        }
        let placements = self.walk.is_listing().then(|| leftover.rows.clone());
        Branch { share: leftover.share, placements, ..Branch::new(rest, 1u8) }
    }
}
