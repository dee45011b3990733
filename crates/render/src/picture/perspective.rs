//! A load of boxes from above one corner, whole and stage by stage from the bottom up.
//! Columns run down to the right, rows down to the left, and layers up.

use std::ops::Range;

use tilewright_model::boxes::AXES;

use super::figure::{ADVANCE, Figure, Item, Point};
use super::plan::MOST_SHAPES;
use crate::load::{Load, Solid};
use crate::names::label;
use crate::palette::{INK, OBSTACLE, PAPER, Rgb, mix};

const WHOLE_HEIGHT: f64 = 560.0;
const STAGE_HEIGHT: f64 = 340.0;
const MOST_STAGES: usize = 12;
/// Ordering them for the painter holds each box against every other.
const MOST_ORDERED: usize = 2500;
const FONT: f32 = 12.0;
const SLANT: f64 = 0.866;
/// The axis that each visible side faces along, and its shade.
const SIDES: [(usize, f32); 3] = [(2, 0.0), (0, 0.12), (1, 0.26)];

pub(super) fn view(load: &Load<'_>) -> Figure {
    let title = load.measured(&load.room);
    let whole = Camera::new(load, WHOLE_HEIGHT).picture(0..load.boxes.len(), false).titled(&title);
    let levels = load.levels();
    if levels.is_empty() || load.boxes.len() > MOST_ORDERED {
        return whole;
    }
    let stage = |levels: &[Range<usize>]| {
        let boxes = levels[0].start..levels[levels.len() - 1].end;
        Camera::new(load, STAGE_HEIGHT).picture(boxes.clone(), true).titled(&load.title(&boxes))
    };
    let stages = levels.chunks(levels.len().div_ceil(MOST_STAGES)).map(stage);
    whole.above(Figure::table(stages, 3))
}

struct Camera<'a> {
    load: &'a Load<'a>,
    scale: f64,
}

/// A box or an obstacle to paint.
struct Body {
    solid: Solid,
    color: Rgb,
    text: String,
}

impl<'a> Camera<'a> {
    fn new(load: &'a Load<'a>, height: f64) -> Self {
        let [rows, columns, layers] = load.room;
        Self { load, scale: height / ((rows + columns) / 2.0 + layers) }
    }

    fn project(&self, [row, column, layer]: [f64; 3]) -> Point {
        let [rows, _, layers] = self.load.room;
        [(column - row + rows) * SLANT, (row + column) / 2.0 + layers - layer]
            .map(|at| (at * self.scale) as f32)
    }

    /// The side of a solid that lies across an axis, at its near or its far end.
    fn side(&self, Solid { low, high }: Solid, axis: usize, at: f64) -> [Point; 4] {
        let [first, second] = [(axis + 1) % 3, (axis + 2) % 3];
        [[low, low], [high, low], [high, high], [low, high]].map(|[one, other]| {
            let mut corner = [at; 3];
            (corner[first], corner[second]) = (one[first], other[second]);
            self.project(corner)
        })
    }

    /// These boxes in colour, on those before them in grey. A stage numbers them, and the whole
    /// has the room's dimensions.
    fn picture(&self, boxes: Range<usize>, is_stage: bool) -> Figure {
        let (load, room) = (self.load, Solid { low: [0.0; 3], high: self.load.room });
        let mut items = Vec::new();
        for (axis, shade) in SIDES {
            let corners = self.side(room, axis, 0.0);
            items.push(Item::face(mix(PAPER, INK, 0.08 - shade / 5.0), corners));
        }
        let bodies = self.bodies(&boxes, is_stage);
        for body in painting_order(&bodies) {
            let thinnest = body.solid.size().into_iter().fold(f64::MAX, f64::min) * self.scale;
            for (axis, shade) in SIDES {
                let corners = self.side(body.solid, axis, body.solid.high[axis]);
                items.push(Item::face(mix(body.color, INK, shade), corners));
                items.extend(
                    (thinnest > 2.0)
                        .then(|| Item::outline((thinnest as f32 / 12.0).min(1.0), corners)),
                );
            }
            items.extend(self.text_on_top(body));
        }
        let [rows, columns, layers] = load.room;
        let size = [self.project([0.0, columns, 0.0])[0], self.project([rows, columns, 0.0])[1]];
        let figure = Figure::new(size.map(|side| side.ceil().max(1.0)), items);
        let figure =
            if 3 * bodies.len() > MOST_SHAPES { super::png::flattened(&figure) } else { figure };
        if is_stage {
            return figure;
        }
        let texts = [rows, columns, layers].map(|side| load.measured(&[side]));
        let margin =
            texts.iter().map(String::len).fold(0, usize::max) as f32 * FONT * ADVANCE + FONT;
        let edges = [
            ([rows / 2.0, columns, 0.0], 1.0),
            ([rows, columns / 2.0, 0.0], -1.0),
            ([rows, 0.0, layers / 2.0], -1.0),
        ];
        let dimension = |((middle, outwards), text): (([f64; 3], f32), String)| {
            let [x, y] = self.project(middle);
            Item::centered_text(
                INK,
                FONT,
                [margin + x + outwards * margin / 2.0, y + FONT / 2.0],
                text,
            )
        };
        let mut framed = Figure::new(
            [size[0] + 2.0 * margin, size[1] + FONT],
            edges.into_iter().zip(texts).map(dimension).collect(),
        );
        framed.add(figure, [margin, 0.0]);
        framed
    }

    /// Obstacles are cut at the top of the load, so that they hide little of it.
    fn bodies(&self, boxes: &Range<usize>, is_stage: bool) -> Vec<Body> {
        let (load, shown) = (self.load, &self.load.boxes[..boxes.end]);
        let top = shown.iter().map(|it| it.solid.high[2]).reduce(f64::max).unwrap_or(load.room[2]);
        let obstacle = |&(mut solid): &Solid| {
            solid.high[2] = solid.high[2].min(top);
            (solid.low[2] < top).then(|| Body { solid, color: OBSTACLE, text: String::new() })
        };
        let loaded = shown.iter().enumerate().map(|(index, it)| {
            let is_new = boxes.contains(&index);
            let text = match (is_new && is_stage, load.named) {
                (true, true) => format!("{}:{}", index + 1, it.name),
                (true, false) => (index + 1).to_string(),
                (false, _) => String::new(),
            };
            Body {
                solid: it.solid,
                color: if is_new { it.color } else { mix(PAPER, INK, 0.1) },
                text,
            }
        });
        load.obstacles.iter().filter_map(obstacle).chain(loaded).collect()
    }

    fn text_on_top(&self, Body { solid, text, .. }: &Body) -> Option<Item> {
        let [rows, columns, _] = solid.size();
        let across = (1.5 * rows.min(columns) * self.scale) as f32;
        let size = (across / 2.5).clamp(7.0, FONT);
        let (letters, digits) =
            ((across / (size * ADVANCE)) as usize, text.find(':').unwrap_or(text.len()));
        let text = if letters > digits + 1 {
            label(text, letters.min(40))
        } else {
            text[..digits].to_owned()
        };
        let middle = [solid.low[0] + rows / 2.0, solid.low[1] + columns / 2.0, solid.high[2]];
        (1..=letters)
            .contains(&digits)
            .then(|| Item::centered_text(INK, size, self.project(middle), text))
    }
}

/// Each after all that it hides part of. Three bars that hide each other in a ring have no such order,
/// and one of them is then painted over wrongly.
fn painting_order(bodies: &[Body]) -> Vec<&Body> {
    if bodies.len() > MOST_ORDERED {
        return bodies.iter().collect();
    }
    let hides = |front: Solid, back: Solid| {
        AXES.iter().all(|&a| {
            let b = (a + 1) % 3;
            let reaches =
                |one: Solid, other: Solid| one.low[a] - one.high[b] < other.high[a] - other.low[b];
            back.low[a] < front.high[a] && reaches(front, back) && reaches(back, front)
        })
    };
    let (mut order, mut waiting, mut path) =
        (Vec::new(), Vec::from_iter(bodies.iter().rev()), Vec::new());
    while let Some(front) = path.pop().or_else(|| waiting.pop()) {
        match waiting.iter().position(|back| hides(front.solid, back.solid)) {
            Some(back) => path.extend([front, waiting.remove(back)]),
            None => order.push(front),
        }
    }
    order
}
