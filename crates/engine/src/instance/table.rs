//! The one table of placements.

use std::ops::Range;

use num_integer::gcd;

use super::draws::Draws;
use super::position::Position;
use super::stock::Stock;
use crate::containers::Lists;

/// Where a list of numbers has no entry.
pub const NONE: u32 = u32::MAX;

/// What a placement earns, and the first resource that it takes: copies of its piece. In a quotient
/// it stands for several.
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
    /// What each takes of further resources. None of those is any placement's piece.
    pub further: Draws,
    /// Where each site is. This only guides the search. Cliques, the last sites, have no position.
    pub positions: Vec<Position>,
    /// The further positions of sites that a symmetry has folded together.
    pub images: Vec<(Position, u32)>,
    pub site_count: usize,
    /// For each resource.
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

    /// Every packing's value is a multiple of this.
    pub fn granule(&self) -> u64 {
        let step = |common, value| if value == common { common } else { gcd(value, common) };
        self.placements.iter().map(|each| each.value).fold(0, step).max(1)
    }

    pub fn value(&self, placements: &[u32]) -> u64 {
        placements.iter().map(|&chosen| self.placements[chosen as usize].value).sum()
    }

    /// Adds a resource, and for each of these sites a placement of it that stands for leaving the site empty.
    pub fn add_holes(&mut self, sites: impl IntoIterator<Item = u32>, stock: Stock, value: u64) {
        for site in sites {
            self.placements.push(Placement { value, piece: self.stock.len() as u32, copies: 1 });
            self.sites.push([site]);
        }
        self.stock.push(stock);
    }

    /// These placements on other sites, with this stock and nothing to guide a search but `positions`.
    pub fn moved(
        &self,
        origins: &[u32],
        sites: Lists,
        positions: Vec<Position>,
        stock: Vec<Stock>,
    ) -> Self {
        Self {
            placements: origins.iter().map(|&origin| self.placements[origin as usize]).collect(),
            sites,
            further: self.further.of(origins),
            site_count: positions.len(),
            positions,
            images: Vec::new(),
            stock,
            charge: None,
        }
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
            further: self.further.of(&origins),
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
}
