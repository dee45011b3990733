//! A bound with the hints from which a checker can prove it again: see `docs/proofs.md`.
//!
//! Whatever lowers a bound hands over a [`Proved`], so no bound is without its proof. The hints are
//! small and shared, and are kept whether or not anybody asks for them.

use std::sync::Arc;

use super::bound::weights::Weights;
use crate::containers::Lists;
use crate::run::{Bound, Goal};

#[derive(Clone)]
pub struct Proved {
    pub bound: Bound,
    pub proof: Arc<Proof>,
}

impl Proved {
    pub fn new(bound: Bound, proof: Proof) -> Self {
        Self { bound, proof: Arc::new(proof) }
    }

    /// By weights alone, for an instance with these cliques.
    pub fn by_weights(weights: Weights, cliques: Arc<Lists>) -> Self {
        Self::new(
            weights.bound(0),
            Proof::Weights { weights: weights.into(), cliques, sweeps: None },
        )
    }

    /// Keeps whichever says more.
    pub fn tighten(&mut self, other: Self) {
        if other.bound.says_more(Goal::Most, self.bound) {
            *self = other;
        }
    }
}

/// What a sweep has shown.
pub struct Swept {
    /// A packing that meets the target.
    pub placements: Option<Vec<u32>>,
    pub proved: Proved,
}

/// In the numbers of one instance.
pub enum Proof {
    /// The last of the weights' sites are the `cliques`, each given by its placements.
    Weights { weights: Arc<Weights>, cliques: Arc<Lists>, sweeps: Option<Sweeps> },
    /// With the stock of the `counted` resources alone, and without the first placement of each of the
    /// `substitutions`, the instance falls into parts. If any resource is counted, the first part has them.
    Parts { counted: Arc<[bool]>, substitutions: Arc<[[u32; 2]]>, parts: Vec<Within> },
    /// Each strip has a share for each of its placements, in units of 1 / `scale`, and a bound for those values.
    Strips { scale: u64, strips: Vec<(Vec<u64>, Within)> },
    /// A sweep of all strips at once finds nothing worth more. The `weights` are those of the last sweep
    /// without strips, which is all that can be put to VeriPB.
    Joint { lanes: Arc<Lanes>, most: u64, weights: Option<Arc<Proof>> },
    /// If each unit of a resource counts for its `worth`, what is required is worth more than fits.
    Minimum { worths: Vec<u32>, then: Within },
    /// No choice of copies that the area allows, or else that resource, is worth more, but for these.
    Knapsack { resource: Option<u32>, refuted: Vec<Refuted> },
}

/// The strips of a joint sweep.
pub struct Lanes {
    /// A value is `scale / coarseness` units.
    pub scale: u64,
    pub coarseness: u64,
    /// The placements in turn.
    pub order: Vec<u32>,
    /// The sites that each strip heeds.
    pub sites: Vec<Vec<u32>>,
    /// The turns that each strip has, rising, with its shares of them in units.
    pub shares: Vec<Vec<(u32, i32)>>,
}

impl Lanes {
    /// The fewest units that a packing of this value has.
    pub fn units(&self, value: u64) -> u64 {
        (u128::from(value) * u128::from(self.scale)).div_ceil(self.coarseness.into()) as u64
    }
}

/// Pieces, each with its copies, that a search has found not to fit.
#[derive(Clone)]
pub struct Refuted {
    pub choice: Vec<(u32, u32)>,
    /// Whether it had the empty cells as a piece of their own.
    pub counted_holes: bool,
}

/// A proof for some of an instance's placements, in their own numbers.
pub struct Within {
    pub origins: Arc<Origins>,
    pub proof: Arc<Proof>,
}

/// The number that each placement, site and resource of a smaller instance has in the larger.
pub struct Origins {
    pub placements: Vec<u32>,
    pub sites: Vec<u32>,
    pub resources: Vec<u32>,
}

/// The passes for one target, along an order and its reverse.
#[derive(Clone)]
pub struct Sweeps {
    pub target: u64,
    /// The sites in turn. One that no pass has taken is empty.
    pub orders: [Arc<[u32]>; 2],
    pub passes: Vec<(usize, Beam)>,
}

/// What a pass kept of its states.
#[derive(Clone)]
pub struct Beam {
    /// The most that went on from a step, if it had a limit.
    pub width: Option<usize>,
    /// Each step that cut a state of less loss than any before it, and that loss.
    pub cuts: Vec<(u32, i64)>,
}
