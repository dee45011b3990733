//! The few lines of an impossible picture that most likely are a slip.

use std::collections::BTreeSet;

use tilewright::{Answer, Cell, Edge, Options, Puzzle, Side, Stacker};

/// A stray stroke is seldom longer.
const LONGEST_RUN: usize = 4;
/// Each try reads the whole picture.
const MOST_CELLS_READ: usize = 2_000_000;

/// The shortest straight run of edges to remove, or one edge to add, after which a stack draws the picture.
pub(crate) fn edges_to_blame(
    puzzle: &Puzzle,
    impossible: &Answer,
    options: &Options,
) -> Option<Vec<Edge>> {
    let (mut picture, stacker) = (puzzle.picture()?.clone(), Stacker::new(puzzle, options).ok()?);
    let unexplained = impossible.reason_edges();
    let run = |first: &Edge, length| {
        let step = if first.side() == Side::Top { Cell::new(0, 1) } else { Cell::new(1, 0) };
        let edges =
            std::iter::successors(Some(*first), |it| Some(Edge::new(it.cell() + step, it.side())));
        Vec::from_iter(edges.take(length))
    };
    let near = unexplained.iter().flat_map(|edge| {
        let cells = (0..9).map(move |at| edge.cell() + Cell::new(at / 3 - 1, at % 3 - 1));
        cells.flat_map(|cell| [(cell, false), (cell, true)])
    });
    let missing = BTreeSet::from_iter(near).into_iter();
    let missing =
        missing.map(|(cell, is_top)| Edge::new(cell, if is_top { Side::Top } else { Side::Left }));
    let missing =
        Vec::from_iter(missing.filter(|&edge| !picture.is_drawn(edge)).map(|edge| vec![edge]));
    let strays =
        (1..=LONGEST_RUN).flat_map(|length| unexplained.iter().map(move |it| run(it, length)));
    let strays =
        Vec::from_iter(strays.filter(|run| run.iter().all(|&edge| picture.is_drawn(edge))));
    let tries = MOST_CELLS_READ / (picture.rows() * picture.columns());
    strays.into_iter().chain(missing).take(tries).find(|edges| {
        let was_drawn = picture.is_drawn(edges[0]);
        let is_inside = edges.iter().all(|&edge| picture.set_drawn(edge, !was_drawn).is_ok());
        let is_mended = is_inside && stacker.is_possible(&picture) == Ok(true);
        edges.iter().for_each(|&edge| drop(picture.set_drawn(edge, was_drawn)));
        is_mended
    })
}
