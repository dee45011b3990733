//! Ray casting: which of very many boxes is seen in each pixel.
//!
//! A ray is given by any point on it, and runs along (1, 1, 1) towards the viewer. A *depth* is a
//! distance from that point along each axis, so the block that a ray leaves last is the one in view.

use tilewright_model::boxes::AXES;

use crate::palette::Rgb;

/// Blocks are taken so many at a time, which bounds the memory.
const MOST_BLOCKS: usize = 1 << 16;
const BLOCKS_IN_A_LEAF: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Cuboid {
    pub low: [f32; 3],
    pub high: [f32; 3],
    pub color: Rgb,
}

impl Cuboid {
    /// The axis of the far side through which a ray enters, if it meets the block.
    pub fn entered_along(&self, ray: [f32; 3]) -> Option<usize> {
        self.depth(ray)?;
        AXES.into_iter().max_by(|&a, &b| (self.low[a] - ray[a]).total_cmp(&(self.low[b] - ray[b])))
    }

    /// The axis of the side through which a ray that meets the block leaves it, and the depth there.
    pub fn exit(&self, ray: [f32; 3]) -> (usize, f32) {
        let exits = AXES.map(|axis| (axis, self.high[axis] - ray[axis]));
        exits.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).expect("there are three axes")
    }

    /// That at which a ray leaves the block, if it meets it.
    fn depth(&self, [x, y, z]: [f32; 3]) -> Option<f32> {
        let entry = (self.low[0] - x).max(self.low[1] - y).max(self.low[2] - z);
        let exit = (self.high[0] - x).min(self.high[1] - y).min(self.high[2] - z);
        (entry <= exit).then_some(exit)
    }
}

/// A bounding volume hierarchy: a box round some blocks, which are split in halves at their median.
pub(super) struct Hierarchy {
    bounds: Cuboid,
    contents: Contents,
}

enum Contents {
    Leaf(Vec<Cuboid>),
    /// The nearer half comes first.
    Halves(Box<[Hierarchy; 2]>),
}

impl Hierarchy {
    /// Takes the next blocks, if any are left.
    pub fn of_next(blocks: &mut impl Iterator<Item = Cuboid>) -> Option<Self> {
        let mut blocks: Vec<_> = blocks.take(MOST_BLOCKS).collect();
        (!blocks.is_empty()).then(|| Self::new(&mut blocks))
    }

    fn new(blocks: &mut [Cuboid]) -> Self {
        let (mut bounds, mut last_low) = (blocks[0], blocks[0].low);
        for block in &*blocks {
            for axis in AXES {
                bounds.low[axis] = bounds.low[axis].min(block.low[axis]);
                bounds.high[axis] = bounds.high[axis].max(block.high[axis]);
                last_low[axis] = last_low[axis].max(block.low[axis]);
            }
        }
        if blocks.len() <= BLOCKS_IN_A_LEAF {
            return Self { bounds, contents: Contents::Leaf(blocks.to_vec()) };
        }
        // The spread of the corners counts, since a pile of sheets can only be split by its height.
        let spread = |axis: &usize| last_low[*axis] - bounds.low[*axis];
        let axis = AXES.into_iter().max_by(|a, b| spread(a).total_cmp(&spread(b))).unwrap_or(0);
        let middle = blocks.len() / 2;
        blocks.select_nth_unstable_by(middle, |a, b| a.low[axis].total_cmp(&b.low[axis]));
        let (far, near) = blocks.split_at_mut(middle);
        Self { bounds, contents: Contents::Halves(Box::new([Self::new(near), Self::new(far)])) }
    }

    /// The block in view, if it is nearer than the depth that has been `seen`, which it then raises.
    pub fn nearest(&self, ray: [f32; 3], seen: &mut f32) -> Option<&Cuboid> {
        if self.bounds.depth(ray)? <= *seen {
            return None;
        }
        match &self.contents {
            Contents::Halves(halves) => {
                let near = halves[0].nearest(ray, seen);
                halves[1].nearest(ray, seen).or(near)
            }
            Contents::Leaf(blocks) => {
                let mut nearest = None;
                for block in blocks {
                    if let Some(depth) = block.depth(ray).filter(|depth| depth > seen) {
                        (nearest, *seen) = (Some(block), depth);
                    }
                }
                nearest
            }
        }
    }
}
