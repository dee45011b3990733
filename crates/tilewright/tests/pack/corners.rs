//! Rectangles and boxes that all differ.

use fastrand::Rng;
use serde_json::{Value, json};
use tilewright::{Limit, Status};

use crate::boxes::{read, times};
use crate::{certify, one_thread, solve};

fn one_of_each(board: &str, sizes: &str) -> Value {
    json!({"board": board, "count": 1, "pieces": Vec::from_iter(sizes.split_whitespace())})
}

fn with(mut keys: Value, key: &str, value: Value) -> Value {
    keys[key] = value;
    keys
}

#[test]
fn boxes_that_all_fit_are_all_placed() {
    let cartons = "10x8x7 10x4x3 5x3x2 8x8x2 8x5x3 11x11x3 11x10x10 8x5x4 9x9x4 7x6x4 9x4x2 10x3x2 \
        11x3x3 6x5x2 9x7x2 11x6x5";
    let required = "8x5x3 9x8x3 9x5x4 9x9x2 8x5x2 8x7x6 7x6x5 9x4x2 10x5x3 10x2x2 10x8x8 8x5x4 10x8x2 \
        4x3x2 9x9x3 5x5x4 10x4x3 10x10x2 4x2x2 10x8x5";
    let panels = "6x3 7x4 7x5 8x2 8x3 8x7 10x6 11x2 11x3 11x4 11x5 12x2 12x3 12x4 13x3 14x3";
    for (keys, most) in [
        (one_of_each("24x16x12", cartons), 16),
        (with(one_of_each("21x16x12", required), "min_count", json!(1)), 20),
        (with(one_of_each("20x29", panels), "maximize", json!("area")), 580),
    ] {
        let answer = solve(&read(&keys), &one_thread().work_limit(50_000_000));
        assert_eq!((answer.status(), answer.value()), (Status::Optimal, Some(most)));
    }
}

#[test]
fn squares_that_have_the_area_but_do_not_fit_are_refuted_in_any_unit() {
    for factor in [1, 1000] {
        let sizes = String::from_iter((1..=12).map(|side| format!("{0}x{0} ", side * factor)));
        let on = |rows: i32, columns: i32| {
            let keys = one_of_each(&format!("{}x{}", rows * factor, columns * factor), &sizes);
            let puzzle = read(&with(keys, "min_count", json!(1)));
            certify(&puzzle, &one_thread().work_limit(20_000_000)).status()
        };
        assert_eq!([on(22, 30), on(23, 29)], [Status::Impossible, Status::Optimal]);
    }
}

#[test]
fn the_most_value_is_proved_and_is_the_same_in_any_unit_and_on_any_threads() {
    let mut by_choices = 0;
    for seed in 0..12 {
        let solved = |factor: f64, unit, threads| {
            let (random, write) = (&mut Rng::with_seed(seed), times(factor, unit));
            let piece = |number: usize| {
                let size = write(&[random.usize(9..30), random.usize(9..30)]);
                json!({"name": format!("p{number}"), "size": size, "count": 1, "value": random.u8(1..99)})
            };
            let pieces = Vec::from_iter((0..9).map(piece));
            let obstacles = json!([{"at": write(&[20, 11]), "size": write(&[3, 4])}]);
            let board = json!({"size": write(&[47, 53]), "obstacles": obstacles});
            let keys = json!({"board": board, "piece": pieces, "gap": write(&[seed as usize % 2])});
            certify(&read(&keys), &one_thread().threads(threads).work_limit(500_000_000))
        };
        let [coarse, fine] = [solved(1.0, "mm", 1), solved(12.5, "in", 3)];
        assert_eq!((coarse.status(), coarse.value()), (Status::Optimal, fine.value()), "{seed}");
        by_choices += usize::from(json!(coarse)["proof"]["choices"]["misfits"].is_array());
    }
    assert!(by_choices > 8, "{by_choices}");
}

#[test]
fn a_sheet_that_was_cut_into_forty_pieces_is_tiled_again() {
    let sizes = "1x11 1x16 2x13 4x11 3x15 2x23 4x13 4x13 4x16 4x16 5x14 5x15 5x15 3x27 6x15 7x13 \
        7x13 4x23 5x19 6x16 5x20 10x11 10x11 7x17 10x12 10x13 10x15 10x15 9x17 11x14 \
        8x20 10x16 10x17 11x16 13x14 11x17 11x17 11x18 8x13 8x13";
    let piece = |(number, size)| json!({"name": format!("p{number}"), "size": size, "count": 1});
    let pieces = Vec::from_iter(sizes.split_whitespace().enumerate().map(piece));
    let puzzle = read(&json!({"board": "60x70", "piece": pieces}));
    let answer = tilewright::tile(&puzzle, &one_thread().work_limit(100_000_000)).unwrap();
    assert_eq!(answer.placements().len(), 40);
}

#[test]
fn many_obstacles_do_not_keep_a_short_search_from_its_boxes() {
    let mut random = Rng::with_seed(0);
    let obstacle = |_| {
        let at = [11_900, 2300, 2600].map(|side| random.u32(..side));
        json!({"at": at, "size": "50x50x50"})
    };
    let obstacles = Vec::from_iter((0..300).map(obstacle));
    let board = json!({"size": "12032x2352x2698mm", "obstacles": obstacles});
    let puzzle = read(&json!({"board": board, "pieces": ["190x170x130"], "support": 0}));
    let answer = tilewright::pack(&puzzle, &one_thread().work_limit(10_000_000)).unwrap();
    assert!(answer.value() > Some(15_000), "{:?}", answer.value());
}

#[test]
fn a_search_with_no_answer_goes_on_to_its_limit() {
    // By volume they fit. No filling places them all, and there are too many for any exact search.
    let pieces = [("101x103x107", 700), ("109x113x127", 700), ("131x137x139", 701)].map(
        |(size, count)| json!({"name": size, "size": size, "count": count, "min_count": count}),
    );
    let puzzle = read(&json!({"board": "1539x1539x1539mm", "piece": pieces, "support": 0}));
    let answer = tilewright::pack(&puzzle, &one_thread().work_limit(30_000_000)).unwrap();
    assert_eq!((answer.status(), answer.stopped_by()), (Status::Unknown, Some(Limit::Work)));
}

#[test]
fn a_cut_list_on_five_sheets_is_placed() {
    let parts = [
        ("720x560", 10, "fixed"),
        ("564x560", 3, "rotate"),
        ("764x560", 2, "rotate"),
        ("562x530", 3, "rotate"),
        ("720x300", 6, "fixed"),
        ("564x300", 6, "rotate"),
        ("2100x560", 2, "fixed"),
        ("715x597", 3, "fixed"),
        ("715x397", 4, "fixed"),
        ("2400x150", 1, "fixed"),
    ];
    let pieces = parts.map(|(size, count, orient)| {
        json!({"name": size, "size": size, "count": count, "min_count": count, "orient": orient})
    });
    let seams = [1220, 2450, 3680, 4910].map(|at| json!({"at": [0, at], "size": "2440x10"}));
    let board = json!({"size": "2440x6140mm", "obstacles": seams});
    let puzzle = read(&json!({"board": board, "gap": 3, "piece": pieces}));
    let answer = solve(&puzzle, &one_thread().work_limit(100_000_000));
    assert!(answer.value() == Some(40) || answer.stopped_by() == Some(Limit::Work));
}
