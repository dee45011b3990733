//! One tiling, or each in turn, whatever the puzzle would have the most or the least of.

use std::ops::ControlFlow;

use tilewright_engine::boxes::{Skyline, most_boxes};
use tilewright_engine::run::{Control, Limit};
use tilewright_engine::tile::{ExactCover, Reason, at_a_glance, by_weights, find, list};
use tilewright_model::proof::Step;

use super::proof;
use super::tiler::Tiler;
use super::twins::Twins;
use crate::compile::{Loaded, certificate, folds_to_try};
use crate::run::{Halt, stopped_by};
use crate::{Answer, Command, Options, Puzzle};

/// Rectangles of this mean area are tiled sooner by their skyline than cell by cell, if they are few.
const LEAST_AREA_FOR_SKYLINE: u128 = 9;
const MOST_BOXES_FOR_SKYLINE: u64 = 1000;
/// The work on cells in the first round, and its factor for each next. The skyline gets several times that.
const FIRST_ROUND_STEPS: u64 = 3_000_000;
const ROUND_GROWTH: u64 = 4;
const SKYLINE_SHARE: u64 = 8;

pub(super) type Visit<'a> = &'a mut dyn FnMut(Answer) -> ControlFlow<()>;

/// A tiling, or why there is none.
pub(crate) fn one(puzzle: &Puzzle, options: &Options, control: &Control) -> Result<Answer, Halt> {
    let twins = Twins::new(puzzle);
    let by_cells = |control: &Control| {
        let answer = on_cells(puzzle, twins.as_ref(), options, control, None)?;
        let named = twins.as_ref().map(|twins| twins.named(answer.placements()));
        Ok(named.into_iter().fold(answer, Answer::with_placements))
    };
    let Some(loaded) = for_skyline(puzzle) else { return by_cells(control) };
    let (mut skyline, mut steps, mut has_cells) =
        (Skyline::new(&loaded.load), FIRST_ROUND_STEPS, true);
    loop {
        match has_cells.then(|| by_cells(&control.phase(steps))) {
            Some(Ok(answer)) => return Ok(answer),
            Some(Err(Halt::Error(_) | Halt::Limit(Limit::Memory))) => has_cells = false,
            Some(Err(Halt::Limit(_))) | None => {}
        }
        match skyline.advance(&control.phase(steps.saturating_mul(SKYLINE_SHARE))) {
            Ok(Some(boxes)) => {
                return Ok(Answer::tiling(loaded.with_pins(&boxes)).with_unit(puzzle.unit()));
            }
            Ok(None) => {
                let answer = Answer::impossible(
                    Command::Tile,
                    "a search of every way to place the pieces found no tiling",
                );
                return Ok(answer.with_proof(options.certificate.then_some(Step::Skyline)));
            }
            Err(_) => control.check()?,
        }
        steps = steps.saturating_mul(ROUND_GROWTH);
    }
}

fn for_skyline(puzzle: &Puzzle) -> Option<Loaded> {
    let is_bare = puzzle.obstacles().is_empty()
        && puzzle.pins().is_empty()
        && puzzle.spacing().is_none()
        && puzzle.symmetry().is_none();
    let areas: u128 = puzzle.pieces().iter().map(|piece| piece.shape().volume()).sum();
    let are_large = areas >= LEAST_AREA_FOR_SKYLINE * puzzle.pieces().len() as u128;
    let boxing = puzzle.boxing().filter(|boxing| !boxing.in_3d && is_bare && are_large)?;
    Loaded::new(puzzle, boxing)
        .ok()
        .filter(|loaded| most_boxes(&loaded.load) <= MOST_BOXES_FOR_SKYLINE)
}

/// With `twins`, the placements have the names of its pooled puzzle.
pub(super) fn on_cells(
    puzzle: &Puzzle,
    twins: Option<&Twins<'_>>,
    options: &Options,
    control: &Control,
    visit: Option<Visit<'_>>,
) -> Result<Answer, Halt> {
    let tiler = match Tiler::new(twins.map_or(puzzle, |twins| &twins.pooled), options, control)? {
        Ok(tiler) => tiler,
        Err(impossible) => return Ok(impossible),
    };
    let (task, orbits) = (tiler.task(), &tiler.orbits);
    let impossible = |reason: &Reason, shown_by: &Reason, cover: Option<&ExactCover>| {
        let answer = Answer::impossible(Command::Tile, tiler.explain(&task, reason))
            .with_reason_cells(tiler.cells_to_blame(reason))
            .with_symmetry(puzzle.symmetry());
        match shown_by {
            _ if !options.certificate => answer,
            Reason::Weights(weights) if puzzle.symmetry().is_none() => {
                let mut weights = weights.clone();
                twins.iter().for_each(|twins| twins.spread(&mut weights));
                answer.with_certificate(Some(certificate(puzzle, &orbits.compiled, &weights)))
            }
            _ => {
                let steps = orbits.named(|naming| proof::steps(shown_by, &task, cover, naming));
                answer.with_proof(
                    steps.map(|steps| twins.iter().fold(steps, |steps, twins| twins.before(steps))),
                )
            }
        }
    };
    if let Some(reason) = at_a_glance(&task, control)? {
        // Weights can be drawn, so they are the better certificate.
        let weights = options.certificate.then(|| by_weights(&task, control)).flatten();
        return Ok(impossible(&reason, weights.as_ref().unwrap_or(&reason), None));
    }
    let cover = ExactCover::new(&task, control)?;
    let group = tiler.group(&cover, options.unique && visit.is_some(), control)?.symmetries;
    let found = match find(
        &task,
        &cover,
        &group,
        &|| folds_to_try(&orbits.puzzle, &orbits.compiled),
        control,
    )? {
        Ok(found) => found,
        Err(reason) => return Ok(impossible(&reason, &reason, Some(&cover))),
    };
    let tiling = |numbers: &[u32]| {
        Answer::tiling(orbits.compiled.with_pins(orbits.members(numbers)))
            .with_unit(puzzle.unit())
            .with_symmetry(puzzle.symmetry())
    };
    let limit = visit.and_then(|visit| {
        list(&cover, &group, &found, options.unique, control, |each| visit(tiling(each))).err()
    });
    Ok(tiling(&found).with_stopped_by(limit.map(stopped_by)))
}
