//! A piece with its clearance.
//!
//! Each tile is shrunk, which opens a strip at each of its sides and a gap at each of its corners.
//! Such a *patch* belongs to the piece only if all the tiles round it do. The same goes for the
//! gaps between layers. So cells that meet only in an edge are separated, and every edge of the
//! surface has exactly two faces.

use std::collections::{BTreeMap, BTreeSet};

use tilewright_model::Cell;
use tilewright_model::boxes::AXES;
use tilewright_model::grid::Tiles;

/// A tile in the first layer, and one of its corners.
type Corner = (Cell, [i32; 2]);
/// Clockwise from above.
type Patch = Vec<Corner>;

pub(super) struct Body {
    /// Across, down the page, and up.
    pub points: Vec<[f64; 3]>,
    /// Anticlockwise from outside, once the page is turned to have its y upwards.
    pub triangles: Vec<[usize; 3]>,
    /// Its closed outlines, if it has one layer.
    pub outlines: Option<Vec<Vec<[f64; 2]>>>,
}

fn patches(tiles: &Tiles, cells: &BTreeSet<Cell>) -> BTreeSet<Patch> {
    let mut patches = BTreeSet::new();
    for &cell in cells {
        let sides = (tiles.sides)(cell);
        patches.insert(sides.iter().map(|side| (cell, side.from)).collect());
        for (side, next) in sides.iter().zip(sides.iter().cycle().skip(1)) {
            let (corner, other) = (side.from, side.beyond);
            if other > cell && cells.contains(&other) {
                patches.insert(vec![
                    (cell, next.from),
                    (cell, corner),
                    (other, corner),
                    (other, next.from),
                ]);
            }
            let onwards = |&tile: &Cell| {
                (tiles.sides)(tile)
                    .iter()
                    .find(|it| it.from == corner)
                    .map(|it| it.beyond)
                    .filter(|&it| it != cell)
            };
            let round: Vec<_> = std::iter::successors(Some(cell), onwards).collect();
            if round.iter().all(|tile| *tile >= cell && cells.contains(tile)) {
                patches.insert(round.into_iter().rev().map(|tile| (tile, corner)).collect());
            }
        }
    }
    patches
}

/// The corner that follows each on the rim of some patches.
fn rim(patches: &BTreeSet<Patch>) -> BTreeMap<Corner, Corner> {
    let edges = patches
        .iter()
        .flat_map(|patch| patch.iter().copied().zip(patch.iter().copied().cycle().skip(1)));
    let edges = BTreeSet::from_iter(edges);
    edges.iter().copied().filter(|&(from, to)| !edges.contains(&(to, from))).collect()
}

impl Body {
    /// A cell is `scale` large, and the grid starts at `origin`. The surface lies `inset` within the cells'.
    pub fn new(
        tiles: &Tiles,
        cells: &[Cell],
        scale: [f64; 3],
        origin: [f64; 3],
        inset: f64,
    ) -> Self {
        let place = |(cell, corner): Corner| {
            let corners: Vec<_> = (tiles.sides)(cell).iter().map(|side| side.from).collect();
            let (at, count) =
                (corners.iter().position(|&it| it == corner).unwrap_or(0), corners.len());
            let [before, own, after] = [at + count - 1, at, at + 1].map(|index| {
                let [down, across] = tiles.place(corners[index % count]);
                [origin[0] + across * scale[0], origin[1] + down * scale[1]]
            });
            let [a, b] = [before, after].map(|end| {
                [0, 1].map(|i| (end[i] - own[i]) / (end[0] - own[0]).hypot(end[1] - own[1]))
            });
            let sine = (a[0] * b[1] - a[1] * b[0]).abs();
            [0, 1].map(|i| own[i] + (a[i] + b[i]) * inset / sine)
        };
        let mut layers = BTreeMap::<i32, BTreeSet<Cell>>::new();
        for cell in cells {
            layers.entry(cell.layer()).or_default().insert(Cell::new(cell.row(), cell.column()));
        }
        let (mut numbers, mut points, mut triangles) = (BTreeMap::new(), Vec::new(), Vec::new());
        // Each layer has two levels: its bottom and its top.
        let mut face = |corners: Vec<(Corner, i32)>| {
            let number = |(corner, level): (Corner, i32)| {
                *numbers.entry((corner, level)).or_insert_with(|| {
                    let ([x, y], is_top) = (place(corner), level & 1);
                    points.push([
                        x,
                        y,
                        origin[2]
                            + f64::from(level.div_euclid(2) + is_top) * scale[2]
                            + f64::from(1 - 2 * is_top) * inset,
                    ]);
                    points.len() - 1
                })
            };
            let corners: Vec<_> = corners.into_iter().map(number).collect();
            triangles.extend(corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]));
        };
        let shared = |layer: i32| {
            layers
                .get(&layer)
                .zip(layers.get(&(layer + 1)))
                .map(|(lower, upper)| patches(tiles, &(lower & upper)))
        };
        let mut last_rim = BTreeMap::new();
        for (&layer, cells) in &layers {
            let (own, bottom) = (patches(tiles, cells), 2 * layer);
            let [below, above] = [layer - 1, layer].map(|layer| shared(layer).unwrap_or_default());
            own.difference(&below)
                .for_each(|patch| face(patch.iter().map(|&it| (it, bottom)).collect()));
            own.difference(&above)
                .for_each(|patch| face(patch.iter().rev().map(|&it| (it, bottom + 1)).collect()));
            last_rim = rim(&own);
            for (rim, level) in [(&last_rim, bottom), (&rim(&above), bottom + 1)] {
                rim.iter().for_each(|(&a, &b)| {
                    face(vec![(a, level), (a, level + 1), (b, level + 1), (b, level)])
                });
            }
        }
        Self { points, triangles, outlines: (layers.len() == 1).then(|| loops(last_rim, place)) }
    }

    /// Reflects it in the top edge of the page.
    pub fn mirror(&mut self) {
        self.points.iter_mut().for_each(|point| point[1] = -point[1]);
        self.triangles.iter_mut().for_each(|corners| corners.reverse());
        for corners in self.outlines.iter_mut().flatten() {
            corners.iter_mut().for_each(|corner| corner[1] = -corner[1]);
            corners.reverse();
        }
    }

    /// The lowest and the highest corner of its box.
    pub fn extent(&self) -> [[f64; 3]; 2] {
        let along = |axis: usize| self.points.iter().map(move |point| point[axis]);
        [
            AXES.map(|axis| along(axis).fold(f64::MAX, f64::min)),
            AXES.map(|axis| along(axis).fold(f64::MIN, f64::max)),
        ]
    }
}

/// Without the corners at which they run straight on.
fn loops(
    mut rim: BTreeMap<Corner, Corner>,
    place: impl Fn(Corner) -> [f64; 2],
) -> Vec<Vec<[f64; 2]>> {
    let mut loops = Vec::new();
    while let Some((_, second)) = rim.pop_first() {
        let all: Vec<_> =
            std::iter::successors(Some(second), |corner| rim.remove(corner)).map(&place).collect();
        let bends = |&at: &usize| {
            let [a, b] = [at + all.len() - 1, at + 1]
                .map(|other| [0, 1].map(|i| all[other % all.len()][i] - all[at][i]));
            (a[0] * b[1] - a[1] * b[0]).abs() > 1e-3 * a[0].hypot(a[1]) * b[0].hypot(b[1])
        };
        loops.push((0..all.len()).filter(bends).map(|at| all[at]).collect());
    }
    loops
}
