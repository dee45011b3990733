//! Bounds from prices. Each part has a price, and the *capacity* of a kind of board is the highest
//! total price that it can hold. The simplest price is area. Where parts are large, a dual feasible
//! function gives better prices.

use std::cmp::Reverse;

use super::order::Order;
use crate::boxes::Load;
use crate::boxes::corners::{Scale, find_scale};
use crate::run::{Bound, Limit, Meter};

/// The scale by which the copies that must be placed fill the most boards of a load without spacing.
pub fn best_scale(load: &Load, meter: &mut Meter<'_>) -> Result<Scale, Limit> {
    let mut best = (0.0, Scale::TRUE);
    find_scale(load, meter, |scale, room, sizes| {
        let each = sizes
            .iter()
            .zip(&load.pieces)
            .map(|(&size, it)| size as f64 * f64::from(it.stock.least));
        // Another scale must gain a whole board, since area is the plainest reason.
        let boards = (each.sum::<f64>() / room.max(1) as f64 - 1e-9).ceil();
        if boards > best.0 {
            best = (boards, scale);
        }
        false
    })?;
    Ok(best.1)
}

fn required(order: &Order, prices: &[u64]) -> u128 {
    order
        .parts
        .iter()
        .zip(prices)
        .map(|(it, &price)| u128::from(it.stock.least) * u128::from(price))
        .sum()
}

/// The least cost of boards whose capacities add up to the prices of all copies that must be placed.
pub fn least_cost(order: &Order, prices: &[u64], capacities: &[u64]) -> Bound {
    let kinds = order.kinds.iter().zip(capacities).filter(|&(_, &capacity)| capacity > 0);
    let mut kinds = Vec::from_iter(kinds.map(|(kind, &holds)| {
        [kind.cost, holds, kind.count.unwrap_or(u32::MAX).into()].map(u128::from)
    }));
    kinds.sort_by(|a, b| (a[0] * b[1]).cmp(&(b[0] * a[1])));
    let mut least = None;
    cover(&kinds, required(order, prices), 0, &mut least);
    least.map_or(Bound::Impossible, |least| Bound::At(least as u64))
}

/// `kinds` have a cost, a capacity and a count, and come in the order of their cost for their capacity.
fn cover(kinds: &[[u128; 3]], wanted: u128, spent: u128, least: &mut Option<u128>) {
    if wanted == 0 {
        *least = Some(least.map_or(spent, |least| least.min(spent)));
    } else if let Some((&[cost, holds, count], later)) = kinds.split_first() {
        for boards in (0..=wanted.div_ceil(holds).min(count)).rev() {
            let (rest, spent) = (wanted.saturating_sub(boards * holds), spent + boards * cost);
            // Fewer of these leave more to dearer boards, so nothing after this can do better.
            let is_hopeless = |&[cost, holds, _]: &[u128; 3]| {
                least.is_some_and(|it| spent + (rest * cost).div_ceil(holds) >= it)
            };
            let spare: u128 = later.iter().map(|&[_, holds, count]| holds * count).sum();
            if rest > spare || rest > 0 && later.first().is_some_and(is_hopeless) {
                break;
            }
            cover(later, rest, spent, least);
        }
    }
}

/// The most value of copies whose prices all the boards together hold, the last copy in part.
pub fn most_value(order: &Order, prices: &[u64], capacities: &[u64]) -> Bound {
    let each = order
        .kinds
        .iter()
        .zip(capacities)
        .map(|(it, &holds)| u128::from(it.count.unwrap_or(1)) * u128::from(holds));
    let Some(mut room) = each.sum::<u128>().checked_sub(required(order, prices)) else {
        return Bound::Impossible;
    };
    let mut parts =
        Vec::from_iter(order.parts.iter().zip(prices.iter().map(|&price| u128::from(price))));
    parts.sort_by_cached_key(|&(part, price)| {
        Reverse((u128::from(part.value) << 64).checked_div(price).unwrap_or(u128::MAX))
    });
    let mut value = 0;
    for (part, price) in parts {
        let (worth, least) = (u128::from(part.value), u128::from(part.stock.least));
        let spare = u128::from(part.stock.most.unwrap_or(u32::MAX)) - least;
        let taken = room.min(spare * price);
        value += least * worth + (taken * worth).checked_div(price).unwrap_or(spare * worth);
        room -= taken;
    }
    let unit = order
        .parts
        .iter()
        .filter(|it| it.stock.has(1))
        .map(|it| it.value)
        .fold(0, num_integer::gcd);
    Bound::At(u64::try_from(value).map_or(u64::MAX, |value| value - value % unit.max(1)))
}
