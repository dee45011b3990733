//! What the board's area says about the stock: copies that must be used though the puzzle does
//! not say so, and limits that can never bind.

use crate::Puzzle;
use crate::geometry::{Placements, Stock};

pub(super) const UNLIMITED: Stock = Stock { least: 0, most: None };
pub(super) const ONCE: Stock = Stock { least: 1, most: Some(1) };
pub(super) const SPENT: Stock = Stock { least: 0, most: Some(0) };

pub(super) fn allows(stock: Stock, copies: u32) -> bool {
    stock.most.is_none_or(|most| copies <= most)
}

/// The stock that is left once `copies` more are placed, which it must allow.
pub(super) fn after(stock: Stock, copies: u32) -> Stock {
    Stock { least: stock.least.saturating_sub(copies), most: stock.most.map(|most| most - copies) }
}

/// The cells of the copies that must be used.
pub(super) fn least_area(stock: &[Stock], sizes: &[u32]) -> u64 {
    let areas =
        stock.iter().zip(sizes).map(|(stock, &size)| u64::from(stock.least) * u64::from(size));
    areas.fold(0, u64::saturating_add)
}

/// The cells of all the copies, unless there is no end to them.
pub(super) fn most_area(stock: &[Stock], sizes: &[u32]) -> Option<u64> {
    let mut pieces = stock.iter().zip(sizes);
    pieces.try_fold(0u64, |area, (stock, &size)| {
        Some(area.saturating_add(u64::from(stock.most?) * u64::from(size)))
    })
}

/// The fewest cells that a tiling covers.
pub(super) fn cells_to_cover(puzzle: &Puzzle, list: &Placements) -> u64 {
    let required = list.required.iter().filter(|&&required| required).count();
    let holes = puzzle.max_holes().map_or(usize::MAX, |holes| holes as usize);
    required.max(list.cells.len().saturating_sub(holes)) as u64
}

pub(super) fn sizes(puzzle: &Puzzle) -> Vec<u32> {
    puzzle.pieces().iter().map(|piece| piece.shape().cells().len() as u32).collect()
}

/// The stock, with no copies of a piece that fits nowhere.
pub(super) fn usable(list: &Placements) -> Vec<Stock> {
    let mut usable: Vec<_> =
        list.stock.iter().map(|&stock| Stock { most: Some(0), ..stock }).collect();
    for placement in 0..list.len() {
        let piece = list.piece(placement);
        usable[piece] = list.stock[piece];
    }
    usable
}

/// A stock that allows the same tilings as the puzzle's, and the size of each piece.
pub(super) fn of_pieces(puzzle: &Puzzle, list: &Placements) -> (Vec<Stock>, Vec<u32>) {
    let (mut stock, sizes) = (usable(list), sizes(puzzle));
    let to_cover = cells_to_cover(puzzle, list);
    let spare = most_area(&stock, &sizes).map(|area| area.saturating_sub(to_cover));
    let is_alone = stock.iter().filter(|stock| stock.most != Some(0)).count() == 1;
    for (stock, size) in stock.iter_mut().zip(sizes.iter().copied().map(u64::from)) {
        if let (Some(most), Some(spare)) = (stock.most, spare) {
            stock.least = stock.least.max(u64::from(most).saturating_sub(spare / size) as u32);
        }
        if stock.most.is_some_and(|most| most <= 1) {
            continue;
        }
        stock.most = stock.most.filter(|&most| u64::from(most) < list.cells.len() as u64 / size);
        if is_alone && u64::from(stock.least) <= to_cover.div_ceil(size) {
            stock.least = 0;
        }
    }
    (stock, sizes)
}

/// The stock of holes, where the puzzle caps them or they are so few that counting them prunes.
pub(super) fn of_holes(
    puzzle: &Puzzle,
    list: &Placements,
    stock: &[Stock],
    sizes: &[u32],
) -> Option<Stock> {
    let optional = list.required.iter().filter(|&&required| !required).count() as u64;
    let room = (list.cells.len() as u64).saturating_sub(least_area(stock, sizes)).min(optional);
    let cap = puzzle.max_holes().map_or(room, |holes| room.min(holes.into()));
    (cap < room || (optional > 0 && cap * 4 <= optional))
        .then_some(Stock { least: 0, most: Some(cap as u32) })
}
