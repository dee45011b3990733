//! The cells of a piece.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use crate::boxes::Region;
use crate::limits::{MAX_CELLS, MAX_SIDE};
use crate::{Board, Cell, Error, Mark};

/// A set of cells that is not empty, moved so that its lowest row, column and layer are 0.
/// It may be hollow or disconnected.
#[derive(Clone, Debug)]
pub struct Shape {
    size: [usize; 3],
    is_box: bool,
    /// The cells and their colours. A box lists them only when asked.
    listed: OnceLock<(Vec<Cell>, Vec<u8>)>,
}

impl Shape {
    /// A shape from its cells, in any order and at any offset.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        Self::colored(cells.into_iter().map(|cell| (cell, 0)))
    }

    /// A shape whose cells have colours; 0 is neutral.
    pub fn colored(cells: impl IntoIterator<Item = (Cell, u8)>) -> Result<Self, Error> {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup_by_key(|(cell, _)| *cell);
        let Some(&(first, _)) = cells.first() else {
            return Err(Error::new("the piece is empty: draw its cells with `#`"));
        };
        let (mut low, mut size) = (first.coordinates(), [0; 3]);
        for (axis, low) in low.iter_mut().enumerate() {
            let along = cells.iter().map(|(cell, _)| cell.coordinates()[axis]);
            *low = along.clone().fold(*low, i32::min);
            let side = along.fold(*low, i32::max).abs_diff(*low) as usize;
            size[axis] = side.saturating_add(1);
        }
        let volume = size.into_iter().fold(1, usize::saturating_mul);
        if volume > MAX_CELLS {
            return Err(Error::new("the piece is past the limit of 4 million cells"));
        }
        let is_box = volume == cells.len() && cells.iter().all(|&(_, color)| color == 0);
        let listed = cells.into_iter().map(|(cell, color)| (cell - low.into(), color)).unzip();
        Ok(Self { size, is_box, listed: OnceLock::from(listed) })
    }

    /// A solid box of these rows, columns and layers, each up to a billion. A rectangle has 1 layer.
    pub fn of_box(size: [usize; 3]) -> Result<Self, Error> {
        if !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(Error::new(format!("each side must be from 1 to {MAX_SIDE}")));
        }
        Ok(Self { size, is_box: true, listed: OnceLock::new() })
    }

    /// A flat shape from rows of `#` (the piece) and `.`.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        let drawing = Board::from_rows(rows)?;
        if let Some(cell) = drawing.cells().find(|&cell| drawing.mark(cell) == Mark::Optional) {
            return Err(Error::new(format!("unknown mark '?' at {cell} of a piece")));
        }
        Self::new(drawing.cells().filter(|&cell| drawing.mark(cell) == Mark::Blocked))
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
        (self.listed(), self.size).cmp(&(other.listed(), other.size))
    }
}

impl PartialOrd for Shape {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.is_box) == (other.size, other.is_box)
            && (self.is_box || self.listed() == other.listed())
    }
}

impl Eq for Shape {}

impl Hash for Shape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, (!self.is_box).then(|| self.listed())).hash(state);
    }
}
