//! Starts, alternatives, pins and reasons.

use std::collections::BTreeSet;

use fastrand::Rng;
use tilewright::{Answer, Board, Cell, Mark, Placement, Puzzle, Spacing, Status, Symmetry};

use crate::{builtin, certify, one_thread, open, random, reference, scattered, solve};

#[test]
fn alternatives_are_all_the_best_packings_when_there_are_few() {
    for seed in 0..120 {
        let mut random = Rng::with_seed(seed);
        let (board, pieces) =
            (random::board(&mut random, [3, 5, 1]), random::pieces(&mut random, seed % 2 == 0));
        let puzzle = Puzzle::on_board(board).pieces(pieces).build().unwrap();
        let answer = solve(&puzzle, &one_thread().solutions(12));
        let packings = answer.alternatives().iter().map(Vec::as_slice).chain([answer.placements()]);
        let different: BTreeSet<_> = packings.map(|packing| format!("{packing:?}")).collect();
        let found = if answer.status() == Status::Optimal { different.len() } else { 0 };
        assert_eq!(found, reference::best_packings(&puzzle).min(12), "seed {seed}");
    }
}

#[test]
fn an_answer_is_never_worse_than_its_start() {
    let free = Puzzle::on_board(scattered(30, 8, 4)).piece(builtin("Y5"));
    for puzzle in [free, open(20, 20, "V5").symmetry(Symmetry::HalfTurn)] {
        let puzzle = puzzle.build().unwrap();
        let start = solve(&puzzle, &one_thread().work_limit(3_000_000));
        assert!(solve(&puzzle, &one_thread().first(true)).value() < start.value());
        for steps in [0, 20_000, 500_000] {
            let again = solve(&puzzle, &one_thread().work_limit(steps).start(start.clone()));
            assert!(again.value() >= start.value());
        }
    }
}

#[test]
fn a_start_hands_over_its_bound_where_its_certificate_holds() {
    let room = |blocked: bool| {
        let mut board = Board::open(12, 12).unwrap();
        board.set_mark(Cell::new(0, 0), if blocked { Mark::Blocked } else { Mark::Free }).unwrap();
        Puzzle::on_board(board).piece(builtin("V5")).build().unwrap()
    };
    let (puzzle, first) = (room(true), one_thread().first(true));
    // On another seed, the search would come to another proof.
    let proved = certify(&puzzle, &one_thread().seed(1));
    let mut start = serde_json::to_value(&proved).unwrap();
    let poor = solve(&puzzle, &first);
    start["placements"] = serde_json::to_value(poor.placements()).unwrap();
    let start: Answer = serde_json::from_value(start).unwrap();

    let go_on = |puzzle: &Puzzle, steps| {
        certify(puzzle, &one_thread().start(start.clone()).work_limit(steps))
    };
    assert!(poor.value() < proved.value() && go_on(&puzzle, 10_000).bound() > proved.bound());
    let again = go_on(&puzzle, u64::MAX);
    assert_eq!((again.status(), again.proof()), (Status::Optimal, proved.proof()));
    let roomier = go_on(&room(false), u64::MAX);
    assert!(roomier.status() == Status::Optimal && roomier.proof() != proved.proof());
}

#[test]
fn a_start_from_another_puzzle_is_refused() {
    let start = solve(&open(6, 6, "T4").build().unwrap(), &one_thread());
    let error = tilewright::pack(&open(4, 4, "T4").build().unwrap(), &one_thread().start(start))
        .unwrap_err();
    assert!(error.to_string().contains("not legal"), "{error}");
}

fn square_at(row: i32, column: i32) -> Placement {
    Placement::new(
        "O4",
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(r, c)| Cell::new(row + r, column + c)),
    )
}

#[test]
fn pins_stay_and_count() {
    let value = |puzzle: tilewright::PuzzleBuilder| {
        certify(&puzzle.build().unwrap(), &one_thread()).value()
    };
    assert_eq!(value(open(4, 4, "O4").pin(square_at(1, 1))), Some(1));
    assert_eq!(value(open(5, 5, "O4").pin(square_at(0, 1)).spacing(Spacing::Corner)), Some(3));
    assert_eq!(value(open(4, 6, "O4").pin(square_at(0, 1)).symmetry(Symmetry::HalfTurn)), Some(4));
    assert_eq!(value(open(4, 5, "O4").pin(square_at(0, 1)).symmetry(Symmetry::Mirror)), None);
}

#[test]
fn a_forced_symmetry_bounds_only_its_own_packings() {
    let turned =
        solve(&open(5, 5, "T4").symmetry(Symmetry::QuarterTurn).build().unwrap(), &one_thread());
    assert_eq!((turned.bound(), turned.symmetry()), (Some(4), Some(Symmetry::QuarterTurn)));
    assert_eq!(solve(&open(5, 5, "T4").build().unwrap(), &one_thread()).value(), Some(5));
}

#[test]
fn impossible_says_why() {
    for (piece, least, words) in
        [("I5", 1, "fits nowhere"), ("O4", 5, "20 cells"), ("X5", 2, "do not fit together")]
    {
        let puzzle = Puzzle::on_board(Board::open(4, 4).unwrap())
            .piece(builtin(piece).with_min_count(least));
        let answer = certify(&puzzle.build().unwrap(), &one_thread());
        assert!(answer.reason().unwrap().contains(words), "{answer:?}");
    }
}
