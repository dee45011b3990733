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
use crate::instance::Symmetry;
use crate::run::{Control, Limit, Threshold};

/// On more sites a walk that is cut must drop its deepest work, so one thread lists them all.
const MOST_SITES_TO_SHARE: usize = 1400;
const FIRST_ROUND_STEPS: Threshold<u64> = Threshold { usual: 1 << 15, miniature: 100 };

/// Calls `visit` with the placements of each tiling, or of one in each class. The search starts at an
/// image of `known`, which is a tiling, so that the first comes at once.
pub fn list(
    cover: &ExactCover,
    group: &[Symmetry],
    known: &[u32],
    unique: bool,
    control: &Control,
    mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<(), Limit> {
    let whole = Branch::listing(cover);
    let mut walker = Walker::new(cover);
    let mut classes = classes(cover, group, &mut walker, &whole.rest);
    let roots: Option<Vec<u32>> =
        classes.as_ref().map(|classes| classes.iter().map(|class| class.placement).collect());
    let is_searched = |placements: &Vec<u32>| {
        roots.as_ref().is_none_or(|roots| {
            placements.iter().any(|placement| roots.binary_search(placement).is_ok())
        })
    };
    let images = |placements: &[u32]| -> Vec<_> {
        group.iter().map(|symmetry| image(symmetry, placements)).filter(is_searched).collect()
    };

    let first = images(known)
        .into_iter()
        .chain(Some(sorted(known)).filter(is_searched))
        .min()
        .unwrap_or_default();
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
        if !unique {
            visit(&placements)?;
            starts[start].1.iter().try_for_each(|symmetry| visit(&image(symmetry, &placements)))
        } else if images(&placements).iter().all(|image| *image >= placements) {
            visit(&placements)
        } else {
            ControlFlow::Continue(())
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
            flow
        };
        let outcome = walker.walk(&branch, control, Some(&mut each));
        if flow.is_break() {
            break;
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
    mut report: impl FnMut(usize, &[u32]) -> ControlFlow<()>,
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
        if found.iter().flatten().try_for_each(|(start, tiling)| report(*start, tiling)).is_break()
        {
            break;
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
