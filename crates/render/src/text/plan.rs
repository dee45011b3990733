//! Boxes as a plan to scale, in characters that are twice as high as wide.

use std::ops::Range;

use super::Terminal;
use super::block::{BLANK, Block, Style};
use super::grid::{JOINTS, mark, narrow};
use crate::load::{Load, LoadView, Solid, levels};
use crate::names::label;
use crate::scene::Fill;

/// The characters across that the thinnest box should get, and the fewest that still show it.
const ROOMY: f64 = 8.0;
const CRAMPED: f64 = 2.0;
const LEAST_COLUMNS: f64 = 36.0;
const MOST_COLUMNS: usize = 140;
const MOST_LINES: f64 = 60.0;
const SHOWN_LEVELS: usize = 8;

/// A 3D load has a plan for each height at which boxes start.
pub(super) fn text(load: &Load<'_>, terminal: Terminal) -> String {
    let [rows, columns, _] = load.room;
    let sides = load.boxes().flat_map(|it| [it.solid.size()[0], it.solid.size()[1]]);
    let thinnest = sides.fold(f64::INFINITY, f64::min);
    let most = (terminal.width.clamp(2, MOST_COLUMNS) - 1) as f64 / columns;
    let scale = (ROOMY / thinnest)
        .max(LEAST_COLUMNS / rows.max(columns))
        .min(most)
        .min(2.0 * MOST_LINES / rows);
    let size = load.measured(&load.room[..load.boxing.axes()]);
    if thinnest * scale < CRAMPED {
        return format!(
            "({size}: too many boxes to draw here; -o FILE.png draws them, and -o FILE.csv lists them)\n"
        );
    }
    let heights = load.heights();
    let shown = load.boxes_below(heights.get(SHOWN_LEVELS).copied().unwrap_or(f64::INFINITY));
    if !load.boxing.in_3d || shown.is_empty() {
        return plan(load, &shown, 0..shown.len(), scale).titled(&size).finish(terminal.color);
    }
    let plans = levels(&shown)
        .into_iter()
        .map(|level| plan(load, &shown, level.clone(), scale).titled(&load.title(&shown, &level)));
    let plans = Block::flow(plans, terminal.width)
        .titled(&format!("{size}, from above"))
        .finish(terminal.color);
    match heights.len() {
        ..=SHOWN_LEVELS => plans,
        all => format!(
            "{plans}(the first {SHOWN_LEVELS} of {all} heights; -o FILE.png draws all, and -o FILE.csv lists them)\n"
        ),
    }
}

/// These boxes of a list from the bottom up. Earlier ones that reach above their floor are shaded.
fn plan(load: &Load<'_>, list: &[LoadView<'_>], boxes: Range<usize>, scale: f64) -> Block {
    let corners = |it: Solid| {
        [it.low, it.high].map(|at| [at[0] / 2.0, at[1]].map(|at| (at * scale).round() as usize))
    };
    let room = Solid { low: [0.0; 3], high: load.room };
    let [_, [lines, columns]] = corners(room);
    let (mut glyphs, mut arms) =
        (vec![vec![BLANK; columns + 1]; lines + 1], vec![vec![0; columns + 1]; lines + 1]);
    let mut draw = |solid: Solid, inside, text: &dyn Fn(usize) -> String| {
        let [[top, left], [bottom, right]] = corners(solid);
        for (y, x) in (top..=bottom).flat_map(|y| (left..=right).map(move |x| (y, x))) {
            let (is_side, is_end) = (x == left || x == right, y == top || y == bottom);
            let own = [
                is_side && y > top,
                is_side && y < bottom,
                is_end && x > left,
                is_end && x < right,
            ];
            arms[y][x] |= own.iter().rev().fold(0, |joint, &arm| joint * 2 + usize::from(arm));
            glyphs[y][x] = inside;
        }
        if bottom > top + 1 && right > left + 2 {
            let text: Vec<_> = text(right - left - 1).chars().collect();
            let line = &mut glyphs[(top + bottom) / 2][(left + right + 1 - text.len()) / 2..];
            line.iter_mut().zip(text).for_each(|(glyph, letter)| glyph.0 = letter);
        }
    };
    let (floor, no_text) =
        (list.get(boxes.start).map_or(0.0, |it| it.solid.low[2]), |_| String::new());
    let is_cut = |solid: &Solid| solid.low[2] <= floor && floor < solid.high[2];
    draw(room, mark(Fill::Empty), &no_text);
    load.obstacles
        .iter()
        .filter(|it| is_cut(it))
        .for_each(|&it| draw(it, mark(Fill::Blocked), &no_text));
    list[..boxes.start]
        .iter()
        .filter(|it| is_cut(&it.solid))
        .for_each(|it| draw(it.solid, ('░', Style::Dim), &no_text));
    for loaded @ LoadView { number, .. } in &list[boxes.clone()] {
        let text = |room: usize| match (load.named, load.boxing.in_3d) {
            (true, true) => label(&format!("{number}:{}", narrow(loaded.name)), room),
            (true, false) => label(&narrow(loaded.name), room),
            (false, true) => {
                Some(number.to_string()).filter(|it| it.len() <= room).unwrap_or_default()
            }
            (false, false) => String::new(),
        };
        draw(loaded.solid, (' ', Style::On(loaded.color)), &text);
    }
    for (glyph, &joint) in
        glyphs.iter_mut().flatten().zip(arms.iter().flatten()).filter(|(_, joint)| **joint != 0)
    {
        *glyph = (JOINTS[joint], Style::Plain);
    }
    Block { lines: glyphs }
}
