//! All that depends on the kind of grid. The engines never ask: they get numbers made from this.

mod geometry;
mod square;
mod turn;

pub use geometry::{Colouring, Grid, Motion};
pub use square::{CUBES, SQUARES};
pub use turn::Turn;
