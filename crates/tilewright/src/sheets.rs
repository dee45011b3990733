//! From a list of sheets to their picture: the reverse of `stack`.

use tilewright_format::decode;

use crate::{Answer, Command, Error, Piece, Placement, Puzzle, verify};
use tilewright_model::Solution;

/// Reads sheets, bottom first: a JSON answer, a JSON list of placements, or a line for each sheet
/// such as `2x2 0,1`, or `L3 0,1 ##/.#` for one that is turned. Errors call the file `name`.
pub fn read_sheets(
    name: &str,
    contents: impl AsRef<[u8]>,
    pieces: &[Piece],
) -> Result<Vec<Placement>, Error> {
    tilewright_format::read_sheets(&decode(name, contents.as_ref())?, pieces)
}

/// Lays sheets, bottom first, on the open board of `grid`, whose pieces they must be copies of.
/// It gives the puzzle of their picture, and the sheets as an answer to it.
///
/// ```
/// let flags = tilewright::Reader::new().flag("board", "1x2").flag("piece", "I1");
/// let grid = flags.read_flags()?.into_puzzle();
/// let sheets = tilewright::read_sheets("sheets.txt", "I1 0,1", grid.pieces())?;
/// let (puzzle, stack) = tilewright::lay_sheets(&grid, sheets)?;
/// assert_eq!(puzzle.picture().unwrap().to_rows(), ["   _ ", "  |_|"]);
/// assert_eq!(stack.value(), Some(1));
/// # Ok::<(), tilewright::Error>(())
/// ```
pub fn lay_sheets(grid: &Puzzle, sheets: Vec<Placement>) -> Result<(Puzzle, Answer), Error> {
    let board = grid.board();
    let has_rules =
        !grid.pins().is_empty() || grid.spacing().is_some() || grid.symmetry().is_some();
    if board.is_3d()
        || !board.is_plain()
        || board.free_cells().count() < board.volume()
        || has_rules
    {
        let cause = "sheets lie on a flat, open grid with no other rule, such as --board 4x4";
        return Err(Error::new(cause));
    }
    let picture = tilewright_check::stack::draw(board.rows(), board.columns(), &sheets)?;
    let puzzle = Puzzle::on_picture(picture).pieces(grid.pieces().to_vec());
    let puzzle = puzzle.max_sheets(grid.max_sheets()).build()?;
    let count = sheets.len() as u64;
    let answer = Answer::new(Command::Stack, Solution::scored([sheets], count, 0));
    verify(&puzzle, &answer).map_err(|fault| Error::new(fault.to_string()))?;
    Ok((puzzle, answer))
}
