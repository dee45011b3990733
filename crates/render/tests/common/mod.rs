//! Small puzzles to draw.

use tilewright_model::{Board, Cell, Piece, Placement, Puzzle, Shape};

pub fn piece(name: &str, rows: &[&str]) -> Piece {
    Piece::new(name, Shape::from_rows(rows).unwrap())
}

pub fn with_dominoes(board: Board) -> Puzzle {
    Puzzle::on_board(board).piece(piece("D", &["##"])).build().unwrap()
}

pub fn placed(name: &str, cells: &[[i32; 2]]) -> Placement {
    Placement::new(name, cells.iter().map(|&[row, column]| Cell::new(row, column)))
}
