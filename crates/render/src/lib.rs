//! Answers as text for a terminal, and as pictures; pieces as files to print or cut.
//!
//! Internal to `tilewright`, with no promise of stability. Nothing here judges an answer: an
//! illegal one is drawn as far as it lies on the board.

mod coloring;
mod csv;
mod earnings;
mod load;
mod making;
mod moves;
mod names;
mod palette;
mod picture;
mod rooms;
mod scene;
mod sheets;
mod text;
mod weights;

pub use csv::{csv, cuts_csv};
pub use load::{balance_words, is_to_scale, rounded};
pub use making::{Form, Sizes, Workpieces};
pub use names::safe_name;
pub use picture::{pdf, png, svg, weights_pdf, weights_png, weights_svg};
pub use rooms::{Room, rooms};
pub use text::{Terminal, shapes_text, steps_text, text, weights_text};
