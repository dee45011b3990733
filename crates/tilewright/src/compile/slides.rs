//! The pieces of an instance as bodies that slide.

use foldhash::HashMap;
use num_integer::gcd;
use tilewright_engine::apart::{Axis, Body, Slides, Tooth};
use tilewright_model::grid::Tiles;

use super::placements::Compiled;
use crate::{Cell, Mark, Puzzle, Shape};

/// The cells of the container, in reading order.
pub(crate) fn walls(puzzle: &Puzzle) -> Vec<Cell> {
    let board = puzzle.board();
    let is_wall = |&cell: &Cell| board.geometry().has(cell) && board.mark(cell) == Mark::Blocked;
    board.cells().take_while(|_| puzzle.walls() == Some(true)).filter(is_wall).collect()
}

/// The body of each compiled placement, and then that of each pin; and the piece of each.
pub(crate) fn bodies(
    puzzle: &Puzzle,
    compiled: &Compiled,
    tiles: &Tiles,
) -> (Slides, Vec<Body>, Vec<usize>) {
    let mut shapes: Vec<Shape> = compiled.forms.iter().map(|form| form.shape.clone()).collect();
    let (mut bodies, mut pieces) = (Vec::new(), Vec::new());
    let body = |form: usize, shape: &Shape, first: Cell| Body {
        form: form as u32,
        at: (first - shape.cells()[0]).coordinates(),
    };
    for number in compiled.instance.placement_numbers() {
        let (form, first) =
            (compiled.form(number), compiled.cells[compiled.instance.sites[number][0] as usize]);
        bodies.push(body(form, &shapes[form], first));
        pieces.push(compiled.forms[form].piece);
    }
    for pin in &compiled.pins {
        let shape = Shape::of_any_size(
            puzzle.board().grid(),
            pin.cells().iter().map(|&cell| (cell, 0)).collect(),
        );
        bodies.push(body(shapes.len(), &shape, pin.cells()[0]));
        pieces.extend(puzzle.pieces().iter().position(|piece| piece.name() == pin.piece()));
        shapes.push(shape);
    }
    let mut rails: Vec<_> = tiles
        .slides
        .iter()
        .map(|&[rows, columns]| Rail::Within(tiles, Cell::new(rows, columns)))
        .collect();
    if !puzzle.in_plane() {
        rails.insert(0, Rail::Through);
    }
    let mut known = vec![HashMap::default(); rails.len()];
    let teeth = |cells| {
        Vec::from_iter(rails.iter().zip(&mut known).map(|(rail, known)| rail.teeth(cells, known)))
    };
    let walls = Some(walls(puzzle)).filter(|cells| !cells.is_empty());
    let slides = Slides {
        axes: rails.iter().map(Rail::axis).collect(),
        teeth: shapes.iter().map(Shape::cells).chain(walls.as_deref()).map(teeth).collect(),
        walls: walls.is_some().then_some(shapes.len() as u32),
    };
    (slides, bodies, pieces)
}

/// A way to slide.
enum Rail<'a> {
    /// Across the layers: each tile is a line.
    Through,
    /// By this step within a layer: the lines are the bands between the tiles' corners.
    Within(&'a Tiles, Cell),
}

impl Rail<'_> {
    fn axis(&self) -> Axis {
        match *self {
            Self::Through => Axis { step: [0, 0, 1], factors: [[1, 0, 0], [0, 1, 0], [0, 0, 1]] },
            Self::Within(tiles, step) => {
                // The factors follow from what two shifts that every grid has do to a tile's first tooth.
                let tooth = |rows, columns| Self::of_tile(tiles, step, Cell::new(rows, columns))[0];
                let [origin, down, across] = [tooth(0, 0), tooth(2, 0), tooth(0, 2)];
                let factors =
                    |i: usize| [(down[i] - origin[i]) / 2, (across[i] - origin[i]) / 2, 0];
                Axis { step: step.coordinates(), factors: [[0, 0, 1], factors(1), factors(2)] }
            }
        }
    }

    /// `known` has the teeth of the first layer's tiles.
    fn teeth(&self, cells: &[Cell], known: &mut HashMap<Cell, Vec<[i32; 3]>>) -> Vec<Tooth> {
        let mut teeth = Vec::<Tooth>::with_capacity(cells.len());
        for &cell in cells {
            let Self::Within(tiles, step) = *self else {
                teeth.push(cell.coordinates().into());
                continue;
            };
            let tile = Cell::new(cell.row(), cell.column());
            let own = known.entry(tile).or_insert_with(|| Self::of_tile(tiles, step, tile));
            teeth.extend(
                own.iter().map(|&[_, band, place]| Tooth::from([cell.layer(), band, place])),
            );
        }
        teeth.sort_unstable();
        teeth
    }

    fn of_tile(tiles: &Tiles, step: Cell, cell: Cell) -> Vec<[i32; 3]> {
        let corner = |cell| (tiles.sides)(cell)[0].from;
        let way = [0, 1].map(|i| corner(step)[i] - corner(Cell::default())[i]);
        let [down, across] = way.map(|by| by / gcd(way[0], way[1]));
        let corners = (tiles.sides)(cell).into_iter().map(|side| side.from);
        let place = corners
            .clone()
            .map(|[y, x]| tiles.metric[0] * down * y + tiles.metric[1] * across * x)
            .sum();
        let bands = corners.map(|[y, x]| across * y - down * x);
        let (first, end) = (bands.clone().min().unwrap_or(0), bands.max().unwrap_or(0));
        (first..end).map(|band| [cell.layer(), band, place]).collect()
    }
}
