//! A disassembly as instructions: the assembly with its pieces, and then a view after each move.

use tilewright_model::Cell;

use super::figure::{Figure, Item, Point};
use super::isometric::{Camera, Solids};
use super::png::flattened;
use crate::moves::{KEY, Step};
use crate::names::short_name;
use crate::palette::{ALARM, INK, PAPER, mix};
use crate::scene::Scene;

const SHOWN_STEPS: usize = 150;
/// With more cells in all, each view is an image.
const MOST_SHAPED_CELLS: usize = 20_000;
const HEIGHT: f64 = 220.0;

pub(super) fn instructions(scene: &Scene<'_>, steps: &[Step]) -> Option<Figure> {
    let grid = scene.geometry.grid();
    let solids = |copies: &mut dyn Iterator<Item = (usize, Cell)>,
                  is_pale: &dyn Fn(usize) -> bool|
     -> Solids {
        let cells = |(copy, offset): (usize, Cell)| {
            let color =
                mix(scene.color(copy as u32), PAPER, if is_pale(copy) { 0.72 } else { 0.0 });
            scene.copies[copy].cells.iter().map(move |&cell| (cell + offset, (copy as u32, color)))
        };
        copies.flat_map(cells).collect()
    };
    let alone = |copies: std::ops::Range<usize>, height| {
        let solids = solids(&mut copies.map(|copy| (copy, Cell::default())), &|_| false);
        Camera::on(grid, solids.keys().copied(), height)?.view(&solids)
    };
    let count = scene.copies.len();
    let piece = |copy| {
        Some(alone(copy..copy + 1, HEIGHT / 2.0)?.titled(&short_name(&scene.copies[copy].name, 14)))
    };
    let pieces = Figure::table((0..count).filter_map(piece), count.isqrt().max(5));
    let head = alone(0..count, 1.3 * HEIGHT)?.titled("Assembled").beside(compass().above(pieces));

    let cells: usize = scene.copies.iter().map(|copy| copy.cells.len()).sum();
    let view = |step: &Step| {
        let all = solids(&mut step.part.iter().copied(), &|copy| !step.moved.contains(&copy));
        let moved = solids(
            &mut step.part.iter().copied().filter(|(copy, _)| step.moved.contains(copy)),
            &|_| false,
        );
        let camera = Camera::on(grid, all.keys().copied(), HEIGHT)?;
        let mut figure = camera.view(&all)?;
        // The outlines of what has moved show through what hides it.
        let lines =
            camera.view(&moved)?.groups.into_iter().flat_map(|(_, items)| items).flat_map(|item| {
                match item {
                    Item::Lines { color: INK, lines, .. } => lines,
                    _ => Vec::new(),
                }
            });
        let middle = |by: Cell| {
            [0, 1].map(|i| {
                moved.keys().map(|&cell| f64::from(camera.middle(cell - by)[i])).sum::<f64>() as f32
                    / moved.len() as f32
            })
        };
        let hints = vec![
            Item::Lines { color: INK, opacity: 0.3, width: 1.0, lines: lines.collect() },
            arrow(middle(step.shift), middle(Cell::default())),
        ];
        figure.add(Figure::new(figure.size, hints), [0.0; 2]);
        let figure =
            if cells * steps.len() > MOST_SHAPED_CELLS { flattened(&figure) } else { figure };
        Some(Figure::words(&step.words, 32).above(figure))
    };
    let shown = steps.len().min(SHOWN_STEPS);
    let views = steps[..shown]
        .iter()
        .map(|step| view(step).unwrap_or_else(|| Figure::words(&step.words, 32)));
    let notes = [
        KEY.to_owned(),
        "Each view is after its move. To assemble the puzzle, go through them backwards."
            .to_owned(),
    ];
    let more = (shown < steps.len())
        .then(|| format!("The first {shown} of {} moves; the text has all.", steps.len()));
    Some(
        head.captioned(notes.into_iter().chain(more))
            .above(Figure::table(views, (shown * 3 / 4).isqrt().max(4))),
    )
}

/// It is no shorter than can be seen.
fn arrow(from: Point, to: Point) -> Item {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]).max(0.001);
    let [x, y] = [0, 1].map(|i| (to[i] - from[i]) / length);
    let back =
        |along: f32, aside: f32| [to[0] - along * x - aside * y, to[1] - along * y + aside * x];
    Item::lines(
        ALARM,
        3.0,
        vec![[back(length.max(34.0), 0.0), to], [back(11.0, 6.0), to], [back(11.0, -6.0), to]],
    )
}

fn compass() -> Figure {
    let ways = [
        ("up", [100.0, 18.0], [100.0, 6.0]),
        ("forward", [70.0, 70.0], [34.0, 72.0]),
        ("right", [130.0, 70.0], [158.0, 72.0]),
    ];
    let items = ways.into_iter().flat_map(|(word, end, label)| {
        [
            Item::lines(INK, 1.5, vec![[[100.0, 52.0], end]]),
            Item::centered_text(INK, 13.0, label, word.to_owned()),
        ]
    });
    Figure::new([190.0, 82.0], items.collect())
}
