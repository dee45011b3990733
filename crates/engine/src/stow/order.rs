//! The order in which boxes are loaded.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::boxes::Block;

/// The places in the list of all blocks: each after those that it rests on across the `gap`, and otherwise
/// along the axis `inwards` from 0 to the door, and from the floor up.
pub fn loading_order(blocks: &[Block], gap: i64, inwards: usize) -> Vec<u32> {
    let mut resting = resting(blocks, gap);
    resting.sort_unstable();
    let mut waits_for = vec![0u32; blocks.len()];
    resting.iter().for_each(|&[_, upper]| waits_for[upper as usize] += 1);
    let turn =
        |at: u32| Reverse(([inwards, 2, 1 - inwards].map(|a| blocks[at as usize].low[a]), at));
    let free = (0..blocks.len() as u32).filter(|&at| waits_for[at as usize] == 0);
    let (mut ready, mut order) =
        (BinaryHeap::from_iter(free.map(turn)), Vec::with_capacity(blocks.len()));
    while let Some(Reverse((_, lower))) = ready.pop() {
        order.push(lower);
        let above = &resting[resting.partition_point(|pair| pair[0] < lower)..];
        for &[_, upper] in above.iter().take_while(|pair| pair[0] == lower) {
            waits_for[upper as usize] -= 1;
            ready.extend((waits_for[upper as usize] == 0).then(|| turn(upper)));
        }
    }
    order
}

/// Each block with each that rests on it. At each height, a sweep along the rows keeps the tops and the
/// bases that it is crossing in order along the columns, and drops one once it finds it passed.
fn resting(blocks: &[Block], gap: i64) -> Vec<[u32; 2]> {
    let faces =
        (0..).zip(blocks).flat_map(|(at, it)| [(it.high[2] + gap, 0u8, at), (it.low[2], 1, at)]);
    let (mut faces, mut pairs) = (Vec::<(_, _, u32)>::from_iter(faces), Vec::new());
    faces.sort_unstable_by_key(|&(height, _, at)| (height, blocks[at as usize].low[0]));
    for level in faces.chunk_by(|a, b| a.0 == b.0) {
        let mut crossed = [BTreeMap::<i64, u32>::new(), BTreeMap::new()];
        for &(_, side, at) in level {
            let own = blocks[at as usize];
            for (faces, others_side) in crossed.iter_mut().zip(0..) {
                let mut end = own.high[1];
                while let Some((&start, &other)) = faces.range(..end).next_back()
                    && blocks[other as usize].high[1] > own.low[1]
                {
                    if blocks[other as usize].high[0] <= own.low[0] {
                        faces.remove(&start);
                    } else if others_side != side {
                        pairs.push(if side == 0 { [at, other] } else { [other, at] });
                    }
                    end = start;
                }
            }
            crossed[usize::from(side)].insert(own.low[1], at);
        }
    }
    pairs
}
