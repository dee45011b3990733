//! An instance under a forced symmetry: each placement comes with its images.

use tilewright_engine::instance::{Instance, Quotient};
use tilewright_engine::run::Control;
use tilewright_model::Solution;
use tilewright_model::grid::Motion;
use tilewright_model::proof::Step;

use super::folds::fold;
use super::placements::{Compiled, Worth};
use super::proof::Naming;
use crate::run::Halt;
use crate::{Options, Placement, Puzzle};

/// Which sites an instance keeps under a forced symmetry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sites {
    /// One of each orbit, which is enough to keep placements apart.
    Folded,
    /// All, for the questions that count cells.
    All,
}

/// A puzzle whose placements come with their images under any forced symmetry.
pub(crate) struct Orbits {
    /// With the pins' images pinned too.
    pub puzzle: Puzzle,
    pub compiled: Compiled,
    pub motion: Option<Motion>,
    quotient: Option<Quotient>,
    on_all_sites: Option<Instance>,
}

impl Orbits {
    /// `puzzle` and `motion` are as `with_symmetric_pins` gives them.
    pub fn new(
        puzzle: Puzzle,
        motion: Option<Motion>,
        worth: Worth,
        sites: Sites,
        control: &Control,
    ) -> Result<Self, Halt> {
        let compiled = Compiled::new(&puzzle, worth, control)?;
        let quotient = |motion| fold(&compiled, motion).quotient(&compiled.instance, control);
        let quotient = motion.map(quotient).transpose()?;
        let on_all_sites = quotient
            .as_ref()
            .filter(|_| sites == Sites::All)
            .map(|it| it.on_all_sites(&compiled.instance));
        Ok(Self { puzzle, compiled, motion, quotient, on_all_sites })
    }

    pub fn instance(&self) -> &Instance {
        let folded = self.quotient().map(|quotient| &quotient.instance);
        self.on_all_sites.as_ref().or(folded).unwrap_or(&self.compiled.instance)
    }

    pub fn quotient(&self) -> Option<&Quotient> {
        self.quotient.as_ref()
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
        if self.on_all_sites.is_none() {
            return self.compiled.named(&self.puzzle, self.quotient(), with);
        }
        self.compiled.named(&self.puzzle, None, |whole| {
            self.compiled.named(&self.puzzle, self.quotient(), |folded| {
                with(Naming { site: whole.site, ..folded })
            })
        })
    }
}

/// Why a forced symmetry leaves no answer, if the pins' images break a rule.
pub(crate) fn clash_of_images(pinned: &Puzzle, options: &Options) -> Option<Solution> {
    let fault = pinned.symmetry().and_then(|_| tilewright_check::check_pins(pinned).err())?;
    let reason = format!("the symmetry asks for the pins' images too, and then {fault}");
    // The verifier meets the same fault before it comes to any step.
    Some(Solution {
        proof: options.certificate.then_some(Step::Sum),
        ..Solution::impossible(reason)
    })
}
