//! The bound from whole copies. Weights may take part of an item, so with many different items their
//! bound stays a few points high, and no sweep closes that.
//!
//! A *choice* is a number of copies for each piece, within its stock and one *capacity*: the board's
//! area or a further resource, whichever bounds the value more. Choices are taken from the most
//! valuable down, and each is a tiling question. The first that fits is optimal, and until then the
//! first that is not refuted is the bound.

use std::collections::{BTreeMap, BinaryHeap};
use std::ops::RangeInclusive;
use std::sync::Arc;

use num_integer::gcd;

use crate::instance::{Instance, Stock};
use crate::pack::proof::{Proof, Refuted};
use crate::run::{Bound, Control, Goal, Limit};

/// The most entries of the table, and the most additions to fill it: some hundredths of a second.
const MOST_ENTRIES: usize = 1_000_000;
const MOST_ADDITIONS: u64 = 20_000_000;
/// So many further resources are tried as the capacity.
const MOST_RESOURCES: usize = 4;
/// No more choices are taken once so many numbers are held for them.
const MOST_HELD: usize = 2_000_000;

/// Whether just these copies of these pieces fit.
pub type Fits<'a> = &'a dyn Fn(&[(u32, u32)], &Control) -> Result<Fit, Limit>;

/// What a knapsack is made of.
#[derive(Clone, Copy)]
pub struct Choices<'a> {
    /// Each of its placements is one copy.
    pub instance: &'a Instance,
    /// How many of its first sites are cells.
    pub area: usize,
    /// What every packing earns besides its placements there.
    pub extra: u64,
    pub fits: Fits<'a>,
}

pub enum Fit {
    Packing(Vec<u32>),
    /// The search had the empty cells as a piece of their own, or not.
    None {
        counted_holes: bool,
    },
}

#[derive(Clone, Copy)]
struct Item {
    piece: u32,
    /// What a copy takes of the capacity.
    size: usize,
    value: u64,
    stock: Stock,
}

impl Item {
    fn copies_within(self, room: usize) -> RangeInclusive<usize> {
        let most = self.stock.most.map_or(usize::MAX, |most| most as usize);
        self.stock.least as usize..=most.min(room.checked_div(self.size).unwrap_or(most))
    }
}

/// A choice in the making. The order puts the most promising last and, of equals, the longest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Partial {
    most: u64,
    items: usize,
    room: usize,
    copies: Vec<u32>,
}

pub struct Knapsack {
    /// The capacity, unless that is the area.
    resource: Option<u32>,
    items: Vec<Item>,
    /// For the items from each on, and each capacity, the most that they are worth.
    best: Vec<Vec<Option<u64>>>,
    /// Invariant: the top is a whole choice.
    open: BinaryHeap<Partial>,
    refuted: Vec<Refuted>,
}

impl Knapsack {
    /// `None` where there is nothing to choose, a piece's value depends on its place, or the table
    /// would be too large.
    pub fn new(Choices { instance, area, extra, .. }: Choices<'_>) -> Option<Self> {
        let is_too_large =
            instance.further.is_empty() && instance.stock.len() * area > MOST_ENTRIES;
        if instance.stock.len() < 2 || is_too_large {
            return None;
        }
        let (mut items, mut is_covered) = (vec![None; instance.stock.len()], vec![false; area]);
        for (each, number) in instance.placements.iter().zip(0..) {
            let (cells, known): (_, Option<Item>) =
                (instance.sites_within(number, area), items[each.piece()?]);
            if known.is_some_and(|item| item.value != each.value) {
                return None;
            }
            cells.iter().for_each(|&cell| is_covered[cell as usize] = true);
            let stock = instance.stock[each.piece()?];
            items[each.piece()?] =
                Some(Item { piece: each.piece, size: cells.len(), value: each.value, stock });
        }
        let is_further = instance.further_resources();
        let lacks_place = |(at, stock): (usize, &Stock)| {
            items[at].is_none() && !is_further[at] && stock.least > 0
        };
        if instance.stock.iter().enumerate().any(lacks_place) {
            return None;
        }
        let (items, cells): (Vec<Item>, _) =
            (items.into_iter().flatten().collect(), is_covered.iter().filter(|&&it| it).count());
        let by_resource = |(resource, amounts): (u32, BTreeMap<u32, [u32; 2]>)| {
            let least = |item: &Item| amounts.get(&item.piece).map_or(0, |[least, _]| *least);
            let unit = Some(items.iter().map(least).fold(0, gcd)).filter(|&unit| unit > 0)?;
            let resized = |item: &Item| {
                let most = Some(*item.copies_within(cells).end() as u32);
                Item {
                    size: (least(item) / unit) as usize,
                    stock: Stock { most, ..item.stock },
                    ..*item
                }
            };
            let room = (instance.stock[resource as usize].most? / unit) as usize;
            Some((Some(resource), items.iter().map(resized).collect(), room))
        };
        let further = instance.amounts_by_piece().into_iter().filter_map(by_resource);
        let capacities =
            [(None, items.clone(), cells)].into_iter().chain(further.take(MOST_RESOURCES));
        let filled = |(resource, items, room)| Self::filled(resource, items, room, extra);
        let lower = |one: Self, other: Self| {
            if other.bound().says_more(Goal::Most, one.bound()) { other } else { one }
        };
        capacities.filter_map(filled).reduce(lower)
    }

    fn filled(resource: Option<u32>, items: Vec<Item>, room: usize, extra: u64) -> Option<Self> {
        if items.len().saturating_mul(room) > MOST_ENTRIES
            || items
                .iter()
                .map(|it| it.copies_within(room).count() as u64 * room as u64)
                .sum::<u64>()
                > MOST_ADDITIONS
        {
            return None;
        }
        let best = vec![vec![Some(extra); room + 1]; items.len() + 1];
        let mut knapsack =
            Self { resource, items, best, open: BinaryHeap::new(), refuted: Vec::new() };
        for at in (0..knapsack.items.len()).rev() {
            for room in 0..=room {
                let copies = knapsack.items[at].copies_within(room);
                knapsack.best[at][room] = copies.filter_map(|n| knapsack.with(at, room, n)).max();
            }
        }
        let start = |most| Partial { most, items: 0, room, copies: Vec::new() };
        knapsack.open.extend(knapsack.best[0][room].map(start));
        knapsack.complete_the_top();
        Some(knapsack)
    }

    pub fn bound(&self) -> Bound {
        self.open.peek().map_or(Bound::Impossible, |top| Bound::At(top.most))
    }

    pub fn proof(&self) -> Arc<Proof> {
        Arc::new(Proof::Knapsack { resource: self.resource, refuted: self.refuted.clone() })
    }

    pub fn can_go_on(&self) -> bool {
        (self.open.len() + self.refuted.len()) * (self.items.len() + 12) < MOST_HELD
    }

    /// Refutes choices worth more than `known` until one fits, and gives that one's packing.
    pub fn advance(
        &mut self,
        known: Option<u64>,
        fits: Fits<'_>,
        control: &Control,
    ) -> Result<Option<Vec<u32>>, Limit> {
        while let Some(top) =
            self.open.peek().filter(|top| Some(top.most) > known && self.can_go_on())
        {
            let copies =
                self.items.iter().zip(&top.copies).map(|(item, &copies)| (item.piece, copies));
            let choice: Vec<_> = copies.filter(|&(_, copies)| copies > 0).collect();
            match fits(&choice, control)? {
                Fit::Packing(placements) => return Ok(Some(placements)),
                Fit::None { counted_holes } => self.refuted.push(Refuted { choice, counted_holes }),
            }
            self.open.pop();
            self.complete_the_top();
        }
        Ok(None)
    }

    /// The most that the items from `at` on are worth, with so many copies of the first.
    fn with(&self, at: usize, room: usize, copies: usize) -> Option<u64> {
        let item = self.items[at];
        Some(self.best[at + 1][room - copies * item.size]? + item.value * copies as u64)
    }

    fn complete_the_top(&mut self) {
        while self.open.peek().is_some_and(|top| top.items < self.items.len()) {
            let Partial { most, items: at, room, copies } =
                self.open.pop().expect("it was just seen");
            let so_far = most - self.best[at][room].expect("only what can be completed is kept");
            for n in self.items[at].copies_within(room) {
                let longer = self.with(at, room, n).map(|ahead| Partial {
                    most: so_far + ahead,
                    items: at + 1,
                    room: room - n * self.items[at].size,
                    copies: [&copies[..], &[n as u32]].concat(),
                });
                self.open.extend(longer);
            }
        }
    }
}
