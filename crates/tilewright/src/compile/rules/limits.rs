//! Each `[[limit]]` is one resource, of which each of its placements takes 1.

use foldhash::HashMap;
use tilewright_engine::instance::{Draw, Stock};
use tilewright_model::{Cell, Puzzle};

use super::rule::PlacementRule;

pub(super) struct Limits<'a> {
    puzzle: &'a Puzzle,
    /// By piece and cells, the limits that count a placement.
    counting: Vec<HashMap<Vec<Cell>, Vec<u32>>>,
}

impl<'a> Limits<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let numbers = HashMap::from_iter(puzzle.pieces().iter().map(|it| it.name()).zip(0usize..));
        let mut counting = vec![HashMap::<_, Vec<_>>::default(); numbers.len()];
        for (limit, number) in puzzle.limits().iter().zip(0..) {
            for placement in limit.placements() {
                let cells =
                    placement.with_cells_renamed(|it| puzzle.frame().inward(it)).cells().to_vec();
                let limits = counting[numbers[placement.piece()]].entry(cells).or_default();
                limits.extend((limits.last() != Some(&number)).then_some(number));
            }
        }
        Self { puzzle, counting }
    }

    fn of(&self, piece: usize, cells: &[Cell]) -> impl Iterator<Item = u32> {
        self.counting[piece].get(cells).into_iter().flatten().copied()
    }
}

impl PlacementRule for Limits<'_> {
    fn allows(&self, piece: usize, cells: &[Cell]) -> bool {
        self.of(piece, cells).all(|limit| self.puzzle.limits()[limit as usize].most() != Some(0))
    }

    fn resources(&self) -> Vec<Stock> {
        self.puzzle.limits().iter().map(|it| Stock { least: it.least(), most: it.most() }).collect()
    }

    fn draws(&self, piece: usize, cells: &[Cell]) -> Vec<Draw> {
        self.of(piece, cells).map(|resource| Draw { resource, amount: 1 }).collect()
    }
}
