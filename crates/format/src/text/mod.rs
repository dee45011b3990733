//! Text that knows where it came from.

mod decode;
mod message;
mod source;

pub use decode::{MAX_INPUT_BYTES, decode};
pub(crate) use message::{choose, is_unsafe, listed, nearest, quoted};
pub(crate) use source::Place;
pub use source::{Line, Source};
