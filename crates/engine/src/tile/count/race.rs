//! Choosing the engine by letting both run.
//!
//! The search and the sweep start from the same branches, and each round goes to the one that seems
//! to have less left to do. Estimates of either can be far off, so an engine is also taken to have
//! as much ahead of it as behind it. Whichever ends first gives the count.

use num_bigint::BigUint;

use crate::instance::Symmetry;
use crate::run::{Control, Limit, Threshold, next_due};
use crate::tile::branch::{Branch, Rest};
use crate::tile::cover::ExactCover;
use crate::tile::search::Search;
use crate::tile::sweep::Sweep;

/// The steps of a round, which grow with the work done. The sweep has the first to itself.
const ROUND_STEPS: Threshold<[u64; 2]> =
    Threshold { usual: [200_000, 10_000_000], miniature: [100, 1000] };
/// The sweep's lead before the search is set up at all.
const HEAD_START: Threshold<u64> = Threshold { usual: 200_000, miniature: 100 };
/// How much dearer the sites ahead are taken to be while the frontier still grows.
const GROWTH_AHEAD: f64 = 10.0;
/// About a day. A search with more left is no way out for a sweep that memory cannot hold.
const HOPELESS_STEPS: f64 = 1e13;
/// How long the engines race before the work is split, and how large the sweep may grow in that time.
const TRIAL_STEPS: Threshold<u64> = Threshold { usual: 20_000_000, miniature: 300 };
const TRIAL_BYTES: Threshold<usize> = Threshold { usual: 16 << 20, miniature: 4000 };
/// A minute or two: about the most that a sweep is ever estimated at after such a trial.
const SHORT_SEARCH_STEPS: f64 = 1e10;

pub struct Race<'a> {
    cover: &'a ExactCover,
    group: &'a [Symmetry],
    /// The branches, until the search takes them.
    start: Vec<Branch>,
    search: Option<Search<'a>>,
    sweep: Option<Sweep<'a>>,
    sweep_overflowed: bool,
    /// The count from before `start`, if the sweep began with the whole cover instead.
    earlier: Option<BigUint>,
}

/// A count so far, and the branches whose tilings are still to be added to it.
pub struct Remains<'r> {
    pub total: BigUint,
    pub branches: Box<dyn Iterator<Item = Branch> + 'r>,
    /// No fewer than there are branches.
    pub count: usize,
    /// The steps of this run that it holds the fruit of.
    pub steps: u64,
}

enum Engine<'r, 'a> {
    Neither,
    Search(&'r Search<'a>),
    Sweep(&'r Sweep<'a>),
}

impl<'a> Race<'a> {
    pub fn new(
        cover: &'a ExactCover,
        group: &'a [Symmetry],
        branches: Vec<Branch>,
        control: &Control,
    ) -> Self {
        let sweep = pieces_repeat(cover).then(|| Sweep::new(cover, &branches, control)).flatten();
        Self {
            cover,
            group,
            start: branches,
            search: None,
            sweep,
            sweep_overflowed: false,
            earlier: None,
        }
    }

    /// For branches that are what a search left of the whole cover, with `total` its count so far.
    /// No sweep can go on from those, so one starts afresh, and counts only if it ends first.
    pub fn sweep_afresh(&mut self, total: &mut BigUint, control: &Control) {
        if self.sweep.is_none() && pieces_repeat(self.cover) {
            self.sweep =
                Sweep::new(self.cover, &[Branch::new(Rest::whole(self.cover), 1u8)], control);
            self.earlier = Some(std::mem::take(total));
        }
    }

    pub fn is_done(&self) -> bool {
        match self.leader() {
            Engine::Neither => self.start.is_empty(),
            Engine::Search(search) => search.branches.is_empty(),
            Engine::Sweep(sweep) => sweep.is_done(),
        }
    }

    /// Runs one round.
    pub fn advance(&mut self, control: &Control) -> Result<(), Limit> {
        let [shortest, longest] = ROUND_STEPS.at(self.cover.scale);
        let steps = |spent: u64| (spent / 4).clamp(shortest, longest);
        let is_sweeps_turn = matches!(self.leader(), Engine::Sweep(_));
        match (&mut self.sweep, &mut self.search) {
            (Some(sweep), search)
                if is_sweeps_turn
                    && (search.is_some() || sweep.spent < HEAD_START.at(self.cover.scale)) =>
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
            (sweep, None) => {
                let steps = if sweep.is_some() { shortest } else { longest };
                self.started_search(control)?.advance(steps, control);
            }
        }
        if self.is_done() { Ok(()) } else { control.check() }
    }

    /// What the engine that holds the most work has left.
    pub fn remains(&self) -> Remains<'_> {
        match self.keeper() {
            Engine::Sweep(sweep) => Remains {
                total: sweep.total.clone(),
                branches: Box::new(sweep.branches()),
                count: sweep.state_count(),
                steps: sweep.spent,
            },
            Engine::Neither | Engine::Search(_) => self.remains_of_search(),
        }
    }

    /// What the search has left, which is far less to write down than a sweep's states.
    pub fn remains_of_search(&self) -> Remains<'_> {
        let earlier = self.earlier.clone().unwrap_or_default();
        let (total, branches, steps) = match &self.search {
            Some(search) => (earlier + &search.total, &search.branches, search.spent),
            None => (earlier, &self.start, 0),
        };
        Remains {
            total,
            branches: Box::new(branches.iter().cloned()),
            count: branches.len(),
            steps,
        }
    }

    /// Whether it began with the states of an earlier sweep.
    pub fn continues_a_sweep(&self) -> bool {
        self.sweep.is_some() && self.earlier.is_none() && self.start.len() > 1
    }

    /// The memory that the sweep may take.
    pub fn bytes(&self) -> usize {
        self.sweep.as_ref().map_or(0, Sweep::bytes)
    }

    /// The share of the work that is done, once there are grounds for an estimate.
    pub fn fraction(&self) -> Option<f64> {
        let left = match self.pick(|search, sweep| search.spent > sweep.spent) {
            Engine::Search(search) if search.is_sampled() => search.steps_left(),
            Engine::Sweep(sweep) if sweep.is_steady() => sweep.steps_left(),
            _ => return None,
        };
        left.is_finite().then(|| self.spent() as f64 / (self.spent() as f64 + left))
    }

    pub fn spent(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.spent)
            + self.sweep.as_ref().map_or(0, |sweep| sweep.spent)
    }

    /// Races until the leader is clear, and has it cut what is left into many branches: `wanted` of
    /// them, if it is the search. Gives the leader's name. Neither the clock, the memory nor the
    /// number of threads has a say in the result: a limit can only stop it.
    pub fn split(&mut self, wanted: usize, control: &Control) -> Result<&'static str, Limit> {
        let trial = TRIAL_STEPS.at(self.cover.scale);
        let is_full = |race: &Self| race.bytes() > TRIAL_BYTES.at(race.cover.scale);
        while self.sweep.is_some() && !self.is_done() && self.spent() < trial && !is_full(self) {
            self.advance(control)?;
            if self.sweep_overflowed {
                return Err(Limit::Memory);
            }
        }
        let mut sweeps = matches!(self.leader(), Engine::Sweep(_));
        if sweeps && is_full(self) && !self.is_done() {
            // The sweep was stopped too soon to tell its cost, so the search must speak for itself.
            let search = self.started_search(control)?;
            while !search.branches.is_empty() && search.spent < trial {
                search.advance(trial / 4, control);
                control.check()?;
            }
            sweeps = search.steps_left() > SHORT_SEARCH_STEPS;
        }
        if sweeps {
            self.search = None;
            return Ok("sweep");
        }
        self.sweep = None;
        self.started_search(control)?.sample(wanted, control);
        control.check().map(|()| "search")
    }

    fn started_search(&mut self, control: &Control) -> Result<&mut Search<'a>, Limit> {
        let search = match self.search.take() {
            Some(search) => search,
            None => Search::new(self.cover, self.group, &self.start, control)?,
        };
        self.start = Vec::new();
        Ok(self.search.insert(search))
    }

    /// The engine that seems to have less left to do.
    fn leader(&self) -> Engine<'_, 'a> {
        self.pick(|search, sweep| {
            let growth = if sweep.is_steady() { 1.0 } else { GROWTH_AHEAD };
            let of_sweep = (growth * sweep.steps_left()).max(sweep.spent as f64);
            let of_search = search.steps_left().max(search.spent as f64);
            next_due([(false, of_sweep), (true, of_search)]) == Some(true)
        })
    }

    /// The engine whose state is worth keeping: the one that holds the most work.
    fn keeper(&self) -> Engine<'_, 'a> {
        match self.pick(|search, sweep| search.spent > sweep.spent) {
            Engine::Sweep(sweep) if self.earlier.is_some() && !sweep.is_done() => {
                self.search.as_ref().map_or(Engine::Neither, Engine::Search)
            }
            engine => engine,
        }
    }

    /// The engine that is done, or the only one, or else the one that the rule picks.
    fn pick(&self, is_search: impl Fn(&Search<'_>, &Sweep<'_>) -> bool) -> Engine<'_, 'a> {
        match (&self.search, &self.sweep) {
            (None, None) => Engine::Neither,
            (Some(search), None) => Engine::Search(search),
            (Some(search), Some(sweep))
                if search.branches.is_empty() || (!sweep.is_done() && is_search(search, sweep)) =>
            {
                Engine::Search(search)
            }
            (_, Some(sweep)) => Engine::Sweep(sweep),
        }
    }
}

fn pieces_repeat(cover: &ExactCover) -> bool {
    let is_used = |piece: usize| !cover.placements(cover.site_count() + piece).is_empty();
    let mut stock = cover.stock().iter().enumerate();
    stock.any(|(piece, stock)| stock.most.is_none_or(|most| most > 1) && is_used(piece))
}
