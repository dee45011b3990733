//! The steps that count cells: all of them, or the black ones.

use std::collections::BTreeMap;

use crate::exact::{Totals, exact};
use crate::table::{Role, Stock, Table, gcd};
use crate::verdict::{Rejection, require};

/// The fewest and the most of the counted cells that a solution covers.
#[exact]
fn to_cover(table: &Table, is_counted: impl Fn(usize) -> bool) -> (u128, u128) {
    let count = |role: Role| {
        (0..table.sites.len()).filter(|&s| is_counted(s) && table.sites[s].role == role).count()
            as u128
    };
    let (required, optional) = (count(Role::Required), count(Role::Optional));
    let holes = table.max_holes.map_or(optional, |most| optional.min(most.into()));
    (required + optional - holes, required + optional)
}

/// What the area says of one piece.
struct Share {
    piece: u32,
    /// The cells of a copy, at the least and at the most.
    smallest: u128,
    largest: u128,
    least: u128,
    most: u128,
}

/// A piece must cover what the others cannot, and cannot cover what the others must.
/// Says whether a solution is still possible.
#[exact]
pub(super) fn narrow_by_area(table: &mut Table) -> bool {
    let (fewest, cells) = to_cover(table, |_| true);
    let mut sizes = BTreeMap::new();
    for (number, placement) in table.placements.iter().enumerate() {
        let size = table.count_under(number, |site| table.sites[site].role != Role::Contact);
        let copies = u64::from(placement.copies);
        let (smallest, largest) = sizes.entry(placement.piece).or_insert((u64::MAX, 0));
        (*smallest, *largest) =
            ((size / copies).min(*smallest), size.div_ceil(copies).max(*largest));
    }
    if table.lacks_placements() {
        return false;
    }
    let share = |(piece, (smallest, largest)): (u32, (u64, u64))| {
        // Each copy has a cell of its own.
        let (stock, smallest) = (table.stock_of(piece), u128::from(smallest.max(1)));
        let most = stock.most.map_or(u128::MAX, u128::from).min(cells / smallest);
        Share { piece, smallest, largest: largest.max(1).into(), least: stock.least.into(), most }
    };
    let mut shares: Vec<Share> = sizes.into_iter().map(share).collect();
    let most_area: u128 = shares.iter().map(|share| share.most * share.largest).total();
    let Some(surplus) = most_area.checked_sub(fewest) else { return false };
    for share in &mut shares {
        share.least = share.least.max(share.most.saturating_sub(surplus / share.largest));
    }
    let least_area: u128 = shares.iter().map(|share| share.least * share.smallest).total();
    let Some(room) = cells.checked_sub(least_area) else { return false };
    for share in &shares {
        let most = share.most.min(share.least + room / share.smallest);
        table
            .stock
            .insert(share.piece, Stock { least: share.least as u64, most: Some(most as u64) });
    }
    table.max_holes = table.max_holes.into_iter().chain([room as u64]).min();
    shares.iter().all(|share| share.least <= share.most) && affords_the_least(table)
}

/// Whether the further resources are enough for the copies that must be used.
#[exact]
fn affords_the_least(table: &Table) -> bool {
    let mut needed = BTreeMap::<u32, u128>::new();
    for (piece, draws) in table.least_draws() {
        for (resource, amount) in draws {
            let copies = u128::from(table.stock_of(piece).least);
            *needed.entry(resource).or_default() += copies * u128::from(amount);
        }
    }
    let lasts = |(it, needed): (u32, u128)| {
        table.stock_of(it).most.is_none_or(|most| needed <= most.into())
    };
    needed.into_iter().all(lasts)
}

/// A piece whose copies are known covers a known number of black cells, but for multiples of the
/// differences between its placements. Any other piece covers a multiple of what all its placements do.
#[exact]
pub(super) fn parity(table: &Table, black: &[u64]) -> Result<(), Rejection> {
    let mut is_black = vec![false; table.sites.len()];
    for site in black.iter().filter_map(|&name| table.site_named(name)) {
        is_black[site] = table.sites[site].role != Role::Contact;
    }
    // For each piece whose copies are known, the black cells that its first placement has for a copy.
    let (mut samples, mut modulus, mut known) = (BTreeMap::new(), 0, 0);
    for (number, placement) in table.placements.iter().enumerate() {
        let covered = table.count_under(number, |site| is_black[site]);
        let (stock, copies) = (table.stock_of(placement.piece), u64::from(placement.copies));
        let mut sample = 0;
        if stock.most == Some(stock.least) {
            sample = *samples.entry(placement.piece).or_insert_with(|| {
                known += u128::from(stock.least) * u128::from(covered / copies);
                covered / copies
            });
        }
        modulus = gcd(modulus, covered.abs_diff(sample * copies));
    }
    let ((fewest, most), modulus) = (to_cover(table, |site| is_black[site]), u128::from(modulus));
    let first = match known.checked_rem(modulus) {
        Some(remainder) => fewest + (remainder + modulus - fewest % modulus) % modulus,
        None => known,
    };
    require!(!(fewest..=most).contains(&first), "the pieces might cover {first} black cells");
    Ok(())
}
