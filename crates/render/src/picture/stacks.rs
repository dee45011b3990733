//! A picture, and the stack that draws it growing from the bottom.

use std::collections::HashSet;

use tilewright_model::{Answer, Edge, Picture, Puzzle, Side};

use super::figure::Figure;
use super::grid::{Grid, across};
use crate::names::sheet_name;
use crate::palette::{ALARM, INK, OPTIONAL, PAPER, mix};
use crate::scene::{Fill, Scene};

/// A longer or larger stack is shown several sheets to a step.
const MOST_STEPS: usize = 23;
const CELLS_IN_ALL_STEPS: usize = 30_000;

pub(super) fn steps(puzzle: &Puzzle, picture: &Picture, answer: &Answer) -> Figure {
    let (sheets, size) = (answer.placements(), puzzle.board().size());
    let most = (CELLS_IN_ALL_STEPS / puzzle.board().volume()).clamp(1, MOST_STEPS);
    let per_step = sheets.len().div_ceil(most).max(1);
    let grid = Grid::new(size[0], size[1], 1 + sheets.len().div_ceil(per_step));

    let unexplained: HashSet<_> = answer.reason_edges().iter().collect();
    let line = |edge: Edge| match unexplained.contains(&edge) {
        true => Some(ALARM),
        false => picture.is_drawn(edge).then_some(INK),
    };
    // Where cells are too small to have edges between them, they stand for their edges.
    let blot = |cell| match grid.shows_edges() {
        true => PAPER,
        false => line(Edge::new(cell, Side::Top)).unwrap_or(PAPER),
    };
    let target = grid.draw(0, blot, line, Vec::new()).titled("picture");

    let step = |first: usize| {
        let end = (first + per_step).min(sheets.len());
        let scene = Scene::new(puzzle, &sheets[..end], size);
        let sheet_at = |cell| match scene.fill(cell) {
            Fill::Piece(sheet) => Some(sheet),
            _ => None,
        };
        let is_new = |sheet: u32| sheet as usize >= first;
        let color = |cell| match sheet_at(cell) {
            Some(sheet) if is_new(sheet) => scene.color(sheet),
            Some(_) => OPTIONAL,
            None => PAPER,
        };
        let outline = |edge: Edge| {
            let (here, there) = (sheet_at(edge.cell()), sheet_at(across(edge)));
            let top = here.max(there).filter(|_| here != there)?;
            Some(if is_new(top) { INK } else { mix(INK, PAPER, 0.4) })
        };
        let title = match end - first {
            1 => format!("{end}: {}", sheet_name(&sheets[first], 12)),
            _ => format!("sheets {} to {end}", first + 1),
        };
        grid.draw(0, color, outline, Vec::new()).titled(&title)
    };
    let steps = (0..sheets.len()).step_by(per_step).map(step);
    Figure::table([target].into_iter().chain(steps), grid.abreast)
}
