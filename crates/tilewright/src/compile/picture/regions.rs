//! Cells joined across blank edges. Each such region shows one sheet, or the bare table.

use tilewright_engine::containers::{Groups, Lists};
use tilewright_engine::instance::NONE;

use crate::{Cell, Edge, Picture, Side};

/// A drawn edge, and the areas on its two sides. Area 0 is the one outside the grid.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub edge: Edge,
    pub areas: [u32; 2],
}

/// The areas that a sheet might show are numbered as regions; the others are bare.
pub(crate) struct Regions {
    pub rows: usize,
    pub columns: usize,
    /// For each cell in reading order; `NONE` where it is bare.
    pub of_cell: Vec<u32>,
    /// The cells in each region.
    pub sizes: Vec<u32>,
    pub lines: Vec<Line>,
    of_area: Vec<u32>,
}

impl Regions {
    /// No area of more than `largest` cells can show a sheet.
    pub fn new(picture: &Picture, largest: usize) -> Self {
        let (rows, columns) = (picture.rows(), picture.columns());
        // A judge's 4x4 picture has 40 edges. A larger block costs the allocator more for each case.
        let (mut groups, mut lines) = (Groups::new(rows * columns + 1), Vec::with_capacity(40));
        let number = |row: usize, column: usize| {
            if row < rows && column < columns { (row * columns + column + 1) as u32 } else { 0 }
        };
        for row in 0..=rows {
            for column in 0..=columns {
                let (cell, here) = (Cell::new(row as i32, column as i32), number(row, column));
                let above = (Side::Top, number(row.wrapping_sub(1), column));
                for (side, there) in [above, (Side::Left, number(row, column.wrapping_sub(1)))] {
                    let edge = Edge::new(cell, side);
                    if picture.is_drawn(edge) {
                        lines.push(Line { edge, areas: [here, there] });
                    } else if here != there {
                        groups.join(here, there);
                    }
                }
            }
        }
        let (mut of_cell, areas) = groups.numbered();
        let mut of_area = vec![0; areas];
        of_cell.iter().for_each(|&area| of_area[area as usize] += 1);
        of_area[0] = NONE;
        for line in &mut lines {
            line.areas = line.areas.map(|cell| of_cell[cell as usize]);
            if line.areas[0] == line.areas[1] {
                of_area[line.areas[0] as usize] = NONE;
            }
        }
        // Up to here an area has its size, or `NONE`; from here on, its region.
        let mut sizes = Vec::with_capacity(areas);
        for area in &mut of_area {
            let size = std::mem::replace(area, NONE);
            if size as usize <= largest {
                *area = sizes.len() as u32;
                sizes.push(size);
            }
        }
        of_cell.remove(0);
        of_cell.iter_mut().for_each(|area| *area = of_area[*area as usize]);
        Self { rows, columns, of_cell, sizes, lines, of_area }
    }

    /// The regions on the two sides of a line.
    #[inline]
    pub fn sides(&self, line: &Line) -> [u32; 2] {
        line.areas.map(|area| self.of_area[area as usize])
    }

    /// Which regions lie next to bare table, and the neighbours of each.
    pub fn adjacency(&self) -> (Vec<bool>, Lists) {
        let mut required = vec![false; self.sizes.len()];
        let mut pairs = Vec::with_capacity(self.lines.len());
        for [one, other] in self.lines.iter().map(|line| self.sides(line)) {
            if one.max(other) != NONE {
                pairs.push((one, other));
            } else if let Some(required) = required.get_mut(one.min(other) as usize) {
                *required = true;
            }
        }
        let both_ways = pairs.iter().flat_map(|&(one, other)| [(one, other), (other, one)]);
        let neighbours = Lists::grouped(required.len(), both_ways).without_repeats();
        (required, neighbours)
    }

    /// The lines that have no lifted region on either side.
    pub fn unexplained(&self, owner: &[u32]) -> impl Iterator<Item = &Line> {
        let is_down = move |region: u32| region == NONE || owner[region as usize] == NONE;
        self.lines.iter().filter(move |line| self.sides(line).into_iter().all(is_down))
    }
}
