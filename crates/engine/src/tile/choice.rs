//! Whether a choice of copies fits a board, as a tiling with just those.

use super::cover::ExactCover;
use super::search::first_tiling;
use super::task::TileTask;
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
    let (mut stock, mut sizes) =
        (vec![Stock::SPENT; whole.stock.len()], vec![1; whole.stock.len()]);
    for &(piece, copies) in choice {
        stock[piece as usize] = Stock { least: copies, most: Some(copies) };
    }
    let piece = |number: u32| whole.placements[number as usize].piece as usize;
    let kept: Vec<u32> =
        whole.placement_numbers().filter(|&number| stock[piece(number)].has(1)).collect();
    let mut chosen = Instance {
        positions: whole.positions.clone(),
        site_count: whole.site_count,
        stock,
        ..Instance::default()
    };
    for &number in &kept {
        sizes[piece(number)] = whole.sites_within(number, required.len()).len() as u32;
        chosen.placements.push(whole.placements[number as usize]);
        chosen.sites.push(whole.sites[number].iter().copied());
    }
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
