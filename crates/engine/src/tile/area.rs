//! What the board's area says about the stock: copies that must be used though the instance does
//! not say so, and limits that can never bind.

use super::task::TileTask;
use crate::instance::Stock;

/// The area of the copies that must be used.
pub fn least_area(stock: &[Stock], sizes: &[u32]) -> u64 {
    let areas =
        stock.iter().zip(sizes).map(|(stock, &size)| u64::from(stock.least) * u64::from(size));
    areas.fold(0, u64::saturating_add)
}

/// The area of all the copies, unless there is no end to them.
pub fn most_area(stock: &[Stock], sizes: &[u32]) -> Option<u64> {
    let mut pieces = stock.iter().zip(sizes);
    pieces.try_fold(0u64, |area, (stock, &size)| {
        Some(area.saturating_add(u64::from(stock.most?) * u64::from(size)))
    })
}

/// The stock of the pieces, with no copies of one that fits nowhere.
pub fn usable_stock(task: &TileTask<'_>) -> Vec<Stock> {
    let (instance, none) = (task.instance, |&stock| Stock { most: Some(0), ..stock });
    let mut usable: Vec<_> = instance.stock[..task.sizes.len()].iter().map(none).collect();
    for each in &instance.placements {
        usable[each.piece as usize] = instance.stock[each.piece as usize];
    }
    usable
}

/// A stock of the pieces that allows the same tilings as the instance's.
pub fn stock_of_pieces(task: &TileTask<'_>) -> Vec<Stock> {
    let (mut stock, sizes) = (usable_stock(task), &task.sizes);
    let to_cover = task.area_to_cover();
    let spare = most_area(&stock, sizes).map(|area| area.saturating_sub(to_cover));
    let is_alone = stock.iter().filter(|stock| stock.most != Some(0)).count() == 1;
    for (stock, size) in stock.iter_mut().zip(sizes.iter().copied().map(u64::from)) {
        if let (Some(most), Some(spare)) = (stock.most, spare) {
            stock.least = stock.least.max(u64::from(most).saturating_sub(spare / size) as u32);
        }
        if stock.most.is_some_and(|most| most <= 1) {
            continue;
        }
        stock.most = stock.most.filter(|&most| u64::from(most) < task.area() as u64 / size);
        if is_alone && u64::from(stock.least) <= to_cover.div_ceil(size) {
            stock.least = 0;
        }
    }
    stock
}

/// The stock of holes, where the task caps them or they are so few that counting them prunes.
pub fn stock_of_holes(task: &TileTask<'_>, stock: &[Stock]) -> Option<Stock> {
    let optional = (task.area() - task.required_area()) as u64;
    let room = (task.area() as u64).saturating_sub(least_area(stock, &task.sizes)).min(optional);
    let cap = task.max_holes.map_or(room, |holes| room.min(holes.into()));
    (cap < room || (optional > 0 && cap * 4 <= optional))
        .then_some(Stock { least: 0, most: Some(cap as u32) })
}
