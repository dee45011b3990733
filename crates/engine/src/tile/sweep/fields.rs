//! Where a state holds what it has used of each resource.
//!
//! A piece has its bits for the whole sweep. A further resource is *open* only from the first site at
//! which one of its placements starts to the last. Then its least is tested, its bits are cleared so
//! that states merge again, and another resource may have them. So hundreds of small resources cost
//! only as much as the few that cross the frontier.

use crate::instance::Stock;
use crate::tile::cover::ExactCover;

/// Past `cap`, a draw is refused if the resource has a `most`, and else no longer counted.
#[derive(Clone, Copy, Default)]
pub struct Field {
    pub shift: u32,
    mask: u32,
    pub cap: u32,
    pub is_strict: bool,
}

impl Field {
    /// With no place yet.
    fn new(stock: Stock) -> Self {
        let cap = stock.most.unwrap_or(stock.least);
        let mask = u32::MAX.unbounded_shr(cap.leading_zeros());
        Self { shift: 0, mask, cap, is_strict: stock.most.is_some() }
    }

    #[inline(always)]
    pub fn used(self, state: u128) -> u32 {
        (state >> self.shift) as u32 & self.mask
    }

    #[inline(always)]
    pub fn has(self, state: u128, amount: u32) -> bool {
        !self.is_strict || amount <= self.cap - self.used(state)
    }

    #[inline(always)]
    pub fn after(self, state: u128, amount: u32) -> u128 {
        state + (u128::from(amount.min(self.cap - self.used(state))) << self.shift)
    }

    #[inline(always)]
    pub fn bits(self) -> u128 {
        u128::from(self.mask) << self.shift
    }
}

/// A further resource, at the last site where it is open.
#[derive(Clone, Copy)]
pub struct Closing {
    pub site: usize,
    pub field: Field,
    pub least: u32,
}

pub struct Fields {
    /// For each resource.
    pub list: Vec<Field>,
    /// For each resource, the first and the last site at which it is open.
    pub open: Vec<[usize; 2]>,
    /// By rising site.
    pub closings: Vec<Closing>,
    /// Those of a whole state.
    pub bits: usize,
}

impl Fields {
    /// They lie above the lowest `span` bits. `None` if a state would need more than 128.
    pub fn new(cover: &ExactCover, span: usize) -> Option<Self> {
        let mut list: Vec<_> = cover.stock().iter().map(|&stock| Field::new(stock)).collect();
        let mut open = vec![[0, usize::MAX]; list.len()];
        let (mut bits, mut further) = (span as u32, Vec::new());
        for (resource, field) in list.iter_mut().enumerate().filter(|(_, field)| field.mask > 0) {
            let placements = cover.placements(cover.site_count() + resource);
            if cover.largest_draws[resource] > 0 {
                let starts = placements.iter().map(|&placement| cover.sites(placement)[0] as usize);
                open[resource] = [starts.clone().min()?, starts.max()?];
                further.push(resource);
            } else if placements.is_empty() && cover.has_further() {
                field.mask = 0;
            } else {
                field.shift = bits;
                bits = Some(bits + field.mask.count_ones()).filter(|&bits| bits <= u128::BITS)?;
            }
        }
        further.sort_by_key(|&resource| open[resource]);
        let (lowest, mut holders, mut closings) = (bits, Vec::<Closing>::new(), Vec::new());
        for resource in further {
            let ([first, last], field) = (open[resource], &mut list[resource]);
            holders.retain(|holder| holder.site >= first);
            let (taken, width) =
                (holders.iter().fold(0, |all, it| all | it.field.bits()), field.mask.count_ones());
            let is_free = |&shift: &u32| Field { shift, ..*field }.bits() & taken == 0;
            field.shift = (lowest..=u128::BITS - width).find(is_free)?;
            bits = bits.max(field.shift + width);
            holders.push(Closing {
                site: last,
                field: *field,
                least: cover.stock()[resource].least,
            });
            closings.extend(holders.last());
        }
        closings.sort_by_key(|closing: &Closing| closing.site);
        Some(Self { list, open, closings, bits: bits as usize })
    }
}
