use tilewright::{Answer, Board, Cell, Mark};

use super::*;

fn impossible(puzzle: &Puzzle) -> Answer {
    let answer = tile(puzzle, &Options::new().certificate(true).work_limit(500_000_000)).unwrap();
    assert_eq!(answer.status(), Status::Impossible);
    verify(puzzle, &answer).unwrap();
    answer
}

#[test]
fn each_reason_is_given_in_words() {
    let cases = [
        (
            "'........', '........', '........', '........', '........'",
            "name = 'L4', count = 11, min_count = 11",
            "the pieces have 44 cells and the board 40",
        ),
        ("'....', '....'", "name = 'O4', count = 1", "the pieces have 4 cells and the board 8"),
        (
            "'....', '....'",
            "name = 'I5', min_count = 1",
            "piece \"I5\" must be used and fits nowhere",
        ),
        ("'.#..', '#...'", "name = '1x2'", "no piece can cover cell [0, 0]"),
        (
            "'...#...'",
            "name = '1x2'",
            "the region of cell [0, 0], which no piece joins to the rest, has 3",
        ),
        (
            "'#...', '....', '....', '...#'",
            "name = '1x2'",
            "coloured as a chessboard, the board has 6 black cells, and the pieces would cover 7",
        ),
        (
            "'.....', '.....', '.....', '.....'",
            "name = 'L4', orient = 'flip'",
            "coloured in alternate rows, the board has 10 black cells, and the pieces would cover an odd",
        ),
        (
            "'#...', '.?..', '....', '...#'",
            "name = '1x2'",
            "a colouring of the cells shows that the pieces can cover at most 1",
        ),
        (&["'..........'"; 4].join(","), "name = 'T4'", "a search of every way"),
    ];
    for (rows, piece, reason) in cases {
        let answer =
            impossible(&puzzle(&format!("board.shape = [{rows}]\npiece = [{{ {piece} }}]")));
        assert!(answer.reason().unwrap().starts_with(reason), "{:?}", answer.reason());
    }
}

#[test]
fn parity_shows_that_the_hexominoes_fill_no_rectangle() {
    let answer = impossible(&with_set("14x15", "hexominoes"));
    assert!(
        answer.reason().unwrap().contains("105 black cells, and the pieces would cover an even")
    );
}

#[test]
fn the_flip_hint_comes_only_when_it_is_true() {
    let hinted = |rows: &str| {
        let puzzle = puzzle(&format!("board.shape = [{rows}]\npiece = [{{ name = 'S4' }}]"));
        impossible(&puzzle).reason().unwrap().contains("flip")
    };
    assert!(hinted("'..#', '#..'"));
    assert!(!hinted("'....', '....'"));
}

#[test]
fn a_colouring_settles_a_board_too_large_to_search() {
    // Two mutilated chessboards that lack opposite colours, so that parity says nothing.
    let mut board = Board::open(60, 121).unwrap();
    let wall = (0..60).map(|row| (row, 60));
    for (row, column) in wall.chain([(0, 0), (59, 59), (0, 61), (59, 120)]) {
        board.set_mark(Cell::new(row, column), Mark::Blocked).unwrap();
    }
    let puzzle =
        Puzzle::on_board(board).pieces(with_piece("2x2", "1x2").pieces().to_vec()).build().unwrap();
    assert!(impossible(&puzzle).certificate().is_some());
    let count = counted(&puzzle, &Options::new().work_limit(500_000_000));
    assert_eq!(count.count().as_deref(), Some("0"));
}
