//! Places shapes on a grid and proves its answers.
//!
//! | function | answers |
//! |---|---|
//! | [`pack`] | The most value that fits on a board, with a proved bound. |
//! | [`tile`], [`tilings`] | One way to cover a board exactly, the cheapest, or each way in turn. |
//! | [`count`] | How many such tilings there are, also up to symmetry. |
//! | [`apart`] | How many of them can be taken apart by slides, and the moves for the hardest. |
//! | [`fit`] | The smallest board that holds some pieces, or that they tile. |
//! | [`stack`], [`stacks`] | The fewest overlapping sheets that draw a picture, or each order of lettered ones. |
//! | [`placements`] | Every way that a copy can lie, for a rule of your own: a [`PlacementLimit`]. |
//! | [`verify`] | Whether an answer is legal, and what its certificate proves. |
//! | [`Drawing`], [`summary`] | An answer as text, SVG or PNG, and in words. |
//! | [`Export`] | A puzzle as TOML or JSON, as a problem for other solvers, or as pieces to print or cut. |
//! | [`Saved`], [`OutputFile`], [`CheckpointFile`] | Answers, counts and checkpoints as the files of the `tilewright` program. |
//!
//! Build a [`Puzzle`] with [`Puzzle::on_board`] or [`Puzzle::on_picture`], or read one with
//! [`read_puzzle`] or a [`Reader`]. The puzzle holds all that changes the question, and [`Options`]
//! how hard to search. There is no time limit unless you set one; a limit keeps the best answer so far.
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
//! An [`Error`] tells its kind and its place:
//!
//! ```
//! let error = tilewright::read_puzzle("box.toml", "set = 'soma'\nboard.size = 6").unwrap_err();
//! assert_eq!(error.kind(), tilewright::ErrorKind::Input);
//! assert_eq!((error.input(), error.line(), error.column()), (Some("box.toml"), Some(2), Some(14)));
//! ```

mod assumptions;
mod boards;
mod cautions;
mod coarse;
mod compile;
mod count;
mod dock;
mod draw;
mod export;
#[cfg(not(target_family = "wasm"))]
mod file;
mod fit;
mod job;
pub mod judge;
mod loads;
mod machine;
mod misfits;
mod options;
mod pack;
mod placements;
mod plan;
mod progress;
mod questions;
mod read;
mod run;
mod saved;
mod sheets;
mod solve;
mod stack;
mod summary;
mod tile;
mod verify;

pub use assumptions::assumptions;
pub use count::{Checkpoint, Count, apart, count, merge};
pub use draw::{Drawing, draw_pieces};
pub use export::Export;
#[cfg(not(target_family = "wasm"))]
pub use file::{CheckpointFile, OutputFile};
pub use options::{Cancel, Options};
pub use placements::placements;
pub use progress::Progress;
pub use questions::{fit, pack, stack, stacks, tile, tilings};
pub use read::read_puzzle;
pub use saved::Saved;
pub use sheets::{lay_sheets, read_sheets};
pub use summary::summary;
pub use tilewright_check::{Rejection, Verdict};
#[doc(hidden)]
pub use tilewright_engine::run::Tuning;
pub use tilewright_format::{Document, Reader, schema};
pub use tilewright_model::{
    Answer, Balance, Board, BoardKind, Cell, Certificate, Command, Coordinates, Cut, Earning, Edge,
    Error, ErrorKind, Fit, Grid, Letters, Limit, Mark, Maximize, MethodStats, Minimize, Move,
    Orient, Picture, Piece, Placement, PlacementLimit, Puzzle, PuzzleBuilder, Shape, SheetShape,
    Side, Spacing, Status, Symmetry, Wrap,
};
pub use tilewright_render::Terminal;
pub use verify::{verify, verify_with, veripb_proof};

// What the front ends share. None of it is promised to other programs.
#[doc(hidden)]
pub use {
    assumptions::assumptions_of_apart,
    cautions::{counting_cautions, idle_rules},
    saved::check_room_to_read,
    stack::Stacker,
    summary::{Summary, bound_in_words, summary_in_parts},
    tilewright_format::{Flag, Key, MAX_INPUT_BYTES, MAX_SAVED_BYTES, flagged_keys},
    tilewright_model::{Frame, Solution, version::FORMAT_VERSION},
    tilewright_render::{Room, safe_name as printable},
};
