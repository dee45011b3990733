//! The inputs of BOARDCOVER and BOARDCOVER2.

mod common;

use common::{assert_refused, board_text, shape_text};
use tilewright_format::{boardcover_cases, boardcover2_cases, decode};
use tilewright_model::{Error, Orient, Puzzle};

fn packings(text: &str) -> Vec<Result<Puzzle, Error>> {
    boardcover2_cases(&decode("in", text.as_bytes()).unwrap()).collect()
}

#[test]
fn boardcover2_turns_its_block_and_ignores_the_padding() {
    let cases =
        packings("2\r\n1 2 1 1\r\n.#\r\n#\r\n\r\n2 3 3 3\r\n..# \r\n...\r\n...\r\n.##\r\n.#.");
    let [Ok(_), Ok(second)] = &cases[..] else { panic!("{cases:?}") };
    let block = &second.pieces()[0];
    assert_eq!(board_text(second.board()), "..#/...");
    assert_eq!(shape_text(block.shape()), "##/#.");
    assert_eq!((block.orient(), block.count()), (Orient::Rotate, None));
}

#[test]
fn boardcover_takes_a_board_with_no_free_cell() {
    let input = decode("in", b"1\n1 2\n## \n").unwrap();
    let cases: Vec<_> = boardcover_cases(&input).map(Result::unwrap).collect();
    assert_eq!(cases.iter().map(|case| board_text(case.board())).collect::<Vec<_>>(), ["##"]);
    assert_eq!(shape_text(cases[0].pieces()[0].shape()), "#./##");
}

#[test]
fn a_fault_names_its_case_and_follows_the_cases_before_it() {
    for (second, expected) in [
        ("", "case 2: the input ends before the height of the board"),
        ("2 2 1 1\n..\n", "case 2: the input ends before row 2 of 2 of the board"),
        ("2 2 1 1\n..\n.\n#\n", "in:7:1: case 2: this row of the board has 1 cells, not 2"),
        ("1 2 1 1\n.o\n#\n", "in:6:2: case 2: unknown mark `o`"),
        ("1 1 1 1\n.\n.\n", "in:7:1: case 2: the block is empty"),
        ("1 -1 1 1\n", "case 2: expected the width of the board, not `-1`"),
        ("99999 99999 1 1\n", "case 2: the board is past the limit"),
    ] {
        let cases = packings(&format!("3\n1 1 1 1\n.\n#\n{second}"));
        let [Ok(_), fault] = &cases[..] else { panic!("{cases:?}") };
        assert_refused(fault.clone(), expected);
    }
    assert_refused(packings("1\n1 1 1 1\n.\n#\n1 1").remove(1), "in:5:1: the input goes on");
    assert_refused(packings("").remove(0), "the input is empty");
    assert_refused(packings("two").remove(0), "expected the number of cases");
}
