//! The verifier proves nothing false: not near the limits of its numbers, and not when one claim of
//! a true answer is altered.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};
use tilewright::{Answer, Options, Puzzle, Reader, Status, Verdict, read_puzzle, verify_with};

fn options() -> Options {
    Options::new().threads(1).work_limit(20_000_000).certificate(true)
}

fn judged(puzzle: &Puzzle, claim: &Value) -> Option<Verdict> {
    let answer: Answer = serde_json::from_value(claim.clone()).ok()?;
    verify_with(puzzle, &answer, &options()).ok()
}

/// A number up to `limit`, most often close to it or to a power of two.
fn near(limit: u64, random: &mut Rng) -> u64 {
    let centre = match random.u8(..4) {
        0 => 1 << random.u32(..=limit.ilog2()),
        1 => limit / random.u64(1..5),
        2 => random.u64(1..=limit),
        _ => limit,
    };
    (centre + 1).saturating_sub(random.u64(..3)).clamp(1, limit)
}

#[test]
fn no_bound_near_the_limits_falls_below_a_packing() {
    let (mut certified, mut packed) = (0, 0);
    for seed in 0..1500 {
        let random = &mut Rng::with_seed(seed);
        let (axes, by_area) = (random.usize(2..=3), random.bool());
        let longest = if by_area && axes == 3 { 1_000_000 } else { 1_000_000_000 };
        let room = Vec::from_iter((0..axes).map(|_| near(longest, random).max(2)));
        let sides = Vec::from_iter(room.iter().map(|&side| near(side, random)));
        let gap = if random.bool() { 0 } else { near(1_000_000_000, random) };
        let (value, count) =
            (near(1_000_000_000, random), random.bool().then(|| near(1_000_000_000, random)));
        let size = |sides: &[u64]| Vec::from_iter(sides.iter().map(u64::to_string)).join("x");
        let mut keys = json!({
            "maximize": if by_area { "area" } else { "value" },
            "board": {"size": size(&room)},
            "piece": [{"name": "crate", "size": size(&sides), "value": value}],
        });
        count.into_iter().for_each(|count| keys["piece"][0]["count"] = count.into());
        (gap > 0).then(|| keys["gap"] = gap.into());
        let Ok(puzzle) = read_puzzle("limits.json", keys.to_string()) else { continue };

        // Copies in a plain grid are a packing.
        let along =
            room.iter().zip(&sides).map(|(room, side)| u128::from((room + gap) / (side + gap)));
        let copies = along.product::<u128>().min(count.map_or(u128::MAX, u128::from));
        let each = if by_area {
            sides.iter().map(|&side| u128::from(side)).product()
        } else {
            u128::from(value)
        };
        let shrinks = [random.bool(), random.bool(), random.bool()];
        let claim = json!({
            "command": "pack", "status": "feasible", "value": 0, "bound": u64::MAX,
            "proof": {"volume": {"shrinks": shrinks}},
        });
        let quick = options().work_limit(20_000);
        let verdict = verify_with(&puzzle, &serde_json::from_value(claim).unwrap(), &quick);
        if let Some(bound) = verdict.ok().and_then(|verdict| verdict.certified_bound()) {
            assert!(u128::from(bound) >= copies * each, "{keys}");
            certified += 1;
        }
        if copies < 100
            && let Ok(answer) = tilewright::pack(&puzzle, &quick)
        {
            assert!(
                answer.bound().is_none_or(|bound| u128::from(bound) >= copies * each),
                "{keys}"
            );
            verify_with(&puzzle, &answer, &quick).unwrap();
            packed += 1;
        }
    }
    assert!(certified > 200 && packed > 100, "{certified} certified, {packed} packed");
}

#[test]
fn pieces_that_tile_one_row_are_never_proved_to_tile_nothing() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let count = near([100_000, 4_000_000, 1_000_000_000][seed as usize % 3] + 1, random)
            .min(1_000_000_000);
        let keys = json!({"fit": {"exact": true, "box": random.bool()}, "piece": [{"name": "I1", "count": count}]});
        let puzzle = read_puzzle("row.json", keys.to_string()).unwrap();
        let verdict = judged(&puzzle, &json!({"command": "tile", "status": "impossible"}));
        assert!(verdict.is_none_or(|verdict| !verdict.is_proved()), "{keys}");
    }
}

const KINDS: u64 = 15;

/// A small puzzle for each kind of answer, and its true answer.
fn solved(seed: u64) -> (Puzzle, Answer) {
    let random = &mut Rng::with_seed(seed);
    let piece = ["L3", "T4", "S4", "L4", "I3"][random.usize(..5)];
    let (rows, columns) = (random.u8(3..6), random.u8(3..7));
    let board = format!("{rows}x{columns}");
    let read = |flags: &[(&str, &str)]| {
        let reader =
            flags.iter().fold(Reader::new(), |reader, (flag, text)| reader.flag(flag, *text));
        reader.read_flags().unwrap().into_puzzle()
    };
    let keys = |keys: Value| read_puzzle("claims.json", keys.to_string()).unwrap();
    let plain = [("board", &*board), ("piece", piece)];
    let copies = json!([{"name": piece, "count": random.u8(2..5)}, {"name": "O4", "count": 1}]);
    let with = |puzzle: Puzzle,
                solve: fn(&Puzzle, &Options) -> Result<Answer, tilewright::Error>| {
        let answer = solve(&puzzle, &options()).unwrap();
        (puzzle, answer)
    };
    match seed % KINDS {
        0 => with(read(&plain), tilewright::pack),
        1 => with(
            read(&[("board", &format!("{rows}1x{columns}3cm")), ("piece", "17x22cm")]),
            tilewright::pack,
        ),
        2 => with(read(&plain), tilewright::tile),
        3 => with(
            read(&[plain[0], plain[1], ("piece", "I1"), ("minimize", "pieces")]),
            tilewright::tile,
        ),
        4 => {
            with(keys(json!({"fit": {"square": random.bool()}, "piece": copies})), tilewright::fit)
        }
        5 => with(keys(json!({"fit": {"exact": true}, "piece": copies})), tilewright::fit),
        6 => {
            let grid = read(&[("board", "5x5"), ("piece", "2x2")]);
            let lines = (0..3).map(|_| format!("2x2 {},{}\n", random.u8(..4), random.u8(..4)));
            let sheets =
                tilewright::read_sheets("sheets", lines.collect::<String>(), grid.pieces())
                    .unwrap();
            with(tilewright::lay_sheets(&grid, sheets).unwrap().0, tilewright::stack)
        }
        7 => {
            let letters = [["ABB.C", "AAA.."], ["AAB.C", "ABB.."]][random.usize(..2)];
            with(
                keys(json!({"sheet_shape": "rectangle", "picture": {"letters": letters}})),
                tilewright::stack,
            )
        }
        8 => with(read(&[("board", "2x3x2"), ("piece", "L3")]), |puzzle, options| {
            Ok(tilewright::apart(puzzle, options)?.best().unwrap())
        }),
        9 => with(
            read(&[plain[0], ("piece", "2x3:4"), ("piece", "1x2:3"), ("cuts", "guillotine")]),
            tilewright::fit,
        ),
        10 => with(read(&[plain[0], ("piece", "1x2"), ("kerf", "1")]), tilewright::pack),
        11 => {
            let lamp = json!({"name": "lamp", "shape": ["#*"], "count": 2, "bonus": {piece: 3}});
            with(keys(json!({"board": board, "piece": [lamp, copies[0]]})), tilewright::pack)
        }
        12 => with(read(&[("board", "4x4"), ("piece", "I2")]), |puzzle, options| {
            tilewright::tile(puzzle, &options.clone().random(true))
        }),
        13 => {
            let crates = json!({"name": "crate", "size": "2x2x2", "count": 20, "weight": 1.5});
            with(keys(json!({"board": format!("{board}x4"), "piece": crates})), tilewright::pack)
        }
        _ => with(read(&[plain[0], plain[1], ("symmetry", "half-turn")]), tilewright::pack),
    }
}

/// Each field with a content that makes a false claim of this answer, or one that nothing can check.
fn alterations(answer: &Answer) -> Vec<(&'static str, Value)> {
    let truth = serde_json::to_value(answer).unwrap();
    let (placements, has_layout) = (&truth["placements"], !answer.placements().is_empty());
    let with_first = |key: &str, content: Value| {
        let mut all = if has_layout {
            placements.clone()
        } else {
            json!([{"piece": "?", "cells": [[0, 0]]}])
        };
        all[0][key] = content;
        all
    };
    let mut misplaced = with_first("at", json!([40, 40]));
    misplaced[0]["size"] = json!([1, 1]);
    let mut all = vec![
        ("status", json!(if has_layout { "impossible" } else { "solved" })),
        ("value", json!(answer.value().unwrap_or(1000) + 1)),
        ("unit", json!("yd")),
        ("size", json!([1, 1])),
        ("open", json!([[1, 1]])),
        ("without", json!(["O4"])),
        ("fit", json!({"exact": true, "square": true, "box": true})),
        ("ruled_out", json!([{"status": "impossible", "size": [40, 40]}])),
        ("reason", json!("two and two make five")),
        ("reason_cells", json!([[99, 99]])),
        ("reason_edges", json!([{"cell": [99, 99], "side": "top"}])),
        ("alternatives", json!([placements])),
        ("exhaustive", json!(true)),
        ("level", json!([99])),
        ("moves", json!([{"pieces": [0], "shift": [1, 1, 1], "away": true}])),
        ("below", json!([["B", "A"]])),
        ("could_be_first", json!(["B"])),
        ("boards", json!(["no such board"])),
        ("cuts", json!([{"axis": 0, "at": 0.5, "from": 0, "to": 1}])),
        ("placements", with_first("board", json!(99))),
        ("weight", json!(0.25)),
        ("center_of_gravity", json!([0, 0, 0])),
        ("loads", json!([{"weight": 0.25}])),
        ("left_out", json!({"crate": 99})),
        ("a_later_field", json!(1)),
        ("placements", with_first("piece", json!("no such piece"))),
        ("placements", with_first("cells", json!([[99, 99]]))),
        ("placements", with_first("colors", json!([9]))),
        ("placements", with_first("letter", json!("Z"))),
        ("placements", with_first("reach", json!([[77, 77]]))),
        ("placements", with_first("earns", json!([{"from": 1, "bonus": 77}]))),
        ("uniform", json!(true)),
        ("placements", misplaced),
    ];
    if let Some(value) = answer.value().filter(|&it| it > 0 && answer.status() == Status::Optimal) {
        let is_most = answer.command() == Some(tilewright::Command::Pack);
        all.push(("bound", json!(if is_most { value - 1 } else { value + 1 })));
    }
    if answer.fit().is_some() && has_layout {
        all.push(("bound", json!(1000)));
    }
    if answer.fit().is_some() || answer.command() == Some(tilewright::Command::Stack) {
        all.push(("symmetry", json!("mirror")));
    }
    let is_stack = answer.command() == Some(tilewright::Command::Stack);
    all.push(("command", json!(if is_stack { "pack" } else { "stack" })));
    // A list of open boards claims less, not more.
    all.retain(|&(field, _)| field != "open" || answer.fit().is_none());
    all
}

#[test]
fn an_altered_claim_is_rejected_or_left_open_or_named() {
    let mut seen = BTreeSet::new();
    for seed in 0..130 {
        let (puzzle, answer) = solved(seed);
        let truth = serde_json::to_value(&answer).unwrap();
        let verdict = judged(&puzzle, &truth).unwrap();
        assert!(verdict.is_proved() || !answer.moves().is_empty(), "seed {seed}: {verdict}");
        seen.extend(truth.as_object().unwrap().keys().cloned());
        for (field, content) in alterations(&answer) {
            let mut claim = truth.clone();
            claim[field] = content;
            let Some(verdict) = judged(&puzzle, &claim).filter(Verdict::is_proved) else {
                continue;
            };
            let (text, group) =
                (verdict.to_string(), if field.starts_with("reason") { "reason" } else { field });
            let names_it = |line: &str| line.starts_with("Not checked") && line.contains(group);
            assert!(text.lines().any(names_it), "seed {seed}: {field} passed in {claim}\n{text}");
        }
    }
    for field in [
        "ruled_out",
        "moves",
        "below",
        "unit",
        "symmetry",
        "certificate",
        "proof",
        "reason",
        "cuts",
        "uniform",
        "center_of_gravity",
        "left_out",
    ] {
        assert!(seen.contains(field), "no true answer had `{field}`");
    }
}

#[test]
fn a_certificate_proves_nothing_of_a_worse_answer() {
    for seed in (0..120).filter(|seed| [0, 1].contains(&(seed % KINDS))) {
        let (puzzle, answer) = solved(seed);
        let mut claim = serde_json::to_value(&answer).unwrap();
        claim["placements"].as_array_mut().unwrap().pop();
        let fewer = json!(answer.value().unwrap() - 1);
        (claim["value"], claim["bound"]) = (fewer.clone(), fewer);
        assert!(judged(&puzzle, &claim).is_none_or(|verdict| !verdict.is_proved()), "seed {seed}");
    }
}
