//! From a puzzle to an instance. Cells end here: the engines see numbered sites and placements.

mod contacts;
mod folds;
pub(crate) mod letters;
mod load;
mod orbits;
pub(crate) mod picture;
mod placements;
mod proof;
mod slides;
mod stencil;
mod symmetries;
mod weights;

pub(crate) use folds::{fold, folds_to_try, with_symmetric_pins};
pub(crate) use load::Loaded;
pub(crate) use orbits::{Orbits, Sites, clash_of_images};
pub(crate) use placements::{Compiled, Worth, stock_beside_pins, worth};
pub(crate) use proof::Naming;
pub(crate) use slides::bodies;
pub(crate) use symmetries::{Group, SymmetryName};
pub(crate) use weights::certificate;
