//! Strips, and the packings that are made from them.

use super::plain::{assert_allows, legal_value, optimum};
use super::random::{self, for_seeds};
use super::unlimited;
use crate::instance::{Instance, NONE};
use crate::pack::bound::strips::{Cut, ROUNDS, Strips};
use crate::pack::improve::crossover::crossover;
use crate::pack::improve::greedy::greedy;

pub fn without_stock(mut instance: Instance) -> Instance {
    instance.placements.iter_mut().for_each(|each| each.piece = NONE);
    Instance { stock: Vec::new(), further: Default::default(), ..instance }
}

#[test]
fn strips_bound_the_whole_in_every_round() {
    let (mut gains, mut exact, mut hunted_best) = (0, 0, 0);
    for_seeds(300, |random| {
        let mut instance = without_stock(random::instance(random));
        // Large values do not fit the shares' unit.
        let factor = [1, 1, 1_000_003][random.usize(..3)];
        instance.placements.iter_mut().for_each(|each| each.value *= factor);
        let (best, prices) = (optimum(&instance), random::prices(&instance, random));
        let cut = Cut { across: 0, along: 1, count: random.i32(2..=4) };
        let control = unlimited().on_threads(random.usize(1..=2));
        let Ok(mut strips) = Strips::new(&instance, cut, &prices, &control) else { return };
        let mut worths = Vec::new();
        for _ in 0..ROUNDS {
            let (proved, worth) = strips.bound(&control).unwrap();
            assert_allows(proved.bound, best);
            worths.push(worth);
            strips.cool(15, &control).unwrap();
        }
        gains += usize::from(worths[ROUNDS - 1] < worths[0]);
        exact += usize::from(Some(worths[ROUNDS - 1] as u64 / factor * factor) == best);
        let found = strips.hunt(&instance, 8, &control).unwrap();
        let most = found.iter().map(|placements| legal_value(&instance, placements)).max();
        hunted_best += usize::from(most == best);
    });
    assert!(gains > 50 && exact > 150 && hunted_best > 150, "{gains} {exact} {hunted_best}");
}

#[test]
fn a_joint_sweep_is_sound_at_any_width_and_exact_once_it_needs_no_cut() {
    let (mut cut_passes, mut gains) = (0, 0);
    for_seeds(400, |random| {
        let mut instance = without_stock(random::instance(random));
        let factor = [1, 1, 1_000_003][random.usize(..3)];
        instance.placements.iter_mut().for_each(|each| each.value *= factor);
        let (best, prices) = (optimum(&instance).unwrap(), random::prices(&instance, random));
        let (cut, control) = (Cut { across: 0, along: 1, count: random.i32(1..=9) }, unlimited());
        let Ok(mut strips) = Strips::new(&instance, cut, &prices, &control) else { return };
        let mut bound = strips.bound(&control).unwrap().0.bound.value().unwrap();
        for _ in 0..random.u8(..3) {
            strips.cool(15, &control).unwrap();
            bound = strips.bound(&control).unwrap().0.bound.value().unwrap();
        }
        let target = best + factor * random.u64(..=1);
        let Some(mut joint) = strips.join(&instance, target, &control).unwrap() else { return };
        let (before, mut found) = (bound, None);
        while bound >= target && joint.steps_to_rule_out(target).is_some() {
            let swept = joint.advance([target, bound], None, &control).unwrap();
            assert_allows(swept.proved.bound, Some(best));
            bound = bound.min(swept.proved.bound.value().unwrap());
            found = swept.placements.map(|placements| legal_value(&instance, &placements));
            cut_passes += usize::from(joint.steps_to_rule_out(target).is_some());
        }
        assert_eq!(bound / factor, best / factor);
        assert_eq!(found, (target == best).then_some(best));
        gains += usize::from(bound / factor < before / factor);
    });
    assert!(cut_passes > 50 && gains > 50, "{cut_passes} {gains}");
}

#[test]
fn one_strip_is_exact() {
    for_seeds(200, |random| {
        let instance = without_stock(random::instance(random));
        let (cut, prices) =
            (Cut { across: 1, along: 0, count: 1 }, random::prices(&instance, random));
        let mut strips = Strips::new(&instance, cut, &prices, &unlimited()).unwrap();
        assert_eq!(strips.bound(&unlimited()).unwrap().0.bound.value(), optimum(&instance));
    });
}

#[test]
fn a_crossover_is_as_good_as_either_packing() {
    let mut better = 0;
    for_seeds(300, |random| {
        let instance = without_stock(random::instance(random));
        let packings = [(); 2].map(|()| {
            let some = instance.placement_numbers().filter(|_| random.u8(..4) == 0).collect();
            let some = instance.restricted(some, Vec::new());
            some.lift(&greedy(&some.instance).unwrap().placements)
        });
        let value = legal_value(&instance, &crossover(&instance, [&packings[0], &packings[1]]));
        let before = instance.value(&packings[0]).max(instance.value(&packings[1]));
        assert!(value >= before);
        better += usize::from(value > before);
    });
    assert!(better > 30, "only {better} crossovers gained");
}
