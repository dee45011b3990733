//! Choosing the engine by letting both run.
//!
//! The search and the sweep start from the same parts, and each round goes to the one that seems
//! to have less left to do. Estimates of either can be far off, so an engine is also taken to have
//! as much ahead of it as behind it. Whichever ends first gives the count.

use num_bigint::BigUint;

use crate::Limit;
use crate::control::Control;
use crate::tile::part::Part;
use crate::tile::problem::Problem;
use crate::tile::search::Search;
use crate::tile::sweep::Sweep;
use crate::tile::symmetry::Group;
use crate::tile::threshold;

/// The steps of a round, which grow with the work done. The sweep has the first to itself.
const ROUND_STEPS: [u64; 2] = [threshold(200_000, 100) as u64, threshold(10_000_000, 1000) as u64];
/// The sweep's lead before the search is set up at all.
const HEAD_START: u64 = threshold(200_000, 100) as u64;
/// How much dearer the sites ahead are taken to be while the frontier still grows.
const GROWTH_AHEAD: f64 = 10.0;
/// About a day. A search with more left is no way out for a sweep that memory cannot hold.
const HOPELESS_STEPS: f64 = 1e13;

pub(super) struct Race<'a> {
    problem: &'a Problem,
    group: &'a Group,
    /// The parts, until the search takes them.
    start: Vec<Part>,
    search: Option<Search<'a>>,
    sweep: Option<Sweep<'a>>,
    sweep_overflowed: bool,
}

enum Leader<'r, 'a> {
    Neither,
    Search(&'r Search<'a>),
    Sweep(&'r Sweep<'a>),
}

impl<'a> Race<'a> {
    pub fn new(
        problem: &'a Problem,
        group: &'a Group,
        parts: Vec<Part>,
        control: &Control,
    ) -> Self {
        let is_used = |piece: usize| !problem.rows(problem.site_count() + piece).is_empty();
        let mut stock = problem.stock.iter().enumerate();
        let repeats =
            stock.any(|(piece, stock)| stock.most.is_none_or(|most| most > 1) && is_used(piece));
        let sweep = repeats.then(|| Sweep::new(problem, &parts, control)).flatten();
        Self { problem, group, start: parts, search: None, sweep, sweep_overflowed: false }
    }

    pub fn is_done(&self) -> bool {
        match self.leader() {
            Leader::Neither => self.start.is_empty(),
            Leader::Search(search) => search.parts.is_empty(),
            Leader::Sweep(sweep) => sweep.is_done(),
        }
    }

    /// Runs one round.
    pub fn advance(&mut self, control: &Control) -> Result<(), Limit> {
        let steps = |spent: u64| (spent / 4).clamp(ROUND_STEPS[0], ROUND_STEPS[1]);
        let is_sweeps_turn = matches!(self.leader(), Leader::Sweep(_));
        match (&mut self.sweep, &mut self.search) {
            (Some(sweep), search)
                if is_sweeps_turn && (search.is_some() || sweep.spent < HEAD_START) =>
            {
                if sweep.advance(steps(sweep.spent), control).is_err() {
                    self.sweep_overflowed = true;
                    self.sweep = None;
                }
            }
            (sweep, Some(search)) => {
                if self.sweep_overflowed
                    && search.is_sampled()
                    && search.steps_left() > HOPELESS_STEPS
                {
                    return Err(Limit::Memory);
                }
                search
                    .advance(steps(if sweep.is_some() { search.spent } else { u64::MAX }), control);
            }
            (_, None) => {
                let search = self.search.insert(Search::new(
                    self.problem,
                    self.group,
                    &self.start,
                    control,
                )?);
                self.start = Vec::new();
                search.advance(ROUND_STEPS[usize::from(self.sweep.is_none())], control);
            }
        }
        if self.is_done() { Ok(()) } else { control.check() }
    }

    /// The leader's count so far.
    pub fn total(&self) -> BigUint {
        match self.leader() {
            Leader::Neither => BigUint::ZERO,
            Leader::Search(search) => search.total.clone(),
            Leader::Sweep(sweep) => sweep.total.clone(),
        }
    }

    /// What is to be added to [`Self::total`].
    pub fn parts(&self) -> Box<dyn Iterator<Item = Part> + '_> {
        match self.leader() {
            Leader::Neither => Box::new(self.start.iter().cloned()),
            Leader::Search(search) => Box::new(search.parts.iter().cloned()),
            Leader::Sweep(sweep) => Box::new(sweep.parts()),
        }
    }

    /// The share of the work that is done, once there are grounds for an estimate.
    pub fn fraction(&self) -> Option<f64> {
        let left = match self.leader() {
            Leader::Search(search) if search.is_sampled() => search.steps_left(),
            Leader::Sweep(sweep) if sweep.is_steady() => sweep.steps_left(),
            _ => return None,
        };
        left.is_finite().then(|| self.spent() as f64 / (self.spent() as f64 + left))
    }

    pub fn spent(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.spent)
            + self.sweep.as_ref().map_or(0, |sweep| sweep.spent)
    }

    /// Races until the leader is clear, and has it cut what is left into many parts: `wanted` of
    /// them, if it is the search. Gives the leader's name. Neither the clock nor the number of
    /// threads has a say in the result.
    pub fn split(&mut self, wanted: usize, control: &Control) -> Result<&'static str, Limit> {
        const TRIAL_STEPS: u64 = threshold(20_000_000, 300) as u64;
        while self.sweep.is_some() && !self.is_done() && self.spent() < TRIAL_STEPS {
            self.advance(control)?;
        }
        if matches!(self.leader(), Leader::Sweep(_)) {
            return Ok("sweep");
        }
        let mut search = match self.search.take() {
            Some(search) => search,
            None => Search::new(self.problem, self.group, &self.start, control)?,
        };
        search.sample(wanted, control);
        (self.search, self.sweep) = (Some(search), None);
        control.check().map(|()| "search")
    }

    fn leader(&self) -> Leader<'_, 'a> {
        match (&self.search, &self.sweep) {
            (None, None) => Leader::Neither,
            (Some(search), None) => Leader::Search(search),
            (None, Some(sweep)) => Leader::Sweep(sweep),
            (Some(search), Some(sweep)) => {
                let search_ahead = search.steps_left().max(search.spent as f64);
                let growth = if sweep.is_steady() { 1.0 } else { GROWTH_AHEAD };
                let sweep_ahead = (growth * sweep.steps_left()).max(sweep.spent as f64);
                let is_search =
                    search.parts.is_empty() || (!sweep.is_done() && search_ahead < sweep_ahead);
                if is_search { Leader::Search(search) } else { Leader::Sweep(sweep) }
            }
        }
    }
}
