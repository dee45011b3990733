//! All that depends on the kind of grid. The engines never ask: they get numbers made from this.

pub(crate) mod balls;
mod contacts;
mod geometry;
mod kind;
mod lattice;
mod turn;

pub use contacts::Contacts;
pub use geometry::{Geometry, Motion};
pub use kind::{Grid, Wrap};
pub use lattice::{Colouring, Side, Tiles};
pub use turn::Turn;
