//! The instance that `pack` searches, and the way from its packings back to answers.

use tilewright_engine::instance::{Instance, Quotient};
use tilewright_engine::pack::Packings;
use tilewright_engine::run::{Bound, Control};
use tilewright_model::Command;
use tilewright_model::grid::Motion;
use tilewright_model::proof::Step;

use crate::compile::{Compiled, Worth, certificate, fold, worth};
use crate::options::Listener;
use crate::run::Halt;
use crate::{Answer, Placement, Progress, Puzzle, Status};

pub(super) struct Packer {
    pub puzzle: Puzzle,
    pub compiled: Compiled,
    /// Under a forced symmetry.
    quotient: Option<Quotient>,
    pinned_value: u64,
}

impl Packer {
    pub fn new(puzzle: Puzzle, symmetry: Option<Motion>, control: &Control) -> Result<Self, Halt> {
        let compiled = Compiled::new(&puzzle, Worth::OfPiece, control)?;
        let quotient = |motion| fold(&compiled, motion).quotient(&compiled.instance, control);
        let quotient = symmetry.map(quotient).transpose()?;
        let pinned_value = worth(&puzzle, puzzle.pins());
        Ok(Self { puzzle, compiled, quotient, pinned_value })
    }

    pub fn instance(&self) -> &Instance {
        self.quotient.as_ref().map_or(&self.compiled.instance, |quotient| &quotient.instance)
    }

    /// The number of cells, unless a forced symmetry has folded them.
    pub fn area(&self) -> Option<usize> {
        self.quotient.is_none().then_some(self.compiled.cells.len())
    }

    /// The bound of an answer to the puzzle, as one on the instance.
    pub fn bound_of(&self, answer: Option<&Answer>) -> Bound {
        match answer.map(|answer| (answer.status(), answer.bound())) {
            Some((Status::Impossible, _)) => Bound::Impossible,
            Some((_, Some(bound))) => Bound::At(bound - self.pinned_value),
            _ => Bound::At(u64::MAX),
        }
    }

    /// A legal packing in the numbers of [`Self::instance`].
    pub fn numbers_of(&self, packing: &[Placement]) -> Vec<u32> {
        let numbers = self.compiled.numbers_of(packing);
        self.quotient.as_ref().map(|quotient| quotient.fold(&numbers)).unwrap_or(numbers)
    }

    pub fn answer(&self, known: &Packings) -> Answer {
        let answer = match (known.best.bound(), known.best.answer()) {
            (Bound::Impossible, _) => Answer::impossible(Command::Pack, self.reason()),
            (Bound::At(bound), None) => {
                Answer::unknown(Command::Pack).with_bound(self.total(bound))
            }
            (Bound::At(bound), Some(best)) => {
                let value = self.total(self.instance().value(best));
                let others = known.alternatives.iter().map(|other| self.placements_of(other));
                Answer::scored(Command::Pack, self.placements_of(best), value, self.total(bound))
                    .with_alternatives(others.collect())
            }
        };
        // Weights that leave room for a packing say nothing for an "impossible" that a search found.
        let is_impossible = known.best.bound() == Bound::Impossible;
        let weights =
            known.weights.as_ref().filter(|w| !is_impossible || w.bound(0) == Bound::Impossible);
        answer
            .with_symmetry(self.puzzle.symmetry())
            .with_certificate(weights.map(|w| certificate(&self.puzzle, &self.compiled, w)))
    }

    /// What the answer's weights leave to be proved.
    pub fn proof(&self, known: &Packings) -> Option<Step> {
        let proof = known.proof.as_ref()?;
        Some(self.compiled.named(&self.puzzle, self.quotient.as_ref(), |naming| naming.step(proof)))
    }

    pub fn tell(&self, known: &Packings, listener: &Listener) {
        let best: &dyn Fn() -> Answer =
            &|| self.answer(&Packings { weights: None, ..known.clone() });
        listener(&Progress {
            value: known.best.value().map(|value| self.total(value)),
            bound: known.best.bound().value().map(|bound| self.total(bound)),
            best: known.best.value().and(Some(best)),
            ..Progress::default()
        });
    }

    /// A value of the instance as one of the puzzle.
    fn total(&self, value: u64) -> u64 {
        value + self.pinned_value
    }

    fn placements_of(&self, numbers: &[u32]) -> Vec<Placement> {
        let mut numbers =
            self.quotient.as_ref().map_or_else(|| numbers.to_vec(), |q| q.unfold(numbers));
        numbers.sort_unstable();
        self.compiled.with_pins(numbers)
    }

    /// Why the required copies cannot all be placed, once that is proved.
    fn reason(&self) -> String {
        let wanted = || {
            self.puzzle
                .pieces()
                .iter()
                .zip(&self.compiled.instance.stock)
                .enumerate()
                .filter(|(_, (_, s))| s.least > 0)
        };
        let room = self.compiled.instance.room();
        let cells: u128 =
            wanted().map(|(_, (p, stock))| p.shape().volume() * u128::from(stock.least)).sum();
        let free_cells = self.compiled.cells.len() as u128;
        if let Some((_, (piece, _))) = wanted().find(|&(index, _)| room[index] == 0) {
            format!("piece {:?} must be used, but fits nowhere", piece.name())
        } else if cells > free_cells {
            format!("the pieces that must be used have {cells} cells and the board {free_cells}")
        } else {
            let how = if self.quotient.is_some() { " with this symmetry" } else { "" };
            format!("the pieces that must be used do not fit together{how}, in any arrangement")
        }
    }
}
