//! How hard each piece is to lay snugly: the roughness of the open space round it.

use super::frame::{Frame, set_bit};
use super::pieces::{Form, Pieces, minus};
use super::roughness::{Directions, Gauge, Weights, measure};

/// The open cells round a piece, on each side.
const BORDER: usize = 3;

/// For each kind, what its first form adds to the cost of open space. `is_flat` leaves out the last axis.
pub fn awkwardness(pieces: &Pieces, weights: &Weights, is_flat: bool) -> Vec<i64> {
    let lattice = &pieces.lattice;
    // A form is moved by whole periods, which keeps its class.
    let period = lattice.period as usize;
    let mut border = pieces.wall.map(|wall| (BORDER * wall).next_multiple_of(period));
    let mut size = [0, 1, 2].map(|axis| pieces.reach[axis] + 2 * border[axis] + period - 1);
    if is_flat {
        (border[2], size[2]) = (0, 1);
    }
    let frame = Frame::new(pieces, [2, 1, 0], [size[2], size[1]]);
    let (directions, words) =
        (Directions::new(lattice, &frame), (size[0] * frame.slice()).div_ceil(64));
    let mut gauge = Gauge::new(&directions, words);
    let (mut open, mut links) = (vec![0; words], vec![0; gauge.links.len()]);
    for (bit, at) in frame.positions(size[0]) {
        let sides = &lattice.sides[lattice.class(at) as usize];
        if !sides.is_empty() {
            set_bit(&mut open, bit);
        }
        for (links, step) in links.chunks_mut(words).zip(&directions.steps) {
            if sides.contains(step) {
                set_bit(links, bit);
            }
        }
    }
    gauge.links = links;
    gauge.free.copy_from_slice(&open);

    let weights = Weights { cell: 0, ..*weights };
    let empty = measure(&mut gauge, &directions, &weights, i64::MAX);
    let awkwardness = |form: &Form| {
        let corner = minus(form.corner(lattice.period), border.map(|side| side as i32));
        gauge.free.copy_from_slice(&open);
        let taken = form.cells.iter().chain(&form.margin).map(|&at| minus(at, corner));
        for bit in taken.filter(|&at| frame.spans(at)).map(|at| frame.offset(at) as usize) {
            gauge.free[bit / 64] &= !(1 << (bit % 64));
        }
        measure(&mut gauge, &directions, &weights, i64::MAX) - empty
    };
    pieces.kinds.iter().map(|kind| &kind.forms[0]).map(awkwardness).collect()
}
