//! The cells of a piece.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use crate::boxes::Region;
use crate::limits::{MAX_CELLS, MAX_SIDE};
use crate::{Cell, Error, Grid};

/// A set of cells that is not empty, moved so that its lowest row, column and layer are 0, or as
/// near that as its grid allows. It may be hollow or disconnected.
#[derive(Clone, Debug)]
pub struct Shape {
    grid: Grid,
    size: [usize; 3],
    is_box: bool,
    /// The cells and their colours. A box lists them only when asked.
    listed: OnceLock<(Vec<Cell>, Vec<u8>)>,
}

impl Shape {
    /// A shape of squares or cubes from its cells, in any order and at any offset.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        Self::colored(cells.into_iter().map(|cell| (cell, 0)))
    }

    /// A shape whose cells have colours; 0 is neutral.
    pub fn colored(cells: impl IntoIterator<Item = (Cell, u8)>) -> Result<Self, Error> {
        Self::on_grid(Grid::Square, cells)
    }

    /// The same on any grid.
    pub fn on_grid(grid: Grid, cells: impl IntoIterator<Item = (Cell, u8)>) -> Result<Self, Error> {
        let cells: Vec<_> = cells.into_iter().collect();
        let Some(&(any, _)) = cells.first() else {
            return Err(Error::new("the piece is empty: draw its cells with `#`"));
        };
        let ends = |axis: usize| {
            let along = cells.iter().map(move |(cell, _)| cell.coordinates()[axis]);
            [along.clone().fold(i32::MAX, i32::min), along.fold(i32::MIN, i32::max)]
        };
        let ends = [0, 1, 2].map(ends);
        let sides = ends.map(|[low, high]| (high.abs_diff(low) as usize).saturating_add(1));
        let is_far = grid != Grid::Square
            && ends.as_flattened().iter().any(|at| at.unsigned_abs() > 1 << 29);
        if sides.into_iter().fold(1, usize::saturating_mul) > MAX_CELLS || is_far {
            return Err(Error::new("the piece is past the limit of 4 million cells"));
        }
        let corner = grid.corner(ends.map(|[low, _]| low), any);
        match cells.iter().find(|&&(cell, _)| !grid.has(cell - corner)) {
            Some(&(cell, _)) => Err(Error::off_grid(cell, grid)),
            None => Ok(Self::of_any_size(grid, cells)),
        }
    }

    /// For cells of the grid, such as those of a turned shape. There must be some.
    #[doc(hidden)]
    pub fn of_any_size(grid: Grid, mut cells: Vec<(Cell, u8)>) -> Self {
        cells.sort_unstable();
        cells.dedup_by_key(|(cell, _)| *cell);
        let along = |axis: usize| cells.iter().map(move |(cell, _)| cell.coordinates()[axis]);
        let corner =
            grid.corner([0, 1, 2].map(|axis| along(axis).fold(i32::MAX, i32::min)), cells[0].0);
        let side =
            |axis: usize| along(axis).fold(i32::MIN, i32::max) - corner.coordinates()[axis] + 1;
        let size = [0, 1, 2].map(|axis| side(axis) as usize);
        let is_box = grid == Grid::Square
            && size.iter().product::<usize>() == cells.len()
            && cells.iter().all(|&(_, color)| color == 0);
        let listed = cells.into_iter().map(|(cell, color)| (cell - corner, color)).unzip();
        Self { grid, size, is_box, listed: OnceLock::from(listed) }
    }

    /// A solid box of these rows, columns and layers, each up to a billion. A rectangle has 1 layer.
    pub fn of_box(size: [usize; 3]) -> Result<Self, Error> {
        if !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(Error::new(format!("each side must be from 1 to {MAX_SIDE}")));
        }
        Ok(Self { grid: Grid::Square, size, is_box: true, listed: OnceLock::new() })
    }

    /// The kind of its cells.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The lowest row, column and layer that it has.
    #[doc(hidden)]
    pub fn low(&self) -> Cell {
        let low = |axis: usize| self.cells().iter().map(|cell| cell.coordinates()[axis]).min();
        if self.grid == Grid::Square {
            Cell::default()
        } else {
            [0, 1, 2].map(|axis| low(axis).unwrap_or(0)).into()
        }
    }

    /// The cells, in reading order; none for a box of more than 4 million.
    pub fn cells(&self) -> &[Cell] {
        &self.listed().0
    }

    /// The colour of each of [`Self::cells`].
    pub fn colors(&self) -> &[u8] {
        &self.listed().1
    }

    /// The rows, columns and layers of the box round the shape.
    pub fn size(&self) -> [usize; 3] {
        self.size
    }

    /// Whether it fills the box round it, and has no colour.
    #[doc(hidden)]
    pub fn is_box(&self) -> bool {
        self.is_box
    }

    /// The number of its cells.
    #[doc(hidden)]
    pub fn volume(&self) -> u128 {
        if self.is_box { Region::of_size(self.size).volume() } else { self.cells().len() as u128 }
    }

    #[inline]
    fn listed(&self) -> &(Vec<Cell>, Vec<u8>) {
        self.listed.get_or_init(|| match self.volume() {
            volume if volume > MAX_CELLS as u128 => Default::default(),
            volume => (Region::of_size(self.size).cells().collect(), vec![0; volume as usize]),
        })
    }
}

impl Ord for Shape {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.listed(), self.size, self.grid as u8).cmp(&(
            other.listed(),
            other.size,
            other.grid as u8,
        ))
    }
}

impl PartialOrd for Shape {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        (self.grid, self.size, self.is_box) == (other.grid, other.size, other.is_box)
            && (self.is_box || self.listed() == other.listed())
    }
}

impl Eq for Shape {}

impl Hash for Shape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, (!self.is_box).then(|| self.listed())).hash(state);
    }
}
