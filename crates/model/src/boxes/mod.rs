//! Rectangles and boxes, which are held by their corners and never by their cells.
//!
//! A puzzle is worked in whole *cells*. Its measure says how long a cell is in the user's unit.

mod boxing;
mod measure;
pub mod proof;
mod region;

pub use boxing::Boxing;
pub use measure::{Measure, Unit};
pub use region::{AXES, Region};
