//! Short searches in random orders, which escape an early mistake on a roomy board.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use crate::run::Control;
use crate::tile::branch::Branch;
use crate::tile::cover::ExactCover;
use crate::tile::search::sparse::Walker;
use crate::tile::search::walk::Preference;

/// Starts afresh in random orders, for mostly short and now and then longer runs. Takes a
/// quarter of `steps` on each thread.
pub fn restarts(
    cover: &ExactCover,
    whole: &Branch,
    steps: u64,
    control: &Control,
) -> Option<Vec<u32>> {
    let threads = Walker::how_many(cover, control);
    let control = control.phase((steps / 4).saturating_mul(threads as u64)).on_threads(threads);
    let tiling = OnceLock::new();
    control.on_each_thread(|thread| {
        let mut walker = Walker::new(cover);
        walker.preference = Preference::Shuffled(control.random(steps.wrapping_add(thread as u64)));
        let mut keep = |placements: &[u32]| {
            tiling.get_or_init(|| placements.to_vec());
            control.end_phase();
            ControlFlow::Break(())
        };
        for run in (1u64..).take_while(|_| control.check().is_ok()) {
            let steps = (16 * Walker::load_steps(cover)) << run.trailing_zeros();
            walker.walk(whole, &control.phase(steps), Some(&mut keep));
        }
    });
    tiling.into_inner()
}
