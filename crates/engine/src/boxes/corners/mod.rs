//! Searches by the corners of boxes, for loads whose sizes all differ. Their cost depends on the number
//! of boxes, and not on the unit.
//!
//! A `trial` asks whether some boxes fit a room. It uses `anneal` to find layouts, `scales` to
//! refute by volume, and `windows` as the exact search. Two searches are built on trials. `choices`
//! finds the most value, and `search` runs it beside the annealer. `smallest` finds the smallest
//! room.

mod anneal;
mod best_fit;
mod builder;
mod choices;
mod first_fit;
mod knapsacks;
mod scales;
mod search;
mod smallest;
mod staircase;
#[cfg(test)]
mod tests;
mod trial;
mod windows;

pub use anneal::Annealer;
pub use choices::Refutation;
pub(crate) use scales::find_scale;
pub use scales::{Ruler, Scale};
pub use search::Corners;
pub use smallest::{Elsewhere, Smallest};
pub use staircase::{Size, Wanted};
pub use trial::{Misfit, Reason, Trial, Verdict};
