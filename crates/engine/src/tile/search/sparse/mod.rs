//! The search at any size: it keeps for each item the number of placements that still fit, branches on a
//! wanted item with the fewest, and undoes a choice from a trail. Once few items are left it hands
//! over to the dense search.
//!
//! Invariant: a placement is alive exactly when its sites are open and the stock allows it, and
//! `counts` holds the living placements of each item.

mod frames;

use super::dense::Scratch;
use super::walk::Preference;
use crate::instance::Stock;
use crate::run::{Control, Threshold};
use crate::tile::area::least_area;
use crate::tile::branch::Rest;
use crate::tile::cover::ExactCover;

/// Sites from the first open one on that are looked at for a branch. It bounds the cost of a node.
pub const WINDOW: Threshold<usize> = Threshold { usual: 1024, miniature: 12 };

/// Added to the count of a spare site, it puts that behind all others.
const PUT_OFF: u32 = 1 << 30;

/// A branching, with the placement that is being tried.
pub struct Frame {
    /// Where its placements start in `choices`, and the one after that being tried.
    start: usize,
    next: usize,
    end: usize,
    trail: usize,
    first_open: usize,
    stock_before: Stock,
    tilings_before: u64,
}

pub struct Walker<'a> {
    cover: &'a ExactCover,
    pub preference: Preference,
    rest: Rest,
    alive: Vec<bool>,
    counts: Vec<u32>,
    /// The items that have a living placement.
    live_items: usize,
    needed_area: u64,
    /// No required site before this one is open.
    first_open: usize,
    /// The resources that have a least or a most.
    limited: Vec<usize>,
    /// The stock that each further draw of the chosen placements found.
    further_before: Vec<Stock>,
    trail: Vec<u32>,
    frames: Vec<Frame>,
    choices: Vec<u32>,
    scratch: Scratch,
}

impl<'a> Walker<'a> {
    pub fn new(cover: &'a ExactCover) -> Self {
        Self {
            cover,
            preference: Preference::Listed,
            rest: Rest::whole(cover),
            alive: vec![false; cover.placement_count()],
            counts: vec![0; cover.item_count()],
            live_items: 0,
            needed_area: 0,
            first_open: 0,
            limited: Vec::new(),
            further_before: Vec::new(),
            trail: Vec::new(),
            frames: Vec::new(),
            choices: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Moves to a rest, and says whether it may have a tiling.
    pub fn load(&mut self, rest: &Rest) -> bool {
        let cover = self.cover;
        self.rest.clone_from(rest);
        self.alive.fill(false);
        self.counts.fill(0);
        self.live_items = 0;
        let open = (0..cover.site_count()).filter(|&site| !rest.is_closed(site));
        for &placement in open.flat_map(|site| cover.starting(site)) {
            if rest.admits(cover, placement) {
                self.revive(placement);
            }
        }
        self.needed_area = least_area(&rest.stock, &cover.sizes);
        self.first_open = 0;
        self.limited =
            (0..rest.stock.len()).filter(|&p| rest.stock[p] != Stock::UNLIMITED).collect();
        self.further_before.clear();
        self.trail.clear();
        self.frames.clear();
        self.choices.clear();
        self.has_room() && !(0..cover.item_count()).any(|item| self.is_starved(item))
    }

    /// How many walkers may run at once: one for each thread, within half of the memory.
    pub fn how_many(cover: &ExactCover, control: &Control) -> usize {
        let bytes = 8 * cover.placement_count() + 40 * cover.item_count();
        (control.memory() / 2 / bytes).clamp(1, control.threads())
    }

    /// The steps that [`Self::load`] takes.
    pub fn load_steps(cover: &ExactCover) -> u64 {
        (cover.placement_count() + cover.item_count() / 4) as u64 + 64
    }

    /// Whether exactly one more placement must have this item.
    #[inline]
    pub fn can_branch(&self, item: usize) -> bool {
        match item.checked_sub(self.cover.site_count()) {
            None => self.cover.required[item] && !self.rest.is_closed(item),
            Some(resource) => self.rest.stock[resource] == Stock::ONCE,
        }
    }

    pub fn living_placements(&self, item: usize) -> impl Iterator<Item = u32> + '_ {
        self.cover
            .placements(item)
            .iter()
            .copied()
            .filter(|&placement| self.alive[placement as usize])
    }

    /// The item to branch on; none when only counted resources may still be lacking.
    pub fn scarcest(&mut self) -> Option<usize> {
        let sites = self.cover.site_count();
        while self.first_open < sites && !self.can_branch(self.first_open) {
            self.first_open += 1;
        }
        let window = self.first_open..sites.min(self.first_open + WINDOW.at(self.cover.scale));
        let items = window.chain(self.limited.iter().map(|resource| sites + resource));
        let mut best = (u32::MAX, None);
        for item in items {
            let count = self.counts[item];
            if count < best.0 && self.can_branch(item) {
                let is_put_off = count > 1 && self.cover.spare.get(item) == Some(&true);
                let rank = if is_put_off { count.saturating_add(PUT_OFF) } else { count };
                if rank < best.0 {
                    best = (rank, Some(item));
                }
                if best.0 <= 1 {
                    break;
                }
            }
        }
        best.1
    }

    /// Whether the placements chosen are a tiling, given that there is nothing to branch on.
    pub fn needs_nothing(&self) -> bool {
        self.limited.iter().all(|&resource| self.rest.stock[resource].least == 0)
    }

    /// Says whether every wanted item of the placement still has another.
    #[inline]
    fn kill(&mut self, placement: u32) -> bool {
        if !std::mem::take(&mut self.alive[placement as usize]) {
            return true;
        }
        self.trail.push(placement);
        let mut is_viable = true;
        self.cover.items(placement).for_each(|item| {
            self.counts[item] -= 1;
            if self.counts[item] == 0 {
                self.live_items -= 1;
                is_viable &= !self.is_starved(item);
            }
        });
        is_viable
    }

    #[inline]
    fn revive(&mut self, placement: u32) {
        self.alive[placement as usize] = true;
        self.cover.items(placement).for_each(|item| {
            self.live_items += usize::from(self.counts[item] == 0);
            self.counts[item] += 1;
        });
    }

    fn restock(&mut self, resource: usize, stock: Stock) {
        let area = |stock: Stock| u64::from(stock.least) * u64::from(self.cover.sizes[resource]);
        self.needed_area = self.needed_area - area(self.rest.stock[resource]) + area(stock);
        self.rest.stock[resource] = stock;
    }

    fn is_starved(&self, item: usize) -> bool {
        let resource = item.checked_sub(self.cover.site_count());
        self.counts[item] == 0
            && resource.map_or_else(
                || self.can_branch(item),
                |resource| self.rest.stock[resource].least > 0,
            )
    }

    fn has_room(&self) -> bool {
        self.needed_area <= self.live_items as u64
    }
}
