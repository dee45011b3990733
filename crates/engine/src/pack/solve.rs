//! The course of one call: a first packing, a certificate, the search, and then alternatives.

use std::sync::Arc;

use super::alternatives::Alternatives;
use super::bound::area::bound_by_area;
use super::bound::knapsack::{Choices, Knapsack};
use super::bound::weights::Weights;
use super::bound::whole::polished_weights;
use super::improve::greedy::greedy;
use super::proof::{Proof, Proved};
use super::schedule::portfolio::{Fold, Portfolio};
use crate::instance::Instance;
use crate::run::{Best, Bound, Control, Effort, Goal, Limit, Threshold, Turn};

/// Shares of the time and of the work that are left.
const SHARE_FOR_CERTIFICATE: f64 = 0.5;
const SHARE_BEFORE_ALTERNATIVES: f64 = 0.8;

/// The work of the first turn at the choices of copies.
const FIRST_CHOICE_STEPS: Threshold<u64> = Threshold { usual: 200_000, miniature: 200 };

pub struct Request<'a> {
    pub instance: &'a Instance,
    /// Gives the symmetries whose packings are worth a search of their own.
    pub folds: &'a dyn Fn() -> Vec<Fold>,
    /// A legal packing to go on from.
    pub start: Option<Vec<u32>>,
    /// One that is proved already.
    pub bound: Bound,
    pub choices: Option<Choices<'a>>,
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
    /// For the bound, unless those weights prove it or it is the request's.
    pub proof: Option<Arc<Proof>>,
}

impl Packings {
    /// `proof` is asked only if the bound says more.
    fn tighten(&mut self, bound: Bound, proof: impl FnOnce() -> Arc<Proof>) {
        if bound.says_more(Goal::Most, self.best.bound()) {
            self.best.prove(bound);
            self.proof = Some(proof());
        }
    }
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
    known.best.prove(request.bound);
    let Proved { bound, proof } = bound_by_area(instance);
    known.tighten(bound, || proof);
    let knapsack = request.choices.and_then(Knapsack::new);
    knapsack.iter().for_each(|it| known.tighten(it.bound(), || it.proof()));
    post(&known);
    if let Some(certified) = request.certified {
        let weights = polished_weights(certified, &control.share(SHARE_FOR_CERTIFICATE));
        known.best.prove(weights.bound(0));
        known.proof.take_if(|_| known.best.bound() == weights.bound(0));
        known.weights = Some(Arc::new(weights));
        post(&known);
    }
    if request.solutions <= 1 {
        return search(request, knapsack, &mut known, post, control);
    }
    let searched =
        search(request, knapsack, &mut known, post, &control.share(SHARE_BEFORE_ALTERNATIVES));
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
    mut knapsack: Option<Knapsack>,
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
    let (mut outcome, mut main, mut choosing) = (Ok(()), Effort::default(), Effort::default());
    loop {
        let search = &portfolio.search;
        if let Some(value) = search.value() {
            known.best.offer(value, || search.placements().into());
        }
        known.tighten(search.bound(), || search.proof());
        knapsack.iter().for_each(|it| known.tighten(it.bound(), || it.proof()));
        post(known);
        if is_done(known) {
            return Ok(());
        }
        outcome?;
        let steps = choosing.growing(FIRST_CHOICE_STEPS.at(control.scale()), 2);
        let is_due = |it: &&mut Knapsack| {
            it.can_go_on() && steps as f64 * control.tuning().choices_cost <= main.steps as f64
        };
        let Some((knapsack, Choices { fits, .. })) =
            knapsack.as_mut().filter(is_due).zip(request.choices)
        else {
            outcome = main.take_turn(control, |turn| portfolio.advance(0, turn));
            continue;
        };
        let (before, spent) = ((known.best.value(), knapsack.bound().value()), choosing.steps);
        if let Ok(Some(found)) = choosing.take_turn(&control.unrecorded(), |turn| {
            knapsack.advance(before.0, fits, &turn.phase(steps))
        }) {
            known.best.offer(request.instance.value(&found), || found.into());
        }
        let after = (known.best.value(), knapsack.bound().value());
        control.record(Turn::new("choices", choosing.steps - spent, before, after));
        outcome = control.check();
    }
}
