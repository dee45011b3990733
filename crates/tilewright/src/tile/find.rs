//! Finds one tiling, or each in turn. It ignores any goal to minimise or maximise.

use tilewright_engine::boxes::corners::Annealer;
use tilewright_engine::boxes::{Load, Skyline, most_boxes};
use tilewright_engine::run::{Control, Limit, Meter};
use tilewright_engine::tile::{
    ExactCover, Reason, at_a_glance, by_weights, draw_evenly, draw_unevenly, find, list,
};
use tilewright_model::proof::Step;
use tilewright_model::{Detail, Puzzle, Solution};

use super::proof;
use super::tiler::Tiler;
use super::twins::Twins;
use crate::compile::{CompiledLoad, certificate, folds_to_try};
use crate::job::{Job, Visit};
use crate::plan::Route;
use crate::run::{Halt, stopped_by};

/// Rectangles of this mean area are tiled sooner by their skyline than cell by cell, if they are few.
const LEAST_AREA_FOR_SKYLINE: u128 = 9;
const MOST_BOXES_FOR_SKYLINE: u64 = 1000;
/// The work on cells in the first round, and its factor for each next. The skyline gets several times that.
const FIRST_ROUND_STEPS: u64 = 3_000_000;
const ROUND_GROWTH: u64 = 4;
const SKYLINE_SHARE: u64 = 8;
/// With no work limit, the work that counting the tilings may take for a random one. It leaves a share of any limit.
const COUNTING_STEPS: u64 = 1_000_000_000;
const SHARE_FOR_COUNTING: f64 = 0.9;

/// A tiling, or why there is none.
pub(crate) fn one(puzzle: &Puzzle, job: &Job<'_>) -> Result<Solution, Halt> {
    let (twins, control) = (Twins::new(puzzle, &job.control), &job.control);
    let by_cells = |job: &Job<'_>| {
        let mut solution = on_cells(puzzle, twins.as_ref(), job, None)?;
        if let Some((twins, layouts)) = twins.as_ref().zip(solution.layouts_mut()) {
            layouts.placements = twins.named(&layouts.placements);
        }
        Ok(solution)
    };
    let Some(loaded) = for_skyline(puzzle) else { return by_cells(job) };
    let (mut skyline, mut steps, mut has_cells) =
        (Skyline::new(&loaded.load), FIRST_ROUND_STEPS, true);
    let mut annealer = annealer_for(&loaded.load, control);
    loop {
        if let Some(annealer) = &mut annealer {
            let (all_but_one, mut meter) =
                (puzzle.board().region().volume() - 1, Meter::new(control));
            let turn = usize::try_from(steps).unwrap_or(usize::MAX);
            if let Some(boxes) = annealer.advance(Some(all_but_one as u64), turn, &mut meter)? {
                return Ok(Solution::tiling(loaded.with_pins(&boxes)));
            }
        }
        match has_cells.then(|| by_cells(&job.under(control.phase(steps)))) {
            Some(Ok(solution)) => return Ok(solution),
            Some(Err(Halt::Error(_) | Halt::Limit(Limit::Memory))) => has_cells = false,
            Some(Err(Halt::Limit(_))) | None => {}
        }
        match skyline.advance(&control.phase(steps.saturating_mul(SKYLINE_SHARE))) {
            Ok(Some(boxes)) => return Ok(Solution::tiling(loaded.with_pins(&boxes))),
            Ok(None) => {
                let reason = "a search of every way to place the pieces found no tiling";
                let proof = job.options.certificate.then_some(Step::Skyline);
                return Ok(Solution { proof, ..Solution::impossible(reason) });
            }
            Err(_) => control.check()?,
        }
        steps = steps.saturating_mul(ROUND_GROWTH);
    }
}

/// Rectangles that all differ are tiled far sooner by annealing the area that they cover.
fn annealer_for(load: &Load, control: &Control) -> Option<Annealer> {
    let mut by_area = load.clone();
    by_area.pieces.iter_mut().for_each(|piece| piece.value = piece.volume() as u64);
    (!load.sizes_repeat(most_boxes(load))).then(|| Annealer::new(&by_area, control.random(0)))
}

fn for_skyline(puzzle: &Puzzle) -> Option<CompiledLoad> {
    let is_bare = puzzle.obstacles().is_empty() && Route::Skyline.honours_all(puzzle);
    let areas: u128 = puzzle.pieces().iter().map(|piece| piece.shape().volume()).sum();
    let are_large = areas >= LEAST_AREA_FOR_SKYLINE * puzzle.pieces().len() as u128;
    let boxing = puzzle.boxing().filter(|boxing| !boxing.in_3d && is_bare && are_large)?;
    CompiledLoad::new(puzzle, boxing)
        .ok()
        .filter(|loaded| most_boxes(&loaded.load) <= MOST_BOXES_FOR_SKYLINE)
}

/// With `twins`, the placements have the names of its pooled puzzle.
pub(crate) fn on_cells(
    puzzle: &Puzzle,
    twins: Option<&Twins<'_>>,
    job: &Job<'_>,
    visit: Option<Visit<'_>>,
) -> Result<Solution, Halt> {
    let Job { options, control, .. } = job;
    let tiler = match Tiler::new(twins.map_or(puzzle, |twins| &twins.pooled), options, control)? {
        Ok(tiler) => tiler,
        Err(impossible) => return Ok(impossible),
    };
    let (task, orbits) = (tiler.task(), &tiler.orbits);
    let impossible = |reason: &Reason, shown_by: &Reason, cover: Option<&ExactCover>| {
        let (words, cells) = (Some(tiler.explain(&task, reason)), tiler.cells_to_blame(reason));
        let solution =
            Solution::impossible(tilewright_model::Reason { words, cells, edges: Vec::new() });
        match shown_by {
            Reason::Weights(weights)
                if (options.certificate || options.colouring) && puzzle.symmetry().is_none() =>
            {
                let mut weights = weights.clone();
                twins.iter().for_each(|twins| twins.spread(&mut weights));
                Solution {
                    certificate: Some(certificate(puzzle, &orbits.compiled, &weights)),
                    ..solution
                }
            }
            _ if !options.certificate => solution,
            _ => {
                let steps = orbits.named(|naming| proof::steps(shown_by, &task, cover, naming));
                let pooled = |steps| twins.iter().fold(steps, |steps, twins| twins.before(steps));
                Solution { proof: steps.map(pooled), ..solution }
            }
        }
    };
    if let Some(reason) = at_a_glance(&task, control)? {
        // Weights can be drawn, so they are the better certificate.
        let is_drawn = options.colouring && matches!(reason, Reason::Parity { .. });
        let weights =
            (options.certificate || is_drawn).then(|| by_weights(&task, control)).flatten();
        return Ok(impossible(&reason, weights.as_ref().unwrap_or(&reason), None));
    }
    let cover = ExactCover::new(&task, control)?;
    let group = tiler.group(&cover, options.unique && visit.is_some(), control)?.symmetries;
    let found = match find(
        &task,
        &cover,
        &group.listed,
        &|| folds_to_try(&orbits.puzzle, &orbits.compiled),
        control,
    )? {
        Ok(found) => found,
        Err(reason) => return Ok(impossible(&reason, &reason, Some(&cover))),
    };
    let tiling =
        |numbers: &[u32]| Solution::tiling(orbits.compiled.with_pins(orbits.members(numbers)));
    if options.random {
        let most = options.work_limit.unwrap_or(COUNTING_STEPS);
        let even = draw_evenly(&cover, &group.listed, most, &control.share(SHARE_FOR_COUNTING));
        let stopped_by = even.as_ref().err().copied().map(stopped_by);
        let (drawn, is_uniform) = match even {
            Ok(Some(drawn)) => (drawn, true),
            _ => (draw_unevenly(&cover, &found, control), false),
        };
        return Ok(Solution { detail: Detail::Drawn { is_uniform }, stopped_by, ..tiling(&drawn) });
    }
    let limit = visit.and_then(|visit| {
        list(&cover, &group, &found, options.unique, control, |each| visit(tiling(each))).err()
    });
    Ok(Solution { stopped_by: limit.map(stopped_by), ..tiling(&found) })
}
