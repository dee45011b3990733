//! What a search gives when it is cut short.

use tilewright::{Cancel, Limit};

use super::*;

fn hard_puzzle() -> Puzzle {
    let pieces = [piece("L", "###/#.."), piece("O", "##/##")];
    puzzle(random_stack([40, 40], &pieces, 900, &mut Rng::with_seed(1)).0, &pieces)
}

#[test]
fn more_work_closes_in_from_both_sides_and_repeats() {
    let puzzle = hard_puzzle();
    let after = |steps: u64| solve(&puzzle, one_thread().work_limit(steps));
    assert_eq!(after(1).status(), Status::Unknown);
    let answers = [300_000, 3_000_000, 10_000_000].map(after);
    for pair in answers.windows(2) {
        assert_eq!((pair[0].status(), pair[0].stopped_by()), (Status::Feasible, Some(Limit::Work)));
        assert!(pair[1].value() <= pair[0].value() && pair[1].bound() >= pair[0].bound());
    }
    assert!(answers[2].value() < answers[0].value() && answers[2].bound() > answers[0].bound());
    assert_eq!(after(3_000_000), answers[1]);
}

#[test]
fn the_first_stack_is_no_limit_reached() {
    let answer = solve(&hard_puzzle(), one_thread().first(true));
    assert_eq!((answer.status(), answer.stopped_by()), (Status::Feasible, None));
}

#[test]
fn a_cap_below_the_first_stack_is_met_by_search() {
    let puzzle = hard_puzzle();
    let first = solve(&puzzle, one_thread().first(true)).placements().len();
    let capped = puzzle.into_builder().max_sheets(first as u32 - 5).build().unwrap();
    assert_eq!(solve(&capped, one_thread().first(true)).status(), Status::Feasible);
}

#[test]
fn cancelling_and_lack_of_memory_are_named() {
    let cancel = Cancel::new();
    cancel.cancel();
    let stopped_by = |options| solve(&hard_puzzle(), options).stopped_by();
    assert_eq!(stopped_by(one_thread().cancel(&cancel)), Some(Limit::Cancelled));
    assert_eq!(stopped_by(one_thread().memory_limit(10_000)), Some(Limit::Memory));
}
