//! An engine's proof in the verifier's numbers.

use foldhash::HashSet;
use tilewright_check::Names;
use tilewright_engine::instance::{NONE, Quotient};
use tilewright_engine::pack::proof::{Beam, Proof, Refuted, Sweeps, Within};
use tilewright_model::proof::{self as stored, Joint, JointStrip, Part, Pass, Step, Strip};

use super::placements::Compiled;
use crate::Puzzle;

/// The verifier's number for each site, placement and piece of an instance.
#[derive(Clone, Copy)]
pub(crate) struct Naming<'a> {
    pub site: &'a dyn Fn(u32) -> u64,
    pub placement: &'a dyn Fn(u32) -> u64,
    pub piece: &'a dyn Fn(u32) -> u32,
}

impl Compiled {
    /// Lends the naming of the instance, or of its quotient.
    pub fn named<T>(
        &self,
        puzzle: &Puzzle,
        quotient: Option<&Quotient>,
        with: impl FnOnce(Naming<'_>) -> T,
    ) -> T {
        let names = Names::new(puzzle);
        let site = |site: u32| {
            let name = match self.cells.get(site as usize) {
                Some(&cell) => names.cell(cell),
                None => names.contact(self.contact_cells(site as usize)),
            };
            name.expect("a site has a cell on the board")
        };
        let placement = |number: u32| {
            let piece = self.instance.placements[number as usize].piece as usize;
            let name = names.placement(piece, &self.cells_of(number).collect::<Vec<_>>());
            name.expect("the verifier turns a piece as the solver does")
        };
        let Some(quotient) = quotient else {
            return with(Naming { site: &site, placement: &placement, piece: &|piece| piece });
        };
        // A placement with its images covers all images of its sites, so any one can stand for them.
        let mut members = vec![0; quotient.instance.site_count];
        for (&folded, whole) in
            quotient.site_of.iter().zip(0..).filter(|(folded, _)| **folded != NONE)
        {
            members[folded as usize] = whole;
        }
        let least_image =
            |number: u32| quotient.members[number].iter().map(|&n| placement(n)).min();
        with(Naming {
            site: &|folded| site(members[folded as usize]),
            placement: &|number| least_image(number).expect("a placement is its own image"),
            piece: &|piece| piece,
        })
    }
}

impl Naming<'_> {
    pub fn step(self, proof: &Proof) -> Step {
        match proof {
            Proof::Weights { weights, cliques, sweeps } => {
                let (of_sites, of_cliques) =
                    weights.sites.split_at(weights.sites.len() - cliques.len());
                // A sweep's order calls the sites by their places in the list.
                let sites =
                    (0..).zip(of_sites).filter(|&(_, &weight)| weight > 0 || sweeps.is_some());
                let members =
                    |clique: &[u32]| clique.iter().map(|&n| (self.placement)(n)).collect();
                let pieces = (0..).zip(&weights.resources).filter(|&(_, &weight)| weight != 0);
                Step::Weights(stored::Weights {
                    scale: weights.scale,
                    sites: sites.map(|(site, &weight)| ((self.site)(site), weight)).collect(),
                    cliques: cliques.iter().map(members).zip(of_cliques.iter().copied()).collect(),
                    pieces: pieces.map(|(piece, &weight)| ((self.piece)(piece), weight)).collect(),
                    sweeps: sweeps.as_ref().map(stored_sweeps),
                })
            }
            Proof::Parts { counted, substitutions, parts } => {
                let pieces = (0..).zip(counted.iter()).filter(|&(_, &is_counted)| is_counted);
                let keep: Vec<u32> = pieces.map(|(piece, _)| (self.piece)(piece)).collect();
                let part = |(number, part): (usize, &Within)| {
                    let has_stock = number == 0 && !keep.is_empty();
                    let site = (!has_stock).then(|| (self.site)(part.origins.sites[0]));
                    let proof = self.within(part);
                    let own =
                        part.origins.resources.iter().map(|&piece| (self.piece)(piece)).collect();
                    Part {
                        site,
                        proof: if has_stock {
                            Step::Relax { keep: own, then: proof.into() }
                        } else {
                            proof
                        },
                    }
                };
                let mut then = Step::Parts(parts.iter().enumerate().map(part).collect());
                if !substitutions.is_empty() {
                    then = Step::Substitute {
                        pairs: self.pairs(substitutions, parts),
                        then: then.into(),
                    };
                }
                Step::Relax { keep, then: then.into() }
            }
            Proof::Knapsack { resource, refuted } => {
                let stored = |Refuted { choice, counted_holes }: &Refuted| {
                    let then = if *counted_holes {
                        Step::Holes { then: Step::Search.into() }
                    } else {
                        Step::Search
                    };
                    let choice =
                        choice.iter().map(|&(piece, copies)| ((self.piece)(piece), copies));
                    (choice.collect(), Step::Area { then: then.into() })
                };
                Step::Knapsack {
                    resource: resource.map(self.piece),
                    refuted: refuted.iter().map(stored).collect(),
                }
            }
            Proof::Strips { scale, strips } => {
                let strip = |(shares, within): &(Vec<u64>, Within)| {
                    let own = within.origins.placements.iter().zip(shares);
                    let own = own.filter(|&(_, &share)| share > 0);
                    let shares = own.map(|(&number, &share)| ((self.placement)(number), share));
                    Strip { shares: shares.collect(), proof: self.within(within) }
                };
                Step::Strips { scale: *scale, strips: strips.iter().map(strip).collect() }
            }
            Proof::Joint { lanes, most, weights } => {
                let whole = |&(turn, units): &(u32, i32)| {
                    (turn, i64::from(units) * lanes.coarseness as i64)
                };
                let strip = |(sites, shares): (&Vec<u32>, &Vec<_>)| JointStrip {
                    sites: sites.iter().map(|&site| (self.site)(site)).collect(),
                    shares: shares.iter().map(whole).collect(),
                };
                Step::Joint(Box::new(Joint {
                    most: *most,
                    scale: lanes.scale,
                    order: lanes.order.iter().map(|&number| (self.placement)(number)).collect(),
                    strips: lanes.sites.iter().zip(&lanes.shares).map(strip).collect(),
                    for_veripb: match weights.as_deref().map(|weights| self.step(weights)) {
                        Some(Step::Weights(weights)) => Some(weights),
                        _ => None,
                    },
                }))
            }
            Proof::Minimum { worths, then } => {
                let wanted = (0..).zip(worths).filter(|&(_, &worth)| worth > 0);
                let worths = wanted.map(|(piece, &worth)| ((self.piece)(piece), worth)).collect();
                Step::Minimum { worths, then: self.within(then).into() }
            }
        }
    }

    fn within(self, Within { origins, proof }: &Within) -> Step {
        let inner = Naming {
            site: &|site| (self.site)(origins.sites[site as usize]),
            placement: &|number| (self.placement)(origins.placements[number as usize]),
            piece: &|piece| (self.piece)(origins.resources[piece as usize]),
        };
        inner.step(proof)
    }

    /// Placements that differ in colour alone have one name, which goes with the last of them.
    fn pairs(self, substitutions: &[[u32; 2]], parts: &[Within]) -> Vec<[u64; 2]> {
        let kept = parts.iter().flat_map(|part| &part.origins.placements);
        let mut present: HashSet<u64> = kept.map(|&number| (self.placement)(number)).collect();
        let named = substitutions.iter().rev().map(|pair| pair.map(self.placement));
        let mut pairs: Vec<_> = named.filter(|&[goes, _]| present.insert(goes)).collect();
        pairs.reverse();
        pairs
    }
}

fn stored_sweeps(Sweeps { target, orders, passes }: &Sweeps) -> stored::Sweeps {
    let taken =
        || orders.iter().enumerate().filter(|&(at, _)| passes.iter().any(|pass| pass.0 == at));
    let pass = |(direction, Beam { width, cuts }): &(usize, Beam)| Pass {
        order: taken().take_while(|(at, _)| at < direction).count() as u32,
        width: width.map(|width| width as u64),
        cuts: cuts.clone(),
    };
    let orders = taken().map(|(_, order)| order.to_vec()).collect();
    stored::Sweeps { target: *target, orders, passes: passes.iter().map(pass).collect() }
}
