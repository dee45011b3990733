//! Finding one tiling, or proving that there is none.
//!
//! No one method suits every puzzle, so several take turns, with twice the work each round:
//!
//! - the exhaustive search, which goes on where it stopped and ends every small puzzle;
//! - short searches in random orders, which escape an early mistake on a roomy board;
//! - the sweep, which proves a narrow board impossible where pieces repeat.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use num_bigint::BigUint;

use super::part::{Part, Rest};
use super::problem::Problem;
use super::reasons::Reason;
use super::search::{Order, Search, Walker};
use super::sweep::Sweep;
use super::symmetry::Group;
use crate::Limit;
use crate::control::Control;
use crate::tile::threshold;

const FIRST_ROUND_STEPS: u64 = threshold(200_000, 10) as u64;

pub(super) enum Finding {
    /// The rows of a cover.
    Cover(Vec<u32>),
    Impossible(Reason),
}

pub(super) fn find(problem: &Problem, group: &Group, control: &Control) -> Result<Finding, Limit> {
    let exhausted = || {
        Finding::Impossible(
            "a search of every way to place the pieces found no tiling".to_owned().into(),
        )
    };
    let whole = [Part { rows: Some(Vec::new()), ..Part::new(Rest::whole(problem), 1u8) }];
    let mut search = Search::new(problem, group, &whole, control)?;
    let mut sweep = Sweep::new(problem, &whole, control);
    let mut steps = FIRST_ROUND_STEPS.max(16 * problem.row_count() as u64);
    for round in 0.. {
        let end = search.spent + steps * control.threads() as u64;
        while search.spent < end {
            search.advance((end - search.spent).div_ceil(control.threads() as u64), control);
            if let Some(cover) = search.cover.take() {
                return Ok(Finding::Cover(cover));
            }
            if search.parts.is_empty() {
                return Ok(exhausted());
            }
            control.check()?;
        }
        if let Some(cover) =
            gamble(problem, &whole[0], round, &control.phase(steps / 4 * control.threads() as u64))
        {
            return Ok(Finding::Cover(cover));
        }
        if let Some(running) = &mut sweep {
            let fits = running.advance(steps / 4, control).is_ok();
            if running.is_done() && running.total == BigUint::ZERO {
                return Ok(exhausted());
            }
            if !fits || running.is_done() {
                sweep = None;
            }
        }
        control.check()?;
        steps = steps.saturating_mul(2);
    }
    Err(Limit::Work)
}

/// Starts afresh in random orders, for mostly short and now and then longer runs, until a limit.
fn gamble(problem: &Problem, whole: &Part, round: u64, control: &Control) -> Option<Vec<u32>> {
    let cover = OnceLock::new();
    control.on_each_thread(|thread| {
        let mut walker = Walker::new(problem);
        walker.order = Order::Shuffled(control.random(round << 16 | thread as u64));
        let mut keep = |rows: &[u32]| {
            cover.get_or_init(|| rows.to_vec());
            control.end_phase();
            ControlFlow::Break(())
        };
        for run in (1u64..).take_while(|_| control.check().is_ok()) {
            let steps = (16 * walker.load_steps()) << run.trailing_zeros();
            walker.walk(whole, &control.phase(steps), Some(&mut keep));
        }
    });
    cover.into_inner()
}
