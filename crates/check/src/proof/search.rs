//! Replays an exhaustive search, whose every branch must fail.
//!
//! Something is *wanted* if it is a required site that is still empty, or a resource that is short
//! of its least. Every solution has one of the placements that supply it, so trying them all misses
//! no solution. The search picks the want with the fewest placements to spare, which affects only
//! its running time.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foldhash::HashSet;

use crate::effort::{Checked, Claim, Effort, on_threads};
use crate::exact::exact;
use crate::table::{Role, Stock, Table};
use crate::verdict::Rejection;

/// What a search counts for in a report of progress.
pub(super) const SIZE: u64 = 1 << 20;
/// A node is remembered if it took this many to refute it.
const NODES_WORTH_REMEMBERING: u64 = 16;

#[exact]
pub(super) fn refute(table: &Table, effort: &Effort<'_>) -> Checked<()> {
    let root = Walker::new(table, effort)?.node((0..table.placements.len() as u32).collect())?;
    let (taken, branches) = (AtomicUsize::new(0), root.branches.len());
    let work = |_| {
        let mut walker = Walker::new(table, effort)?;
        while let Some(&placement) = root.branches.get(taken.fetch_add(1, Relaxed)) {
            walker.refute(&root, placement).inspect_err(|_| taken.store(branches, Relaxed))?;
            effort.advance(SIZE / branches as u64);
        }
        Ok(())
    };
    on_threads(effort.threads().min(branches), work).map(drop)
}

struct Node {
    /// The placements that can still be added, in rising order.
    fitting: Vec<u32>,
    /// Those of them that meet what is wanted.
    branches: Vec<u32>,
    /// The resource that is wanted, if it is no site.
    resource: Option<usize>,
    _claim: Claim,
}

/// A placement on the way down, the node that it led to, and how far that has got.
struct Level {
    placement: u32,
    node: Node,
    tried: usize,
    nodes_before: u64,
}

struct Walker<'a> {
    table: &'a Table,
    effort: &'a Effort<'a>,
    /// The stock of each limited resource.
    stock: Vec<Stock>,
    /// For each placement, the places in `stock` that it draws on, and how much.
    draws: Vec<Vec<(usize, u64)>>,
    covered: Vec<bool>,
    used: Vec<u64>,
    /// The sites and the amounts of nodes that have no solution.
    refuted: HashSet<Box<[u64]>>,
    remembered: Claim,
    nodes: u64,
    _claim: Claim,
}

#[exact]
impl<'a> Walker<'a> {
    fn new(table: &'a Table, effort: &'a Effort<'a>) -> Checked<Self> {
        let limited: Vec<u32> = table.stock.keys().copied().collect();
        let placed = |(resource, amount)| Some((limited.binary_search(&resource).ok()?, amount));
        Ok(Self {
            _claim: effort.claim(64 * table.placements.len() + 16 * table.size())?,
            table,
            effort,
            stock: table.stock.values().copied().collect(),
            draws: table.numbers().map(|p| table.draws(p).filter_map(placed).collect()).collect(),
            covered: vec![false; table.sites.len()],
            used: vec![0; limited.len()],
            refuted: HashSet::default(),
            remembered: effort.claim(0)?,
            nodes: 0,
        })
    }

    fn refute(&mut self, root: &Node, placement: u32) -> Checked<()> {
        let mut path = Vec::from_iter(self.descend(root, placement)?);
        while let Some(level) = path.last_mut() {
            if let Some(&placement) = level.node.branches.get(level.tried) {
                level.tried += 1;
                let below = self.descend(&level.node, placement)?;
                path.extend(below);
            } else {
                if self.nodes - level.nodes_before >= NODES_WORTH_REMEMBERING {
                    self.remember()?;
                }
                self.set(level.placement, false);
                path.pop();
            }
        }
        Ok(())
    }

    /// Lays a placement, unless the node that it leads to is refuted already.
    fn descend(&mut self, parent: &Node, placement: u32) -> Checked<Option<Level>> {
        self.set(placement, true);
        self.nodes += 1;
        self.effort.spend(parent.fitting.len() + self.covered.len() / 4 + self.stock.len())?;
        if self.refuted.contains(&self.key()) {
            self.set(placement, false);
            return Ok(None);
        }
        let fits = |&other: &u32| {
            // Solutions with an earlier placement of the wanted resource are in that one's branch.
            let is_done =
                other < placement && parent.resource.is_some_and(|it| self.takes(other, it));
            !is_done
                && self.table.sites_of(other as usize).iter().all(|&s| !self.covered[s as usize])
        };
        let node = self.node(parent.fitting.iter().copied().filter(fits).collect())?;
        Ok(Some(Level { placement, node, tried: 0, nodes_before: self.nodes }))
    }

    /// The node at which these placements have free sites. Fails if nothing is wanted.
    fn node(&self, mut fitting: Vec<u32>) -> Checked<Node> {
        let (table, draws) = (self.table, |p: u32| self.draws[p as usize].iter());
        fitting.retain(|&p| {
            draws(p).all(|&(it, more)| {
                self.stock[it].most.is_none_or(|most| self.used[it] + more <= most)
            })
        });
        let (mut on_site, mut on_offer) =
            (vec![0u32; table.sites.len()], vec![0; self.stock.len()]);
        for &p in &fitting {
            table.sites_of(p as usize).iter().for_each(|&site| on_site[site as usize] += 1);
            draws(p).for_each(|&(resource, amount)| on_offer[resource] += amount);
        }
        let is_wanted = |&s: &usize| !self.covered[s] && table.sites[s].role == Role::Required;
        let site =
            (0..table.sites.len()).filter(is_wanted).map(|s| (u64::from(on_site[s]), s)).min();
        let short = |resource: usize| {
            let missing = self.stock[resource].least.checked_sub(self.used[resource] + 1)?;
            Some((on_offer[resource].saturating_sub(missing), resource))
        };
        let resource = (0..self.stock.len()).filter_map(short).min();
        let resource = resource.filter(|resource| site.is_none_or(|site| resource.0 < site.0));
        let all = fitting.iter().copied();
        let branches = match (resource, site) {
            (Some((0, _)), _) => Vec::new(),
            (Some((_, resource)), _) => all.filter(|&p| self.takes(p, resource)).collect(),
            (None, Some((_, site))) => {
                all.filter(|&p| table.sites_of(p as usize).contains(&(site as u32))).collect()
            }
            (None, None) => return Err(Rejection::new("its search ends in a solution").into()),
        };
        let _claim = self.effort.claim(8 * fitting.capacity() + size_of::<Level>())?;
        Ok(Node { fitting, branches, resource: resource.map(|(_, resource)| resource), _claim })
    }

    fn takes(&self, placement: u32, resource: usize) -> bool {
        self.draws[placement as usize].iter().any(|&(drawn, _)| drawn == resource)
    }

    fn set(&mut self, placement: u32, is_laid: bool) {
        let placement = placement as usize;
        self.table
            .sites_of(placement)
            .iter()
            .for_each(|&site| self.covered[site as usize] = is_laid);
        for &(resource, amount) in &self.draws[placement] {
            let used = &mut self.used[resource];
            *used = if is_laid { *used + amount } else { *used - amount };
        }
    }

    /// All that the rest of a solution depends on.
    fn key(&self) -> Box<[u64]> {
        let word = |bits: &[bool]| bits.iter().fold(0, |word, &bit| word << 1 | u64::from(bit));
        let matters = |(stock, &used): (&Stock, &u64)| used.min(stock.most.unwrap_or(stock.least));
        self.covered
            .chunks(64)
            .map(word)
            .chain(self.stock.iter().zip(&self.used).map(matters))
            .collect()
    }

    /// All threads together remember in at most a quarter of the memory.
    fn remember(&mut self) -> Checked<()> {
        if self.remembered.bytes() > self.effort.memory() / 4 / self.effort.threads() {
            (self.refuted, self.remembered) = (HashSet::default(), self.effort.claim(0)?);
        }
        let key = self.key();
        self.remembered.grow(8 * key.len() + 64)?;
        self.refuted.insert(key);
        Ok(())
    }
}
