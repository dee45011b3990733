//! Containers of small numbers, which the engines share.

mod groups;
mod lists;

pub(crate) use groups::Groups;
pub(crate) use lists::Lists;
