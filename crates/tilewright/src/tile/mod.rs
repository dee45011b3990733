//! Exact tilings: finding one, listing all, and counting them.
//!
//! A puzzle becomes an exact cover ([`problem`]) with its symmetries ([`symmetry`]). Two engines
//! work on its [`part`]s: a backtracking [`search`], and a [`sweep`] that merges equal frontiers.

mod blocks;
mod count;
mod find;
mod list;
mod parity;
mod part;
mod problem;
mod reasons;
mod search;
mod stock;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use tilewright_model::{Command, Subject};

pub use self::count::{Checkpoint, Count, count, merge};
use self::find::Finding;
use self::problem::Problem;
use self::reasons::Reason;
use self::symmetry::Group;
use crate::control::Control;
use crate::geometry::{Placements, forms};
use crate::{Answer, Error, Limit, Options, Orient, Piece, Puzzle};

/// The work for finding out whether flips would help: about a fifth of a second.
const FLIP_HINT_STEPS: u64 = 20_000_000;

/// A size at which the engines change their ways. Unit tests get the small one, so that puzzles
/// which a plain solver can check go down every path.
const fn threshold(usual: usize, in_tests: usize) -> usize {
    if cfg!(test) { in_tests } else { usual }
}

/// Why a question got no answer.
enum Halt {
    Limit(Limit),
    Error(Error),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

type Visit<'a> = &'a mut dyn FnMut(Answer) -> ControlFlow<()>;

/// Finds one way to cover every required cell, or the reason that there is none.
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
/// The puzzle has a picture, a forced symmetry or an illegal pin, or its placements do not fit in
/// memory.
pub fn tile(puzzle: &Puzzle, options: &Options) -> Result<Answer, Error> {
    answer(puzzle, options, None)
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
/// As for [`tile`].
pub fn tilings(
    puzzle: &Puzzle,
    options: &Options,
    mut visit: impl FnMut(Answer) -> ControlFlow<()>,
) -> Result<Answer, Error> {
    answer(puzzle, options, Some(&mut visit))
}

fn answer(puzzle: &Puzzle, options: &Options, visit: Option<Visit<'_>>) -> Result<Answer, Error> {
    let control = Control::new(options);
    match solve(puzzle, options, &control, visit) {
        Ok(Ok(tiling)) => Ok(tiling),
        Ok(Err(Reason { mut text, cells, certificate })) => {
            if flips_would_help(puzzle, &control) {
                text += "; there is a tiling if the pieces may be flipped (orient = \"flip\")";
            }
            let answer = Answer::impossible(Command::Tile, text).with_reason_cells(cells);
            Ok(answer.with_certificate(certificate.filter(|_| options.certificate)))
        }
        Err(Halt::Limit(limit)) => Ok(Answer::unknown(Command::Tile).with_stopped_by(Some(limit))),
        Err(Halt::Error(error)) => Err(error),
    }
}

fn solve(
    puzzle: &Puzzle,
    options: &Options,
    control: &Control,
    visit: Option<Visit<'_>>,
) -> Result<Result<Answer, Reason>, Halt> {
    let list = list_placements(puzzle, control)?;
    if let Some(reason) = reasons::at_a_glance(puzzle, &list, control)? {
        let colouring = options.certificate.then(|| reasons::by_colouring(puzzle, &list, control));
        return Ok(Err(Reason {
            certificate: colouring.flatten().and_then(|proof| proof.certificate),
            ..reason
        }));
    }
    let problem = Problem::new(puzzle, &list, control)?;
    let group = match options.unique && visit.is_some() {
        true => Group::new(puzzle, &list, &problem, control)?,
        false => Group::if_cheap(puzzle, &list, &problem, control)?,
    };
    let cover = match find::find(puzzle, &list, &problem, &group, control)? {
        Finding::Cover(cover) => cover,
        Finding::Impossible(reason) => return Ok(Err(reason)),
    };
    let tiling = |rows: &[u32]| {
        let placed = rows.iter().map(|&row| row as usize).filter(|&row| row < list.len());
        Answer::tiling(list.with_pins(placed))
    };
    let stopped_by = visit.and_then(|visit| {
        list::list(&problem, &group, &cover, options.unique, control, |rows| visit(tiling(rows)))
            .err()
    });
    Ok(Ok(tiling(&cover).with_stopped_by(stopped_by)))
}

fn list_placements(puzzle: &Puzzle, control: &Control) -> Result<Placements, Halt> {
    if puzzle.symmetry().is_some() {
        let message =
            "a forced `symmetry` is for `pack` alone; `tile` and `count` cannot honour it";
        return Err(Error::about(Subject::Key("symmetry"), message).into());
    }
    Ok(Placements::list(puzzle, control)??)
}

fn flips_would_help(puzzle: &Puzzle, control: &Control) -> bool {
    let control = control.phase(FLIP_HINT_STEPS).on_one_thread();
    let flipped = |piece: &Piece| match piece.orient() {
        Orient::Rotate => piece.clone().with_orient(Orient::Flip),
        _ => piece.clone(),
    };
    let form_count = |piece: &Piece| forms(piece, puzzle.board().is_3d()).len();
    let mut pieces = puzzle.pieces().iter().take_while(|_| control.check().is_ok());
    let is_solved = |puzzle| matches!(solve(&puzzle, &Options::new(), &control, None), Ok(Ok(_)));
    pieces.any(|piece| form_count(piece) < form_count(&flipped(piece)))
        && puzzle.with_each_piece(flipped).is_ok_and(is_solved)
}
