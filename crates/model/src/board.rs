//! The cells that pieces go on.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::boxes::Region;
use crate::grid::Geometry;
use crate::limits::{MAX_CELLS, MAX_OBSTACLES, MAX_SIDE, MAX_VALUE};
use crate::{Cell, Error, Grid, Shape, Subject, Wrap, millionths, weight_of};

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
    grid: Grid,
    /// Whether it has the hexagons whose row and column have an odd sum.
    is_odd: bool,
    wrap: Option<Wrap>,
    /// Empty past 4 million cells.
    marks: Vec<Mark>,
    /// Only those of a board with no marks.
    obstacles: Vec<Region>,
    /// Empty until a cell is coloured.
    colors: Vec<u8>,
    /// Empty until a cell has a value.
    values: Vec<u32>,
    labels: BTreeMap<Cell, String>,
    /// In millionths.
    max_weight: Option<u64>,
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
            cells @ ..=MAX_CELLS => {
                Ok(Self::of_marks([rows, columns, layers], vec![Mark::Free; cells]))
            }
            _ => refuse("is past the limit of 4 million cells"),
        }
    }

    /// An empty board of these rows, columns and layers, each up to a billion.
    ///
    /// Past 4 million cells it is a board for boxes alone: it has obstacles, and no marks or colours.
    pub fn of_size(size: [usize; 3]) -> Result<Self, Error> {
        if Region::of_size(size.map(|side| side.min(MAX_SIDE))).volume() <= MAX_CELLS as u128 {
            return Self::open_box(size[0], size[1], size[2]);
        }
        Self::for_boxes(size)
    }

    /// The same with no marks, however small it is.
    pub(crate) fn for_boxes(size: [usize; 3]) -> Result<Self, Error> {
        if size.iter().any(|&side| side > MAX_SIDE) {
            let message = format!("a side of the board is past the limit of {MAX_SIDE}");
            return Err(Error::about(Subject::Key("board"), message));
        }
        Ok(Self::of_marks(size, Vec::new()))
    }

    /// An empty board of so many rows, cells in a row, and layers. Its first cell is `[0, 0]`.
    /// On the two grids of cut cubes the numbers are those of cubes.
    pub fn open_on(grid: Grid, size: [usize; 3]) -> Result<Self, Error> {
        let [rows, columns, layers] = size.map(|side| side.saturating_mul(grid.unit() as usize));
        let columns = columns.saturating_mul(if grid == Grid::Hex { 2 } else { 1 });
        let mut board = Self { grid, ..Self::open_box(rows, columns, layers)? };
        if grid != Grid::Square {
            let off_grid = board.cells().zip(&mut board.marks).filter(|&(cell, _)| !grid.has(cell));
            off_grid.for_each(|(_, mark)| *mark = Mark::Blocked);
        }
        Ok(board)
    }

    /// The board whose free cells are these. Its box starts at 0 on each axis.
    pub fn of_cells(grid: Grid, cells: &[Cell]) -> Result<Self, Error> {
        let side = |axis: usize| {
            cells.iter().map(|cell| cell.coordinates()[axis].max(0) as usize + 1).max()
        };
        let [rows, columns, layers] = [0, 1, 2].map(|axis| side(axis).unwrap_or(0));
        let mut board = Self::open_box(rows, columns, layers)?;
        board.marks.fill(Mark::Blocked);
        cells.iter().try_for_each(|&cell| board.set_mark(cell, Mark::Free))?;
        board.with_grid(grid)
    }

    /// Takes the free cells for those of another grid.
    pub fn with_grid(self, grid: Grid) -> Result<Self, Error> {
        if grid == self.grid {
            return Ok(self);
        }
        let is_odd = grid == Grid::Hex && self.free_cells().next().is_some_and(|it| !grid.has(it));
        let board = Self { grid, is_odd, ..self };
        let (geometry, wrap) = (board.geometry(), board.wrap);
        if let Some(cell) = board.free_cells().find(|&cell| !geometry.has(cell)) {
            return Err(Error::off_grid(cell, grid));
        }
        board.with_wrap(wrap)
    }

    /// Joins two or four edges.
    pub fn with_wrap(self, wrap: impl Into<Option<Wrap>>) -> Result<Self, Error> {
        let board = Self { wrap: wrap.into(), ..self };
        let refuse = |message: String| Err(Error::about(Subject::Key("board"), message));
        if !board.is_drawn() && (board.wrap.is_some() || board.grid != Grid::Square) {
            return refuse("such a board is past the limit of 4 million cells".to_owned());
        }
        let [rows, columns] = board.geometry().periods;
        for (round, side, noun) in
            [(Cell::new(rows, 0), rows, "rows"), (Cell::new(0, columns), columns, "columns")]
        {
            if !board.grid.is_shift(round) {
                let (grid, step) = (board.grid.name(), board.grid.unit());
                let step = if board.grid.is_shift(Cell::new(step, 0)) { step } else { 2 * step };
                return refuse(format!(
                    "on the {grid} grid, joined edges meet only if the {noun} are a multiple of {step}, and there are {side}"
                ));
            }
        }
        Ok(board)
    }

    /// Caps what the [weights](crate::Piece::with_weight) of the pieces on it add up to.
    #[must_use]
    pub fn with_max_weight(self, most: impl Into<Option<f64>>) -> Self {
        Self { max_weight: most.into().map(millionths), ..self }
    }

    /// The most weight that it carries, if there is a limit.
    pub fn max_weight(&self) -> Option<f64> {
        self.max_weight.map(|most| weight_of(most.into()))
    }

    /// The kind of its cells.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The edges that are joined, if any are.
    pub fn wrap(&self) -> Option<Wrap> {
        self.wrap
    }

    /// Closes the rectangle or box that has this first cell and this size. Obstacles may overlap.
    pub fn add_obstacle(&mut self, at: Cell, size: [usize; 3]) -> Result<(), Error> {
        let size = size.map(|side| side.min(MAX_SIDE + 1) as i64);
        let obstacle = Region { at: at.coordinates().map(i64::from), size };
        if obstacle.volume() == 0 || !self.region().contains(obstacle) {
            return Err(Error::new("an obstacle must have cells, and lie within the board"));
        }
        if !self.is_drawn() {
            if self.obstacles.len() == MAX_OBSTACLES {
                return Err(Error::new(format!(
                    "the board is past the limit of {MAX_OBSTACLES} obstacles"
                )));
            }
            self.obstacles.push(obstacle);
            return Ok(());
        }
        for row in self.rows_of(obstacle) {
            self.marks[row].fill(Mark::Blocked);
        }
        Ok(())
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
        match self.index(cell) {
            Some(index) => self.marks[index],
            None if !self.is_drawn() && self.is_clear(cell) => Mark::Free,
            None => Mark::Blocked,
        }
    }

    /// Marks a cell of the board.
    pub fn set_mark(&mut self, cell: Cell, mark: Mark) -> Result<(), Error> {
        let index = self.index_or_error(cell)?;
        if self.grid != Grid::Square && mark != Mark::Blocked && !self.geometry().has(cell) {
            return Err(Error::off_grid(cell, self.grid));
        }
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

    /// What covering a cell adds to a packing's value.
    #[inline]
    pub fn value(&self, cell: Cell) -> u32 {
        self.index(cell).and_then(|index| self.values.get(index)).map_or(0, |&value| value)
    }

    /// Gives a cell a value, up to a billion.
    pub fn set_value(&mut self, cell: Cell, value: u32) -> Result<(), Error> {
        let index = self.index_or_error(cell)?;
        if u64::from(value) > MAX_VALUE {
            return Err(Error::new(format!(
                "cell {cell} has a value above the limit of {MAX_VALUE}"
            )));
        }
        if value != 0 || self.has_values() {
            self.values.resize(self.marks.len(), 0);
            self.values[index] = value;
        }
        Ok(())
    }

    /// The cells that have a label, such as a calendar's days, in reading order.
    pub fn labels(&self) -> impl Iterator<Item = (Cell, &str)> {
        self.labels.iter().map(|(&cell, label)| (cell, label.as_str()))
    }

    /// The label of a cell, if it has one.
    pub fn label(&self, cell: Cell) -> Option<&str> {
        self.labels.get(&cell).map(String::as_str)
    }

    /// The cells that are not blocked, in reading order; none on a board of more than 4 million.
    pub fn free_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let marked = self.cells().zip(&self.marks);
        marked.filter_map(|(cell, &mark)| (mark != Mark::Blocked).then_some(cell))
    }

    fn of_marks(size: [usize; 3], marks: Vec<Mark>) -> Self {
        let (grid, is_odd, wrap, obstacles, colors, values, labels) = Default::default();
        Self {
            size,
            grid,
            is_odd,
            wrap,
            marks,
            obstacles,
            colors,
            values,
            labels,
            max_weight: None,
        }
    }

    fn index_or_error(&self, cell: Cell) -> Result<usize, Error> {
        self.index(cell).ok_or_else(|| match self.is_drawn() {
            true => Error::new(format!("cell {cell} is outside the board")),
            false => Error::new("a board of more than 4 million cells has no marks or colours"),
        })
    }

    fn is_clear(&self, cell: Cell) -> bool {
        let cell = Region { at: cell.coordinates().map(i64::from), size: [1; 3] };
        self.region().contains(cell) && !self.obstacles.iter().any(|it| it.contains(cell))
    }

    /// The places among the marks of each row of a region within the board.
    fn rows_of(&self, region: Region) -> impl Iterator<Item = Range<usize>> + use<> {
        let ([rows, columns, _], [height, length, depth]) = (self.size, region.size);
        Region { size: [height, 1, depth], ..region }.cells().map(move |cell| {
            let [row, column, layer] = cell.coordinates().map(|at| at as usize);
            let first = (layer * rows + row) * columns + column;
            first..first + length as usize
        })
    }
}

#[doc(hidden)]
impl Board {
    pub fn set_label(&mut self, cell: Cell, label: &str) {
        self.labels.insert(cell, label.to_owned());
    }

    /// Rows, columns and layers.
    pub fn size(&self) -> [usize; 3] {
        self.size
    }

    #[inline]
    pub fn geometry(&self) -> Geometry {
        let period = |axis: usize, only| match self.wrap {
            Some(wrap) if wrap == only || wrap == Wrap::Both => self.size[axis] as i32,
            _ => 0,
        };
        Geometry {
            origin: Cell::new(0, self.is_odd.into()),
            periods: [period(0, Wrap::TopBottom), period(1, Wrap::LeftRight)],
            ..Geometry::new(self.grid, self.is_3d())
        }
    }

    /// Whether it is of squares or cubes, with no edge joined.
    pub fn is_plain(&self) -> bool {
        self.grid == Grid::Square && self.wrap.is_none()
    }

    /// The cells that have marks.
    pub fn volume(&self) -> usize {
        self.marks.len()
    }

    /// Whether each cell has a mark.
    pub fn is_drawn(&self) -> bool {
        !self.marks.is_empty()
    }

    pub fn region(&self) -> Region {
        Region::of_size(self.size)
    }

    /// The blocked cells as boxes. `None` if those are too many, or if a cell is optional, coloured or valued.
    pub(crate) fn obstacles(&self) -> Option<Vec<Region>> {
        if self.has_colors() || self.has_values() || self.marks.contains(&Mark::Optional) {
            return None;
        }
        if !self.marks.contains(&Mark::Blocked) {
            return Some(self.obstacles.clone());
        }
        let (mut found, mut left) = (self.obstacles.clone(), self.marks.clone());
        for (index, cell) in self.cells().enumerate() {
            if left[index] != Mark::Blocked {
                continue;
            }
            let mut obstacle = Region { at: cell.coordinates().map(i64::from), size: [1; 3] };
            for axis in [1, 0, 2] {
                let mut next = obstacle;
                let is_blocked = |row: Range<usize>| !left[row].contains(&Mark::Free);
                next.at[axis] += 1;
                while self.region().contains(next) && self.rows_of(next).all(is_blocked) {
                    (obstacle.size[axis], next.at[axis]) =
                        (obstacle.size[axis] + 1, next.at[axis] + 1);
                }
            }
            self.rows_of(obstacle).for_each(|row| left[row].fill(Mark::Free));
            found.push(obstacle);
            if found.len() > MAX_OBSTACLES {
                return None;
            }
        }
        Some(found)
    }

    pub fn is_3d(&self) -> bool {
        self.layers() > 1
    }

    pub fn has_values(&self) -> bool {
        !self.values.is_empty()
    }

    pub fn has_colors(&self) -> bool {
        !self.colors.is_empty()
    }

    /// Every cell that has a mark, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Region::of_size(if self.is_drawn() { self.size } else { [0; 3] }).cells()
    }

    /// The place of a cell among [`Self::cells`].
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let [row, column, layer] = cell.coordinates().map(|at| at as usize);
        let [rows, columns, layers] = self.size;
        (row < rows && column < columns && layer < layers && self.is_drawn())
            .then(|| (layer * rows + row) * columns + column)
    }
}

impl Shape {
    /// A flat shape from rows of `#` (the piece) and `.`.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, Error> {
        let drawing = Board::from_rows(rows)?;
        if let Some(cell) = drawing.cells().find(|&cell| drawing.mark(cell) == Mark::Optional) {
            return Err(Error::new(format!("unknown mark '?' at {cell} of a piece")));
        }
        Self::new(drawing.cells().filter(|&cell| drawing.mark(cell) == Mark::Blocked))
    }
}
