//! Exact tilings: finding one, listing all, and counting them.
//!
//! An instance with sites to cover (`task`) becomes an exact `cover`. Two engines work on its
//! `branch`es: a backtracking `search`, and a `sweep` that merges equal frontiers.

mod area;
mod branch;
mod charge;
mod choice;
mod count;
mod cover;
mod find;
mod list;
mod random;
mod refute;
mod search;
mod sweep;
mod task;

pub use branch::{Branch, Rest};
pub use charge::Charged;
pub use choice::fit_choice;
pub use count::{Race, Remains};
pub use cover::ExactCover;
pub use find::find;
pub use list::list;
pub use random::{draw_evenly, draw_unevenly};
pub use refute::{Exhausted, Reason, at_a_glance, by_weights};
pub use search::Search;
pub(crate) use search::{sparse::Walker, split::by_symmetry};
pub use sweep::Sweep;
pub use task::{COLOURINGS, TileTask};
