//! Substitutes, stock that need not be counted, and parts.

use super::plain::{legal_value, optimum};
use super::random::{self, for_seeds};
use super::unlimited;
use crate::pack::reduce::substitutes;
use crate::pack::search::Search;

#[test]
fn substitutes_keep_the_optimum() {
    let mut removed = 0;
    for_seeds(600, |random| {
        let problem = random::problem(random);
        let substitutes = substitutes(&problem, &problem.counted_kinds(), &unlimited());
        let kept: Vec<_> =
            problem.move_numbers().filter(|&n| substitutes[n as usize] == n).collect();
        assert!(substitutes.iter().all(|substitute| kept.contains(substitute)));
        removed += problem.moves.len() - kept.len();
        let reduced = problem.restricted(kept, problem.stock.clone()).problem;
        assert_eq!(optimum(&reduced), optimum(&problem));
    });
    assert!(removed > 1000, "only {removed} moves were removed");
}

#[test]
fn stock_that_is_not_counted_rules_nothing_out() {
    let mut forgotten = 0;
    for_seeds(600, |random| {
        let problem = random::problem(random);
        let mut simpler = problem.clone();
        simpler.stop_needless_counting();
        if simpler.stock.len() < problem.stock.len() {
            assert_eq!(optimum(&simpler), optimum(&problem));
            forgotten += 1;
        }
    });
    assert!(forgotten > 50, "only {forgotten} problems had needless stock");
}

#[test]
fn the_parts_bound_the_whole_at_every_turn() {
    for_seeds(400, |random| {
        let problem = random::problem(random);
        let best = optimum(&problem);
        let floor = if random.bool() { 0 } else { best.unwrap_or(0) + random.u64(..2) };
        let mut search = Search::new(&problem, &unlimited());
        while !search.is_settled(floor) {
            let scale = random.u32(6..24);
            let _cut = search.advance(floor, &unlimited().phase(1 << scale)).is_err();
            assert!(search.bound() >= best);
        }
        if let Some(value) = search.value() {
            assert_eq!(legal_value(&problem, &search.moves()), value);
        }
        assert!(search.value() == best || best < Some(floor));
    });
}
