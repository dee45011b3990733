//! Containers of small numbers, which the engines share.

mod groups;
mod hash;
mod lists;
mod marks;

pub use groups::Groups;
pub(crate) use hash::hash;
pub use lists::Lists;
pub(crate) use marks::Marks;
