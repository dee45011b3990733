//! Whatever the library writes, `verify` accepts after a trip through JSON.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;

use fastrand::Rng;
use tilewright::{
    Answer, Board, Cell, Command, Limit, Mark, Maximize, Options, Orient, Piece, Placement, Puzzle,
    Reader, Saved, Shape, Spacing, Status, Symmetry, lay_sheets,
};

/// How often each kind of answer was seen.
#[derive(Default)]
struct Seen(BTreeMap<String, usize>);

impl Seen {
    /// Gives the answer's JSON.
    fn verify(&mut self, puzzle: &Puzzle, answer: &Answer) -> Vec<u8> {
        let mut json = Vec::new();
        answer.write(&mut json).unwrap();
        let read = Answer::read("answer", &json).unwrap();
        assert_eq!(&read, answer);
        if let Err(rejection) = tilewright::verify(puzzle, &read) {
            panic!("{rejection}\n{puzzle:?}\n{}", String::from_utf8_lossy(&json));
        }
        let is_colored = |piece: &Piece| piece.shape().colors().iter().any(|&color| color != 0);
        let has_alternatives = !answer.alternatives().is_empty();
        for (is_so, kind) in [
            (true, format!("{:?}", answer.status())),
            (answer.certificate().is_some(), "certificate".into()),
            (answer.symmetry().is_some(), "symmetry".into()),
            (answer.exhaustive() == Some(true), "exhaustive".into()),
            (has_alternatives && puzzle.pieces().iter().any(is_colored), "coloured others".into()),
            (answer.placements().iter().any(|it| it.colors().is_some()), "colours".into()),
        ] {
            let kind = format!("{:?} {kind}", answer.command().unwrap());
            *self.0.entry(kind).or_default() += usize::from(is_so);
        }
        json
    }

    fn assert_has(&self, kinds: &[&str]) {
        for &kind in kinds {
            assert!(self.0.get(kind).is_some_and(|&times| times >= 3), "{kind}: {:?}", self.0);
        }
    }
}

fn random_puzzle(random: &mut Rng, symmetry: Option<Symmetry>) -> Puzzle {
    let [rows, columns, layers] =
        random.choice([[2, 3, 1], [3, 4, 1], [4, 4, 1], [2, 2, 2]]).unwrap();
    let mut board = Board::open_box(rows, columns, layers).unwrap();
    for cell in board.clone().free_cells().skip(1) {
        match random.u8(..16) {
            0 if symmetry.is_none() => board.set_mark(cell, Mark::Blocked).unwrap(),
            1 | 2 => board.set_mark(cell, Mark::Optional).unwrap(),
            3 => board.set_color(cell, random.u8(1..=2)).unwrap(),
            _ => {}
        }
    }
    let piece = |number| {
        let plain = Piece::builtin(random.choice(["I2", "I2", "I3", "L3", "O4", "S4"]).unwrap());
        let most_color = random.u8(..=2);
        let cells = plain.unwrap().shape().cells().to_vec();
        let shape = Shape::colored(cells.into_iter().map(|cell| (cell, random.u8(..=most_color))));
        Piece::new(&format!("p{number}"), shape.unwrap())
            .with_orient(random.choice([Orient::Fixed, Orient::Rotate, Orient::Flip]).unwrap())
            .with_count(random.choice([None, None, Some(2), Some(3)]).unwrap())
            .with_min_count(random.choice([0, 0, 1, 2]).unwrap())
            .with_value(random.u64(1..4))
    };
    let pieces: Vec<_> = (0..2).map(piece).collect();
    let builder = Puzzle::on_board(board)
        .pieces(pieces)
        .symmetry(symmetry)
        .spacing(random.choice([Spacing::Edge, Spacing::Corner]).filter(|_| random.u8(..6) == 0))
        .maximize(random.choice([Maximize::Value, Maximize::Area]).unwrap());
    let unpinned = builder.clone().build().unwrap();
    let first = tilewright::pack(&unpinned, &Options::new().threads(1).first(true)).unwrap();
    let pin = first.placements().first().filter(|_| random.u8(..4) == 0).cloned();
    pin.into_iter().fold(builder, |builder, pin| builder.pin(pin)).build().unwrap()
}

fn random_options(random: &mut Rng) -> Options {
    let steps = (random.u8(..3) == 0).then(|| random.u64(..100) << random.u8(..6) >> 4);
    Options::new()
        .threads(1)
        .seed(random.u64(..))
        .work_limit(steps)
        .first(random.u8(..4) == 0)
        .certificate(random.bool())
        .solutions(random.choice([1, 3, 30]).unwrap())
}

#[test]
fn packings_are_accepted() {
    let mut seen = Seen::default();
    for seed in 0..500 {
        let random = &mut Rng::with_seed(seed);
        let symmetry = random.choice([Symmetry::HalfTurn, Symmetry::Mirror]);
        let puzzle = random_puzzle(random, symmetry.filter(|_| seed % 4 == 0));
        let answer = tilewright::pack(&puzzle, &random_options(random)).unwrap();
        seen.verify(&puzzle, &answer);
        if answer.value().is_some() {
            let options = random_options(random).start(answer);
            seen.verify(&puzzle, &tilewright::pack(&puzzle, &options).unwrap());
        }
    }
    seen.assert_has(&["Pack Optimal", "Pack Feasible", "Pack Impossible", "Pack Unknown"]);
    seen.assert_has(&[
        "Pack certificate",
        "Pack symmetry",
        "Pack exhaustive",
        "Pack coloured others",
    ]);
}

#[test]
fn tilings_are_accepted_and_all_differ() {
    let mut seen = Seen::default();
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let puzzle = random_puzzle(random, None);
        let (mut lines, mut listed) = (HashSet::new(), Vec::new());
        let outcome = tilewright::tilings(&puzzle, &random_options(random), |tiling| {
            assert!(lines.insert(seen.verify(&puzzle, &tiling)), "seed {seed} lists one twice");
            listed.push(tiling.placements().to_vec());
            if listed.len() < 40 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let outcome = outcome.unwrap();
        seen.verify(&puzzle, &outcome);
        // As the page gives them, and as the program ends a list that is cut short.
        if let Some(last) = listed.pop() {
            seen.verify(&puzzle, &outcome.with_placements(last).with_alternatives(listed));
            seen.verify(
                &puzzle,
                &Answer::new(Command::Tile, tilewright::Solution::stopped(Limit::Time)),
            );
        }
    }
    seen.assert_has(&["Tile Solved", "Tile Impossible", "Tile Unknown", "Tile certificate"]);
    seen.assert_has(&["Tile colours", "Tile coloured others"]);
}

#[test]
fn stacks_are_accepted() {
    let mut seen = Seen::default();
    let square = Piece::builtin("2x2").unwrap();
    let grid = Puzzle::on_board(Board::open(6, 6).unwrap()).piece(square.clone()).build().unwrap();
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let sheet = |_| {
            let corner = Cell::new(random.i32(0..5), random.i32(0..5));
            Placement::new("2x2", square.shape().cells().iter().map(|&cell| cell + corner))
        };
        let (puzzle, laid) = lay_sheets(&grid, (0..seed % 25).map(sheet).collect()).unwrap();
        seen.verify(&puzzle, &laid);
        let puzzle = puzzle.into_builder().max_sheets(random.u32(..30)).build().unwrap();
        seen.verify(&puzzle, &tilewright::stack(&puzzle, &random_options(random)).unwrap());
    }
    seen.assert_has(&["Stack Optimal", "Stack Feasible", "Stack Impossible", "Stack Unknown"]);
}

fn flags(flags: &[(&str, &str)]) -> Puzzle {
    let reader = flags.iter().fold(Reader::new(), |reader, (name, value)| reader.flag(name, value));
    reader.read_flags().unwrap().into_puzzle()
}

#[test]
fn packings_on_the_same_cells_are_one_and_tilings_are_not() {
    let text = "board.size = '2x2'\npiece = {name = 'd', shape = '##', colors = '1.'}";
    let puzzle = tilewright::read_puzzle("domino.toml", text).unwrap();
    let answer = tilewright::pack(&puzzle, &Options::new().solutions(9)).unwrap();
    assert_eq!((answer.alternatives().len(), answer.exhaustive()), (1, Some(true)));
    assert_eq!(tilewright::count(&puzzle, &Options::new()).unwrap().count().unwrap(), "8");
}

#[test]
fn a_first_packing_that_uses_up_the_stock_is_optimal() {
    let puzzle = flags(&[("board", "12x12"), ("piece", "L3:2"), ("piece", "T4:1")]);
    let answer = tilewright::pack(&puzzle, &Options::new().first(true)).unwrap();
    assert_eq!((answer.status(), answer.value()), (Status::Optimal, Some(3)));
}

#[test]
fn alternatives_stop_at_the_memory_limit_and_say_so() {
    let puzzle = flags(&[("board", "30x30"), ("piece", "I2")]);
    let options = Options::new().threads(1).solutions(2000).memory_limit(2 << 20);
    let answer = tilewright::pack(&puzzle, &options).unwrap();
    assert_eq!((answer.stopped_by(), answer.exhaustive()), (Some(Limit::Memory), Some(false)));
    let copies = answer.alternatives().iter().flatten().count();
    assert!(copies > 0 && copies * size_of::<Placement>() < 1 << 20, "{copies}");
}

#[test]
fn numbers_that_are_plainly_false_are_rejected_and_others_named() {
    let puzzle = flags(&[("board", "4x4"), ("piece", "T4")]);
    let tiling = serde_json::to_value(tilewright::tile(&puzzle, &Options::new()).unwrap()).unwrap();
    let verdict = |base: &serde_json::Value, fields: &str| {
        let mut answer: serde_json::Map<_, _> = base.as_object().unwrap().clone();
        answer.extend(serde_json::from_str::<serde_json::Map<_, _>>(fields).unwrap());
        let answer = serde_json::from_value(answer.into()).unwrap();
        tilewright::verify(&puzzle, &answer)
            .map_or_else(|it| format!("! {it}"), |it| it.to_string())
    };
    let nothing = serde_json::json!({"command": "pack", "status": "unknown"});
    let colored = r#"{"placements": [{"piece": "T4", "cells": [[0,0],[0,1],[0,2],[1,1]], "colors": [1,0,0,0]}]}"#;
    for (base, fields, expected) in [
        (&tiling, r#"{"value": 99}"#, "! the pieces are worth 4, and the stated value is 99"),
        (&tiling, r#"{"bound": 1}"#, "! the pieces in place are worth 4, above the bound 1"),
        (&tiling, r#"{"value": 4, "bound": 5}"#, "search: no packing is worth more than 5"),
        (&tiling, r#"{"exhaustive": true}"#, "search: no other tiling exists"),
        (&tiling, colored, "has `colors` that the piece cannot show"),
        (&nothing, r#"{"bound": 0}"#, "! one more \"T4\" fits"),
        (&nothing, r#"{"bound": 2}"#, "search: no packing is worth more than 2"),
        (&nothing, r#"{"status": "optimal", "value": 0}"#, "! one more \"T4\" fits"),
        (&nothing, r#"{"status": "impossible"}"#, "! the status is impossible, but"),
        (&nothing, r#"{"status": "impossible", "reason_cells": [[4, 0]]}"#, "! the reason marks"),
    ] {
        let said = verdict(base, fields);
        assert!(said.contains(expected), "{fields}: {said}");
    }
}
