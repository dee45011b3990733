//! The rows of a dense search, with the items of each.

use super::items::Items;
use crate::containers::Lists;
use crate::instance::Stock;
use crate::tile::branch::Rest;
use crate::tile::cover::ExactCover;

#[derive(Default)]
pub struct Matrix {
    /// For each row, the items that no other chosen row may have: as a list, and as a set.
    pub lists: Lists,
    pub sets: Vec<Items>,
    pub counters: Vec<Option<u8>>,
    pub item_count: usize,
}

impl Matrix {
    /// None if a placement takes several units of a limited resource, or has two counters.
    pub fn new(
        cover: &ExactCover,
        rest: &Rest,
        placements: &[u32],
        number_of: &[u8],
        item_count: usize,
    ) -> Option<Self> {
        let (mut matrix, mut items) = (Self { item_count, ..Self::default() }, Vec::new());
        for &placement in placements {
            items.clear();
            items.extend(cover.sites(placement).iter().map(|&site| number_of[site as usize]));
            let mut counter = None;
            for draw in cover.draws(placement) {
                let stock = rest.stock[draw.resource as usize];
                let number = number_of[cover.site_count() + draw.resource as usize];
                match stock.most {
                    _ if stock == Stock::UNLIMITED => {}
                    _ if draw.amount != 1 => return None,
                    Some(1) => items.push(number),
                    _ if counter.is_some() => return None,
                    _ => counter = Some(number),
                }
            }
            matrix.push(&items, counter);
        }
        Some(matrix)
    }

    pub fn push(&mut self, items: &[u8], counter: Option<u8>) {
        let mut set = Items::default();
        items.iter().for_each(|&item| set.insert(item));
        self.sets.push(set);
        self.lists.push(items.iter().map(|&item| u32::from(item)));
        self.counters.push(counter);
    }
}
