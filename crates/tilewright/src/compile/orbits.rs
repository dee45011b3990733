//! A forced symmetry for the questions that count cells: tilings, and the best of them.

use tilewright_engine::instance::{Instance, Quotient};
use tilewright_engine::run::{Control, Limit};
use tilewright_model::grid::Motion;
use tilewright_model::proof::Step;

use super::folds::fold;
use super::placements::{Compiled, Worth};
use super::proof::Naming;
use crate::run::Halt;
use crate::{Answer, Command, Options, Placement, Puzzle};

/// A puzzle whose placements come with their images under any forced symmetry, on all of its sites.
pub(crate) struct Orbits {
    /// With the pins' images pinned too.
    pub puzzle: Puzzle,
    pub compiled: Compiled,
    pub motion: Option<Motion>,
    folded: Option<(Quotient, Instance)>,
}

impl Orbits {
    /// `puzzle` and `motion` are as `with_symmetric_pins` gives them.
    pub fn new(
        puzzle: Puzzle,
        motion: Option<Motion>,
        worth: Worth,
        control: &Control,
    ) -> Result<Self, Halt> {
        let compiled = Compiled::new(&puzzle, worth, control)?;
        let folded = |motion| {
            let quotient = fold(&compiled, motion).quotient(&compiled.instance, control)?;
            let instance = quotient.on_all_sites(&compiled.instance);
            Ok::<_, Limit>((quotient, instance))
        };
        let folded = motion.map(folded).transpose()?;
        Ok(Self { puzzle, compiled, motion, folded })
    }

    pub fn instance(&self) -> &Instance {
        self.folded.as_ref().map_or(&self.compiled.instance, |(_, instance)| instance)
    }

    pub fn quotient(&self) -> Option<&Quotient> {
        self.folded.as_ref().map(|(quotient, _)| quotient)
    }

    /// A legal answer in the instance's numbers.
    pub fn numbers_of(&self, placements: &[Placement]) -> Vec<u32> {
        let numbers = self.compiled.numbers_of(placements);
        self.quotient().map(|quotient| quotient.fold(&numbers)).unwrap_or(numbers)
    }

    /// The compiled placements that these stand for. Numbers past the instance's are holes.
    pub fn members(&self, numbers: &[u32]) -> Vec<u32> {
        let own: Vec<_> = numbers
            .iter()
            .copied()
            .filter(|it| self.instance().placement_numbers().contains(it))
            .collect();
        self.quotient().map(|quotient| quotient.unfold(&own)).unwrap_or(own)
    }

    /// Lends the verifier's names for the instance.
    pub fn named<T>(&self, with: impl FnOnce(Naming<'_>) -> T) -> T {
        self.compiled.named(&self.puzzle, None, |whole| {
            self.compiled.named(&self.puzzle, self.quotient(), |folded| {
                with(Naming { site: whole.site, ..folded })
            })
        })
    }
}

/// Why a forced symmetry leaves no answer, if the pins' images break a rule.
pub(crate) fn clash_of_images(
    pinned: &Puzzle,
    command: Command,
    options: &Options,
) -> Option<Answer> {
    let fault = pinned.symmetry().and_then(|_| tilewright_check::check_pins(pinned).err())?;
    let reason = format!("the symmetry asks for the pins' images too, and then {fault}");
    // The verifier meets the same fault before it comes to any step.
    Some(
        Answer::impossible(command, reason)
            .with_symmetry(pinned.symmetry())
            .with_proof(options.certificate.then_some(Step::Sum)),
    )
}
