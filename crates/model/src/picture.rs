//! The lines that a stack of sheets shows.

use serde::{Deserialize, Serialize};

use crate::{Board, Cell, Error};

/// Which edge of a cell is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Side {
    /// The edge above the cell, drawn as `_`.
    Top,
    /// The edge to the left of the cell, drawn as `|`.
    Left,
}

/// An edge of the grid. Those along the bottom and the right belong to the cells just outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Edge {
    cell: Cell,
    side: Side,
}

impl Edge {
    /// The edge on this side of a cell.
    #[inline]
    pub const fn new(cell: Cell, side: Side) -> Self {
        Self { cell, side }
    }

    /// The cell below or to the right of the edge.
    pub const fn cell(self) -> Cell {
        self.cell
    }

    /// Which edge of that cell it is.
    pub const fn side(self) -> Side {
        self.side
    }
}

/// A flat grid in which each edge is drawn or blank.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    rows: usize,
    columns: usize,
    drawn: Vec<bool>,
}

impl Picture {
    /// A picture with no lines.
    pub fn blank(rows: usize, columns: usize) -> Result<Self, Error> {
        Board::open(rows, columns)?;
        Ok(Self { rows, columns, drawn: vec![false; 2 * (rows + 1) * (columns + 1)] })
    }

    /// The number of rows of cells.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns of cells.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether an edge is drawn. None is outside the grid.
    #[inline]
    pub fn is_drawn(&self, edge: Edge) -> bool {
        self.index(edge).is_some_and(|index| self.drawn[index])
    }

    /// Draws or erases an edge of the grid.
    #[inline]
    pub fn set_drawn(&mut self, edge: Edge, drawn: bool) -> Result<(), Error> {
        // A copy, as borrowing `edge` for the message slows the readers.
        let cell = edge.cell;
        let outside = move || Error::new(format!("an edge of cell {cell} is outside the grid"));
        let index = self.index(edge).ok_or_else(outside)?;
        self.drawn[index] = drawn;
        Ok(())
    }

    /// The drawing as text: one more row than the grid, each of `2 * columns + 1` characters.
    pub fn to_rows(&self) -> Vec<String> {
        let stroke = |line: i32, at: i32| match at % 2 {
            0 if self.is_drawn(Edge::new(Cell::new(line - 1, at / 2), Side::Left)) => '|',
            1 if self.is_drawn(Edge::new(Cell::new(line, at / 2), Side::Top)) => '_',
            _ => ' ',
        };
        let width = 2 * self.columns as i32 + 1;
        (0..=self.rows as i32).map(|line| (0..width).map(|at| stroke(line, at)).collect()).collect()
    }

    #[inline]
    fn index(&self, edge: Edge) -> Option<usize> {
        let (row, column) = (edge.cell.row() as usize, edge.cell.column() as usize);
        let inside = match edge.side {
            Side::Top => row <= self.rows && column < self.columns,
            Side::Left => row < self.rows && column <= self.columns,
        };
        (inside && edge.cell.layer() == 0)
            .then(|| 2 * (row * (self.columns + 1) + column) + edge.side as usize)
    }
}
