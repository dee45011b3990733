//! A puzzle in numbers: choose *placements* that share no *site*, within each piece's *stock*.

mod group;
mod order;
mod position;
mod quotient;
mod stock;
mod symmetry;
mod table;

pub use group::{Group, Leg};
pub use order::Order;
pub use position::{Position, SitesByPosition, bounding_box};
pub use quotient::Quotient;
pub use stock::Stock;
pub use symmetry::Symmetry;
pub use table::{Charge, Instance, NONE, Packing, Placement, Subinstance};
