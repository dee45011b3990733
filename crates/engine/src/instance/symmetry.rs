//! A symmetry, as the image of each site, resource and placement.

use foldhash::HashMap;

use super::table::{Instance, NONE};
use crate::run::{Limit, Meter};

/// Where a board lacks the symmetry, some sites and placements have no image but [`NONE`].
#[derive(Clone)]
pub struct Symmetry {
    pub sites: Vec<u32>,
    pub resources: Vec<u32>,
    pub placements: Vec<u32>,
}

impl Symmetry {
    /// The symmetry that moves the sites so and keeps each resource. Of the placements of a piece on the
    /// same sites, the first stands for all.
    pub fn of_sites(
        instance: &Instance,
        sites: Vec<u32>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let starting = instance.placements_by_first_site();
        let (mut placements, mut moved) = (Vec::new(), Vec::new());
        for ((each, own), number) in instance.placements.iter().zip(instance.sites.iter()).zip(0..)
        {
            meter.add(20)?;
            let find = |sites: &[u32]| instance.find(&starting, each.piece, sites);
            moved.clear();
            moved.extend(own.iter().map(|&site| sites[site as usize]));
            moved.sort_unstable();
            let has_image = find(own) == Some(number) && !moved.contains(&NONE);
            placements.push(has_image.then(|| find(&moved)).flatten().unwrap_or(NONE));
        }
        Ok(Self { sites, resources: (0..instance.stock.len() as u32).collect(), placements })
    }

    /// The symmetry with these images of the sites, of the placements and of the first resources, if
    /// each further resource has an image too: one with its stock, on which the images of its
    /// placements draw as much. Among equals the first goes to the first, so that symmetries form a group.
    pub fn completed(
        instance: &Instance,
        sites: Vec<u32>,
        mut resources: Vec<u32>,
        placements: Vec<u32>,
    ) -> Option<Self> {
        let first = resources.len();
        let looks = |moved: &dyn Fn(u32) -> u32| {
            let mut users = vec![Vec::new(); instance.stock.len() - first];
            for number in instance.placement_numbers().filter(|_| !instance.further.is_empty()) {
                for draw in &instance.further[number] {
                    users[draw.resource as usize - first].push((moved(number), draw.amount));
                }
            }
            users.iter_mut().for_each(|users| users.sort_unstable());
            instance.stock[first..].iter().zip(users)
        };
        let mut by_look = HashMap::<_, Vec<u32>>::default();
        for (resource, look) in looks(&|number| number).enumerate().rev() {
            by_look.entry(look).or_default().push((first + resource) as u32);
        }
        for look in looks(&|number| placements[number as usize]) {
            resources.push(by_look.get_mut(&look)?.pop()?);
        }
        let keeps_stock = |(&stock, &image): (_, &u32)| stock == instance.stock[image as usize];
        let holds = instance.stock.iter().zip(&resources).all(keeps_stock);
        holds.then_some(Self { sites, resources, placements })
    }

    /// This and then the next. Both must give everything an image.
    pub fn then(&self, next: &Self) -> Self {
        let chain = |one: &[u32], two: &[u32]| one.iter().map(|&at| two[at as usize]).collect();
        Self {
            sites: chain(&self.sites, &next.sites),
            resources: chain(&self.resources, &next.resources),
            placements: chain(&self.placements, &next.placements),
        }
    }
}
