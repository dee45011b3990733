//! The smallest room in which boxes stand. The search by corners settles the geometry, which gives the bound.
//! If its layout does not stand, the beam looks for one that does, in that room and then in larger ones.

use tilewright_check::Referee;
use tilewright_engine::boxes::volume;
use tilewright_engine::stow::snug;
use tilewright_model::{Command, Detail, Fitting, Outcome, Placement, Puzzle, Sides, Solution};

use super::boxes::{least_board_for_boxes, placements_on};
use crate::compile::CompiledLoad;
use crate::job::{Job, as_answer};
use crate::run::{Halt, stopped_by};

/// The share of the time and the work for the geometry.
const SHARE_FOR_GEOMETRY: f64 = 0.6;

pub(crate) fn least_room_to_stand(puzzle: &Puzzle, job: &Job<'_>) -> Result<Solution, Halt> {
    let geometry = job.part(job.options, job.control.share(SHARE_FOR_GEOMETRY));
    let mut solution = least_board_for_boxes(&puzzle.weightless(true), &geometry)?;
    let (Outcome::Solved(layouts), Detail::Fit(fitting)) =
        (&mut solution.outcome, &mut solution.detail)
    else {
        return Ok(solution);
    };
    let referee = Referee::new(puzzle);
    let stands = |(size, placements): &(Sides, Vec<Placement>)| {
        let detail = Detail::Fit(Fitting { size: Some(*size), ..Fitting::default() });
        as_answer(
            &referee,
            puzzle,
            Command::Tile,
            Solution { detail, ..Solution::tiling(placements.clone()) },
        )
        .is_ok()
    };
    let sizes = Vec::from_iter(fitting.size.iter().chain(fitting.ties.iter().flatten()).copied());
    let all = [std::mem::take(&mut layouts.placements)]
        .into_iter()
        .chain(std::mem::take(&mut layouts.alternatives));
    let mut standing = Vec::from_iter(sizes.iter().copied().zip(all).filter(stands));
    if standing.len() < sizes.len() {
        layouts.exhaustive = (job.options.solutions > 1).then_some(false);
    }
    if standing.is_empty() {
        let largest = puzzle.on_largest_board()?;
        let loaded = CompiledLoad::new(&largest, largest.boxing().expect("its pieces are boxes"))?;
        let least = puzzle.cells_of(sizes[0]).expect("its sides are whole").map(|side| side as i64);
        let (is_cube, mut best) = (fitting.kind.is_some_and(|fit| fit.square), None);
        let limit =
            snug(&loaded.cargo(), least, is_cube, &mut best, &job.control).err().map(stopped_by);
        let Some((size, layout)) = best else {
            return Ok(Solution { stopped_by: limit, ..Solution::unknown(None) });
        };
        layouts.value = u64::try_from(volume(size)).ok();
        fitting.open.retain(|&it| {
            puzzle.cells_of(it).is_some_and(|it| volume(it.map(|side| side as i64)) < volume(size))
        });
        fitting.open.extend(
            (fitting.open.is_empty() && layouts.value > solution.bound).then_some(sizes[0]),
        );
        solution.stopped_by =
            limit.or(solution.stopped_by).filter(|_| layouts.value > solution.bound);
        standing.push((
            puzzle.sides(size.map(|side| side as usize)),
            placements_on(puzzle, &loaded, size, &layout),
        ));
    }
    let (sizes, mut all): (Vec<_>, Vec<_>) = standing.into_iter().unzip();
    (layouts.placements, layouts.alternatives) = (all.remove(0), all);
    fitting.size = Some(sizes[0]);
    fitting.ties.iter_mut().for_each(|ties| *ties = sizes[1..].to_vec());
    Ok(solution)
}
