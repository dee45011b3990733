//! BurrTools files.

mod common;

use common::{assert_refused, board_text, read, shape_text};
use tilewright_model::{Cell, Orient, Puzzle};

const FILE: &str = include_str!("fixtures/two-problems.xmpuzzle");

fn stock(puzzle: &Puzzle) -> Vec<(&str, u32, Option<u32>)> {
    puzzle.pieces().iter().map(|piece| (piece.name(), piece.min_count(), piece.count())).collect()
}

#[test]
fn a_flat_target_lays_its_pieces_flat_and_lets_them_flip() {
    let document = read(Some(FILE), &[], "").unwrap();
    let (puzzle, corner) = (&document.puzzle(), &document.puzzle().pieces()[0]);
    assert_eq!(document.title(), Some("Flat"));
    assert_eq!(
        document.notes(),
        ["p: read the first of 2 problems; you can pick another (--problem N)"]
    );
    assert_eq!(board_text(puzzle.board()), ".../?.#");
    assert_eq!([0, 1].map(|at| puzzle.board().color(Cell::new(at, at))), [1, 2]);
    assert_eq!(stock(puzzle), [("Corner", 1, Some(1)), ("S3", 0, Some(2))]);
    assert_eq!((shape_text(corner.shape()), corner.orient()), ("##/#.".into(), Orient::Flip));
    assert_eq!(corner.shape().colors(), [1, 0, 0]);
    assert_eq!(puzzle.color_pairs(), Some(&[[1, 2]][..]));
    assert_eq!(puzzle.max_holes(), Some(0));
}

#[test]
fn a_solid_target_rotates_its_pieces_and_fixed_counts_imply_the_holes() {
    let puzzle = read(Some(FILE), &[("problem", "2")], "").unwrap().into_puzzle();
    assert_eq!(board_text(puzzle.board()), "../..|../.?");
    assert_eq!(stock(&puzzle), [("Corner", 2, Some(2)), ("S3", 1, Some(1)), ("S3-3", 0, Some(0))]);
    assert_eq!(shape_text(puzzle.pieces()[0].shape()), "##|#.");
    assert_eq!(puzzle.pieces()[0].orient(), Orient::Rotate);
    assert_eq!((puzzle.color_pairs(), puzzle.max_holes()), (Some(&[][..]), None));
}

#[test]
fn colours_count_only_when_the_file_lists_some() {
    let puzzle = read(Some(&FILE.replace("colors>", "unknown>")), &[], "").unwrap().into_puzzle();
    assert!(!puzzle.board().has_colors() && puzzle.color_pairs().is_none());
}

#[test]
fn faults_are_named() {
    for (from, to, expected) in [
        ("gridType type=\"0\"", "gridType type=\"5\"", "p:3:3: "),
        ("problems>", "unknown>", "holds no problem"),
        ("version=\"2\"", "version=\"3\"", "format 3 is unknown"),
        ("result id=\"0\"", "result id=\"4294967295\"", "no target shape"),
        ("shape id=\"1\"", "shape id=\"9\"", "there is no shape 9"),
        ("min=\"0\"", "min=\"3\"", "has min_count 3, above its count of 2"),
        ("min=\"0\"", "", "needs both `min` and `max`"),
        ("_#_", "_#", "p:8:5: this shape should have 3 cells"),
        ("_#_", "_#__", "should have 3 cells"),
        ("_#_", "_é_", "unknown mark 'é'"),
        ("#2", "#64", "colour `64` is out of range"),
        ("x=\"3\"", "x=\"3000000\"", "past the limit of 4 million cells"),
        ("</shapes>", "</shape>", "p:10:3: not valid XML"),
    ] {
        assert_refused(read(Some(&FILE.replace(from, to)), &[], ""), expected);
    }
    for number in ["0", "3"] {
        assert_refused(read(Some(FILE), &[("problem", number)], ""), "they run from 1 to 2");
    }
}

#[test]
fn what_burrtools_passes_over_is_passed_over() {
    let expected = read(Some(FILE), &[], "").unwrap().into_puzzle();
    let entity = "<!DOCTYPE puzzle [<!ENTITY é \"Flat\">]>\n<puzzle";
    for (from, to) in [
        ("<puzzle", "<!DOCTYPE puzzle>\n<puzzle"),
        ("<puzzle", entity),
        ("</puzzle>", "<comment>a\u{c}b</comment></puzzle>"),
    ] {
        assert_eq!(read(Some(&FILE.replace(from, to)), &[], "").unwrap().into_puzzle(), expected);
    }
    let expanded = FILE.replace("\"Flat\"", "\"&é;\"").replace("<puzzle", entity);
    assert_refused(read(Some(&expanded), &[], ""), "unknown entity");
}

#[test]
fn an_empty_piece_that_need_not_be_used_is_left_out() {
    let emptied = |min| {
        let entry = format!("<shape id=\"0\"/><shape id=\"1\" min=\"{min}\" max=\"1\"/>");
        let voxels =
            "<voxel x=\"1\" y=\"1\" z=\"1\">#</voxel><voxel x=\"1\" y=\"1\" z=\"1\">_</voxel>";
        let problem = format!("<problem><shapes>{entry}</shapes><result id=\"0\"/></problem>");
        let file = format!(
            "<puzzle version=\"2\"><shapes>{voxels}</shapes><problems>{problem}</problems></puzzle>"
        );
        read(Some(&file), &[], "")
    };
    assert_eq!(emptied(0).unwrap().notes(), ["p: left out shape S2, which is empty"]);
    assert_refused(emptied(1), "this piece is empty");
}
