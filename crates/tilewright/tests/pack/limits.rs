//! A limit keeps the best packing, and never turns a cut search into a proof.

use tilewright::{Board, Cancel, Limit, Puzzle, Status};

use crate::{builtin, one_thread, open, scattered, solve};

#[test]
fn no_cut_in_any_thread_lowers_the_bound_below_the_optimum() {
    let puzzle = open(14, 14, "V5").build().unwrap();
    for threads in [1, 2] {
        for steps in (8..22).map(|power| 1 << power) {
            let answer = solve(&puzzle, &one_thread().threads(threads).work_limit(steps));
            assert!(answer.status() == Status::Unknown || answer.bound() >= Some(37));
            assert_eq!(answer.stopped_by().is_none(), answer.status() == Status::Optimal);
        }
    }
}

#[test]
fn the_memory_limit_ends_the_search_with_a_packing() {
    let answer = solve(&open(24, 24, "V5").build().unwrap(), &one_thread().memory_limit(1 << 20));
    assert_eq!((answer.status(), answer.stopped_by()), (Status::Feasible, Some(Limit::Memory)));
    assert!(answer.value() > Some(100));
}

#[test]
fn a_cancelled_search_still_answers() {
    let cancel = Cancel::new();
    cancel.cancel();
    let answer = solve(&open(16, 16, "V5").build().unwrap(), &one_thread().cancel(&cancel));
    assert_eq!((answer.status(), answer.stopped_by()), (Status::Feasible, Some(Limit::Cancelled)));
}

#[test]
fn placements_that_cannot_fit_are_refused() {
    let puzzle = open(1000, 1000, "F5").build().unwrap();
    let error = tilewright::pack(&puzzle, &one_thread().memory_limit(10 << 20)).unwrap_err();
    assert!(error.to_string().contains("memory limit"), "{error}");
}

#[test]
fn a_seed_and_a_work_limit_fix_the_answer() {
    let puzzle = Puzzle::on_board(scattered(40, 10, 1)).piece(builtin("F5")).build().unwrap();
    let options = one_thread().work_limit(2_000_000).seed(7);
    assert_eq!(solve(&puzzle, &options), solve(&puzzle, &options));
}

#[test]
fn windows_improve_a_large_board_within_its_stock() {
    let pieces = [
        builtin("L4").with_value(4),
        builtin("X5").with_value(9).with_count(60),
        builtin("U5").with_min_count(40),
    ];
    let puzzle = Puzzle::on_board(scattered(60, 10, 2)).pieces(pieces).build().unwrap();
    let first = solve(&puzzle, &one_thread().first(true));
    let later = solve(&puzzle, &one_thread().threads(3).work_limit(10_000_000));
    assert!(later.value().unwrap() * 100 > first.value().unwrap() * 105);
}

#[test]
fn large_boards_of_dominoes_are_proved() {
    let puzzle = Puzzle::on_board(scattered(120, 15, 3)).piece(builtin("I2")).build().unwrap();
    let answer = solve(&puzzle, &one_thread().certificate(true));
    let weights = answer.certificate().unwrap();
    let total: i64 = weights.cells.iter().flatten().flatten().sum();
    assert_eq!(
        (answer.status(), answer.value()),
        (Status::Optimal, Some((total / weights.scale) as u64))
    );
}

#[test]
fn a_limited_piece_joins_rooms_that_share_no_cell() {
    let rooms = Board::from_rows(&["..#..#..", "..#..#.."]).unwrap();
    let pieces = [builtin("O4").with_value(9).with_count(2), builtin("I2")];
    let answer = solve(&Puzzle::on_board(rooms).pieces(pieces).build().unwrap(), &one_thread());
    assert_eq!((answer.status(), answer.value()), (Status::Optimal, Some(20)));
}
