//! Rectangles from above, to scale.

use super::figure::{ADVANCE, Figure, Item, Point};
use crate::load::{Load, LoadView, Solid};
use crate::names::label;
use crate::palette::{INK, OBSTACLE, OPTIONAL};

const LONGER_SIDE: f64 = 760.0;
const FONT: f32 = 12.0;
const SMALLEST_FONT: f32 = 8.0;
/// More boxes than this are painted as pixels, so that the document's size stays bounded.
pub(super) const MOST_SHAPES: usize = 20_000;

pub(super) fn view(load: &Load<'_>) -> Figure {
    let [rows, columns, _] = load.room;
    let scale = LONGER_SIDE / rows.max(columns);
    let point = |at: [f64; 3]| [at[1], at[0]].map(|at| ((at * scale * 10.0).round() / 10.0) as f32);
    let corners = |Solid { low, high }: Solid| {
        let ([left, top], [right, bottom]) = (point(low), point(high));
        [[left, top], [right, top], [right, bottom], [left, bottom]]
    };
    let room = corners(Solid { low: [0.0; 3], high: load.room });
    let is_crowded = load.placements.len() > MOST_SHAPES;
    let face = |loaded: LoadView<'_>| {
        let corners @ [first, _, last, _] = corners(loaded.solid);
        if !is_crowded {
            return Some(Item::face(loaded.color, corners));
        }
        // A box gets the pixels whose middles it covers, and most of a crowd cover none.
        let [first, last] = [first, last].map(|corner| corner.map(f32::round));
        let size = [last[0] - first[0], last[1] - first[1]];
        (size[0] * size[1] > 0.0)
            .then(|| Item::Boxes { color: loaded.color, boxes: vec![[first, size]] })
    };
    let marks = |loaded: LoadView<'_>| {
        let [width, height] = point(loaded.solid.size());
        let thickness = (width.min(height) / 8.0).min(1.2);
        let outline = (thickness > 0.3).then(|| Item::outline(thickness, corners(loaded.solid)));
        outline.into_iter().chain(labels(load, &loaded, point(loaded.solid.low), [width, height]))
    };
    let items = std::iter::once(Item::face(OPTIONAL, room))
        .chain(load.obstacles.iter().map(|&it| Item::face(OBSTACLE, corners(it))))
        .chain(load.boxes().filter_map(face))
        .chain(load.boxes().flat_map(marks))
        .chain([Item::outline(1.5, room)]);
    let size = room[2].map(|side| side.ceil().max(1.0));
    let plan = if is_crowded {
        super::png::streamed(size, items)
    } else {
        Figure::new(size, items.collect())
    };
    with_dimensions(plan, room[2], [columns, rows].map(|side| load.measured(&[side])))
}

/// The name and the size of a box, as far as they fit.
fn labels(
    load: &Load<'_>,
    loaded: &LoadView<'_>,
    [x, y]: Point,
    [width, height]: Point,
) -> Vec<Item> {
    let room = 0.9 * width / ADVANCE;
    let (letters, most_lines) = ((room / SMALLEST_FONT) as usize, (height / (1.2 * FONT)) as usize);
    if letters < 2 || most_lines == 0 {
        return Vec::new();
    }
    let size = Some(load.lengths(&loaded.solid.size()[..2])).filter(|size| size.len() <= letters);
    let name = load.named.then(|| label(loaded.name, letters.min(40)));
    let mut lines: Vec<_> = name.into_iter().chain(size).take(most_lines).collect();
    lines.dedup();
    let top = y + height / 2.0 - 0.6 * FONT * (lines.len() as f32 - 1.0);
    let line = |(text, number): (String, u8)| {
        let size = FONT.min(room / text.chars().count() as f32);
        Item::centered_text(
            INK,
            size,
            [x + width / 2.0, top + 1.2 * FONT * f32::from(number)],
            text,
        )
    };
    lines.into_iter().zip(0..).map(line).collect()
}

/// Sets a line with its length above the plan, and one to its left.
fn with_dimensions(plan: Figure, [width, height]: Point, [across, down]: [String; 2]) -> Figure {
    const OFFSET: f32 = 10.0;
    const TICK: f32 = 4.0;
    let length = |text: &str| text.len() as f32 * FONT * ADVANCE;
    let [left, top] = [(length(&down) + 2.0 * OFFSET).ceil(), FONT + 2.0 * OFFSET];
    let (x, y) = (left - OFFSET, top - OFFSET);
    let mut lines = vec![[[left, y], [left + width, y]], [[x, top], [x, top + height]]];
    lines.extend([left, left + width].map(|at| [[at, y - TICK], [at, y + TICK]]));
    lines.extend([top, top + height].map(|at| [[x - TICK, at], [x + TICK, at]]));
    let size = [left + width.max(length(&across)), top + height.max(FONT)];
    let items = vec![
        Item::lines(OBSTACLE, 1.0, lines),
        Item::centered_text(INK, FONT, [left + width / 2.0, FONT / 2.0], across),
        Item::Text { color: INK, size: FONT, start: [0.0, top + height / 2.0], text: down },
    ];
    let mut figure = Figure::new(size, items);
    figure.add(plan, [left, top]);
    figure
}
