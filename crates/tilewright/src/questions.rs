//! The public functions that give an [`Answer`]. Each names its task to the one driver.

use std::ops::ControlFlow;

use tilewright_model::{Answer, Error, Puzzle};

use crate::options::Options;
use crate::plan::Task;
use crate::solve::solve;

/// Finds the most value that fits on the board, with gaps allowed, and a proved upper bound.
///
/// A limit in `options` ends the search early, with the best packing so far.
///
/// ```
/// use tilewright::{Board, Options, Piece, Puzzle, Shape, Status};
///
/// let tee = Piece::new("T", Shape::from_rows(&["###", ".#."])?);
/// let puzzle = Puzzle::on_board(Board::open(9, 9)?).piece(tee).build()?;
/// let answer = tilewright::pack(&puzzle, &Options::new())?;
/// assert_eq!((answer.status(), answer.value()), (Status::Optimal, Some(19)));
/// # Ok::<(), tilewright::Error>(())
/// ```
///
/// # Errors
///
/// If the puzzle has a picture in place of a board, if a pin or the start is illegal, or if the
/// placements cannot fit the memory limit.
pub fn pack(puzzle: &Puzzle, options: &Options) -> Result<Answer, Error> {
    solve(puzzle, Task::Pack, options, None)
}

/// Finds one way to cover every required cell, or the reason that there is none.
///
/// Under [`minimize`](crate::PuzzleBuilder::minimize) it is the best so far, with a proved lower bound.
///
/// ```
/// use tilewright::{Board, Options, Piece, Puzzle, Shape, Status};
///
/// let corner = Piece::new("L", Shape::from_rows(&["##", "#."])?);
/// let puzzle = Puzzle::on_board(Board::open(4, 4)?).piece(corner).build()?;
/// let answer = tilewright::tile(&puzzle, &Options::new())?;
/// assert_eq!(answer.status(), Status::Impossible);
/// assert_eq!(answer.reason(), Some("the board has 16 cells to cover, and each piece covers 3"));
/// # Ok::<(), tilewright::Error>(())
/// ```
///
/// # Errors
///
/// The puzzle has a picture or an illegal pin, or its placements do not fit in
/// memory.
pub fn tile(puzzle: &Puzzle, options: &Options) -> Result<Answer, Error> {
    solve(puzzle, Task::Tile, options, None)
}

/// Calls `visit` with each tiling until it breaks, or with one of each class under
/// [`Options::unique`]. Memory does not grow with their number.
///
/// The result is what [`tile`] gives. Its [`Answer::stopped_by`] is set if a limit cut the list
/// short.
///
/// ```
/// use std::ops::ControlFlow;
/// use tilewright::{Board, Options, Piece, Puzzle, Shape};
///
/// let domino = Piece::new("domino", Shape::from_rows(&["##"])?);
/// let puzzle = Puzzle::on_board(Board::open(2, 3)?).piece(domino).build()?;
/// let mut all = Vec::new();
/// tilewright::tilings(&puzzle, &Options::new(), |tiling| {
///     all.push(tiling);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(all.len(), 3);
/// # Ok::<(), tilewright::Error>(())
/// ```
///
/// # Errors
///
/// As for [`tile`], and if the puzzle has `minimize`.
pub fn tilings(
    puzzle: &Puzzle,
    options: &Options,
    mut visit: impl FnMut(Answer) -> ControlFlow<()>,
) -> Result<Answer, Error> {
    solve(puzzle, Task::ListTilings, options, Some(&mut visit))
}

/// Finds the rectangle of least area, or the box of least volume, that holds the pieces or that they tile.
///
/// If the puzzle has boards, it finds the fewest or cheapest of those instead: see [`Answer::boards`].
///
/// Each piece has its `count` of copies. The answer is a tiling with the board's [`Answer::size`]. After
/// a limit, [`Answer::open_sizes`] has the smaller boards that may still do. With unlimited copies that
/// tile nothing, only a limit ends the search.
///
/// ```
/// use tilewright::{Fit, Options, Piece, Puzzle};
///
/// let squares = ["1x1", "2x2", "3x3", "4x4"].into_iter().filter_map(Piece::builtin);
/// let puzzle = Puzzle::to_fit(Fit::default()).pieces(squares).build()?;
/// assert_eq!(tilewright::fit(&puzzle, &Options::new())?.size(), Some([5, 7, 1]));
/// # Ok::<(), tilewright::Error>(())
/// ```
///
/// # Errors
///
/// The pieces are past a limit, or the puzzle has a rule that `fit` cannot honour.
pub fn fit(puzzle: &Puzzle, options: &Options) -> Result<Answer, Error> {
    solve(puzzle, Task::Fit, options, None)
}

/// Finds the fewest sheets that draw the puzzle's picture, bottom first.
///
/// At a limit it gives the best stack so far, with a proved lower bound. For an impossible picture,
/// [`Answer::reason_edges`] has the edges that no stack explains. In a picture of [`Letters`](crate::Letters)
/// each letter is one sheet, and the answer is an order of them.
///
/// ```
/// use tilewright::{Cell, Edge, Options, Picture, Piece, Puzzle, Shape, Side, Status};
///
/// // The outline of one cell.
/// let mut picture = Picture::blank(2, 2)?;
/// let outline = [(0, 0, Side::Top), (0, 0, Side::Left), (1, 0, Side::Top), (0, 1, Side::Left)];
/// for (row, column, side) in outline {
///     picture.set_drawn(Edge::new(Cell::new(row, column), side), true)?;
/// }
/// let dot = Piece::new("dot", Shape::from_rows(&["#"])?);
/// let puzzle = Puzzle::on_picture(picture).piece(dot).build()?;
/// let answer = tilewright::stack(&puzzle, &Options::new())?;
/// assert_eq!((answer.status(), answer.value()), (Status::Optimal, Some(1)));
/// # Ok::<(), tilewright::Error>(())
/// ```
///
/// # Errors
///
/// If the puzzle has no picture, or has a rule that makes no sense for sheets, such as spacing.
pub fn stack(puzzle: &Puzzle, options: &Options) -> Result<Answer, Error> {
    solve(puzzle, Task::Stack, options, None)
}

/// Calls `visit` with each order of a picture of letters in lexicographic order, until it breaks.
///
/// The result is what [`stack`] gives. Its [`Answer::stopped_by`] is set if a limit cut the list short.
///
/// ```
/// use std::ops::ControlFlow;
/// use tilewright::{Letters, Options, Puzzle, SheetShape};
///
/// let letters = Letters::from_rows(&["AAB.C", "ABB.."])?;
/// let puzzle = Puzzle::on_letters(letters).sheet_shape(SheetShape::Rectangle).build()?;
/// assert!(tilewright::stack(&puzzle, &Options::new())?.reason().unwrap().contains("cycle"));
///
/// let letters = Letters::from_rows(&["ABB.C", "AAA.."])?;
/// let puzzle = Puzzle::on_letters(letters).sheet_shape(SheetShape::Rectangle).build()?;
/// let mut orders = Vec::new();
/// let answer = tilewright::stacks(&puzzle, &Options::new(), |stack| {
///     orders.push(stack.placements().iter().flat_map(|sheet| sheet.letter()).collect::<String>());
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(orders, ["ABC", "ACB", "CAB"]);
/// assert_eq!(answer.could_be_first().unwrap(), ["A", "C"]);
/// # Ok::<(), tilewright::Error>(())
/// ```
///
/// # Errors
///
/// As for [`stack`], and if the picture is not one of letters.
pub fn stacks(
    puzzle: &Puzzle,
    options: &Options,
    mut visit: impl FnMut(Answer) -> ControlFlow<()>,
) -> Result<Answer, Error> {
    solve(puzzle, Task::ListStacks, options, Some(&mut visit))
}
