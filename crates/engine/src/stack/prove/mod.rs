//! Raises a lower bound until it meets a solution, guided by cores (the OLL method).
//!
//! The search starts by assuming that no further cost is paid. A *core* is a set of assumptions
//! that cannot all hold. It raises the bound by one, and is replaced by the assumption that only
//! one of them fails. If that is refuted too, it assumes that only two fail, and so on. So a
//! solution always costs at least the bound plus the number of assumptions that it breaks, and one
//! that breaks none is optimal.
//!
//! Cores are sought in small windows first, and in the whole picture last. A core then takes the
//! same work in a picture of any size. Short cores also come first, and they leave the most further
//! cores to find.

mod encode;

use fastrand::Rng;
use foldhash::HashMap;

use super::model::{Instance, Windows};
use super::proof::{Cores, Ground, Meaning};
use super::sat::{Lit, Satisfiability, Solver};
use crate::containers::Lists;
use crate::instance::Stock;
use crate::run::{Bound, Limit, Meter};
use encode::{Encoding, encode};

const FIRST_WINDOW: usize = 10;
/// An instance of up to this many regions is searched whole from the start.
const WHOLE: usize = 40;
/// The steps for each region after which a window is left.
const PATIENCE: usize = 4000;
/// How many members of a core are tried for being needless, and the steps for each.
const TRIALS: usize = 100;
const STEPS_PER_TRIAL: usize = 4000;

/// That no more than `limit` of the members hold.
struct Sum {
    /// What a proof calls these members: see [`Meaning`].
    number: u32,
    members: Vec<Lit>,
    limit: u32,
    /// The region whose windows assume it.
    home: u32,
}

pub struct Prover {
    solver: Solver,
    ways: Vec<(Lit, u32)>,
    variables_of: Lists,
    /// Every assumption, with the sum that it stands for.
    sums: HashMap<Lit, Sum>,
    /// For each region, the assumptions at home there, some of them outdated.
    at_home: Vec<Vec<Lit>>,
    /// Sums that are not assumed yet, since cores that share nothing are found more cheaply.
    postponed: Vec<Sum>,
    /// `None` once the whole is searched.
    windows: Option<Windows>,
    /// The assumptions of the window in hand.
    assumed: Vec<Lit>,
    /// The work after which that window is left.
    patience: usize,
    random: Rng,
    /// The cores found, and the copies that must be used.
    paid: u64,
    next_sum: u32,
    /// What has not yet been handed to a proof.
    untold: Cores,
    /// What has, in bytes.
    told: usize,
}

impl Prover {
    pub fn new(
        instance: &Instance,
        memory: usize,
        random: Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let holders = instance.holders();
        let Encoding { solver, ways, leaders, variables_of, ranks, meanings } =
            encode(instance, &holders, memory, meter)?;
        let mut prover = Self {
            solver,
            ways,
            variables_of,
            sums: HashMap::default(),
            at_home: vec![Vec::new(); instance.region_count()],
            postponed: Vec::new(),
            windows: if instance.region_count() > WHOLE {
                Some(Windows::new(instance, &holders, meter)?)
            } else {
                None
            },
            random,
            assumed: Vec::new(),
            patience: 0,
            paid: 0,
            next_sum: leaders.len() as u32,
            untold: Cores { ranks, meanings, steps: Vec::new() },
            told: 0,
        };
        let stock = instance.stock.iter().chain([&Stock::UNLIMITED]);
        for ((stock, leaders), number) in stock.zip(leaders).zip(0..) {
            meter.add(8 * leaders.len())?;
            let members: Vec<Lit> = leaders.iter().map(|&(leader, _)| leader).collect();
            if let Some(most) = stock.most.filter(|_| !stock.has(members.len() as u32)) {
                prover.solver.cap(members.clone(), most, Lit::FALSE);
            }
            prover.paid += u64::from(stock.least);
            if stock.least > 0 {
                prover.assume(Sum { number, members, limit: stock.least, home: 0 });
            } else if number as usize == instance.stock.len() {
                for (leader, home) in leaders {
                    prover.assume(Sum { number, members: vec![leader], limit: 0, home });
                }
            }
        }
        prover.move_on();
        Ok(prover)
    }

    pub fn bound(&self) -> Bound {
        if self.solver.is_contradictory { Bound::Impossible } else { Bound::At(self.paid) }
    }

    pub fn bytes(&self) -> usize {
        self.solver.bytes() + self.told
    }

    /// To be called before it first runs.
    pub fn keep_proof(&mut self) {
        self.solver.log = Some(Vec::new());
    }

    /// Adds to a proof all that has been derived since the last call.
    pub fn tell(&mut self, cores: &mut Cores) {
        if self.solver.is_contradictory {
            Solver::note(&mut self.solver.log, Ground::Learnt, &[]);
        }
        let Some(log) = &mut self.solver.log else { return };
        // A certificate holds each step once more, and its text again.
        self.told += log.iter().map(|(_, clause)| 150 + 16 * clause.len()).sum::<usize>();
        cores.ranks.append(&mut self.untold.ranks);
        cores.meanings.append(&mut self.untold.meanings);
        cores.steps.append(log);
    }

    /// Works for about `steps`, or until it finds a solution or that there is none.
    pub fn run(&mut self, steps: usize, meter: &mut Meter<'_>) -> Result<Option<Vec<u32>>, Limit> {
        let start = self.solver.steps;
        let solution = loop {
            match self.solver.solve(&self.assumed, self.patience.min(start + steps)) {
                Satisfiability::Core(core) => match &self.trim(core)[..] {
                    [] => break None,
                    core => self.pay_for(core),
                },
                Satisfiability::Satisfied if self.windows.is_none() => {
                    let taken = self.ways.iter().filter(|&&(way, _)| self.solver.is_true(way));
                    let mut placements: Vec<u32> = taken.map(|&(_, placement)| placement).collect();
                    placements.dedup();
                    self.move_on();
                    break Some(placements);
                }
                Satisfiability::OutOfSteps if self.solver.steps < self.patience => break None,
                _ => self.move_on(),
            }
        };
        meter.add(self.solver.steps - start).map(|()| solution)
    }

    fn move_on(&mut self) {
        let mut window = self.windows.as_mut().and_then(Windows::next);
        if window.is_none() {
            std::mem::take(&mut self.postponed).into_iter().for_each(|sum| self.assume(sum));
            let size = (self.windows.as_ref().map_or(0, Windows::size) * 3 / 2).max(FIRST_WINDOW);
            self.windows.take_if(|_| 2 * size > self.at_home.len());
            self.windows.iter_mut().for_each(|it| it.start_pass(size, &mut self.random));
            window = self.windows.as_mut().and_then(Windows::next);
        }
        self.solver.focus(window.is_some());
        for &region in window.iter().flatten().rev() {
            self.solver.bring_into_focus(&self.variables_of[region]);
        }
        let regions = window.unwrap_or_else(|| (0..self.at_home.len() as u32).collect());
        self.assumed.clear();
        for &region in &regions {
            self.at_home[region as usize].retain(|lit| self.sums.contains_key(lit));
            self.assumed.extend(&self.at_home[region as usize]);
        }
        self.solver.steps += 8 * (regions.len() + 1);
        self.patience = self.solver.steps + PATIENCE * (regions.len() + 1);
    }

    /// Drops the members that the core is soon shown to do without.
    fn trim(&mut self, mut core: Vec<Lit>) -> Vec<Lit> {
        let mut kept = 0;
        while kept < core.len().min(TRIALS) && core.len() > 1 {
            let member = core.remove(kept);
            match self.solver.solve(&core, self.solver.steps + STEPS_PER_TRIAL) {
                Satisfiability::Core(mut smaller) => {
                    smaller.sort_unstable();
                    let is_left = |lit: &Lit| smaller.binary_search(lit).is_ok();
                    kept = core[..kept].iter().filter(|lit| is_left(lit)).count();
                    core.retain(is_left);
                }
                _ => {
                    core.insert(kept, member);
                    kept += 1;
                }
            }
        }
        core
    }

    fn pay_for(&mut self, core: &[Lit]) {
        self.paid += 1;
        let home = self.sums[&core[core.len() / 2]].home;
        for sum in core.iter().filter_map(|lit| self.sums.remove(lit)) {
            self.postponed.push(Sum { limit: sum.limit + 1, ..sum });
        }
        self.assumed.retain(|lit| self.sums.contains_key(lit));
        self.solver.steps += self.assumed.len();
        let members: Vec<Lit> = core.iter().map(|&lit| !lit).collect();
        Solver::note(&mut self.solver.log, Ground::Core, &members);
        if !self.solver.is_fixed(members[0]) {
            self.solver.clause(&members);
        }
        self.postponed.push(Sum { number: self.next_sum, members, limit: 1, home });
        self.next_sum += 1;
    }

    fn assume(&mut self, sum: Sum) {
        let over = match sum.members[..] {
            _ if sum.limit as usize >= sum.members.len() => return,
            [only] => only,
            _ => {
                let over = self.solver.variable();
                self.untold.meanings.push(Meaning::Over { sum: sum.number, limit: sum.limit });
                self.solver.cap(sum.members.clone(), sum.limit, over);
                over
            }
        };
        self.at_home[sum.home as usize].push(!over);
        self.sums.insert(!over, sum);
    }
}
