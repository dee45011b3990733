//! What front ends share: questions as data, and the page's protocol as plain functions from a
//! request's bytes to its reply.
//!
//! The protocol has no socket, thread, file or clock, so any host can carry it. Every request
//! brings its whole puzzle. This crate is internal, but the JSON that it reads and writes is stable.
//!
//! | route | function |
//! |---|---|
//! | `/api/start` | [`start`] |
//! | `/api/open`, `/api/save` | [`open`], [`save`] |
//! | `/api/solve` | [`Search`] |

mod blame;
pub mod examples;
mod files;
mod offer;
#[cfg(not(target_family = "wasm"))]
pub mod pool;
mod question;
mod request;
mod search;

pub use files::{Download, Opening, open, save};
pub use offer::start;
pub use question::{Question, Reply, Settings, verdict_json};
pub use request::{BadRequest, parse};
pub use search::{Host, Search};
