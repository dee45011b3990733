//! Finds one order. If the stock sets no limit, peeling the sheets off the top once is enough.
//! Otherwise a search chooses each sheet's piece.

use super::sheets::{Hold, Sheets};
use crate::run::{Limit, Meter};

/// The way of each sheet, bottom first; `None` if there is no order.
pub fn solve(sheets: &Sheets, meter: &mut Meter<'_>) -> Result<Option<Vec<u32>>, Limit> {
    let least: u64 = sheets.stock.iter().map(|stock| u64::from(stock.least)).sum();
    let most: Option<u64> = sheets.stock.iter().map(|stock| stock.most.map(u64::from)).sum();
    let count = sheets.count() as u64;
    if least > count || !sheets.stock.is_empty() && most.is_some_and(|most| most < count) {
        return Ok(None);
    }
    solve_within(sheets, &sheets.all_open(), None, meter)
}

/// That a sheet is of a piece, or is not.
#[derive(Clone, Copy)]
struct Choice {
    sheet: u32,
    piece: u32,
    is_so: bool,
}

enum Verdict {
    Legal,
    Hopeless,
    Try(Choice),
}

/// The same with these ways alone.
pub(super) fn solve_within(
    sheets: &Sheets,
    is_open: &[bool],
    hold: Hold,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<u32>>, Limit> {
    let (mut is_open, mut closed, mut untried) = (is_open.to_vec(), Vec::new(), Vec::new());
    loop {
        let mut peeled = sheets.peel(&is_open, hold, meter)?;
        let is_whole = peeled.len() == sheets.count();
        let choice =
            match if is_whole { judge(sheets, &peeled, &is_open) } else { Verdict::Hopeless } {
                Verdict::Legal => {
                    peeled.reverse();
                    return Ok(Some(peeled));
                }
                Verdict::Try(choice) => {
                    untried.push((Choice { is_so: !choice.is_so, ..choice }, closed.len()));
                    choice
                }
                Verdict::Hopeless => {
                    let Some((choice, kept)) = untried.pop() else { return Ok(None) };
                    closed.drain(kept..).for_each(|way: u32| is_open[way as usize] = true);
                    choice
                }
            };
        for &way in &sheets.own[choice.sheet] {
            let is_ruled_out = (sheets.ways[way as usize].piece == choice.piece) != choice.is_so;
            if is_ruled_out && std::mem::take(&mut is_open[way as usize]) {
                closed.push(way);
            }
        }
    }
}

/// Holds an order against the stock, and names a sheet to change for the first piece that breaks it.
fn judge(sheets: &Sheets, order: &[u32], is_open: &[bool]) -> Verdict {
    let chosen = || order.iter().map(|&way| sheets.ways[way as usize]);
    let mut used = vec![0; sheets.stock.len()];
    chosen()
        .for_each(|way| used.get_mut(way.piece as usize).into_iter().for_each(|used| *used += 1));
    let mut pieces = sheets.stock.iter().zip(used).zip(0..);
    let Some(((stock, used), piece)) = pieces.find(|((stock, used), _)| !stock.is_met_by(*used))
    else {
        return Verdict::Legal;
    };
    let is_so = used < stock.least;
    let needed = if is_so { stock.least - used } else { used - stock.most.unwrap_or(0) };
    let suits =
        |&way: &u32| is_open[way as usize] && (sheets.ways[way as usize].piece == piece) == is_so;
    let mut movable = chosen()
        .filter(|way| (way.piece == piece) != is_so && sheets.own[way.sheet].iter().any(suits));
    match movable.nth(needed as usize - 1) {
        Some(way) => Verdict::Try(Choice { sheet: way.sheet, piece, is_so }),
        None => Verdict::Hopeless,
    }
}
