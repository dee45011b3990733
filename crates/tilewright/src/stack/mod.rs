//! The fewest sheets that draw a picture: checks the puzzle, runs the engine and words its answer.

mod explain;
mod letters;
mod proof;
mod rules;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use tilewright_engine::run::{self as engine, Control, Meter};
use tilewright_engine::stack::{BestStack, Peeled, is_possible, peel, solve};
use tilewright_model::{Command, Subject};

use self::rules::refuse_other_rules;
use crate::compile::picture::CompiledPicture;
use crate::compile::picture::sheets::Sheets;
use crate::run::{Run, stopped_by};
use crate::{Answer, Error, Limit, Options, Picture, Progress, Puzzle};

/// Kept back from a time limit, to order the sheets and hand them over: a second at the most.
const CLOSING_TIME_PER_CELL: Duration = Duration::from_nanos(250);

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
    if puzzle.letters().is_some() {
        return letters::answer(puzzle, options, None);
    }
    let stacker = Stacker::new(puzzle, options)?;
    Ok(stacker.answer(picture_of(puzzle)?, options.first))
}

/// Calls `visit` with each order of a picture of letters until it breaks, as in a dictionary.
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
    picture_of(puzzle)?;
    letters::answer(puzzle, options, Some(&mut visit))
}

/// The sheets and rules of a puzzle, set up once for many pictures.
#[doc(hidden)]
pub struct Stacker {
    sheets: Sheets,
    max_sheets: Option<u32>,
    certificate: bool,
    run: Arc<Run>,
    control: Control,
}

impl Stacker {
    pub fn new(puzzle: &Puzzle, options: &Options) -> Result<Self, Error> {
        picture_of(puzzle)?;
        let (run, control) = Run::start(options);
        let closing = CLOSING_TIME_PER_CELL * puzzle.board().volume() as u32;
        let control = control.keeping_back(closing.min(options.time_limit.unwrap_or_default() / 3));
        refuse_other_rules(puzzle)?;
        let sheets = Sheets::new(puzzle.pieces());
        let required: u64 = puzzle.pieces().iter().map(|piece| u64::from(piece.min_count())).sum();
        // A pool's stock holds no more than `u32::MAX`.
        let counted = u32::try_from(required).unwrap_or(u32::MAX);
        let room = (control.memory() / (128 + 16 * sheets.largest)).min(u32::MAX as usize);
        if required > room as u64 && puzzle.max_sheets().is_none_or(|most| most >= counted) {
            let message = format!(
                "`min_count` asks for {required} sheets, which is past the memory limit of {} MiB",
                control.memory() >> 20
            );
            return Err(Error::about(Subject::Key("min_count"), message));
        }
        Ok(Self {
            sheets,
            max_sheets: puzzle.max_sheets(),
            certificate: options.certificate,
            run,
            control,
        })
    }

    pub fn answer(&self, picture: &Picture, first: bool) -> Answer {
        let (compiled, peeled) = match self.compile_and_peel(picture) {
            Ok(start) => start,
            Err(limit) => {
                return Answer::unknown(Command::Stack).with_stopped_by(Some(stopped_by(limit)));
            }
        };
        if let Some(impossible) = explain::left_over(&compiled, &peeled.owner) {
            return impossible.with_proof(self.certificate.then(proof::peeling));
        }
        let report = |stack: &BestStack<'_>| {
            let best = || self.answer_of(&compiled, stack);
            self.run.report(|| Progress {
                value: stack.best.value(),
                bound: stack.best.bound().value(),
                best: stack.best.value().is_some().then_some(&best),
                ..Progress::default()
            });
        };
        let mut stack =
            BestStack::new(&compiled.whole, self.max_sheets, first).keeping_proof(self.certificate);
        let limit = solve(&mut stack, peeled, &self.control, &report).err();
        let limit = limit.filter(|_| !stack.is_settled()).map(stopped_by);
        self.answer_of(&compiled, &stack)
            .with_stopped_by(limit)
            .with_proof(stack.proof.map(proof::step))
    }

    /// Whether any stack draws the picture. It spares the work of giving a good one.
    pub fn is_possible(&self, picture: &Picture) -> Result<bool, Limit> {
        let (CompiledPicture { regions, whole, .. }, peeled) =
            self.compile_and_peel(picture).map_err(stopped_by)?;
        let stack = BestStack::new(&whole, self.max_sheets, true);
        Ok(regions.unexplained(&peeled.owner).next().is_none()
            && whole.piece_without_room(&peeled.owner).is_none()
            && is_possible(stack, &peeled, &self.control).map_err(stopped_by)?)
    }

    fn compile_and_peel(
        &self,
        picture: &Picture,
    ) -> Result<(CompiledPicture<'_>, Peeled), engine::Limit> {
        let meter = &mut Meter::new(&self.control);
        let compiled = CompiledPicture::new(&self.sheets, picture, self.control.memory(), meter)?;
        let instance = &compiled.whole.instance;
        let peeled = peel(instance, instance.all_placements(), meter)?;
        Ok((compiled, peeled))
    }

    fn answer_of(&self, compiled: &CompiledPicture<'_>, stack: &BestStack<'_>) -> Answer {
        match (stack.best.answer(), stack.best.bound().value()) {
            (Some(best), Some(bound)) => {
                Answer::scored(Command::Stack, compiled.placements(best), best.len() as u64, bound)
            }
            (None, Some(bound)) if !stack.is_impossible() => {
                Answer::unknown(Command::Stack).with_bound(bound)
            }
            _ => explain::too_few_sheets(stack, self.max_sheets),
        }
    }
}

fn picture_of(puzzle: &Puzzle) -> Result<&Picture, Error> {
    let message = "this puzzle has a board and no picture: `stack` needs `picture.edges` or `picture.letters`";
    puzzle.picture().ok_or_else(|| Error::about(Subject::Key("board"), message))
}
