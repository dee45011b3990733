//! The rules of a stack, which every other step reads.

mod instance;
mod peel;
mod whole;
mod windows;

pub use instance::Instance;
pub use peel::{Peeled, obstacle, peel};
pub use whole::WholeInstance;
pub use windows::Windows;
