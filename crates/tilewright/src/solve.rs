//! The one driver: it plans a route, starts the clock, runs the stages, and lets only legal answers out.

use std::ops::ControlFlow;

use tilewright_check::Referee;
use tilewright_engine::run::Goal;
use tilewright_model::{Answer, Command, Error, Outcome, Puzzle, Solution};

use crate::coarse::refine_reason;
use crate::job::{Job, Visit, as_answer};
use crate::options::Options;
use crate::plan::{Route, Task, route};
use crate::run::Halt;
use crate::{boards, fit, loads, pack, stack, tile};

/// `visit` takes each answer of a task that lists them.
pub(crate) fn solve(
    puzzle: &Puzzle,
    task: Task,
    options: &Options,
    mut visit: Option<&mut dyn FnMut(Answer) -> ControlFlow<()>>,
) -> Result<Answer, Error> {
    puzzle.refuse_doubt()?;
    let puzzle = &*loads::with_usual_support(puzzle, task)?;
    let route = route(puzzle, task)?;
    if options.random && (route != Route::Tiling || visit.is_some()) {
        let message = "`random` draws one tiling, so it goes with `tile` alone: with no list, and no `minimize`";
        return Err(Error::new(message));
    }
    let command = if route == Route::Boards(Goal::Least) { Command::Fit } else { task.command() };
    let (job, referee) = (Job::start(puzzle, command, options), Referee::new(puzzle));
    let answer = |solution| as_answer(&referee, puzzle, command, solution);
    let (lists, mut fault) = (visit.is_some(), None);
    let mut each = |solution| match (answer(solution), &mut visit) {
        (Ok(answer), Some(visit)) => visit(answer),
        (outcome, _) => {
            fault = outcome.err();
            ControlFlow::Break(())
        }
    };
    let found = follow_in_largest_cells(route, puzzle, &job, lists.then_some(&mut each));
    let mut found = found.or_else(|halt| halt.limit().map(Solution::stopped))?;
    if matches!(task, Task::Pack | Task::Fit) {
        loads::explain_unknown(puzzle, &mut found);
    }
    let value = found.value().filter(|_| task == Task::Pack).unwrap_or(0);
    let stats = job.run.stats(route.name(), job.control.spent(), value);
    Ok(fault.map_or_else(|| answer(found), Err)?.with_stats(stats))
}

/// A proof and a start speak of the puzzle's own cells, so with those only a tiling is sought in larger ones.
fn follow_in_largest_cells(
    route: Route,
    puzzle: &Puzzle,
    job: &Job<'_>,
    visit: Option<Visit<'_>>,
) -> Result<Solution, Halt> {
    let Options { certificate, start, .. } = job.options;
    let may_be_coarse = match route {
        Route::Tiling => true,
        Route::BestCover | Route::LeastTiling => !certificate && start.is_none(),
        _ => false,
    };
    let Some(coarse) = may_be_coarse.then(|| puzzle.in_largest_cells()).flatten() else {
        return follow(route, puzzle, job, visit);
    };
    let mut solution = follow(route, &coarse, job, visit)?;
    if *certificate && matches!(solution.outcome, Outcome::Impossible(_)) {
        return follow(route, puzzle, job, None);
    }
    refine_reason(&coarse, &mut solution);
    Ok(solution)
}

fn follow(
    route: Route,
    puzzle: &Puzzle,
    job: &Job<'_>,
    visit: Option<Visit<'_>>,
) -> Result<Solution, Halt> {
    let hinted = |mut solution: Solution| {
        if let Outcome::Impossible(reason) = &mut solution.outcome {
            tile::hint_at_flips(puzzle, reason, job);
        }
        solution
    };
    let first_tiling = || tile::one(puzzle, job);
    match route {
        Route::PackBoxes | Route::PackCells => {
            pack::packing(puzzle, route, pack::start(puzzle, job)?, job)
        }
        Route::Bonuses => pack::with_bonuses(puzzle, first_tiling, job),
        Route::Stow => loads::stow(puzzle, pack::start(puzzle, job)?, job),
        Route::BestCover => {
            let first = pack::start(puzzle, job)?.map_or_else(first_tiling, Ok)?;
            pack::best_tiling(puzzle, Goal::Most, first, job)
        }
        Route::LeastTiling => {
            pack::best_tiling(puzzle, Goal::Least, first_tiling()?, job).map(hinted)
        }
        Route::Tiling if visit.is_none() && !job.options.random => first_tiling().map(hinted),
        Route::Tiling => tile::on_cells(puzzle, None, job, visit).map(hinted),
        Route::FitBoxes if puzzle.must_stand() => fit::least_room_to_stand(puzzle, job),
        Route::FitBoxes => fit::least_board_for_boxes(puzzle, job),
        Route::Boards(goal) => boards::share(puzzle, goal, job),
        Route::Fit => fit::least_board(puzzle, job),
        Route::Stack if puzzle.letters().is_some() => stack::letters::order(puzzle, job, visit),
        Route::Stack => stack::fewest_sheets(puzzle, job),
        Route::Beam | Route::Blocks | Route::Skyline | Route::Count | Route::Apart => {
            unreachable!("no answer is planned on {route:?}")
        }
    }
}
