//! An instance as constraints.
//!
//! A variable says that a placement shows a region, and an arc that one region is lifted before
//! another. Placements are not counted as such. The regions are ranked, and of those that a
//! placement shows the first is its *leader*; the leaders are counted. A region has dozens of
//! placements but one leader variable, so the cores are few and short.

use foldhash::HashMap;

use crate::containers::Lists;
use crate::instance::Stock;
use crate::run::{Limit, Meter};
use crate::stack::model::Instance;
use crate::stack::presolve::{fewest_partners_first, independent_regions};
use crate::stack::proof::Meaning;
use crate::stack::sat::{Lit, Solver};

pub struct Encoding {
    pub solver: Solver,
    /// Each way to show a region, with its placement.
    pub ways: Vec<(Lit, u32)>,
    /// The leader variables and their regions: a list for each piece, and a last for all those that
    /// need not be used.
    pub leaders: Vec<Vec<(Lit, u32)>>,
    /// For each region, the variables that say what it shows.
    pub variables_of: Lists,
    pub ranks: Vec<u32>,
    /// For each variable but the first, which is true.
    pub meanings: Vec<Meaning>,
}

/// Fails with [`Limit::Memory`] once the constraints take more than `memory` bytes.
pub fn encode(
    instance: &Instance,
    holders: &Lists,
    memory: usize,
    meter: &mut Meter<'_>,
) -> Result<Encoding, Limit> {
    let rank = ranks(instance, holders, meter)?;
    let mut solver = Solver::new(instance.region_count());
    let (mut lifted, mut meanings) = (vec![Lit::TRUE; instance.region_count()], Vec::new());
    for region in instance.all_regions().filter(|&region| !instance.required[region as usize]) {
        lifted[region as usize] = solver.variable();
        meanings.push(Meaning::Lifted { region });
    }
    let mut encoder = Encoder {
        instance,
        solver,
        rank,
        lifted,
        meanings,
        arcs: HashMap::default(),
        leaders: HashMap::default(),
        ways_of: vec![Vec::new(); instance.region_count()],
    };
    let mut ways = Vec::new();
    for placement in instance.all_placements() {
        let own = encoder.add_placement(placement, meter)?;
        ways.extend(own.into_iter().map(|way| (way, placement)));
        if encoder.solver.bytes() > memory {
            return Err(Limit::Memory);
        }
    }
    let mut variables_of = Lists::new();
    for region in instance.all_regions() {
        meter.add(8 * holders[region].len())?;
        variables_of.push(encoder.add_region(region).iter().map(|lit| lit.var() as u32));
    }
    let mut sorted: Vec<_> = encoder.leaders.into_iter().collect();
    sorted.sort_unstable();
    let mut leaders = vec![Vec::new(); instance.stock.len() + 1];
    sorted.into_iter().for_each(|((list, region), leader)| leaders[list].push((leader, region)));
    let Encoder { solver, rank: ranks, meanings, .. } = encoder;
    Ok(Encoding { solver, ways, leaders, variables_of, ranks, meanings })
}

/// Independent regions rank first, so that each leads whichever placement it shows.
fn ranks(instance: &Instance, holders: &Lists, meter: &mut Meter<'_>) -> Result<Vec<u32>, Limit> {
    let order = fewest_partners_first(instance, holders, meter)?;
    let independent = independent_regions(instance, holders, order.iter().copied(), meter)?;
    let mut rank = vec![0; instance.region_count()];
    (1..).zip(order).for_each(|(at, region)| rank[region as usize] = at);
    independent.iter().flatten().for_each(|&region| rank[region as usize] = 0);
    Ok(rank)
}

struct Encoder<'a> {
    instance: &'a Instance,
    solver: Solver,
    rank: Vec<u32>,
    lifted: Vec<Lit>,
    meanings: Vec<Meaning>,
    arcs: HashMap<[u32; 2], Lit>,
    /// By list and region.
    leaders: HashMap<(usize, u32), Lit>,
    /// For each region.
    ways_of: Vec<Vec<Lit>>,
}

impl Encoder<'_> {
    /// Gives the way for each region that the placement holds.
    fn add_placement(&mut self, placement: u32, meter: &mut Meter<'_>) -> Result<Vec<Lit>, Limit> {
        let instance = self.instance;
        let holds = instance.holds(placement);
        let ways: Vec<Lit> = holds.iter().map(|_| self.solver.variable()).collect();
        self.meanings.extend(holds.iter().map(|&region| Meaning::Shows { placement, region }));
        let is_plain = instance.stock_of(placement) == Stock::UNLIMITED;
        let list = if is_plain { instance.stock.len() } else { instance.piece(placement) };
        for (&region, &way) in holds.iter().zip(&ways) {
            meter.add(16 * instance.overlaps(placement).len())?;
            self.ways_of[region as usize].push(way);
            self.solver.clause(&[!way, self.lifted[region as usize]]);
            let mut leads_or_follows = vec![!way, self.leader(list, region)];
            for &other in instance.needs(placement) {
                let before = self.before(other, region);
                self.solver.clause(&[!way, before]);
            }
            for (&other, &other_way) in holds.iter().zip(&ways).filter(|&(&r, _)| r != region) {
                let before = self.before(other, region);
                if instance.are_neighbours(region, other) {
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

    /// A piece that need not be used has leaders for its cap alone, and shares those that cost.
    fn leader(&mut self, list: usize, region: u32) -> Lit {
        if let Some(&leader) = self.leaders.get(&(list, region)) {
            return leader;
        }
        let leader = self.solver.variable();
        self.meanings.push(Meaning::Leads { sum: list as u32, region });
        self.leaders.insert((list, region), leader);
        if self.instance.stock.get(list).is_some_and(|stock| stock.least == 0) {
            let shared = self.leader(self.instance.stock.len(), region);
            self.solver.clause(&[!leader, shared]);
        }
        leader
    }

    /// The arc from the later region to the earlier, which is then not bare.
    fn before(&mut self, earlier: u32, later: u32) -> Lit {
        if let Some(&arc) = self.arcs.get(&[earlier, later]) {
            return arc;
        }
        let arc = self.solver.arc(later, earlier);
        self.meanings.push(Meaning::Before { earlier, later });
        self.arcs.insert([earlier, later], arc);
        self.solver.clause(&[!arc, self.lifted[earlier as usize]]);
        if let Some(&opposite) = self.arcs.get(&[later, earlier]) {
            self.solver.clause(&[!arc, !opposite]);
        }
        arc
    }

    /// Gives the literals that say what the region shows.
    fn add_region(&mut self, region: u32) -> Vec<Lit> {
        let lifted = self.lifted[region as usize];
        for &other in self.instance.neighbours[region].iter().filter(|&&other| other < region) {
            self.solver.clause(&[lifted, self.lifted[other as usize]]);
        }
        let ways = std::mem::take(&mut self.ways_of[region as usize]);
        let shown_or_bare = [&ways[..], &[!lifted]].concat();
        self.solver.clause(&shown_or_bare);
        self.solver.cap(ways, 1, Lit::FALSE);
        shown_or_bare
    }
}
