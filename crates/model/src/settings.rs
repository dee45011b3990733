//! The choices that a rule or a goal offers.

use serde::{Deserialize, Serialize};

/// How pieces are kept apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Spacing {
    /// No two pieces share an edge, or a face in 3D. They may meet at a corner.
    Edge,
    /// No two pieces touch at all, not even at a corner.
    Corner,
}

/// A symmetry that a packing must have.
///
/// It acts on each layer, about the centre of the box or the hexagon round the board's free cells, and
/// must carry every placed piece onto a placed copy of the same piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Symmetry {
    /// A turn by 180 degrees.
    HalfTurn,
    /// A turn by 90 degrees.
    QuarterTurn,
    /// The reflection that swaps left and right.
    Mirror,
    /// A turn by 120 degrees, on hexagons or triangles.
    ThirdTurn,
    /// A turn by 60 degrees, on hexagons or triangles.
    SixthTurn,
}

/// What a packing has the most of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Maximize {
    /// The values of the placed pieces.
    #[default]
    Value,
    /// The covered cells.
    Area,
}

/// What a tiling has the least of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Minimize {
    /// The number of pieces.
    Pieces,
    /// The costs of the placed pieces.
    Cost,
}

/// The kind of board that `fit` looks for. By default, any rectangle that holds the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Fit {
    /// All its sides are equal.
    pub square: bool,
    /// The pieces tile it.
    pub exact: bool,
    /// It is a box, even if all pieces are flat.
    #[serde(rename = "box")]
    pub is_box: bool,
    /// It is a roll with so many rows, and is to have the fewest columns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<usize>,
}

/// The shape of sheets whose size is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SheetShape {
    /// A solid rectangle.
    Rectangle,
    /// The outermost cells of a rectangle of at least 3x3.
    Frame,
}

impl SheetShape {
    /// What a puzzle file calls it, and an answer the `piece`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rectangle => "rectangle",
            Self::Frame => "frame",
        }
    }
}
