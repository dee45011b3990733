//! Flat grids of coloured cells and drawn edges, at a size that suits their number.

use std::collections::BTreeMap;

use tilewright_model::{Cell, Edge, Side};
use tiny_skia::{ColorU8, Pixmap};

use super::figure::{Figure, Item, Point};
use crate::palette::{ALARM, INK, PAPER, Rgb};

/// The most cells, over all grids of a figure, that are drawn as shapes.
pub(super) const SHAPED_CELLS: usize = 100_000;
/// The side in pixels that a figure aims for, and the one that its grids never pass.
pub(super) const USUAL_SIDE: f32 = 1100.0;
pub(super) const LONGEST_SIDE: f32 = 4000.0;

/// How several grids of one size are drawn.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    rows: i32,
    columns: i32,
    /// The side of a cell in pixels: whole, unless below 1.
    pub(super) pitch: f32,
    /// The grids in a row of the figure.
    pub(super) abreast: usize,
    as_pixels: bool,
}

impl Grid {
    pub(super) fn new(rows: usize, columns: usize, grids: usize) -> Self {
        let for_landscape = (1.6 * (grids * (rows + 2)) as f32 / (columns + 1) as f32).sqrt();
        let rows_of_grids = grids.div_ceil((for_landscape.ceil() as usize).clamp(1, grids.min(12)));
        let abreast = grids.div_ceil(rows_of_grids);
        let extent = (abreast * columns).max(rows_of_grids * rows) as f32;
        let pitch = (USUAL_SIDE / extent).clamp(12.0, 40.0).min(LONGEST_SIDE / extent);
        Self {
            rows: rows as i32,
            columns: columns as i32,
            pitch: if pitch < 1.0 { pitch } else { pitch.floor() },
            abreast,
            as_pixels: rows * columns * grids > SHAPED_CELLS || pitch < 4.0,
        }
    }

    pub(super) fn shows_edges(self) -> bool {
        self.pitch >= 3.0
    }

    pub(super) fn middle(self, cell: Cell) -> Point {
        [cell.column(), cell.row()].map(|at| (at as f32 + 0.5) * self.pitch)
    }

    /// One grid: `color` fills each cell, `stroke` draws each edge or not, and `extras` go on top.
    pub(super) fn draw(
        self,
        layer: i32,
        color: impl Fn(Cell) -> Rgb,
        stroke: impl Fn(Edge) -> Option<Rgb>,
        extras: Vec<Item>,
    ) -> Figure {
        let size = [self.columns, self.rows].map(|side| (side as f32 * self.pitch).ceil());
        let mut items = if self.as_pixels {
            vec![Item::Pixels(self.pixels(size, layer, color, stroke))]
        } else {
            self.fills(layer, color)
                .chain([self.ruling(size)])
                .chain(self.strokes(layer, stroke))
                .collect()
        };
        items.extend(extras);
        Figure::new(size, items)
    }

    fn fills(self, layer: i32, color: impl Fn(Cell) -> Rgb) -> impl Iterator<Item = Item> {
        let mut by_color: BTreeMap<Rgb, Vec<_>> = BTreeMap::new();
        for row in 0..self.rows {
            let colors = (0..self.columns).map(|column| color(Cell::in_layer(row, column, layer)));
            for (color, [from, to]) in self.runs(colors).filter(|run| run.0 != PAPER) {
                let corner = [from, row as f32 * self.pitch];
                by_color.entry(color).or_default().push([corner, [to - from, self.pitch]]);
            }
        }
        by_color.into_iter().map(|(color, boxes)| Item::Boxes { color, boxes })
    }

    /// Faint lines between all cells, to count by.
    fn ruling(self, [width, height]: Point) -> Item {
        let steps = |count: i32| (0..=count).map(move |step| step as f32 * self.pitch);
        let across = steps(self.rows).map(|y| [[0.0, y], [width, y]]);
        let down = steps(self.columns).map(|x| [[x, 0.0], [x, height]]);
        Item::Lines { color: INK, opacity: 0.12, width: 1.0, lines: across.chain(down).collect() }
    }

    fn strokes(
        self,
        layer: i32,
        stroke: impl Fn(Edge) -> Option<Rgb>,
    ) -> impl Iterator<Item = Item> {
        let edge = |row, column, side| stroke(Edge::new(Cell::in_layer(row, column, layer), side));
        let mut by_color: BTreeMap<Rgb, Vec<_>> = BTreeMap::new();
        let mut add = |color: Option<Rgb>, line| {
            color.into_iter().for_each(|color| by_color.entry(color).or_default().push(line));
        };
        for row in 0..=self.rows {
            let y = row as f32 * self.pitch;
            for (color, ends) in self.runs((0..self.columns).map(|c| edge(row, c, Side::Top))) {
                add(color, ends.map(|x| [x, y]));
            }
        }
        for column in 0..=self.columns {
            let x = column as f32 * self.pitch;
            for (color, ends) in self.runs((0..self.rows).map(|r| edge(r, column, Side::Left))) {
                add(color, ends.map(|y| [x, y]));
            }
        }
        let width = if self.pitch >= 16.0 { 2.0 } else { 1.0 };
        // Darker lines go on top.
        by_color.into_iter().rev().map(move |(color, lines)| {
            Item::lines(color, if color == ALARM { 2.0 * width } else { width }, lines)
        })
    }

    /// Each run of equal values, with the pixels at which it starts and ends.
    fn runs<T: PartialEq>(
        self,
        values: impl Iterator<Item = T>,
    ) -> impl Iterator<Item = (T, Point)> {
        let mut runs: Vec<(T, Point)> = Vec::new();
        for (index, value) in values.enumerate() {
            let ends = [index, index + 1].map(|at| at as f32 * self.pitch);
            match runs.last_mut() {
                Some(run) if run.0 == value => run.1[1] = ends[1],
                _ => runs.push((value, ends)),
            }
        }
        runs.into_iter()
    }

    /// The grid sampled at each pixel. Edges take a cell's first row and column of pixels, where
    /// that leaves some for the cell.
    fn pixels(
        self,
        size: Point,
        layer: i32,
        color: impl Fn(Cell) -> Rgb,
        stroke: impl Fn(Edge) -> Option<Rgb>,
    ) -> Pixmap {
        let edged = self.shows_edges();
        let [width, height] = size.map(|side| side as u32 + u32::from(edged));
        let mut image =
            Pixmap::new(width, height).expect("a grid has from 1 to 4,001 pixels a side");
        let pixels_per_cell = (self.pitch as usize).max(1);
        let place = |block: usize| (block as f32 / self.pitch.min(1.0)) as i32;
        let width = width as usize;
        for (band, lines) in image.pixels_mut().chunks_mut(width * pixels_per_cell).enumerate() {
            for (block, left) in (0..width).step_by(pixels_per_cell).enumerate() {
                let cell = Cell::in_layer(place(band), place(block), layer);
                let fill = color(cell);
                let [top, side] = [Side::Top, Side::Left]
                    .map(|side| edged.then(|| stroke(Edge::new(cell, side))).flatten());
                for (y, line) in lines.chunks_mut(width).enumerate() {
                    for (x, pixel) in line[left..].iter_mut().take(pixels_per_cell).enumerate() {
                        let edge = top.filter(|_| y == 0).or(side.filter(|_| x == 0));
                        let [red, green, blue] = edge.unwrap_or(fill);
                        *pixel = ColorU8::from_rgba(red, green, blue, 255).premultiply();
                    }
                }
            }
        }
        image
    }
}

/// The cell above or to the left of an edge.
pub(super) fn across(edge: Edge) -> Cell {
    edge.cell() - if edge.side() == Side::Top { Cell::new(1, 0) } else { Cell::new(0, 1) }
}
