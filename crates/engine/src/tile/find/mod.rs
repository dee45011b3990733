//! Finding one tiling, or proving that there is none.
//!
//! No one method suits every puzzle, so several take turns, with twice the work each round:
//!
//! - the exhaustive search, which goes on where it stopped and ends every small puzzle;
//! - once, the site weights of `pack`, for a colouring proof;
//! - cutting the board into small blocks that each have a tiling;
//! - short searches in random orders, which escape an early mistake on a roomy board;
//! - the same with a limit on the optional cells that are covered, where the pieces have few to spare;
//! - searches of the tilings that have a symmetry, which are far smaller;
//! - the sweep, which settles a narrow board where pieces repeat;
//! - the search of `pack`, whose windows tile boards too large for any of those.

mod blocks;
mod overhang;
mod restarts;

use num_bigint::BigUint;

use self::blocks::Blocks;
use self::overhang::Overhang;
use self::restarts::restarts;
use super::branch::Branch;
use super::cover::ExactCover;
use super::refute::{Exhausted, Reason, by_weights};
use super::search::{Search, first_tiling};
use super::sweep::Sweep;
use super::task::TileTask;
use crate::instance::Symmetry;
use crate::pack::{Fold, Portfolio};
use crate::run::{Control, Effort, Goal, Limit, Threshold, next_due};

const FIRST_TURN_STEPS: Threshold<u64> = Threshold { usual: 200_000, miniature: 10 };
/// On boards up to this size our own search is far ahead of that of `pack`.
const AREA_WITHOUT_PACKING: Threshold<usize> = Threshold { usual: 128, miniature: 12 };
/// How many turns of work a sweep may take at once, if that should end it.
const SWEEP_TURNS_AHEAD: u64 = 16;
/// All those of a square.
const MOST_SYMMETRIES: usize = 7;
/// The work for a better reason than a search that has ended at once.
const WEIGHING_STEPS: u64 = 5_000_000;

/// The placements of a tiling, perhaps with its holes, or why there is none.
type Verdict = Result<Vec<u32>, Reason>;

enum Method<'a> {
    Search(Search<'a>),
    Blocks(Blocks<'a>),
    Restarts,
    Overhang(Box<Overhang>),
    /// The symmetries whose tilings are not yet all searched.
    Symmetric(Vec<&'a Symmetry>),
    Sweep(Sweep<'a>),
    Packing(Portfolio<'a>),
}

enum Turn {
    Open,
    /// The method has nothing more to give.
    Spent,
    Settled(Verdict),
}

/// `group` is in the numbers of `cover`, and `folds` in those of the task.
pub fn find(
    task: &TileTask<'_>,
    cover: &ExactCover,
    group: &[Symmetry],
    folds: &dyn Fn() -> Vec<Fold>,
    control: &Control,
) -> Result<Verdict, Limit> {
    let whole = [Branch::listing(cover)];
    let first = FIRST_TURN_STEPS.at(cover.scale).max(16 * cover.placement_count() as u64);
    let mut search = Method::Search(Search::new(cover, group, &whole, control)?);
    let mut effort = Effort::default();
    if let Turn::Settled(verdict) = effort
        .take_named_turn(search.name(), control, |turn| search.advance(task, cover, first, turn))?
    {
        let clearer = |reason| by_weights(task, &control.phase(WEIGHING_STEPS)).unwrap_or(reason);
        return Ok(verdict.map_err(clearer));
    }
    if let Some(reason) = by_weights(task, control) {
        return Ok(Err(reason));
    }
    control.check()?;
    let is_large = task.area() > AREA_WITHOUT_PACKING.at(cover.scale);
    let others = [
        Blocks::new(task).map(Method::Blocks),
        Overhang::new(task, control)?.map(|it| Method::Overhang(it.into())),
        Some(Method::Restarts),
        Some(Method::Symmetric(promising(group))),
        Sweep::with_trail(cover, false, control).map(Method::Sweep),
        is_large
            .then(|| Portfolio::new(task.instance, folds(), control))
            .transpose()?
            .map(Method::Packing),
    ];
    let mut methods = vec![(search, effort)];
    methods.extend(others.into_iter().flatten().map(|method| (method, Effort::default())));
    loop {
        // The search of `pack` sizes its own turns, so it is due by its work.
        let dues = methods.iter().map(|(method, effort)| match method {
            Method::Packing(_) => (first + effort.steps / control.threads() as u64) as f64,
            _ => effort.growing(first, 2) as f64,
        });
        let index = next_due(dues.enumerate()).expect("the search never leaves");
        let (method, effort) = &mut methods[index];
        let steps = effort.growing(first, 2);
        match effort.take_named_turn(method.name(), control, |turn| {
            method.advance(task, cover, steps, turn)
        })? {
            Turn::Settled(verdict) => return Ok(verdict),
            Turn::Spent => drop(methods.remove(index)),
            Turn::Open => {}
        }
        control.check()?;
    }
}

impl Method<'_> {
    fn name(&self) -> &'static str {
        match self {
            Self::Search(_) => "search",
            Self::Blocks(_) => "blocks",
            Self::Restarts => "restarts",
            Self::Overhang(_) => "overhang",
            Self::Symmetric(_) => "symmetric",
            Self::Sweep(_) => "count",
            Self::Packing(_) => "packing",
        }
    }

    fn advance(
        &mut self,
        task: &TileTask<'_>,
        cover: &ExactCover,
        steps: u64,
        control: &Control,
    ) -> Result<Turn, Limit> {
        let found =
            |tiling: Option<_>| tiling.map_or(Turn::Open, |tiling| Turn::Settled(Ok(tiling)));
        Ok(match self {
            Self::Search(search) => search_on(search, steps, control)?,
            Self::Blocks(blocks) => found(blocks.tile(steps, control)),
            Self::Restarts => found(restarts(cover, &Branch::listing(cover), steps, control)),
            Self::Overhang(overhang) => found(overhang.tile(task, 4 * steps, control)),
            Self::Symmetric(symmetries) => search_symmetric(cover, symmetries, steps, control),
            Self::Sweep(sweep) => match sweep.advance(sweeping_steps(sweep, steps), control) {
                Ok(()) if !sweep.is_done() => Turn::Open,
                Ok(()) if sweep.total == BigUint::ZERO => exhausted(Exhausted::Sweep),
                Ok(()) => sweep
                    .tiling(BigUint::ZERO)
                    .map_or(Turn::Spent, |tiling| Turn::Settled(Ok(tiling))),
                Err(_) => Turn::Spent,
            },
            Self::Packing(portfolio) => pack_on(portfolio, task, control)?,
        })
    }
}

/// A sweep gets little until it can tell how much it has left, and all of that once it is near.
fn sweeping_steps(sweep: &Sweep<'_>, steps: u64) -> u64 {
    let is_near = sweep.is_steady() && sweep.steps_left() < (SWEEP_TURNS_AHEAD * steps) as f64;
    if is_near { SWEEP_TURNS_AHEAD * steps } else { steps / 2 }
}

/// Those that fix the fewest sites, as they shrink the search the most and ask the least of the pieces.
fn promising(group: &[Symmetry]) -> Vec<&Symmetry> {
    let mut symmetries = Vec::from_iter(group);
    symmetries.sort_by_cached_key(|it| {
        it.sites.iter().zip(0..).filter(|&(&image, site)| image == site).count()
    });
    symmetries.truncate(MOST_SYMMETRIES);
    symmetries
}

/// Starts afresh each turn.
fn search_symmetric(
    cover: &ExactCover,
    symmetries: &mut Vec<&Symmetry>,
    steps: u64,
    control: &Control,
) -> Turn {
    let (share, mut found) =
        (steps.saturating_mul(control.threads() as u64) / symmetries.len().max(1) as u64, None);
    symmetries.retain(|symmetry| {
        let turn = control.phase(if found.is_some() { 0 } else { share });
        let Ok((folded, members)) = turn.check().and_then(|()| cover.fixed_by(symmetry, &turn))
        else {
            return true;
        };
        let Ok(tiling) = first_tiling(&folded, &turn) else { return true };
        found = tiling
            .map(|tiling| tiling.iter().flat_map(|&orbit| &members[orbit]).copied().collect());
        false
    });
    match found {
        Some(tiling) => Turn::Settled(Ok(tiling)),
        None if symmetries.is_empty() => Turn::Spent,
        None => Turn::Open,
    }
}

fn exhausted(how: Exhausted) -> Turn {
    Turn::Settled(Err(Reason::Exhausted(how)))
}

fn search_on(search: &mut Search<'_>, steps: u64, control: &Control) -> Result<Turn, Limit> {
    let threads = control.threads() as u64;
    let end = search.spent.saturating_add(steps.saturating_mul(threads));
    while search.spent < end {
        search.advance((end - search.spent).div_ceil(threads), control);
        if let Some(tiling) = search.tiling.take() {
            return Ok(Turn::Settled(Ok(tiling)));
        }
        if search.branches.is_empty() {
            return Ok(exhausted(Exhausted::Search));
        }
        control.check()?;
    }
    Ok(Turn::Open)
}

/// `pack` knows no cap on holes. That can spoil a tiling found here, but not a proof.
fn pack_on(
    portfolio: &mut Portfolio<'_>,
    task: &TileTask<'_>,
    control: &Control,
) -> Result<Turn, Limit> {
    let required = task.required_area() as u64;
    if !portfolio.search.is_settled(required) {
        match portfolio.advance(required, control) {
            Err(Limit::Memory) => return Ok(Turn::Spent),
            outcome => outcome?,
        }
    }
    let search = &portfolio.search;
    if search.value() != Some(required) {
        let is_refuted = search.bound().rules_out(Goal::Most, required);
        return Ok(if is_refuted {
            exhausted(Exhausted::Packing(search.proof()))
        } else {
            Turn::Open
        });
    }
    let placed = search.placements();
    let covered: usize = placed.iter().map(|&placement| task.area_of(placement).len()).sum();
    Ok(if covered as u64 >= task.area_to_cover() { Turn::Settled(Ok(placed)) } else { Turn::Spent })
}
