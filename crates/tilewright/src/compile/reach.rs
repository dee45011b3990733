//! The cells that a copy reaches, and what the copies of a layout earn from each other.

use foldhash::HashMap;
use tilewright_model::grid::Contacts;
use tilewright_model::{Cell, Earning, Piece, Placement, Puzzle, Shape, Spacing};

pub(super) struct Reaches<'a> {
    puzzle: &'a Puzzle,
    sides: Contacts,
    /// For each piece with a drawn reach, the forms of both together.
    forms: Vec<Vec<Shape>>,
    pub numbers: HashMap<&'a str, usize>,
}

impl<'a> Reaches<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let forms = |piece: &Piece| {
            let both = piece.reach().first().and_then(|_| piece.shape_with_reach().ok());
            both.map_or_else(Vec::new, |both| {
                puzzle.geometry().forms(&piece.clone().with_shape(both))
            })
        };
        Self {
            puzzle,
            sides: Contacts::new(puzzle.geometry(), Some(Spacing::Edge)),
            forms: puzzle.pieces().iter().map(forms).collect(),
            numbers: puzzle.pieces().iter().map(Piece::name).zip(0..).collect(),
        }
    }

    /// The reach of a copy on these cells, for each way that it can face there.
    pub fn facings(&self, piece: usize, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let (board, geometry) = (self.puzzle.board(), self.puzzle.geometry());
        let (is_own, mut all) = (|cell: &Cell| cells.binary_search(cell).is_ok(), Vec::new());
        if self.forms[piece].is_empty() {
            let near = cells.iter().flat_map(|&cell| self.sides.neighbours(cell));
            return vec![sorted(near.map(|it| geometry.wrapped(it)).filter(|it| !is_own(it)))];
        }
        for form in &self.forms[piece] {
            let part = |is_reach: bool| {
                let colored = form.cells().iter().zip(form.colors());
                colored.filter(move |&(_, &color)| (color == Piece::REACH_COLOR) == is_reach)
            };
            let (&first, _) = part(false).next().expect("a piece has a cell");
            for shift in cells
                .iter()
                .take(if geometry.wraps() { cells.len() } else { 1 })
                .map(|&it| it - first)
            {
                let moved = |(&cell, _): (&Cell, &u8)| geometry.wrapped(cell + shift);
                let lies_there = |it: (&Cell, &u8)| {
                    is_own(&moved(it)) && self.puzzle.colors_match(*it.1, board.color(moved(it)))
                };
                if geometry.is_offset(shift)
                    && part(false).all(lies_there)
                    && sorted(part(false).map(moved)).len() == cells.len()
                {
                    all.push(sorted(part(true).map(moved)));
                }
            }
        }
        // Balls can lie in ways that put their reach between the cells.
        if all.is_empty() { vec![Vec::new()] } else { sorted(all) }
    }

    /// The reach of a legal placement, unless it leaves open which way it faces.
    pub fn of(&self, placement: &Placement) -> Option<Vec<Cell>> {
        if !placement.reach().is_empty() {
            return Some(placement.reach().to_vec());
        }
        let mut all = self.facings(self.numbers[placement.piece()], placement.cells());
        all.pop().filter(|_| all.is_empty())
    }

    /// The placements with what each earns, and with each drawn reach.
    pub fn with_earnings(&self, placements: &[Placement]) -> Vec<Placement> {
        let owners = owners(placements);
        let stated = |(index, placement): (usize, &Placement)| {
            let piece = &self.puzzle.pieces()[self.numbers[placement.piece()]];
            let reach = self.of(placement).expect("it faces one way");
            let others = sorted(reach.iter().filter_map(|cell| owners.get(cell).copied()));
            let earning =
                |from: usize| Earning { from, bonus: piece.bonus_for(placements[from].piece()) };
            let earns =
                others.into_iter().map(earning).filter(|it| it.from != index && it.bonus != 0);
            let drawn = reach.into_iter().filter(|_| !piece.reach().is_empty());
            placement.clone().with_earnings(earns.collect()).with_reach(drawn)
        };
        placements.iter().enumerate().map(stated).collect()
    }
}

/// The place in the list of the placement on each cell.
pub(super) fn owners(placements: &[Placement]) -> HashMap<Cell, usize> {
    placements
        .iter()
        .zip(0..)
        .flat_map(|(it, at)| it.cells().iter().map(move |&cell| (cell, at)))
        .collect()
}

/// Each once, in rising order.
pub(super) fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.dedup();
    items
}
