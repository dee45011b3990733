//! `pack`: the most value that fits, with a proved upper bound.

mod packer;
mod start;

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use tilewright_engine::pack::{Packings, Request, solve};
use tilewright_model::Command;
use tilewright_model::proof::Step;

use self::packer::Packer;
use self::start::check_start;
use crate::compile::{folds_to_try, with_symmetric_pins};
use crate::run::{Run, stopped_by};
use crate::{Answer, Error, Options, Puzzle};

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
    let control = control.keeping_back(ANSWER_TIME_PER_CELL * puzzle.board().volume() as u32);
    tilewright_check::check_pins(puzzle).map_err(|fault| Error::new(fault.to_string()))?;
    let start = options.start.as_ref().map(|start| check_start(puzzle, start));
    let start = start.transpose()?;
    let (pinned, symmetry) = with_symmetric_pins(puzzle)?;
    if symmetry.is_some()
        && let Err(fault) = tilewright_check::check_pins(&pinned)
    {
        let reason = format!("the symmetry asks for the pins' images too, and then {fault}");
        // The verifier meets the same fault before it comes to any step.
        let answer = Answer::impossible(Command::Pack, reason).with_symmetry(puzzle.symmetry());
        return Ok(answer.with_proof(options.certificate.then_some(Step::Sum)));
    }
    // Weights for the puzzle with further pins would prove nothing about the user's own.
    let certificate = options.certificate && pinned.pins().len() == puzzle.pins().len();
    let (answer, limit) = match Packer::new(pinned, symmetry, &control).map(Arc::new) {
        Err(halt) => (None, Some(halt.limit()?)),
        Ok(packer) => {
            let request = Request {
                instance: packer.instance(),
                folds: &|| folds_to_try(&packer.puzzle, &packer.compiled),
                start: start.as_ref().map(|start| packer.numbers_of(start.placements())),
                first: options.first,
                solutions: options.solutions,
                certified: certificate.then_some(&packer.compiled.instance),
            };
            let latest = RefCell::new(None);
            let post = |known: &Packings| {
                latest.replace(Some(known.clone()));
                let (packer, known) = (Arc::clone(&packer), known.clone());
                run.post(move |listener| packer.tell(&known, listener));
            };
            let limit = solve(&request, &post, &control).err().map(stopped_by);
            let answer = |known: Packings| {
                let proof = options.certificate.then(|| packer.proof(&known));
                packer.answer(&known).with_proof(proof.flatten())
            };
            (latest.take().map(answer), limit)
        }
    };
    let answer = match (answer, start) {
        (Some(answer), start) if answer.value() >= start.as_ref().and_then(Answer::value) => answer,
        (_, start) => start.unwrap_or_else(|| Answer::unknown(Command::Pack)),
    };
    let is_short = answer.value().is_some() && 1 + answer.alternatives().len() < options.solutions;
    // A search that was told to stop at its first packing may have proved nothing of the others.
    let exhaustive = is_short.then(|| limit.is_none() && !options.first);
    Ok(answer.with_exhaustive(exhaustive).with_symmetry(puzzle.symmetry()).with_stopped_by(limit))
}
