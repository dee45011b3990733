//! Containers of small numbers, which the engines share.

mod groups;
mod lists;
mod marks;

pub(crate) use groups::Groups;
pub(crate) use lists::Lists;
pub(crate) use marks::Marks;
