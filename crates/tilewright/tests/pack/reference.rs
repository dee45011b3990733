//! The textbook solver: fill the first open cell or leave it empty, and prune by area.
//! It takes its placements from the verifier, so it shares nothing with the engine.

use std::collections::BTreeSet;

use tilewright::{Cell, Puzzle};
use tilewright_check::{Motion, Neighbours, for_each_placement};

/// A placement, with its images under a forced symmetry.
struct Choice {
    piece: usize,
    copies: u32,
    cells: u128,
    /// Its cells and those that spacing keeps empty.
    closes: u128,
}

struct Reference<'a> {
    puzzle: &'a Puzzle,
    /// By first cell.
    choices: Vec<Vec<Choice>>,
    density: f64,
    used: Vec<u32>,
    best: Option<u64>,
    packings: usize,
    count_ties: bool,
}

pub fn best_value(puzzle: &Puzzle) -> Option<u64> {
    run(puzzle, false).0
}

pub fn best_packings(puzzle: &Puzzle) -> usize {
    run(puzzle, true).1
}

fn run(puzzle: &Puzzle, count_ties: bool) -> (Option<u64>, usize) {
    assert!(puzzle.pins().is_empty() && puzzle.board().volume() <= 128);
    let density = |piece| puzzle.worth(piece) as f64 / piece.shape().cells().len() as f64;
    let mut reference = Reference {
        puzzle,
        choices: choices(puzzle),
        density: puzzle.pieces().iter().map(density).fold(0.0, f64::max),
        used: vec![0; puzzle.pieces().len()],
        best: None,
        packings: 0,
        count_ties,
    };
    let coverable = reference.choices.iter().flatten().fold(0, |all, choice| all | choice.cells);
    reference.fill(coverable, 0);
    (reference.best, reference.packings)
}

fn choices(puzzle: &Puzzle) -> Vec<Vec<Choice>> {
    let (board, near) = (puzzle.board(), Neighbours::new(puzzle.board(), puzzle.spacing()));
    let mut placements = BTreeSet::new();
    for_each_placement(puzzle, |piece, cells| {
        placements.insert((piece, cells.to_vec()));
        Ok::<(), ()>(())
    })
    .unwrap();
    let bit = |cell: Cell| board.index(cell).map_or(0, |at| 1u128 << at);
    let motion = puzzle.symmetry().map(|symmetry| Motion::new(board, symmetry));
    let choice = |(piece, first): &(usize, Vec<Cell>)| {
        let (mut choice, mut cells) =
            (Choice { piece: *piece, copies: 0, cells: 0, closes: 0 }, first.clone());
        loop {
            let own = cells.iter().fold(0, |all, &cell| all | bit(cell));
            if cells < *first
                || own & choice.closes != 0
                || !placements.contains(&(*piece, cells.clone()))
            {
                return None;
            }
            choice.cells |= own;
            choice.closes |=
                cells.iter().flat_map(|&cell| near.of(cell)).fold(own, |all, cell| all | bit(cell));
            choice.copies += 1;
            cells = motion.as_ref().map_or(Some(first.clone()), |motion| motion.image(&cells))?;
            if cells == *first {
                return Some(choice);
            }
        }
    };
    let mut by_first: Vec<Vec<Choice>> = (0..128).map(|_| Vec::new()).collect();
    for choice in placements.iter().filter_map(choice) {
        by_first[choice.cells.trailing_zeros() as usize].push(choice);
    }
    by_first
}

impl Reference<'_> {
    fn fill(&mut self, open: u128, value: u64) {
        let most = value + (f64::from(open.count_ones()) * self.density + 1e-3) as u64;
        if self.best.is_some_and(|best| most + u64::from(self.count_ties) <= best) {
            return;
        }
        let pieces = self.puzzle.pieces();
        if open == 0 {
            if pieces.iter().zip(&self.used).all(|(piece, &used)| used >= piece.min_count()) {
                self.packings = if self.best == Some(value) { self.packings + 1 } else { 1 };
                self.best = Some(value);
            }
            return;
        }
        let first = open.trailing_zeros() as usize;
        for index in 0..self.choices[first].len() {
            let Choice { piece, copies, cells, closes } = self.choices[first][index];
            let in_stock =
                pieces[piece].count().is_none_or(|count| self.used[piece] + copies <= count);
            let spent =
                pieces.iter().zip(&self.used).map(|(it, &used)| it.cost() * u64::from(used));
            let spent = spent.sum::<u64>() + pieces[piece].cost() * u64::from(copies);
            let in_stock = in_stock && self.puzzle.budget().is_none_or(|most| spent <= most.into());
            if cells & !open == 0 && in_stock {
                self.used[piece] += copies;
                self.fill(
                    open & !closes,
                    value + self.puzzle.worth(&pieces[piece]) * u64::from(copies),
                );
                self.used[piece] -= copies;
            }
        }
        self.fill(open & (open - 1), value);
    }
}
