//! The packing that the windows share. It is legal after every change.

use crate::instance::{Instance, NONE, Packing, Position};

pub struct Occupancy {
    pub value: u64,
    /// The placement on each site.
    owners: Vec<u32>,
    used: Vec<u32>,
}

/// What a window holds.
pub struct Lifted {
    /// In rising order.
    pub placements: Vec<u32>,
    /// The sites that are free without them, and where they are in the window.
    pub sites: Vec<(u32, Position)>,
    pub used_elsewhere: Vec<u32>,
}

impl Occupancy {
    pub fn new(instance: &Instance, packing: &Packing) -> Self {
        let (owners, used) = (vec![NONE; instance.site_count], instance.used(&packing.placements));
        let mut occupancy = Self { value: packing.value, owners, used };
        packing.placements.iter().for_each(|&number| occupancy.set_owner(instance, number, number));
        occupancy
    }

    pub fn packing(&self, instance: &Instance) -> Packing {
        let is_first =
            |&(&owner, site): &(&u32, u32)| owner != NONE && instance.sites[owner][0] == site;
        let placements = self.owners.iter().zip(0..).filter(is_first).map(|(&owner, _)| owner);
        Packing { placements: placements.collect(), value: self.value }
    }

    /// Notes the placements that lie wholly on these sites. They stay in place until they are replaced.
    pub fn lift(&self, instance: &Instance, mut sites: Vec<(u32, Position)>) -> Lifted {
        let owner = |site: u32| self.owners[site as usize];
        let mut owners: Vec<_> = sites.iter().map(|&(site, _)| owner(site)).collect();
        owners.sort_unstable();
        let is_whole = |run: &&[u32]| run[0] != NONE && run.len() == instance.sites[run[0]].len();
        let placements: Vec<_> =
            owners.chunk_by(|a, b| a == b).filter(is_whole).map(|run| run[0]).collect();
        sites.retain(|&(site, _)| self.is_free_without(site, &placements));
        let used = self.used.iter().zip(instance.used(&placements));
        Lifted {
            used_elsewhere: used.map(|(all, lifted)| all - lifted).collect(),
            placements,
            sites,
        }
    }

    /// Does nothing if another thread has since moved `old`, or taken sites or stock that `new` needs.
    pub fn replace(&mut self, instance: &Instance, old: &[u32], new: &[u32]) {
        let in_place = |&number: &u32| self.owners[instance.sites[number][0] as usize] == number;
        let mut new_sites = new.iter().flat_map(|&number| &instance.sites[number]);
        if !old.iter().all(in_place) || !new_sites.all(|&site| self.is_free_without(site, old)) {
            return;
        }
        let changes = instance.used(old).into_iter().zip(instance.used(new));
        let used: Vec<_> = self
            .used
            .iter()
            .zip(changes)
            .map(|(all, (old, new))| (all - old).saturating_add(new))
            .collect();
        if instance.stock_allows(&used) {
            old.iter().for_each(|&number| self.set_owner(instance, number, NONE));
            new.iter().for_each(|&number| self.set_owner(instance, number, number));
            (self.used, self.value) =
                (used, self.value - instance.value(old) + instance.value(new));
        }
    }

    fn is_free_without(&self, site: u32, placements: &[u32]) -> bool {
        let owner = self.owners[site as usize];
        owner == NONE || placements.binary_search(&owner).is_ok()
    }

    fn set_owner(&mut self, instance: &Instance, number: u32, owner: u32) {
        instance.sites[number].iter().for_each(|&site| self.owners[site as usize] = owner);
    }
}
