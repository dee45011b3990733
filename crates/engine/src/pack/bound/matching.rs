//! Dominoes, exactly and at any size: a packing is a matching in a bipartite graph.
//!
//! Augmenting paths are found by Pothen and Fan's method, depth first with a look ahead. The sites
//! that the last, fruitless phase reaches give König's cover: weights that prove the matching best.

use super::weights::Weights;
use crate::containers::Lists;
use crate::instance::{Instance, NONE};
use crate::run::{Control, Limit, Meter};

/// The placements of a best packing and its proof. `None` unless every placement is two sites of opposite
/// chessboard colour and of one value, with no stock to count.
pub fn best_matching(
    instance: &Instance,
    control: &Control,
) -> Option<Result<(Vec<u32>, Weights), Limit>> {
    let value = instance.placements.first()?.value;
    let is_black = |site: u32| instance.positions[site as usize].iter().sum::<i32>() & 1 == 1;
    let is_domino = |sites: &[u32]| matches!(*sites, [a, b] if is_black(a) != is_black(b));
    let applies = instance.sites.iter().all(is_domino)
        && instance.placements.iter().all(|each| each.value == value)
        && !instance.limits_resources();
    applies.then(|| {
        let edges =
            instance.sites.iter().map(|s| if is_black(s[0]) { (s[0], s[1]) } else { (s[1], s[0]) });
        let mut matcher = Matcher {
            whites: Lists::grouped(instance.site_count, edges.clone()),
            mates: vec![NONE; instance.site_count],
            reached_in: vec![0; instance.site_count],
            phase: 0,
        };
        matcher.run(control)?;
        let matched = |&((black, white), _): &((u32, u32), u32)| {
            let is_matched = matcher.mates[black as usize] == white;
            // Two pieces may have the same shape, and only one can lie here.
            if is_matched {
                matcher.mates[black as usize] = black;
            }
            is_matched
        };
        let placements = edges.zip(0..).filter(matched).map(|(_, number)| number).collect();
        let in_cover = |site: u32| {
            let reached = matcher.reached_in[site as usize] == matcher.phase;
            matcher.mates[site as usize] != NONE && reached != is_black(site)
        };
        let sites = (0..instance.site_count as u32).map(|s| i64::from(in_cover(s)) * value as i64);
        let resources = vec![0; instance.stock.len()];
        let mut weights = Weights { scale: 1, sites: sites.collect(), resources, total: 0 };
        weights.add_up(instance);
        Ok((placements, weights))
    })
}

struct Matcher {
    /// The neighbours of each black site.
    whites: Lists,
    mates: Vec<u32>,
    reached_in: Vec<u32>,
    phase: u32,
}

impl Matcher {
    fn run(&mut self, control: &Control) -> Result<(), Limit> {
        let sites = 0..self.mates.len() as u32;
        let mut single: Vec<_> = sites.filter(|&site| !self.whites[site].is_empty()).collect();
        let (mut path, mut meter) = (Vec::new(), Meter::new(control));
        loop {
            self.phase += 1;
            for &root in &single {
                path.push((root, 0));
                while !path.is_empty() {
                    self.extend(&mut path);
                    meter.add(1)?;
                }
            }
            let before = single.len();
            single.retain(|&site| self.mates[site as usize] == NONE);
            if single.len() == before {
                return Ok(());
            }
        }
    }

    /// One step along a path of black sites, each with the neighbours that it has tried.
    fn extend(&mut self, path: &mut Vec<(u32, usize)>) {
        let Some((black, tried)) = path.pop() else { return };
        let whites = &self.whites[black];
        self.reached_in[black as usize] = self.phase;
        if let Some(&free) = whites.iter().find(|&&white| self.mates[white as usize] == NONE) {
            let mut white = free;
            for black in [black].into_iter().chain(path.drain(..).rev().map(|(black, _)| black)) {
                self.mates[white as usize] = black;
                white = std::mem::replace(&mut self.mates[black as usize], white);
            }
        } else if tried < whites.len() {
            // Turning the order round in each phase keeps the paths from all going one way.
            let white =
                whites[if self.phase.is_multiple_of(2) { tried } else { whites.len() - 1 - tried }];
            path.push((black, tried + 1));
            if std::mem::replace(&mut self.reached_in[white as usize], self.phase) != self.phase {
                path.push((self.mates[white as usize], 0));
            }
        }
    }
}
