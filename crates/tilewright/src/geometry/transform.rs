//! Turns and reflections of the grid.

use crate::{Cell, Orient, Piece, Shape};

/// A turn or reflection about the origin: new axis `i` is old axis `axes[i]` times `signs[i]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transform {
    axes: [usize; 3],
    signs: [i32; 3],
}

impl Transform {
    /// The 8 transforms of the plane or the 48 of space, the identity first.
    pub fn all(in_3d: bool) -> impl Iterator<Item = Self> {
        const ORDERS: [[usize; 3]; 6] =
            [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
        let (orders, flips) = if in_3d { (6, 8) } else { (2, 4) };
        ORDERS[..orders].iter().flat_map(move |&axes| {
            (0..flips)
                .map(move |flip| Self { axes, signs: [0, 1, 2].map(|i| 1 - 2 * (flip >> i & 1)) })
        })
    }

    pub fn is_reflection(self) -> bool {
        let [a, b, c] = self.axes;
        let swaps = [a > b, a > c, b > c].into_iter().filter(|&swapped| swapped).count();
        (swaps % 2 == 1) != (self.signs.iter().product::<i32>() < 0)
    }

    pub fn cell(self, cell: Cell) -> Cell {
        let from = cell.coordinates();
        [0, 1, 2].map(|axis| self.signs[axis] * from[self.axes[axis]]).into()
    }

    pub fn shape(self, shape: &Shape) -> Shape {
        let cells = shape.cells().iter().map(|&cell| self.cell(cell));
        Shape::colored(cells.zip(shape.colors().iter().copied()))
            .expect("a turned shape is as legal as the shape")
    }
}

/// The different ways that a piece may lie, sorted. Forms that differ in colour alone differ.
pub(crate) fn forms(piece: &Piece, in_3d: bool) -> Vec<Shape> {
    if piece.orient() == Orient::Fixed {
        return vec![piece.shape().clone()];
    }
    let mut forms: Vec<_> = Transform::all(in_3d)
        .filter(|transform| piece.orient() == Orient::Flip || !transform.is_reflection())
        .map(|transform| transform.shape(piece.shape()))
        .collect();
    forms.sort_unstable();
    forms.dedup();
    forms
}
