//! The searches of tilewright. They see an [`instance`] of numbers and nothing of the puzzle that it
//! came from, and get their limits and their clock through [`run`].
//!
//! This crate is internal: depend on `tilewright`.

#![allow(missing_docs, reason = "an internal crate documents what a name does not say")]

pub mod apart;
pub mod boards;
pub mod bonus;
pub mod boxes;
pub mod containers;
pub mod front;
pub mod instance;
pub mod pack;
pub mod run;
pub mod sheet_orders;
pub mod stack;
pub mod stow;
pub mod tile;
