//! The moves of a disassembly, as a person follows them.

use std::collections::BTreeSet;

use tilewright_model::limits::MAX_BODIES;
use tilewright_model::{Answer, Cell, Move, Puzzle};

use crate::names::short_name;
use crate::scene::Scene;

/// No sound move is longer, in a puzzle that can be drawn.
const FURTHEST: u32 = 10_000;

/// One move, and how things stand after it.
pub(crate) struct Step {
    pub(crate) words: String,
    pub(crate) moved: BTreeSet<usize>,
    /// Pieces that go away are shown just clear of the rest.
    pub(crate) shift: Cell,
    /// The copies that were together, each with its offset.
    pub(crate) part: Vec<(usize, Cell)>,
}

/// The scene that names the copies, and the steps up to any that makes no sense. `None` without moves.
pub(crate) fn steps<'a>(puzzle: &Puzzle, answer: &'a Answer) -> Option<(Scene<'a>, Vec<Step>)> {
    let count = answer.placements().len();
    if answer.moves().is_empty() || count > MAX_BODIES || !puzzle.board().is_drawn() {
        return None;
    }
    let scene = Some(Scene::numbered(puzzle, answer.placements(), puzzle.board().size()))
        .filter(|it| it.copies.len() == count)?;
    let (mut parts, mut offsets) =
        (vec![BTreeSet::from_iter(0..count)], vec![Cell::default(); count]);
    let step = |(each, number): (&Move, usize)| {
        let moved = BTreeSet::from_iter(each.pieces.iter().copied());
        let part = parts.iter_mut().find(|part| !moved.is_empty() && moved.is_subset(part))?;
        let is_near = |shift: [i32; 3]| shift.iter().all(|by| by.unsigned_abs() <= FURTHEST);
        let mut shift =
            Some(each.shift).filter(|&it| is_near(it) && it != [0; 3]).map(Cell::from)?;
        if each.away {
            let step = shift.coordinates().map(i64::from);
            let along = |cell: Cell| {
                (0..3).map(|i| i64::from(cell.coordinates()[i]) * step[i]).sum::<i64>()
            };
            let places = |copy: usize| {
                scene.copies[copy]
                    .cells
                    .iter()
                    .map(move |&cell| (cell, copy))
                    .map(|(cell, copy)| along(cell + offsets[copy]))
            };
            // The last pieces to leave a container have only its walls to clear.
            let staying = part.difference(&moved).flat_map(|&it| places(it)).max();
            let overlap = staying.or_else(|| puzzle.board().cells().map(along).max())?
                - moved.iter().flat_map(|&it| places(it)).min()?;
            shift = step.map(|by| (by * (overlap.max(0) / along(shift) + 2)) as i32).into();
        }
        let after = |copy: usize| {
            offsets[copy] + if moved.contains(&copy) { shift } else { Cell::default() }
        };
        let shown: Vec<_> = part.iter().map(|&copy| (copy, after(copy))).collect();
        if each.away {
            *part = &*part - &moved;
            parts.push(moved.clone());
        } else {
            shown.iter().try_for_each(|&(copy, offset)| {
                is_near(offset.coordinates()).then(|| offsets[copy] = offset)
            })?;
        }
        Some(Step {
            words: format!("{number}. {}.", words(&scene, each, &moved)),
            moved,
            shift,
            part: shown,
        })
    };
    let steps = answer.moves().iter().zip(1..).map_while(step).collect();
    Some((scene, steps))
}

/// What the directions mean.
pub(crate) const KEY: &str =
    "Right is along a row, forward to the later rows, and up to the later layers.";

fn words(scene: &Scene<'_>, each: &Move, moved: &BTreeSet<usize>) -> String {
    let names = Vec::from_iter(moved.iter().map(|&copy| short_name(&scene.copies[copy].name, 20)))
        .join(", ");
    let ways = [["forward", "back"], ["right", "left"], ["up", "down"]];
    let along = each.shift.iter().zip(ways).filter(|&(&by, _)| by != 0);
    let along: Vec<_> = along.map(|(&by, ways)| (by.abs(), ways[usize::from(by < 0)])).collect();
    let length = along.iter().map(|&(by, _)| by).min().unwrap_or(0);
    let way = match along[..] {
        [(rows, first), (columns, second)] if columns > rows => {
            format!("{second} and a little {first}")
        }
        _ => Vec::from_iter(along.iter().map(|&(_, way)| way)).join(" and "),
    };
    let is_level = along.len() == 1 && each.shift[2] == 0;
    let steps = if is_level && scene.geometry.grid() != tilewright_model::Grid::Square {
        length / 2
    } else {
        length
    };
    match (each.away, moved.len()) {
        (true, 1) => format!("Take {names} out, {way}"),
        (true, _) => format!("Take {names} out together, {way}"),
        (false, _) => format!("Slide {names} {way} by {steps}"),
    }
}
