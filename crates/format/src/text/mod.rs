//! Text that knows where it came from.

mod decode;
mod message;
mod source;

pub use decode::{MAX_INPUT_BYTES, decode};
pub(crate) use message::{is_unsafe, listed, nearest, quoted};
pub use source::{Line, Source};
pub(crate) use source::{Notes, Place};
