//! Counts the cells in the pieces' own holes that must stay empty on any board.

use std::collections::BTreeSet;

use tilewright_model::boxes::Region;
use tilewright_model::{Cell, Grid, Piece, Shape};

use crate::exact::{Totals, exact};

/// A piece whose box has more cells is taken to be in parts, which proves the least.
const LARGEST_BOX: u128 = 1 << 12;

/// Each piece has `min_count` copies, and no more.
///
/// A piece that hangs together lies wholly inside a hole or wholly outside. So, for any size, holes
/// up to that size take only pieces up to that size, and pieces in parts. The holes of all the other
/// pieces do not overlap, as none of those pieces can lie in one.
#[exact]
pub(crate) fn empty_cells(pieces: &[Piece], in_3d: bool) -> u64 {
    if pieces.iter().any(|piece| piece.shape().grid() != Grid::Square) {
        return 0;
    }
    // The copies, the cells, and the sizes of the holes unless the piece is in parts.
    let known = |it: &Piece| {
        (u64::from(it.min_count()), it.shape().volume() as u64, holes(it.shape(), in_3d))
    };
    let pieces = Vec::from_iter(pieces.iter().map(known));
    let sizes = BTreeSet::from_iter(pieces.iter().flat_map(|(_, _, holes)| holes.iter().flatten()));
    let left_empty = |&size: &u64| {
        let (mut room, mut filling) = (0, 0);
        for &(copies, cells, ref holes) in &pieces {
            match holes {
                Some(holes) if cells > size => {
                    room += copies * holes.iter().copied().filter(|&hole| hole <= size).total();
                }
                _ => filling += copies * cells,
            }
        }
        room - filling.min(room)
    };
    sizes.into_iter().map(left_empty).fold(0, u64::max)
}

/// The cells of each hole, or `None` if the shape may be in parts.
#[exact]
fn holes(shape: &Shape, in_3d: bool) -> Option<Vec<u64>> {
    let (size, axes) = (shape.size(), 2 + usize::from(in_3d));
    if shape.is_box() {
        return Some(Vec::new());
    }
    if Region::of_size(size).volume() > LARGEST_BOX {
        return None;
    }
    let index = |cell: Cell| {
        let [row, column, layer] = cell.coordinates().map(|at| at as usize);
        (layer * size[0] + row) * size[1] + column
    };
    let mut is_own = vec![false; size.into_iter().multiplied()];
    shape.cells().iter().for_each(|&cell| is_own[index(cell)] = true);
    let (mut is_seen, mut parts, mut holes) = (vec![false; is_own.len()], 0, Vec::new());
    let mut pending = Vec::new();
    for first in Region::of_size(size).cells() {
        if std::mem::replace(&mut is_seen[index(first)], true) {
            continue;
        }
        let (is_part, mut cells, mut is_closed) = (is_own[index(first)], 0, true);
        pending.push(first);
        while let Some(cell) = pending.pop() {
            cells += 1;
            for (axis, step) in (0..axes).flat_map(|axis| [(axis, -1), (axis, 1)]) {
                let mut next = cell.coordinates();
                next[axis] += step;
                if !(0..size[axis] as i32).contains(&next[axis]) {
                    is_closed = false;
                } else if is_own[index(next.into())] == is_part
                    && !std::mem::replace(&mut is_seen[index(next.into())], true)
                {
                    pending.push(next.into());
                }
            }
        }
        parts += u32::from(is_part);
        holes.extend((!is_part && is_closed).then_some(cells));
    }
    (parts == 1).then_some(holes)
}
