//! The largest empty boxes in a room, known as maximal spaces.

use std::cmp::Reverse;

use super::load::{AXES, Block, Load, least_sides, volume};
use crate::run::{Limit, Meter};

#[derive(Clone)]
pub struct Spaces {
    /// They may overlap each other, and none lies within another.
    pub list: Vec<Block>,
    /// No form is shorter on any axis, so thinner spaces are dropped.
    smallest: [i64; 3],
    fresh: Vec<Block>,
}

impl Spaces {
    /// The whole room. Its obstacles are still to be closed.
    pub fn new(load: &Load) -> Self {
        Self {
            list: vec![Block::new([0; 3], load.room)],
            smallest: least_sides(load.forms().map(|(_, form)| form)),
            fresh: Vec::new(),
        }
    }

    /// Replaces each space that the block meets by what is left of it on each side.
    pub fn close(&mut self, block: Block, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let Self { list, smallest, fresh } = self;
        fresh.clear();
        for space in list.extract_if(.., |space| space.meets(block)) {
            for axis in AXES {
                let (mut before, mut after) = (space, space);
                (before.high[axis], after.low[axis]) = (block.low[axis], block.high[axis]);
                fresh.extend(
                    [before, after].into_iter().filter(|it| it.size()[axis] >= smallest[axis]),
                );
            }
        }
        fresh.sort_by_key(|space| Reverse(volume(space.size())));
        meter.add(8 + (1 + fresh.len()) * list.len() / 4)?;
        for &space in fresh.iter() {
            if !list.iter().any(|larger| larger.contains(space)) {
                list.push(space);
            }
        }
        Ok(())
    }
}
