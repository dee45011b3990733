//! Weights, cliques and matchings.

use super::plain::{assert_allows, legal_value, optimum, overlap};
use super::random::{self, for_seeds};
use super::unlimited;
use crate::instance::{Instance, NONE, Placement};
use crate::pack::bound::area::bound_by_area;
use crate::pack::bound::cliques::add_cliques;
use crate::pack::bound::cooling::Cooler;
use crate::pack::bound::matching::best_matching;
use crate::pack::bound::relaxation::Relaxation;
use crate::pack::bound::weights::Weights;

fn assert_bounds(instance: &Instance, weights: &Weights, best: Option<u64>) {
    assert!(weights.sites.iter().all(|&weight| weight >= 0));
    assert!(instance.placement_numbers().all(|number| weights.slack(instance, number) >= 0));
    assert_allows(weights.bound(0), best);
}

#[test]
fn any_prices_become_a_true_bound() {
    for_seeds(500, |random| {
        let instance = random::instance(random);
        let best = optimum(&instance);
        assert_allows(bound_by_area(&instance).bound, best);
        assert!(best.is_none_or(|best| best % instance.granule() == 0));
        let mut weights = Weights::paying(&instance, &random::prices(&instance, random));
        assert_bounds(&instance, &weights, best);
        weights.trim(&instance, &instance.placements_by_site());
        assert_bounds(&instance, &weights, best);
    });
}

#[test]
fn weights_stay_a_bound_wherever_their_search_is_cut() {
    let mut exact = 0;
    for_seeds(200, |random| {
        let instance = random::instance(random);
        let (best, mut relaxation) = (optimum(&instance), Relaxation::new(&instance));
        for turn in 0..12 {
            let control =
                unlimited().phase(random.u64(..10 * instance.sites.entries() as u64 + 1) << turn);
            let _cut = match turn {
                9 => relaxation.tighten(&instance, &control).is_err(),
                10.. => relaxation.polish(&instance, 3, &control).is_err(),
                _ => relaxation.cool(&instance, &control).is_err(),
            };
            let weighed = relaxation.tightened.as_ref().unwrap_or(&instance);
            assert_bounds(weighed, &relaxation.weights, best);
        }
        exact += usize::from(relaxation.weights.bound(0).value() == best);
    });
    assert!(exact > 100, "only {exact} bounds were exact");
}

#[test]
fn cliques_join_only_placements_that_overlap() {
    let mut cliques = 0;
    for_seeds(300, |random| {
        let instance = random::instance(random);
        let (mut tight, mut cooler) = (instance.clone(), Cooler::new(&instance));
        for _ in 0..2 {
            let by_site = tight.placements_by_site();
            cooler.cool(&tight, &by_site, 10, &unlimited()).unwrap();
            tight = add_cliques(&tight, &by_site, &mut cooler, &unlimited()).unwrap();
        }
        cliques += tight.site_count - instance.site_count;
        for a in instance.placement_numbers() {
            assert!((0..a).all(|b| overlap(&tight, a, b) == overlap(&instance, a, b)));
        }
    });
    assert!(cliques > 300, "only {cliques} cliques were found");
}

#[test]
fn a_matching_is_best_and_its_weights_prove_it() {
    for_seeds(300, |random| {
        let (rows, columns, value) = (random.u32(2..=9), random.u32(2..=6), random.u64(1..=3));
        let mut pairs = vec![vec![0, 1]];
        for point in 0..rows * columns {
            let right = (point % columns + 1 < columns).then_some(point + 1);
            let below = (point / columns + 1 < rows).then_some(point + columns);
            let others = [right, below, right].into_iter().flatten().filter(|_| random.bool());
            pairs.extend(others.map(|other| vec![point, other]));
        }
        let placements =
            pairs.into_iter().map(|pair| (Placement { value, piece: NONE, copies: 1 }, pair));
        let instance = random::on_grid([rows, columns, 1], placements.collect(), Vec::new());
        let (placements, weights) = best_matching(&instance, &unlimited()).unwrap().unwrap();
        let best = optimum(&instance);
        assert_bounds(&instance, &weights, best);
        assert_eq!(
            (Some(legal_value(&instance, &placements)), weights.bound(0).value()),
            (best, best)
        );
    });
}
