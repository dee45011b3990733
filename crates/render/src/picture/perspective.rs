//! A load of boxes from above one corner, whole and stage by stage.
//! Columns run down to the right, rows down to the left, and layers up.

use std::ops::Range;

use tilewright_model::boxes::AXES;
use tiny_skia::ColorU8;

use super::figure::{ADVANCE, Figure, Item, Point};
use super::png::blank;
use super::rays::{Cuboid, Hierarchy};
use crate::load::{Load, LoadView, Solid, levels};
use crate::names::label;
use crate::palette::{INK, OBSTACLE, PAPER, Rgb, mix};

const WHOLE_HEIGHT: f64 = 560.0;
const STAGE_HEIGHT: f64 = 340.0;
const MOST_LAYERS: usize = 12;
const STEP_HEIGHT: f64 = 400.0;
const MOST_STEPS: usize = 60;
/// Ordering them for the painter holds each box against every other. More are drawn by rays.
const MOST_ORDERED: usize = 2500;
const FONT: f32 = 12.0;
const SLANT: f64 = 0.866;
/// The axis that each visible side faces along, and its shade.
const SIDES: [(usize, f32); 3] = [(2, 0.0), (0, 0.12), (1, 0.26)];

/// The whole load, and its stages: each layer if it has few, and otherwise each step of its loading order.
pub(super) fn view(load: &Load<'_>) -> (Figure, Vec<Figure>) {
    let room = Solid { low: [0.0; 3], high: load.room };
    let (camera, title) = (Projection::new(load, room, WHOLE_HEIGHT), load.measured(&load.room));
    if load.placements.len() > MOST_ORDERED {
        return (camera.with_dimensions(camera.image()).titled(&title), Vec::new());
    }
    let mut list = load.boxes_below(f64::INFINITY);
    let whole = camera.with_dimensions(camera.picture(&list, 0..list.len(), None)).titled(&title);
    let mut runs = levels(&list);
    let inwards = usize::from(load.room[1] > load.room[0]);
    let by_steps = load.is_ordered && runs.len() > MOST_LAYERS;
    if by_steps {
        list.sort_by_key(|it| it.number);
        runs = steps(&list, inwards);
    }
    let top = list.iter().map(|it| it.solid.high[2]).fold(0.0, f64::max);
    let stage = |(boxes, number): (Range<usize>, usize)| {
        let mut window = Solid { high: [load.room[0], load.room[1], top], ..room };
        if !by_steps {
            let title = load.title(&list, &boxes);
            return Projection::new(load, window, STAGE_HEIGHT)
                .picture(&list, boxes, Some(2))
                .titled(&title);
        }
        // A step shows only the end of the load, so that its boxes are large enough to be numbered.
        let start =
            list[boxes.clone()].iter().map(|it| it.solid.low[inwards]).fold(f64::MAX, f64::min);
        let end = list[..boxes.end].iter().map(|it| it.solid.high[inwards]).fold(0.0, f64::max);
        window.low[inwards] = start.min(end - load.room[1 - inwards] / 2.0).max(0.0);
        window.high[inwards] = end;
        let title = format!(
            "step {number}: {} to {}, from {}",
            boxes.start + 1,
            boxes.end,
            load.measured(&[start])
        );
        Projection::new(load, window, STEP_HEIGHT)
            .picture(&list, boxes, Some(inwards))
            .titled(&title)
    };
    let merged =
        runs.chunks(runs.len().div_ceil(if by_steps { MOST_STEPS } else { MOST_LAYERS }).max(1));
    (
        whole,
        merged.map(|runs| runs[0].start..runs[runs.len() - 1].end).zip(1..).map(stage).collect(),
    )
}

/// Runs of a list in loading order. One ends before a box that would hide the middle of another's side towards the door.
fn steps(list: &[LoadView<'_>], inwards: usize) -> Vec<Range<usize>> {
    let mut steps = Vec::<Range<usize>>::new();
    for (at, LoadView { solid: next, .. }) in list.iter().enumerate() {
        let is_hidden = |LoadView { solid, .. }: &LoadView<'_>| {
            let middle = |axis: usize| solid.low[axis].midpoint(solid.high[axis]);
            solid.high[inwards] <= next.low[inwards]
                && [1 - inwards, 2]
                    .iter()
                    .all(|&axis| (next.low[axis]..next.high[axis]).contains(&middle(axis)))
        };
        match steps.last_mut().filter(|step| {
            step.len() < list.len() / MOST_STEPS || !list[step.start..at].iter().any(is_hidden)
        }) {
            Some(step) => step.end += 1,
            None => steps.push(at..at + 1),
        }
    }
    steps
}

struct Projection<'a> {
    load: &'a Load<'a>,
    /// The part of the room that is shown.
    window: Solid,
    scale: f64,
}

/// A box or an obstacle to paint.
struct Painted {
    solid: Solid,
    color: Rgb,
    text: String,
}

impl<'a> Projection<'a> {
    fn new(load: &'a Load<'a>, window: Solid, height: f64) -> Self {
        let [rows, columns, layers] = window.size();
        Self { load, window, scale: height / ((rows + columns) / 2.0 + layers) }
    }

    fn project(&self, point: [f64; 3]) -> Point {
        let [row, column, layer] = AXES.map(|axis| point[axis] - self.window.low[axis]);
        let [rows, _, layers] = self.window.size();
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

    /// A point that [`Self::project`] puts here, in pixels along each axis.
    fn behind(&self, [x, y]: [f64; 2]) -> [f32; 3] {
        let [rows, _, layers] = self.load.room.map(|side| side * self.scale);
        let (mean, half_difference) = (y - layers, (x / SLANT - rows) / 2.0);
        [mean - half_difference, mean + half_difference, 0.0].map(|at| at as f32)
    }

    /// The bottom right corner of the picture.
    fn corner(&self) -> Point {
        let [rows, columns, _] = self.window.high;
        [self.project([self.window.low[0], columns, 0.0])[0], self.project([rows, columns, 0.0])[1]]
    }

    fn size(&self) -> Point {
        self.corner().map(|side| side.ceil().max(1.0))
    }

    /// These boxes of a list in colour, on those before them in grey. A stage numbers them, on the sides
    /// that face along the `labelled` axis.
    fn picture(
        &self,
        list: &[LoadView<'_>],
        boxes: Range<usize>,
        labelled: Option<usize>,
    ) -> Figure {
        let wall = |(axis, shade)| {
            Item::face(wall_color(shade), self.side(self.window, axis, self.window.low[axis]))
        };
        let mut items = Vec::from(SIDES.map(wall));
        let bodies = self.bodies(&list[..boxes.end], boxes.start, labelled.is_some());
        for body in painting_order(&bodies) {
            let thinnest = body.solid.size().into_iter().fold(f64::MAX, f64::min) * self.scale;
            for (axis, shade) in SIDES {
                let corners = self.side(body.solid, axis, body.solid.high[axis]);
                items.push(Item::face(mix(body.color, INK, shade), corners));
                items.extend(line_width(thinnest as f32).map(|it| Item::outline(it, corners)));
            }
            items.extend(labelled.and_then(|axis| self.text_on_side(body, axis)));
        }
        Figure::new(self.size(), items)
    }

    /// The whole load, with each pixel in the colour of the nearest side behind it.
    fn image(&self) -> Figure {
        let block = |solid: Solid, color| {
            let [low, high] =
                [solid.low, solid.high].map(|at| at.map(|it| (it * self.scale) as f32));
            Cuboid { low, high, color }
        };
        let obstacles = self.obstacles(self.load.boxes().map(|it| it.solid));
        // The last boxes mostly lie on top, and what they hide is then quickly passed over.
        let boxes = self.load.boxes().rev().map(|it| block(it.solid, it.color));
        let mut blocks = boxes.chain(obstacles.map(|it| block(it, OBSTACLE)));

        let mut image = blank(self.size());
        let width = image.width() as usize;
        let ray =
            |pixel: usize| self.behind([pixel % width, pixel / width].map(|it| it as f64 + 0.5));
        let room = block(Solid { low: [0.0; 3], high: self.load.room }, PAPER);
        let mut depths = vec![f32::MIN; image.pixels().len()];
        for (index, pixel) in image.pixels_mut().iter_mut().enumerate() {
            if let Some(axis) = room.entered_along(ray(index)) {
                let [red, green, blue] = wall_color(shade_along(axis));
                *pixel = ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply();
            }
        }
        while let Some(scene) = Hierarchy::of_next(&mut blocks) {
            for (index, (pixel, depth)) in
                image.pixels_mut().iter_mut().zip(&mut depths).enumerate()
            {
                if let Some(block) = scene.nearest(ray(index), depth) {
                    let [red, green, blue] = seen_color(block, ray(index));
                    *pixel = ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply();
                }
            }
        }
        Figure::new(self.size(), vec![Item::Pixels(image)])
    }

    /// Sets the room's three lengths beside a picture.
    fn with_dimensions(&self, figure: Figure) -> Figure {
        let (load, size) = (self.load, self.corner());
        let [rows, columns, layers] = load.room;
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
        let mut framed = Figure::new([size[0] + 2.0 * margin, size[1] + FONT], Vec::new());
        framed.add(figure, [margin, 0.0]);
        // They come last, since an image would cover those in its corners.
        let dimensions = edges.into_iter().zip(texts).map(dimension).collect();
        framed.add(Figure::new(framed.size, dimensions), [0.0; 2]);
        framed
    }

    /// They are cut at the top of these boxes, so that they hide little of them.
    fn obstacles(&self, boxes: impl Iterator<Item = Solid>) -> impl Iterator<Item = Solid> {
        let top = boxes.map(|it| it.high[2]).reduce(f64::max).unwrap_or(self.load.room[2]);
        self.load.obstacles.iter().filter_map(move |&(mut solid)| {
            solid.high[2] = solid.high[2].min(top);
            (solid.low[2] < top).then_some(solid)
        })
    }

    fn bodies(&self, shown: &[LoadView<'_>], first_new: usize, is_stage: bool) -> Vec<Painted> {
        let obstacles = self.obstacles(shown.iter().map(|it| it.solid));
        let obstacles =
            obstacles.map(|solid| Painted { solid, color: OBSTACLE, text: String::new() });
        let loaded = shown.iter().enumerate().map(|(index, it)| {
            let is_new = index >= first_new;
            let text = match (is_new && is_stage, self.load.named) {
                (true, true) => format!("{}:{}", it.number, it.name),
                (true, false) => it.number.to_string(),
                (false, _) => String::new(),
            };
            Painted {
                solid: it.solid,
                color: if is_new { it.color } else { mix(PAPER, INK, 0.1) },
                text,
            }
        });
        let cut = |mut body: Painted| {
            body.solid.low = AXES.map(|a| body.solid.low[a].max(self.window.low[a]));
            body.solid.high = AXES.map(|a| body.solid.high[a].min(self.window.high[a]));
            body.solid.size().iter().all(|&side| side > 0.0).then_some(body)
        };
        obstacles.chain(loaded).filter_map(cut).collect()
    }

    fn text_on_side(&self, Painted { solid, text, .. }: &Painted, axis: usize) -> Option<Item> {
        let [one, other] = [1, 2].map(|next| solid.size()[(axis + next) % 3]);
        let width = if axis == 2 { 1.5 * one.min(other) } else { SLANT * solid.size()[1 - axis] };
        let across = (width * self.scale) as f32;
        let size = (across / 2.5).clamp(7.0, FONT);
        let (letters, digits) =
            ((across / (size * ADVANCE)) as usize, text.find(':').unwrap_or(text.len()));
        let text = if letters > digits + 1 {
            label(text, letters.min(40))
        } else {
            text[..digits].to_owned()
        };
        let middle = AXES
            .map(|a| if a == axis { solid.high[a] } else { solid.low[a].midpoint(solid.high[a]) });
        (1..=letters)
            .contains(&digits)
            .then(|| Item::centered_text(INK, size, self.project(middle), text))
    }
}

fn shade_along(axis: usize) -> f32 {
    SIDES.iter().find(|side| side.0 == axis).map_or(0.0, |side| side.1)
}

fn wall_color(shade: f32) -> Rgb {
    mix(PAPER, INK, 0.08 - shade / 5.0)
}

/// That of the edges of a box whose thinnest side has so many pixels. A tiny box has none.
fn line_width(thinnest: f32) -> Option<f32> {
    (thinnest > 2.0).then(|| (thinnest / 12.0).min(1.0))
}

/// The colour where a ray leaves a block: that of the side, with the ink of an edge within a pixel of it.
fn seen_color(block: &Cuboid, ray: [f32; 3]) -> Rgb {
    let (axis, depth) = block.exit(ray);
    let to_edges = [(axis + 1) % 3, (axis + 2) % 3].map(|other| {
        let at = ray[other] + depth;
        (at - block.low[other]).min(block.high[other] - at)
    });
    let thinnest = AXES.map(|a| block.high[a] - block.low[a]).into_iter().fold(f32::MAX, f32::min);
    let nearness = (1.0 - to_edges[0].min(to_edges[1])).clamp(0.0, 1.0);
    let side = mix(block.color, INK, shade_along(axis));
    mix(side, INK, nearness * line_width(thinnest).unwrap_or(0.0))
}

/// Each after all that it hides part of. Three bars that hide each other in a ring have no such order,
/// and one of them is then painted over wrongly.
fn painting_order(bodies: &[Painted]) -> Vec<&Painted> {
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
