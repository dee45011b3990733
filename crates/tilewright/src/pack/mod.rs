//! The most value that fits, or the best tiling, with a proved bound.

mod area;
mod beam;
mod bonuses;
mod boxes;
mod cells;
mod start;

use std::time::Duration;

use tilewright_engine::run::Goal;
use tilewright_model::{Puzzle, Solution, Status};

use self::boxes::Loading;
pub(crate) use self::boxes::refuse_too_many;
pub(crate) use self::start::{start, unproved};
use crate::job::Job;
use crate::plan::Route;
use crate::run::Halt;

/// About what it takes to build an answer, test it and write it out.
const ANSWER_TIME_PER_CELL: Duration = Duration::from_nanos(150);

/// `start` is legal, and its bound is proved.
pub(crate) fn packing(
    puzzle: &Puzzle,
    route: Route,
    start: Option<Solution>,
    job: &Job<'_>,
) -> Result<Solution, Halt> {
    let job = &with_time_to_answer(puzzle, job);
    let start = match puzzle.boxing().filter(|_| route == Route::PackBoxes) {
        None => start,
        Some(boxing) => match boxes::pack(puzzle, boxing, start.as_ref(), job)? {
            Loading::Start(start) => Some(start),
            // Only packings at the stops were seen.
            Loading::Final(solution) => return Ok(saying_if_exhaustive(solution, false, job)),
        },
    };
    Ok(saying_if_exhaustive(beam::pack(puzzle, start, job)?, true, job))
}

/// `first_tiling` gives any tiling, or the reason that there is none.
pub(crate) fn with_bonuses(
    puzzle: &Puzzle,
    first_tiling: impl FnOnce() -> Result<Solution, Halt>,
    job: &Job<'_>,
) -> Result<Solution, Halt> {
    let best = bonuses::pack(puzzle, first_tiling, &with_time_to_answer(puzzle, job))?;
    Ok(saying_if_exhaustive(best, true, job))
}

/// The tiling of the most value or the least cost. `first` is any tiling, or the reason that there is none.
pub(crate) fn best_tiling(
    puzzle: &Puzzle,
    goal: Goal,
    first: Solution,
    job: &Job<'_>,
) -> Result<Solution, Halt> {
    if first.status() == Status::Impossible {
        return Ok(first);
    }
    let best = cells::pack(puzzle, Some(goal), Some(first), &with_time_to_answer(puzzle, job))?;
    Ok(if goal == Goal::Most { saying_if_exhaustive(best, true, job) } else { best })
}

fn with_time_to_answer<'a>(puzzle: &Puzzle, job: &Job<'a>) -> Job<'a> {
    job.under(
        job.control.clone().keeping_back(ANSWER_TIME_PER_CELL * puzzle.board().volume() as u32),
    )
}

fn saying_if_exhaustive(mut solution: Solution, saw_all: bool, job: &Job<'_>) -> Solution {
    // A search that was told to stop at its first packing may have proved nothing of the others.
    let are_all = saw_all && solution.stopped_by.is_none() && !job.options.first;
    if let Some(layouts) = solution.layouts_mut() {
        layouts.exhaustive =
            (1 + layouts.alternatives.len() < job.options.solutions).then_some(are_all);
    }
    solution
}
