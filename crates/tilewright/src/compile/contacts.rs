//! Spacing as further sites.
//!
//! A *contact* is a group of cells of which only one piece may cover any: the two cells beside an
//! edge, or those round a corner. A placement occupies each contact that it has a cell in, so
//! pieces that touch overlap there, and the engines need no rule for spacing.

use crate::{Cell, Puzzle};

/// The contacts of a board. Each is a pattern of cells, moved to a corner cell.
pub(super) struct Contacts {
    patterns: Vec<Vec<Cell>>,
    /// The box of corner cells starts one before the board on each axis.
    size: [usize; 3],
    /// The site of each pattern at each corner, once it has been met.
    sites: Vec<Option<u32>>,
    /// The corner and the pattern of each contact that has been met.
    met: Vec<(Cell, u8)>,
}

impl Contacts {
    pub fn new(puzzle: &Puzzle) -> Self {
        let patterns =
            puzzle.spacing().map_or_else(Vec::new, |spacing| puzzle.grid().contacts(spacing));
        let size = puzzle.board().size().map(|side| side + 1);
        let sites = vec![None; patterns.len() * size.iter().product::<usize>()];
        Self { patterns, size, sites, met: Vec::new() }
    }

    /// The corner and the pattern of each contact that these cells have a part in.
    pub fn touched_by(&self, cells: &[Cell]) -> Vec<(Cell, u8)> {
        let mut touched = Vec::new();
        for (pattern, offsets) in (0..).zip(&self.patterns) {
            for &offset in offsets {
                touched.extend(cells.iter().map(|&cell| (cell - offset, pattern)));
            }
        }
        touched.sort_unstable();
        touched.dedup();
        touched
    }

    /// The number of a contact, counted in the order that they are asked for.
    pub fn number(&mut self, corner: Cell, pattern: u8) -> u32 {
        let [row, column, layer] = corner.coordinates().map(|at| (at + 1) as usize);
        let index = (layer * self.size[0] + row) * self.size[1] + column;
        *self.sites[index * self.patterns.len() + usize::from(pattern)].get_or_insert_with(|| {
            self.met.push((corner, pattern));
            self.met.len() as u32 - 1
        })
    }

    pub fn met(&self) -> &[(Cell, u8)] {
        &self.met
    }

    pub fn cells(&self, (corner, pattern): (Cell, u8)) -> impl Iterator<Item = Cell> + '_ {
        self.patterns[usize::from(pattern)].iter().map(move |&offset| corner + offset)
    }
}
