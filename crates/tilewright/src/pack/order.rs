//! The orders in which a sweep may visit the sites.

use super::problem::Problem;
use crate::Cell;

/// Sites are visited by three linear functions of their position, the first deciding most.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Order([[i32; 3]; 3]);

impl Order {
    /// How many of the candidates, the last ones, run diagonally.
    pub const DIAGONALS: usize = 2;

    /// Orders worth trying, none the reverse of another. The first has the narrowest front.
    pub fn candidates(problem: &Problem) -> Vec<Self> {
        let (_, size) = bounding_box(problem.positions.iter().copied());
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| -size[axis]);
        let [long, middle, short] = axes.map(|axis| [0, 1, 2].map(|at| i32::from(at == axis)));
        let mut orders = vec![Self([long, middle, short])];
        if 3 * size[axes[1]] >= 2 * size[axes[0]] {
            orders.push(Self([middle, long, short]));
        }
        for sign in [1, -1] {
            orders.push(Self([[0, 1, 2].map(|at| long[at] + sign * middle[at]), long, short]));
        }
        orders
    }

    pub fn reversed(self) -> Self {
        Self(self.0.map(|function| function.map(|factor| -factor)))
    }

    /// The same direction, with each line read from its other end.
    pub fn mirrored(self) -> Self {
        let Self([_, second, third]) = self.reversed();
        Self([self.0[0], second, third])
    }

    pub fn key(self, position: Cell) -> [i32; 3] {
        let at = position.coordinates();
        self.0.map(|function| (0..3).map(|axis| function[axis] * at[axis]).sum())
    }
}

/// The lowest corner and the size of the box round some cells.
pub(super) fn bounding_box(cells: impl Iterator<Item = Cell>) -> (Cell, [i32; 3]) {
    let (mut low, mut high) = ([i32::MAX; 3], [i32::MIN; 3]);
    for at in cells.map(Cell::coordinates) {
        low = [0, 1, 2].map(|axis| low[axis].min(at[axis]));
        high = [0, 1, 2].map(|axis| high[axis].max(at[axis]));
    }
    if low > high {
        return (Cell::default(), [0; 3]);
    }
    (low.into(), [0, 1, 2].map(|axis| high[axis] - low[axis] + 1))
}
