//! The cells in the pieces' own holes that no other piece can fill. The verifier counts them too.

use std::collections::BTreeMap;

use tilewright_model::{Grid, Piece, Shape};

/// A piece whose box has more cells is not looked into: it has no holes, and might fill any.
const LARGEST_BOX: usize = 1 << 12;

/// For the best size: the holes up to that size, less the pieces that are as small or are in parts.
/// Those pieces' own holes do not count, as they might lie within the others.
pub(super) fn unfilled(pieces: &[Piece], in_3d: bool) -> usize {
    // What changes in that sum as the size grows.
    let mut changes = BTreeMap::<usize, isize>::new();
    for piece in pieces.iter().filter(|piece| piece.shape().grid() == Grid::Square) {
        let (cells, copies) = (piece.shape().volume() as usize, piece.min_count() as isize);
        let holes = holes(piece.shape(), in_3d);
        let mut lost = cells;
        for &hole in holes.iter().flatten().filter(|&&hole| hole < cells) {
            *changes.entry(hole).or_default() += copies * hole as isize;
            lost += hole;
        }
        *changes.entry(if holes.is_some() { cells } else { 0 }).or_default() -=
            copies * lost as isize;
    }
    let sums = changes.into_values().scan(0, |sum, change| {
        *sum += change;
        Some(*sum)
    });
    sums.fold(0, isize::max) as usize
}

/// The cells of each hole, if the shape hangs together.
fn holes(shape: &Shape, in_3d: bool) -> Option<Vec<usize>> {
    if shape.is_box() {
        return Some(Vec::new());
    }
    if shape.size().iter().product::<usize>() > LARGEST_BOX {
        return None;
    }
    // With a rim round the box, the outside is one part, and the first. A step off a side stays in it.
    let ([rows, columns, layers], rim) = (shape.size(), usize::from(in_3d));
    let steps = [1, columns + 2, (columns + 2) * (rows + 2)];
    let mut marks = vec![Some(false); steps[2] * (layers + 2 * rim)];
    for [row, column, layer] in
        shape.cells().iter().map(|cell| cell.coordinates().map(|at| at as usize))
    {
        marks[(layer + rim) * steps[2] + (row + 1) * steps[1] + column + 1] = Some(true);
    }
    let (mut sizes, mut part) = ([Vec::new(), Vec::new()], Vec::new());
    for first in 0..marks.len() {
        let Some(mark) = marks[first].take() else { continue };
        let mut size = 0;
        part.push(first);
        while let Some(at) = part.pop() {
            size += 1;
            for next in steps[..2 + rim].iter().flat_map(|step| [at + step, at.wrapping_sub(*step)])
            {
                if marks.get_mut(next).is_some_and(|it| it.take_if(|it| *it == mark).is_some()) {
                    part.push(next);
                }
            }
        }
        sizes[usize::from(mark)].push(size);
    }
    let [mut gaps, own] = sizes;
    (own.len() == 1).then(|| gaps.split_off(1))
}
