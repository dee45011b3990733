//! Reading and writing puzzles. Internal to `tilewright`, with no promise of stability.
//!
//! Bytes become a [`Source`], whatever their encoding. A source fills in the keys of a draft, the
//! flags of a [`Reader`] set more, and the draft becomes a puzzle. Every key remembers its place,
//! so that an error can show the line. Nothing here opens a file.

mod burrtools;
mod document;
mod draft;
mod drawing;
mod flags;
mod judge;
mod keys;
mod kind;
mod letters;
mod lines;
mod parts;
pub mod picture;
mod raw_keys;
mod reader;
mod regions;
mod saved;
mod sheets;
mod size;
mod table;
mod text;
mod uva12113;
mod write;

pub use burrtools::write_burrtools;
pub use document::Document;
pub use judge::{boardcover_cases, boardcover2_cases, judge_format};
pub use reader::{Reader, read_puzzle};
pub use regions::region_cases;
pub use saved::{MAX_SAVED_BYTES, read_saved};
pub use sheets::read_sheets;
pub use table::{Flag, Key, flagged_keys, schema};
pub use text::{Line, MAX_INPUT_BYTES, Source, decode};
pub use uva12113::{Uva12113Case, uva12113_cases};
pub use write::{Syntax, string as quoted_string, write_puzzle};

type Result<T, E = tilewright_model::Error> = std::result::Result<T, E>;
