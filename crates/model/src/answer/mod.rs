//! What a search gives back: a typed solution, the public view of it, and its JSON.

mod frame;
mod solution;
mod stored;
mod view;

pub use solution::{
    Answer, Command, Detail, Fitting, Layouts, Limit, Outcome, Reason, Sides, Solution, Status,
};
