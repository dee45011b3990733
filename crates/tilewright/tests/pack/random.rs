//! Small random puzzles, from a seed.

use fastrand::Rng;
use tilewright::{Board, Cell, Mark, Orient, Piece, Shape};

pub fn board(random: &mut Rng, [rows, columns, layers]: [usize; 3]) -> Board {
    let mut board = Board::open_box(rows, columns, layers).unwrap();
    let percent = [0, 5, 15, 30][random.usize(..4)];
    for cell in board.cells().filter(|_| random.u32(..100) < percent) {
        board.set_mark(cell, Mark::Blocked).unwrap();
    }
    board
}

/// A connected, a disconnected or a hollow shape.
pub fn shape(random: &mut Rng) -> Shape {
    let size = random.usize(2..=6);
    match random.u32(..10) {
        0 => Shape::from_rows(&["###", "#.#", "###"]).unwrap(),
        1 | 2 => {
            Shape::new((0..=size).map(|_| Cell::new(random.i32(0..3), random.i32(0..3)))).unwrap()
        }
        _ => {
            let mut cells = vec![Cell::new(0, 0)];
            while cells.len() < size {
                let (rows, columns) = [(0, 1), (1, 0), (0, -1), (-1, 0)][random.usize(..4)];
                let next = cells[random.usize(..cells.len())] + Cell::new(rows, columns);
                cells.extend((!cells.contains(&next)).then_some(next));
            }
            Shape::new(cells).unwrap()
        }
    }
}

pub fn pieces(random: &mut Rng, limited: bool) -> Vec<Piece> {
    let top_value = [1, 4, 60, 1_000_000_000][random.usize(..4)];
    let piece = |name| {
        let orient =
            [Orient::Fixed, Orient::Rotate, Orient::Flip, Orient::Upright][random.usize(..4)];
        let piece = Piece::new(name, shape(random))
            .with_orient(orient)
            .with_value(random.u64(1..=top_value));
        let count = (limited && random.u32(..4) > 0).then(|| random.u32(0..=4));
        let min_count =
            if limited && random.bool() { random.u32(0..=count.unwrap_or(3)) } else { 0 };
        piece.with_count(count).with_min_count(min_count)
    };
    let mut pieces: Vec<_> = ["a", "b", "c"].map(piece).into();
    pieces.truncate(random.usize(1..=3));
    pieces
}
