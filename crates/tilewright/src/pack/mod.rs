//! `pack`: the most value that fits, with a proved upper bound.
//!
//! Weights on the cells bound every packing, and turn "beat the best so far" into a small budget of
//! loss (`weights`). A sweep over the board drops what exceeds the budget, and so finds a better
//! packing or proves that there is none (`sweep`). Boards too wide for that are improved a window at
//! a time (`windows`).
//!
//! Invariant: at every moment the best packing is legal and the bound is proved, so the search can
//! stop anywhere. Floating point only guides; every bound comes from integers.

mod alternatives;
mod anneal;
mod certificate;
mod cliques;
mod contest;
pub(crate) mod cover;
mod driver;
mod fold;
mod greedy;
mod matching;
mod minimum;
mod order;
mod part;
mod portfolio;
mod problem;
mod question;
mod reduce;
mod relaxation;
mod schedule;
mod search;
mod standing;
mod sweep;
#[cfg(test)]
mod tests;
mod weights;
mod windows;

use std::sync::Arc;
use std::time::Duration;

use question::Question;
use standing::Noticeboard;
use tilewright_model::Command;

use crate::control::Control;
use crate::geometry::Placements;
use crate::{Answer, Error, Options, Puzzle};

/// Cells of the board times cells of the pieces, from which one pass over the placements is slow.
const LARGE: usize = 1 << 19;
/// About what it takes to build an answer and write it out.
const ANSWER_TIME_PER_CELL: Duration = Duration::from_nanos(100);

/// Finds the most value that fits on the board, with gaps allowed, and a proved upper bound.
///
/// A limit in `options` ends the search early, with the best packing so far. On a huge board the
/// call does not wait for the search's thread, which stops and frees its memory a moment later.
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
    let control =
        Control::new(options).keeping_back(ANSWER_TIME_PER_CELL * puzzle.board().volume() as u32);
    tilewright_check::check_pins(puzzle).map_err(|fault| Error::new(fault.to_string()))?;
    let start = options.start.as_ref().map(|start| question::check_start(puzzle, start));
    let start = start.transpose()?;
    let (pinned, folding) = question::with_symmetry(puzzle)?;
    if folding.is_some()
        && let Err(fault) = tilewright_check::check_pins(&pinned)
    {
        let reason = format!("the symmetry asks for the pins' images too, and then {fault}");
        return Ok(Answer::impossible(Command::Pack, reason).with_symmetry(puzzle.symmetry()));
    }
    // Weights for the puzzle with further pins would prove nothing about the user's own.
    let certificate = options.certificate && pinned.pins().len() == puzzle.pins().len();
    let piece_cells: usize = puzzle.pieces().iter().map(|piece| piece.shape().cells().len()).sum();
    let is_large = piece_cells.saturating_mul(puzzle.board().volume()) > LARGE;
    let notices = Arc::new(Noticeboard::default());
    let work = {
        let (options, control) = (options.clone().certificate(certificate), control.clone());
        let notices = Arc::clone(&notices);
        move || {
            let question = Placements::list(&pinned, &control)?
                .and_then(|placements| Question::new(pinned, placements, folding, &control));
            Ok(question.and_then(|q| driver::run(&Arc::new(q), &options, &notices, &control)))
        }
    };
    let outcome = match control.supervise(is_large, || notices.report(&control), work) {
        Ok(finished) => finished?,
        Err(limit) => Err(limit),
    };
    let answer = match (notices.answer(), start) {
        (Some(answer), start) if answer.value() >= start.as_ref().and_then(Answer::value) => answer,
        (_, start) => start.unwrap_or_else(|| Answer::unknown(Command::Pack)),
    };
    Ok(answer.with_symmetry(puzzle.symmetry()).with_stopped_by(outcome.err()))
}
