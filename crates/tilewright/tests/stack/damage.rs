//! Damaged certificates prove nothing false.

use serde_json::{Value, json};

use super::*;

/// The paths of all numbers, truth values and lists within a value.
fn paths(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, it)| paths(it, format!("{path}/{key}"), found))
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, it)| paths(it, format!("{path}/{at}"), found));
            found.push(path);
        }
        _ => found.push(path),
    }
}

fn damage(proof: &mut Value, random: &mut Rng) {
    let mut all = Vec::new();
    paths(proof, String::new(), &mut all);
    // Long lists of reductions must not crowd out the rest.
    let kinds =
        ["/part", "/reductions", "/independent", "/ranks", "/variables", "/steps", "/core", "/"];
    let kind = random.choice(kinds).unwrap();
    let own: Vec<_> = all.iter().filter(|path| path.contains(kind)).collect();
    let path = random.choice(own).unwrap_or(&all[all.len() - 1]);
    match proof.pointer_mut(path).unwrap() {
        Value::Array(items) if items.is_empty() => {}
        Value::Array(items) => {
            let at = random.usize(..items.len());
            if random.bool() { items.push(items[at].clone()) } else { drop(items.remove(at)) }
        }
        Value::Bool(flag) => *flag = !*flag,
        number => {
            let old = number.as_i64().unwrap();
            *number = random.choice([old + 1, old - 1, -old, old / 2, 0, 1 << 30]).into();
        }
    }
}

fn heap(seed: u64) -> Puzzle {
    let random = &mut Rng::with_seed(seed);
    let mut pieces = random_pieces(random);
    let (picture, sheets) = random_stack([6, 7], &pieces, 30, random);
    if seed.is_multiple_of(2) {
        let limit = |it: &Piece| {
            it.clone().with_count(copies(it, &sheets)).with_min_count(copies(it, &sheets) / 4)
        };
        pieces = pieces.iter().map(limit).collect();
    }
    puzzle(picture, &pieces)
}

/// The bound that a proof gives with no stack beside it, which could itself refute a false one.
fn proved(puzzle: &Puzzle, proof: &Value) -> Option<u64> {
    let answer = serde_json::from_value(json!({"status": "impossible", "proof": proof})).ok()?;
    verify(puzzle, &answer).ok().map(|verdict| verdict.certified_bound().unwrap_or(u64::MAX))
}

#[test]
fn no_change_to_a_proof_raises_its_bound_past_the_minimum() {
    let (mut with_cores, mut refused) = (0, 0);
    for seed in 0..60 {
        let puzzle = heap(seed);
        let answer = solve(&puzzle, one_thread());
        let proof = serde_json::to_value(&answer).unwrap()["proof"].take();
        assert_eq!(proved(&puzzle, &proof), answer.value());
        with_cores += usize::from(proof.to_string().contains("\"core\""));
        let random = &mut Rng::with_seed(seed);
        for _ in 0..30 {
            let mut damaged = proof.clone();
            (0..random.u8(1..4)).for_each(|_| damage(&mut damaged, random));
            let bound = proved(&puzzle, &damaged);
            assert!(bound <= answer.value(), "seed {seed}: {bound:?} by {damaged}");
            refused += usize::from(bound.is_none());
        }
    }
    assert!(with_cores >= 10 && refused >= 600, "{with_cores} {refused}");
}

/// The proof for scarce sheets is false of the same picture with plenty, or with a further kind.
#[test]
fn a_proof_for_a_harder_puzzle_proves_no_more_than_is_true() {
    let mut easier = 0;
    for seed in 0..60 {
        let puzzle = heap(seed);
        let answer = solve(&puzzle, one_thread());
        let proof = serde_json::to_value(&answer).unwrap()["proof"].take();
        let free = |it: &Piece| it.clone().with_count(None).with_min_count(0);
        let mut pieces: Vec<_> = puzzle.pieces().iter().map(free).collect();
        pieces
            .extend((seed % 4 > 0).then(|| piece("further", SHAPES[seed as usize % SHAPES.len()])));
        let relaxed = super::puzzle(puzzle.picture().unwrap().clone(), &pieces);
        let fewest = solve(&relaxed, one_thread()).value();
        assert!(proved(&relaxed, &proof) <= fewest, "seed {seed}");
        easier += usize::from(fewest < answer.value());
    }
    assert!(easier >= 3, "{easier}");
}
