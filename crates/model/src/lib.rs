//! Puzzles and answers as data, with no solving and no files.
//!
//! This crate is internal: depend on `tilewright`, which re-exports what is meant to last. Items
//! marked `#[doc(hidden)]` serve the other crates of the workspace and may change in any release.

mod answer;
mod board;
mod board_kind;
pub mod boxes;
pub mod builtin;
mod cell;
mod certificate;
mod coordinates;
mod cut;
mod error;
pub mod grid;
mod letters;
pub mod limits;
mod moves;
mod picture;
mod piece;
mod placement;
mod placement_limit;
mod polyforms;
pub mod proof;
mod puzzle;
mod rules;
mod settings;
mod shape;
pub mod stack_proof;
pub mod version;
mod weight;

pub use answer::{
    Answer, Balance, Cargo, Command, Detail, Fitting, Layouts, Limit, MethodStats, Outcome, Reason,
    Sides, Solution, Status,
};
pub use board::{Board, Mark};
pub use board_kind::BoardKind;
pub use cell::Cell;
pub use certificate::{Certificate, Contact};
pub use coordinates::{Coordinates, Frame};
pub use cut::Cut;
pub use error::{Error, ErrorKind, Subject};
pub use grid::{Grid, Wrap};
pub use letters::Letters;
pub use moves::Move;
pub use picture::{Edge, Picture, Side};
pub use piece::{Orient, Piece};
pub use placement::{Earning, Placement};
pub use placement_limit::PlacementLimit;
pub use puzzle::{Puzzle, PuzzleBuilder};
pub use rules::Rule;
pub use settings::{Fit, Maximize, Minimize, SheetShape, Spacing, Symmetry};
pub use shape::Shape;
pub use weight::{millionths, weight_of};
