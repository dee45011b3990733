//! Loads that stand: a beam search over blocks of boxes, which keeps to support and weight as it goes.
//!
//! A `catalog` lists the `bundles`, which are blocks of equal or mixed boxes. A `state` has the
//! free `spaces`, and the weight that the `columns` of boxes bear. `ranking` picks bundles for the
//! next space, and the `beam` scores each by completing the load greedily. The `search` repeats the
//! beam with growing widths. If there is one kind of box, it also starts from `towers`. `low` and
//! `snug` call the search again, to find a low load and a small room.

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
pub use low::{lowered, top};
pub use order::loading_order;
pub use search::Stowing;
pub use snug::snug;
