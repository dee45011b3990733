//! A load worked out cell by cell, with no cleverness.

use std::collections::HashMap;

use tilewright::{Board, Cell, Mark, Placement, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crate {
    pub piece: usize,
    pub at: [i32; 3],
    pub size: [i32; 3],
}

impl Crate {
    pub fn of(puzzle: &Puzzle, placement: &Placement) -> Self {
        let piece = puzzle.pieces().iter().position(|it| it.name() == placement.piece()).unwrap();
        let [at, size] =
            [placement.at(), placement.size()].map(|it| it.unwrap().map(|it| it as i32));
        Self { piece, at, size }
    }

    pub fn placement(self, puzzle: &Puzzle) -> Placement {
        Placement::of_box(
            puzzle.pieces()[self.piece].name(),
            self.at.map(f64::from),
            self.size.map(f64::from),
        )
    }

    pub fn layer(self, layer: i32) -> impl Iterator<Item = Cell> {
        let [rows, columns] = [0, 1].map(|axis| self.at[axis]..self.at[axis] + self.size[axis]);
        rows.flat_map(move |row| columns.clone().map(move |it| Cell::in_layer(row, it, layer)))
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.at[2]..self.at[2] + self.size[2]).flat_map(move |layer| self.layer(layer))
    }
}

pub struct Simulation {
    /// For each box, the cells of its base that rest on anything, and for each of those the box, if it is one.
    footings: Vec<Vec<Option<usize>>>,
    borne: Vec<f64>,
    pub weight: f64,
}

impl Simulation {
    pub fn new(puzzle: &Puzzle, board: &Board, boxes: &[Crate]) -> Self {
        let gap = puzzle.spacing().map_or(0, |_| puzzle.gap() as i32);
        let tops = boxes
            .iter()
            .zip(0..)
            .flat_map(|(it, n)| it.layer(it.at[2] + it.size[2] + gap).zip([n].into_iter().cycle()));
        let tops = HashMap::<Cell, usize>::from_iter(tops);
        let footing = |it: &Crate| {
            let under = |cell: Cell| match board.mark(cell - Cell::in_layer(0, 0, 1)) {
                Mark::Blocked => Some(None),
                _ => tops.get(&cell).map(|&lower| Some(lower)),
            };
            Vec::from_iter(it.layer(it.at[2]).filter_map(under))
        };
        let (footings, mut borne) =
            (Vec::from_iter(boxes.iter().map(footing)), vec![0.0; boxes.len()]);
        let own = |it: &Crate| puzzle.pieces()[it.piece].weight().unwrap_or(0.0);
        let mut from_the_top = Vec::from_iter(0..boxes.len());
        from_the_top.sort_by_key(|&at| -boxes[at].at[2]);
        for at in from_the_top {
            let each = (borne[at] + own(&boxes[at])) / footings[at].len() as f64;
            footings[at].iter().flatten().for_each(|&lower| borne[lower] += each);
        }
        Self { footings, borne, weight: boxes.iter().map(own).sum() }
    }

    pub fn rests_on(&self, at: usize) -> impl Iterator<Item = usize> {
        self.footings[at].iter().flatten().copied()
    }

    /// The boxes, pins aside, with less than this support.
    pub fn short_of(&self, support: u8, puzzle: &Puzzle, boxes: &[Crate]) -> usize {
        let is_short = |(it, footing): &(&Crate, &Vec<_>)| {
            100 * (footing.len() as i32) < i32::from(support) * it.size[0] * it.size[1]
                && !puzzle.pins().iter().any(|pin| Crate::of(puzzle, pin) == **it)
        };
        boxes.iter().zip(&self.footings).filter(is_short).count()
    }

    pub fn holds(&self, support: u8, puzzle: &Puzzle, board: &Board, boxes: &[Crate]) -> bool {
        let max_load = |at: usize| puzzle.pieces()[boxes[at].piece].max_load();
        let is_whole = |at: usize| {
            max_load(at).is_none_or(|most| self.borne[at] <= most + 1e-7)
                && self.rests_on(at).all(|lower| max_load(lower) != Some(0.0))
        };
        self.short_of(support, puzzle, boxes) == 0
            && (0..boxes.len()).all(is_whole)
            && board.max_weight().is_none_or(|most| self.weight <= most + 1e-7)
    }
}
