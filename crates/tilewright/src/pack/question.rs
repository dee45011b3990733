//! The way between a puzzle and its problem: pins and a forced symmetry going in, answers coming out.

use tilewright_model::Command;

use super::fold::{Folded, Folding};
use super::problem::Problem;
use crate::control::Control;
use crate::geometry::Placements;
use crate::{Answer, Error, Limit, Placement, Puzzle, Status};

/// The puzzle with the images of its pins pinned too, and its forced symmetry, if it has one.
pub(super) fn with_symmetry(puzzle: &Puzzle) -> Result<(Puzzle, Option<Folding>), Error> {
    let Some(symmetry) = puzzle.symmetry() else { return Ok((puzzle.clone(), None)) };
    let folding = Folding::new(symmetry.into(), puzzle.board()).ok_or_else(|| {
        Error::new("a quarter turn needs the board's sides to be both even or both odd")
    })?;
    let mut pinned: foldhash::HashSet<_> =
        puzzle.pins().iter().map(|pin| (pin.piece(), pin.cells().to_vec())).collect();
    let mut builder = puzzle.clone().into_builder();
    for pin in puzzle.pins() {
        let mut image = pin.clone();
        for _ in 1..folding.order() {
            image =
                Placement::new(pin.piece(), image.cells().iter().map(|&cell| folding.image(cell)));
            if pinned.insert((pin.piece(), image.cells().to_vec())) {
                builder = builder.pin(image.clone());
            }
        }
    }
    Ok((builder.build()?, Some(folding)))
}

/// Refuses a start that is no legal packing of the puzzle. What it claims besides is of no matter.
pub(super) fn check_start(puzzle: &Puzzle, start: &Answer) -> Result<Answer, Error> {
    if matches!(start.status(), Status::Impossible | Status::Unknown) {
        return Err(Error::new("the answer to start from holds no packing"));
    }
    let (placements, value) = (start.placements().to_vec(), worth(puzzle, start.placements()));
    let densest =
        puzzle.pieces().iter().map(|p| puzzle.worth(p).div_ceil(p.shape().cells().len() as u64));
    let bound = densest.max().unwrap_or(0) * puzzle.board().free_cells().count() as u64;
    let packing = Answer::scored(Command::Pack, placements, value, bound.max(value))
        .with_symmetry(puzzle.symmetry());
    match tilewright_check::verify(puzzle, &packing) {
        Ok(_) => Ok(packing),
        Err(fault) => {
            Err(Error::new(format!("the answer to start from is not legal here: {fault}")))
        }
    }
}

fn worth(puzzle: &Puzzle, placements: &[Placement]) -> u64 {
    let worths: foldhash::HashMap<_, _> =
        puzzle.pieces().iter().map(|p| (p.name(), puzzle.worth(p))).collect();
    placements.iter().filter_map(|placement| worths.get(placement.piece())).sum()
}

pub(super) struct Question {
    pub puzzle: Puzzle,
    pub placements: Placements,
    /// Its moves are the placements.
    pub free: Problem,
    folded: Option<Folded>,
    pinned_value: u64,
}

impl Question {
    pub fn new(
        puzzle: Puzzle,
        placements: Placements,
        folding: Option<Folding>,
        control: &Control,
    ) -> Result<Self, Limit> {
        let worths: Vec<_> = puzzle.pieces().iter().map(|piece| puzzle.worth(piece)).collect();
        let free = Problem::new(&placements, |placement| worths[placements.piece(placement)]);
        let folded =
            folding.map(|folding| Folded::new(folding, &placements, &free, control)).transpose()?;
        let pinned_value = worth(&puzzle, puzzle.pins());
        Ok(Self { puzzle, placements, free, folded, pinned_value })
    }

    /// The problem to search.
    pub fn problem(&self) -> &Problem {
        self.folded.as_ref().map_or(&self.free, |folded| &folded.problem)
    }

    /// A value of the problem as one of the puzzle.
    pub fn total(&self, value: u64) -> u64 {
        value + self.pinned_value
    }

    /// The moves of a legal packing. Pins have none.
    pub fn moves_of(&self, packing: &[Placement]) -> Vec<u32> {
        let pieces: foldhash::HashMap<_, _> =
            self.puzzle.pieces().iter().map(|p| p.name()).zip(0..).collect();
        let number = |placed: &Placement| {
            let cells: Option<Vec<_>> =
                placed.cells().iter().map(|&c| self.placements.site_at(c)).collect();
            Some(self.placements.find(*pieces.get(placed.piece())?, &cells?)? as u32)
        };
        let numbers: Vec<_> = packing.iter().filter_map(number).collect();
        self.folded.as_ref().map(|folded| folded.fold(&numbers)).unwrap_or(numbers)
    }

    pub fn placements_of(&self, moves: &[u32]) -> Vec<Placement> {
        let mut numbers = self.folded.as_ref().map_or_else(|| moves.to_vec(), |f| f.unfold(moves));
        numbers.sort_unstable();
        self.placements.with_pins(numbers.into_iter().map(|number| number as usize))
    }

    pub fn packing(&self, moves: &[u32], bound: u64) -> Answer {
        let value = self.total(self.problem().value(moves));
        Answer::scored(Command::Pack, self.placements_of(moves), value, self.total(bound))
            .with_symmetry(self.puzzle.symmetry())
    }

    /// Why the required copies cannot all be placed, once that is proved.
    pub fn reason(&self) -> String {
        let wanted = || {
            self.puzzle
                .pieces()
                .iter()
                .zip(&self.free.stock)
                .enumerate()
                .filter(|(_, (_, s))| s.least > 0)
        };
        let room = self.free.room();
        let cells: u64 = wanted()
            .map(|(_, (p, stock))| p.shape().cells().len() as u64 * u64::from(stock.least))
            .sum();
        let free_cells = self.placements.cells.len() as u64;
        if let Some((_, (piece, _))) = wanted().find(|&(index, _)| room[index] == 0) {
            format!("piece {:?} must be used, but fits nowhere", piece.name())
        } else if cells > free_cells {
            format!("the pieces that must be used have {cells} cells and the board {free_cells}")
        } else {
            let how = if self.folded.is_some() { " with this symmetry" } else { "" };
            format!("the pieces that must be used do not fit together{how}, in any arrangement")
        }
    }
}
