//! The tiling of the least cost or the most value: any tiling first, and from that a packing whose
//! cells earn a charge.

use std::cell::RefCell;
use std::sync::Arc;

use tilewright_check::Names;
use tilewright_engine::pack::proof::Proof;
use tilewright_engine::pack::{Choices, Fit, Fits, Packings, Request, solve};
use tilewright_engine::run::{Bound, Control, Goal};
use tilewright_engine::tile::{Charged, fit_choice};
use tilewright_model::proof::Step;

use super::find;
use crate::compile::{Naming, Orbits, Worth, with_symmetric_pins, worth};
use crate::run::{Halt, Run, stopped_by};
use crate::{Answer, Command, Error, Options, Progress, Puzzle, Status};

struct Optimizer {
    orbits: Orbits,
    charged: Charged,
    command: Command,
    pinned_value: u64,
}

/// `pack` asks for the most value, and `tile` for the least cost. `start` is a legal tiling.
pub(crate) fn best_tiling(
    puzzle: &Puzzle,
    command: Command,
    start: Option<Answer>,
    options: &Options,
    run: &Run,
    control: &Control,
) -> Result<Answer, Halt> {
    let first = start.map_or_else(|| find::one(puzzle, options, control), Ok)?;
    if first.status() == Status::Impossible {
        return Ok(first.with_command(command));
    }
    let goal = if command == Command::Pack { Goal::Most } else { Goal::Least };
    let (pinned, motion) = with_symmetric_pins(puzzle)?;
    let (value, pinned_value) = (worth(puzzle, first.placements()), worth(puzzle, pinned.pins()));
    // Once there is a tiling no limit may lose it, and compiling again takes no longer than the first time.
    let orbits = Orbits::new(pinned, motion, Worth::OfPiece, &control.without_limits())?;
    let (plain, required) = (orbits.instance(), &orbits.compiled.required);
    let charged = Charged::new(plain, required, puzzle.max_holes(), goal, value - pinned_value)
        .ok_or_else(|| {
            Error::new("the values or costs are too large for a board of this size: divide them")
        })?;
    let optimizer = Arc::new(Optimizer { orbits, charged, command, pinned_value });
    let Optimizer { orbits, charged, .. } = &*optimizer;
    let (plain, required) = (orbits.instance(), &orbits.compiled.required);
    let fits: Fits<'_> = &|choice, turn| {
        Ok(match fit_choice(plain, required, puzzle.max_holes(), choice, turn)? {
            Fit::Packing(tiling) => Fit::Packing(charged.filled(tiling)),
            none => none,
        })
    };
    let choices = Choices { instance: plain, area: required.len(), extra: charged.total(), fits };
    let request = Request {
        instance: &charged.instance,
        folds: &Vec::new,
        start: Some(charged.filled(orbits.numbers_of(first.placements()))),
        bound: Bound::At(u64::MAX),
        choices: (goal == Goal::Most && motion.is_none()).then_some(choices),
        first: options.first,
        solutions: if goal == Goal::Most { options.solutions } else { 1 },
        certified: None,
    };
    let latest = RefCell::new(None);
    let post = |known: &Packings| {
        latest.replace(Some(known.clone()));
        let (optimizer, known) = (Arc::clone(&optimizer), known.clone());
        run.post(move |listener| {
            let best: &dyn Fn() -> Answer = &|| optimizer.answer(&known);
            let (value, bound) = optimizer.standing(&known);
            listener(&Progress {
                value: Some(value),
                bound: Some(bound),
                best: Some(best),
                ..Progress::default()
            });
        });
    };
    let limit = solve(&request, &post, control).err().map(stopped_by);
    let known = latest.take().expect("the start is posted at once");
    let proof =
        known.proof.as_ref().filter(|_| options.certificate).map(|proof| optimizer.step(proof));
    Ok(optimizer.answer(&known).with_proof(proof).with_stopped_by(limit))
}

impl Optimizer {
    /// The value and the bound, in the puzzle's terms.
    fn standing(&self, known: &Packings) -> (u64, u64) {
        let both =
            known.best.value().zip(known.best.bound().value()).expect("the start is a tiling");
        let granule = self.orbits.instance().granule();
        let bound = match self.command {
            Command::Pack => self.charged.uncharged(both.1),
            _ => self.charged.uncharged(both.1).next_multiple_of(granule),
        };
        (self.pinned_value + self.charged.uncharged(both.0), self.pinned_value + bound)
    }

    fn answer(&self, known: &Packings) -> Answer {
        let Orbits { puzzle, compiled, .. } = &self.orbits;
        let placements = |numbers: &Arc<[u32]>| {
            let mut numbers = self.orbits.members(numbers);
            numbers.sort_unstable();
            compiled.with_pins(numbers)
        };
        let (value, bound) = self.standing(known);
        Answer::scored(
            self.command,
            known.best.answer().map(placements).unwrap_or_default(),
            value,
            bound,
        )
        .with_alternatives(known.alternatives.iter().map(placements).collect())
        .with_symmetry(puzzle.symmetry())
        .with_unit(puzzle.unit())
    }

    fn step(&self, proof: &Proof) -> Step {
        let (charged, pieces) = (&self.charged, self.orbits.instance().stock.len() as u32);
        self.orbits.named(|own| {
            // The knapsack speaks of the tilings themselves.
            if let Proof::Knapsack { .. } = proof {
                return own.step(proof);
            }
            let placement = |number: u32| match number.checked_sub(charged.first_hole()) {
                Some(hole) => Names::hole((own.site)(charged.holes[hole as usize])),
                None => (own.placement)(number),
            };
            let piece = |piece: u32| if piece == pieces { Names::HOLE } else { piece };
            let then = Naming { site: own.site, placement: &placement, piece: &piece }.step(proof);
            Step::Charge { each: charged.each, then: then.into() }
        })
    }
}
