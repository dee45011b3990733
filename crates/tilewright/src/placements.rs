//! Lists every placement of a puzzle, so that users can build their own rules from them.

use tilewright_model::{Error, ErrorKind, Placement, Puzzle};

/// The cells of all placements together.
const MOST_CELLS: usize = 20_000_000;

/// Every way that one copy can lie on the empty board, piece by piece, with its cells named as in an answer.
///
/// They keep the rules of their piece, such as `within`. Pins, counts and limits play no part.
///
/// ```
/// use tilewright::{Board, Cell, Options, Piece, PlacementLimit, Puzzle};
///
/// let dominoes = Puzzle::on_board(Board::open(2, 4)?).pieces(Piece::builtin("I2")).build()?;
/// let mut upright = tilewright::placements(&dominoes)?;
/// upright.retain(|it| it.cells()[1] == it.cells()[0] + Cell::new(1, 0));
/// let two_upright = dominoes.into_builder().limit(PlacementLimit::new(upright, 2, 2)).build()?;
/// assert_eq!(tilewright::count(&two_upright, &Options::new())?.count().as_deref(), Some("3"));
/// # Ok::<(), tilewright::Error>(())
/// ```
///
/// # Errors
///
/// The puzzle is not on one board of cells, or its placements cover over 20 million cells together.
pub fn placements(puzzle: &Puzzle) -> Result<Vec<Placement>, Error> {
    let has_board = puzzle.picture().is_none() && puzzle.fit().is_none() && !puzzle.needs_boards();
    if !has_board || !puzzle.lists_cells() {
        return Err(Error::new(
            "placements can be listed only on one board of cells, with no unit and no gap",
        ));
    }
    let (mut all, mut covered, in_3d) = (Vec::new(), 0, puzzle.board().is_3d());
    tilewright_check::for_each_placement(puzzle, |piece, cells| {
        covered += cells.len();
        if covered > MOST_CELLS {
            let message = "the placements are past the limit of 20 million cells together";
            return Err(Error::new(message).of_kind(ErrorKind::Memory));
        }
        let cells = cells.iter().map(|&cell| puzzle.frame().outward(cell)).collect();
        all.push(Placement::on_board(puzzle.pieces()[piece].shared_name(), cells, in_3d));
        Ok(())
    })?;
    Ok(all)
}
