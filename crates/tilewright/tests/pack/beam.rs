//! `pack` and `fit` where no table of placements is made, and the holes in the bound of `fit`.

use serde_json::{Value, json};
use tilewright::{Answer, Cell, Fit, Limit, Orient, Piece, Puzzle, Shape, Status};

use crate::{one_thread, scattered, solve};

fn puzzle(keys: Value) -> Puzzle {
    tilewright::read_puzzle("many.json", keys.to_string()).unwrap()
}

fn covered(answer: &Answer) -> usize {
    answer.placements().iter().map(|placement| placement.cells().len()).sum()
}

/// Fits, and has the verifier prove the bound.
fn fit(puzzle: &Puzzle, steps: u64) -> Answer {
    let options = one_thread().work_limit(steps).certificate(true);
    let answer = tilewright::fit(puzzle, &options).unwrap();
    let verdict = tilewright::verify(puzzle, &answer);
    assert!(verdict.as_ref().is_ok_and(|it| it.is_proved()), "{verdict:?}\n{puzzle:?}");
    assert!(
        answer.bound().unwrap() <= answer.value().unwrap() && answer.open_sizes().count() <= 100
    );
    answer
}

#[test]
fn many_pieces_fit_tightly_on_every_grid_and_kind_of_board() {
    let sets = [("8-ominoes", 97), ("6-hexes", 88), ("9-iamonds", 85), ("6-cubes", 85)];
    for (set, percent) in sets {
        let answer = fit(&puzzle(json!({"set": set, "fit": {}})), 5_000_000);
        assert!(100 * covered(&answer) as u64 >= percent * answer.value().unwrap(), "{set}");
        let square = fit(&puzzle(json!({"set": set, "fit": {"square": true}})), 5_000_000);
        assert!(2 * covered(&square) as u64 > square.value().unwrap(), "{set}");
    }
    for width in [9, 40] {
        let answer = fit(&puzzle(json!({"set": "8-ominoes", "fit": {"width": width}})), 2_000_000);
        assert_eq!(answer.size(), Some([width, answer.value().unwrap() as usize, 1]));
        assert_eq!(answer.bound(), Some((369 * 8 + 6u64).div_ceil(width as u64)));
        assert!(100 * answer.bound().unwrap() >= 93 * answer.value().unwrap());
    }
}

#[test]
fn fit_has_an_answer_under_any_limit() {
    for (set, spacing) in
        [("7-ominoes", "corner"), ("5-hexes", "edge"), ("7-iamonds", "corner"), ("5-cubes", "edge")]
    {
        let spaced = puzzle(json!({"set": set, "spacing": spacing, "orient": "rotate", "fit": {}}));
        let [at_once, later] = [1, 1_000_000].map(|steps| fit(&spaced, steps));
        assert_eq!(at_once.stopped_by(), Some(Limit::Work));
        assert!(later.value() < at_once.value(), "{set}");
    }
}

#[test]
fn holes_count_unless_a_piece_is_small_enough() {
    let ring = |side: usize, count: u32| {
        let row = |at| {
            if at % (side - 1) == 0 {
                "#".repeat(side)
            } else {
                format!("#{}#", ".".repeat(side - 2))
            }
        };
        json!({"name": format!("ring{side}"), "shape": Vec::from_iter((0..side).map(row)), "count": count})
    };
    let bound =
        |pieces: Value| fit(&puzzle(json!({"piece": pieces, "fit": {}})), 1).bound().unwrap();
    assert_eq!(bound(json!([ring(3, 20)])), 180);
    assert_eq!(bound(json!([ring(3, 20), {"name": "I1", "count": 5}])), 180);
    assert_eq!(bound(json!([ring(3, 20), {"name": "pair", "shape": "#..#", "count": 11}])), 182);
    // Each small ring lies in a large one, and its hole counts once.
    assert_eq!(bound(json!([ring(5, 20), ring(3, 20)])), 500);
}

#[test]
fn pieces_that_are_cut_from_a_board_have_no_bound_above_it() {
    let mut raised = 0;
    for seed in 0..150 {
        let random = &mut fastrand::Rng::with_seed(seed);
        // Rectangles are painted over each other, which leaves pieces with holes and in parts.
        let (side, colors) = (random.i32(4..10), random.usize(2..7));
        let mut painted = vec![0; (side * side) as usize];
        for color in (1..=colors).cycle().take(random.usize(1..12)) {
            let [rows, columns] = [0; 2].map(|_| {
                let from = random.i32(0..side - 1);
                from..random.i32(from + 1..side)
            });
            rows.flat_map(|row| columns.clone().map(move |column| row * side + column))
                .for_each(|at| painted[at as usize] = color);
        }
        let piece = |color: usize| {
            let cells = (0..side * side).filter(|&at| painted[at as usize] == color);
            let shape = Shape::new(cells.map(|at| Cell::new(at / side, at % side))).ok()?;
            Some(Piece::new(&color.to_string(), shape).with_orient(Orient::Fixed))
        };
        let pieces = (0..=colors).filter(|&color| color != 1).filter_map(piece);
        let answer = fit(&Puzzle::to_fit(Fit::default()).pieces(pieces).build().unwrap(), 1);
        assert!(answer.bound().unwrap() <= (side * side) as u64, "seed {seed}");
        raised += usize::from(answer.bound().unwrap() > covered(&answer) as u64);
    }
    assert!(raised > 30, "{raised}");
}

#[test]
fn a_board_whose_table_would_pass_the_memory_limit_is_packed() {
    let set = puzzle(json!({"set": "8-ominoes", "fit": {}})).pieces().to_vec();
    let board = scattered(45, 5, 1);
    let free = board.free_cells().count();
    let pieces = set.into_iter().map(|piece| piece.with_value(8).with_count(1).with_min_count(0));
    let puzzle = Puzzle::on_board(board).pieces(pieces).build().unwrap();
    let answer = solve(&puzzle, &one_thread().memory_limit(8 << 20).work_limit(2_000_000));
    assert_eq!(answer.bound(), Some(free as u64 / 8 * 8));
    assert!(100 * covered(&answer) >= 96 * free, "{} of {free}", covered(&answer));
}

#[test]
fn the_beam_keeps_pins_spacing_colours_and_stock_on_every_grid() {
    let colors = Vec::from_iter((0..60).map(|row| ["12", "21"][row % 2].repeat(30)));
    let striped = json!({"name": "striped", "shape": ["###", "#.."], "colors": ["1.1", "2.."]});
    let puzzles = [
        json!({"board": {"size": "60x60", "colors": colors}, "piece": [striped, {"name": "T4", "count": 9, "min_count": 4}]}),
        json!({"board": {"size": "40x40"}, "set": "pentominoes", "count": 9, "spacing": "corner",
            "pin": {"piece": "I5", "cells": [[9, 3], [9, 4], [9, 5], [9, 6], [9, 7]]}}),
        json!({"board": {"size": "30x30", "wrap": "both"}, "set": "hexominoes", "count": 5, "min_count": 1}),
        json!({"grid": "hex", "board": {"size": "20x20"}, "set": "5-hexes", "count": 9, "spacing": "edge"}),
        json!({"grid": "triangle", "board": {"size": "20x41"}, "set": "8-iamonds", "count": 2}),
        json!({"board": {"size": "9x10x11"}, "set": "5-cubes", "count": 9, "min_count": 2}),
    ];
    for keys in puzzles {
        let answer = solve(&puzzle(keys.clone()), &one_thread().threads(2).work_limit(1_500_000));
        assert!(answer.placements().len() > 30, "{keys}");
        assert_ne!(answer.status(), Status::Unknown);
    }
}
