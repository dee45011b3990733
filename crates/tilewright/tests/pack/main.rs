//! `pack` against plain backtracking, and under its limits.

mod beam;
mod bonuses;
mod boxes;
mod corners;
mod damage;
mod fit;
mod limits;
mod options;
mod properties;
mod random;
mod reference;

use tilewright::{
    Answer, Board, Cell, Mark, Options, Piece, Puzzle, PuzzleBuilder, Status, Verdict,
};

/// Solves, and has the verifier look at the answer.
fn solve(puzzle: &Puzzle, options: &Options) -> Answer {
    let answer = tilewright::pack(puzzle, options).unwrap();
    if let Err(fault) = tilewright::verify(puzzle, &answer) {
        panic!("{fault}\n{puzzle:?}\n{answer:?}");
    }
    answer
}

/// Solves, and has the verifier prove all that the answer claims.
fn certify(puzzle: &Puzzle, options: &Options) -> Answer {
    let answer = tilewright::pack(puzzle, &options.clone().certificate(true)).unwrap();
    let verdict = tilewright::verify(puzzle, &answer);
    let is_proved = |verdict: &Verdict| match answer.status() {
        Status::Unknown => verdict.certified_bound() <= answer.bound(),
        _ => verdict.is_proved(),
    };
    assert!(verdict.as_ref().is_ok_and(is_proved), "{verdict:?}\n{puzzle:?}\n{answer:?}");
    answer
}

fn one_thread() -> Options {
    Options::new().threads(1)
}

fn builtin(name: &str) -> Piece {
    Piece::builtin(name).unwrap()
}

fn open(rows: usize, columns: usize, piece: &str) -> PuzzleBuilder {
    Puzzle::on_board(Board::open(rows, columns).unwrap()).piece(builtin(piece))
}

/// A square board with about `percent` of its cells blocked.
fn scattered(side: usize, percent: u32, seed: u64) -> Board {
    let (mut board, mut random) =
        (Board::open(side, side).unwrap(), fastrand::Rng::with_seed(seed));
    for cell in board.free_cells().collect::<Vec<Cell>>() {
        if random.u32(..100) < percent {
            board.set_mark(cell, Mark::Blocked).unwrap();
        }
    }
    board
}
