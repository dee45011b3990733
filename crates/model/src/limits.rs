//! The stated limits on a puzzle. They keep every sum inside 64 bits and every index inside 32.

/// Cells in a picture, or in a board or the box round a piece unless the puzzle is one of boxes.
pub const MAX_CELLS: usize = 4_000_000;
/// Kinds of piece in one puzzle.
pub const MAX_PIECES: usize = 10_000;
/// The value or the cost of one copy, and the value of a cell.
pub const MAX_VALUE: u64 = 1_000_000_000;
/// A `count` or a `min_count`.
pub const MAX_COUNT: u32 = 1_000_000_000;
/// A side of a board or a piece in a puzzle of boxes.
pub const MAX_SIDE: usize = 1_000_000_000;
/// Obstacles in a puzzle of boxes. A drawn board with more is worked on its cells.
pub const MAX_OBSTACLES: usize = 1000;
/// Boxes that fit on a board whose cells are not listed.
pub const MAX_BOXES: u64 = 1_000_000;
/// Cells in all the copies that `fit` must place.
pub const MAX_FIT_CELLS: usize = 100_000;
/// Balls in a piece, and its rows, columns or layers.
pub const MAX_BALLS: [usize; 2] = [100, 32];
/// Copies in an assembly that is taken apart.
pub const MAX_BODIES: usize = 64;
/// Kinds of board in one puzzle, and its materials.
pub const MAX_BOARD_KINDS: usize = 200;
/// Copies that may be shared among several boards.
pub const MAX_PARTS: u64 = 200_000;
/// A `weight`, a `max_load` or a `max_weight`.
pub const MAX_WEIGHT: f64 = 1e9;
/// Kinds of piece in a puzzle with bonuses.
pub const MAX_PIECES_WITH_BONUSES: usize = 2000;
