//! The search where at most 240 items are left, and nearly all the time goes.
//!
//! A node is the list of the rows that still fit, each a bit mask of its items. It branches on the
//! wanted item that the fewest rows have, and a child is one pass over the list, which drops the
//! rows that meet the chosen one. Nothing is undone, the lists shrink fast, and as soon as the
//! items left fit in half the words, the rows are squeezed into those.
//!
//! Invariant: every wanted bit of a node is in some row of its list.
//!
//! ```text
//! low bits of word 0, never moved        squeezed as the search goes down
//! | row number, if listing | counters |  sites, and resources with one unit left |
//! ```
//!
//! A *counter* marks the rows of a limited resource with several units left. They do not exclude
//! each other until the last is taken. A row has at most one counter, and takes one unit of it;
//! other rows are left to the sparse search.

mod memo;
mod node;

use self::memo::Memo;
use super::kernel::{Arena, List, Mask};
use super::walk::Walk;
use crate::instance::Stock;
use crate::run::Threshold;
use crate::tile::branch::{Branch, Rest};
use crate::tile::cover::ExactCover;

pub const MAX_WORDS: usize = 4;
const NUMBER_BITS: usize = 16;
const MAX_COUNTERS: usize = 64 - NUMBER_BITS;
/// Items, so many that a row number fits beside them.
pub const MAX_ITEMS: Threshold<usize> =
    Threshold { usual: 64 * MAX_WORDS - NUMBER_BITS, miniature: 16 };

/// The memory that dense searches use in turn.
#[derive(Default)]
pub struct Scratch {
    arena: Arena,
    bit_of: Vec<u8>,
    memo: Memo,
    searches: u64,
}

/// The counter that a row changed, its stock before, and the copies placed before.
type Undo = Option<(usize, Stock, u64)>;

/// A node that was left unsearched.
struct Leftover {
    /// The items that rows still have, in the bits of the root.
    live: Mask<MAX_WORDS>,
    counters: Vec<Stock>,
    rows: Vec<u32>,
    share: f64,
}

#[derive(Clone, Copy)]
pub struct Node<const W: usize> {
    list: List,
    wanted: Mask<W>,
    /// The union of the rows.
    live: Mask<W>,
}

pub struct Dense<'s, 'a, 'v> {
    cover: &'s ExactCover,
    walk: &'s mut Walk<'a, 'v>,
    arena: &'s mut Arena,
    memo: &'s mut Memo,
    /// Tells this search's entries in the memo from those of earlier ones.
    serial: u64,
    /// The bits of the root that the bits of the current node stand for.
    frame: Mask<MAX_WORDS>,
    /// The bits of the current node that are spare sites.
    spare: Mask<MAX_WORDS>,
    /// The copies placed of each counter, a byte each.
    placed: u64,
    rows: &'s [u32],
    /// The item of each bit from `first_bit` on: the counters, then the others.
    items: Vec<usize>,
    first_bit: usize,
    counter_bits: u64,
    /// The row number and the counters.
    low_bits: u64,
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
        cover: &'s ExactCover,
        rest: &Rest,
        (rows, live): (&'s [u32], &[usize]),
        scratch: &'s mut Scratch,
        walk: &'s mut Walk<'a, 'v>,
    ) -> Option<Vec<Branch>> {
        let stock_of = |item: usize| item.checked_sub(cover.site_count()).map(|p| rest.stock[p]);
        let is_counter = |&item: &usize| stock_of(item).is_some_and(|stock| stock.most != Some(1));
        let limited = live.iter().copied().filter(|&item| stock_of(item) != Some(Stock::UNLIMITED));
        let (mut items, others): (Vec<_>, Vec<_>) = limited.partition(is_counter);
        let is_single = |&row: &u32| {
            let mut counters = 0;
            cover.draws(row).all(|draw| {
                let stock = rest.stock[draw.resource as usize];
                counters += usize::from(stock != Stock::UNLIMITED && stock.most != Some(1));
                stock == Stock::UNLIMITED || draw.amount == 1 && counters <= 1
            })
        };
        if items.len() > MAX_COUNTERS
            || rows.len() >> NUMBER_BITS > 0
            || !rows.iter().all(is_single)
        {
            return None;
        }
        let counted = items.iter().map(|item| item - cover.site_count());
        let counters: Vec<_> = counted.map(|p| (rest.stock[p], cover.sizes[p])).collect();
        items.extend(others);
        let first_bit = if walk.is_listing() { NUMBER_BITS } else { 0 };
        let counter_bits = ((1 << counters.len()) - 1) << first_bit;
        scratch.searches += 1;
        let mut dense = Self {
            cover,
            walk,
            arena: &mut scratch.arena,
            memo: &mut scratch.memo,
            serial: scratch.searches,
            frame: [u64::MAX; MAX_WORDS],
            spare: [0; MAX_WORDS],
            placed: 0,
            rows,
            items,
            first_bit,
            counter_bits,
            low_bits: counter_bits | ((1 << first_bit) - 1),
            counters: vec![(Stock::UNLIMITED, 0); counters.len()],
            needed: 0,
            needed_area: 0,
            leftovers: Vec::new(),
        };
        for (counter, (stock, size)) in counters.into_iter().enumerate() {
            dense.counters[counter].1 = size;
            dense.restock(counter, stock);
        }
        let root = dense.root(rest, &mut scratch.bit_of);
        dense.run(root);
        Some(dense.leftovers.iter().map(|leftover| dense.as_branch(rest, leftover)).collect())
    }

    fn root(&mut self, rest: &Rest, bit_of: &mut Vec<u8>) -> Node<MAX_WORDS> {
        let cover = self.cover;
        let list = List::first(self.rows.len());
        let mut root = Node { list, wanted: [0; MAX_WORDS], live: [0; MAX_WORDS] };
        bit_of.resize(cover.item_count(), 0);
        for (bit, &item) in (self.first_bit..).zip(&self.items) {
            bit_of[item] = bit as u8;
            let is_wanted = match item.checked_sub(cover.site_count()) {
                None => cover.required[item],
                Some(resource) => rest.stock[resource] == Stock::ONCE,
            };
            root.wanted[bit / 64] |= u64::from(is_wanted) << (bit % 64);
            root.live[bit / 64] |= 1 << (bit % 64);
            self.spare[bit / 64] |= u64::from(cover.spare.get(item) == Some(&true)) << (bit % 64);
        }
        self.arena.reserve::<MAX_WORDS>(list);
        for (number, &row) in self.rows.iter().enumerate() {
            let mut mask = [0; MAX_WORDS];
            mask[0] = number as u64 & ((1 << self.first_bit) - 1);
            let is_marked = |&item: &usize| {
                item < cover.site_count()
                    || rest.stock[item - cover.site_count()] != Stock::UNLIMITED
            };
            let bits = cover.items(row).filter(is_marked).map(|item| usize::from(bit_of[item]));
            bits.for_each(|bit| mask[bit / 64] |= 1 << (bit % 64));
            self.arena.set(list, number, mask);
        }
        self.arena.pad::<MAX_WORDS>(list);
        root
    }

    /// Books the number and the counter in the first word of a chosen row, and leaves in that
    /// word what the row excludes.
    #[inline]
    fn take(&mut self, word: &mut u64) -> Undo {
        let (number, mark) = (*word & ((1 << self.first_bit) - 1), *word & self.counter_bits);
        *word &= !self.low_bits;
        if self.walk.is_listing() {
            self.walk.placements.push(self.rows[number as usize]);
        }
        let counter = mark.trailing_zeros() as usize - self.first_bit;
        let &(stock, _) = self.counters.get(counter)?;
        let (left, undo) = (stock.after(1), (counter, stock, self.placed));
        self.restock(counter, left);
        self.placed = self.placed.wrapping_add(1u64.rotate_left(8 * counter as u32));
        *word |= if left.most == Some(0) { mark } else { 0 };
        Some(undo)
    }

    #[inline]
    fn give_back(&mut self, undo: Undo) {
        if self.walk.is_listing() {
            self.walk.placements.pop();
        }
        if let Some((counter, stock, placed)) = undo {
            self.restock(counter, stock);
            self.placed = placed;
        }
    }

    #[inline(always)]
    fn restock(&mut self, counter: usize, stock: Stock) {
        let (old, size) = self.counters[counter];
        self.needed_area += u64::from(stock.least) * u64::from(size);
        self.needed_area -= u64::from(old.least) * u64::from(size);
        let bit = self.first_bit + counter;
        self.needed = self.needed & !(1 << bit) | u64::from(stock.least > 0) << bit;
        self.counters[counter].0 = stock;
    }

    #[cold]
    fn leave(&mut self, live: Mask<MAX_WORDS>) {
        let counters = self.counters.iter().map(|&(stock, _)| stock).collect();
        self.leftovers.push(Leftover {
            live,
            counters,
            rows: self.walk.placements.clone(),
            share: 1.0,
        });
    }

    /// An item that no row has any more is as good as taken, since it is not wanted.
    fn as_branch(&self, root: &Rest, leftover: &Leftover) -> Branch {
        let mut rest = root.clone();
        for (index, &item) in self.items.iter().enumerate() {
            let is_live = has(&leftover.live, self.first_bit + index);
            match item.checked_sub(self.cover.site_count()) {
                None => rest.set_closed(item, !is_live),
                Some(resource) if index < self.counters.len() => {
                    rest.stock[resource] = leftover.counters[index]
                }
                Some(resource) if !is_live => rest.stock[resource] = Stock::SPENT,
                Some(_) => {}
            }
        }
        let placements = self.walk.is_listing().then(|| leftover.rows.clone());
        Branch { share: leftover.share, placements, ..Branch::new(rest, 1u8) }
    }
}

fn has(mask: &[u64], bit: usize) -> bool {
    mask[bit / 64] >> (bit % 64) & 1 != 0
}
