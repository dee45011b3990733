//! A rotation or a reflection about the origin.

/// A matrix of whole numbers. The grid says what it does to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn([[i32; 3]; 3]);

impl Turn {
    /// Leaves everything in place.
    pub const NONE: Self = Self([[1, 0, 0], [0, 1, 0], [0, 0, 1]]);
    pub(super) const HALF: Self = Self([[-1, 0, 0], [0, -1, 0], [0, 0, 1]]);
    pub(super) const QUARTER: Self = Self([[0, 1, 0], [-1, 0, 0], [0, 0, 1]]);
    pub(super) const MIRROR: Self = Self([[1, 0, 0], [0, -1, 0], [0, 0, 1]]);
    pub(super) const DIAGONAL_MIRROR: Self = Self([[0, 1, 0], [1, 0, 0], [0, 0, 1]]);
    pub(super) const SIXTH: Self = Self([[1, 1, 0], [-1, 0, 0], [0, 0, 1]]);
    pub(super) const SIXFOLD_MIRROR: Self = Self([[1, 0, 0], [-1, -1, 0], [0, 0, 1]]);
    const UPSIDE_DOWN: Self = Self([[1, 0, 0], [0, 1, 0], [0, 0, -1]]);

    /// Those of a hexagon or its prism, or else of a square or a cube, with [`Self::NONE`] first.
    pub(super) fn all(is_sixfold: bool, in_3d: bool) -> Vec<Self> {
        const ORDERS: [[usize; 3]; 6] =
            [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
        if is_sixfold {
            let mut all = vec![Self::NONE];
            (0..5).for_each(|last| all.push(all[last].then(Self::SIXTH)));
            for next in [Self::SIXFOLD_MIRROR].into_iter().chain(in_3d.then_some(Self::UPSIDE_DOWN))
            {
                (0..all.len()).for_each(|each| all.push(all[each].then(next)));
            }
            return all;
        }
        let (orders, flips) = if in_3d { (&ORDERS[..], 8) } else { (&ORDERS[..2], 4) };
        let turn = |order: [usize; 3], flips: i32| {
            Self(
                [0, 1, 2]
                    .map(|i| Self::NONE.0[order[i]].map(|one| one * (1 - 2 * (flips >> i & 1)))),
            )
        };
        orders.iter().flat_map(|&order| (0..flips).map(move |flips| turn(order, flips))).collect()
    }

    /// The image of a point.
    pub fn apply(self, point: [i32; 3]) -> [i32; 3] {
        self.0.map(|row| (0..3).map(|axis| row[axis] * point[axis]).sum())
    }

    /// This and then the next.
    pub fn then(self, next: Self) -> Self {
        Self(next.0.map(|row| [0, 1, 2].map(|j| (0..3).map(|k| row[k] * self.0[k][j]).sum())))
    }

    /// How often it must be made to come full circle.
    pub fn order(self) -> usize {
        let powers = std::iter::successors(Some(self), |&power| Some(power.then(self)));
        1 + powers.take_while(|&power| power != Self::NONE).count()
    }

    /// Whether it gives a mirror image.
    pub fn is_reflection(self) -> bool {
        let [a, b, c] = self.0;
        let minor = |i: usize, j: usize| b[i] * c[j] - b[j] * c[i];
        a[0] * minor(1, 2) - a[1] * minor(0, 2) + a[2] * minor(0, 1) < 0
    }

    /// The image of `[1, 2, 3]`, by which checkpoints know it. This may never change.
    pub const fn name(self) -> [i32; 3] {
        let [a, b, c] = self.0;
        [a[0] + 2 * a[1] + 3 * a[2], b[0] + 2 * b[1] + 3 * b[2], c[0] + 2 * c[1] + 3 * c[2]]
    }
}
