//! `tile`: finding one tiling, or listing all.

mod proof;
mod reasons;
#[cfg(test)]
mod tests;
mod tiler;

use std::ops::ControlFlow;

use tilewright_engine::run::Control;
use tilewright_engine::tile::{ExactCover, Reason, at_a_glance, by_weights, find, list};
use tilewright_model::Command;

pub(crate) use self::tiler::Tiler;
use crate::compile::{certificate, folds_to_try};
use crate::run::{Halt, Run, stopped_by};
use crate::{Answer, Error, Options, Orient, Piece, Puzzle, Status};

/// The work for finding out whether flips would help: about a fifth of a second.
const FLIP_HINT_STEPS: u64 = 20_000_000;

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
    let (_, control) = Run::start(options);
    match solve(puzzle, options, &control, visit) {
        Ok(answer)
            if answer.status() == Status::Impossible && flips_would_help(puzzle, &control) =>
        {
            let hint = "; there is a tiling if the pieces may be flipped (orient = \"flip\")";
            let reason = answer.reason().unwrap_or_default().to_owned() + hint;
            Ok(answer.with_reason(reason))
        }
        Ok(answer) => Ok(answer),
        Err(halt) => Ok(Answer::unknown(Command::Tile).with_stopped_by(Some(halt.limit()?))),
    }
}

fn solve(
    puzzle: &Puzzle,
    options: &Options,
    control: &Control,
    visit: Option<Visit<'_>>,
) -> Result<Answer, Halt> {
    let tiler = Tiler::new(puzzle, control)?;
    let (task, compiled) = (tiler.task(), &tiler.compiled);
    let impossible = |reason: &Reason, shown_by: &Reason, cover: Option<&ExactCover>| {
        let answer =
            Answer::impossible(Command::Tile, tiler.explain(&task, reason) + &cell_note(puzzle))
                .with_reason_cells(tiler.cells_to_blame(reason));
        match shown_by {
            _ if !options.certificate => answer,
            Reason::Weights(weights) => {
                answer.with_certificate(Some(certificate(puzzle, compiled, weights)))
            }
            _ => answer.with_proof(
                compiled.named(puzzle, None, |naming| proof::steps(shown_by, &task, cover, naming)),
            ),
        }
    };
    if let Some(reason) = at_a_glance(&task, control)? {
        // Weights can be drawn, so they are the better certificate.
        let weights = options.certificate.then(|| by_weights(&task, control)).flatten();
        return Ok(impossible(&reason, weights.as_ref().unwrap_or(&reason), None));
    }
    let cover = ExactCover::new(&task, control)?;
    let group = tiler.group(&cover, options.unique && visit.is_some(), control)?.symmetries;
    let found = match find(&task, &cover, &group, &|| folds_to_try(puzzle, compiled), control)? {
        Ok(found) => found,
        Err(reason) => return Ok(impossible(&reason, &reason, Some(&cover))),
    };
    let tiling = |numbers: &[u32]| {
        let is_no_hole = |number: &u32| compiled.instance.placement_numbers().contains(number);
        Answer::tiling(compiled.with_pins(numbers.iter().copied().filter(is_no_hole)))
            .with_unit(puzzle.unit())
    };
    let limit = visit.and_then(|visit| {
        list(&cover, &group, &found, options.unique, control, |each| visit(tiling(each))).err()
    });
    Ok(tiling(&found).with_stopped_by(limit.map(stopped_by)))
}

/// A reason counts cells, which may be other than the user's unit.
fn cell_note(puzzle: &Puzzle) -> String {
    let measure = puzzle.boxing().filter(|_| puzzle.is_measured()).map(|boxing| boxing.measure);
    measure
        .map_or_else(String::new, |measure| format!(" (a cell's side is {})", measure.text(&[1])))
}

fn flips_would_help(puzzle: &Puzzle, control: &Control) -> bool {
    let control = control.phase(FLIP_HINT_STEPS).on_one_thread();
    let flipped = |piece: &Piece| match piece.orient() {
        Orient::Rotate => piece.clone().with_orient(Orient::Flip),
        _ => piece.clone(),
    };
    let form_count = |piece: &Piece| puzzle.grid().forms(piece).len();
    let mut pieces = puzzle.pieces().iter().take_while(|_| control.check().is_ok());
    let is_solved = |puzzle| {
        solve(&puzzle, &Options::new(), &control, None)
            .is_ok_and(|it| it.status() == Status::Solved)
    };
    pieces.any(|piece| !piece.shape().is_box() && form_count(piece) < form_count(&flipped(piece)))
        && puzzle.with_each_piece(flipped).is_ok_and(is_solved)
}
