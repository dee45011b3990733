//! The orders in which a sweep may visit the sites.

use super::position::{Position, bounding_box};
use super::table::Instance;

/// Sites are visited by three linear functions of their position, the first deciding most.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Order(pub [[i32; 3]; 3]);

impl Order {
    /// How many of the candidates, the last ones, run diagonally.
    pub const DIAGONALS: usize = 2;

    /// Orders worth trying, none the reverse of another. The first has the narrowest front.
    pub fn candidates(instance: &Instance) -> Vec<Self> {
        let (_, size) = bounding_box(instance.positions.iter().copied());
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

    pub fn key(self, at: Position) -> [i32; 3] {
        self.0.map(|function| (0..3).map(|axis| function[axis] * at[axis]).sum())
    }
}
