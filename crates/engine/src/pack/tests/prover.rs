//! The sweep, and the proofs that go to and fro with it.

use fastrand::Rng;

use super::plain::{assert_allows, legal_value, optimum};
use super::random::{self, for_seeds};
use super::unlimited;
use crate::instance::Order;
use crate::instance::Stock;
use crate::instance::{Instance, Placement};
use crate::pack::bound::relaxation::Relaxation;
use crate::pack::proof::Swept;
use crate::pack::sweep::pass::{PassResult, sweep};
use crate::pack::sweep::plan::Plan;
use crate::pack::sweep::round::{Aim, Round};
use crate::pack::sweep::sweeper::Sweeper;
use crate::run::Control;
use crate::run::Limit;

/// Wider than any step of these problems.
const WIDE: usize = 1 << 17;

/// Holds a finding against the optimum, and says whether it settles the target.
fn judge(instance: &Instance, best: Option<u64>, target: u64, finding: &Swept) -> bool {
    assert_allows(finding.proved.bound, best);
    let found = finding.placements.as_ref().map(|placements| legal_value(instance, placements));
    assert!(found.is_none_or(|value| value >= target));
    found == finding.proved.bound.value().filter(|&bound| bound >= target)
}

/// Proves at growing widths, each under the limits that `control` gives, until the target is settled.
/// Gives the number of proofs that ended with a bound but left it open.
fn prove_in_full(
    instance: &Instance,
    relaxation: &Relaxation,
    best: Option<u64>,
    random: &mut Rng,
    mut control: impl FnMut(&mut Rng) -> Control,
) -> usize {
    let mut open = 0;
    let edge = best.unwrap_or(0);
    for target in [edge.saturating_sub(random.u64(1..=3)), edge, edge + 1] {
        let mut sweeper = Sweeper::new(instance, relaxation, target);
        for width in [1, 1, 2, 3, 4, 6, 9, 16, 40, 200] {
            match sweeper.prove(width, random.usize(1..=4), &control(random)) {
                Ok(finding) => open += usize::from(!judge(instance, best, target, &finding)),
                Err(limit) => assert_eq!(limit, Limit::Work),
            }
        }
        let finding = sweeper.prove(WIDE, 1, &unlimited()).unwrap();
        assert!(judge(instance, best, target, &finding), "an uncut proof settles its target");
    }
    open
}

#[test]
fn proofs_hold_at_every_width() {
    let mut open = 0;
    for_seeds(400, |random| {
        let instance = random::instance(random);
        let relaxation = random::relaxation(&instance, random);
        open += prove_in_full(&instance, &relaxation, optimum(&instance), random, |_| unlimited());
    });
    assert!(open > 1000, "only {open} proofs were cut");
}

#[test]
fn proofs_hold_wherever_a_limit_cuts_them() {
    for_seeds(200, |random| {
        let instance = random::instance(random);
        let relaxation = random::relaxation(&instance, random);
        prove_in_full(&instance, &relaxation, optimum(&instance), random, |random| {
            let scale = random.u32(4..16);
            unlimited().phase(random.u64(..1 << scale))
        });
    });
}

#[test]
fn proofs_hold_with_cliques() {
    let mut tightened = 0;
    for_seeds(200, |random| {
        let instance = random::instance(random);
        let mut relaxation = Relaxation::new(&instance);
        (0..2).for_each(|_| relaxation.cool(&instance, &unlimited()).unwrap());
        relaxation.tighten(&instance, &unlimited()).unwrap();
        if !relaxation.cliques.is_empty() {
            prove_in_full(&instance, &relaxation, optimum(&instance), random, |_| unlimited());
            tightened += 1;
        }
    });
    assert!(tightened > 20, "only {tightened} problems had cliques");
}

#[test]
fn hunts_give_true_bounds_too() {
    for_seeds(200, |random| {
        let instance = random::instance(random);
        let relaxation = random::relaxation(&instance, random);
        let best = optimum(&instance);
        let target = best.unwrap_or(0).saturating_sub(random.u64(..2));
        let mut sweeper = Sweeper::new(&instance, &relaxation, target);
        for attempt in 0..8 {
            let finding = sweeper.hunt(1 << attempt, attempt, &unlimited()).unwrap();
            judge(&instance, best, target, &finding);
        }
        assert!(judge(&instance, best, target, &sweeper.prove(WIDE, 1, &unlimited()).unwrap()));
    });
}

fn prove(plan: &Plan, width: usize, budget: i64, ahead: &[i64], control: &Control) -> PassResult {
    sweep(plan, Round { aim: Aim::Prove, width, budget, ahead, memory: usize::MAX }, control)
        .unwrap()
}

/// The best packing loses exactly the budget, so a loss that is counted from both ends prunes it.
#[test]
fn a_profile_from_the_other_end_never_prunes_the_best_packing() {
    let mut helped = 0;
    for_seeds(400, |random| {
        let instance = random::instance(random);
        let relaxation = random::relaxation(&instance, random);
        let Some(best) = optimum(&instance) else { return };
        let budget = relaxation.weights.budget(best);
        for order in Order::candidates(&instance) {
            let plan = |order| {
                Plan::new(&instance, &relaxation.weights, &relaxation.guide, order, usize::MAX)
                    .unwrap()
            };
            let mut plans = [plan(order), plan(order.reversed())];
            random.shuffle(&mut plans);
            let mut ahead = Vec::new();
            for (turn, width) in [random.usize(1..9), WIDE, WIDE, 2].into_iter().enumerate() {
                let (ours, theirs) = (&plans[turn % 2], &plans[1 - turn % 2]);
                let outcome = prove(ours, width, budget, &ahead, &unlimited());
                assert!(outcome.least_loss <= budget);
                if width == WIDE {
                    assert_eq!(
                        outcome.placements.map(|placements| legal_value(&instance, &placements)),
                        Some(best)
                    );
                }
                ahead = theirs.losses_ahead(ours, &outcome.profile);
                helped += usize::from(ahead.iter().any(|&loss| loss > 0));
            }
        }
    });
    assert!(helped > 1000, "only {helped} profiles said anything");
}

#[test]
fn threads_prove_the_same() {
    for_seeds(30, |random| {
        let instance = random::instance(random);
        let relaxation = random::relaxation(&instance, random);
        let order = Order::candidates(&instance)[0];
        let plan = Plan::new(&instance, &relaxation.weights, &relaxation.guide, order, usize::MAX)
            .unwrap();
        let outcome =
            prove(&plan, WIDE, relaxation.weights.budget(0), &[], &unlimited().on_threads(3));
        assert_eq!(
            outcome.placements.map(|placements| legal_value(&instance, &placements)),
            optimum(&instance)
        );
    });
}

#[test]
fn counters_may_fill_several_words() {
    for_seeds(20, |random| {
        // Each piece takes ten bits, and the last ones decide.
        let mut stock = vec![Stock { least: 0, most: Some(1000) }; 6];
        stock
            .extend((0..3).map(|_| Stock { least: random.u32(..2), most: Some(random.u32(1..3)) }));
        let each = |random: &mut Rng| {
            let (piece, point) = (random.u32(4..9), random.u32(..14));
            let points = vec![point, point + random.u32(1..3)];
            (Placement { value: u64::from(piece) + random.u64(..3), piece, copies: 1 }, points)
        };
        let instance = random::on_grid([8, 2, 1], (0..24).map(|_| each(random)).collect(), stock);
        let relaxation = random::relaxation(&instance, random);
        prove_in_full(&instance, &relaxation, optimum(&instance), random, |_| unlimited());
    });
}
