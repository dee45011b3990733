//! `pack`: the most value that fits, with a proved upper bound.

mod boxes;
mod cells;
mod packer;
mod start;

use std::sync::Arc;
use std::time::Duration;

use tilewright_engine::run::Control;

use self::boxes::Outcome;
use self::start::take_over;
use crate::run::Run;
use crate::tile::{best_tiling, refuse_minimize};
use crate::{Answer, Command, Error, Options, Puzzle};

/// About what it takes to build an answer and write it out.
const ANSWER_TIME_PER_CELL: Duration = Duration::from_nanos(100);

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
    let (run, control) = Run::start(options);
    within(puzzle, options, &run, control)
}

/// The same as a part of other work.
pub(crate) fn within(
    puzzle: &Puzzle,
    options: &Options,
    run: &Arc<Run>,
    control: Control,
) -> Result<Answer, Error> {
    refuse_minimize(puzzle, "`pack`")?;
    let control = control.keeping_back(ANSWER_TIME_PER_CELL * puzzle.board().volume() as u32);
    tilewright_check::check_pins(puzzle).map_err(|fault| Error::new(fault.to_string()))?;
    let start =
        options.start.as_ref().map(|start| take_over(puzzle, start, options, run, &control));
    let start = start.transpose()?;
    let outcome = match puzzle.boxing().filter(|_| puzzle.symmetry().is_none() && !puzzle.cover()) {
        Some(boxing) => Some(boxes::pack(puzzle, boxing, start.as_ref(), options, run, &control)?),
        None => start.map(Outcome::Start),
    };
    let (answer, saw_all) = match outcome {
        _ if puzzle.cover() => {
            let start = outcome.map(|(Outcome::Start(start) | Outcome::Final(start))| start);
            let best = best_tiling(puzzle, Command::Pack, start, options, run, &control);
            (
                best.or_else(|halt| {
                    halt.limit().map(|limit| Answer::stopped(Command::Pack, limit))
                })?,
                true,
            )
        }
        // Only packings at the stops were seen.
        Some(Outcome::Final(answer)) => (answer, false),
        Some(Outcome::Start(start)) => {
            (cells::pack(puzzle, Some(start), options, run, &control)?, true)
        }
        None => (cells::pack(puzzle, None, options, run, &control)?, true),
    };
    let is_short = answer.value().is_some() && 1 + answer.alternatives().len() < options.solutions;
    // A search that was told to stop at its first packing may have proved nothing of the others.
    let exhaustive = is_short.then(|| saw_all && answer.stopped_by().is_none() && !options.first);
    Ok(answer.with_exhaustive(exhaustive).with_symmetry(puzzle.symmetry()))
}
