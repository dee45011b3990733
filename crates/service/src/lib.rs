//! What front ends share: the [`Request`] by which they ask, and the page's protocol as plain functions from a
//! request's bytes to its reply.
//!
//! The protocol has no socket, thread or file, so any host can carry it. Every request
//! brings its whole puzzle. This crate is internal, but the JSON that it reads and writes is stable.
//!
//! | route | function |
//! |---|---|
//! | `/api/start` | [`start`] |
//! | `/api/open`, `/api/save` | [`open`], [`save`] |
//! | `/api/show` | [`show`] |
//! | `/api/solve` | [`Stream`] |

mod ask;
mod blame;
pub mod examples;
mod files;
mod offer;
#[cfg(not(target_family = "wasm"))]
pub mod pool;
pub mod quantities;
mod question;
mod request;
mod settings;
mod stream;
mod view;

pub use ask::{Reply, Request, verdict_json};
pub use files::{Download, Opening, open, save};
pub use offer::start;
pub use question::Question;
pub use request::{BadRequest, parse};
pub use settings::{FLAGS, SettingFlag, Settings};
pub use stream::{Connection, Stream};
pub use view::show;
