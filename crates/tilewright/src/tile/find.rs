//! Finding one tiling, or proving that there is none.
//!
//! No one method suits every puzzle, so several take turns, with twice the work each round:
//!
//! - the exhaustive search, which goes on where it stopped and ends every small puzzle;
//! - once, the cell weights of `pack`, for a colouring proof;
//! - cutting the board into small blocks that each have a tiling;
//! - short searches in random orders, which escape an early mistake on a roomy board;
//! - the sweep, which proves a narrow board impossible where pieces repeat;
//! - the search of `pack`, whose windows tile boards too large for any of those.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use num_bigint::BigUint;

use super::blocks;
use super::part::Part;
use super::problem::Problem;
use super::reasons::{self, Reason};
use super::search::{Order, Search, Walker};
use super::sweep::Sweep;
use super::symmetry::Group;
use super::threshold;
use crate::control::Control;
use crate::geometry::Placements;
use crate::pack::cover::{Cover, CoverProblem};
use crate::{Limit, Puzzle};

const FIRST_ROUND_STEPS: u64 = threshold(200_000, 10) as u64;
/// On boards up to this size our own search is far ahead of that of `pack`.
const CELLS_WITHOUT_PACKING: usize = threshold(128, 12);
/// The work for a better reason than a search that has ended at once.
const COLOURING_STEPS: u64 = 5_000_000;

pub(super) enum Finding {
    /// The rows of a cover, perhaps without its holes.
    Cover(Vec<u32>),
    Impossible(Reason),
}

pub(super) fn find(
    puzzle: &Puzzle,
    list: &Placements,
    problem: &Problem,
    group: &Group,
    control: &Control,
) -> Result<Finding, Limit> {
    let whole = [Part::listing(problem)];
    let mut search = Search::new(problem, group, &whole, control)?;
    let mut steps = FIRST_ROUND_STEPS.max(16 * problem.row_count() as u64);
    match search_on(&mut search, steps, control)? {
        Some(Finding::Impossible(searched)) => {
            let colouring = reasons::by_colouring(puzzle, list, &control.phase(COLOURING_STEPS));
            return Ok(Finding::Impossible(colouring.unwrap_or(searched)));
        }
        Some(cover) => return Ok(cover),
        None => {}
    }
    if let Some(reason) = reasons::by_colouring(puzzle, list, control) {
        return Ok(Finding::Impossible(reason));
    }
    control.check()?;
    let mut sweep = Sweep::new(problem, &whole, control);
    let packing =
        (list.cells.len() > CELLS_WITHOUT_PACKING).then(|| CoverProblem::new(puzzle, list));
    let (mut packer, mut packer_spent) =
        (packing.as_ref().map(|packing| packing.search(control)), 0);
    loop {
        if let Some(cover) = blocks::tile(puzzle, list, steps, control)
            .or_else(|| gamble(problem, &whole[0], steps, control))
        {
            return Ok(Finding::Cover(cover));
        }
        if let Some(running) = &mut sweep {
            let fits = running.advance(steps / 4, control).is_ok();
            if running.is_done() && running.total == BigUint::ZERO {
                return Ok(exhausted());
            }
            sweep.take_if(|sweep| !fits || sweep.is_done());
        }
        while let Some(running) = packer.as_mut().filter(|_| packer_spent < search.spent) {
            let turn = control.phase(u64::MAX);
            match running.advance(&turn) {
                Ok(None) => packer_spent += turn.spent() + 1,
                Ok(Some(Cover::Tiling(placed))) if has_few_holes(puzzle, list, &placed) => {
                    return Ok(Finding::Cover(placed.into_iter().map(|row| row as u32).collect()));
                }
                Ok(Some(Cover::Tiling(_))) | Err(Limit::Memory) => packer = None,
                Ok(Some(_)) => return Ok(exhausted()),
                Err(limit) => return Err(limit),
            }
        }
        control.check()?;
        steps = steps.saturating_mul(2);
        if let Some(finding) = search_on(&mut search, steps, control)? {
            return Ok(finding);
        }
    }
}

fn exhausted() -> Finding {
    Finding::Impossible(
        "a search of every way to place the pieces found no tiling".to_owned().into(),
    )
}

fn search_on(
    search: &mut Search<'_>,
    steps: u64,
    control: &Control,
) -> Result<Option<Finding>, Limit> {
    let threads = control.threads() as u64;
    let end = search.spent.saturating_add(steps.saturating_mul(threads));
    while search.spent < end {
        search.advance((end - search.spent).div_ceil(threads), control);
        if let Some(cover) = search.cover.take() {
            return Ok(Some(Finding::Cover(cover)));
        }
        if search.parts.is_empty() {
            return Ok(Some(exhausted()));
        }
        control.check()?;
    }
    Ok(None)
}

fn has_few_holes(puzzle: &Puzzle, list: &Placements, placed: &[usize]) -> bool {
    let covered: usize = placed.iter().map(|&placement| list.cell_sites(placement).len()).sum();
    puzzle.max_holes().is_none_or(|cap| list.cells.len() - covered <= cap as usize)
}

/// Starts afresh in random orders, for mostly short and now and then longer runs. Takes a
/// quarter of `steps` on each thread.
fn gamble(problem: &Problem, whole: &Part, steps: u64, control: &Control) -> Option<Vec<u32>> {
    let threads = Walker::how_many(problem, control);
    let control = control.phase((steps / 4).saturating_mul(threads as u64)).on_threads(threads);
    let cover = OnceLock::new();
    control.on_each_thread(|thread| {
        let mut walker = Walker::new(problem);
        walker.order = Order::Shuffled(control.random(steps.wrapping_add(thread as u64)));
        let mut keep = |rows: &[u32]| {
            cover.get_or_init(|| rows.to_vec());
            control.end_phase();
            ControlFlow::Break(())
        };
        for run in (1u64..).take_while(|_| control.check().is_ok()) {
            let steps = (16 * Walker::load_steps(problem)) << run.trailing_zeros();
            walker.walk(whole, &control.phase(steps), Some(&mut keep));
        }
    });
    cover.into_inner()
}
