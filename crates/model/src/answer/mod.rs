//! What a search gives back: a typed solution, the public view of it, and its JSON.

mod cargo;
mod frame;
mod sides;
mod solution;
mod stats;
mod stored;
mod view;

pub use cargo::{Balance, Cargo};
pub use sides::Sides;
pub use solution::{
    Answer, Command, Detail, Fitting, Layouts, Limit, Outcome, Reason, Solution, Status,
};
pub use stats::MethodStats;
