//! Orders rectangles without listing which lie over which, as there may be millions of such pairs.
//!
//! A larger rectangle would only lie under more sheets, so each sheet is the bounding box of its
//! letter. To take a sheet off, its box is read row by row, and any other letter found there is
//! taken off first. Cells that have come off are skipped, so the work is linear in the number of
//! cells plus the number of rows in all boxes.

use tilewright_engine::instance::NONE;
use tilewright_engine::run::{Limit, Meter};

use super::shown::Shown;
use crate::Cell;

pub(crate) enum Recognition {
    /// The letters, bottom first.
    Order(Vec<u32>),
    /// A letter, and a bare cell in its box.
    Bare(u32, Cell),
    /// Letters, each with a cell in its box that shows the next; the last with one of the first.
    Cycle(Vec<(u32, Cell)>),
}

pub(crate) fn order(shown: &Shown<'_>, meter: &mut Meter<'_>) -> Result<Recognition, Limit> {
    let (tops, columns) = (shown.letters.numbers(), shown.letters.columns() as u32);
    let corner = |letter: u32| {
        let span = shown.spans[letter as usize];
        span.top as u32 * columns + span.left as u32
    };
    // For each cell, itself while it is down, and else a later cell.
    let mut onward: Vec<u32> = (0..=tops.len() as u32).collect();
    let (mut is_reached, mut order) = (vec![false; shown.spans.len()], Vec::new());
    for root in shown.all().rev() {
        // The letters that wait, each with the cell that its reading has come to.
        let mut path = Vec::from_iter((!is_reached[root as usize]).then(|| (root, corner(root))));
        while let Some((letter, at)) = path.last_mut() {
            meter.add(1)?;
            let (letter, span) = (*letter, shown.spans[*letter as usize]);
            is_reached[letter as usize] = true;
            *at = first_down(&mut onward, *at);
            let cell = shown.cell(*at);
            if cell.row() > span.bottom {
                shown.places[letter].iter().for_each(|&place| onward[place as usize] = place + 1);
                order.push(letter);
                path.pop();
            } else if !(span.left..=span.right).contains(&cell.column()) {
                let row = (cell.row() + i32::from(cell.column() > span.right)) as u32;
                *at = (row * columns + span.left as u32).min(tops.len() as u32);
            } else if tops[*at as usize] == letter {
                *at += 1;
            } else if tops[*at as usize] == NONE {
                return Ok(Recognition::Bare(letter, cell));
            } else {
                let upper = tops[*at as usize];
                if is_reached[upper as usize] {
                    let cycle = path.iter().skip_while(|&&(letter, _)| letter != upper);
                    return Ok(Recognition::Cycle(
                        cycle.map(|&(letter, at)| (letter, shown.cell(at))).collect(),
                    ));
                }
                path.push((upper, corner(upper)));
            }
        }
    }
    order.reverse();
    Ok(Recognition::Order(order))
}

fn first_down(onward: &mut [u32], mut at: u32) -> u32 {
    while onward[at as usize] != at {
        onward[at as usize] = onward[onward[at as usize] as usize];
        at = onward[at as usize];
    }
    at
}

/// The letters that lie in no other's box.
pub(crate) fn could_be_first(shown: &Shown<'_>) -> Vec<u32> {
    let width = shown.letters.columns() + 2;
    // With a margin all round: first the corners of the boxes, and then their sums from the top left.
    let mut layers = vec![0i32; (shown.letters.rows() + 2) * width];
    let index = |row: i32, column: i32| (row + 1) as usize * width + (column + 1) as usize;
    for span in &shown.spans {
        for (row, sign) in [(span.top, 1), (span.bottom + 1, -1)] {
            layers[index(row, span.left)] += sign;
            layers[index(row, span.right + 1)] -= sign;
        }
    }
    for at in (width..layers.len()).filter(|at| at % width > 0) {
        layers[at] += layers[at - 1] + layers[at - width] - layers[at - width - 1];
    }
    let is_clear =
        |&letter: &u32| shown.cells(letter).all(|it| layers[index(it.row(), it.column())] == 1);
    shown.all().filter(is_clear).collect()
}
