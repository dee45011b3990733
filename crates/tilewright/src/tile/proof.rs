//! Why there is no tiling, as steps that the verifier can follow.

use tilewright_engine::instance::Stock;
use tilewright_engine::pack::proof::Proof;
use tilewright_engine::tile::{ExactCover, Exhausted, Reason, TileTask};
use tilewright_model::proof::{Pass, Step, Sweeps, Weights};

use crate::compile::Naming;

/// `cover` is the one that was searched, if any was.
pub(super) fn steps(
    reason: &Reason,
    task: &TileTask<'_>,
    cover: Option<&ExactCover>,
    naming: Naming<'_>,
) -> Option<Step> {
    let then = match reason {
        Reason::Weights(weights) => {
            let proof = Proof::Weights {
                weights: weights.clone().into(),
                cliques: Default::default(),
                sweeps: None,
            };
            return Some(Step::Cover { then: naming.step(&proof).into() });
        }
        Reason::Exhausted(Exhausted::Packing(proof)) => {
            return Some(Step::Cover { then: naming.step(proof).into() });
        }
        Reason::TooMuchArea { .. }
        | Reason::NoneToSpare { .. }
        | Reason::TooLittleArea { .. }
        | Reason::RequiredFitsNowhere { .. }
        | Reason::TooFewFit { .. } => Step::Sum,
        Reason::Uncoverable { sites }
        | Reason::TooManyHoles { sites }
        | Reason::WrongRegion { sites, .. } => {
            Step::Parity { black: sites.iter().map(|&site| (naming.site)(site)).collect() }
        }
        Reason::Parity { colouring, .. } => {
            let black = (0..).zip(&task.black).filter(|&(_, bits)| bits >> colouring & 1 == 1);
            Step::Parity { black: black.map(|(site, _)| (naming.site)(site)).collect() }
        }
        Reason::Exhausted(Exhausted::Search) => on_cover(cover?, task, Step::Search),
        Reason::Exhausted(Exhausted::Sweep) => on_cover(cover?, task, sweep(cover?, task, naming)),
    };
    Some(Step::Area { then: then.into() })
}

/// Counts what the cover counts, and no more: each further count would keep equal states apart.
fn on_cover(cover: &ExactCover, task: &TileTask<'_>, then: Step) -> Step {
    let resources = 0..task.instance.stock.len() as u32;
    let keep = resources.filter(|&it| cover.stock()[it as usize] != Stock::UNLIMITED).collect();
    let then = if cover.counts_holes { Step::Holes { then: then.into() } } else { then };
    Step::Relax { keep, then: then.into() }
}

/// With a weight of 1 on each site to cover, a tiling can lose nothing.
fn sweep(cover: &ExactCover, task: &TileTask<'_>, naming: Naming<'_>) -> Step {
    let mut order: Vec<u32> = (0..cover.site_of.len() as u32).collect();
    order.sort_unstable_by_key(|&site| cover.site_of[site as usize]);
    let weight = |site: usize| {
        task.required.get(site).is_some_and(|&required| required || cover.counts_holes)
    };
    let sites: Vec<_> = (0..order.len())
        .map(|site| ((naming.site)(site as u32), i64::from(weight(site))))
        .collect();
    let sweeps = Sweeps {
        target: sites.iter().map(|&(_, weight)| weight as u64).sum(),
        orders: vec![order],
        passes: vec![Pass { order: 0, width: None, cuts: Vec::new() }],
    };
    let weights = Weights { scale: 1, sites, sweeps: Some(sweeps), ..Weights::default() };
    Step::Cover { then: Step::Weights(weights).into() }
}
