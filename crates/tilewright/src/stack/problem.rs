//! The question with its geometry taken out: regions, and the sheets that can show them.
//!
//! Taking a sheet off the top *lifts* the regions that it holds. It can come off once all that it
//! needs is lifted, and no two neighbours that it holds are still down, for it would hide the line
//! between them. It *shows* the regions that it is the first to lift. A solution lifts every
//! required region, and one of any two neighbours; the rest is bare table.

use crate::containers::Lists;

/// No region, or no sheet.
pub(super) const NONE: u32 = u32::MAX;

/// How many copies of a kind must and may be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stock {
    pub least: u64,
    pub most: u64,
}

impl Stock {
    pub const ANY: Self = Self { least: 0, most: u64::MAX };

    /// The copies in a stack where `shown` of them show. The others lie hidden at the bottom.
    pub fn copies(self, shown: u64) -> u64 {
        shown.max(self.least)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Sheet {
    /// Its regions are `start..end` of the problem's list: held ones, then from `split` needed ones.
    start: u32,
    split: u32,
    end: u32,
    pub kind: u32,
    /// Its number in the problem of the whole picture.
    pub origin: u32,
}

#[derive(Clone)]
pub(super) struct Problem {
    /// For each region, whether it cannot be bare.
    pub required: Vec<bool>,
    pub neighbours: Lists,
    pub sheets: Vec<Sheet>,
    /// For each kind; empty where copies are not counted.
    pub stock: Vec<Stock>,
    overlaps: Vec<u32>,
}

impl Problem {
    /// A problem with room for about this many sheets.
    pub fn new(required: Vec<bool>, neighbours: Lists, sheets: usize) -> Self {
        let overlaps = Vec::with_capacity(4 * sheets);
        Self { required, neighbours, sheets: Vec::with_capacity(sheets), stock: vec![], overlaps }
    }

    #[inline]
    pub fn add_sheet(
        &mut self,
        kind: u32,
        origin: u32,
        holds: impl IntoIterator<Item = u32>,
        needs: impl IntoIterator<Item = u32>,
    ) {
        let start = self.overlaps.len() as u32;
        holds.into_iter().for_each(|region| self.overlaps.push(region));
        let split = self.overlaps.len() as u32;
        needs.into_iter().for_each(|region| self.overlaps.push(region));
        self.sheets.push(Sheet { start, split, end: self.overlaps.len() as u32, kind, origin });
    }

    pub fn region_count(&self) -> usize {
        self.required.len()
    }

    pub fn all_regions(&self) -> std::ops::Range<u32> {
        0..self.required.len() as u32
    }

    pub fn all_sheets(&self) -> std::ops::Range<u32> {
        0..self.sheets.len() as u32
    }

    /// The pairs of a sheet and a region under it.
    pub fn size(&self) -> usize {
        self.overlaps.len()
    }

    /// What the problem and the passes over it take, about.
    pub fn bytes(&self) -> usize {
        96 * (self.sheets.len() + self.region_count()) + 16 * self.size()
    }

    /// The regions that lie wholly under a sheet, and that it may show.
    #[inline]
    pub fn holds(&self, sheet: u32) -> &[u32] {
        let sheet = &self.sheets[sheet as usize];
        &self.overlaps[sheet.start as usize..sheet.split as usize]
    }

    /// The regions that other sheets must show above it.
    #[inline]
    pub fn needs(&self, sheet: u32) -> &[u32] {
        let sheet = &self.sheets[sheet as usize];
        &self.overlaps[sheet.split as usize..sheet.end as usize]
    }

    /// The held and the needed regions.
    #[inline]
    pub fn overlaps(&self, sheet: u32) -> &[u32] {
        let sheet = &self.sheets[sheet as usize];
        &self.overlaps[sheet.start as usize..sheet.end as usize]
    }

    #[inline]
    pub fn kind(&self, sheet: u32) -> usize {
        self.sheets[sheet as usize].kind as usize
    }

    #[inline]
    pub fn stock_of(&self, sheet: u32) -> Stock {
        self.stock.get(self.kind(sheet)).copied().unwrap_or(Stock::ANY)
    }

    /// Where copies are counted, the last kind is that of the witnesses: see [`super::layout`].
    pub fn is_witness(&self, sheet: u32) -> bool {
        self.kind(sheet) + 1 == self.stock.len()
    }

    #[inline]
    pub fn are_neighbours(&self, one: u32, other: u32) -> bool {
        self.neighbours[one].contains(&other)
    }

    /// For each region, the sheets that hold it.
    pub fn holders(&self) -> Lists {
        let held = |sheet| self.holds(sheet).iter().map(move |&region| (region, sheet));
        Lists::grouped(self.region_count(), self.all_sheets().flat_map(held))
    }

    /// Makes a sheet need a region that it held.
    pub fn forbid_showing(&mut self, sheet: u32, region: u32) {
        if let Some(at) = self.holds(sheet).iter().position(|&held| held == region) {
            let sheet = &mut self.sheets[sheet as usize];
            sheet.split -= 1;
            self.overlaps.swap(sheet.start as usize + at, sheet.split as usize);
        }
    }

    /// Leaves a sheet with nothing to show.
    pub fn discard(&mut self, sheet: u32) {
        let sheet = &mut self.sheets[sheet as usize];
        (sheet.split, sheet.end) = (sheet.start, sheet.start);
    }

    /// Makes a sheet forget the regions that are not to be kept.
    #[inline]
    pub fn retain_regions(&mut self, sheet: u32, keep: impl Fn(u32) -> bool) {
        let sheet = &mut self.sheets[sheet as usize];
        let (mut split, mut end) = (sheet.start, sheet.start);
        for at in sheet.start..sheet.end {
            let region = self.overlaps[at as usize];
            self.overlaps[end as usize] = region;
            end += u32::from(keep(region));
            if at < sheet.split {
                split = end;
            }
        }
        (sheet.split, sheet.end) = (split, end);
    }

    /// The sheets in a stack where these show, or `None` if there are not so many copies.
    pub fn cost(&self, shown: &[u32]) -> Option<u64> {
        if self.stock.is_empty() {
            return Some(shown.len() as u64);
        }
        let mut used = vec![0; self.stock.len()];
        shown.iter().for_each(|&sheet| used[self.kind(sheet)] += 1);
        let kinds = self.stock.iter().zip(used);
        kinds.map(|(stock, used)| (used <= stock.most).then(|| stock.copies(used))).sum()
    }

    /// The sheets that show something, given the owner of each region.
    pub fn owners(&self, owner: &[u32]) -> Vec<u32> {
        let mut is_used = vec![false; self.sheets.len()];
        let owners = owner.iter().copied().filter(|&sheet| sheet != NONE);
        owners.filter(|&sheet| !std::mem::replace(&mut is_used[sheet as usize], true)).collect()
    }

    /// The neighbours among some regions, by their new `number`, which is `NONE` for all others.
    pub fn neighbours_among(&self, regions: &[u32], number: &[u32]) -> Lists {
        let pairs = (0..).zip(regions).flat_map(|(new, &old)| {
            let others = self.neighbours[old].iter().map(|&other| number[other as usize]);
            others.filter(|&other| other != NONE).map(move |other| (new, other))
        });
        Lists::grouped(regions.len(), pairs)
    }
}
