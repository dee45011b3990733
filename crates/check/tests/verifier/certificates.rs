use serde_json::json;
use tilewright_model::Spacing;

use super::*;

fn certified(answer: Value, certificate: Value) -> Value {
    with(answer, "certificate", certificate)
}

fn row(scale: i64, weights: &[i64]) -> Value {
    json!({"scale": scale, "cells": [[weights]]})
}

#[test]
fn a_certificate_proves_the_optimum_or_a_weaker_bound() {
    let puzzle = on(".....").piece(domino());
    let best = packing(2, drawn("D", "aabb"));
    let tight = accepted(&puzzle, &certified(best.clone(), row(2, &[1; 5])));
    assert!(tight.is_proved());
    assert!(tight.to_string().contains("Optimal by certificate"));

    let loose = accepted(&puzzle, &certified(best, row(1, &[1, 0, 1, 0, 1])));
    assert_eq!((loose.is_proved(), loose.certified_bound()), (false, Some(3)));
    assert_eq!(
        loose.to_string(),
        "Legal: a packing of 2 pieces, worth 2.\n\
         Proved by certificate: no packing is worth more than 3.\n\
         Not checked, as it rests on the solver's search: no packing is worth more than 2."
    );
}

#[test]
fn damaged_certificates_are_rejected() {
    let puzzle = on(".....").piece(domino());
    let good = row(1, &[0, 1, 0, 1, 0]);
    let contact = |weight: i64| json!([{"cells": [[0, 0], [0, 1]], "weight": weight}]);
    let damaged = [
        (row(1, &[0, 1, 0, 0, 0]), "placement 2 pays 1 too little"),
        (row(2, &[0, 1, 0, 1, 0]), "pays 1 too little"),
        (row(0, &[0; 5]), "its scale is 0"),
        (row(-1, &[0; 5]), "its scale is -1"),
        (row(1, &[-1, 2, -1, 2, -1]), "site 0 has weight -1"),
        (row(1, &[0, 1, 0, 1]), "1 by 1 by 5"),
        (with(good.clone(), "pieces", json!({"D": 1})), "above 0 and no most"),
        (with(good.clone(), "pieces", json!({"D": -1})), "too little"),
        (with(good.clone(), "pieces", json!({"X": 1})), "\"X\", which is not a piece"),
        (with(good.clone(), "contacts", contact(1)), "lets two pieces cover cells of contact 1"),
        (with(good.clone(), "contacts", json!([{"cells": [[0, 0]], "weight": -1}])), "below 0"),
    ];
    let best = packing(2, drawn("D", "aabb"));
    assert!(accepted(&puzzle, &certified(best.clone(), good)).is_proved());
    for (certificate, cause) in damaged {
        rejected(&puzzle, &certified(best.clone(), certificate), cause);
    }
}

#[test]
fn huge_weights_do_not_wrap_round() {
    let puzzle = on("....").piece(domino());
    let best = packing(2, drawn("D", "aabb"));
    rejected(&puzzle, &certified(best, row(1, &[i64::MAX; 4])), "past the limit");
    let rich = on("....").piece(domino().with_value(4));
    rejected(&rich, &certified(packing(4, drawn("D", "aa")), row(1 << 62, &[0; 4])), "too little");
}

#[test]
fn a_bound_is_rounded_down_to_what_the_pieces_can_add_up_to() {
    let puzzle = on(".....").piece(domino().with_value(10));
    let answer = certified(packing(20, drawn("D", "aabb")), row(1, &[5; 5]));
    assert_eq!(accepted(&puzzle, &answer).certified_bound(), Some(20));
    let mixed = puzzle.piece(piece("o", "#").with_value(5));
    let answer = with(with(answer, "status", json!("feasible")), "bound", json!(25));
    assert_eq!(accepted(&mixed, &answer).certified_bound(), Some(25));
}

#[test]
fn pins_close_their_cells_and_use_their_copies() {
    let puzzle = on("......").piece(domino().with_count(2)).pin(drawn("D", "aa").remove(0));
    let best = packing(2, drawn("D", "aabb"));
    let by_stock = with(row(1, &[0; 6]), "pieces", json!({"D": 1}));
    assert_eq!(accepted(&puzzle, &certified(best.clone(), by_stock)).certified_bound(), Some(2));
    let by_cells = certified(best.clone(), row(1, &[0, 0, 0, 1, 0, 1]));
    assert_eq!(accepted(&puzzle, &by_cells).certified_bound(), Some(3));
    rejected(
        &puzzle,
        &certified(best, row(1, &[0, 0, 0, 1, 0, 0])),
        "placement 4 pays 1 too little",
    );
}

#[test]
fn contacts_count_only_where_the_spacing_makes_them_one() {
    let puzzle = |spacing| on("../..").piece(piece("o", "#")).spacing(spacing);
    let contacts = json!([{"cells": [[0, 0], [0, 1], [1, 0], [1, 1]], "weight": 1}]);
    let certificate = json!({"scale": 1, "cells": [[[0, 0], [0, 0]]], "contacts": contacts});
    let answer = certified(packing(1, drawn("o", "a")), certificate);
    assert!(accepted(&puzzle(Spacing::Corner), &answer).is_proved());
    rejected(&puzzle(Spacing::Edge), &answer, "lets two pieces cover");
}

#[test]
fn a_contact_is_paid_once_by_a_piece_that_covers_two_of_its_cells() {
    let puzzle = on("..").piece(domino()).spacing(Spacing::Edge);
    let contacts = json!([{"cells": [[0, 0], [0, 1]], "weight": 1}]);
    let certificate = with(row(2, &[0, 0]), "contacts", contacts);
    rejected(&puzzle, &certified(packing(1, drawn("D", "aa")), certificate), "pays 1 too little");
}

#[test]
fn a_colouring_proves_that_there_is_no_tiling() {
    let answer = json!({"status": "impossible"});
    let mutilated = on("...#/..../..../#...").piece(domino());
    let even = certified(answer.clone(), json!({"scale": 1, "cells": ([[[1; 4]; 4]])}));
    rejected(&mutilated, &even, "allows all 14 required cells");

    let black = json!([[[0, 2, 0, 0], [2, 0, 2, 0], [0, 2, 0, 2], [0, 0, 2, 0]]]);
    let answer = certified(answer, json!({"scale": 1, "cells": black}));
    let verdict = accepted(&mutilated, &answer);
    assert!(verdict.is_proved());
    assert!(verdict.to_string().contains("at most 12 of the 14"));
    rejected(&on("..../..../..../....").piece(domino()), &answer, "too little");
    // Of packings, the same weights give a bound and no more.
    let answer = with(answer, "command", json!("pack"));
    rejected(&mutilated, &answer, "so they are a packing");
    let demanding = on("...#/..../..../#...").piece(domino().with_min_count(7));
    let verdict = accepted(&demanding, &answer);
    assert_eq!((verdict.is_proved(), verdict.certified_bound()), (false, Some(12)));
    assert!(verdict.to_string().ends_with("the solver's search: the puzzle has no packing."));
}

#[test]
fn a_total_below_zero_proves_that_a_min_count_cannot_be_met() {
    let certificate = with(row(1, &[0, 2, 0]), "pieces", json!({"D": -1}));
    let answer = json!({"status": "impossible", "certificate": certificate});
    for answer in [with(answer.clone(), "command", json!("pack")), answer] {
        assert!(accepted(&on("...").piece(domino().with_min_count(3)), &answer).is_proved());
        let possible = judged(&on("...").piece(domino().with_min_count(1)), &answer);
        assert!(!possible.is_ok_and(|verdict| verdict.is_proved()));
    }
}

#[test]
fn a_budget_caps_the_costs_and_has_a_weight_of_its_own() {
    let within = |budget: u32| on("......").piece(domino().with_cost(4)).budget(budget);
    let two = packing(2, drawn("D", "aabb"));
    rejected(&within(7), &two, "brings the total to 8, past the `budget` of 7");
    // There is room for a third copy, which refutes nothing.
    assert!(!accepted(&within(8), &two).is_proved());

    let by_cost = certified(two, with(row(4, &[0; 6]), "resources", json!([1])));
    assert!(accepted(&within(11), &by_cost).is_proved());
    assert_eq!(accepted(&within(12), &by_cost).certified_bound(), Some(3));
    let pinned = within(11).pin(drawn("D", "aa").remove(0));
    assert!(accepted(&pinned, &by_cost).is_proved());
    rejected(&on("......").piece(domino().with_cost(4)), &by_cost, "no most");
}
