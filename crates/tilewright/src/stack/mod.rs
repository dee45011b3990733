//! The fewest sheets that draw a picture: runs the engine, and words what it finds.

mod explain;
pub(crate) mod letters;
mod proof;

use std::time::Duration;

use tilewright_engine::run::{self as engine, Control, Meter};
use tilewright_engine::stack::{BestStack, Peeled, is_possible, peel, solve};
use tilewright_model::{Error, Limit, Picture, Puzzle, Solution, Subject};

use crate::compile::picture::CompiledPicture;
use crate::compile::picture::sheets::Sheets;
use crate::job::Job;
use crate::options::Options;
use crate::plan::{Task, route};
use crate::run::{Halt, Run, stopped_by};

/// Kept back from a time limit, to order the sheets and hand them over: a second at the most.
const CLOSING_TIME_PER_CELL: Duration = Duration::from_nanos(250);

pub(crate) fn fewest_sheets(puzzle: &Puzzle, job: &Job<'_>) -> Result<Solution, Halt> {
    let closing = CLOSING_TIME_PER_CELL * puzzle.board().volume() as u32;
    let closing = closing.min(job.options.time_limit.unwrap_or_default() / 3);
    let stacker = Stacker::under(puzzle, job.control.clone().keeping_back(closing))?;
    Ok(stacker.solution(puzzle.picture().expect("only a picture takes this route"), job)?)
}

/// The sheets and rules of a puzzle, set up once for many pictures.
#[doc(hidden)]
pub struct Stacker {
    sheets: Sheets,
    max_sheets: Option<u32>,
    control: Control,
}

impl Stacker {
    pub fn new(puzzle: &Puzzle, options: &Options) -> Result<Self, Error> {
        route(puzzle, Task::Stack)?;
        Self::under(puzzle, Run::start(options).1)
    }

    fn under(puzzle: &Puzzle, control: Control) -> Result<Self, Error> {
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
        Ok(Self { sheets, max_sheets: puzzle.max_sheets(), control })
    }

    fn solution(&self, picture: &Picture, job: &Job<'_>) -> Result<Solution, engine::Limit> {
        let ((compiled, peeled), options) = (self.compile_and_peel(picture)?, job.options);
        if let Some(impossible) = explain::left_over(&compiled, &peeled.owner) {
            return Ok(Solution { proof: options.certificate.then(proof::peeling), ..impossible });
        }
        let report = |stack: &BestStack<'_>| {
            let standing = || (stack.best.value(), stack.best.bound().value());
            job.report(standing, || self.so_far(&compiled, stack));
        };
        let mut stack = BestStack::new(&compiled.whole, self.max_sheets, options.first)
            .keeping_proof(options.certificate);
        let limit = solve(&mut stack, peeled, &self.control, &report).err();
        let stopped_by = limit.filter(|_| !stack.is_settled()).map(stopped_by);
        let solution = self.so_far(&compiled, &stack);
        Ok(Solution { stopped_by, proof: stack.proof.map(proof::step), ..solution })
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

    fn so_far(&self, compiled: &CompiledPicture<'_>, stack: &BestStack<'_>) -> Solution {
        match (stack.best.answer(), stack.best.bound().value()) {
            (Some(best), Some(bound)) => {
                Solution::scored([compiled.placements(best)], best.len() as u64, bound)
            }
            (None, Some(bound)) if !stack.is_impossible() => Solution::unknown(Some(bound)),
            _ => explain::too_few_sheets(stack, self.max_sheets),
        }
    }
}
