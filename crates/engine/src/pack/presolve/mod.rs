//! Making an instance smaller without changing its optimum.

pub mod independence;
pub mod substitutes;
