use std::convert::Infallible;

use tilewright_check::{for_each_placement, orientations};
use tilewright_model::Orient;

use super::*;

fn forms(set: &str, orient: Orient, in_3d: bool) -> usize {
    let pieces = Piece::builtin_set(set).unwrap().into_iter();
    pieces.map(|piece| orientations(&piece.with_orient(orient), in_3d).len()).sum()
}

pub fn list(puzzle: &Puzzle) -> Vec<(usize, Vec<Cell>)> {
    let mut all = Vec::new();
    let Ok(()) = for_each_placement(puzzle, |piece, cells| {
        all.push((piece, cells.to_vec()));
        Ok::<_, Infallible>(())
    });
    all
}

#[test]
fn free_polyominoes_turn_into_the_known_numbers_of_fixed_ones() {
    // OEIS A001168.
    assert_eq!(forms("tetrominoes", Orient::Flip, false), 19);
    assert_eq!(forms("pentominoes", Orient::Flip, false), 63);
    assert_eq!(forms("hexominoes", Orient::Flip, false), 216);
    assert_eq!(forms("pentominoes", Orient::Fixed, false), 12);
}

#[test]
fn a_shape_with_no_symmetry_has_24_turns_and_as_many_mirror_images() {
    let cells = [[0, 0, 0], [1, 0, 0], [2, 0, 0], [2, 1, 0], [2, 1, 1]].map(Cell::from);
    let twisted = Piece::new("twisted", Shape::new(cells).unwrap());
    assert_eq!(orientations(&twisted, true).len(), 24);
    assert_eq!(orientations(&twisted.with_orient(Orient::Flip), true).len(), 48);
}

#[test]
fn well_known_puzzles_have_their_known_numbers_of_placements() {
    let placements = |board: Result<Board, _>, set| {
        let puzzle = Puzzle::on_board(board.unwrap()).pieces(Piece::builtin_set(set).unwrap());
        list(&puzzle.build().unwrap()).len()
    };
    assert_eq!(placements(Board::open(6, 10), "pentominoes"), 2056);
    assert_eq!(placements(Board::open_box(3, 3, 3), "soma"), 688);
}

#[test]
fn forms_that_differ_in_colour_alone_cover_their_cells_once() {
    let shape = Shape::colored([(Cell::new(0, 0), 1), (Cell::new(0, 1), 2)]).unwrap();
    assert_eq!(list(&on("...").piece(Piece::new("D", shape)).build().unwrap()).len(), 2);
}
