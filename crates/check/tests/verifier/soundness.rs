//! No accepted certificate may prove a bound below a packing that brute force finds.

use fastrand::Rng;
use serde_json::json;
use tilewright_model::{Certificate, Contact, Mark, Orient, Spacing};

use super::*;

const SIDE: i32 = 3;

fn random_puzzle(rng: &mut Rng) -> PuzzleBuilder {
    let mut board = Board::open(SIDE as usize, SIDE as usize).unwrap();
    board.set_mark(Cell::new(rng.i32(0..SIDE), 0), Mark::Blocked).unwrap();
    let pieces = ["A", "B"].map(|name| {
        let count = rng.bool().then(|| rng.u32(1..4));
        piece(name, rng.choice(["#", "##", "##/#.", "#.#", "###"]).unwrap())
            .with_orient(rng.choice([Orient::Fixed, Orient::Rotate]).unwrap())
            .with_count(count)
            .with_min_count(rng.u32(0..=count.unwrap_or(2)) * rng.u32(0..2))
            .with_value(rng.u64(1..5))
    });
    let spacing = rng.choice([None, Some(Spacing::Edge), Some(Spacing::Corner)]).unwrap();
    let puzzle = Puzzle::on_board(board).pieces(pieces).spacing(spacing);
    match rng.choice(placements::list(&puzzle.clone().build().unwrap())) {
        Some((kind, cells)) if rng.bool() => puzzle.pin(Placement::new(["A", "B"][kind], cells)),
        _ => puzzle,
    }
}

fn clash(spacing: Option<Spacing>, one: &[Cell], other: &[Cell]) -> bool {
    let near = |a: Cell, b: Cell| {
        let (down, across) = (a.row().abs_diff(b.row()), a.column().abs_diff(b.column()));
        match spacing {
            None => down + across == 0,
            Some(Spacing::Edge) => down + across <= 1,
            Some(_) => down.max(across) <= 1,
        }
    };
    one.iter().any(|&a| other.iter().any(|&b| near(a, b)))
}

/// The best value among the packings that add some of `rest` to `placed`.
fn best(puzzle: &Puzzle, placed: &mut Vec<Placement>, rest: &[(usize, Vec<Cell>)]) -> Option<u64> {
    let Some(((kind, cells), rest)) = rest.split_first() else {
        return puzzle.pieces().iter().try_fold(0, |total, piece| {
            let used = placed.iter().filter(|one| one.piece() == piece.name()).count() as u32;
            let allowed = piece.min_count()..=piece.count().unwrap_or(u32::MAX);
            allowed.contains(&used).then(|| total + u64::from(used) * piece.value())
        });
    };
    let without = best(puzzle, placed, rest);
    if placed.iter().any(|one| clash(puzzle.spacing(), one.cells(), cells)) {
        return without;
    }
    placed.push(Placement::new(puzzle.pieces()[*kind].name(), cells.iter().copied()));
    let with = best(puzzle, placed, rest);
    placed.pop();
    with.max(without)
}

fn random_certificate(rng: &mut Rng) -> Certificate {
    let heaviest = rng.i64(0..8);
    let mut row = || (0..SIDE).map(|_| rng.i64(0..=heaviest)).collect::<Vec<_>>();
    let cells = vec![(0..SIDE).map(|_| row()).collect()];
    let pieces = ["A", "B"].map(|name| (name.to_owned(), rng.i64(-3..6) * rng.i64(0..2))).into();
    let contacts = (0..rng.u32(0..3)).map(|_| {
        let corner = Cell::new(rng.i32(0..SIDE), rng.i32(0..SIDE));
        let other = corner + Cell::new(rng.i32(0..2), rng.i32(0..2));
        Contact { cells: vec![corner, other], weight: rng.i64(0..5) }
    });
    Certificate { scale: 1, cells, pieces, resources: Vec::new(), contacts: contacts.collect() }
}

#[test]
fn accepted_certificates_never_cut_off_a_packing() {
    let mut rng = Rng::with_seed(1);
    let (mut bounds, mut refutations) = (0, 0);
    for _ in 0..150 {
        let builder = random_puzzle(&mut rng);
        let puzzle = builder.clone().build().unwrap();
        let optimum = best(&puzzle, &mut puzzle.pins().to_vec(), &placements::list(&puzzle));
        for _ in 0..60 {
            let certificate = random_certificate(&mut rng);
            let answer =
                json!({"command": "pack", "status": "unknown", "certificate": certificate});
            if let Some(bound) = judged(&builder, &answer).ok().and_then(|v| v.certified_bound()) {
                assert!(optimum.is_none_or(|optimum| optimum <= bound), "{puzzle:?} {answer}");
                bounds += 1;
            }
            let impossible = with(answer.clone(), "status", json!("impossible"));
            if judged(&builder, &impossible).is_ok_and(|verdict| verdict.is_proved()) {
                assert_eq!(optimum, None, "{puzzle:?} {answer}");
                refutations += 1;
            }
        }
    }
    assert!(bounds > 500 && refutations > 0, "{bounds} bounds and {refutations} refutations");
}
