//! Substitutes, stock that need not be counted, and parts.

use super::plain::{assert_allows, legal_value, optimum};
use super::random::{self, for_seeds};
use super::unlimited;
use crate::pack::presolve::substitutes::{substitutes, substitutions};
use crate::pack::schedule::search::PartsSearch;

#[test]
fn substitutes_keep_the_optimum() {
    let mut removed = 0;
    for_seeds(600, |random| {
        let instance = random::instance(random);
        let substitutes =
            substitutes(&substitutions(&instance, &instance.counted_resources(), &unlimited()));
        let kept: Vec<_> =
            instance.placement_numbers().filter(|n| !substitutes.contains_key(n)).collect();
        assert!(substitutes.values().all(|substitute| kept.contains(substitute)));
        removed += instance.placements.len() - kept.len();
        let reduced = instance.restricted(kept, instance.stock.clone()).instance;
        assert_eq!(optimum(&reduced), optimum(&instance));
    });
    assert!(removed > 1000, "only {removed} placements were removed");
}

#[test]
fn stock_that_is_not_counted_rules_nothing_out() {
    let mut forgotten = 0;
    for_seeds(600, |random| {
        let instance = random::instance(random);
        let mut simpler = instance.clone();
        simpler.stop_needless_counting();
        if simpler.stock.len() < instance.stock.len() {
            assert_eq!(optimum(&simpler), optimum(&instance));
            forgotten += 1;
        }
    });
    assert!(forgotten > 50, "only {forgotten} problems had needless stock");
}

#[test]
fn the_parts_bound_the_whole_at_every_turn() {
    for_seeds(400, |random| {
        let instance = random::instance(random);
        let best = optimum(&instance);
        let floor = if random.bool() { 0 } else { best.unwrap_or(0) + random.u64(..2) };
        let mut search = PartsSearch::new(&instance, &unlimited()).unwrap();
        while !search.is_settled(floor) {
            let scale = random.u32(6..24);
            let _cut = search.advance(floor, &unlimited().phase(1 << scale)).is_err();
            assert_allows(search.bound(), best);
        }
        if let Some(value) = search.value() {
            assert_eq!(legal_value(&instance, &search.placements()), value);
        }
        assert!(search.value() == best || best < Some(floor));
    });
}
