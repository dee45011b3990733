//! Places shapes on a grid and proves its answers.

mod containers;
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
/// Checks an answer without trusting whoever found it.
///
/// ```
/// use tilewright::{Board, Options, Piece, Puzzle, pack, verify};
///
/// let bars = Puzzle::on_board(Board::open(10, 10)?).pieces(Piece::builtin("1x4")).build()?;
/// let answer = pack(&bars, &Options::new().certificate(true))?;
/// let verdict = verify(&bars, &answer)?;
/// assert!(verdict.is_proved());
/// assert_eq!(verdict.certified_bound(), Some(24));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
pub use tilewright_check::verify;
pub use tilewright_check::{Rejection, Verdict};
pub use tilewright_model::{
    Answer, Board, Cell, Edge, Error, Limit, Mark, Maximize, Orient, Picture, Piece, Placement,
    Puzzle, PuzzleBuilder, Shape, Side, Spacing, Status, Symmetry,
};
