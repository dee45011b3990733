//! Looks for better solutions by simulated annealing. It proves nothing.
//!
//! A sweep offers every sheet one of its regions. The chance to accept one more sheet falls from
//! sweep to sweep, and each cooling takes twice as many sweeps as the one before.

use fastrand::Rng;

use super::arrangement::Arrangement;
use super::meter::Meter;
use super::peel::peel;
use super::problem::Problem;
use crate::Limit;

const FIRST_SWEEPS: u64 = 8;
/// The chance to accept one more sheet, at the start and at the end of a cooling.
const HOT: f64 = 0.03;
const COLD: f64 = 0.0005;

pub(super) struct Annealer<'a> {
    problem: &'a Problem,
    arrangement: Arrangement<'a>,
    random: Rng,
    coolings: u32,
    sweep: u64,
    next_sheet: u32,
    has_met_stock: bool,
}

impl<'a> Annealer<'a> {
    pub fn new(
        problem: &'a Problem,
        mut random: Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let peeled = peel(problem, problem.all_sheets(), meter)?;
        let mut arrangement = Arrangement::new(problem, &peeled.owner);
        arrangement.descend(&mut random, meter)?;
        let (coolings, sweep, next_sheet) = (0, 0, 0);
        Ok(Self { problem, arrangement, random, coolings, sweep, next_sheet, has_met_stock: false })
    }

    pub fn coolings(&self) -> u32 {
        self.coolings
    }

    /// Works for about `steps`, and gives the best solution met if it costs less than `to_beat`.
    pub fn run(&mut self, steps: usize, mut to_beat: u64) -> Option<Vec<u32>> {
        let (mut best, mut spent) = (None, 0);
        loop {
            let cost = self.arrangement.cost();
            self.has_met_stock |= cost.is_some();
            if let Some(cost) = cost.filter(|&cost| cost < to_beat) {
                (best, to_beat) = (Some(self.arrangement.sheets().collect()), cost);
            }
            if spent >= steps {
                return best;
            }
            spent += self.go_on(steps - spent);
        }
    }

    /// Stops at the end of the sweep, or after `steps`, and gives those spent.
    fn go_on(&mut self, steps: usize) -> usize {
        let sweeps = FIRST_SWEEPS << self.coolings.min(40);
        let chance = HOT * (COLD / HOT).powf(self.sweep as f64 / sweeps as f64);
        let [one_more, two_more] = [chance, chance * chance].map(|p| (p * 2f64.powi(32)) as u32);
        let mut spent = 8;
        while self.next_sheet < self.problem.all_sheets().end {
            if spent > steps {
                return spent;
            }
            let (holds, dice) = (self.problem.holds(self.next_sheet), self.random.u64(..));
            let region = holds[(((dice >> 32) * holds.len() as u64) >> 32) as usize];
            let allowance =
                i64::from((dice as u32) < one_more) + i64::from((dice as u32) < two_more);
            spent += self.arrangement.attempt(self.next_sheet, region, allowance, &mut self.random);
            self.next_sheet += 1;
        }
        (self.next_sheet, self.sweep) = (0, self.sweep + 1);
        if self.sweep == sweeps {
            (self.sweep, self.coolings) = (0, self.coolings + 1);
            self.arrangement.fine += i64::from(!std::mem::take(&mut self.has_met_stock));
        }
        spent
    }
}
