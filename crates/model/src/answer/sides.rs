//! The size of a board, as an answer gives it.

use serde::{Deserialize, Serialize, Serializer};

use crate::Fit;
use crate::placement::Length;

/// The sides of a rectangle or a box, in the answer's unit. None is negative, or too large to be whole.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub struct Sides {
    lengths: [f64; 3],
    is_solid: bool,
}

// No side is ever NaN.
impl Eq for Sides {}

impl Sides {
    /// Whole sides, as many as this kind of board has.
    pub fn new(size: [usize; 3], fit: Fit) -> Self {
        Self::of_lengths(size.map(|side| side as f64), fit)
    }

    pub(crate) fn of_lengths([rows, columns, layers]: [f64; 3], fit: Fit) -> Self {
        Self {
            lengths: [rows, columns, if fit.is_box { layers } else { 1.0 }],
            is_solid: fit.is_box,
        }
    }

    /// Along rows, columns and layers.
    pub fn lengths(self) -> [f64; 3] {
        self.lengths
    }

    /// The same, rounded up.
    pub fn size(self) -> [usize; 3] {
        self.lengths.map(|length| length.ceil() as usize)
    }
}

impl TryFrom<Vec<f64>> for Sides {
    type Error = &'static str;

    fn try_from(sides: Vec<f64>) -> Result<Self, Self::Error> {
        match sides[..] {
            _ if !sides.iter().all(|side| (0.0..1e15).contains(side)) => {
                Err("a side is negative, or far past the limit")
            }
            [rows, columns] => Ok(Self { lengths: [rows, columns, 1.0], is_solid: false }),
            [rows, columns, layers] => {
                Ok(Self { lengths: [rows, columns, layers], is_solid: true })
            }
            _ => Err("expected a list of 2 or 3 sides"),
        }
    }
}

impl Serialize for Sides {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.lengths.map(Length)[..2 + usize::from(self.is_solid)].serialize(serializer)
    }
}
