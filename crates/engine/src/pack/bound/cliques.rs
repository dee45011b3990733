//! Tightens the weights' bound with cliques: sets of placements of which every two overlap.
//!
//! A packing holds at most one placement of a clique, so a clique is as good as a site that all its placements
//! cover. As a site it gets a weight, and the sweep needs to know nothing more.

use multiversion::multiversion;

use super::cooling::Cooler;
use crate::containers::Lists;
use crate::instance::Instance;
use crate::run::{Control, Limit};

/// The busiest neighbours of a placement, among which a clique is sought; one bit each.
type Neighbours = u128;

/// A placement that is in use less than this seeds no clique.
const LEAST_SEED_USAGE: f64 = 0.02;
/// Nor does one that is in this many new cliques already.
const CLIQUES_PER_SEED: u32 = 2;
/// A clique is worth having when its placements are in use this much together.
const OVERFULL: f64 = 1.02;

/// The instance with further sites, for cliques that the cooler's placements fill more than once.
pub fn add_cliques(
    instance: &Instance,
    placements_by_site: &Lists,
    cooler: &mut Cooler,
    control: &Control,
) -> Result<Instance, Limit> {
    let mut sites = priced_sites(instance, placements_by_site, cooler);
    Finder::new(instance, placements_by_site, &cooler.usage).find_all(&mut sites, control)?;
    cooler.prices.sites.resize(sites.len(), 0.0);
    Ok(with_sites(instance, &sites))
}

/// The instance without the cliques that turned out to be worth next to nothing.
pub fn drop_cheap_cliques(
    instance: &Instance,
    placements_by_site: &Lists,
    cooler: &mut Cooler,
) -> Instance {
    with_sites(instance, &priced_sites(instance, placements_by_site, cooler))
}

/// The placements of each site but the cheap cliques, whose prices are removed too.
fn priced_sites(instance: &Instance, placements_by_site: &Lists, cooler: &mut Cooler) -> Lists {
    let (mut sites, mut kept) = (Lists::new(), Vec::new());
    for (site, (placements, &price)) in
        placements_by_site.iter().zip(&cooler.prices.sites).enumerate()
    {
        if site < instance.positions.len() || price > cooler.temperature / 5.0 {
            sites.push(placements.iter().copied());
            kept.push(price);
        }
    }
    cooler.prices.sites = kept;
    sites
}

fn with_sites(instance: &Instance, placements_by_site: &Lists) -> Instance {
    let sites = placements_by_site.inverted(instance.placements.len());
    Instance { site_count: placements_by_site.len(), sites, ..instance.clone() }
}

struct Finder<'a> {
    instance: &'a Instance,
    placements_by_site: &'a Lists,
    usage: &'a [f64],
    /// For each site, the neighbours that cover it.
    covering: Vec<Neighbours>,
    /// For each placement, the last seed that it was a neighbour of.
    seen_from: Vec<u32>,
}

impl<'a> Finder<'a> {
    fn new(instance: &'a Instance, placements_by_site: &'a Lists, usage: &'a [f64]) -> Self {
        let covering = vec![0; instance.positions.len()];
        Self {
            instance,
            placements_by_site,
            usage,
            covering,
            seen_from: vec![u32::MAX; usage.len()],
        }
    }

    /// Those that are no cliques.
    fn plain_sites(&self, number: u32) -> impl Iterator<Item = usize> + Clone + use<'a> {
        let plain = self.instance.positions.len();
        self.instance.sites[number]
            .iter()
            .map(|&site| site as usize)
            .take_while(move |&s| s < plain)
    }

    fn find_all(&mut self, cliques: &mut Lists, control: &Control) -> Result<(), Limit> {
        let usage = self.usage;
        let mut seeds: Vec<_> = self
            .instance
            .placement_numbers()
            .filter(|&n| usage[n as usize] > LEAST_SEED_USAGE)
            .collect();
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
        for site in self.plain_sites(seed) {
            for &number in &self.placements_by_site[site as u32] {
                if std::mem::replace(&mut self.seen_from[number as usize], seed) != seed {
                    neighbours.push(number);
                }
            }
        }
        neighbours.sort_unstable_by_key(|&number| !usage[number as usize].to_bits());
        let near = &neighbours[..neighbours.len().min(Neighbours::BITS as usize)];
        for (bit, &number) in near.iter().enumerate() {
            self.plain_sites(number).for_each(|site| self.covering[site] |= 1 << bit);
        }
        let overlaps_of =
            |&number: &u32| self.plain_sites(number).fold(0, |all, site| all | self.covering[site]);
        let overlaps: Vec<Neighbours> = near.iter().map(overlaps_of).collect();
        let uses: Vec<f64> = near.iter().map(|&number| usage[number as usize]).collect();
        for &number in near {
            self.plain_sites(number).for_each(|site| self.covering[site] = 0);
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
