//! Every order in turn, from the bottom. A sheet is laid only if the rest can follow, so no branch is a
//! dead end.

use std::ops::ControlFlow;

use super::sheets::Sheets;
use super::solve::solve_within;
use crate::run::{Limit, Meter};

/// Calls `visit` with the ways of each order, bottom first, in the order of a dictionary. There must
/// be at least one.
pub fn list(
    sheets: &Sheets,
    meter: &mut Meter<'_>,
    mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<(), Limit> {
    let count = sheets.count() as u32;
    // With one way each, nothing that is laid can hinder the rest.
    let has_choices = sheets.ways.len() > sheets.count();
    let (mut is_open, mut is_laid) = (sheets.all_open(), vec![false; sheets.count()]);
    let mut way_of: Vec<u32> = sheets.own.iter().map(|ways| ways[0]).collect();
    // Each sheet that is laid, with the number of ways that were closed before it.
    let (mut laid, mut closed, mut next) = (Vec::<(u32, usize)>::new(), Vec::new(), 0);
    loop {
        meter.add(2)?;
        if laid.len() == sheets.count() {
            meter.add(20 * laid.len())?;
            let order: Vec<u32> = laid.iter().map(|&(sheet, _)| way_of[sheet as usize]).collect();
            if visit(&order).is_break() {
                return Ok(());
            }
        } else if let Some(sheet) = (next..count).find(|&sheet| !is_laid[sheet as usize]) {
            laid.push((sheet, closed.len()));
            is_laid[sheet as usize] = true;
            let mut can_go_on = sheets.lay(sheet, &is_laid, &mut is_open, &mut closed);
            if can_go_on && has_choices {
                let found = solve_within(sheets, &is_open, None, meter)?;
                found
                    .iter()
                    .flatten()
                    .for_each(|&way| way_of[sheets.ways[way as usize].sheet as usize] = way);
                can_go_on = found.is_some();
            }
            if can_go_on {
                next = 0;
                continue;
            }
        }
        let Some((sheet, kept)) = laid.pop() else { return Ok(()) };
        closed.drain(kept..).for_each(|way| is_open[way as usize] = true);
        (is_laid[sheet as usize], next) = (false, sheet + 1);
    }
}
