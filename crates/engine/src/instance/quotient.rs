//! The answers that a symmetry carries onto themselves, as a smaller instance.
//!
//! Its sites, resources and placements are the orbits of the whole instance's. An orbit of placements
//! covers whole orbits of sites, so one site of each is enough to tell whether two of them overlap.

use super::draws::Draw;
use super::stock::Stock;
use super::symmetry::Symmetry;
use super::table::{Instance, NONE, Placement};
use crate::containers::Lists;
use crate::run::{Limit, Meter};

pub struct Quotient {
    pub instance: Instance,
    /// The site that stands for each of the whole instance; [`NONE`] where an image is missing.
    pub site_of: Vec<u32>,
    /// The resource whose stock stands for each. A symmetric answer takes as much of both.
    pub resource_of: Vec<u32>,
    /// The whole instance's placements in each of these.
    pub members: Lists,
}

impl Quotient {
    /// Each orbit of sites takes the place and the position of its member of least `rank`.
    pub fn new<R: Ord>(
        whole: &Instance,
        symmetry: &Symmetry,
        rank: impl Fn(u32) -> R,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let mut orbit = Vec::new();
        let mut leaders = Vec::with_capacity(whole.site_count);
        for site in 0..whole.site_count as u32 {
            meter.add(4)?;
            let members = closed_orbit(&symmetry.sites, site, &mut orbit).iter().copied();
            leaders.push(members.min_by_key(|&member| (rank(member), member)).unwrap_or(NONE));
        }
        let mut instance = Instance::default();
        let mut numbers = vec![NONE; whole.site_count];
        for site in (0..whole.site_count).filter(|&site| leaders[site] == site as u32) {
            numbers[site] = instance.site_count as u32;
            instance.site_count += 1;
            instance.positions.extend(whole.positions.get(site));
        }
        let number_of = |&leader: &u32| numbers.get(leader as usize).copied().unwrap_or(NONE);
        let site_of: Vec<u32> = leaders.iter().map(number_of).collect();
        let folded = (0..whole.positions.len()).filter(|&s| site_of[s] != numbers[s]);
        instance.images = folded.map(|site| (whole.positions[site], site_of[site])).collect();
        instance.images.sort_unstable_by_key(|&(_, site)| site);

        let mut resource_of = Vec::new();
        for (&stock, resource) in whole.stock.iter().zip(0..) {
            let images = closed_orbit(&symmetry.resources, resource, &mut orbit);
            let first = images.iter().fold(resource, |a, &b| a.min(b));
            resource_of.push(first);
            instance.stock.push(if first == resource { stock } else { Stock::UNLIMITED });
        }

        let (mut members, mut covered) = (Lists::new(), Vec::new());
        for first in whole.placement_numbers() {
            meter.add(10)?;
            if closed_orbit(&symmetry.placements, first, &mut orbit).iter().min() != Some(&first) {
                continue;
            }
            covered.clear();
            covered.extend(orbit.iter().flat_map(|&member| &whole.sites[member]).copied());
            covered.sort_unstable();
            if covered.windows(2).any(|pair| pair[0] == pair[1]) {
                continue;
            }
            let piece = resource_of[whole.placements[first as usize].piece as usize];
            let own = orbit.iter().map(|&member| whole.placements[member as usize]);
            let copies = own.filter(|each| each.piece == piece).map(|each| each.copies).sum();
            let further = orbit.iter().flat_map(|&member| &whole.further[member]).copied();
            let is_first = |draw: &Draw| resource_of[draw.resource as usize] == draw.resource;
            instance.further.set(instance.placements.len(), further.filter(is_first));
            instance.placements.push(Placement { value: whole.value(&orbit), piece, copies });
            instance
                .sites
                .push(covered.iter().map(|&site| numbers[site as usize]).filter(|&n| n != NONE));
            members.push(orbit.iter().copied());
        }
        Ok(Self { instance, site_of, resource_of, members })
    }

    /// The orbits of placements on all sites of the whole, for questions that count those. The sites
    /// of an orbit have one position, so that a sweep meets them together.
    pub fn on_all_sites(&self, whole: &Instance) -> Instance {
        let mut sites = Lists::new();
        for orbit in self.members.iter() {
            sites.push_sorted(orbit.iter().flat_map(|&member| &whole.sites[member]).copied());
        }
        let position = |(&own, &site): (_, &u32)| {
            self.instance.positions.get(site as usize).copied().unwrap_or(own)
        };
        let positions = whole.positions.iter().zip(&self.site_of).map(position).collect();
        let all = Vec::from_iter(self.instance.placement_numbers());
        self.instance.moved(&all, sites, positions, self.instance.stock.clone())
    }

    /// A symmetry of the whole that keeps this one's, on [`Self::on_all_sites`].
    pub fn on_orbits(&self, whole: &Instance, symmetry: Symmetry) -> Symmetry {
        let mut orbit_of = vec![NONE; symmetry.placements.len()];
        for (orbit, number) in self.members.iter().zip(0..) {
            orbit.iter().for_each(|&member| orbit_of[member as usize] = number);
        }
        let starting = whole.placements_by_first_site();
        let image = |orbit: &[u32]| {
            let image = symmetry.placements[orbit[0] as usize];
            // Of a piece's placements on the same sites, only the first is in an orbit.
            let first =
                whole.find(&starting, whole.placements[image as usize].piece, &whole.sites[image]);
            orbit_of[first.unwrap_or(image) as usize]
        };
        Symmetry { placements: self.members.iter().map(image).collect(), ..symmetry }
    }

    pub fn unfold(&self, placements: &[u32]) -> Vec<u32> {
        placements.iter().flat_map(|&number| &self.members[number]).copied().collect()
    }

    /// The placements here of an answer that has the symmetry.
    pub fn fold(&self, placements: &[u32]) -> Vec<u32> {
        let chosen: foldhash::HashSet<_> = placements.iter().collect();
        self.instance
            .placement_numbers()
            .filter(|&n| chosen.contains(&self.members[n][0]))
            .collect()
    }
}

/// `start` and its images, written to `orbit`; nothing if an image is missing.
fn closed_orbit<'o>(images: &[u32], start: u32, orbit: &'o mut Vec<u32>) -> &'o [u32] {
    orbit.clear();
    orbit.push(start);
    loop {
        match images[orbit[orbit.len() - 1] as usize] {
            NONE => return &[],
            image if image == start => return orbit,
            image => orbit.push(image),
        }
    }
}
