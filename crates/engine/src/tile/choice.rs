//! Whether a choice of copies fits a board, as a tiling that may leave any cell empty.

use super::branch::Branch;
use super::cover::ExactCover;
use super::search::Search;
use super::task::TileTask;
use crate::instance::{Instance, Stock};
use crate::pack::Fit;
use crate::run::{Control, Limit};

const STEPS_PER_ROUND: u64 = 1 << 22;

/// The first `area` sites are cells. `choice` has pieces, each with its copies.
pub fn fit_choice(
    whole: &Instance,
    area: usize,
    choice: &[(u32, u32)],
    control: &Control,
) -> Result<Fit, Limit> {
    control.spend(100 + 2 * whole.sites.entries() as u64)?;
    if choice.is_empty() {
        return Ok(Fit::Packing(Vec::new()));
    }
    let mut stock = vec![Stock::SPENT; whole.stock.len()];
    for &(piece, copies) in choice {
        stock[piece as usize] = Stock { least: copies, most: Some(copies) };
    }
    let piece = |number: u32| whole.placements[number as usize].piece as usize;
    let kept = whole.placement_numbers().filter(|&number| stock[piece(number)].has(1)).collect();
    let chosen = whole.restricted(kept, stock);
    let mut sizes = vec![1; whole.stock.len()];
    for &origin in &chosen.origins {
        sizes[piece(origin)] =
            whole.sites[origin].partition_point(|&site| (site as usize) < area) as u32;
    }
    let required = vec![false; chosen.site_origins.partition_point(|&site| (site as usize) < area)];
    if choice
        .iter()
        .map(|&(piece, copies)| sizes[piece as usize] as usize * copies as usize)
        .sum::<usize>()
        > required.len()
    {
        return Ok(Fit::None { counted_holes: false });
    }
    let task = TileTask {
        instance: &chosen.instance,
        required: &required,
        black: Vec::new(),
        sizes,
        max_holes: None,
    };
    let cover = ExactCover::new(&task, control)?;
    let mut search = Search::new(&cover, &[], &[Branch::listing(&cover)], control)?;
    while !search.branches.is_empty() {
        search.advance(STEPS_PER_ROUND, control);
        if let Some(mut tiling) = search.tiling.take() {
            tiling.retain(|number| chosen.instance.placement_numbers().contains(number));
            return Ok(Fit::Packing(chosen.lift(&tiling)));
        }
        control.check()?;
    }
    Ok(Fit::None { counted_holes: cover.counts_holes })
}
