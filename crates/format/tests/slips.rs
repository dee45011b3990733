//! What people type before they have read the manual.

mod common;

use common::{assert_refused, board_text, read, shape_text};

#[test]
fn a_slip_in_a_file_is_told_what_to_write() {
    let piece = |keys: &str| format!("[board]\nsize = '3x3'\n[[piece]]\nname = 'a'\n{keys}");
    for (text, advice) in [
        (piece("shape = '2x3'"), "this is a size"),
        (piece("shape = '##/#.'"), "in a file, list them"),
        (piece("shape = '##/#.'\nsolid = 'X'"), "in a file, list them"),
        (piece("shape = '##'\nsize = '1x2'"), "not both"),
        (piece("size = '0x2'"), "5:9"),
        (piece("size = '9999999999x9'"), "past the limit"),
        (piece("shape = [['##'], ['#.']]"), "goes in `layers`"),
        (piece("shape = ###"), "text goes in quotes"),
        ("[piece]\nname = 'T4'\n[piece]\nname = 'L4'".to_owned(), "[[piece]]"),
        ("[board]\nshape = '5x6'".to_owned(), "give it as `size`"),
        ("[board]\nsize = 56".to_owned(), "such as \"6x10\""),
    ] {
        assert_refused(read(Some(&text), &[], ""), advice);
    }
}

#[test]
fn a_named_piece_takes_a_size_as_a_board_does() {
    let text = "[board]\nsize = '3x3'\n[[piece]]\nname = 'crate'\nsize = '2x3'";
    let puzzle = read(Some(text), &[], "").unwrap().into_puzzle();
    assert_eq!(puzzle.pieces()[0].name(), "crate");
    assert_eq!(shape_text(puzzle.pieces()[0].shape()), "###/###");
}

#[test]
fn rows_in_a_flag_take_other_marks() {
    let rows = [("board", "0010/0000"), ("piece", "11/10")];
    for marks in [&[("free", "0"), ("solid", "1")][..], &[("free", "0")], &[("solid", "1")]] {
        let puzzle = read(None, &[&rows, marks].concat(), "").unwrap().into_puzzle();
        assert_eq!(board_text(puzzle.board()), "..#./....");
        assert_eq!(shape_text(puzzle.pieces()[0].shape()), "##/#.");
    }
    assert_refused(read(None, &rows, ""), "unknown marks `0` and `1`");
    assert_refused(read(None, &[("board", "maps/room")], ""), "neither a file");
}
