//! How any search runs: its limits, its count of work, its turns and its best answer so far.

mod best;
mod control;
mod limits;
mod meter;
mod stats;
mod tuning;
mod turns;

pub use best::{Best, Bound, Goal};
pub use control::Control;
pub use limits::{Host, Limit, Limits, Scale, Threshold};
pub use meter::Meter;
pub use stats::{Standing, Turn};
pub use tuning::Tuning;
pub use turns::{Effort, next_due};
