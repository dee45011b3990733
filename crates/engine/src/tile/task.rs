//! What a tiling must do with an instance.

use crate::instance::Instance;

/// The most two-colourings that a task may bring.
pub const COLOURINGS: usize = 4;

/// The first sites of the instance are the board's *area*; any others only keep pieces apart.
pub struct TileTask<'a> {
    /// A placement's value is the required sites that it covers.
    pub instance: &'a Instance,
    /// For each site of the area, whether it must be covered.
    pub required: &'a [bool],
    /// For each site of the area, a bit for each colouring in which it is black.
    pub black: Vec<u8>,
    /// For each piece, the area of a copy. The pieces are the first resources.
    pub sizes: Vec<u32>,
    /// The most sites of the area that may stay empty.
    pub max_holes: Option<u32>,
}

impl TileTask<'_> {
    pub fn area(&self) -> usize {
        self.required.len()
    }

    pub fn required_area(&self) -> usize {
        self.required.iter().filter(|&&required| required).count()
    }

    /// The least area that a tiling covers.
    pub fn area_to_cover(&self) -> u64 {
        let holes = self.max_holes.map_or(usize::MAX, |holes| holes as usize);
        self.required_area().max(self.area().saturating_sub(holes)) as u64
    }

    #[inline]
    pub fn piece(&self, placement: u32) -> usize {
        self.instance.placements[placement as usize].piece as usize
    }

    /// The sites of a placement that are area.
    #[inline]
    pub fn area_of(&self, placement: u32) -> &[u32] {
        let copies = self.instance.placements[placement as usize].copies;
        &self.instance.sites[placement][..(self.sizes[self.piece(placement)] * copies) as usize]
    }

    /// Whether no placement stands for several copies, as under a forced symmetry.
    pub fn has_single_copies(&self) -> bool {
        self.instance.placements.iter().all(|each| each.copies == 1)
    }
}
