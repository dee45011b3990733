//! Puzzle files.

use crate::{Error, Puzzle};

/// Reads the contents of a puzzle file: TOML, JSON, or the first problem of a BurrTools file.
///
/// Errors call the file `name`, and show the line at fault. A [`Reader`](crate::Reader) also takes
/// flags and bare drawings, and gives the title and any warnings.
///
/// ```
/// let text = "board.size = '6x10'\nset = 'pentominoes'";
/// let puzzle = tilewright::read_puzzle("box.toml", text)?;
/// assert_eq!(puzzle.pieces().len(), 12);
/// # Ok::<(), tilewright::Error>(())
/// ```
pub fn read_puzzle(name: &str, contents: impl AsRef<[u8]>) -> Result<Puzzle, Error> {
    tilewright_format::read_puzzle(name, contents.as_ref())
}
