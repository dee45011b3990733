//! A position on the grid.

use std::{cmp::Ordering, fmt, ops};

use serde::{Deserialize, Serialize, Serializer};

use crate::limits::MAX_CELLS;

/// A position, counted from 0 at the top left of the user's drawing.
///
/// Cells sort in reading order: by layer, then row, then column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "Vec<i32>")]
pub struct Cell {
    layer: i32,
    row: i32,
    column: i32,
}

impl Cell {
    /// A cell of a flat board, or of the first layer.
    #[inline]
    pub const fn new(row: i32, column: i32) -> Self {
        Self::in_layer(row, column, 0)
    }

    /// A cell of a 3D board.
    #[inline]
    pub const fn in_layer(row: i32, column: i32, layer: i32) -> Self {
        Self { layer, row, column }
    }

    /// The row, growing downwards.
    #[inline]
    pub const fn row(self) -> i32 {
        self.row
    }

    /// The column, growing to the right.
    #[inline]
    pub const fn column(self) -> i32 {
        self.column
    }

    /// The layer: 0 on a flat board.
    #[inline]
    pub const fn layer(self) -> i32 {
        self.layer
    }

    /// Row, column and layer.
    #[inline]
    pub const fn coordinates(self) -> [i32; 3] {
        [self.row, self.column, self.layer]
    }
}

impl From<[i32; 3]> for Cell {
    #[inline]
    fn from([row, column, layer]: [i32; 3]) -> Self {
        Self::in_layer(row, column, layer)
    }
}

impl TryFrom<Vec<i32>> for Cell {
    type Error = &'static str;

    fn try_from(numbers: Vec<i32>) -> Result<Self, Self::Error> {
        if numbers.iter().any(|number| number.unsigned_abs() as usize > MAX_CELLS) {
            return Err("a cell lies far outside any board");
        }
        match numbers[..] {
            [row, column] => Ok(Self::new(row, column)),
            [row, column, layer] => Ok(Self::in_layer(row, column, layer)),
            _ => Err("a cell is [row, column] or [row, column, layer]"),
        }
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.coordinates()[..if self.layer == 0 { 2 } else { 3 }].serialize(serializer)
    }
}

impl Ord for Cell {
    /// As one number, which sorts with no branch.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |it: &Self| {
            (i128::from(it.layer) << 64) + (i128::from(it.row) << 32) + i128::from(it.column)
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Cell {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl ops::Add for Cell {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::in_layer(self.row + other.row, self.column + other.column, self.layer + other.layer)
    }
}

impl ops::Sub for Cell {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::in_layer(self.row - other.row, self.column - other.column, self.layer - other.layer)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.layer {
            0 => write!(f, "[{}, {}]", self.row, self.column),
            layer => write!(f, "[{}, {}, {layer}]", self.row, self.column),
        }
    }
}
