//! `tile`: finding one tiling, or listing all.

mod best;
mod find;
mod proof;
mod reasons;
#[cfg(test)]
mod tests;
mod tiler;
mod twins;

use std::ops::ControlFlow;

use tilewright_engine::run::Control;
use tilewright_model::{Command, Subject};

pub(crate) use self::best::best_tiling;
pub(crate) use self::find::one;
pub(crate) use self::tiler::Tiler;
use crate::run::{Halt, Run};
use crate::{Answer, Error, Options, Orient, Piece, Puzzle, Status};

/// The work for finding out whether flips would help: about a fifth of a second.
const FLIP_HINT_STEPS: u64 = 20_000_000;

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
    let (run, control) = Run::start(options);
    let outcome = match puzzle.minimize() {
        Some(_) => best_tiling(puzzle, Command::Tile, None, options, &run, &control),
        None => one(puzzle, options, &control),
    };
    concluded(puzzle, outcome, &control)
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
    refuse_minimize(puzzle, "a list of tilings")?;
    let (_, control) = Run::start(options);
    concluded(puzzle, find::on_cells(puzzle, None, options, &control, Some(&mut visit)), &control)
}

pub(crate) fn refuse_minimize(puzzle: &Puzzle, question: &str) -> Result<(), Error> {
    let message =
        || format!("`minimize` asks `tile` for one tiling, and {question} cannot honour it");
    puzzle.minimize().map_or(Ok(()), |_| Err(Error::about(Subject::Key("minimize"), message())))
}

fn concluded(
    puzzle: &Puzzle,
    outcome: Result<Answer, Halt>,
    control: &Control,
) -> Result<Answer, Error> {
    match outcome {
        Ok(answer)
            if answer.status() == Status::Impossible && flips_would_help(puzzle, control) =>
        {
            let hint = "; there is a tiling if the pieces may be flipped (orient = \"flip\")";
            let reason = answer.reason().unwrap_or_default().to_owned() + hint;
            Ok(answer.with_reason(reason))
        }
        Ok(answer) => Ok(answer),
        Err(halt) => Ok(Answer::unknown(Command::Tile).with_stopped_by(Some(halt.limit()?))),
    }
}

fn flips_would_help(puzzle: &Puzzle, control: &Control) -> bool {
    let control = control.phase(FLIP_HINT_STEPS).on_one_thread();
    let flipped = |piece: &Piece| match piece.orient() {
        Orient::Rotate => piece.clone().with_orient(Orient::Flip),
        _ => piece.clone(),
    };
    let form_count = |piece: &Piece| puzzle.geometry().forms(piece).len();
    let mut pieces = puzzle.pieces().iter().take_while(|_| control.check().is_ok());
    let is_solved = |puzzle| {
        one(&puzzle, &Options::new(), &control).is_ok_and(|it| it.status() == Status::Solved)
    };
    pieces.any(|piece| !piece.shape().is_box() && form_count(piece) < form_count(&flipped(piece)))
        && puzzle.with_pieces(puzzle.pieces().iter().map(flipped).collect()).is_ok_and(is_solved)
}
