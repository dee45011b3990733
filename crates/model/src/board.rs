//! The grid that pieces go on.

use crate::{Cell, Error, Subject, limits::MAX_CELLS};

/// What a cell of a board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// `#`: an obstacle.
    Blocked,
    /// `.`: a free cell, which a tiling must cover.
    Free,
    /// `?`: a free cell that a tiling may leave uncovered.
    Optional,
}

/// A box of marked cells: flat, or 3D when it has several layers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: [usize; 3],
    marks: Vec<Mark>,
    /// Empty until a cell is coloured.
    colors: Vec<u8>,
}

impl Board {
    /// An empty flat board.
    pub fn open(rows: usize, columns: usize) -> Result<Self, Error> {
        Self::open_box(rows, columns, 1)
    }

    /// An empty 3D board.
    pub fn open_box(rows: usize, columns: usize, layers: usize) -> Result<Self, Error> {
        let refuse = |cause: &str| {
            let depth = if layers == 1 { String::new() } else { format!("x{layers}") };
            let message = format!("a grid of {rows}x{columns}{depth} {cause}");
            Err(Error::about(Subject::Key("board"), message))
        };
        match rows.saturating_mul(columns).saturating_mul(layers) {
            0 => refuse("has no cells"),
            cells @ ..=MAX_CELLS => Ok(Self {
                size: [rows, columns, layers],
                marks: vec![Mark::Free; cells],
                colors: Vec::new(),
            }),
            _ => refuse("is past the limit of 4 million cells"),
        }
    }

    /// A flat board from rows of `#`, `.` and `?`.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        let width = rows.first().map_or(0, |row| row.as_ref().chars().count());
        let mut board = Self::open(rows.len(), width)?;
        for (row, text) in rows.iter().map(AsRef::as_ref).enumerate() {
            let length = text.chars().count();
            if length != width {
                return Err(Error::new(format!("row {row} has {length} cells, and row 0 {width}")));
            }
            for (column, mark) in text.chars().enumerate() {
                board.marks[row * width + column] = match mark {
                    '#' => Mark::Blocked,
                    '.' => Mark::Free,
                    '?' => Mark::Optional,
                    _ => {
                        let message = format!("unknown mark {mark:?} at [{row}, {column}]");
                        return Err(Error::new(message));
                    }
                };
            }
        }
        Ok(board)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.size[0]
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.size[1]
    }

    /// The number of layers: 1 for a flat board.
    pub fn layers(&self) -> usize {
        self.size[2]
    }

    /// The mark of a cell. Everything outside the board is blocked.
    #[inline]
    pub fn mark(&self, cell: Cell) -> Mark {
        self.index(cell).map_or(Mark::Blocked, |index| self.marks[index])
    }

    /// Marks a cell of the board.
    pub fn set_mark(&mut self, cell: Cell, mark: Mark) -> Result<(), Error> {
        let index = self.index_or_error(cell)?;
        self.marks[index] = mark;
        Ok(())
    }

    /// The colour of a cell: 0 is neutral.
    #[inline]
    pub fn color(&self, cell: Cell) -> u8 {
        self.index(cell).and_then(|index| self.colors.get(index)).map_or(0, |&color| color)
    }

    /// Colours a cell of the board.
    pub fn set_color(&mut self, cell: Cell, color: u8) -> Result<(), Error> {
        let index = self.index_or_error(cell)?;
        if color != 0 || self.has_colors() {
            self.colors.resize(self.marks.len(), 0);
            self.colors[index] = color;
        }
        Ok(())
    }

    /// The cells that are not blocked, in reading order.
    pub fn free_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let marked = self.cells().zip(&self.marks);
        marked.filter_map(|(cell, &mark)| (mark != Mark::Blocked).then_some(cell))
    }

    fn index_or_error(&self, cell: Cell) -> Result<usize, Error> {
        self.index(cell).ok_or_else(|| Error::new(format!("cell {cell} is outside the board")))
    }
}

#[doc(hidden)]
impl Board {
    /// Rows, columns and layers.
    pub fn size(&self) -> [usize; 3] {
        self.size
    }

    pub fn volume(&self) -> usize {
        self.marks.len()
    }

    pub fn is_3d(&self) -> bool {
        self.layers() > 1
    }

    pub fn has_colors(&self) -> bool {
        !self.colors.is_empty()
    }

    /// Every cell of the box, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [rows, columns, layers] = self.size.map(|side| side as i32);
        (0..layers).flat_map(move |layer| {
            (0..rows).flat_map(move |row| (0..columns).map(move |c| Cell::in_layer(row, c, layer)))
        })
    }

    /// The place of a cell among [`Self::cells`].
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let [row, column, layer] = cell.coordinates().map(|at| at as usize);
        let [rows, columns, layers] = self.size;
        (row < rows && column < columns && layer < layers)
            .then(|| (layer * rows + row) * columns + column)
    }
}
