//! Listing the tilings one by one, in memory that does not grow with their number.
//!
//! The first branching is up to symmetry. All the tilings are then those found and their images;
//! one of each class is the least among those of its images that the search also finds.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::branch::Branch;
use super::cover::ExactCover;
use super::search::STEPS_PER_ROUND;
use super::search::sparse::Walker;
use super::search::split::{Class, classes};
use super::search::walk::Preference;
use crate::instance::{Group, Symmetry};
use crate::run::{Control, Limit, Meter, Threshold};

/// On more sites a walk that is cut must drop its deepest work, so one thread lists them all.
const MOST_SITES_TO_SHARE: usize = 1400;
const FIRST_ROUND_STEPS: Threshold<u64> = Threshold { usual: 1 << 15, miniature: 100 };

/// Calls `visit` with the placements of each tiling, or of one in each class. The search starts at an
/// image of `known`, which is a tiling, so that the first comes at once.
pub fn list(
    cover: &ExactCover,
    group: &Group,
    known: &[u32],
    unique: bool,
    control: &Control,
    mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<(), Limit> {
    let whole = Branch::listing(cover);
    let mut walker = Walker::new(cover);
    let mut classes = classes(cover, &group.listed, &mut walker, &whole.rest);
    let roots: Option<Vec<u32>> =
        classes.as_ref().map(|classes| classes.iter().map(|class| class.placement).collect());
    let is_searched = |placements: &[u32]| {
        roots.as_ref().is_none_or(|roots| {
            placements.iter().any(|placement| roots.binary_search(placement).is_ok())
        })
    };
    let mut meter = Meter::new(control);
    // The least of a tiling's images that the search finds.
    let mut least_image = |placements: &[u32]| {
        let mut least = is_searched(placements).then(|| sorted(placements));
        let flow = group.for_each_image(placements, |image| {
            if is_searched(image) {
                least = least.take().into_iter().chain([sorted(image)]).min();
            }
            meter.add(image.len()).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        flow.break_value().map_or(Ok(least.unwrap_or_default()), Err)
    };

    let first = least_image(known)?;
    classes.iter_mut().for_each(|classes| {
        classes.sort_by_key(|class| first.binary_search(&class.placement).is_err())
    });
    walker.preference = Preference::Favouring(first);
    let starts: Vec<(Branch, Vec<&Symmetry>)> = match classes {
        None => vec![(whole, Vec::new())],
        Some(classes) => classes
            .into_iter()
            .map(|Class { placement, symmetries }| {
                (whole.with_placement(cover, placement), symmetries)
            })
            .collect(),
    };
    let mut report = |start: usize, placements: &[u32]| {
        let placements = sorted(placements);
        let mut visit = |placements: &[u32]| visit(placements).map_break(Ok);
        if !unique {
            visit(&placements)?;
            return starts[start].1.iter().try_for_each(|it| visit(&image(it, &placements)));
        }
        match least_image(&placements) {
            Ok(least) if least == placements => visit(&placements),
            Ok(_) => ControlFlow::Continue(()),
            Err(limit) => ControlFlow::Break(Err(limit)),
        }
    };
    let branches = starts.iter().map(|(branch, _)| branch.clone()).enumerate();
    if control.threads() > 1 && cover.site_count() <= MOST_SITES_TO_SHARE {
        return on_all_threads(
            cover,
            branches.rev().collect(),
            &walker.preference,
            control,
            report,
        );
    }
    for (start, branch) in branches {
        let mut flow = ControlFlow::Continue(());
        let mut each = |placements: &[u32]| {
            flow = report(start, placements);
            flow.map_break(drop)
        };
        let outcome = walker.walk(&branch, control, Some(&mut each));
        if let ControlFlow::Break(ending) = flow {
            return ending;
        }
        if !outcome.leftovers.is_empty() {
            control.check()?;
        }
    }
    Ok(())
}

/// Threads search in short rounds, after each of which the caller's thread reports what they have found.
/// Each branch has the number of the start that it comes from.
fn on_all_threads(
    cover: &ExactCover,
    branches: Vec<(usize, Branch)>,
    preference: &Preference,
    control: &Control,
    mut report: impl FnMut(usize, &[u32]) -> ControlFlow<Result<(), Limit>>,
) -> Result<(), Limit> {
    let (stack, threads) = (Mutex::new(branches), Walker::how_many(cover, control));
    let open = || stack.lock().expect("no holder panics");
    let mut steps = FIRST_ROUND_STEPS.at(cover.scale);
    while !open().is_empty() {
        control.check()?;
        let round = control.phase(steps * threads as u64).on_threads(threads);
        let found = round.on_each_thread(|_| {
            let (mut walker, mut found) = (Walker::new(cover), Vec::new());
            walker.preference = preference.clone();
            loop {
                let Some((start, branch)) = open().pop() else { break };
                let before = found.len();
                let mut keep = |placements: &[u32]| {
                    found.push((start, placements.to_vec()));
                    ControlFlow::Continue(())
                };
                let outcome = walker.walk(&branch, &round, Some(&mut keep));
                // Any others are in the leftovers again.
                found.truncate(before + outcome.tilings as usize);
                open().extend(outcome.leftovers.into_iter().rev().map(|it| (start, it)));
                if round.check().is_err() {
                    break;
                }
            }
            found
        });
        let flow = found.iter().flatten().try_for_each(|(start, tiling)| report(*start, tiling));
        if let ControlFlow::Break(ending) = flow {
            return ending;
        }
        steps = STEPS_PER_ROUND.min(2 * steps);
    }
    Ok(())
}

fn sorted(placements: &[u32]) -> Vec<u32> {
    let mut placements = placements.to_vec();
    placements.sort_unstable();
    placements
}

fn image(symmetry: &Symmetry, placements: &[u32]) -> Vec<u32> {
    let mut image: Vec<_> =
        placements.iter().map(|&placement| symmetry.placements[placement as usize]).collect();
    image.sort_unstable();
    image
}
