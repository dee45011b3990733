//! Bonuses on every grid. The verifier shares no code with the solver, so each tests the other.

use fastrand::Rng;
use serde_json::{Value, json};
use tilewright::{Export, PlacementLimit, Shape, Spacing, read_puzzle};

use super::*;

fn read(keys: &Value) -> Puzzle {
    read_puzzle("test.json", keys.to_string()).unwrap()
}

/// Pieces and their reaches are picked from the board's own cells, so they suit any grid.
fn random_puzzle(seed: u64) -> Option<Puzzle> {
    let random = &mut Rng::with_seed(seed);
    let boards = [
        json!({"board": {"size": "3x4"}}),
        json!({"board": {"size": "2x2x3"}}),
        json!({"board": {"size": "3x4", "wrap": "both"}}),
        json!({"board": {"size": "2x5", "wrap": "left-right"}}),
        json!({"board": {"shape": ["..?.", ".?..", "??.."], "colors": ["1212", "2121", "1..2"]}, "max_holes": 2}),
        json!({"grid": "hex", "board": {"shape": [" . . .", ". . . .", " . . ."]}, "coordinates": "axial"}),
        json!({"grid": "triangle", "board": {"size": "2x6"}}),
        json!({"grid": "balls", "board": {"size": "2x3x2"}}),
        json!({"grid": "rhombic", "board": {"size": "5x5x5"}}),
        json!({"grid": "tetra-octa", "board": {"size": "6x3x3"}}),
    ];
    let keys = boards[seed as usize % boards.len()].to_string();
    let reader = tilewright::Reader::new().allow_no_pieces();
    let mut builder = reader.read("board.json", keys).unwrap().into_puzzle().into_builder();
    let board = builder.clone().build_unfinished().unwrap().board().clone();
    let (cells, names) = (Vec::from_iter(board.free_cells()), ["a", "b", "c"]);
    for name in names {
        let start = random.usize(..cells.len() - 3);
        let mut near = cells[start..].iter().copied().take(6).collect::<Vec<_>>();
        random.shuffle(&mut near);
        let (own, reach) = near[..4].split_at(random.usize(1..4));
        let color = |&cell: &Cell| (cell, if board.has_colors() { random.u8(..3) } else { 0 });
        let shape = Shape::on_grid(board.grid(), own.iter().map(color)).unwrap();
        let shift = shape.cells()[0] - *own.iter().min().unwrap();
        let is_drawn = random.bool();
        let piece = Piece::new(name, shape)
            .with_reach(reach.iter().map(|&cell| cell + shift).filter(|_| is_drawn))
            .with_bonus([0; 2].map(|_| (names[random.usize(..3)], random.i32(-3..8))))
            .with_orient([tilewright::Orient::Rotate, tilewright::Orient::Flip][random.usize(..2)])
            .with_count(if board.grid().unit() > 1 { 1 } else { random.u32(1..3) })
            .with_value(random.u64(3..9));
        builder = builder.piece(piece);
    }
    let spacing = (random.u8(..8) == 0).then_some(Spacing::Edge);
    let puzzle =
        builder.spacing(spacing).cover(board.has_colors() && random.bool()).build().unwrap();
    let some = random.choose_multiple(tilewright::placements(&puzzle).unwrap(), 5);
    let limit = PlacementLimit::new(some, random.u32(..2), random.u32(1..3));
    let first = tilewright::pack(&puzzle, &one_thread().first(true)).ok()?;
    let pin = first.on_board(&puzzle).placements().first().cloned().filter(|_| random.bool());
    let builder = pin.into_iter().fold(puzzle.into_builder(), PuzzleBuilder::pin);
    builder.limit(limit).build().ok()
}

#[test]
fn every_grid_has_proved_optima_and_no_prices_prove_less() {
    let mut earned = [0; 10];
    for (seed, puzzle) in (0..150).filter_map(|seed| Some((seed, random_puzzle(seed)?))) {
        for export in [Export::toml(), Export::json()] {
            let text = export.write(&puzzle).unwrap();
            assert_eq!(read_puzzle("again", &text).as_ref(), Ok(&puzzle), "seed {seed}: {text}");
        }
        let answer = certify(&puzzle, &one_thread().seed(seed).work_limit(2_000_000));
        let is_optimal = answer.status() == Status::Optimal;
        let Some(value) = answer.value().filter(|&value| value > 0 && is_optimal) else { continue };

        earned[seed as usize % 10] += answer.placements().iter().flat_map(|it| it.earns()).count();

        // With no layout beside it, only the search can find that the bound is too low.
        let mut proof = serde_json::to_value(&answer).unwrap()["proof"].take();
        let (random, step) = (&mut Rng::with_seed(seed), &mut proof["bonuses"]);
        let scale = step["scale"].as_i64().unwrap();
        step["most"] = json!(value - 1);
        for list in ["sites", "resources", "shares"].into_iter().filter(|_| seed % 3 > 0) {
            for entry in step[list].as_array_mut().unwrap() {
                *entry.as_array_mut().unwrap().last_mut().unwrap() =
                    json!(random.i64(-9..30) * scale);
            }
        }
        let claim =
            json!({"command": "pack", "status": "unknown", "bound": value - 1, "proof": proof});
        let verdict = tilewright::verify(&puzzle, &serde_json::from_value(claim).unwrap());
        assert!(verdict.is_err_and(|it| it.to_string().contains("is worth more")), "seed {seed}");
    }
    assert!(earned.iter().all(|&bonuses| bonuses > 10), "{earned:?}");
}

fn town(side: usize) -> Puzzle {
    let house =
        json!({"name": "house", "size": "1x2", "value": 2, "bonus": {"well": 3, "house": -1}});
    let well = json!({"name": "well", "shape": [".*.", "*#*"], "value": 0, "bonus": {"house": 1}});
    read(&json!({"board": format!("{side}x{side}"), "piece": [house, well]}))
}

#[test]
fn a_search_that_is_cut_short_has_a_proved_bound_and_a_start_is_kept() {
    let (puzzle, mut start) = (town(12), None::<Answer>);
    for steps in [3_000_000, 200_000, 0] {
        let options = one_thread().work_limit(steps);
        let answer = certify(&puzzle, &start.iter().cloned().fold(options, Options::start));
        assert!(answer.status() == Status::Feasible && answer.value() > Some(300), "{answer:?}");
        assert!(start.is_none_or(|start| answer.value() >= start.value()));
        start = Some(answer);
    }
}

#[test]
fn a_proof_that_knows_no_bonus_bounds_nothing() {
    let plain = open(3, 3, "L3").build().unwrap();
    let mut claim = serde_json::to_value(certify(&plain, &one_thread())).unwrap();
    let puzzle = read(&json!({"board": "3x3", "piece": {"name": "L3", "bonus": {"L3": 4}}}));
    (claim["status"], claim["value"], claim["placements"]) =
        (json!("feasible"), json!(0), json!([]));
    let verdict = tilewright::verify(&puzzle, &serde_json::from_value(claim).unwrap()).unwrap();
    assert!(!verdict.is_proved() && verdict.certified_bound().is_none(), "{verdict}");
}

#[test]
fn the_largest_values_and_bonuses_are_exact() {
    let piece = |name, other: &str, bonus: i64| json!({"name": name, "size": "1x1", "value": 999_999_999, "cost": 333_333_333, "bonus": {other: bonus}});
    let pieces = [piece("a", "b", 1_000_000_000), piece("b", "b", -1_000_000_000)];
    let puzzle = read(&json!({"board": "2x3", "budget": 1_000_000_000, "piece": pieces}));
    assert_eq!(certify(&puzzle, &one_thread()).value(), Some(3 * 999_999_999 + 2_000_000_000));
}
