//! The search of a whole instance, beside searches of its symmetric packings.
//!
//! Records on symmetric boards tend to be symmetric, and those searches are far smaller. They lend
//! their packings to the free search, never their bounds, which say nothing about it.

use std::iter;

use super::search::PartsSearch;
use crate::instance::{Instance, Order, Quotient, Symmetry};
use crate::run::{Control, Effort, Limit, Meter, Turn, next_due};

/// Setting up a symmetric search takes about so many passes over the placements.
const PASSES_TO_FOLD: u64 = 30;

/// A symmetry of the sites under which each piece stays itself.
pub struct Fold {
    pub site_images: Vec<u32>,
    /// Each orbit is kept where it comes first in this order, which makes a compact half or quarter.
    pub order: Order,
}

impl Fold {
    /// Past this many sites a symmetry no longer makes the search small.
    pub const MOST_SITES_TO_TRY: usize = 5000;

    pub fn quotient(&self, whole: &Instance, control: &Control) -> Result<Quotient, Limit> {
        let meter = &mut Meter::new(control);
        let symmetry = Symmetry::of_sites(whole, self.site_images.clone(), meter)?;
        Quotient::new(
            whole,
            &symmetry,
            |site| self.order.key(whole.positions[site as usize]),
            meter,
        )
    }
}

pub struct Portfolio<'a> {
    pub search: PartsSearch,
    instance: &'a Instance,
    effort: Effort,
    sides: Vec<Side>,
}

struct Side {
    fold: Fold,
    started: Option<(Quotient, PartsSearch)>,
    effort: Effort,
}

impl<'a> Portfolio<'a> {
    pub fn new(instance: &'a Instance, folds: Vec<Fold>, control: &Control) -> Result<Self, Limit> {
        let effort = Effort { turns: 0, steps: PASSES_TO_FOLD * instance.sites.entries() as u64 };
        let folds = folds.into_iter().filter(|_| control.tuning().only.is_none());
        let sides = folds.map(|fold| Side { fold, started: None, effort }).collect();
        Ok(Self {
            search: PartsSearch::new(instance, control)?,
            instance,
            effort: Effort::default(),
            sides,
        })
    }

    /// One turn of the search that is due. Only packings worth `floor` are of interest.
    pub fn advance(&mut self, floor: u64, control: &Control) -> Result<(), Limit> {
        let cost = control.tuning().symmetric_cost;
        let sides = self.sides.iter().map(|side| side.effort.steps as f64 * cost);
        let sides = (0..).map(Some).zip(sides);
        let Some(index) =
            next_due(iter::once((None, self.effort.steps as f64)).chain(sides)).flatten()
        else {
            return self.effort.take_turn(control, |turn| self.search.advance(floor, turn));
        };
        let Side { fold, started, effort } = &mut self.sides[index];
        let floor = self.search.value().map_or(0, |value| value + 1).max(floor);
        let (before, steps) = (self.search.value(), effort.steps);
        let goes_on = effort.take_turn(&control.unrecorded(), |turn| {
            let (quotient, search) = match started {
                Some(started) => started,
                None => {
                    let quotient = fold.quotient(self.instance, turn)?;
                    let search = PartsSearch::new(&quotient.instance, turn)?;
                    started.insert((quotient, search))
                }
            };
            let outcome =
                if search.is_settled(floor) { Ok(()) } else { search.advance(floor, turn) };
            if search.value() >= Some(floor) {
                self.search.offer(&quotient.unfold(&search.placements()));
            }
            outcome.map(|()| !search.is_settled(floor))
        });
        let (before, after) = ((before, None), (self.search.value(), None));
        control.record(Turn::new("symmetric", effort.steps - steps, before, after));
        match goes_on {
            Ok(true) => {}
            Ok(false) | Err(Limit::Memory) => drop(self.sides.remove(index)),
            Err(limit) => return Err(limit),
        }
        Ok(())
    }
}
