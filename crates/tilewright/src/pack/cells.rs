//! Runs the pack engine on a board's cells, and turns its result back into a solution.
//!
//! This also finds the best tiling. For that, each covered cell earns a reward (the *charge*) so
//! large that no packing with a gap can win.

use std::cell::RefCell;
use std::sync::Arc;

use tilewright_check::Names;
use tilewright_engine::instance::Instance;
use tilewright_engine::pack::proof::Proof;
use tilewright_engine::pack::{Choices, Fit, Fits, Packings, Request, solve};
use tilewright_engine::run::{Bound, Goal};
use tilewright_engine::tile::{Charged, fit_choice};
use tilewright_model::boxes::Boxing;
use tilewright_model::proof::Step;
use tilewright_model::{Error, Limit, Placement, Puzzle, Solution, Status};

use crate::compile::{
    Naming, Orbits, Sites, Worth, certificate, clash_of_images, folds_to_try, with_symmetric_pins,
    worth,
};
use crate::job::{Job, Standing, internal};
use crate::run::{Halt, stopped_by};

struct Packer {
    orbits: Orbits,
    /// Where only tilings count.
    charged: Option<(Charged, Goal)>,
    pinned_value: u64,
}

/// `start` is legal, and its bound is proved. With a goal for `tilings`, only those count, and `start` is one.
pub(super) fn pack(
    puzzle: &Puzzle,
    tilings: Option<Goal>,
    start: Option<Solution>,
    job: &Job<'_>,
) -> Result<Solution, Halt> {
    let (pinned, motion) = with_symmetric_pins(puzzle)?;
    if let Some(impossible) = clash_of_images(&pinned, job.options) {
        return Ok(impossible);
    }
    // Weights for the puzzle with further pins would prove nothing about the user's own.
    let wants_weights = job.options.certificate
        && !job.options.steps_only
        && tilings.is_none()
        && pinned.pins().len() == puzzle.pins().len();
    let pinned_value = worth(&pinned, pinned.pins());
    let orbits = match tilings {
        // No limit may lose the tiling, and compiling again takes no longer than finding it did.
        Some(_) => {
            Orbits::new(pinned, motion, Worth::OfPiece, Sites::All, &job.control.without_limits())
        }
        None => Orbits::new(pinned, motion, Worth::OfPiece, Sites::Folded, &job.control),
    };
    let orbits = match (orbits, start.as_ref().filter(|_| tilings.is_none())) {
        (Ok(orbits), _) => orbits,
        (Err(Halt::Limit(limit)), Some(start)) => {
            return Ok(Solution { stopped_by: Some(stopped_by(limit)), ..start.clone() });
        }
        // Boxes that are laid out already are worth more than a refusal.
        (Err(Halt::Error(_)), Some(start)) if puzzle.boxing().is_some() => {
            return Ok(Solution { stopped_by: Some(Limit::Memory), ..start.clone() });
        }
        (Err(halt), _) => return Err(halt),
    };
    let first = start.as_ref().and_then(Solution::layouts).map(|start| {
        numbers_of(&orbits, &start.placements, worth(puzzle, &start.placements) - pinned_value)
    });
    let first = first.transpose()?;
    let charge = |(goal, first): (Goal, &Vec<u32>)| {
        let (plain, required) = (orbits.instance(), &orbits.compiled.required);
        let charged = Charged::new(plain, required, puzzle.max_holes(), goal, plain.value(first));
        charged.map(|charged| (charged, goal)).ok_or_else(|| {
            Error::new("the values or costs are too large for a board of this size: divide them")
        })
    };
    let charged = tilings.zip(first.as_ref()).map(charge).transpose()?;
    let packer = Arc::new(Packer { orbits, charged, pinned_value });
    let start = start.filter(|_| tilings.is_none());
    let found = packer.search(first, packer.bound_of(start.as_ref()), wants_weights, job);
    Ok(match start {
        Some(start) if found.value() < start.value() => {
            Solution { stopped_by: found.stopped_by, ..start }
        }
        Some(start) if found.bound == start.bound && found.proof.is_none() => {
            let certificate = start.certificate.or(found.certificate);
            Solution { certificate, proof: start.proof, ..found }
        }
        _ => found,
    })
}

/// A legal layout in the instance's numbers. It must be worth the same there, or a placement was lost.
fn numbers_of(orbits: &Orbits, layout: &[Placement], value: u64) -> Result<Vec<u32>, Error> {
    let with_cells = |placed: &Placement| match orbits.puzzle.boxing() {
        Some(boxing) => Boxing { lists_cells: true, ..boxing }.restated(placed.clone()),
        None => placed.clone(),
    };
    let numbers = orbits.numbers_of(&Vec::from_iter(layout.iter().map(with_cells)));
    match orbits.instance().value(&numbers) {
        own if own == value => Ok(numbers),
        own => Err(internal(format!("a layout worth {value} became one worth {own}"))),
    }
}

impl Packer {
    fn search(
        self: &Arc<Self>,
        first: Option<Vec<u32>>,
        bound: Bound,
        wants_weights: bool,
        job: &Job<'_>,
    ) -> Solution {
        let Orbits { puzzle, compiled, motion, .. } = &self.orbits;
        let (plain, charged) = (self.orbits.instance(), self.charged.as_ref().map(|(it, _)| it));
        let is_least = matches!(self.charged, Some((_, Goal::Least)));
        let filled = |layout| match charged {
            Some(charged) => charged.filled(layout),
            None => layout,
        };
        let required = Vec::from_iter(compiled.required.iter().map(|&it| it && charged.is_some()));
        let fits: Fits<'_> = &|choice, turn| {
            Ok(match fit_choice(plain, &required, charged.and(puzzle.max_holes()), choice, turn)? {
                Fit::Packing(layout) => Fit::Packing(filled(layout)),
                none => none,
            })
        };
        let extra = charged.map_or(0, Charged::total);
        let choices = Choices { instance: plain, area: required.len(), extra, fits };
        let request = Request {
            instance: self.instance(),
            folds: &|| if charged.is_some() { Vec::new() } else { folds_to_try(puzzle, compiled) },
            start: first.map(filled),
            bound,
            choices: (!is_least && motion.is_none()).then_some(choices),
            first: job.options.first,
            solutions: if is_least { 1 } else { job.options.solutions },
            certified: wants_weights.then_some(&compiled.instance),
        };
        let latest = RefCell::new(None);
        let post = |known: &Packings| {
            latest.replace(Some(known.clone()));
            let (packer, known) = (Arc::clone(self), Packings { weights: None, ..known.clone() });
            job.post(self.standing(&known), move || packer.solution(&known));
        };
        let stopped_by = solve(&request, &post, &job.control).err().map(stopped_by);
        let Some(known) = latest.take() else {
            return Solution { stopped_by, ..Solution::unknown(None) };
        };
        let proof =
            known.proof.as_ref().filter(|_| job.options.certificate).map(|it| self.step(it));
        Solution { proof, stopped_by, ..self.solution(&known) }
    }

    fn instance(&self) -> &Instance {
        self.charged.as_ref().map_or(self.orbits.instance(), |(charged, _)| &charged.instance)
    }

    /// The bound of a solution to the puzzle, as one on the instance.
    fn bound_of(&self, solution: Option<&Solution>) -> Bound {
        match solution.map(|solution| (solution.status(), solution.bound)) {
            Some((Status::Impossible, _)) => Bound::Impossible,
            Some((_, Some(bound))) => Bound::At(bound - self.pinned_value),
            _ => Bound::At(u64::MAX),
        }
    }

    /// In the puzzle's terms.
    fn standing(&self, known: &Packings) -> Standing {
        let own = |value| match &self.charged {
            None => value,
            Some((charged, Goal::Most)) => charged.uncharged(value),
            Some((charged, Goal::Least)) => {
                charged.uncharged(value).next_multiple_of(self.orbits.instance().granule())
            }
        };
        let total = |value| self.pinned_value + own(value);
        (known.best.value().map(total), known.best.bound().value().map(total))
    }

    fn solution(&self, known: &Packings) -> Solution {
        let Orbits { puzzle, compiled, .. } = &self.orbits;
        let layout = |numbers: &Arc<[u32]>| {
            let mut numbers = self.orbits.members(numbers);
            numbers.sort_unstable();
            compiled.with_pins(numbers)
        };
        let solution = match self.standing(known) {
            (_, None) => Solution::impossible(self.reason()),
            (None, bound) => Solution::unknown(bound),
            (Some(value), Some(bound)) => {
                let all = known.best.answer().into_iter().chain(&known.alternatives);
                Solution::scored(all.map(layout), value, bound)
            }
        };
        // Weights that leave room for a packing say nothing for an "impossible" that a search found.
        let is_impossible = solution.status() == Status::Impossible;
        let weights =
            known.weights.as_ref().filter(|w| !is_impossible || w.bound(0) == Bound::Impossible);
        Solution { certificate: weights.map(|w| certificate(puzzle, compiled, w)), ..solution }
    }

    fn step(&self, proof: &Proof) -> Step {
        self.orbits.named(|own| {
            // The knapsack speaks of the tilings themselves.
            let (Some((charged, _)), false) =
                (&self.charged, matches!(proof, Proof::Knapsack { .. }))
            else {
                return own.step(proof);
            };
            let placement = |number: u32| match number.checked_sub(charged.first_hole()) {
                Some(hole) => Names::hole((own.site)(charged.holes[hole as usize])),
                None => (own.placement)(number),
            };
            let pieces = self.orbits.instance().stock.len() as u32;
            let piece = |piece: u32| if piece == pieces { Names::HOLE } else { piece };
            let then = Naming { site: own.site, placement: &placement, piece: &piece }.step(proof);
            Step::Charge { each: charged.each, then: then.into() }
        })
    }

    /// Why the required copies cannot all be placed, once that is proved.
    fn reason(&self) -> String {
        let wanted = || {
            self.orbits
                .puzzle
                .pieces()
                .iter()
                .zip(&self.orbits.compiled.instance.stock)
                .enumerate()
                .filter(|(_, (_, s))| s.least > 0)
        };
        let room = self.orbits.compiled.instance.room();
        let cells: u128 =
            wanted().map(|(_, (p, stock))| p.shape().volume() * u128::from(stock.least)).sum();
        let free_cells = self.orbits.compiled.cells.len() as u128;
        if let Some((_, (piece, _))) = wanted().find(|&(index, _)| room[index] == 0) {
            format!("piece {:?} must be used, but fits nowhere", piece.name())
        } else if cells > free_cells {
            format!("the pieces that must be used have {cells} cells and the board {free_cells}")
        } else {
            let how = if self.orbits.motion.is_some() { " with this symmetry" } else { "" };
            let budget =
                if self.orbits.puzzle.budget().is_some() { " within the budget" } else { "" };
            match self.orbits.puzzle.limits().is_empty() {
                true => format!(
                    "the pieces that must be used do not fit together{how}{budget}, in any arrangement"
                ),
                false => format!(
                    "no packing{how}{budget} keeps every limit and has all the pieces that must be used"
                ),
            }
        }
    }
}
