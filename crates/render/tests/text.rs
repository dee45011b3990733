//! Boards and pieces as text.

use tilewright_model::{Answer, Board, Cell, Command, Piece, Placement, Puzzle, Shape};
use tilewright_render::{Terminal, safe_name, shapes_text, text};

const COLOR: Terminal = Terminal { color: true, width: 80 };

fn piece(name: &str, rows: &[&str]) -> Piece {
    Piece::new(name, Shape::from_rows(rows).unwrap())
}

fn with_dominoes(board: Board) -> Puzzle {
    Puzzle::on_board(board).piece(piece("D", &["##"])).build().unwrap()
}

fn placed(name: &str, cells: &[[i32; 2]]) -> Placement {
    Placement::new(name, cells.iter().map(|&[row, column]| Cell::new(row, column)))
}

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
    let answer = Answer::tiling(placements);
    assert_eq!(text(&puzzle, &answer, Terminal::PLAIN), expected);
    assert!(text(&puzzle, &answer, COLOR).contains("48;5;"));
}

#[test]
fn layers_stand_side_by_side_with_the_cells_of_a_reason() {
    let puzzle = with_dominoes(Board::open_box(1, 2, 2).unwrap());
    let answer =
        Answer::impossible(Command::Tile, "").with_reason_cells(vec![Cell::in_layer(0, 1, 1)]);
    let expected = "\
layer 0     layer 1
┌───────┐   ┌───────┐
│ ·   · │   │ ·   ! │
└───────┘   └───────┘
";
    assert_eq!(text(&puzzle, &answer, Terminal::PLAIN), expected);
}

#[test]
fn a_huge_board_is_cropped_and_says_so() {
    let puzzle = with_dominoes(Board::open(2000, 2000).unwrap());
    let placements = vec![placed("D", &[[0, 0], [0, 1]]), placed("D", &[[-1, 5000], [0, 2]])];
    let drawing = text(&puzzle, &Answer::tiling(placements), Terminal { color: false, width: 10 });
    assert!(drawing.starts_with("aaaabb· ·\n"), "{drawing}");
    assert_eq!(drawing.lines().count(), 201);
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
