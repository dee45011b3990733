//! A problem as constraints.
//!
//! A variable says that a sheet shows a region, and an arc that one region is lifted before
//! another. Sheets are not counted as such. The regions are ranked, and of those that a sheet
//! shows the first is its *leader*; the leaders are counted. A region has dozens of sheets but
//! one leader variable, so the cores are few and short.

use foldhash::HashMap;

use super::meter::Meter;
use super::problem::{Problem, Stock};
use super::sat::{Lit, Solver};
use super::strangers::{loneliest_first, strangers};
use crate::Limit;
use crate::containers::Lists;

pub(super) struct Encoding {
    pub solver: Solver,
    /// Each way to show a region, with its sheet.
    pub ways: Vec<(Lit, u32)>,
    /// The leader variables and their regions: a list for each kind, and a last for those of which
    /// any number will do.
    pub leaders: Vec<Vec<(Lit, u32)>>,
    /// For each region, the variables that say what it shows.
    pub variables_of: Lists,
}

/// Fails with [`Limit::Memory`] once the constraints take more than `memory` bytes.
pub(super) fn encode(
    problem: &Problem,
    holders: &Lists,
    memory: usize,
    meter: &mut Meter<'_>,
) -> Result<Encoding, Limit> {
    let rank = ranks(problem, holders, meter)?;
    let mut solver = Solver::new(problem.region_count());
    let optional = |&required: &bool| if required { Lit::TRUE } else { solver.variable() };
    let lifted: Vec<Lit> = problem.required.iter().map(optional).collect();
    let mut encoder = Encoder {
        problem,
        solver,
        rank,
        lifted,
        arcs: HashMap::default(),
        leaders: HashMap::default(),
        ways_of: vec![Vec::new(); problem.region_count()],
    };
    let mut ways = Vec::new();
    for sheet in problem.all_sheets() {
        ways.extend(encoder.add_sheet(sheet, meter)?.into_iter().map(|way| (way, sheet)));
        if encoder.solver.bytes() > memory {
            return Err(Limit::Memory);
        }
    }
    for region in problem.all_regions() {
        meter.add(8 * holders[region].len())?;
        encoder.add_region(region);
    }
    let ways_of =
        (0..).zip(&encoder.ways_of).flat_map(|(at, ways)| ways.iter().map(move |w| (at, w)));
    let variables =
        ways_of.chain((0..).zip(&encoder.lifted)).map(|(at, lit)| (at, lit.var() as u32));
    let variables_of = Lists::grouped(problem.region_count(), variables);
    let mut sorted: Vec<_> = encoder.leaders.into_iter().collect();
    sorted.sort_unstable();
    let mut leaders = vec![Vec::new(); problem.stock.len() + 1];
    sorted.into_iter().for_each(|((list, region), leader)| leaders[list].push((leader, region)));
    Ok(Encoding { solver: encoder.solver, ways, leaders, variables_of })
}

/// Strangers rank first, so that each leads whichever sheet it shows.
fn ranks(problem: &Problem, holders: &Lists, meter: &mut Meter<'_>) -> Result<Vec<u32>, Limit> {
    let order = loneliest_first(problem, holders, meter)?;
    let (strangers, _) = strangers(problem, holders, order.iter().copied(), meter)?;
    let mut rank = vec![0; problem.region_count()];
    (1..).zip(order).for_each(|(at, region)| rank[region as usize] = at);
    strangers.into_iter().for_each(|region| rank[region as usize] = 0);
    Ok(rank)
}

struct Encoder<'a> {
    problem: &'a Problem,
    solver: Solver,
    rank: Vec<u32>,
    lifted: Vec<Lit>,
    arcs: HashMap<[u32; 2], Lit>,
    /// By list and region.
    leaders: HashMap<(usize, u32), Lit>,
    /// For each region.
    ways_of: Vec<Vec<Lit>>,
}

impl Encoder<'_> {
    /// Gives the way for each region that the sheet holds.
    fn add_sheet(&mut self, sheet: u32, meter: &mut Meter<'_>) -> Result<Vec<Lit>, Limit> {
        let problem = self.problem;
        let holds = problem.holds(sheet);
        let ways: Vec<Lit> = holds.iter().map(|_| self.solver.variable()).collect();
        let is_plain = problem.stock_of(sheet) == Stock::ANY;
        let list = if is_plain { problem.stock.len() } else { problem.kind(sheet) };
        for (&region, &way) in holds.iter().zip(&ways) {
            meter.add(16 * problem.overlaps(sheet).len())?;
            self.ways_of[region as usize].push(way);
            self.solver.clause(&[!way, self.lifted[region as usize]]);
            let leader =
                self.leaders.entry((list, region)).or_insert_with(|| self.solver.variable());
            let mut leads_or_follows = vec![!way, *leader];
            for &other in problem.needs(sheet) {
                let before = self.before(other, region);
                self.solver.clause(&[!way, before]);
            }
            for (&other, &other_way) in holds.iter().zip(&ways).filter(|&(&r, _)| r != region) {
                let before = self.before(other, region);
                if problem.are_neighbours(region, other) {
                    self.solver.clause(&[!way, before]);
                    continue;
                }
                self.solver.clause(&[!way, before, other_way]);
                if self.rank[other as usize] < self.rank[region as usize] {
                    leads_or_follows.push(other_way);
                }
            }
            self.solver.clause(&leads_or_follows);
        }
        Ok(ways)
    }

    /// The arc from the later region to the earlier, which is then not bare.
    fn before(&mut self, earlier: u32, later: u32) -> Lit {
        if let Some(&arc) = self.arcs.get(&[earlier, later]) {
            return arc;
        }
        let arc = self.solver.arc(later, earlier);
        self.arcs.insert([earlier, later], arc);
        self.solver.clause(&[!arc, self.lifted[earlier as usize]]);
        if let Some(&opposite) = self.arcs.get(&[later, earlier]) {
            self.solver.clause(&[!arc, !opposite]);
        }
        arc
    }

    fn add_region(&mut self, region: u32) {
        let lifted = self.lifted[region as usize];
        for &other in self.problem.neighbours[region].iter().filter(|&&other| other < region) {
            self.solver.clause(&[lifted, self.lifted[other as usize]]);
        }
        let mut ways = self.ways_of[region as usize].clone();
        ways.push(!lifted);
        self.solver.clause(&ways);
        ways.pop();
        self.solver.cap(ways, 1, Lit::FALSE);
    }
}
