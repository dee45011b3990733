//! Where the strips lie.
//!
//! ```text
//!   ------------------
//!     core of strip 0          A strip has the placements that touch its core,
//!   - - - - - - - - -  fringe of 1     and their sites in its core and its fringes.
//!   ------------------ seam
//!   - - - - - - - - -  fringe of 0
//!     core of strip 1
//! ```
//!
//! With the fringes, both strips see most overlaps between the placements that cross their seam, which
//! closes far more of the gap than a higher core would.

use std::ops::Range;

use crate::containers::Lists;
use crate::instance::{Instance, NONE, Position, bounding_box};

pub const FRINGE: i32 = 2;

/// So many strips, stacked along the axis `across`.
#[derive(Clone, Copy)]
pub struct Cut {
    pub across: usize,
    pub along: usize,
    pub count: i32,
}

pub struct Strip {
    /// The instance's number of each site and each placement, in the order of the sweep.
    pub site_origins: Vec<u32>,
    pub origins: Vec<u32>,
    /// Those of each placement, in the strip's own numbers.
    pub sites: Lists,
    /// For each site, whether it is in the core and not in a fringe.
    pub is_core: Vec<bool>,
}

impl Cut {
    /// Every site lies in one core. With their fringes, the strips are equally high.
    pub fn strips(self, instance: &Instance) -> Vec<Strip> {
        let (low, size) = bounding_box(instance.positions.iter().copied());
        let (low, height) = (low[self.across], size[self.across]);
        let seam = |number: i32| match number {
            0 => 0,
            _ if number == self.count => height,
            _ => {
                let inner = i64::from((height - 2 * FRINGE).max(0));
                (FRINGE + (inner * i64::from(number) / i64::from(self.count)) as i32).min(height)
            }
        };
        let rows = instance.positions.iter().map(|at| (at[self.across] - low) as u32);
        let by_row = Lists::grouped(height as usize, rows.zip(0..));
        let (by_site, mut places) =
            (instance.placements_by_site(), vec![NONE; instance.site_count]);
        let strip = |number: i32| {
            let core = seam(number)..seam(number + 1);
            let rows = (core.start - FRINGE).max(0)..(core.end + FRINGE).min(height);
            let sites_in = |rows: Range<i32>| rows.flat_map(|row| &by_row[row as u32]).copied();
            let position = |site: u32| instance.positions[site as usize];
            let mut site_origins: Vec<u32> = sites_in(rows).collect();
            site_origins.sort_by_key(|&site| self.key(position(site)));
            site_origins.iter().zip(0..).for_each(|(&site, place)| places[site as usize] = place);
            let own = |number: u32| {
                instance.sites[number].iter().map(|&s| places[s as usize]).filter(|&at| at != NONE)
            };
            let mut origins: Vec<u32> =
                sites_in(core.clone()).flat_map(|site| &by_site[site]).copied().collect();
            origins.sort_unstable();
            origins.dedup();
            origins.sort_by_cached_key(|&number| self.turn(instance, number));
            let mut sites = Lists::new();
            origins.iter().for_each(|&number| sites.push_sorted(own(number)));
            site_origins.iter().for_each(|&site| places[site as usize] = NONE);
            let is_core = |&site: &u32| core.contains(&(position(site)[self.across] - low));
            Strip {
                is_core: site_origins.iter().map(is_core).collect(),
                site_origins,
                origins,
                sites,
            }
        };
        (0..self.count).map(strip).collect()
    }

    /// All placements, in the order in which the strips decide them.
    pub fn order(self, instance: &Instance) -> Vec<u32> {
        let mut numbers = Vec::from_iter(instance.placement_numbers());
        numbers.sort_by_cached_key(|&number| self.turn(instance, number));
        numbers
    }

    /// What that order goes by: first the placement's first site.
    pub fn turn(self, instance: &Instance, number: u32) -> (Option<[i32; 3]>, u32) {
        let keys = instance.sites[number].iter().map(|&s| self.key(instance.positions[s as usize]));
        (keys.min(), number)
    }

    fn key(self, at: Position) -> [i32; 3] {
        [at[self.along], at[self.across], at[3 - self.along - self.across]]
    }
}
