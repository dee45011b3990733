//! The packing that the windows share. It is legal after every change.

use crate::Cell;
use crate::pack::problem::{NONE, Packing, Problem};

pub(super) struct Layout {
    pub value: u64,
    /// The move on each site.
    owners: Vec<u32>,
    used: Vec<u32>,
}

/// What a window holds.
pub(super) struct Lifted {
    /// In rising order.
    pub moves: Vec<u32>,
    /// The sites that are free without them, and where they are in the window.
    pub sites: Vec<(u32, Cell)>,
    pub used_elsewhere: Vec<u32>,
}

impl Layout {
    pub fn new(problem: &Problem, packing: &Packing) -> Self {
        let (owners, used) = (vec![NONE; problem.site_count], problem.copies_used(&packing.moves));
        let mut layout = Self { value: packing.value, owners, used };
        packing.moves.iter().for_each(|&number| layout.set_owner(problem, number, number));
        layout
    }

    pub fn packing(&self, problem: &Problem) -> Packing {
        let is_first =
            |&(&owner, site): &(&u32, u32)| owner != NONE && problem.sites[owner][0] == site;
        let moves = self.owners.iter().zip(0..).filter(is_first).map(|(&owner, _)| owner);
        Packing { moves: moves.collect(), value: self.value }
    }

    /// Notes the moves that lie wholly on these sites. They stay in place until they are replaced.
    pub fn lift(&self, problem: &Problem, mut sites: Vec<(u32, Cell)>) -> Lifted {
        let owner = |site: u32| self.owners[site as usize];
        let mut owners: Vec<_> = sites.iter().map(|&(site, _)| owner(site)).collect();
        owners.sort_unstable();
        let is_whole = |run: &&[u32]| run[0] != NONE && run.len() == problem.sites[run[0]].len();
        let moves: Vec<_> =
            owners.chunk_by(|a, b| a == b).filter(is_whole).map(|run| run[0]).collect();
        sites.retain(|&(site, _)| self.is_free_without(site, &moves));
        let used = self.used.iter().zip(problem.copies_used(&moves));
        Lifted { used_elsewhere: used.map(|(all, lifted)| all - lifted).collect(), moves, sites }
    }

    /// Does nothing if another thread has since moved `old`, or taken sites or stock that `new` needs.
    pub fn replace(&mut self, problem: &Problem, old: &[u32], new: &[u32]) {
        let in_place = |&number: &u32| self.owners[problem.sites[number][0] as usize] == number;
        let mut new_sites = new.iter().flat_map(|&number| &problem.sites[number]);
        if !old.iter().all(in_place) || !new_sites.all(|&site| self.is_free_without(site, old)) {
            return;
        }
        let changes = problem.copies_used(old).into_iter().zip(problem.copies_used(new));
        let used: Vec<_> =
            self.used.iter().zip(changes).map(|(all, (old, new))| all - old + new).collect();
        if problem.stock_allows(&used) {
            old.iter().for_each(|&number| self.set_owner(problem, number, NONE));
            new.iter().for_each(|&number| self.set_owner(problem, number, number));
            (self.used, self.value) = (used, self.value - problem.value(old) + problem.value(new));
        }
    }

    fn is_free_without(&self, site: u32, moves: &[u32]) -> bool {
        let owner = self.owners[site as usize];
        owner == NONE || moves.binary_search(&owner).is_ok()
    }

    fn set_owner(&mut self, problem: &Problem, number: u32, owner: u32) {
        problem.sites[number].iter().for_each(|&site| self.owners[site as usize] = owner);
    }
}
