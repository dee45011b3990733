//! Spacing as further sites.
//!
//! Only one piece may cover any cell of a contact. A placement occupies each contact that it has a
//! cell in, so pieces that touch overlap there, and the engines need no rule for spacing.

use tilewright_model::grid::{Contacts, Geometry, Motion};

use crate::{Cell, Puzzle};

/// A pattern of cells, by its offset and its number.
pub(in crate::compile) type Contact = (Cell, u8);

/// No contact starts further left of the board than so many of the grid's units, or more than one above or below it.
const MARGIN: i32 = 4;

/// The contacts of a board, numbered in the order that they are asked for.
pub(in crate::compile) struct ContactSites {
    pub contacts: Contacts,
    geometry: Geometry,
    /// That of the box of offsets, in the grid's units.
    size: [usize; 2],
    /// The number of each pattern at each offset, once it has been met.
    numbers: Vec<Option<u32>>,
    met: Vec<Contact>,
}

impl ContactSites {
    pub fn new(puzzle: &Puzzle) -> Self {
        let geometry = puzzle.geometry();
        let (contacts, unit) =
            (Contacts::new(geometry, puzzle.spacing()), geometry.grid().unit() as usize);
        let [rows, columns, layers] = puzzle.board().size().map(|side| side.div_ceil(unit) + 1);
        let size = [rows + 1, columns + MARGIN as usize];
        let numbers = vec![None; contacts.patterns().len() * size[0] * size[1] * layers];
        Self { contacts, geometry, size, numbers, met: Vec::new() }
    }

    /// Each contact that these cells of the board have a part in.
    pub fn touched_by(&self, cells: &[Cell]) -> Vec<Contact> {
        let mut touched: Vec<_> = cells.iter().flat_map(|&cell| self.contacts.of(cell)).collect();
        touched.sort_unstable();
        touched.dedup();
        touched
    }

    pub fn number(&mut self, (offset, pattern): Contact) -> u32 {
        let contact = (self.geometry.wrapped(offset), pattern);
        let index = self.index(contact).expect("a contact has a cell on the board");
        *self.numbers[index].get_or_insert_with(|| {
            self.met.push(contact);
            self.met.len() as u32 - 1
        })
    }

    pub fn met(&self) -> &[Contact] {
        &self.met
    }

    /// The number of a contact's image, if that has been met.
    pub fn image(&self, contact: Contact, motion: Motion) -> Option<u32> {
        let mut cells: Vec<_> =
            self.contacts.cells(contact).map(|it| self.geometry.moved(motion, it)).collect();
        cells.sort_unstable();
        let is_it = |&other: &Contact| self.contacts.cells(other).eq(cells.iter().copied());
        let (offset, pattern) = self.contacts.of(cells[0]).find(is_it)?;
        *self.numbers.get(self.index((self.geometry.wrapped(offset), pattern))?)?
    }

    fn index(&self, (offset, pattern): Contact) -> Option<usize> {
        let [row, column, layer] =
            offset.coordinates().map(|at| at.div_euclid(self.geometry.grid().unit()));
        let [row, column, layer] = [row + 1, column + MARGIN, layer + 1].map(usize::try_from);
        let (row, column, layer) = (row.ok()?, column.ok()?, layer.ok()?);
        let index = (layer * self.size[0] + row) * self.size[1] + column;
        (row < self.size[0] && column < self.size[1])
            .then_some(index * self.contacts.patterns().len() + usize::from(pattern))
    }
}
