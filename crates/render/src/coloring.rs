//! Colours for pieces, so that neighbours differ.
//!
//! A piece with fewer neighbours than there are colours can be coloured last, whatever they get.
//! Setting such pieces aside one by one empties every flat map of connected pieces. What it leaves
//! of a 3D or interleaved one takes the colour that the fewest of its neighbours have.

use crate::palette::PIECES;

const COLORS: usize = PIECES.len();

/// A palette index for each piece: its `wishes` entry, unless a piece that it touches has that.
pub(crate) fn color(wishes: &[usize], mut touching: Vec<[u32; 2]>) -> Vec<u8> {
    touching.extend_from_within(..);
    let half = touching.len() / 2;
    touching[half..].iter_mut().for_each(|pair| pair.reverse());
    touching.sort_unstable();
    touching.dedup();

    let mut starts = vec![0; wishes.len() + 1];
    touching.iter().for_each(|pair| starts[pair[0] as usize + 1] += 1);
    let mut degrees = starts[1..].to_vec();
    (0..wishes.len()).for_each(|piece| starts[piece + 1] += starts[piece]);
    let neighbors = |piece: usize| {
        touching[starts[piece]..starts[piece + 1]].iter().map(|pair| pair[1] as usize)
    };

    let mut order: Vec<_> = (0..wishes.len()).rev().filter(|&p| degrees[p] < COLORS).collect();
    let mut next = 0;
    while let Some(&piece) = order.get(next) {
        next += 1;
        for other in neighbors(piece) {
            degrees[other] -= 1;
            if degrees[other] == COLORS - 1 {
                order.push(other);
            }
        }
    }
    order.extend((0..wishes.len()).filter(|&piece| degrees[piece] >= COLORS));

    let mut colors = vec![COLORS as u8; wishes.len()];
    for &piece in order.iter().rev() {
        let mut users = [0u32; COLORS + 1];
        neighbors(piece).for_each(|other| users[colors[other] as usize] += 1);
        let choices = (0..COLORS).map(|step| (wishes[piece] + step) % COLORS);
        colors[piece] = choices.min_by_key(|&color| users[color]).unwrap_or(0) as u8;
    }
    colors
}
