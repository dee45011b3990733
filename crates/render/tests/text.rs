//! Boards and pieces as text.

mod common;

use common::{piece, placed, with_dominoes};
use tilewright_model::{
    Answer, Board, Cell, Certificate, Command, Placement, Puzzle, Reason, Solution,
};
use tilewright_render::{Terminal, safe_name, shapes_text, text, weights_text};

const COLOR: Terminal = Terminal::PLAIN.color(true).width(80);

#[test]
fn outlines_tell_pieces_obstacles_and_gaps_apart() {
    let board = Board::from_rows(&["...#", "..?."]).unwrap();
    let pieces = [piece("D", &["##"]), piece("V3", &["##", "#."])];
    let puzzle = Puzzle::on_board(board).pieces(pieces).build().unwrap();
    let placements = vec![placed("V3", &[[0, 0], [1, 0], [1, 1]]), placed("D", &[[0, 1], [0, 2]])];
    let expected = "\
┌───┬───────┬───┐
│   │ D     │▒▒▒│
│   └───┬───┴───┤
│V3     │ ?   · │
└───────┴───────┘
";
    let answer = Answer::new(Command::Tile, Solution::tiling(placements));
    assert_eq!(text(&puzzle, &answer, Terminal::PLAIN), expected);
    assert!(text(&puzzle, &answer, COLOR).contains("48;5;"));
}

#[test]
fn layers_stand_side_by_side_with_the_cells_of_a_reason() {
    let puzzle = with_dominoes(Board::open_box(1, 2, 2).unwrap());
    let answer = Answer::new(
        Command::Tile,
        Solution::impossible(Reason { cells: vec![Cell::in_layer(0, 1, 1)], .."".into() }),
    );
    let expected = "\
layer 0     layer 1
┌───────┐   ┌───────┐
│ ·   · │   │ ·   ! │
└───────┘   └───────┘
";
    assert_eq!(text(&puzzle, &answer, Terminal::PLAIN), expected);
}

#[test]
fn copies_are_numbered_through_the_layers() {
    let puzzle = with_dominoes(Board::open_box(1, 2, 2).unwrap());
    let upright =
        |column| Placement::new("D", [0, 1].map(|layer| Cell::in_layer(0, column, layer)));
    let drawing = text(
        &puzzle,
        &Answer::new(Command::Tile, Solution::tiling(vec![upright(0), upright(1)])),
        Terminal::PLAIN,
    );
    assert!(drawing.contains("│ 1 │ 2 │   │ 1 │ 2 │"), "{drawing}");
}

#[test]
fn a_huge_board_is_cropped_and_says_so() {
    let puzzle = with_dominoes(Board::open(2000, 2000).unwrap());
    let placements = vec![placed("D", &[[0, 0], [0, 1]]), placed("D", &[[-1, 5000], [0, 2]])];
    let drawing = text(
        &puzzle,
        &Answer::new(Command::Tile, Solution::tiling(placements)),
        Terminal::PLAIN.width(11),
    );
    assert!(drawing.starts_with(" _________\n|___|_|· ·|\n"), "{drawing}");
    assert_eq!(drawing.lines().count(), 202);
    assert!(drawing.contains("200 of 2000 rows, 5 of 2000 columns"));
}

#[test]
fn shapes_stand_under_names_that_cannot_drive_a_terminal() {
    let pieces = [piece("\x1b[2J", &["#"]), piece("V", &["##", "#."])];
    let expected = r"\u{1b}[2J   V
┌───┐       ┌───────┐
│   │       │       │
└───┘       │   ┌───┘
            │   │
            └───┘
";
    assert_eq!(shapes_text(&pieces, Terminal::PLAIN), expected);
    assert_eq!(safe_name("a\u{202e}b\n<é>"), r"a\u{202e}b\n<é>");
}

#[test]
fn weights_are_given_in_units_of_worth() {
    let puzzle = with_dominoes(Board::from_rows(&["..#", "..."]).unwrap());
    let cells = vec![vec![vec![4, 0, 0], vec![1, 50]]];
    let pieces = [("D".to_owned(), -2)].into();
    let certificate = Certificate { scale: 4, cells, pieces, ..Certificate::default() };
    let expected = "   1    0 ▒▒▒▒▒
0.25 12.5    0
The cells weigh 13.75 in all, and the heaviest 12.5.
Each copy of D weighs -0.5.
";
    assert_eq!(weights_text(&puzzle, &certificate, Terminal::PLAIN), expected);
}
