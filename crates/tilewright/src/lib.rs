//! Places shapes on a grid and proves its answers.
//!
//! | function | answers |
//! |---|---|
//! | [`pack`] | The most value that fits on a board, with a proved bound. |
//! | [`tile`], [`tilings`] | One way to cover a board exactly, or each way in turn. |
//! | [`count`] | How many such tilings there are, also up to symmetry. |
//! | [`stack`] | The fewest overlapping sheets that draw a picture. |
//! | [`verify`] | Whether an answer is legal, and what its certificate proves. |
//!
//! Build a [`Puzzle`] with [`Puzzle::on_board`] or [`Puzzle::on_picture`], or read one with
//! [`read_puzzle`]. The puzzle holds all that changes the question, and [`Options`] how hard to
//! search. There is no time limit unless you set one; a limit keeps the best answer so far.
//!
//! ```
//! use std::time::Duration;
//! use tilewright::{Board, Options, Piece, Puzzle, Shape, Status};
//!
//! let board = Board::from_rows(&["##.##..", "#......", "#....##", "#..####"])?;
//! let piece = Piece::new("L", Shape::from_rows(&["###", "#.."])?);
//! let puzzle = Puzzle::on_board(board).piece(piece).build()?;
//!
//! let answer = tilewright::pack(&puzzle, &Options::new().time_limit(Duration::from_secs(60)))?;
//! assert_eq!((answer.status(), answer.value()), (Status::Optimal, Some(3)));
//! for placement in answer.placements() {
//!     println!("{} on {:?}", placement.piece(), placement.cells());
//! }
//! tilewright::verify(&puzzle, &answer)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! With serde, [`Answer`], [`Count`] and [`Checkpoint`] are the JSON files of the `tilewright` program.

mod compile;

mod count;
mod options;
mod pack;
mod progress;
mod read;
mod run;
mod stack;
mod tile;

pub use count::{Checkpoint, Count, count, merge};
pub use options::{Cancel, Options};
pub use pack::pack;
pub use progress::Progress;
pub use read::read_puzzle;
#[doc(hidden)]
pub use stack::Stacker;
pub use stack::stack;
pub use tile::{tile, tilings};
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
