//! `tile` under `random`.

use std::collections::{BTreeMap, BTreeSet};

use tilewright::Answer;

use super::*;

fn drawn(puzzle: &Puzzle, options: Options) -> Answer {
    let answer = tile(puzzle, &options.random(true)).unwrap();
    assert!(verify(puzzle, &answer).unwrap().is_proved());
    answer
}

fn name(answer: &Answer) -> BTreeSet<String> {
    answer.placements().iter().map(|it| format!("{} {:?}", it.piece(), it.cells())).collect()
}

#[test]
fn seeds_that_follow_each_other_pass_a_chi_squared_test() {
    let (puzzle, mut times) = (with_piece("4x4", "I2"), BTreeMap::<_, f64>::new());
    for seed in 0..3600 {
        *times.entry(name(&drawn(&puzzle, Options::new().threads(1).seed(seed)))).or_default() +=
            1.0;
    }
    let sum: f64 = times.values().map(|seen| (seen - 100.0).powi(2) / 100.0).sum();
    // With 35 degrees of freedom, one sum in a thousand is above 66.6.
    assert!(times.len() == 36 && sum < 66.6, "{sum}");
}

#[test]
fn a_sweep_and_a_search_each_draw_by_the_seed_alone() {
    for puzzle in [with_piece("12x12", "I2"), with_set("4x15", "pentominoes")] {
        let [one, same, other] = [(1, 1), (1, 3), (2, 1)]
            .map(|(seed, threads)| drawn(&puzzle, Options::new().seed(seed).threads(threads)));
        assert_eq!(one.is_uniform(), Some(true));
        assert!(name(&one) == name(&same) && name(&one) != name(&other));
    }
}

#[test]
fn tilings_too_many_to_count_vary_with_the_seed_and_say_so() {
    let puzzle = with_piece("40x42", "L3");
    let [one, other] = [1, 2]
        .map(|seed| drawn(&puzzle, Options::new().threads(1).seed(seed).work_limit(30_000_000)));
    assert_eq!((one.is_uniform(), other.is_uniform()), (Some(false), Some(false)));
    let shared = name(&one).intersection(&name(&other)).count();
    assert!(2 * shared < one.placements().len(), "{shared}");
}
