//! Tightens the weights' bound with cliques: sets of moves of which every two overlap.
//!
//! A packing holds at most one move of a clique, so a clique is as good as a site that all its moves
//! cover. As a site it gets a weight, and the sweep needs to know nothing more.

use multiversion::multiversion;

use super::anneal::Annealer;
use super::problem::Problem;
use crate::Limit;
use crate::containers::Lists;
use crate::control::Control;

/// The busiest neighbours of a move, among which a clique is sought; one bit each.
type Neighbours = u128;

/// A move that is in use less than this seeds no clique.
const LEAST_SEED_USAGE: f64 = 0.02;
/// Nor does one that is in this many new cliques already.
const CLIQUES_PER_SEED: u32 = 2;
/// A clique is worth having when its moves are in use this much together.
const OVERFULL: f64 = 1.02;

/// The problem with further sites, for cliques that the annealer's moves fill more than once.
pub(super) fn add_cliques(
    problem: &Problem,
    moves_by_site: &Lists,
    annealer: &mut Annealer,
    control: &Control,
) -> Result<Problem, Limit> {
    let mut sites = priced_sites(problem, moves_by_site, annealer);
    Finder::new(problem, moves_by_site, &annealer.usage).find_all(&mut sites, control)?;
    annealer.prices.sites.resize(sites.len(), 0.0);
    Ok(with_sites(problem, &sites))
}

/// The problem without the cliques that turned out to be worth next to nothing.
pub(super) fn drop_cheap_cliques(
    problem: &Problem,
    moves_by_site: &Lists,
    annealer: &mut Annealer,
) -> Problem {
    with_sites(problem, &priced_sites(problem, moves_by_site, annealer))
}

/// The moves of each site but the cheap cliques, whose prices are removed too.
fn priced_sites(problem: &Problem, moves_by_site: &Lists, annealer: &mut Annealer) -> Lists {
    let (mut sites, mut kept) = (Lists::new(), Vec::new());
    for (site, (moves, &price)) in moves_by_site.iter().zip(&annealer.prices.sites).enumerate() {
        if site < problem.positions.len() || price > annealer.temperature / 5.0 {
            sites.push(moves.iter().copied());
            kept.push(price);
        }
    }
    annealer.prices.sites = kept;
    sites
}

fn with_sites(problem: &Problem, moves_by_site: &Lists) -> Problem {
    let sites = moves_by_site.inverted(problem.moves.len());
    Problem { site_count: moves_by_site.len(), sites, ..problem.clone() }
}

struct Finder<'a> {
    problem: &'a Problem,
    moves_by_site: &'a Lists,
    usage: &'a [f64],
    /// For each site, the neighbours that cover it.
    covering: Vec<Neighbours>,
    /// For each move, the last seed that it was a neighbour of.
    seen_from: Vec<u32>,
}

impl<'a> Finder<'a> {
    fn new(problem: &'a Problem, moves_by_site: &'a Lists, usage: &'a [f64]) -> Self {
        let covering = vec![0; problem.positions.len()];
        Self { problem, moves_by_site, usage, covering, seen_from: vec![u32::MAX; usage.len()] }
    }

    fn cells(&self, number: u32) -> impl Iterator<Item = usize> + Clone + use<'a> {
        let cells = self.problem.positions.len();
        self.problem.sites[number].iter().map(|&site| site as usize).take_while(move |&s| s < cells)
    }

    fn find_all(&mut self, cliques: &mut Lists, control: &Control) -> Result<(), Limit> {
        let usage = self.usage;
        let mut seeds: Vec<_> =
            self.problem.move_numbers().filter(|&n| usage[n as usize] > LEAST_SEED_USAGE).collect();
        seeds.sort_unstable_by(|&a, &b| usage[b as usize].total_cmp(&usage[a as usize]));
        let mut in_cliques = vec![0; usage.len()];
        let mut known = foldhash::HashSet::default();
        for seed in seeds {
            if in_cliques[seed as usize] >= CLIQUES_PER_SEED {
                continue;
            }
            control.spend(500)?;
            if let Some(clique) = self.overfull_clique(seed)
                && known.insert(clique.clone())
            {
                clique.iter().for_each(|&number| in_cliques[number as usize] += 1);
                cliques.push(clique);
            }
        }
        Ok(())
    }

    fn overfull_clique(&mut self, seed: u32) -> Option<Vec<u32>> {
        let usage = self.usage;
        let mut neighbours = Vec::new();
        for cell in self.cells(seed) {
            for &number in &self.moves_by_site[cell as u32] {
                if std::mem::replace(&mut self.seen_from[number as usize], seed) != seed {
                    neighbours.push(number);
                }
            }
        }
        neighbours.sort_unstable_by_key(|&number| !usage[number as usize].to_bits());
        let near = &neighbours[..neighbours.len().min(Neighbours::BITS as usize)];
        for (bit, &number) in near.iter().enumerate() {
            self.cells(number).for_each(|cell| self.covering[cell] |= 1 << bit);
        }
        let overlaps_of =
            |&number: &u32| self.cells(number).fold(0, |all, cell| all | self.covering[cell]);
        let overlaps: Vec<Neighbours> = near.iter().map(overlaps_of).collect();
        let uses: Vec<f64> = near.iter().map(|&number| usage[number as usize]).collect();
        for &number in near {
            self.cells(number).for_each(|cell| self.covering[cell] = 0);
        }
        let members = heavy_clique(&overlaps, &uses);
        let clique = || bits(members);
        (clique().map(|bit| uses[bit]).sum::<f64>() > OVERFULL).then(|| {
            let mut clique: Vec<_> = clique().map(|bit| near[bit]).collect();
            clique.sort_unstable();
            clique
        })
    }
}

fn bits(mut set: Neighbours) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        bit
    })
}

/// A maximal clique, found by always taking the candidate that rules out the least use for its own.
#[multiversion(targets("x86_64+popcnt+bmi1"))]
fn heavy_clique(overlaps: &[Neighbours], uses: &[f64]) -> Neighbours {
    // The uses in binary, a set for each digit, so that adding up a set is a few bit counts.
    let mut digits: [Neighbours; 4] = [0; 4];
    let levels: Vec<u32> = uses.iter().map(|used| (used / uses[0] * 15.0).round() as u32).collect();
    for (bit, level) in levels.iter().enumerate() {
        (0..4).for_each(|digit| digits[digit] |= Neighbours::from(level >> digit & 1) << bit);
    }
    let weight = |set: Neighbours| (0..4).map(|d| (set & digits[d]).count_ones() << d).sum::<u32>();
    let mut candidates = Neighbours::MAX >> (Neighbours::BITS as usize - uses.len());
    let mut clique = 0;
    while let Some(best) = bits(candidates)
        .max_by_key(|&bit| (weight(candidates & overlaps[bit]) + 2 * levels[bit], !bit))
    {
        clique |= 1 << best;
        candidates &= overlaps[best] & !(1 << best);
    }
    clique
}
