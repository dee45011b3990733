//! Compares the `choices` step with a search that tries every placement. The step must accept every
//! true claim, and no false one.

use fastrand::Rng;
use tilewright_model::{Orient, Spacing};

use super::*;

type Choice = Vec<(usize, u32)>;

/// A few rectangles or boxes that about fill a small board.
fn tight_puzzle(random: &mut Rng) -> PuzzleBuilder {
    let is_solid = random.u8(..3) == 0;
    let sides = |random: &mut Rng, flat, solid: std::ops::RangeInclusive<usize>| match is_solid {
        true => [(); 3].map(|()| random.usize(solid.clone())),
        false => [random.usize(1..=flat), random.usize(1..=flat), 1],
    };
    let size = if is_solid {
        sides(random, 0, 3..=4)
    } else {
        [random.usize(4..=7), random.usize(4..=7), 1]
    };
    let mut board = Board::of_size(size).unwrap();
    for _ in 0..random.u8(..6) / 2 * random.u8(..2) {
        let at = size.map(|side| random.i32(0..side as i32));
        board.add_obstacle(at.into(), [1; 3]).unwrap();
    }
    let spacing = [Spacing::Edge, Spacing::Corner].get(random.usize(..6)).copied();
    let (mut pieces, mut cells, mut copies) = (Vec::new(), 0, 0);
    while 10 * cells < size.iter().product::<usize>() * if spacing.is_some() { 4 } else { 8 }
        && copies < 5
    {
        let (size, count) = (sides(random, 5, 1..=3), 1 + u32::from(random.u8(..4) == 0));
        (cells, copies) = (cells + size.iter().product::<usize>() * count as usize, copies + count);
        let piece = Piece::new(&format!("p{}", pieces.len()), Shape::of_box(size).unwrap())
            .with_orient(random.choice([Orient::Fixed, Orient::Rotate, Orient::Upright]).unwrap());
        let least = u32::from(random.u8(..5) == 0);
        pieces.push(piece.with_count(count).with_min_count(least).with_value(random.u64(..9)));
    }
    let puzzle = Puzzle::on_board(board).pieces(pieces).spacing(spacing);
    match random.choice(placements::list(&puzzle.clone().build().unwrap())) {
        Some((kind, cells)) if random.u8(..4) == 0 => {
            puzzle.pin(Placement::new(&format!("p{kind}"), cells))
        }
        _ => puzzle,
    }
}

fn clash(spacing: Option<Spacing>, one: &[Cell], other: &[Cell]) -> bool {
    let near = |a: &Cell, b: &Cell| {
        let steps = [0, 1, 2].map(|axis| a.coordinates()[axis].abs_diff(b.coordinates()[axis]));
        match spacing {
            None => steps == [0; 3],
            Some(Spacing::Edge) => steps.iter().sum::<u32>() <= 1,
            Some(_) => steps.iter().all(|&step| step <= 1),
        }
    };
    one.iter().any(|a| other.iter().any(|b| near(a, b)))
}

fn fit(puzzle: &Puzzle, copies: &[usize], free: &[&(usize, Vec<Cell>)]) -> bool {
    let Some((piece, rest)) = copies.split_first() else { return true };
    free.iter().filter(|it| it.0 == *piece).any(|laid| {
        let is_free = |it: &&(usize, Vec<Cell>)| {
            rest.contains(&it.0) && !clash(puzzle.spacing(), &laid.1, &it.1)
        };
        fit(puzzle, rest, &Vec::from_iter(free.iter().copied().filter(is_free)))
    })
}

/// Every choice of copies beside the pins that keeps to the stock, with its value and whether it fits.
fn choices(puzzle: &Puzzle) -> Vec<(Choice, u64, bool)> {
    let mut all = vec![Choice::new()];
    for (number, piece) in puzzle.pieces().iter().enumerate() {
        let pinned = puzzle.pins().iter().filter(|pin| pin.piece() == piece.name()).count() as u32;
        let with = |choice: &Choice| {
            let counts = piece.min_count().saturating_sub(pinned)..=piece.count().unwrap() - pinned;
            let more = |copies| Vec::from_iter((copies > 0).then_some((number, copies)));
            Vec::from_iter(counts.map(|copies| [choice.clone(), more(copies)].concat()))
        };
        all = all.iter().flat_map(with).collect();
    }
    let placements = placements::list(puzzle);
    let is_free = |it: &&(usize, Vec<Cell>)| {
        puzzle.pins().iter().all(|pin| !clash(puzzle.spacing(), pin.cells(), &it.1))
    };
    let free = Vec::from_iter(placements.iter().filter(is_free));
    let judged = |choice: Choice| {
        let mut copies =
            Vec::from_iter(choice.iter().flat_map(|&(piece, n)| vec![piece; n as usize]));
        copies.sort_by_key(|&piece| std::cmp::Reverse(puzzle.pieces()[piece].shape().volume()));
        let value = copies.iter().map(|&piece| puzzle.pieces()[piece].value()).sum();
        (choice, value, fit(puzzle, &copies, &free))
    };
    all.into_iter().map(judged).collect()
}

fn is_taken(puzzle: &PuzzleBuilder, step: Value) -> bool {
    judged(puzzle, &json!({"command": "pack", "status": "unknown", "proof": {"choices": step}}))
        .map_or_else(|cause| cause.contains("rules out every packing"), |_| true)
}

fn scale(random: &mut Rng) -> [[i64; 2]; 3] {
    [(); 3]
        .map(|()| [random.i64(-1..4) * random.i64(0..2), 1 + random.i64(0..3) * random.i64(0..2)])
}

#[test]
fn a_misfit_is_taken_only_if_its_copies_do_not_fit_and_by_windows_always_then() {
    let (mut verdicts, mut by_scale) = ([0, 0], 0);
    for seed in 0..500 {
        let random = &mut Rng::with_seed(seed);
        let puzzle = tight_puzzle(random);
        let all = choices(&puzzle.clone().build().unwrap());
        for (mut choice, _, fits) in all.into_iter().rev().take(3).filter(|it| !it.0.is_empty()) {
            random.shuffle(&mut choice);
            let by = |by| {
                is_taken(&puzzle, json!({"most": 1000, "misfits": [{"copies": choice, "by": by}]}))
            };
            let weights = [(); 3].map(|()| random.u32(1..20));
            assert_eq!(by(json!({"windows": weights})), !fits, "seed {seed}: {choice:?}");
            assert!(!fits || !by(json!({"windows": weights.map(|it| it % 2)})), "seed {seed}");
            let refutes = (0..10).any(|_| by(json!({"scale": scale(random)})));
            assert!(!fits || !refutes, "seed {seed}: {choice:?}");
            verdicts[usize::from(fits)] += 1;
            by_scale += usize::from(refutes);
        }
    }
    assert!(verdicts.iter().all(|&n| n > 200) && by_scale > 100, "{verdicts:?} {by_scale}");
}

#[test]
fn a_bound_is_taken_exactly_when_no_choice_that_fits_is_worth_more() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let puzzle = tight_puzzle(random);
        let all = choices(&puzzle.clone().build().unwrap());
        let best = all.iter().filter(|it| it.2).map(|it| it.1).max();
        let misfit = |choice: &Choice| json!({"copies": choice, "by": {"windows": [4, 1, 1]}});
        let misfits = Vec::from_iter(all.iter().filter(|it| !it.2).map(|it| misfit(&it.0)));
        let scales = Vec::from_iter((0..random.u8(..7)).map(|_| scale(random)));
        let bounds = |most: Option<u64>| {
            is_taken(&puzzle, json!({"most": most, "scales": scales, "misfits": misfits}))
        };
        assert!(bounds(best), "seed {seed}");
        assert!(
            best.is_none_or(|best| !bounds(best.checked_sub(1)) && !bounds(None)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_malformed_step_is_rejected_with_its_cause() {
    let puzzle = on(".../...").piece(piece("O", "##/##").with_count(2));
    let windows = json!({"windows": [1, 1, 1]});
    for (step, cause) in [
        (json!({"most": 1}), "a choice worth 2 is not ruled out"),
        (json!({"most": 1, "scales": [[[0, 0], [0, 1], [0, 1]]]}), "a step below 1"),
        (json!({"misfits": [{"copies": [[1, 1]], "by": windows}]}), "pieces of the puzzle"),
        (json!({"misfits": [{"copies": [[0, 1], [0, 1]], "by": windows}]}), "each once"),
        (json!({"misfits": [{"copies": [], "by": windows}]}), "no copies"),
        (json!({"misfits": [{"copies": [[0, 1]], "by": windows}]}), "ends in a layout"),
    ] {
        let roomier = on("..../....").piece(piece("O", "##/##").with_count(2));
        let answer = json!({"command": "pack", "status": "unknown", "proof": {"choices": step}});
        rejected(&roomier, &answer, cause);
    }
    let step = json!({"most": 1, "misfits": [{"copies": [[0, 2]], "by": windows}]});
    assert!(is_taken(&puzzle, step));
}
