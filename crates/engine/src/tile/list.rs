//! Listing the tilings one by one, in memory that does not grow with their number.
//!
//! The first branching is up to symmetry. All the tilings are then those found and their images;
//! one of each class is the least among those of its images that the search also finds.

use std::ops::ControlFlow;

use super::branch::Branch;
use super::cover::ExactCover;
use super::search::sparse::Walker;
use super::search::split::{Class, classes};
use super::search::walk::Preference;
use crate::instance::Symmetry;
use crate::run::{Control, Limit};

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
    for (branch, symmetries) in starts {
        let mut flow = ControlFlow::Continue(());
        let mut report = |placements: &[u32]| {
            let placements = sorted(placements);
            if !unique {
                flow = std::iter::once(None).chain(symmetries.iter().map(Some)).try_for_each(
                    |symmetry| match symmetry {
                        None => visit(&placements),
                        Some(symmetry) => visit(&image(symmetry, &placements)),
                    },
                );
            } else if images(&placements).iter().all(|image| *image >= placements) {
                flow = visit(&placements);
            }
            flow
        };
        let outcome = walker.walk(&branch, control, Some(&mut report));
        if flow.is_break() {
            break;
        }
        if !outcome.leftovers.is_empty() {
            control.check()?;
        }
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
