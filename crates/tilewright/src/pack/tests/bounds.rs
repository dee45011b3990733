//! Weights, cliques and matchings.

use super::plain::{legal_value, optimum, overlap};
use super::random::{self, for_seeds};
use super::unlimited;
use crate::pack::anneal::Annealer;
use crate::pack::cliques::add_cliques;
use crate::pack::matching::best_matching;
use crate::pack::problem::{Move, NONE, Problem};
use crate::pack::relaxation::Relaxation;
use crate::pack::weights::{Weights, bound_by_area};

fn assert_bounds(problem: &Problem, weights: &Weights, best: Option<u64>) {
    assert!(weights.sites.iter().all(|&weight| weight >= 0));
    assert!(problem.move_numbers().all(|number| weights.slack(problem, number) >= 0));
    assert!(weights.bound(0) >= best, "{:?} bounds {best:?}", weights.bound(0));
}

#[test]
fn any_prices_become_a_true_bound() {
    for_seeds(500, |random| {
        let problem = random::problem(random);
        let best = optimum(&problem);
        assert!(bound_by_area(&problem) >= best);
        assert!(best.is_none_or(|best| best % problem.granule() == 0));
        let mut weights = Weights::paying(&problem, &random::prices(&problem, random));
        assert_bounds(&problem, &weights, best);
        weights.trim(&problem, &problem.moves_by_site());
        assert_bounds(&problem, &weights, best);
    });
}

#[test]
fn weights_stay_a_bound_wherever_their_search_is_cut() {
    let mut exact = 0;
    for_seeds(200, |random| {
        let problem = random::problem(random);
        let (best, mut relaxation) = (optimum(&problem), Relaxation::new(&problem));
        for turn in 0..12 {
            let control =
                unlimited().phase(random.u64(..10 * problem.sites.entries() as u64 + 1) << turn);
            let _cut = match turn {
                9 => relaxation.tighten(&problem, &control).is_err(),
                10.. => relaxation.polish(&problem, 3, &control).is_err(),
                _ => relaxation.cool(&problem, &control).is_err(),
            };
            let weighed = relaxation.tightened.as_ref().unwrap_or(&problem);
            assert_bounds(weighed, &relaxation.weights, best);
        }
        exact += usize::from(relaxation.weights.bound(0) == best);
    });
    assert!(exact > 100, "only {exact} bounds were exact");
}

#[test]
fn cliques_join_only_moves_that_overlap() {
    let mut cliques = 0;
    for_seeds(300, |random| {
        let problem = random::problem(random);
        let (mut tight, mut annealer) = (problem.clone(), Annealer::new(&problem));
        for _ in 0..2 {
            let by_site = tight.moves_by_site();
            annealer.cool(&tight, &by_site, 10, &unlimited()).unwrap();
            tight = add_cliques(&tight, &by_site, &mut annealer, &unlimited()).unwrap();
        }
        cliques += tight.site_count - problem.site_count;
        for a in problem.move_numbers() {
            assert!((0..a).all(|b| overlap(&tight, a, b) == overlap(&problem, a, b)));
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
        let moves = pairs.into_iter().map(|pair| (Move { value, kind: NONE, copies: 1 }, pair));
        let problem = random::on_grid([rows, columns, 1], moves.collect(), Vec::new());
        let (moves, weights) = best_matching(&problem, &unlimited()).unwrap().unwrap();
        let best = optimum(&problem);
        assert_bounds(&problem, &weights, best);
        assert_eq!((Some(legal_value(&problem, &moves)), weights.bound(0)), (best, best));
    });
}
