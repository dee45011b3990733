//! SVG and PNG pictures.

mod common;

use common::{piece, placed, with_dominoes};
use tilewright_model::{
    Answer, Board, Cell, Certificate, Command, Edge, Picture, Placement, Puzzle, Reason, Side,
    Solution,
};
use tilewright_render::{png, svg, weights_png, weights_svg};
use tiny_skia::Pixmap;

/// The colour in a cell of a lone flat grid, away from its edges and its name.
fn color_in(file: &Pixmap, columns: usize, cell: Cell) -> [u8; 3] {
    let (margin, pitch) = (32, (file.width() - 64) / columns as u32);
    let at = |place: i32| margin + place as u32 * pitch + pitch / 5;
    let pixel = file.pixel(at(cell.column()), at(cell.row())).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

fn texts(document: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(document).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(str::to_owned)).collect()
}

#[test]
fn neighbours_differ_even_when_many_surround_one() {
    // A bar along the middle row touches sixteen single cells of eight kinds.
    let names = ["a", "b", "c", "d", "e", "f", "g", "h"];
    let pieces = names.iter().map(|name| piece(name, &["#"])).chain([piece("bar", &["########"])]);
    let puzzle = Puzzle::on_board(Board::open(3, 8).unwrap()).pieces(pieces).build().unwrap();
    let singles = [0, 2].map(|row| (0..8).map(move |c| placed(names[c as usize], &[[row, c]])));
    let bar = Placement::new("bar", (0..8).map(|column| Cell::new(1, column)));
    let answer = Answer::new(
        Command::Tile,
        Solution::tiling(singles.into_iter().flatten().chain([bar]).collect()),
    );

    let file = Pixmap::decode_png(&png(&puzzle, &answer)).unwrap();
    let color = |row, column| color_in(&file, 8, Cell::new(row, column));
    for column in 0..8 {
        assert_eq!(color(1, column), color(1, 0));
        for row in [0, 2] {
            assert_ne!(color(row, column), color(1, column));
            assert!(column == 0 || color(row, column) != color(row, column - 1));
        }
    }
}

#[test]
fn names_and_reasons_stay_text() {
    let name = "<b a=\"&\">\x1b";
    let pieces = [piece(name, &["########"]), piece("other", &["#"])];
    let puzzle = Puzzle::on_board(Board::open(1, 8).unwrap()).pieces(pieces).build().unwrap();
    let bar = Placement::new(name, (0..8).map(|column| Cell::new(0, column)));
    assert_eq!(
        texts(&svg(&puzzle, &Answer::new(Command::Tile, Solution::tiling(vec![bar])))),
        [r#"<b a="&">\u{1b}"#]
    );
    let impossible = Answer::new(Command::Tile, Solution::impossible("</text>\0"));
    assert_eq!(texts(&svg(&puzzle, &impossible)), [r"Impossible: </text>\u{0}"]);
}

#[test]
fn a_box_is_shown_from_a_corner_and_by_layers() {
    let puzzle = with_dominoes(Board::open_box(1, 1, 2).unwrap());
    let upright = Placement::new("D", [0, 1].map(|layer| Cell::in_layer(0, 0, layer)));
    let document = svg(&puzzle, &Answer::new(Command::Tile, Solution::tiling(vec![upright])));
    assert_eq!(texts(&document)[1..], ["layer 0", "layer 1"]);
    let faces = document.lines().filter(|it| it.starts_with("<path fill") && !it.contains("crisp"));
    assert_eq!(faces.map(|it| it.matches('z').count()).sum::<usize>(), 5, "the top and four sides");
}

#[test]
fn a_stack_is_shown_sheet_by_sheet_or_with_its_unexplained_edges() {
    let sheets = [piece("D", &["##"])];
    let puzzle = Puzzle::on_picture(Picture::blank(2, 2).unwrap()).pieces(sheets).build().unwrap();
    let stack = vec![placed("D", &[[0, 0], [0, 1]]), placed("D", &[[0, 1], [1, 1]])];
    let document = svg(&puzzle, &Answer::new(Command::Stack, Solution::scored([stack], 2, 2)));
    assert_eq!(texts(&document), ["picture", "1: D", "2: D"]);

    let edges = vec![Edge::new(Cell::new(1, 1), Side::Top)];
    let impossible = Answer::new(
        Command::Stack,
        Solution::impossible(Reason { edges, .."a stray line".into() }),
    );
    assert!(
        svg(&puzzle, &impossible)
            .contains(r##"stroke="#cc3311" stroke-width="4" d="M40 40 80 40""##)
    );
}

#[test]
fn heavier_cells_are_darker() {
    let puzzle = with_dominoes(Board::open(1, 12).unwrap());
    let cells = vec![vec![vec![0, 1, 2]]];
    let certificate = Certificate { scale: 2, cells, ..Certificate::default() };
    assert_eq!(texts(&weights_svg(&puzzle, &certificate))[..3], ["0", "0.5", "1"]);
    let file = Pixmap::decode_png(&weights_png(&puzzle, &certificate)).unwrap();
    let greens = [0, 1, 2].map(|column| color_in(&file, 12, Cell::new(0, column))[1]);
    assert!(greens[0] > greens[1] && greens[1] > greens[2]);
    let proof = Answer::new(
        Command::Tile,
        Solution { certificate: Some(certificate), ..Solution::impossible("a colouring") },
    );
    assert_eq!(texts(&svg(&puzzle, &proof))[..3], ["0", "0.5", "1"]);
}

#[test]
fn long_and_deep_boards_give_small_files() {
    for [rows, columns, layers] in [[1, 1_000_000, 1], [1, 2, 500_000]] {
        let puzzle = with_dominoes(Board::open_box(rows, columns, layers).unwrap());
        let answer =
            Answer::new(Command::Tile, Solution::tiling(vec![placed("D", &[[0, 0], [0, 1]])]));
        assert!(svg(&puzzle, &answer).len() < 100_000);
        let file = Pixmap::decode_png(&png(&puzzle, &answer)).unwrap();
        assert!(file.width().max(file.height()) < 4100);
    }
}
