//! Listing the tilings one by one, in memory that does not grow with their number.
//!
//! The first branching is up to symmetry. All the tilings are then those found and their images;
//! one of each class is the least among those of its images that the search also finds.

use std::ops::ControlFlow;

use super::part::Part;
use super::problem::Problem;
use super::search::{Class, Order, Walker, classes};
use super::symmetry::{Group, Motion};
use crate::Limit;
use crate::control::Control;

/// Calls `visit` with the rows of each cover, or of one in each class. The search starts at an
/// image of `known`, which is a cover, so that the first comes at once.
pub(super) fn list(
    problem: &Problem,
    group: &Group,
    known: &[u32],
    unique: bool,
    control: &Control,
    mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<(), Limit> {
    let whole = Part::listing(problem);
    let mut walker = Walker::new(problem);
    let mut classes = classes(problem, group, &mut walker, &whole.rest);
    let roots: Option<Vec<u32>> =
        classes.as_ref().map(|classes| classes.iter().map(|class| class.row).collect());
    let is_searched = |rows: &Vec<u32>| {
        roots.as_ref().is_none_or(|roots| rows.iter().any(|row| roots.binary_search(row).is_ok()))
    };
    let images = |rows: &[u32]| -> Vec<_> {
        group.motions.iter().map(|motion| image(motion, rows)).filter(is_searched).collect()
    };

    let first = images(known)
        .into_iter()
        .chain(Some(sorted(known)).filter(is_searched))
        .min()
        .unwrap_or_default();
    classes
        .iter_mut()
        .for_each(|classes| classes.sort_by_key(|class| first.binary_search(&class.row).is_err()));
    walker.order = Order::Favouring(first);
    let starts: Vec<(Part, Vec<&Motion>)> = match classes {
        None => vec![(whole, Vec::new())],
        Some(classes) => classes
            .into_iter()
            .map(|Class { row, motions }| (whole.with_row(problem, row), motions))
            .collect(),
    };
    for (part, motions) in starts {
        let mut flow = ControlFlow::Continue(());
        let mut report = |rows: &[u32]| {
            let rows = sorted(rows);
            if !unique {
                flow =
                    std::iter::once(None).chain(motions.iter().map(Some)).try_for_each(|motion| {
                        match motion {
                            None => visit(&rows),
                            Some(motion) => visit(&image(motion, &rows)),
                        }
                    });
            } else if images(&rows).iter().all(|image| *image >= rows) {
                flow = visit(&rows);
            }
            flow
        };
        let outcome = walker.walk(&part, control, Some(&mut report));
        if flow.is_break() {
            break;
        }
        if !outcome.leftovers.is_empty() {
            control.check()?;
        }
    }
    Ok(())
}

fn sorted(rows: &[u32]) -> Vec<u32> {
    let mut rows = rows.to_vec();
    rows.sort_unstable();
    rows
}

fn image(motion: &Motion, rows: &[u32]) -> Vec<u32> {
    let mut image: Vec<_> = rows.iter().map(|&row| motion.rows[row as usize]).collect();
    image.sort_unstable();
    image
}
