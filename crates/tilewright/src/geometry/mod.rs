//! Geometry ends here: the engines see numbered sites and placements.

mod contacts;
mod placements;
mod transform;

pub(crate) use placements::{Placements, Stock};
pub(crate) use transform::{Transform, forms};
