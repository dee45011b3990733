//! Tidies a layout for the person who has to build it.

use super::load::{AXES, Block, Laid, Load};

/// Each box is held against every other, so larger layouts stay as the blocks left them.
const MOST_BOXES_TO_PUSH: usize = 2000;

/// Lets every box drop, and slide towards the origin.
pub fn settle(load: &Load, boxes: &mut [Laid]) {
    if boxes.len() > MOST_BOXES_TO_PUSH {
        return;
    }
    for axis in [2, 0, 1, 0, 1, 2] {
        boxes.sort_by_key(|laid| laid.block.low[axis]);
        for index in 0..boxes.len() {
            let (block, before) = (boxes[index].block, &boxes[..index]);
            let mut low = block.low;
            low[axis] = landing(load, block, before, axis);
            boxes[index].block = Block::new(low, block.size());
        }
    }
}

fn landing(load: &Load, block: Block, before: &[Laid], axis: usize) -> i64 {
    let rest_on = |other: Block, by: [i64; 3]| {
        let (own, other) = (block.grown(by), other.grown(by));
        let is_in_line =
            AXES.iter().all(|&across| across == axis || own.meets_along(other, across));
        if is_in_line && other.high[axis] <= own.low[axis] { other.high[axis] } else { 0 }
    };
    let spaced = before.iter().map(|laid| laid.block).chain(load.pins.iter().copied());
    let on_boxes = spaced.flat_map(|other| load.growths.iter().map(move |&by| rest_on(other, by)));
    on_boxes
        .chain(load.obstacles.iter().map(|&obstacle| rest_on(obstacle, [0; 3])))
        .fold(0, i64::max)
}
