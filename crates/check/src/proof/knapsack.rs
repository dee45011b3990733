//! Checks the `knapsack` step. A *choice* is a number of copies for each piece, within its stock,
//! that fits one capacity: either the table's cells, or the most of one further resource. Every
//! solution makes such a choice, so the best choice is a bound.

use std::collections::{BTreeMap, BinaryHeap};
use std::ops::RangeInclusive;

use tilewright_model::proof::Step;

use super::Bound;
use crate::effort::{Checked, Effort};
use crate::exact::exact;
use crate::table::{Role, Stock, Table, gcd};
use crate::verdict::Rejection;

/// A copy takes at least `size` of the cells or of the resource, and is worth at most `value`.
struct Item {
    piece: u32,
    size: usize,
    value: u64,
    stock: Stock,
}

#[exact]
impl Item {
    fn copies_within(&self, room: usize) -> RangeInclusive<usize> {
        let fitting = room.checked_div(self.size).map_or(u64::MAX, |fitting| fitting as u64);
        self.stock.least as usize..=self.stock.most.unwrap_or(fitting).min(fitting) as usize
    }
}

/// The value of the best choice that is not refuted. `follow` gives the bound that a step proves.
#[exact]
pub(super) fn bound(
    resource: Option<u32>,
    refuted: &[(Vec<(u32, u32)>, Step)],
    table: &Table,
    effort: &Effort<'_>,
    follow: impl Fn(&Step, Table) -> Checked<Bound>,
) -> Checked<Bound> {
    let proofs: BTreeMap<_, _> = refuted.iter().map(|(choice, proof)| (choice, proof)).collect();
    let is_cell = |site: usize| table.sites[site].role != Role::Contact;
    let mut items = BTreeMap::new();
    for (number, placement) in table.placements.iter().enumerate() {
        let (piece, copies) = (placement.piece, u64::from(placement.copies));
        let fresh = Item { piece, size: usize::MAX, value: 0, stock: table.stock_of(piece) };
        let item = items.entry(piece).or_insert(fresh);
        // Each copy has a cell of its own.
        item.size = item.size.min((table.count_under(number, is_cell) / copies).max(1) as usize);
        item.value = item.value.max(placement.value.div_ceil(copies));
    }
    if table.lacks_placements() {
        return Ok(Bound::Impossible);
    }
    let mut items: Vec<Item> = items.into_values().collect();
    let by_site = table.by_site();
    let cells = (0..table.sites.len()).filter(|&s| is_cell(s) && !by_site[s].is_empty()).count();

    let capacity = resource.map_or(Ok(cells), |it| resize(&mut items, cells, it, table))?;

    // For the pieces from each on, and each capacity, the most that they are worth.
    let mut claim = effort.claim((items.len() + 1) * (capacity + 1) * 16)?;
    let mut best = vec![vec![Some(0u64); capacity + 1]; items.len() + 1];
    let with = |best: &[Vec<Option<u64>>], at: usize, room: usize, copies: usize| {
        let rest = best[at + 1][room - copies * items[at].size]?;
        Some(rest + items[at].value * copies as u64)
    };
    for (at, room) in
        (0..items.len()).rev().flat_map(|at| (0..=capacity).map(move |room| (at, room)))
    {
        effort.spend(1 + items[at].copies_within(room).count() / 4)?;
        best[at][room] =
            items[at].copies_within(room).filter_map(|n| with(&best, at, room, n)).max();
    }

    // Choices in the making, by the most that each can come to; the longest first, of equals.
    let mut open =
        BinaryHeap::from_iter(best[0][capacity].map(|most| (most, 0, 0u64, capacity, Vec::new())));
    while let Some((most, at, value, room, chosen)) = open.pop() {
        let Some(item) = items.get(at) else {
            let copies = items.iter().zip(chosen).map(|(item, copies)| (item.piece, copies));
            let choice: Vec<_> = copies.filter(|&(_, copies)| copies > 0).collect();
            if let Some(proof) = proofs.get(&choice)
                && follow(proof, with_just(table, &choice, effort)?)? == Bound::Impossible
            {
                continue;
            }
            return Ok(Bound::AtMost(most));
        };
        for copies in item.copies_within(room) {
            let Some(ahead) = with(&best, at, room, copies) else { continue };
            claim.grow(64 + 8 * at)?;
            effort.spend(8 + at / 8)?;
            let (own, chosen) =
                (item.value * copies as u64, [&chosen[..], &[copies as u32]].concat());
            open.push((value + ahead, at + 1, value + own, room - copies * item.size, chosen));
        }
    }
    Ok(Bound::Impossible)
}

/// Sizes the items by a resource, with no more copies of each than the cells hold. Gives the capacity.
#[exact]
fn resize(items: &mut [Item], cells: usize, resource: u32, table: &Table) -> Checked<usize> {
    let draws = table.least_draws();
    let least = |piece: u32| draws[&piece].get(&resource).copied().unwrap_or(0);
    let unit = items.iter().fold(0, |unit, item| gcd(unit, least(item.piece))).max(1);
    for item in items {
        item.stock.most = Some(*item.copies_within(cells).end() as u64);
        item.size = (least(item.piece) / unit) as usize;
    }
    let no_most = || Rejection::new(format!("resource {resource} has no most"));
    Ok((table.stock_of(resource).most.ok_or_else(no_most)? / unit) as usize)
}

/// The table in which exactly these copies are placed.
fn with_just(table: &Table, choice: &[(u32, u32)], effort: &Effort<'_>) -> Checked<Table> {
    let exactly =
        |&(piece, n): &(u32, u32)| (piece, Stock { least: n.into(), most: Some(n.into()) });
    let stock: BTreeMap<_, _> = choice.iter().map(exactly).collect();
    let kept = table.numbers().filter(|&it| stock.contains_key(&table.placements[it].piece));
    let mut chosen = table.on_same_sites(&kept.collect::<Vec<_>>(), effort)?;
    let further = table.further_resources();
    chosen.stock.retain(|resource, _| further.contains(resource));
    chosen.stock.extend(stock);
    Ok(chosen)
}
