//! Boxes at their stops, against the full grid of cells.

use fastrand::Rng;
use serde_json::{Value, json};
use tilewright::{Answer, Export, Piece, Placement, Puzzle, Reader, Status, read_puzzle};

use crate::{builtin, certify, one_thread, reference, solve};

/// The keys of a small puzzle, in which `write` writes each list of lengths.
pub fn keys(seed: u64, write: &dyn Fn(&[usize]) -> String) -> Value {
    let random = &mut Rng::with_seed(seed);
    let axes = if random.u8(..3) == 0 { 3 } else { 2 };
    let sides =
        |random: &mut Rng, low, high| Vec::from_iter((0..axes).map(|_| random.usize(low..=high)));
    let (room, longest) =
        if axes == 3 { (sides(random, 4, 7), 4) } else { (sides(random, 7, 17), 7) };
    let within = |random: &mut Rng, size: &[usize]| {
        let at =
            Vec::from_iter(room.iter().zip(size).map(|(room, side)| random.usize(..=room - side)));
        json!({"at": write(&at), "size": write(size)})
    };
    let obstacle = |random: &mut Rng| {
        let size = sides(random, 1, 3);
        within(random, &size)
    };
    let obstacles = Vec::from_iter((0..random.u8(..5) / 2).map(|_| obstacle(random)));
    let (mut pieces, mut pins) = (Vec::new(), Vec::new());
    for name in &["a", "b", "c"][..random.usize(1..=3)] {
        let (size, orient) = (
            sides(random, longest / 2, longest),
            random.choice(["fixed", "rotate", "flip", "upright"]),
        );
        let count = random.choice([json!("any"), json!(2), json!(3), json!(5)]);
        pieces.push(json!({
            "name": name, "size": write(&size), "orient": orient, "count": count,
            "min_count": random.u8(..6) / 4 * 2, "value": random.u8(1..=9),
        }));
        if pins.is_empty() && obstacles.is_empty() && random.u8(..4) == 0 {
            pins.push(within(random, &size));
            pins[0]["piece"] = json!(name);
        }
    }
    let mut keys = json!({"board": {"size": write(&room), "obstacles": obstacles}, "piece": pieces, "pin": pins});
    if axes == 3 {
        keys["support"] = json!(0);
    }
    if let Some(spacing) = ["edge", "corner"].get(random.usize(..6)) {
        (keys["spacing"], keys["gap"]) = (json!(spacing), json!(write(&[1])));
    }
    keys
}

/// Writes lengths as so many times longer, with a unit.
pub fn times(factor: f64, unit: &'static str) -> impl Fn(&[usize]) -> String {
    move |sides| {
        Vec::from_iter(sides.iter().map(|&side| (side as f64 * factor).to_string())).join("x")
            + unit
    }
}

pub fn read(keys: &Value) -> Puzzle {
    read_puzzle("boxes.json", keys.to_string()).unwrap()
}

fn flags(flags: &[(&str, &str)]) -> Puzzle {
    let reader = flags.iter().fold(Reader::new(), |reader, (name, value)| reader.flag(name, value));
    reader.read_flags().unwrap().into_puzzle()
}

#[test]
fn any_unit_gives_the_optimum_of_the_full_grid() {
    for seed in 0..150 {
        let plain = read(&keys(seed, &times(1.0, "")));
        // One piece that is no box keeps all of them on their cells.
        let on_cells =
            plain.clone().into_builder().piece(builtin("L3").with_count(0)).build().unwrap();
        let best = solve(&on_cells, &one_thread()).value();
        if plain.board().volume() <= 100 && plain.pins().is_empty() {
            assert_eq!(reference::best_value(&plain), best, "seed {seed}");
        }
        let others =
            [times(0.375, "in"), times(70_001.0, "")].map(|write| read(&keys(seed, &write)));
        for puzzle in others.iter().chain([&plain]) {
            let answer = certify(puzzle, &one_thread());
            let status = if best.is_some() { Status::Optimal } else { Status::Impossible };
            assert_eq!((answer.status(), answer.value()), (status, best), "seed {seed}");
            let saved: Answer =
                serde_json::from_str(&serde_json::to_string(&answer).unwrap()).unwrap();
            assert!(tilewright::verify(puzzle, &saved).unwrap().is_proved(), "seed {seed}");
            certify(puzzle, &one_thread().work_limit(seed * 20));
        }
    }
}

#[test]
fn a_written_puzzle_reads_back() {
    for seed in 0..100 {
        let mut keys = keys(seed, &times(12.5, "mm"));
        if seed % 2 == 0 {
            keys["board"]["size"] =
                json!(["10x10in", "10x10x4in"][usize::from(read(&keys).board().layers() > 1)]);
        }
        let puzzle = read(&keys);
        for export in [Export::toml(), Export::json()] {
            let text = export.write(&puzzle).unwrap();
            let again = read_puzzle("again", &text).unwrap();
            assert_eq!(export.write(&again).unwrap(), text);
            assert_eq!(
                (again.unit(), again.pieces().len()),
                (puzzle.unit(), puzzle.pieces().len())
            );
        }
    }
}

#[test]
fn known_loads_are_proved() {
    for (board, piece, most) in [
        ("120x100", "40x30", 10),
        ("80x120", "19x27", 17),
        ("20x25x25", "20x5x6", 20),
        ("0.8x1.2m", "19x27cm", 17),
        ("4x5ft", "12x304.8mm", 508),
        // The common measure is the board's height, and the boxes must tip over.
        ("1.2x0.8x0.1m", "10x40x20cm", 12),
    ] {
        let answer = certify(&flags(&[("board", board), ("piece", piece)]), &one_thread());
        assert_eq!((answer.status(), answer.value()), (Status::Optimal, Some(most)), "{board}");
    }
}

#[test]
fn an_answer_has_cells_only_where_they_can_be_listed() {
    let first = |board, piece| {
        let answer = solve(
            &flags(&[("board", board), ("piece", piece), ("orient", "fixed")]),
            &one_thread(),
        );
        let json = serde_json::to_value(&answer).unwrap();
        (json["unit"].clone(), json["placements"][1].clone())
    };
    assert_eq!(
        first("1x4", "1x2"),
        (
            json!(null),
            json!({"piece": "1x2", "at": [0, 2], "size": [1, 2], "cells": [[0, 2], [0, 3]]})
        )
    );
    assert_eq!(
        first("0.1x0.6m", "10x30cm"),
        (json!("m"), json!({"piece": "10x30cm", "at": [0, 0.3], "size": [0.1, 0.3]}))
    );
    assert_eq!(
        first("3000x3000x2", "3000x3000x1").1,
        json!({"piece": "3000x3000x1", "at": [0, 0, 1], "size": [3000, 3000, 1]})
    );
}

#[test]
fn verify_names_the_box_at_fault_wherever_it_lies() {
    let puzzle = flags(&[
        ("board", "100x100x50cm"),
        ("piece", "40x30x20"),
        ("orient", "upright"),
        ("obstacle", "10x10x50@90,90,0"),
        ("gap", "5"),
    ]);
    let template = solve(&puzzle, &one_thread().first(true));
    let verdict = |at, size| {
        let boxes = [([0.0; 3], [40.0, 30.0, 20.0]), (at, size)]
            .map(|(at, size)| Placement::of_box("40x30x20", at, size));
        let answer = json!({"status": "feasible", "placements": boxes, "unit": template.unit()});
        tilewright::verify(&puzzle, &serde_json::from_value(answer).unwrap())
            .map_or_else(|fault| fault.to_string(), |it| it.to_string())
    };
    for (at, size, words) in [
        ([45.0, 0.37, 0.0], [30.0, 40.0, 20.0], "Legal"),
        ([44.999, 0.0, 0.0], [30.0, 40.0, 20.0], "too near placement 1"),
        ([39.9, 29.9, 19.9], [40.0, 30.0, 20.0], "overlaps placement 1"),
        ([50.1, 60.1, 0.0], [40.0, 30.0, 20.0], "overlaps an obstacle"),
        ([60.01, 0.0, 0.0], [40.0, 30.0, 20.0], "outside the board"),
        ([50.0, 0.0, 0.0], [40.0, 20.0, 30.0], "must stay upright"),
        ([50.0, 0.0, 0.0], [39.99, 30.0, 20.0], "does not have the size"),
        ([1e300, 0.0, 0.0], [40.0, 30.0, 20.0], "outside the board"),
    ] {
        assert!(verdict(at, size).contains(words), "{at:?}: {}", verdict(at, size));
    }
}

#[test]
fn verify_finds_one_overlap_among_many_boxes() {
    let puzzle = flags(&[("board", "30x30x10m"), ("piece", "2x3x1")]);
    let answer = solve(&puzzle, &one_thread());
    assert_eq!(answer.value(), Some(1500));
    let mut random = Rng::with_seed(0);
    for _ in 0..40 {
        let (mut placements, index) = (answer.placements().to_vec(), random.usize(..1500));
        let (mut at, size, axis) =
            (placements[index].at().unwrap(), placements[index].size().unwrap(), random.usize(..3));
        at[axis] += if at[axis] == 0.0 { 0.001 } else { -0.001 };
        placements[index] = Placement::of_box("2x3x1", at, size);
        let fault =
            tilewright::verify(&puzzle, &answer.clone().with_placements(placements)).unwrap_err();
        assert!(fault.to_string().contains("overlaps"), "{fault}");
    }
}

#[test]
fn boxes_are_tiled_and_counted_in_their_common_measure() {
    for (board, piece) in [("1.2x0.8m", "40x20cm"), ("12000x8000", "4000x2000")] {
        let puzzle = flags(&[("board", board), ("piece", piece)]);
        let tiling = tilewright::tile(&puzzle, &one_thread()).unwrap();
        assert!(tilewright::verify(&puzzle, &tiling).unwrap().is_proved());
        let short = tiling.clone().with_placements(tiling.placements()[1..].to_vec());
        assert!(tilewright::verify(&puzzle, &short).is_err());
        let count = tilewright::count(&puzzle, &one_thread()).unwrap();
        assert_eq!(serde_json::to_value(count).unwrap()["count"], "281");
    }
}

#[test]
fn an_upright_drawn_piece_keeps_its_layers() {
    let most = |orient| {
        let piece = Piece::builtin("L3").unwrap().with_orient(orient);
        let puzzle = Puzzle::on_board(tilewright::Board::open_box(1, 2, 3).unwrap()).piece(piece);
        certify(&puzzle.build().unwrap(), &one_thread()).value()
    };
    assert_eq!(
        [tilewright::Orient::Rotate, tilewright::Orient::Upright].map(most),
        [Some(2), Some(0)]
    );
}

#[test]
fn sizes_that_cannot_be_used_name_their_cause() {
    for (given, cause) in [
        (&[("board", "120x80"), ("piece", "40x30cm")][..], "the board's size needs one too"),
        (&[("board", "1,200x800mm"), ("piece", "40x30")], "nothing between the thousands"),
        (&[("board", "1x1m"), ("piece", "0.3333333333x0.5")], "cannot be held exactly"),
        (&[("board", "1x1m"), ("piece", "0.12345678901234567x0.5")], "cannot be held exactly"),
        (&[("board", "1x1m"), ("piece", "10x10x10cm")], "give it a height"),
        (&[("board", "1x1x1m"), ("piece", "10x10cm")], "needs three"),
        (&[("board", "1x1m"), ("piece", "0x10cm")], "no cells"),
        (&[("board", "1x1m"), ("piece", "T4")], "no rectangle or box"),
        (&[("board", "1x1m"), ("piece", "10x10cm"), ("spacing", "edge")], "needs a `gap`"),
        (&[("board", "1x1m"), ("piece", "10x10cm"), ("symmetry", "mirror")], "forced symmetry"),
        (&[("board", "1x1m"), ("piece", "10x10cm"), ("block", "0,0")], "no cells to name"),
        (&[("board", "1x1m"), ("piece", "10x10cm"), ("obstacle", "1x1@0,0.5")], "within the board"),
        (&[("board", "2000000000x5"), ("piece", "2x2")], "past the limit"),
        (&[("board", "../.."), ("piece", "0.5x1")], "given by its `size`"),
    ] {
        let reader =
            given.iter().fold(Reader::new(), |reader, (name, value)| reader.flag(name, value));
        let error = reader.read_flags().map(drop).unwrap_err();
        assert!(error.to_string().contains(cause), "{given:?}: {error}");
    }
    let crowded = flags(&[("board", "1000x1000m"), ("piece", "3x7mm")]);
    assert!(
        tilewright::pack(&crowded, &one_thread())
            .unwrap_err()
            .to_string()
            .contains("past the limit")
    );
}

#[test]
fn a_start_hands_over_its_bound_and_its_proof() {
    let mut handed_over = 0;
    for seed in 0..40 {
        let puzzle = read(&keys(seed, &times(1.0, "mm")));
        let proved = certify(&puzzle, &one_thread());
        if proved.status() == Status::Optimal {
            // Another seed would search differently, if it had to search.
            let again = certify(&puzzle, &one_thread().seed(1).start(proved.clone()));
            assert_eq!((again.bound(), again.proof()), (proved.bound(), proved.proof()), "{seed}");
            handed_over += usize::from(serde_json::to_string(&again).unwrap().contains("stops"));
        }
    }
    assert!(handed_over > 3, "only {handed_over} proofs needed a search");
}
