//! The cells that a copy reaches, and what the copies of a layout earn from each other.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use tilewright_model::{Cell, Earning, Piece, Placement, Puzzle, Shape, Spacing};

use crate::exact::exact;
use crate::forms::{colors_match, forms, ways};
use crate::lattice::wrapped;
use crate::spacing::Neighbours;

/// A form of a piece, and the steps from its first cell to those of its reach.
type Facing = (Shape, Vec<Cell>);

pub(crate) struct Reaches<'a> {
    puzzle: &'a Puzzle,
    sides: Neighbours<'a>,
    /// For each piece with a drawn reach, once they are asked for.
    facings: Vec<OnceCell<Vec<Facing>>>,
}

#[exact]
impl<'a> Reaches<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let sides = Neighbours::new(puzzle.board(), puzzle.has_bonuses().then_some(Spacing::Edge));
        Self { puzzle, sides, facings: vec![OnceCell::new(); puzzle.pieces().len()] }
    }

    /// Each reach that a copy on these cells may have. There is at least one.
    pub fn of(&self, kind: usize, cells: &[Cell]) -> BTreeSet<Vec<Cell>> {
        let (board, piece) = (self.puzzle.board(), &self.puzzle.pieces()[kind]);
        let in_order = |cells: BTreeSet<Cell>| Vec::from_iter(cells);
        if piece.reach().is_empty() {
            let near = cells.iter().flat_map(|&cell| self.sides.of(cell));
            return [in_order(near.filter(|it| !cells.contains(it)).collect())].into();
        }
        let mut all = BTreeSet::new();
        for (form, steps) in self.facings[kind].get_or_init(|| facings(piece, board.is_3d())) {
            for way in ways(board, std::slice::from_ref(form), cells) {
                if colors_match(self.puzzle, &way.colors(board), cells) {
                    all.insert(in_order(
                        steps.iter().map(|&it| wrapped(board, way.first + it)).collect(),
                    ));
                }
            }
        }
        // Balls can lie in ways that put their reach between the cells.
        if all.is_empty() { [Vec::new()].into() } else { all }
    }

    /// The one that a placement has. Faults are words that follow the placement's name.
    pub fn stated_by(&self, kind: usize, placement: &Placement) -> Result<Vec<Cell>, String> {
        let (mut all, stated) = (self.of(kind, placement.cells()), placement.reach());
        match (stated.is_empty(), all.len()) {
            (true, 1) => Ok(all.pop_first().unwrap_or_default()),
            (true, ways) => Err(format!("can face {ways} ways, and has no `reach` to say which")),
            (false, _) => {
                all.take(stated).ok_or("has a `reach` that its piece cannot have there".into())
            }
        }
    }
}

/// What a copy of a piece earns from some others, which are given by their places.
pub(crate) fn earnings(
    piece: &Piece,
    others: impl Iterator<Item = usize>,
    placements: &[Placement],
) -> Vec<Earning> {
    let earning = |from: usize| Earning { from, bonus: piece.bonus_for(placements[from].piece()) };
    BTreeSet::from_iter(others).into_iter().map(earning).filter(|it| it.bonus != 0).collect()
}

#[exact]
fn facings(piece: &Piece, in_3d: bool) -> Vec<Facing> {
    let both = piece.shape_with_reach().expect("a puzzle's pieces have been checked");
    let parted = |form: Shape| {
        let all = form.cells().iter().copied().zip(form.colors().iter().copied());
        let (reach, own): (Vec<_>, Vec<_>) = all.partition(|it| it.1 == Piece::REACH_COLOR);
        let steps = reach.iter().map(|it| it.0 - own[0].0).collect();
        (Shape::of_any_size(form.grid(), own), steps)
    };
    forms(&both, piece.orient(), in_3d).into_iter().map(parted).collect()
}
