//! A part's weights, as they get better: by cooling, by cliques, and by cooling more slowly.

use std::sync::Arc;

use super::cliques::{add_cliques, drop_cheap_cliques};
use super::cooling::Cooler;
use super::weights::{Guide, Prices, Weights};
use crate::containers::Lists;
use crate::instance::Instance;
use crate::run::{Control, Goal, Limit};

/// The stage of cooling whose prices guide the beam.
const GUIDE_STAGE: usize = 2;
const STAGES: usize = 8;
const PASSES: usize = 24;
const CLIQUE_ROUNDS: usize = 4;

pub struct Relaxation {
    /// The best so far.
    pub weights: Weights,
    pub guide: Guide,
    /// The instance with cliques, once the weights are for that.
    pub tightened: Option<Instance>,
    /// The placements of each of those cliques.
    pub cliques: Arc<Lists>,
    cooler: Cooler,
    /// Of the instance that the weights are for.
    placements_by_site: Lists,
    stages: usize,
}

impl Relaxation {
    pub fn new(instance: &Instance) -> Self {
        let cooler = Cooler::new(instance);
        Self {
            weights: Weights::paying(instance, &cooler.prices),
            guide: cooler.guide(),
            tightened: None,
            cliques: Arc::default(),
            cooler,
            placements_by_site: instance.placements_by_site(),
            stages: 0,
        }
    }

    /// The coldest of the first cooling.
    pub fn prices(&self) -> &Prices {
        &self.cooler.prices
    }

    pub fn has_guide(&self) -> bool {
        self.stages >= GUIDE_STAGE
    }

    pub fn is_cold(&self) -> bool {
        self.stages >= STAGES
    }

    /// One stage of the first cooling. Here and below, a limit leaves the weights as they were.
    pub fn cool(&mut self, instance: &Instance, control: &Control) -> Result<(), Limit> {
        self.cooler.cool(instance, &self.placements_by_site, PASSES, control)?;
        if !self.has_guide() {
            self.guide = self.cooler.guide();
        }
        self.stages += 1;
        let weights = self.cooler.weights(instance, &self.placements_by_site);
        if weights.total < self.weights.total {
            self.weights = weights;
        }
        Ok(())
    }

    /// Cools again, `slowness` times as slowly: colouring arguments across a wide board need it.
    /// Says whether the weights changed.
    pub fn polish(
        &mut self,
        instance: &Instance,
        slowness: usize,
        control: &Control,
    ) -> Result<bool, Limit> {
        let instance = self.tightened.as_ref().unwrap_or(instance);
        let weights =
            cooled(instance, &self.placements_by_site, &self.guide, slowness * PASSES, control)?;
        let is_better = self.gains(&weights, 0.2);
        if is_better {
            self.weights = weights;
        }
        Ok(is_better)
    }

    /// Adds the cliques that the smoothed LP overfills, and cools the weights again with them.
    /// They slow the sweep, so they are kept only if they gain much. Says whether they were.
    pub fn tighten(&mut self, instance: &Instance, control: &Control) -> Result<bool, Limit> {
        let (mut tight, mut by_site) = (instance.clone(), self.placements_by_site.clone());
        let mut cooler = Cooler::starting_at(self.guide.clone());
        cooler.temperature /= 2.0;
        for _ in 0..CLIQUE_ROUNDS {
            cooler.settle(&tight, &by_site, PASSES, control)?;
            tight = add_cliques(&tight, &by_site, &mut cooler, control)?;
            by_site = tight.placements_by_site();
        }
        cooler.settle(&tight, &by_site, PASSES, control)?;
        tight = drop_cheap_cliques(&tight, &by_site, &mut cooler);
        by_site = tight.placements_by_site();
        cooler.settle(&tight, &by_site, PASSES, control)?;
        let guide = cooler.guide();
        let weights = cooled(&tight, &by_site, &guide, PASSES, control)?;
        let is_better = self.gains(&weights, 2.0);
        if is_better {
            let mut cliques = Lists::new();
            by_site
                .iter()
                .skip(instance.site_count)
                .for_each(|own| cliques.push(own.iter().copied()));
            (self.weights, self.guide, self.cliques) = (weights, guide, cliques.into());
            (self.tightened, self.placements_by_site) = (Some(tight), by_site);
        }
        Ok(is_better)
    }

    /// Whether `weights` prove more, or leave a budget smaller by this many of the guide's degrees.
    fn gains(&self, weights: &Weights, degrees: f64) -> bool {
        weights.bound(0).says_more(Goal::Most, self.weights.bound(0))
            || weights.worth() < self.weights.worth() - degrees * self.guide.temperature
    }
}

fn cooled(
    instance: &Instance,
    placements_by_site: &Lists,
    start: &Guide,
    passes: usize,
    control: &Control,
) -> Result<Weights, Limit> {
    let mut cooler = Cooler::starting_at(start.clone());
    (GUIDE_STAGE..=STAGES)
        .try_for_each(|_| cooler.cool(instance, placements_by_site, passes, control))?;
    Ok(cooler.weights(instance, placements_by_site))
}
