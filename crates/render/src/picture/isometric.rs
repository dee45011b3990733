//! Cubes, prisms or balls seen from above one corner: columns run down to the right, rows down to the
//! left, and layers up.
//!
//! Each cell is painted after those of lower layers, and after those whose middles lie further back.

use std::collections::HashMap;

use tilewright_model::grid::Tiles;
use tilewright_model::{Cell, Grid};

use super::figure::{Figure, Item, Point};
use crate::palette::{INK, Rgb, mix};
use crate::scene::{Fill, Scene, cells_of};

const MOST_CELLS: usize = 200_000;
const MOST_FACES: usize = 12_000;
const UP: Cell = Cell::in_layer(0, 0, 1);
/// A ball of width 1 in this projection.
const BALL_RADIUS: f64 = 0.61;

/// What each solid cell belongs to, and its colour.
pub(super) type Solids = HashMap<Cell, (u32, Rgb)>;

/// The placed pieces, or the free cells if there are none; nothing if that would be a blur.
pub(super) fn view(scene: &Scene) -> Option<Figure> {
    let solid = |cell: Cell| match scene.fill(cell) {
        Fill::Piece(copy) => Some((cell, (copy, scene.cell_color(cell)))),
        Fill::Empty | Fill::Optional => {
            scene.copies.is_empty().then(|| (cell, (0, scene.cell_color(cell))))
        }
        Fill::Outside | Fill::Blocked => None,
    };
    let solids: Solids = cells_of(scene.size).filter_map(solid).take(MOST_CELLS + 1).collect();
    let grid = scene.geometry.grid();
    let camera =
        Camera::on(grid, solids.keys().copied(), 480.0).filter(|_| solids.len() <= MOST_CELLS)?;
    camera.view(&solids)
}

/// A scale and a frame, which several views may share.
pub(super) struct Camera {
    grid: Grid,
    unit: f64,
    /// The top left and the bottom right, before scaling.
    corners: [[f64; 2]; 2],
}

/// Down, across and up, onto the page.
fn project([down, across, up]: [f64; 3]) -> [f64; 2] {
    [(across - down) * 3f64.sqrt() / 2.0, (down + across) / 2.0 - up]
}

fn middle(grid: Grid, cell: Cell) -> [f64; 3] {
    let [row, column, layer] = cell.coordinates().map(f64::from);
    match grid.tiles().map(|tiles| tiles.middle(cell)) {
        Some([down, across]) => [down, across, layer + 0.5],
        None => [row + layer / 2.0, column + layer / 2.0, layer / 2f64.sqrt()],
    }
}

/// A face's corners, in a tile's own numbers and by level.
type Corners = Vec<[i32; 3]>;

impl Camera {
    /// One that has all these cells in view, about so many pixels high.
    pub(super) fn on(grid: Grid, cells: impl Iterator<Item = Cell>, height: f64) -> Option<Self> {
        let ends = cells
            .map(|cell| project(middle(grid, cell)))
            .map(|at| [at.map(|it| it - 1.05), at.map(|it| it + 1.05)]);
        let corners @ [low, high] = ends.reduce(|[low, high], [from, to]| {
            [[0, 1].map(|i| low[i].min(from[i])), [0, 1].map(|i| high[i].max(to[i]))]
        })?;
        let unit = (height / (high[1] - low[1]).max((high[0] - low[0]) / 2.0)).min(40.0);
        (unit >= 4.0 && grid.unit() == 1).then_some(Self { grid, unit, corners })
    }

    /// Where the middle of a cell is on the page.
    pub(super) fn middle(&self, cell: Cell) -> Point {
        self.place(middle(self.grid, cell))
    }

    fn place(&self, at: [f64; 3]) -> Point {
        [0, 1].map(|i| ((project(at)[i] - self.corners[0][i]) * self.unit) as f32)
    }

    pub(super) fn view(&self, solids: &Solids) -> Option<Figure> {
        let mut cells: Vec<_> =
            solids.keys().map(|&cell| (cell, middle(self.grid, cell))).collect();
        let depth = |&(cell, [down, across, up]): &(Cell, [f64; 3])| match self.grid {
            Grid::Balls => (0, down + across + up, cell),
            _ => (cell.layer(), down + across, cell),
        };
        cells.sort_by(|a, b| depth(a).partial_cmp(&depth(b)).expect("places are finite"));
        let cells = cells.into_iter().map(|(cell, _)| cell);
        let ball = |cell| Item::Ball {
            color: solids[&cell].1,
            middle: self.middle(cell),
            radius: (BALL_RADIUS * self.unit) as f32,
        };
        let items = match self.grid.tiles() {
            Some(tiles) => self.prisms(tiles, solids, cells)?,
            None => (solids.len() <= MOST_FACES).then(|| cells.map(ball).collect())?,
        };
        let size =
            [0, 1].map(|i| ((self.corners[1][i] - self.corners[0][i]) * self.unit).ceil() as f32);
        Some(Figure::new(size, items))
    }

    fn prisms(
        &self,
        tiles: &Tiles,
        solids: &Solids,
        cells: impl Iterator<Item = Cell>,
    ) -> Option<Vec<Item>> {
        let faces: Vec<_> = cells
            .flat_map(|cell| faces_in_view(tiles, solids, cell))
            .take(MOST_FACES + 1)
            .collect();
        let edges = |corners: &Corners| {
            Vec::from_iter(
                (0..corners.len()).map(|i| [corners[i], corners[(i + 1) % corners.len()]]),
            )
        };
        // An edge is only a seam where a piece goes on in the same plane.
        let all = faces.iter().flat_map(|(cell, way, corners)| {
            edges(corners).into_iter().map(|edge| (solids[cell].0, *way, edge))
        });
        let all: std::collections::HashSet<_> = all.collect();
        let place = |[down, across, level]: [i32; 3]| {
            let [down, across] = tiles.place([down, across]);
            self.place([down, across, level.into()])
        };
        let mut items = Vec::new();
        for (cell, way, corners) in &faces {
            let (owner, color) = solids[cell];
            let [down, across] = tiles.place(*way);
            let shade = if *way == [0; 2] {
                0.0
            } else {
                0.19 + 0.07 * (across + down) / down.hypot(across)
            };
            let color = mix(color, INK, shade as f32);
            let (seams, outline): (Vec<_>, Vec<_>) = edges(corners)
                .into_iter()
                .partition(|&[a, b]| all.contains(&(owner, *way, [b, a])));
            let lines =
                |edges: Vec<[[i32; 3]; 2]>| edges.into_iter().map(|ends| ends.map(place)).collect();
            items.push(Item::face(color, Vec::from_iter(corners.iter().copied().map(place))));
            items.push(Item::lines(mix(color, INK, 0.12), 1.0, lines(seams)));
            items.push(Item::lines(INK, (self.unit as f32 / 20.0).max(0.8), lines(outline)));
        }
        (faces.len() <= MOST_FACES).then_some(items)
    }
}

/// Those of a cell that face the reader and touch no other. A side has the way that its foot runs.
fn faces_in_view(tiles: &Tiles, solids: &Solids, cell: Cell) -> Vec<(Cell, [i32; 2], Corners)> {
    let (sides, mut faces) = ((tiles.sides)(cell), Vec::new());
    let at = |[down, across]: [i32; 2], up: i32| [down, across, cell.layer() + up];
    for (side, next) in sides.iter().zip(sides.iter().cycle().skip(1)) {
        let way = [0, 1].map(|i| next.from[i] - side.from[i]);
        let [down, across] = tiles.place(way);
        if down > across && !solids.contains_key(&side.beyond) {
            faces.push((
                cell,
                way,
                vec![at(side.from, 0), at(next.from, 0), at(next.from, 1), at(side.from, 1)],
            ));
        }
    }
    if !solids.contains_key(&(cell + UP)) {
        faces.push((cell, [0; 2], sides.iter().map(|side| at(side.from, 1)).collect()));
    }
    faces
}
