//! The stated limits on a puzzle. They keep every sum inside 64 bits and every index inside 32.

/// Cells in a board, a picture or the box round a piece.
pub const MAX_CELLS: usize = 4_000_000;
/// Kinds of piece in one puzzle.
pub const MAX_PIECES: usize = 10_000;
/// The value of one copy.
pub const MAX_VALUE: u64 = 1_000_000_000;
/// A `count` or a `min_count`.
pub const MAX_COUNT: u32 = 1_000_000_000;
