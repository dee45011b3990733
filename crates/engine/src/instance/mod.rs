//! A puzzle in numbers: choose *placements* that share no *site*, within each *resource's* stock.
//!
//! Placements use up amounts of resources, and each resource has a least and a most. Each piece is
//! a resource, and so are the holes. Most placements take one copy of their piece and nothing else,
//! which is the fast path of every search. A rule may add further resources, such as a budget.

mod draws;
mod group;
mod order;
mod position;
mod quotient;
mod resources;
mod stock;
mod symmetry;
mod table;

pub use draws::{Draw, Draws};
pub use group::{Group, Leg};
pub use order::Order;
pub use position::{Position, SitesByPosition, bounding_box};
pub use quotient::Quotient;
pub use stock::Stock;
pub use symmetry::Symmetry;
pub use table::{Charge, Instance, NONE, Packing, Placement, Subinstance};
