//! The one table of placements.

use std::ops::Range;

use num_integer::gcd;

use super::position::Position;
use super::stock::Stock;
use crate::containers::Lists;

/// Where a list of numbers has no entry.
pub const NONE: u32 = u32::MAX;

/// What a placement earns and takes from the stock. In a quotient it stands for several copies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Placement {
    pub value: u64,
    /// An index into [`Instance::stock`], or [`NONE`] when copies need no counting.
    pub piece: u32,
    pub copies: u32,
}

impl Placement {
    pub fn piece(&self) -> Option<usize> {
        (self.piece != NONE).then_some(self.piece as usize)
    }
}

#[derive(Clone, Default)]
pub struct Instance {
    pub placements: Vec<Placement>,
    /// The sites of each placement, in rising order.
    pub sites: Lists,
    /// Where each site is. This only guides the search. Cliques, the last sites, have no position.
    pub positions: Vec<Position>,
    /// The further positions of sites that a symmetry has folded together.
    pub images: Vec<(Position, u32)>,
    pub site_count: usize,
    pub stock: Vec<Stock>,
    /// This too only guides the search.
    pub charge: Option<Charge>,
}

/// What each of the first `area` sites adds to the value of a placement that covers it. It dwarfs the
/// rest of the values, so that all good packings cover those sites.
#[derive(Clone, Copy)]
pub struct Charge {
    pub each: u64,
    pub area: usize,
}

/// Some placements of another instance.
pub struct Subinstance {
    pub instance: Instance,
    /// The number that each placement has there.
    pub origins: Vec<u32>,
    /// The number that each site has there.
    pub site_origins: Vec<u32>,
}

impl Subinstance {
    /// The part of something given by site that concerns these sites.
    pub fn of_sites<T: Copy>(&self, all: &[T]) -> Vec<T> {
        self.site_origins.iter().map(|&origin| all[origin as usize]).collect()
    }

    pub fn lift(&self, placements: &[u32]) -> Vec<u32> {
        placements.iter().map(|&chosen| self.origins[chosen as usize]).collect()
    }
}

/// Placements that share no site and keep to the stock.
#[derive(Clone, Default)]
pub struct Packing {
    pub placements: Vec<u32>,
    pub value: u64,
}

impl Instance {
    pub fn placement_numbers(&self) -> Range<u32> {
        0..self.placements.len() as u32
    }

    /// For each site, the placements that cover it.
    pub fn placements_by_site(&self) -> Lists {
        self.sites.inverted(self.site_count)
    }

    /// For each site, the placements whose first it is.
    pub fn placements_by_first_site(&self) -> Lists {
        Lists::grouped(self.site_count, self.sites.iter().map(|sites| sites[0]).zip(0..))
    }

    /// The first placement of a piece on these sites. `starting` is by first site.
    pub fn find(&self, starting: &Lists, piece: u32, sites: &[u32]) -> Option<u32> {
        let is_it =
            |&n: &u32| self.placements[n as usize].piece == piece && self.sites[n] == *sites;
        starting[*sites.first()?].iter().copied().find(is_it)
    }

    /// The sites of a placement that are among the first `area`.
    #[inline]
    pub fn sites_within(&self, number: u32, area: usize) -> &[u32] {
        let sites = &self.sites[number];
        &sites[..sites.partition_point(|&site| (site as usize) < area)]
    }

    /// A placement's value apart from the charge, and the sites that it is spread over.
    #[inline]
    pub fn gain(&self, number: u32) -> (f64, &[u32]) {
        let value = self.placements[number as usize].value as f64;
        let Some(Charge { each, area }) = self.charge else { return (value, &self.sites[number]) };
        let cells = self.sites_within(number, area);
        (value - each as f64 * cells.len() as f64, cells)
    }

    pub fn counts_copies(&self) -> bool {
        self.stock.iter().any(|stock| stock.least > 0 || stock.most.is_some())
    }

    /// Whether a placement is of a piece that has a minimum.
    pub fn is_required(&self, number: u32) -> bool {
        self.placements[number as usize].piece().is_some_and(|piece| self.stock[piece].least > 0)
    }

    /// Every packing's value is a multiple of this.
    pub fn granule(&self) -> u64 {
        let step = |common, value| if value == common { common } else { gcd(value, common) };
        self.placements.iter().map(|each| each.value).fold(0, step).max(1)
    }

    pub fn copies_used(&self, placements: &[u32]) -> Vec<u32> {
        let mut used = vec![0; self.stock.len()];
        for each in placements.iter().map(|&chosen| self.placements[chosen as usize]) {
            if let Some(piece) = each.piece() {
                used[piece] += each.copies;
            }
        }
        used
    }

    pub fn stock_allows(&self, used: &[u32]) -> bool {
        self.stock.iter().zip(used).all(|(stock, &used)| stock.is_met_by(used))
    }

    pub fn value(&self, placements: &[u32]) -> u64 {
        placements.iter().map(|&chosen| self.placements[chosen as usize].value).sum()
    }

    /// Placements that share no site as a packing, if they keep to the stock.
    pub fn packing(&self, placements: Vec<u32>) -> Option<Packing> {
        debug_assert!(self.are_apart(&placements));
        let value = self.value(&placements);
        self.stock_allows(&self.copies_used(&placements)).then_some(Packing { placements, value })
    }

    fn are_apart(&self, placements: &[u32]) -> bool {
        let mut sites: Vec<_> = placements.iter().flat_map(|&chosen| &self.sites[chosen]).collect();
        sites.sort_unstable();
        sites.windows(2).all(|pair| pair[0] != pair[1])
    }

    /// These placements alone, on the sites that they cover, with this stock.
    pub fn restricted(&self, origins: Vec<u32>, stock: Vec<Stock>) -> Subinstance {
        let covered = origins.iter().flat_map(|&origin| &self.sites[origin]);
        let (low, high) = covered.clone().fold((NONE, 0), |(a, b), &s| (a.min(s), b.max(s + 1)));
        let low = low.min(high);
        let mut renumbered = vec![0; (high - low) as usize];
        let mut kept = Vec::new();
        for &site in covered {
            if std::mem::replace(&mut renumbered[(site - low) as usize], NONE) == 0 {
                kept.push(site);
            }
        }
        kept.sort_unstable();
        for (&site, number) in kept.iter().zip(0..) {
            renumbered[(site - low) as usize] = number;
        }
        let mut sites = Lists::new();
        for &origin in &origins {
            sites.push(self.sites[origin].iter().map(|&site| renumbered[(site - low) as usize]));
        }
        let images = kept.iter().zip(0..).flat_map(|(&site, number)| {
            let from = self.images.partition_point(|&(_, of)| of < site);
            let own = self.images[from..].iter().take_while(move |&&(_, of)| of == site);
            own.map(move |&(position, _)| (position, number))
        });
        let instance = Self {
            placements: origins.iter().map(|&origin| self.placements[origin as usize]).collect(),
            sites,
            positions: kept
                .iter()
                .filter_map(|&s| self.positions.get(s as usize))
                .copied()
                .collect(),
            images: images.collect(),
            site_count: kept.len(),
            stock,
            charge: self.charge.map(|it| Charge {
                area: kept.partition_point(|&site| (site as usize) < it.area),
                ..it
            }),
        };
        Subinstance { instance, origins, site_origins: kept }
    }

    /// The stock that is left beside these copies.
    pub fn stock_after(&self, used: &[u32]) -> Vec<Stock> {
        self.stock.iter().zip(used).map(|(stock, &used)| stock.after(used)).collect()
    }

    /// For each piece, the most copies that the number of sites leaves room for.
    pub fn room(&self) -> Vec<u32> {
        let mut room = vec![0; self.stock.len()];
        if !self.counts_copies() {
            return room;
        }
        for (each, sites) in self.placements.iter().zip(self.sites.iter()) {
            if let Some(room) = room.get_mut(each.piece as usize) {
                let size = sites.iter().filter(|&&s| (s as usize) < self.positions.len()).count();
                let copies = self.positions.len() * each.copies as usize / size.max(1);
                *room = (*room).max(copies as u32);
            }
        }
        room
    }

    /// For each piece, whether its stock can rule out a packing.
    pub fn counted_pieces(&self) -> Vec<bool> {
        if !self.counts_copies() {
            return vec![false; self.stock.len()];
        }
        let is_counted = |(stock, room): (&Stock, u32)| {
            stock.least > 0 || stock.most.is_some_and(|most| most < room)
        };
        self.stock.iter().zip(self.room()).map(is_counted).collect()
    }

    /// Forgets the pieces whose stock rules nothing out, and numbers the rest anew. Gives their old numbers.
    pub fn stop_needless_counting(&mut self) -> Vec<u32> {
        let (mut kept, mut numbers) = (Vec::new(), Vec::new());
        for (is_counted, piece) in self.counted_pieces().into_iter().zip(0..) {
            numbers.push(if is_counted { kept.len() as u32 } else { NONE });
            kept.extend(is_counted.then_some(piece));
        }
        for each in &mut self.placements {
            each.piece = numbers.get(each.piece as usize).copied().unwrap_or(NONE);
        }
        self.stock = kept.iter().map(|&piece| self.stock[piece as usize]).collect();
        kept
    }
}
