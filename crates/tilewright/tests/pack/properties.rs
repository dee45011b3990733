//! Values and bounds, held against the reference solver on seeded random puzzles.

use fastrand::Rng;
use tilewright::{
    Board, Cell, Maximize, Piece, Puzzle, PuzzleBuilder, Shape, Spacing, Status, Symmetry,
};

use crate::{builtin, certify, one_thread, open, random, reference, scattered, solve};

/// The optimum matches, and wherever the search is cut short, the bound still holds.
fn agrees(cases: u64, make: impl Fn(&mut Rng) -> PuzzleBuilder) {
    for seed in 0..cases {
        let mut random = Rng::with_seed(seed);
        let puzzle = make(&mut random).build().unwrap();
        let best = reference::best_value(&puzzle);
        let solve = if seed % 4 == 0 { solve } else { certify };
        let answer = solve(&puzzle, &one_thread());
        let status = if best.is_some() { Status::Optimal } else { Status::Impossible };
        assert_eq!((answer.status(), answer.value()), (status, best), "seed {seed}: {puzzle:?}");
        let cut = solve(&puzzle, &one_thread().work_limit(1 << random.u32(..17)));
        assert!(cut.value() <= best, "seed {seed}");
        assert!(cut.status() == Status::Unknown || cut.bound() >= best, "seed {seed}");
    }
}

fn flat(random: &mut Rng, most_rows: usize, limited: bool) -> PuzzleBuilder {
    let size = [random.usize(2..=most_rows), random.usize(3..=6), 1];
    Puzzle::on_board(random::board(random, size)).pieces(random::pieces(random, limited))
}

#[test]
fn unlimited_pieces() {
    agrees(300, |random| flat(random, 5, false));
}

#[test]
fn limited_and_required_copies() {
    agrees(400, |random| flat(random, 4, true));
}

#[test]
fn a_budget() {
    agrees(300, |random| {
        let (limited, dearest) = (random.bool(), [3, 20, 5000, 200_000_000][random.usize(..4)]);
        let pieces = random::pieces(random, limited).into_iter();
        let pieces = Vec::from_iter(pieces.map(|it| it.with_cost(random.u64(..=dearest))));
        let size = [random.usize(2..=4), random.usize(3..=6), 1];
        Puzzle::on_board(random::board(random, size))
            .pieces(pieces)
            .budget(random.u64(..=4 * dearest) as u32)
            .spacing((random.u8(..6) == 0).then_some(Spacing::Edge))
            .symmetry((random.u8(..6) == 0).then_some(Symmetry::HalfTurn))
    });
}

#[test]
fn most_area() {
    agrees(100, |random| flat(random, 4, true).maximize(Maximize::Area));
}

#[test]
fn boxes() {
    agrees(80, |random| {
        let (size, limited) = ([2, random.usize(2..=3), 3], random.bool());
        Puzzle::on_board(random::board(random, size)).pieces(random::pieces(random, limited))
    });
}

#[test]
fn spacing() {
    agrees(200, |random| {
        let (spacing, limited) =
            ([Spacing::Edge, Spacing::Corner][random.usize(..2)], random.bool());
        flat(random, 5, limited).spacing(spacing)
    });
}

#[test]
fn forced_symmetry() {
    agrees(300, |random| {
        let symmetry =
            [Symmetry::HalfTurn, Symmetry::QuarterTurn, Symmetry::Mirror][random.usize(..3)];
        let (side, limited) = (random.usize(3..=6), random.bool());
        let spacing = [None, None, Some(Spacing::Edge), Some(Spacing::Corner)][random.usize(..4)];
        let board = Board::open(side, side - 2 * random.usize(..2)).unwrap();
        Puzzle::on_board(board)
            .pieces(random::pieces(random, limited))
            .symmetry(symmetry)
            .spacing(spacing)
    });
}

#[test]
fn boards_large_enough_to_need_weights() {
    agrees(40, |random| {
        let piece = builtin(["T5", "V5", "W5", "F5", "Z5", "U5", "X5"][random.usize(..7)]);
        Puzzle::on_board(scattered(7, 4, random.u64(..))).piece(piece)
    });
}

#[test]
fn dominoes() {
    agrees(100, |random| Puzzle::on_board(random::board(random, [5, 6, 1])).piece(builtin("I2")));
}

/// Too large for the reference. A turned or mirrored puzzle is swept in another order, with other
/// cuts, cliques and profiles, and has to come to the same optimum.
#[test]
fn turning_and_mirroring_change_nothing() {
    for (seed, name) in (0..).zip(["T5", "V5", "W5", "Y5", "T4", "F5", "S4", "U5"].repeat(2)) {
        let (board, piece) = (scattered(12, 3, seed), builtin(name));
        let moves: [fn(Cell) -> Cell; 3] = [
            |cell| cell,
            |cell| Cell::new(cell.column(), 11 - cell.row()),
            |cell| Cell::new(cell.column(), cell.row()),
        ];
        let optima = moves.map(|moved| {
            let mut image = board.clone();
            board.cells().for_each(|cell| image.set_mark(moved(cell), board.mark(cell)).unwrap());
            let shape = Shape::new(piece.shape().cells().iter().map(|&cell| moved(cell))).unwrap();
            let puzzle = Puzzle::on_board(image).piece(Piece::new(name, shape)).build().unwrap();
            let answer = certify(&puzzle, &one_thread().seed(seed));
            assert_eq!(answer.status(), Status::Optimal);
            answer.value()
        });
        assert_eq!(optima, [optima[0]; 3], "{name}, seed {seed}");
    }
}

#[test]
fn published_optima_on_any_number_of_threads() {
    // OEIS A256535, A214294 and A085577.
    for (piece, side, best) in
        [("T4", 13, 41), ("T4", 15, 55), ("V5", 11, 22), ("V5", 14, 37), ("X5", 14, 29)]
    {
        for threads in [1, 3] {
            let answer =
                certify(&open(side, side, piece).build().unwrap(), &one_thread().threads(threads));
            assert_eq!((answer.status(), answer.value()), (Status::Optimal, Some(best)), "{piece}");
        }
    }
}

#[test]
fn a_joint_sweep_proves_the_optimum_that_a_plain_sweep_does() {
    let mut joint_proofs = 0;
    for seed in 0..200 {
        let (puzzle, jointly) = crate::damage::for_joint_sweep(&mut Rng::with_seed(seed));
        let answer = certify(&puzzle, &jointly);
        let plain = solve(&puzzle, &one_thread().tuning("only=sweep".parse().unwrap()));
        // A part that is too narrow for strips stays unproved.
        assert!((answer.value()..=answer.bound()).contains(&plain.value()), "seed {seed}");
        joint_proofs += usize::from(serde_json::to_string(&answer).unwrap().contains("joint"));
    }
    assert!(joint_proofs > 10, "{joint_proofs}");
    // OEIS A214294.
    let answer =
        certify(&open(20, 20, "V5").build().unwrap(), &one_thread().work_limit(100_000_000));
    assert_eq!((answer.status(), answer.value()), (Status::Optimal, Some(77)));
}

#[test]
fn strips_bound_a_large_board_closely_and_their_proof_holds() {
    let puzzle = Puzzle::on_board(scattered(36, 10, 1)).piece(builtin("T5")).build().unwrap();
    let answer = certify(&puzzle, &one_thread().work_limit(100_000_000));
    assert!(serde_json::to_string(&answer).unwrap().contains("strips"));
    assert!(answer.bound() <= answer.value().map(|value| value + 3), "{:?}", answer.bound());
}

#[test]
fn pieces_far_wider_than_a_word() {
    // Two cells 200 apart pair off within each residue: 100 residues of three cells and 100 of two.
    let pair = Piece::new("pair", Shape::new([Cell::new(0, 0), Cell::new(0, 200)]).unwrap());
    let bar = builtin("1x70").with_value(40).with_count(1);
    let puzzle =
        Puzzle::on_board(Board::open(1, 500).unwrap()).piece(pair).piece(bar).build().unwrap();
    let answer = certify(&puzzle, &one_thread().work_limit(2_000_000));
    assert!(answer.value() >= Some(200) && answer.bound() >= Some(240));

    let answer = solve(&open(45, 45, "20x13").build().unwrap(), &one_thread());
    assert_eq!((answer.status(), answer.value()), (Status::Optimal, Some(6)));
}
