//! A symmetry, as the image of each site, piece and placement.

use super::table::{Instance, NONE};
use crate::run::{Limit, Meter};

/// Where a board lacks the symmetry, some sites and placements have no image but [`NONE`].
#[derive(Clone)]
pub struct Symmetry {
    pub sites: Vec<u32>,
    pub pieces: Vec<u32>,
    pub placements: Vec<u32>,
}

impl Symmetry {
    /// The symmetry that moves the sites so and keeps each piece. Of the placements of a piece on the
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
        Ok(Self { sites, pieces: (0..instance.stock.len() as u32).collect(), placements })
    }

    /// This and then the next. Both must give everything an image.
    pub fn then(&self, next: &Self) -> Self {
        let chain = |one: &[u32], two: &[u32]| one.iter().map(|&at| two[at as usize]).collect();
        Self {
            sites: chain(&self.sites, &next.sites),
            pieces: chain(&self.pieces, &next.pieces),
            placements: chain(&self.placements, &next.placements),
        }
    }
}
