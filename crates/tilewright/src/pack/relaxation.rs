//! A part's weights, as they get better: first by cooling, then by cliques.

use super::anneal::Annealer;
use super::cliques::with_cliques;
use super::knob;
use super::lists::Lists;
use super::problem::Problem;
use super::sweep::Guide;
use super::weights::Weights;
use crate::Limit;
use crate::control::Control;

pub(super) struct Relaxation {
    /// The best so far.
    pub weights: Weights,
    pub guide: Guide,
    /// The problem with cliques, once the weights are for that.
    pub tightened: Option<Problem>,
    annealer: Annealer,
    moves_by_site: Lists,
    stages: usize,
}

impl Relaxation {
    pub fn new(problem: &Problem) -> Self {
        let annealer = Annealer::new(problem);
        Self {
            weights: Weights::paying(problem, &annealer.prices),
            guide: Guide::new(annealer.prices.clone(), annealer.temperature),
            tightened: None,
            annealer,
            moves_by_site: problem.moves_by_site(),
            stages: 0,
        }
    }

    pub fn has_guide(&self) -> bool {
        self.stages >= knob("GSTAGE", 2.0) as usize
    }

    pub fn is_cold(&self) -> bool {
        self.stages >= knob("STAGES", 8.0) as usize
    }

    /// One stage of cooling. A limit leaves the weights as they were.
    pub fn cool(&mut self, problem: &Problem, control: &Control) -> Result<(), Limit> {
        self.annealer.cool(problem, &self.moves_by_site, knob("PASSES", 16.0) as usize, control)?;
        if !self.has_guide() {
            self.guide = Guide::new(self.annealer.prices.clone(), self.annealer.temperature);
        }
        self.stages += 1;
        control.spend(problem.sites.entries() as u64 / 2)?;
        let weights = self.annealer.weights(problem, &self.moves_by_site);
        if weights.total < self.weights.total {
            self.weights = weights;
        }
        Ok(())
    }

    /// Adds the cliques that the smoothed LP overfills, and cools the weights again with them.
    pub fn tighten(&mut self, problem: &Problem, control: &Control) -> Result<(), Limit> {
        let warm = self.guide.temperature;
        let mut tight = self.tightened.clone().unwrap_or_else(|| problem.clone());
        let mut by_site = tight.moves_by_site();
        let mut annealer = Annealer::from_prices(self.guide.prices.clone(), warm);
        let passes = knob("CPASS", 16.0) as usize;
        for _ in 0..knob("CSTAGE", 2.0) as usize {
            annealer.cool(&tight, &by_site, passes, control)?;
        }
        let cheap = warm * knob("CHEAP", 0.1);
        let rounds = knob("ROUNDS", 4.0) as usize;
        for round in 0..=rounds {
            tight = with_cliques(&tight, &by_site, &mut annealer, cheap, round < rounds, control)?;
            by_site = tight.moves_by_site();
            annealer.settle(&tight, &by_site, passes, control)?;
        }
        let mut annealer = Annealer::from_prices(annealer.prices, annealer.temperature);
        let guide = Guide::new(annealer.prices.clone(), annealer.temperature);
        for _ in 0..knob("CSTAGES", 6.0) as usize {
            annealer.cool(&tight, &by_site, passes, control)?;
        }
        let weights = annealer.weights(&tight, &by_site);
        let in_value = |weights: &Weights| weights.total as f64 / weights.scale as f64;
        if knob("LOG", 0.0) > 0.0 {
            eprintln!(
                "  cliques {} + {}: {:.3} -> {:.3}",
                problem.site_count,
                tight.site_count - problem.site_count,
                in_value(&self.weights),
                in_value(&weights)
            );
        }
        if in_value(&weights) < in_value(&self.weights) - knob("CGAIN", 2.0) * warm {
            (self.weights, self.guide, self.tightened) = (weights, guide, Some(tight));
        }
        Ok(())
    }
}
