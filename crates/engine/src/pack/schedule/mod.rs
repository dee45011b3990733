//! Who works next: a `portfolio` of `search`es, each of `parts`, and each `part` with its `tasks`.

mod cuts;
pub mod minimum;
pub mod part;
pub mod parts;
pub mod portfolio;
pub mod search;
pub mod tasks;
