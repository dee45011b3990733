//! Loads that stand: a beam search over blocks of boxes, which keeps to support and weight as it goes.
//!
//! A `catalog` lists the `bundles`: blocks of equal boxes, and of several kinds. A `state` has the free
//! `spaces` and what the `columns` of boxes bear. `ranking` picks bundles for the next space, and the `beam`
//! judges each by a greedy finish. The `search` widens that beam, and starts from `towers` where there is
//! one kind of box. `low` and `snug` call it again, for a low load and for a small room.

mod beam;
mod bundles;
mod cargo;
mod catalog;
mod columns;
mod cuboid;
mod low;
mod order;
mod ranking;
mod search;
mod snug;
mod spaces;
mod state;
mod taste;
mod towers;

pub use cargo::{Cargo, Heft};
pub use low::lowered;
pub use order::loading_order;
pub use search::Stowing;
pub use snug::snug;
