//! Certificates of `pack` and `tile`, damaged in any field or moved to a roomier puzzle.
//!
//! A damaged certificate may still be right. What it must never do is rule out an answer that exists.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use fastrand::Rng;
use serde_json::{Value, json};
use tilewright::{
    Answer, Board, Certificate, Mark, Minimize, Options, Orient, Piece, Puzzle, Rejection, Spacing,
    Status, Symmetry,
};
use tilewright_check::{Names, for_each_placement};

use crate::{boxes, builtin, one_thread, random, scattered};

const TRIES: usize = 100_000;
const TRIES_PER_PUZZLE: usize = 50;
/// Far more than any of these certificates takes. A damaged one may ask for any amount.
const CHECKING_STEPS: u64 = 1_000_000;

/// Every key of a certificate or a proof.
const FIELDS: &str = "area black by cells choices cliques contacts copies cover cuts holes joint keep knapsack minimum misfits most order \
    orders pairs parity parts passes pieces points refuted relax scale scales shares shrinks site sites stops \
    strips substitute sweeps target volume weight weights width windows worths";

fn puzzle(random: &mut Rng, is_tiling: bool) -> Puzzle {
    if !is_tiling && random.u8(..5) == 0 {
        return boxes::read(&boxes::keys(random.u64(..), &boxes::times(1.0, "mm")));
    }
    if !is_tiling && random.u8(..4) == 0 {
        let piece = builtin(["T5", "V5", "W5", "F5", "U5", "T4"][random.usize(..6)]);
        let board = scattered(random.usize(6..=8), 4, random.u64(..));
        return Puzzle::on_board(board).piece(piece).build().unwrap();
    }
    let (size, is_limited) = ([random.usize(3..=5), random.usize(3..=6), 1], random.bool());
    let mut board = random::board(random, size);
    let (mut spacing, mut symmetry, mut holes) = (None, None, None);
    match random.u8(..8) {
        0 | 1 if is_tiling => {
            for cell in board.cells().filter(|_| random.bool()) {
                board.set_mark(cell, Mark::Optional).unwrap();
            }
            holes = Some(random.u32(..3));
        }
        _ if is_tiling => {}
        0 => spacing = random.choice([Spacing::Edge, Spacing::Corner]),
        1 => {
            board = Board::open(size[0], size[1]).unwrap();
            symmetry = random.choice([Symmetry::HalfTurn, Symmetry::Mirror]);
        }
        _ => {}
    }
    let puzzle = Puzzle::on_board(board).pieces(random::pieces(random, is_limited));
    puzzle.spacing(spacing).symmetry(symmetry).max_holes(holes).build().unwrap()
}

/// A small puzzle, and options under which strips that are too low leave its last piece to a joint sweep.
pub fn for_joint_sweep(random: &mut Rng) -> (Puzzle, Options) {
    let piece = builtin(["T5", "V5", "W5", "F5", "U5", "Z5"][random.usize(..6)]);
    let board = scattered(random.usize(7..=9), 4, random.u64(..));
    let tuning = "only=strips,strips_height=5,rounds_before_joint=1,reach=9,joint_patience=1e6";
    (
        Puzzle::on_board(board).piece(piece).build().unwrap(),
        one_thread().tuning(tuning.parse().unwrap()),
    )
}

/// The puzzle with some of its rules eased.
fn roomier(puzzle: &Puzzle, random: &mut Rng) -> Puzzle {
    if puzzle.unit().is_some() {
        let size = puzzle.board().size().map(|side| side + random.usize(..side.min(3)));
        let eased =
            Puzzle::on_board(Board::of_size(size).unwrap()).pieces(puzzle.pieces().to_vec());
        return eased.spacing(puzzle.spacing().filter(|_| random.bool())).build().unwrap();
    }
    let mut board = puzzle.board().clone();
    for cell in board.cells().filter(|_| puzzle.symmetry().is_none() && random.u8(..6) == 0) {
        board.set_mark(cell, Mark::Optional).unwrap();
    }
    let (spacing, symmetry) =
        (puzzle.spacing().filter(|_| random.bool()), puzzle.symmetry().filter(|_| random.bool()));
    let holes = puzzle.max_holes().map(|holes| holes + random.u32(..2));
    let ease = |piece: &Piece| match random.u8(..6) {
        0 => piece.clone().with_orient(Orient::Flip),
        1 => piece.clone().with_count(piece.count().map(|count| count + 1)),
        2 => piece.clone().with_count(None),
        3 => piece.clone().with_min_count(piece.min_count().saturating_sub(1)),
        _ => piece.clone(),
    };
    let eased = Puzzle::on_board(board).pieces(puzzle.pieces().iter().map(ease));
    eased.spacing(spacing).symmetry(symmetry).max_holes(holes).build().unwrap()
}

/// Changes one thing, at a random depth, and gives the last key on the way there.
fn damage(value: &mut Value, random: &mut Rng) -> Option<String> {
    let goes_deeper = random.u8(..12) > 0;
    match value {
        Value::Object(fields) if goes_deeper && !fields.is_empty() => {
            let (key, inner) = random.choice(fields.iter_mut())?;
            return damage(inner, random).or_else(|| Some(key.clone()));
        }
        Value::Array(items) if goes_deeper && !items.is_empty() => {
            return damage(random.choice(items.iter_mut())?, random);
        }
        Value::Object(fields) => {
            let key = random.choice(fields.keys())?.clone();
            let inner = fields.remove(&key)?;
            // A step gives way to the one below it.
            if let Some(then) = inner.get("then") {
                *value = then.clone();
            }
            return Some(key);
        }
        Value::Array(items) if items.is_empty() => items.push(json!(random.u8(..3))),
        Value::Array(items) => {
            let [one, other] = [(); 2].map(|()| random.usize(..items.len()));
            match random.u8(..4) {
                0 => drop(items.remove(one)),
                1 => items.insert(other, items[one].clone()),
                2 => items.swap(one, other),
                _ => items.truncate(one),
            }
        }
        Value::Number(number) => {
            let old = number.as_i64().unwrap_or(0);
            let [half, more] = [old / 2, old.saturating_mul(2)];
            let near = old.saturating_add([-1, 1][random.usize(..2)]);
            let choices = [near, near, near, half, more, 0, !old, random.i64(..40), i64::MAX];
            *value = json!(random.choice(choices));
        }
        Value::Bool(truth) => *truth = !*truth,
        _ => *value = random.choice([json!("sum"), json!("search"), json!({"parts": []})])?,
    }
    None
}

/// An answer with nothing but the certificate, so that no placement gives a false bound away.
fn bare(answer: &Answer, is_tiling: bool) -> Value {
    let (command, status) = if is_tiling { ("tile", "impossible") } else { ("pack", "unknown") };
    let mut bare = json!({"version": 1, "command": command, "status": status, "placements": []});
    let whole = serde_json::to_value(answer).unwrap();
    for key in ["certificate", "proof"].into_iter().filter(|&key| !whole[key].is_null()) {
        bare[key] = whole[key].clone();
    }
    bare
}

/// The weights of an answer as steps that the engines take only on larger puzzles: each cell as the
/// clique of its placements, under a `cover` for a tiling and in each of two `strips` for a packing.
fn as_rare_steps(puzzle: &Puzzle, weights: &Certificate, is_tiling: bool) -> Value {
    let (names, mut cliques) = (Names::new(puzzle), BTreeMap::<_, Vec<_>>::new());
    let mut shares = Vec::new();
    let Ok(()) = for_each_placement::<Infallible>(puzzle, |piece, cells| {
        let name = names.placement(piece, cells).unwrap();
        cells.iter().for_each(|&cell| cliques.entry(cell).or_default().push(name));
        shares.push((name, puzzle.worth(&puzzle.pieces()[piece])));
        Ok(())
    });
    let cliques: Vec<_> =
        cliques.iter().map(|(&cell, members)| (members, weights.cell_weight(cell))).collect();
    let step = json!({"weights": {"scale": weights.scale(), "sites": [], "cliques": cliques}});
    let strip = json!({"shares": shares, "proof": step});
    match is_tiling {
        true => json!({"cover": {"then": step}}),
        false => json!({"strips": {"scale": 2, "strips": [strip, strip]}}),
    }
}

#[test]
fn no_damaged_or_moved_certificate_proves_a_false_claim() {
    let (mut tries, mut survivors, mut damaged) = (0, 0, BTreeSet::new());
    let checking = one_thread().work_limit(CHECKING_STEPS).memory_limit(1 << 26);
    for seed in 0.. {
        let (random, is_tiling) = (&mut Rng::with_seed(seed), seed % 2 == 1);
        let solve = if is_tiling { tilewright::tile } else { tilewright::pack };
        let (original, options) = match seed % 12 {
            2 => for_joint_sweep(random),
            _ => (puzzle(random, is_tiling), one_thread()),
        };
        let answer = solve(&original, &options.certificate(true)).unwrap();
        if answer.status() == Status::Solved {
            continue;
        }
        let mut certificate = bare(&answer, is_tiling);
        if let Some(weights) = answer.certificate().filter(|_| seed % 10 < 2) {
            certificate["proof"] = as_rare_steps(&original, weights, is_tiling);
        }
        let roomier = [(); 3].map(|()| roomier(&original, random));
        for puzzle in roomier.iter().chain([&original]) {
            let witness = solve(puzzle, &one_thread()).unwrap();
            if witness.status() == Status::Impossible {
                continue;
            }
            for attempt in 0..TRIES_PER_PUZZLE {
                let mut claim = certificate.clone();
                for _ in 0..attempt.min(random.usize(1..=2)) {
                    let mut keys = ["certificate", "proof", "proof"];
                    random.shuffle(&mut keys);
                    let key = keys.into_iter().find(|key| claim.get(key).is_some()).unwrap();
                    damaged.extend(damage(&mut claim[key], random));
                }
                let Ok(read) = <Answer as serde::Deserialize>::deserialize(&claim) else {
                    continue;
                };
                tries += 1;
                let Ok(verdict) = tilewright::verify_with(puzzle, &read, &checking) else {
                    continue;
                };
                let is_too_low =
                    verdict.certified_bound().is_some_and(|b| Some(b) < witness.value());
                assert!(!verdict.is_proved() && !is_too_low, "seed {seed}: {claim}\n{puzzle:?}");
                survivors += usize::from(verdict.certified_bound().is_some());
            }
        }
        if tries >= TRIES {
            break;
        }
    }
    assert!(survivors > TRIES / 20, "only {survivors} certificates got as far as a bound");
    let spared: Vec<_> = FIELDS.split_whitespace().filter(|key| !damaged.contains(*key)).collect();
    assert!(spared.is_empty(), "no damage to {spared:?}");
}

#[test]
fn a_choice_of_copies_counts_as_refuted_only_if_it_is() {
    // By area both squares fit, but only one does, with the domino.
    let pieces = [("3x3", 10), ("2x2", 5), ("1x2", 1)]
        .map(|(name, value)| builtin(name).with_count(1).with_value(value));
    let puzzle = Puzzle::on_board(Board::open(4, 4).unwrap()).pieces(pieces).build().unwrap();
    let bound = |choices: &[Value]| {
        let refuted: Vec<_> =
            choices.iter().map(|choice| json!([choice, {"area": {"then": "search"}}])).collect();
        let claim = json!({"command": "pack", "status": "unknown", "proof": {"knapsack": {"refuted": refuted}}});
        tilewright::verify(&puzzle, &serde_json::from_value(claim).unwrap()).ok()?.certified_bound()
    };
    let choices =
        [json!([[0, 1], [1, 1], [2, 1]]), json!([[0, 1], [1, 1]]), json!([[0, 1], [2, 1]])];
    assert_eq!(
        [0, 1, 2, 3].map(|count| bound(&choices[..count])),
        [Some(16), Some(15), Some(11), None]
    );
    assert_eq!(bound(&choices[1..2]), Some(16));
}

#[test]
fn no_damaged_charge_or_pool_proves_a_false_claim() {
    let (mut survivors, mut damaged) = (0, BTreeSet::new());
    let checking = one_thread().work_limit(CHECKING_STEPS).memory_limit(1 << 26);
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let minimize = (seed % 2 == 0).then_some(Minimize::Cost);
        let ask = |puzzle: Puzzle| {
            puzzle.into_builder().minimize(minimize).cover(minimize.is_none()).build().unwrap()
        };
        let plain = puzzle(random, true);
        let first = &plain.pieces()[0];
        let twin =
            Piece::new("twin", first.shape().clone()).with_orient(first.orient()).with_count(1);
        let filler = builtin("I1").with_count(random.u32(..6)).with_cost(3);
        let original = ask(plain.clone().into_builder().pieces([twin, filler]).build().unwrap());
        let solve = if minimize.is_some() { tilewright::tile } else { tilewright::pack };
        let Some(proof) =
            solve(&original, &one_thread().certificate(true)).unwrap().proof().map(|it| json!(it))
        else {
            continue;
        };
        for puzzle in [ask(roomier(&original, random)), original] {
            let witness = solve(&puzzle, &one_thread()).unwrap();
            for attempt in (0..TRIES_PER_PUZZLE).filter(|_| witness.value().is_some()) {
                let mut proof = proof.clone();
                damaged.extend((attempt > 0).then(|| damage(&mut proof, random)).flatten());
                // The best there is: a bound that is proved against it can only be its value, or weaker.
                let mut claim = json!(witness);
                claim["proof"] = proof.clone();
                let impossible =
                    json!({"command": claim["command"], "status": "impossible", "proof": proof});
                let [bounded, refuted] = [claim, impossible].map(|claim| {
                    Some(tilewright::verify_with(
                        &puzzle,
                        &serde_json::from_value(claim).ok()?,
                        &checking,
                    ))
                });
                assert!(
                    !refuted.is_some_and(|it| it.is_ok_and(|it| it.is_proved())),
                    "seed {seed}"
                );
                let is_false =
                    |fault: &Rejection| fault.to_string().contains("the certificate rules out");
                assert!(
                    !bounded.as_ref().is_some_and(|it| it.as_ref().is_err_and(is_false)),
                    "seed {seed}"
                );
                survivors += usize::from(bounded.is_some_and(|it| it.is_ok()));
            }
        }
    }
    assert!(
        survivors > 1000 && ["each", "twins"].iter().all(|key| damaged.contains(*key)),
        "{survivors} {damaged:?}"
    );
}
