//! The question with its geometry taken out: regions, and the placements that can show them.
//!
//! Taking a placement off the top *lifts* the regions that it holds. It can come off once all that
//! it needs is lifted, and no two neighbours that it holds are still down, for it would hide the
//! line between them. It *shows* the regions that it is the first to lift. A solution lifts every
//! required region, and one of any two neighbours; the rest is bare table.

use crate::containers::Lists;
use crate::instance::{NONE, Stock};

#[derive(Clone, Copy)]
pub struct Placement {
    /// Its regions are `start..end` of `overlaps`: held ones, then from `split` needed ones.
    start: u32,
    split: u32,
    end: u32,
    piece: u32,
    /// Its number in the instance of the whole picture; in a window, that in the part.
    origin: u32,
}

#[derive(Clone)]
pub struct Instance {
    /// For each region, whether it cannot be bare.
    pub required: Vec<bool>,
    pub neighbours: Lists,
    pub placements: Vec<Placement>,
    /// For each piece; empty where copies are not counted.
    pub stock: Vec<Stock>,
    overlaps: Vec<u32>,
}

impl Instance {
    /// It has no placements yet, and room for about so many.
    pub fn new(required: Vec<bool>, neighbours: Lists, room: usize) -> Self {
        let (placements, overlaps) = (Vec::with_capacity(room), Vec::with_capacity(4 * room));
        Self { required, neighbours, placements, stock: Vec::new(), overlaps }
    }

    /// The same for some regions of this one, by their new `number`; that of all others is `NONE`.
    pub fn among(&self, regions: &[u32], number: &[u32], room: usize) -> Self {
        let pairs = (0..).zip(regions).flat_map(|(new, &old)| {
            let others = self.neighbours[old].iter().map(|&other| number[other as usize]);
            others.filter(|&other| other != NONE).map(move |other| (new, other))
        });
        let required = regions.iter().map(|&old| self.required[old as usize]).collect();
        let among = Self::new(required, Lists::grouped(regions.len(), pairs), room);
        Self { stock: self.stock.clone(), ..among }
    }

    #[inline]
    pub fn add_placement(
        &mut self,
        piece: u32,
        origin: u32,
        holds: impl IntoIterator<Item = u32>,
        needs: impl IntoIterator<Item = u32>,
    ) {
        let start = self.overlaps.len() as u32;
        holds.into_iter().for_each(|region| self.overlaps.push(region));
        let split = self.overlaps.len() as u32;
        needs.into_iter().for_each(|region| self.overlaps.push(region));
        let end = self.overlaps.len() as u32;
        self.placements.push(Placement { start, split, end, piece, origin });
    }

    pub fn region_count(&self) -> usize {
        self.required.len()
    }

    pub fn all_regions(&self) -> std::ops::Range<u32> {
        0..self.required.len() as u32
    }

    pub fn all_placements(&self) -> std::ops::Range<u32> {
        0..self.placements.len() as u32
    }

    /// The pairs of a placement and a region under it.
    pub fn size(&self) -> usize {
        self.overlaps.len()
    }

    /// What the instance and the passes over it take, about.
    pub fn bytes(&self) -> usize {
        96 * (self.placements.len() + self.region_count()) + 16 * self.size()
    }

    /// The regions that lie wholly under a placement, and that it may show.
    #[inline]
    pub fn holds(&self, placement: u32) -> &[u32] {
        let placement = &self.placements[placement as usize];
        &self.overlaps[placement.start as usize..placement.split as usize]
    }

    /// The regions that other placements must show above it.
    #[inline]
    pub fn needs(&self, placement: u32) -> &[u32] {
        let placement = &self.placements[placement as usize];
        &self.overlaps[placement.split as usize..placement.end as usize]
    }

    /// The held and the needed regions.
    #[inline]
    pub fn overlaps(&self, placement: u32) -> &[u32] {
        let placement = &self.placements[placement as usize];
        &self.overlaps[placement.start as usize..placement.end as usize]
    }

    #[inline]
    pub fn piece(&self, placement: u32) -> usize {
        self.placements[placement as usize].piece as usize
    }

    pub fn origin(&self, placement: u32) -> u32 {
        self.placements[placement as usize].origin
    }

    /// Counts a placement in or out of `layers`: for each region, the placements that overlap it.
    pub fn lay(&self, placement: u32, layers: &mut [u32], change: i32) {
        for &region in self.overlaps(placement) {
            layers[region as usize] = layers[region as usize].wrapping_add_signed(change);
        }
    }

    #[inline]
    pub fn stock_of(&self, placement: u32) -> Stock {
        self.stock.get(self.piece(placement)).copied().unwrap_or(Stock::UNLIMITED)
    }

    /// Where copies are counted, the last piece is that of the witnesses: see `whole.rs`.
    pub fn is_witness(&self, placement: u32) -> bool {
        self.piece(placement) + 1 == self.stock.len()
    }

    #[inline]
    pub fn are_neighbours(&self, one: u32, other: u32) -> bool {
        self.neighbours[one].contains(&other)
    }

    /// For each region, the placements that hold it.
    pub fn holders(&self) -> Lists {
        let held = |placement| self.holds(placement).iter().map(move |&region| (region, placement));
        Lists::grouped(self.region_count(), self.all_placements().flat_map(held))
    }

    /// Makes a placement need a region that it held.
    pub fn forbid_showing(&mut self, placement: u32, region: u32) {
        if let Some(at) = self.holds(placement).iter().position(|&held| held == region) {
            let placement = &mut self.placements[placement as usize];
            placement.split -= 1;
            self.overlaps.swap(placement.start as usize + at, placement.split as usize);
        }
    }

    /// Leaves a placement with nothing to show.
    pub fn discard(&mut self, placement: u32) {
        let placement = &mut self.placements[placement as usize];
        (placement.split, placement.end) = (placement.start, placement.start);
    }

    /// Makes a placement forget the regions that are not to be kept.
    #[inline]
    pub fn retain_regions(&mut self, placement: u32, keep: impl Fn(u32) -> bool) {
        let placement = &mut self.placements[placement as usize];
        let (mut split, mut end) = (placement.start, placement.start);
        for at in placement.start..placement.end {
            let region = self.overlaps[at as usize];
            self.overlaps[end as usize] = region;
            end += u32::from(keep(region));
            if at < placement.split {
                split = end;
            }
        }
        (placement.split, placement.end) = (split, end);
    }

    /// For each piece that has a stock, its copies among the placements.
    pub fn copies(&self, placements: &[u32]) -> Vec<u32> {
        let mut copies = vec![0; self.stock.len()];
        for &placement in placements {
            copies.get_mut(self.piece(placement)).into_iter().for_each(|count| *count += 1);
        }
        copies
    }

    /// The placements in a stack where these show, or `None` if there are not so many copies.
    /// Copies that must be used and do not show lie hidden at the bottom.
    pub fn cost(&self, shown: &[u32]) -> Option<u64> {
        if self.stock.is_empty() {
            return Some(shown.len() as u64);
        }
        let pieces = self.stock.iter().zip(self.copies(shown));
        pieces.map(|(stock, used)| stock.has(used).then(|| u64::from(used.max(stock.least)))).sum()
    }

    /// The placements that show something, given the owner of each region.
    pub fn owners(&self, owner: &[u32]) -> Vec<u32> {
        let mut is_used = vec![false; self.placements.len()];
        let owners = owner.iter().copied().filter(|&placement| placement != NONE);
        owners
            .filter(|&placement| !std::mem::replace(&mut is_used[placement as usize], true))
            .collect()
    }
}
