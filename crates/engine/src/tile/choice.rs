//! Whether a choice of copies fits a board, as a tiling with just those.

use super::cover::ExactCover;
use super::search::first_tiling;
use super::task::TileTask;
use crate::containers::Lists;
use crate::instance::{Instance, Stock};
use crate::pack::Fit;
use crate::run::{Control, Limit};

/// `required` is for each of the first sites, which are the cells. `choice` has pieces, each with its copies.
pub fn fit_choice(
    whole: &Instance,
    required: &[bool],
    max_holes: Option<u32>,
    choice: &[(u32, u32)],
    control: &Control,
) -> Result<Fit, Limit> {
    control.spend(100 + 2 * whole.sites.entries() as u64)?;
    let is_further = whole.further_resources();
    let pieces = is_further.iter().position(|&it| it).unwrap_or(is_further.len());
    let (mut stock, mut sizes) = (whole.stock.clone(), vec![1; pieces]);
    stock[..pieces].fill(Stock::SPENT);
    for &(piece, copies) in choice {
        stock[piece as usize] = Stock { least: copies, most: Some(copies) };
    }
    // The choice may settle a further resource, wherever the copies lie.
    for (resource, amounts) in whole.amounts_by_piece() {
        let [least, most] = [0, 1].map(|end| {
            let taken = |&(piece, copies): &(u32, u32)| {
                amounts.get(&piece).map_or(0, |amount| amount[end].saturating_mul(copies))
            };
            choice.iter().map(taken).fold(0, u32::saturating_add)
        });
        let stock = &mut stock[resource as usize];
        if !stock.has(least) {
            return Ok(Fit::None { counted_holes: false });
        } else if stock.is_met_by(least) && stock.has(most) {
            *stock = Stock::UNLIMITED;
        }
    }
    let piece = |number: u32| whole.placements[number as usize].piece as usize;
    let kept: Vec<u32> =
        whole.placement_numbers().filter(|&number| stock[piece(number)].has(1)).collect();
    let mut sites = Lists::new();
    for &number in &kept {
        sizes[piece(number)] = whole.sites_within(number, required.len()).len() as u32;
        sites.push(whole.sites[number].iter().copied());
    }
    let chosen = whole.moved(&kept, sites, whole.positions.clone(), stock);
    let covered: u64 = choice
        .iter()
        .map(|&(piece, copies)| u64::from(sizes[piece as usize]) * u64::from(copies))
        .sum();
    let task = TileTask { instance: &chosen, required, black: Vec::new(), sizes, max_holes };
    if covered < task.area_to_cover() {
        return Ok(Fit::None { counted_holes: false });
    }
    let cover = ExactCover::new(&task, control)?;
    Ok(match first_tiling(&cover, control)? {
        Some(tiling) => Fit::Packing(
            tiling.iter().filter_map(|&number| kept.get(number as usize)).copied().collect(),
        ),
        None => Fit::None { counted_holes: cover.counts_holes },
    })
}
