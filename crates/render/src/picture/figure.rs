//! A picture as a list of things to paint, and the ways that pictures are put together.

use tiny_skia::Pixmap;

use crate::names::short_name;
use crate::palette::{INK, Rgb};

/// Across and down, in pixels.
pub(super) type Point = [f32; 2];

/// The width of a letter, as a share of the font size.
pub(super) const ADVANCE: f32 = 0.6;
const FONT: f32 = 14.0;
const LINE_HEIGHT: f32 = 22.0;
const GAP: f32 = 24.0;
const MARGIN: f32 = 16.0;
const LONGEST_SENTENCE: usize = 600;

pub(super) enum Item {
    /// Upright rectangles, each by its first corner and its size.
    Boxes { color: Rgb, boxes: Vec<[Point; 2]> },
    /// Straight lines, each by its ends.
    Lines { color: Rgb, opacity: f32, width: f32, lines: Vec<[Point; 2]> },
    /// Polygons, each by its corners.
    Faces { color: Rgb, faces: Vec<Vec<Point>> },
    /// A circle with an outline.
    Ball { color: Rgb, middle: Point, radius: f32 },
    /// A line of text from the middle of its left end.
    Text { color: Rgb, size: f32, start: Point, text: String },
    /// A line of text that is read upwards, by its middle.
    Turned { color: Rgb, size: f32, middle: Point, text: String },
    /// An image at the origin, pixel for pixel.
    Pixels(Pixmap),
}

/// Groups of items, each group moved by its offset, painted in order.
#[derive(Default)]
pub(super) struct Figure {
    pub(super) size: Point,
    pub(super) groups: Vec<(Point, Vec<Item>)>,
}

impl Item {
    pub(super) fn lines(color: Rgb, width: f32, lines: Vec<[Point; 2]>) -> Self {
        Self::Lines { color, opacity: 1.0, width, lines }
    }

    pub(super) fn face(color: Rgb, corners: impl Into<Vec<Point>>) -> Self {
        Self::Faces { color, faces: vec![corners.into()] }
    }

    pub(super) fn outline(width: f32, corners: [Point; 4]) -> Self {
        Self::lines(
            INK,
            width,
            (0..4).map(|side| [corners[side], corners[(side + 1) % 4]]).collect(),
        )
    }

    pub(super) fn centered_text(color: Rgb, size: f32, [x, y]: Point, text: String) -> Self {
        let start = [x - text.chars().count() as f32 * size * ADVANCE / 2.0, y];
        Self::Text { color, size, start, text }
    }
}

impl Figure {
    pub(super) fn new(size: Point, items: Vec<Item>) -> Self {
        Self { size, groups: vec![([0.0; 2], items)] }
    }

    /// Figures in rows of `abreast`.
    pub(super) fn table(figures: impl IntoIterator<Item = Self>, abreast: usize) -> Self {
        let figures: Vec<_> = figures.into_iter().collect();
        let step = |axis: usize| figures.iter().map(|f| f.size[axis]).fold(0.0, f32::max) + GAP;
        let (across, down) = (step(0), step(1));
        let mut table = Self::default();
        for (index, figure) in figures.into_iter().enumerate() {
            table.add(figure, [(index % abreast) as f32 * across, (index / abreast) as f32 * down]);
        }
        table
    }

    pub(super) fn beside(mut self, right: Self) -> Self {
        self.add(right, [self.size[0] + 2.0 * GAP, 0.0]);
        self
    }

    pub(super) fn above(mut self, lower: Self) -> Self {
        self.add(lower, [0.0, self.size[1] + GAP / 2.0]);
        self
    }

    pub(super) fn titled(self, title: &str) -> Self {
        let mut titled = Self::line(title.to_owned());
        titled.add(self, [0.0, LINE_HEIGHT + 4.0]);
        titled
    }

    /// Adds sentences below, broken to the figure's width.
    pub(super) fn captioned(self, sentences: impl IntoIterator<Item = String>) -> Self {
        let room = ((self.size[0] / (FONT * ADVANCE)) as usize).clamp(44, 100);
        let mut caption = Self::default();
        for sentence in sentences {
            caption.add(Self::words(&sentence, room), [0.0, caption.size[1]]);
        }
        if caption.groups.is_empty() { self } else { self.above(caption) }
    }

    /// A sentence in lines of so many letters.
    pub(super) fn words(sentence: &str, room: usize) -> Self {
        let mut words = Self::default();
        for line in wrap(&short_name(sentence, LONGEST_SENTENCE), room) {
            words.add(Self::line(line), [0.0, words.size[1]]);
        }
        words
    }

    pub(super) fn framed(self) -> Self {
        let mut framed = Self::new(self.size.map(|side| side.ceil() + 2.0 * MARGIN), Vec::new());
        framed.add(self, [MARGIN; 2]);
        framed
    }

    fn line(text: String) -> Self {
        let size = [(text.chars().count() as f32 * FONT * ADVANCE).ceil(), LINE_HEIGHT];
        let start = [0.0, LINE_HEIGHT / 2.0];
        Self::new(size, vec![Item::Text { color: INK, size: FONT, start, text }])
    }

    pub(super) fn add(&mut self, other: Self, [x, y]: Point) {
        self.size = [self.size[0].max(x + other.size[0]), self.size[1].max(y + other.size[1])];
        let moved = other.groups.into_iter().map(|(at, items)| ([at[0] + x, at[1] + y], items));
        self.groups.extend(moved);
    }
}

fn wrap(sentence: &str, room: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ').map(|word| short_name(word, room)) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < room => {
                line.extend([" ", &word]);
            }
            _ => lines.push(word),
        }
    }
    lines
}
