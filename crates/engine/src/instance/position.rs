//! Where sites lie. Positions only guide a search: no answer and no bound rests on them.

use crate::containers::Lists;

pub type Position = [i32; 3];

/// The lowest corner and the size of the box round some positions.
pub fn bounding_box(positions: impl Iterator<Item = Position>) -> (Position, [i32; 3]) {
    let (mut low, mut high) = ([i32::MAX; 3], [i32::MIN; 3]);
    for at in positions {
        low = [0, 1, 2].map(|axis| low[axis].min(at[axis]));
        high = [0, 1, 2].map(|axis| high[axis].max(at[axis]));
    }
    if low > high {
        return ([0; 3], [0; 3]);
    }
    (low, [0, 1, 2].map(|axis| high[axis] - low[axis] + 1))
}

/// The sites at each spot of the box round them. Spots are counted from the box's lowest corner.
pub struct SitesByPosition {
    pub low: Position,
    pub size: [i32; 3],
    sites: Lists,
}

impl SitesByPosition {
    pub fn new(sites: impl Iterator<Item = (Position, u32)> + Clone) -> Self {
        let (low, size) = bounding_box(sites.clone().map(|(at, _)| at));
        let spots = sites.map(|(at, site)| (index(size, [0, 1, 2].map(|i| at[i] - low[i])), site));
        Self { low, size, sites: Lists::grouped(size.iter().product::<i32>() as usize, spots) }
    }

    /// The sites in a box of spots, with their positions, the second axis running fastest.
    pub fn within(&self, from: [i32; 3], size: [i32; 3]) -> Vec<(u32, Position)> {
        let along = |axis: usize| from[axis].max(0)..self.size[axis].min(from[axis] + size[axis]);
        let mut sites = Vec::new();
        for third in along(2) {
            for spot in
                along(0).flat_map(|first| along(1).map(move |second| [first, second, third]))
            {
                let position = [0, 1, 2].map(|axis| self.low[axis] + spot[axis]);
                sites.extend(
                    self.sites[index(self.size, spot)].iter().map(|&site| (site, position)),
                );
            }
        }
        sites
    }
}

fn index(size: [i32; 3], [first, second, third]: [i32; 3]) -> u32 {
    ((third * size[0] + first) * size[1] + second) as u32
}
