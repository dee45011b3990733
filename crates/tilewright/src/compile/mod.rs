//! From a puzzle to an instance. Cells end here: the engines see numbered sites and placements.

mod bonuses;
mod folds;
mod front;
mod images;
pub(crate) mod letters;
mod load;
mod orbits;
pub(crate) mod picture;
mod placements;
mod proof;
mod reach;
mod rules;
mod slides;
mod stencil;
mod symmetries;
mod weights;

pub(crate) use bonuses::CompiledGame;
pub(crate) use folds::{fold, folds_to_try, with_symmetric_pins};
pub(crate) use front::{Front, TableSize};
pub(crate) use load::CompiledLoad;
pub(crate) use orbits::{Orbits, Sites, clash_of_images};
pub(crate) use placements::{Compiled, Worth, alike_under_rules, stock_beside_pins, worth};
pub(crate) use proof::Naming;
pub(crate) use rules::MaxWeight;
#[cfg(test)]
pub(crate) use rules::imposed::Imposed;
pub(crate) use slides::bodies;
pub(crate) use symmetries::Group;
pub(crate) use weights::certificate;
