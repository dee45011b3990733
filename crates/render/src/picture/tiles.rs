//! One layer of hexagons, triangles or balls, or of any board that wraps, seen from above.

use std::collections::BTreeMap;

use tilewright_model::Cell;
use tilewright_model::boxes::Region;
use tilewright_model::grid::{Geometry, Tiles};

use super::figure::{Figure, Item, Point};
use super::grid::{LONGEST_SIDE, SHAPED_CELLS, USUAL_SIDE};
use super::png::flattened;
use crate::palette::{INK, PAPER, Rgb, mix};

/// What a cell shows: its colour, and what it has in common with the cells that it is one with.
pub(super) type Look = Option<(Rgb, u32)>;

pub(super) struct Canvas {
    geometry: Geometry,
    size: [usize; 3],
    /// The cells that are drawn again, faintly, beyond each joined edge: rows and columns.
    beyond: [i64; 2],
    /// The width of a cell in pixels.
    pub(super) pitch: f32,
    corners: [Point; 2],
}

impl Canvas {
    /// For `abreast` layers in each row of a figure.
    pub(super) fn new(geometry: Geometry, size: [usize; 3], abreast: usize) -> Self {
        let wraps = |step: Cell| i64::from(geometry.wrapped(step) != step);
        let across = if geometry.grid().is_shift(Cell::new(0, 1)) { 1 } else { 2 };
        let beyond = [wraps(Cell::new(-1, 0)), across * wraps(Cell::new(0, -1))];
        let mut canvas = Self { geometry, size, beyond, pitch: 1.0, corners: [[0.0; 2]; 2] };
        let [rows, columns, layers] = size.map(|side| side as i32 - 1);
        let margin = Cell::new(beyond[0] as i32, beyond[1] as i32);
        let [low, high] =
            [Cell::default() - margin, Cell::in_layer(rows, columns, layers) + margin]
                .map(|it| canvas.middle(it));
        let corners = [low.map(|at| at - 0.7), high.map(|at| at + 0.7)];
        let [width, height] = [0, 1].map(|i| corners[1][i] - corners[0][i]);
        let extent = (abreast as f32 * width).max(size[2].div_ceil(abreast) as f32 * height);
        let usual =
            if geometry.grid().tiles().is_some_and(|it| (it.sides)(Cell::default()).len() == 3) {
                56.0
            } else {
                44.0
            };
        (canvas.pitch, canvas.corners) =
            ((USUAL_SIDE / extent).clamp(12.0, usual).min(LONGEST_SIDE / extent), corners);
        canvas
    }

    pub(super) fn middle(&self, cell: Cell) -> Point {
        let [row, column, layer] = cell.coordinates().map(f64::from);
        self.place(
            self.geometry
                .grid()
                .tiles()
                .map_or([row + layer / 2.0, column + layer / 2.0], |it| it.middle(cell)),
        )
    }

    fn place(&self, [down, across]: [f64; 2]) -> Point {
        [
            (across as f32 - self.corners[0][0]) * self.pitch,
            (down as f32 - self.corners[0][1]) * self.pitch,
        ]
    }

    /// `extras` go on top.
    pub(super) fn draw(
        &self,
        layer: i32,
        look: impl Fn(Cell) -> Look,
        extras: Vec<Item>,
    ) -> Figure {
        let ([rows, columns, _], [more_rows, more_columns]) =
            (self.size.map(|side| side as i64), self.beyond);
        let region = Region {
            at: [-more_rows, -more_columns, layer.into()],
            size: [rows + 2 * more_rows, columns + 2 * more_columns, 1],
        };
        let look =
            |cell: Cell| look(self.geometry.wrapped(cell)).filter(|_| self.geometry.has(cell));
        let mut items = Vec::new();
        for is_faint in [true, false] {
            let cells =
                region.cells().filter(|&cell| (self.geometry.wrapped(cell) != cell) == is_faint);
            let fade = |color| mix(color, PAPER, if is_faint { 0.6 } else { 0.0 });
            items.extend(match self.geometry.grid().tiles() {
                Some(tiles) => self.tiles(tiles, cells, &look, fade),
                None => self.balls(cells, &look, fade),
            });
        }
        items.extend(extras);
        let figure = Figure::new(
            [0, 1]
                .map(|i| ((self.corners[1][i] - self.corners[0][i]) * self.pitch).ceil().max(1.0)),
            items,
        );
        if self.size.iter().product::<usize>() > SHAPED_CELLS / 4 {
            flattened(&figure)
        } else {
            figure
        }
    }

    fn tiles(
        &self,
        tiles: &Tiles,
        cells: impl Iterator<Item = Cell>,
        look: &impl Fn(Cell) -> Look,
        fade: impl Fn(Rgb) -> Rgb,
    ) -> Vec<Item> {
        let (mut faces, mut seams, mut outlines) =
            (BTreeMap::<Rgb, Vec<_>>::new(), Vec::new(), Vec::new());
        for (cell, (color, region)) in cells.filter_map(|cell| Some((cell, look(cell)?))) {
            let sides = (tiles.sides)(cell);
            let corners: Vec<_> =
                sides.iter().map(|side| self.place(tiles.place(side.from))).collect();
            for (index, side) in sides.iter().enumerate() {
                let line = [corners[index], corners[(index + 1) % sides.len()]];
                match look(side.beyond).is_some_and(|(_, other)| other == region) {
                    true => seams.extend((side.beyond > cell).then_some(line)),
                    false => outlines.push(line),
                }
            }
            faces.entry(fade(color)).or_default().push(corners);
        }
        let mut items: Vec<_> =
            faces.into_iter().map(|(color, faces)| Item::Faces { color, faces }).collect();
        items.push(Item::Lines { color: INK, opacity: 0.12, width: 1.0, lines: seams });
        items.push(Item::lines(fade(INK), (self.pitch / 8.0).min(2.0), outlines));
        items
    }

    fn balls(
        &self,
        cells: impl Iterator<Item = Cell>,
        look: &impl Fn(Cell) -> Look,
        fade: impl Fn(Rgb) -> Rgb,
    ) -> Vec<Item> {
        let (mut links, mut balls) = (Vec::new(), Vec::new());
        for (cell, own @ (color, _)) in cells.filter_map(|cell| Some((cell, look(cell)?))) {
            let near = [Cell::new(0, 1), Cell::new(1, 0)].map(|step| cell + step).into_iter();
            let linked = near.filter(|&next| look(next) == Some(own) && color != PAPER);
            links.extend(linked.map(|next| [cell, next].map(|it| self.middle(it))));
            balls.push(Item::Ball {
                color: fade(color),
                middle: self.middle(cell),
                radius: 0.43 * self.pitch,
            });
        }
        [Item::lines(fade(INK), self.pitch / 4.0, links)].into_iter().chain(balls).collect()
    }
}
