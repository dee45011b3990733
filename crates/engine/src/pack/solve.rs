//! The course of one call: a first packing, a certificate, the search, and then alternatives.

use std::sync::Arc;

use super::alternatives::Alternatives;
use super::bound::area::bound_by_area;
use super::bound::weights::Weights;
use super::bound::whole::polished_weights;
use super::improve::greedy::greedy;
use super::proof::Proof;
use super::schedule::portfolio::{Fold, Portfolio};
use crate::instance::Instance;
use crate::run::{Best, Control, Goal, Limit};

/// Shares of the time and of the work that are left.
const SHARE_FOR_CERTIFICATE: f64 = 0.5;
const SHARE_BEFORE_ALTERNATIVES: f64 = 0.8;

pub struct Request<'a> {
    pub instance: &'a Instance,
    /// Gives the symmetries whose packings are worth a search of their own.
    pub folds: &'a dyn Fn() -> Vec<Fold>,
    /// A legal packing to go on from.
    pub start: Option<Vec<u32>>,
    /// Whether any packing will do.
    pub first: bool,
    /// How many different packings of the best value to look for.
    pub solutions: usize,
    /// The instance to find weights for: this one, or the one that it is a quotient of.
    pub certified: Option<&'a Instance>,
}

/// What is known so far. It is cheap to clone.
#[derive(Clone)]
pub struct Packings {
    pub best: Best<Arc<[u32]>>,
    /// Others of the same value.
    pub alternatives: Vec<Arc<[u32]>>,
    pub weights: Option<Arc<Weights>>,
    /// For the bound, unless those weights prove it.
    pub proof: Option<Arc<Proof>>,
}

/// Calls `post` with each gain as it comes. Fails with the limit that kept it from finishing.
pub fn solve(
    request: &Request<'_>,
    post: &dyn Fn(&Packings),
    control: &Control,
) -> Result<(), Limit> {
    let instance = request.instance;
    let mut known = Packings {
        best: Best::new(Goal::Most),
        alternatives: Vec::new(),
        weights: None,
        proof: None,
    };
    let start = request.start.clone().and_then(|placements| instance.packing(placements));
    if let Some(first) = start.or_else(|| greedy(instance)) {
        known.best.offer(first.value, || first.placements.into());
    }
    let by_area = bound_by_area(instance);
    known.best.prove(by_area.bound);
    known.proof = Some(by_area.proof);
    post(&known);
    if let Some(certified) = request.certified {
        let weights = polished_weights(certified, &control.share(SHARE_FOR_CERTIFICATE));
        known.best.prove(weights.bound(0));
        known.proof.take_if(|_| known.best.bound() == weights.bound(0));
        known.weights = Some(Arc::new(weights));
        post(&known);
    }
    if request.solutions <= 1 {
        return search(request, &mut known, post, control);
    }
    let searched = search(request, &mut known, post, &control.share(SHARE_BEFORE_ALTERNATIVES));
    let Some(best) = known.best.answer() else { return searched };
    let announce = |packings: &[Arc<[u32]>]| {
        let mut now = Packings { alternatives: packings[1..].to_vec(), ..known.clone() };
        now.best.offer(instance.value(&packings[0]), || Arc::clone(&packings[0]));
        post(&now);
    };
    let mut alternatives = Alternatives::new(instance, best.to_vec(), request.solutions, &announce);
    searched.and(alternatives.find(control.spent().clamp(1 << 20, 1 << 24), control))
}

fn search(
    request: &Request<'_>,
    known: &mut Packings,
    post: &dyn Fn(&Packings),
    control: &Control,
) -> Result<(), Limit> {
    let is_done =
        |now: &Packings| now.best.is_settled() || request.first && now.best.value().is_some();
    if is_done(known) {
        return Ok(());
    }
    control.check()?;
    let mut portfolio = Portfolio::new(request.instance, (request.folds)(), control)?;
    // Without a start, each part has made its own greedy packing.
    if let (Some(_), Some(start)) = (&request.start, known.best.answer()) {
        portfolio.search.offer(start);
    }
    let mut outcome = Ok(());
    loop {
        let search = &portfolio.search;
        if let Some(value) = search.value() {
            known.best.offer(value, || search.placements().into());
        }
        if search.bound().says_more(Goal::Most, known.best.bound()) {
            known.best.prove(search.bound());
            known.proof = Some(search.proof());
        }
        post(known);
        if is_done(known) {
            return Ok(());
        }
        outcome?;
        outcome = portfolio.advance(0, control);
    }
}
