//! What lies on each cell: the one view of an answer that all drawings share.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use tilewright_model::grid::{Contacts, Geometry};
use tilewright_model::{Cell, Grid, Mark, Piece, Placement, Puzzle, Spacing};

use crate::coloring;
use crate::palette::{ALARM, OBSTACLE, OPTIONAL, PAPER, PIECES, Rgb};

/// A longer number does not fit a cell.
const MOST_NUMBERED: usize = 999;

/// What a cell shows. An outline runs between cells that differ in [`Fill::region`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fill {
    Outside,
    Blocked,
    Empty,
    Optional,
    /// An index into [`Scene::copies`].
    Piece(u32),
}

impl Fill {
    pub(crate) fn region(self) -> Self {
        if self == Self::Optional { Self::Empty } else { self }
    }
}

/// A placed piece with at least one cell in view.
pub(crate) struct Placed<'a> {
    pub(crate) name: Cow<'a, str>,
    pub(crate) cells: &'a [Cell],
    /// An index into the palette.
    pub(crate) color: u8,
}

/// A box of filled cells, starting at the board's first.
pub(crate) struct Scene<'a> {
    /// Rows, columns and layers.
    pub(crate) size: [usize; 3],
    pub(crate) copies: Vec<Placed<'a>>,
    /// The cells that the reason for "impossible" speaks of.
    pub(crate) flagged: HashSet<Cell>,
    /// The labels of the cells that no piece covers.
    pub(crate) labels: Vec<(Cell, String)>,
    /// Whether copies should show their names: not when all would show the same.
    pub(crate) named: bool,
    pub(crate) geometry: Geometry,
    sides: Contacts,
    fills: Vec<Fill>,
}

impl<'a> Scene<'a> {
    /// The part of the board within `size`, under these placements; later ones lie on top.
    pub(crate) fn new(puzzle: &Puzzle, placements: &'a [Placement], size: [usize; 3]) -> Self {
        Self::of(puzzle, placements, size, puzzle.board().is_3d() || puzzle.geometry().wraps())
    }

    /// The same, with no two copies of one name.
    pub(crate) fn numbered(puzzle: &Puzzle, placements: &'a [Placement], size: [usize; 3]) -> Self {
        Self::of(puzzle, placements, size, true)
    }

    fn of(
        puzzle: &Puzzle,
        placements: &'a [Placement],
        size: [usize; 3],
        numbers_repeats: bool,
    ) -> Self {
        let named = puzzle.pieces().len() > 1;
        let geometry = puzzle.geometry();
        let mut scene = Self { named, ..Self::outside(size, geometry) };
        for (cell, fill) in cells_of(size).zip(&mut scene.fills) {
            *fill = match puzzle.board().mark(cell) {
                Mark::Blocked if !geometry.has(cell) || geometry.grid().tiles().is_none() => {
                    Fill::Outside
                }
                Mark::Blocked => Fill::Blocked,
                Mark::Optional => Fill::Optional,
                _ => Fill::Empty,
            };
        }
        scene.clear_margin();
        placements.iter().for_each(|placed| scene.place(placed.piece(), placed.cells()));
        let shows = |cell| !matches!(scene.fill(cell), Fill::Piece(_) | Fill::Outside);
        let labels = puzzle.board().labels().filter(|&(cell, _)| shows(cell));
        scene.labels = labels.map(|(cell, label)| (cell, label.to_owned())).collect();

        let kinds: HashMap<_, _> = puzzle.pieces().iter().map(Piece::name).zip(0..).collect();
        let wish = |(index, copy): (usize, &Placed)| match kinds.get(&*copy.name) {
            Some(&kind) if named => kind,
            // Six colours look calmer than eight, and the stride keeps rows from repeating.
            _ => (index + index / 7) % 6,
        };
        let wishes: Vec<_> = scene.copies.iter().enumerate().map(wish).collect();
        let colors = coloring::color(&wishes, scene.touching());
        scene.copies.iter_mut().zip(colors).for_each(|(copy, color)| copy.color = color);
        if numbers_repeats && scene.copies.len() <= MOST_NUMBERED {
            scene.number_repeats();
        }
        scene
    }

    /// Hexagons and triangles are blocked round a board only to fill the box of its drawing.
    fn clear_margin(&mut self) {
        let grid = self.geometry.grid();
        let Some(tiles) = grid.tiles().filter(|_| grid != Grid::Square && !self.geometry.wraps())
        else {
            return;
        };
        let mut fresh: Vec<_> =
            cells_of(self.size).filter(|&cell| self.fill(cell) == Fill::Blocked).collect();
        while let Some(cell) = fresh.pop() {
            let near = (tiles.sides)(cell).into_iter().map(|side| side.beyond);
            if let Some(index) =
                self.index(cell).filter(|&index| self.fills[index] == Fill::Blocked)
                && near.clone().any(|next| self.fill(next) == Fill::Outside)
            {
                self.fills[index] = Fill::Outside;
                fresh.extend(near);
            }
        }
    }

    /// Numbers the copies that share a name, since no outline joins a copy's layers, or its parts at
    /// two joined edges. The number comes first, to outlast a cut.
    fn number_repeats(&mut self) {
        let mut times = HashMap::new();
        self.copies.iter().for_each(|copy| *times.entry(copy.name.clone()).or_insert(0) += 1);
        for (copy, number) in self.copies.iter_mut().filter(|copy| times[&copy.name] > 1).zip(1..) {
            let label =
                if self.named { format!("{number}:{}", copy.name) } else { number.to_string() };
            copy.name = label.into();
        }
        self.named |= self.copies.len() > 1;
    }

    /// A piece on its own, within `size`.
    pub(crate) fn of_piece(piece: &'a Piece, kind: usize, size: [usize; 3]) -> Self {
        let mut scene = Self::outside(size, Geometry::new(piece.shape().grid(), size[2] > 1));
        scene.place(piece.name(), piece.shape().cells());
        scene.copies.iter_mut().for_each(|copy| copy.color = (kind % PIECES.len()) as u8);
        scene
    }

    pub(crate) fn with_flagged(mut self, cells: &[Cell]) -> Self {
        let flagged: HashSet<_> =
            cells.iter().copied().filter(|&cell| self.index(cell).is_some()).collect();
        self.labels.retain(|(cell, _)| !flagged.contains(cell));
        Self { flagged, ..self }
    }

    pub(crate) fn fill(&self, cell: Cell) -> Fill {
        self.index(self.geometry.wrapped(cell)).map_or(Fill::Outside, |index| self.fills[index])
    }

    pub(crate) fn color(&self, copy: u32) -> Rgb {
        PIECES[self.copies[copy as usize].color as usize]
    }

    pub(crate) fn cell_color(&self, cell: Cell) -> Rgb {
        match self.fill(cell) {
            _ if self.flagged.contains(&cell) => ALARM,
            Fill::Piece(copy) => self.color(copy),
            Fill::Blocked => OBSTACLE,
            Fill::Optional => OPTIONAL,
            Fill::Outside | Fill::Empty => PAPER,
        }
    }

    /// Where a copy's name goes in a layer: the first cell and the length of a run along a row, for each
    /// side of a joined edge. The run is as long as `wanted` if the copy has one such, and near its middle.
    pub(crate) fn name_runs(&self, copy: u32, layer: i32, wanted: usize) -> Vec<(Cell, usize)> {
        let cells = self.copies[copy as usize].cells;
        let cells = &cells[cells.partition_point(|cell| cell.layer() < layer)..];
        let cells = &cells[..cells.partition_point(|cell| cell.layer() == layer)];
        match self.geometry.wraps() {
            true => self
                .sides
                .parts(cells)
                .iter()
                .filter_map(|part| self.run(copy, part, wanted))
                .collect(),
            false => self.run(copy, cells, wanted).into_iter().collect(),
        }
    }

    /// From a cell to the next in its row.
    pub(crate) fn step(&self) -> Cell {
        Cell::new(0, if self.geometry.grid() == Grid::Hex { 2 } else { 1 })
    }

    fn run(&self, copy: u32, cells: &[Cell], wanted: usize) -> Option<(Cell, usize)> {
        let shown: Vec<_> = cells
            .iter()
            .filter(|&&c| self.index(c).is_some() && self.fill(c) == Fill::Piece(copy))
            .collect();
        let runs = || shown.chunk_by(|&&a, &&b| a + self.step() == b);
        let length = runs().map(<[_]>::len).max()?.min(wanted.max(1));
        let middle = |cells: &[&Cell]| {
            let sum = |axis: usize| cells.iter().map(|c| f64::from(c.coordinates()[axis])).sum();
            [0, 1].map(sum).map(|total: f64| total / cells.len() as f64)
        };
        let [row, column] = middle(&shown);
        let distance = |run: &[&Cell]| (middle(run)[0] - row).hypot(middle(run)[1] - column);
        let places = runs().flat_map(|run| run.windows(length));
        places.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|run| (*run[0], length))
    }

    fn outside(size: [usize; 3], geometry: Geometry) -> Self {
        let sides = Contacts::new(geometry, Some(Spacing::Edge));
        let fills = vec![Fill::Outside; size.iter().product()];
        Self {
            size,
            copies: Vec::new(),
            flagged: HashSet::new(),
            labels: Vec::new(),
            named: false,
            geometry,
            sides,
            fills,
        }
    }

    fn place(&mut self, name: &'a str, cells: &'a [Cell]) {
        let mut in_view = false;
        for &cell in cells {
            if let Some(index) = self.index(cell) {
                self.fills[index] = Fill::Piece(self.copies.len() as u32);
                in_view = true;
            }
        }
        if in_view {
            self.copies.push(Placed { name: name.into(), cells, color: 0 });
        }
    }

    /// The pairs of copies that share an edge or a face.
    fn touching(&self) -> Vec<[u32; 2]> {
        let mut pairs = Vec::new();
        for (cell, &fill) in cells_of(self.size).zip(&self.fills) {
            let Fill::Piece(here) = fill else { continue };
            for next in self.sides.neighbours(cell).filter(|&next| next > cell) {
                if let Fill::Piece(there) = self.fill(next)
                    && here != there
                {
                    pairs.push([here, there]);
                }
            }
        }
        pairs
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let [row, column, layer] = cell.coordinates().map(|at| at as usize);
        let [rows, columns, layers] = self.size;
        (row < rows && column < columns && layer < layers)
            .then(|| (layer * rows + row) * columns + column)
    }
}

/// The cells of a box, in reading order.
pub(crate) fn cells_of(size: [usize; 3]) -> impl Iterator<Item = Cell> {
    let [rows, columns, layers] = size.map(|side| side as i32);
    (0..layers).flat_map(move |layer| {
        (0..rows).flat_map(move |row| (0..columns).map(move |c| Cell::in_layer(row, c, layer)))
    })
}
