//! Places shapes on a grid and proves its answers.

mod control;
mod geometry;
mod options;
mod pack;
mod progress;
mod read;
mod stack;
mod tile;

pub use options::{Cancel, Options};
pub use pack::pack;
pub use progress::Progress;
pub use read::read_puzzle;
pub use stack::{Stacker, stack};
pub use tile::{Checkpoint, Count, count, merge, tile, tilings};
pub use tilewright_check::{Rejection, Verdict, verify};
pub use tilewright_model::{
    Answer, Board, Cell, Edge, Error, Limit, Mark, Maximize, Orient, Picture, Piece, Placement,
    Puzzle, PuzzleBuilder, Shape, Side, Spacing, Status, Symmetry,
};
