//! Why a picture is impossible, and why a puzzle is refused.

use tilewright::{Board, Spacing, Symmetry};
use tilewright_format::picture::from_rows;

use super::*;

const TWO_SQUARES: [&str; 4] = [" _ _", "|  _|_", "|_|   |", "  |_ _|"];

fn refuted(rows: &[&str], pieces: &[Piece], cause: &str) -> Vec<Edge> {
    let answer = solve(&puzzle(from_rows(rows).unwrap(), pieces), one_thread());
    assert_eq!(answer.status(), Status::Impossible);
    assert!(answer.reason().unwrap().contains(cause), "{:?}", answer.reason());
    answer.reason_edges().to_vec()
}

#[test]
fn only_the_unexplained_edges_are_marked() {
    let rows = [" _ _   _", "|   |", "|_ _|"];
    let edges = refuted(&rows, &[piece("O", "##/##")], "the same area on both sides");
    assert_eq!(edges, [Edge::new(Cell::new(0, 3), Side::Top)]);
}

#[test]
fn each_cause_has_its_words() {
    let square = piece("O", "##/##");
    refuted(&TWO_SQUARES, &[piece("I", "####")], "no sheet fits the grid of 3x3");
    refuted(&TWO_SQUARES, &[piece("I", "##")], "no sheet can cover the whole area");
    refuted(&[" _ _", "|_|_|", "|_|_|"], std::slice::from_ref(&square), "under another");
    refuted(
        &TWO_SQUARES,
        &[square.clone().with_count(1)],
        "at least 2 sheets, and `count` allows 1",
    );
    refuted(&TWO_SQUARES, &[square.clone().with_count(1), piece("I", "##")], "more copies");
    refuted(&TWO_SQUARES, &[square, piece("big", "###/###").with_min_count(1)], "\"big\"");
}

#[test]
fn required_copies_hide_at_the_bottom() {
    let pieces = [piece("O", "##/##"), piece("dot", "#").with_min_count(3)];
    let answer = solve(&puzzle(from_rows(&TWO_SQUARES).unwrap(), &pieces), one_thread());
    let names: Vec<_> = answer.placements().iter().map(Placement::piece).collect();
    assert_eq!(names, ["dot", "dot", "dot", "O", "O"]);
}

#[test]
fn rules_for_boards_are_refused() {
    let start = || Puzzle::on_picture(from_rows(&TWO_SQUARES).unwrap()).piece(piece("dot", "#"));
    let tower = Shape::new([Cell::new(0, 0), Cell::in_layer(0, 0, 1)]).unwrap();
    for (builder, cause) in [
        (start().spacing(Spacing::Edge), "spacing"),
        (start().symmetry(Symmetry::Mirror), "symmetry"),
        (start().pin(Placement::new("dot", [Cell::new(0, 0)])), "`pin`"),
        (start().piece(Piece::new("tower", tower)), "layers"),
        (start().piece(piece("many", "##").with_min_count(1_000_000_000)), "memory limit"),
        (Puzzle::on_board(Board::open(2, 2).unwrap()).piece(piece("dot", "#")), "no picture"),
    ] {
        let error = stack(&builder.build().unwrap(), &one_thread().memory_limit(1 << 30));
        assert!(error.unwrap_err().to_string().contains(cause), "{cause}");
    }
}
