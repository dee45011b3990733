//! Pieces on a board, which can be laid and lifted.

use super::pieces::{Laid, Merit, Pieces, Point, plus};

/// The positions of a box, with the last axis changing fastest.
pub fn positions(size: [usize; 3]) -> impl Iterator<Item = Point> {
    let [rows, columns, layers] = size.map(|side| side as i32);
    let floor = (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)));
    floor.flat_map(move |(row, column)| (0..layers).map(move |layer| [row, column, layer]))
}

#[derive(Clone)]
pub struct Layout<'a> {
    pub pieces: &'a Pieces,
    pub size: [usize; 3],
    /// For each position, the obstacles, pieces and margins on it.
    claims: Vec<u8>,
    pub laid: Vec<Laid>,
    /// The copies of each kind that are not laid.
    pub left: Vec<u32>,
}

impl<'a> Layout<'a> {
    pub fn empty(pieces: &'a Pieces, size: [usize; 3], is_free: impl Fn(Point) -> bool) -> Self {
        let claims = positions(size).map(|at| u8::from(!is_free(at))).collect();
        let left = pieces.kinds.iter().map(|kind| kind.copies).collect();
        Self { pieces, size, claims, laid: Vec::new(), left }
    }

    #[inline]
    pub fn is_free(&self, at: Point) -> bool {
        self.index(at).is_some_and(|index| self.claims[index] == 0)
    }

    pub fn free_cells(&self) -> usize {
        self.claims.iter().filter(|&&claims| claims == 0).count()
    }

    pub fn lay(&mut self, laid: Laid) {
        self.claim(laid, 1);
        self.left[laid.kind as usize] -= 1;
        self.laid.push(laid);
    }

    /// Lifts the pieces, from this one on, whose every cell passes a test.
    pub fn lift(&mut self, from: usize, is_inside: impl Fn(Point) -> bool) {
        let pieces = self.pieces;
        let lifted = self.laid.extract_if(from.., |&mut laid| pieces.cells(laid).all(&is_inside));
        for laid in lifted.collect::<Vec<_>>() {
            self.claim(laid, -1);
            self.left[laid.kind as usize] += 1;
        }
    }

    pub fn merit(&self) -> Merit {
        let kinds = self.laid.iter().map(|laid| &self.pieces.kinds[laid.kind as usize]);
        kinds.fold((0, 0), |merit, kind| kind.added_to(merit))
    }

    /// The cells of the required copies that are not laid.
    pub fn missing_cells(&self) -> usize {
        let required =
            self.pieces.kinds.iter().zip(&self.left).filter(|(kind, _)| kind.is_required);
        required.map(|(kind, &left)| kind.cells() * left as usize).sum()
    }

    /// The sides of the least box from the origin that holds what is laid.
    pub fn used(&self) -> [usize; 3] {
        let cells = self.laid.iter().flat_map(|&laid| self.pieces.cells(laid));
        cells.fold([1; 3], |used, cell| {
            [0, 1, 2].map(|axis| used[axis].max(cell[axis] as usize + 1))
        })
    }

    fn claim(&mut self, laid: Laid, change: i8) {
        let form = self.pieces.form(laid);
        for &cell in form.cells.iter().chain(&form.margin) {
            if let Some(index) = self.index(plus(cell, laid.shift)) {
                self.claims[index] = self.claims[index].strict_add_signed(change);
            }
        }
    }

    #[inline]
    fn index(&self, at: Point) -> Option<usize> {
        let is_inside = (0..3).all(|axis| (at[axis] as usize) < self.size[axis]);
        is_inside.then(|| (0..3).fold(0, |index, axis| index * self.size[axis] + at[axis] as usize))
    }
}
