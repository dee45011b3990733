//! Finds what all possible orders have in common. The caller must know that at least one order
//! exists.

use super::sheets::Sheets;
use super::solve::solve_within;
use crate::instance::NONE;
use crate::run::{Limit, Meter};

/// The sheets that are at the bottom of some order.
pub fn could_be_first(sheets: &Sheets, meter: &mut Meter<'_>) -> Result<Vec<u32>, Limit> {
    let (mut is_open, none_laid) = (sheets.all_open(), vec![false; sheets.count()]);
    let (has_choices, mut closed, mut found) =
        (sheets.ways.len() > sheets.count(), Vec::new(), Vec::new());
    for sheet in 0..sheets.count() as u32 {
        if sheets.lay(sheet, &none_laid, &mut is_open, &mut closed)
            && (!has_choices || solve_within(sheets, &is_open, None, meter)?.is_some())
        {
            found.push(sheet);
        }
        closed.drain(..).for_each(|way| is_open[way as usize] = true);
    }
    Ok(found)
}

/// The pairs whose first sheet is below the second in every order, but for those that follow from others.
pub fn must_lie_below(sheets: &Sheets, meter: &mut Meter<'_>) -> Result<Vec<[u32; 2]>, Limit> {
    let (count, is_open) = (sheets.count(), sheets.all_open());
    let mut below = Vec::new();
    for upper in 0..count as u32 {
        let mut is_below = sheets.left_by(&sheets.peel(&is_open, Some([upper, NONE]), meter)?);
        is_below[upper as usize] = false;
        // The stock may keep more sheets from coming off first.
        for lower in (0..count as u32).filter(|&lower| lower != upper && !sheets.stock.is_empty()) {
            let is_below = &mut is_below[lower as usize];
            *is_below =
                *is_below || solve_within(sheets, &is_open, Some([upper, lower]), meter)?.is_none();
        }
        below.push(is_below);
    }
    let mut pairs = Vec::new();
    for (lower, upper) in (0..count).flat_map(|lower| (0..count).map(move |upper| (lower, upper))) {
        if below[upper][lower] {
            meter.add(count / 8)?;
            let is_direct =
                !(0..count).any(|between| below[upper][between] && below[between][lower]);
            pairs.extend(is_direct.then_some([lower as u32, upper as u32]));
        }
    }
    Ok(pairs)
}
