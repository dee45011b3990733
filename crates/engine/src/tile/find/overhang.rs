//! Tilings where the pieces have little area to spare, although many cells are optional.
//!
//! The cells that all copies have beyond the required ones are a resource, and a placement takes those that
//! it hangs over. The required cells are covered within that, and copies that are still owed go wherever
//! they fit. This only finds tilings, and proves nothing.

use super::restarts::restarts;
use crate::containers::Lists;
use crate::instance::{Draw, Draws, Instance, Stock};
use crate::run::{Control, Limit};
use crate::tile::area::{most_area, usable_stock};
use crate::tile::branch::Branch;
use crate::tile::cover::ExactCover;
use crate::tile::task::TileTask;

pub struct Overhang {
    cover: ExactCover,
    /// The task's number of each placement.
    origins: Vec<u32>,
}

impl Overhang {
    /// `None` unless the area to spare is at most half of the optional cells.
    pub fn new(task: &TileTask<'_>, control: &Control) -> Result<Option<Self>, Limit> {
        let (whole, required) = (task.instance, task.required_area() as u64);
        let spare =
            most_area(&usable_stock(task), &task.sizes).and_then(|it| it.checked_sub(required));
        let is_scarce = |&spare: &u64| 2 * spare < task.area() as u64 - required;
        let Some(spare) = spare.filter(is_scarce).filter(|_| task.max_holes.is_none()) else {
            return Ok(None);
        };
        let resource = whole.stock.len() as u32;
        let (mut origins, mut sites, mut further) = (Vec::new(), Lists::new(), Draws::default());
        for number in whole.placement_numbers() {
            let cells = task.area_of(number);
            let amount = cells.iter().filter(|&&site| !task.required[site as usize]).count();
            if amount < cells.len() && amount as u64 <= spare {
                let overhang = Draw { resource, amount: amount as u32 };
                further.set(origins.len(), whole.further[number].iter().copied().chain([overhang]));
                sites.push(whole.sites[number].iter().copied());
                origins.push(number);
            }
        }
        let stock = whole.stock.iter().map(|&stock| Stock { least: 0, ..stock });
        let stock = stock.chain([Stock { least: 0, most: Some(spare as u32) }]).collect();
        let instance =
            Instance { further, ..whole.moved(&origins, sites, whole.positions.clone(), stock) };
        let (black, sizes) = (Vec::new(), task.sizes.clone());
        let cover =
            ExactCover::new(&TileTask { instance: &instance, black, sizes, ..*task }, control)?;
        Ok(Some(Self { cover, origins }))
    }

    pub fn tile(&self, task: &TileTask<'_>, steps: u64, control: &Control) -> Option<Vec<u32>> {
        let found = restarts(&self.cover, &Branch::listing(&self.cover), steps, control)?;
        let mut placed = Vec::from_iter(found.iter().map(|&number| self.origins[number as usize]));
        let whole = task.instance;
        let (mut used, mut is_covered) = (whole.used(&placed), vec![false; whole.site_count]);
        placed
            .iter()
            .flat_map(|&it| &whole.sites[it])
            .for_each(|&site| is_covered[site as usize] = true);
        for number in whole.placement_numbers() {
            let (sites, piece) = (&whole.sites[number], task.piece(number));
            if used[piece] < whole.stock[piece].least
                && sites.iter().all(|&it| !is_covered[it as usize])
            {
                sites.iter().for_each(|&site| is_covered[site as usize] = true);
                used[piece] += whole.placements[number as usize].copies;
                placed.push(number);
            }
        }
        Some(whole.packing(placed)?.placements)
    }
}
