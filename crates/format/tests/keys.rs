//! The keys of TOML and JSON files, and the flags that set them.

mod common;

use common::{assert_refused, board_text, random, read, shape_text};
use tilewright_format::{Syntax, read_puzzle, write_puzzle};
use tilewright_model::{Cell, Maximize, Orient, Placement, Puzzle, Spacing, Symmetry};

/// With a quote, which makes TOML prefer the single quotes that have no escapes.
const TITLE: &str = "\"a\"\u{9b}";
const EVERY_KEY: &str = include_str!("fixtures/version-1.toml");
const PICTURE: &str = include_str!("fixtures/version-1-picture.json");
const LAYERS: &str = include_str!("fixtures/version-1-layers.toml");

/// Each piece as `name shape orient min-max value`.
fn pieces(puzzle: &Puzzle) -> Vec<String> {
    let line = |piece: &tilewright_model::Piece| {
        let most = piece.count().map_or(String::new(), |count| count.to_string());
        let (name, shape) = (piece.name(), shape_text(piece.shape()));
        format!(
            "{name} {shape} {:?} {}-{most} {}",
            piece.orient(),
            piece.min_count(),
            piece.value()
        )
    };
    puzzle.pieces().iter().map(line).collect()
}

#[test]
fn version_1_opens_with_every_key() {
    let document = read(Some(EVERY_KEY), &[], "").unwrap();
    let (puzzle, board) = (document.puzzle(), document.puzzle().board());
    assert_eq!(document.title(), Some("Every key"));
    assert_eq!(board_text(board), "#...../....../..??../#....#");
    assert_eq!(
        [(0, 0), (0, 1), (2, 0), (2, 5)].map(|(r, c)| board.color(Cell::new(r, c))),
        [0, 1, 12, 2]
    );
    assert_eq!(
        pieces(puzzle),
        [
            "I4 #### Flip 0-2 1",
            "O4 ##/## Flip 0-0 1",
            "T4 ###/.#. Flip 0-2 1",
            "L4 ###/#.. Flip 0-2 1",
            "S4 .##/##. Flip 0-2 1",
            "hook ###/#.. Fixed 1-3 7",
            "tower ##|#. Flip 0- 1",
            "2x3 ###/### Flip 0-2 1",
        ]
    );
    assert_eq!(puzzle.pieces()[5].shape().colors(), [1, 0, 0, 0]);
    let cells = [(0, 1), (0, 2), (0, 3), (1, 1)].map(|(row, column)| Cell::new(row, column));
    assert_eq!(puzzle.pins(), [Placement::new("hook", cells)]);
    assert_eq!(puzzle.spacing(), Some(Spacing::Edge));
    assert_eq!(puzzle.symmetry(), Some(Symmetry::HalfTurn));
    assert_eq!(puzzle.maximize(), Maximize::Area);
    assert_eq!(puzzle.color_pairs(), Some(&[[1, 1], [1, 12]][..]));
    assert_eq!(puzzle.max_holes(), Some(3));

    let stack = read_puzzle("p", PICTURE.as_bytes()).unwrap();
    assert_eq!(stack.picture().unwrap().to_rows(), [" _ _   ", "|  _|_ ", "|_|   |", "  |_ _|"]);
    assert_eq!(stack.max_sheets(), Some(6));

    let solid = read_puzzle("p", LAYERS.as_bytes()).unwrap();
    assert_eq!(board_text(solid.board()), "../..|../.#");
    assert_eq!(solid.board().color(Cell::in_layer(1, 0, 1)), 2);
    assert_eq!(pieces(&solid), ["A ##|#. Rotate 0-1 1", "B #.|## Rotate 0-1 1"]);
}

#[test]
fn what_is_written_reads_back_equal() {
    let fixtures = [EVERY_KEY, PICTURE, LAYERS].map(|text| read(Some(text), &[], "").unwrap());
    let closed = read(None, &[("board", "1x1"), ("block", "0,0"), ("piece", "I1")], "").unwrap();
    let puzzles = fixtures.into_iter().chain([closed]).map(|document| document.into_puzzle());
    for puzzle in puzzles.chain((0..500).map(random::puzzle)) {
        for syntax in [Syntax::Toml, Syntax::Json] {
            let text = write_puzzle(&puzzle, Some(TITLE), syntax);
            let document = read(Some(&text), &[], "").unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(document.puzzle(), &puzzle, "{text}");
            assert_eq!(document.title(), Some(TITLE));
            assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
        }
    }
}

#[test]
fn flags_set_the_same_keys_as_a_file() {
    let file = "orient = 'flip'\nboard = {size = '3x4', block = [[2, 3]]}\n\
                piece = [{name = 'S4', count = 5}, {name = '1x2', min_count = 1, count = 2}]\n\
                pin = [{piece = '1x2', cells = [[0, 0], [1, 0]]}]";
    let flags = [
        ("board", "3x4"),
        ("orient", "flip"),
        ("piece", "S4:5"),
        ("piece", "1x2:1-2"),
        ("block", "2,3"),
        ("pin", "1x2:0,0/1,0"),
    ];
    assert_eq!(
        read(None, &flags, "").unwrap().into_puzzle(),
        read(Some(file), &[], "").unwrap().into_puzzle()
    );
}

#[test]
fn flags_replace_and_add_to_a_file() {
    let file = "count = 9\nboard.size = '2x2'\n\
                piece = [{name = 'a', shape = '##', value = 3}, {name = 'T4', orient = 'fixed'}]";
    let flags = [
        ("board", ".#/.."),
        ("piece", "a:2-"),
        ("piece", "f.txt"),
        ("orient", "flip"),
        ("count", "4"),
    ];
    let puzzle = read(Some(file), &flags, "#.\n##\n").unwrap().into_puzzle();
    assert_eq!(board_text(puzzle.board()), ".#/..");
    assert_eq!(pieces(&puzzle), ["a ## Flip 2- 3", "T4 ###/.#. Fixed 0-4 1", "f #./## Flip 0-4 1"]);
}

#[test]
fn a_set_has_its_own_defaults_and_its_members_can_be_changed() {
    let flags = [("board", "6x10"), ("set", "pentominoes"), ("piece", "X5:0"), ("piece", "O4")];
    let puzzle = read(None, &flags, "").unwrap().into_puzzle();
    let stock = |at: usize| (puzzle.pieces()[at].orient(), puzzle.pieces()[at].count());
    assert_eq!(puzzle.pieces().len(), 13);
    assert_eq!(
        [0, 9, 12].map(stock),
        [(Orient::Flip, Some(1)), (Orient::Flip, Some(0)), (Orient::Rotate, None)]
    );
}

#[test]
fn an_error_shows_its_line_with_the_place_marked() {
    let toml = "[board]\nshape = \"\"\"\n  ...\n  .x.\n\"\"\"\n";
    let message = read(Some(toml), &[], "").unwrap_err();
    assert!(message.starts_with("p:4:4: unknown mark `x`"), "{message}");
    assert!(message.ends_with("\n4 |   .x.\n  |    ^"), "{message}");

    let json = r#"{"board": {"shape": "\u002e..\n.x."}}"#;
    let column = json.find('x').unwrap() + 1;
    assert_refused(read(Some(json), &[], ""), &format!("p:1:{column}: unknown mark `x`"));
}

#[test]
fn bad_keys_are_refused_by_place_and_cause() {
    let piece = |keys: &str| format!("board.size = '4x4'\n[[piece]]\n{keys}");
    let cases = [
        (piece("name = 'T4'\ncuont = 1"), "p:4:1: unknown key `cuont`; did you mean `count`?"),
        (piece("name = 'T4'\nspacing = 'edge'"), "it belongs at the top level"),
        (piece("name = 'T4'\ncount = 1\nmin_count = 2"), "p:5:13: piece \"T4\" has min_count 2"),
        (piece("name = 'T4'\n[[piece]]\nname = 'T4'"), "p:5:9: piece \"T4\" is named twice"),
        (piece("name = 'T4'\nvalue = -1"), "p:4:9: out of range"),
        (piece("name = 'T4'\ncount = -1"), "p:4:9: out of range"),
        (piece("name = 'T4'\ncount = 99999999999999999999999"), "p:4:9: out of range"),
        (piece("name = 'T4'\ncount = 1.5"), "p:4:9: expected \"any\" or a whole number"),
        (
            piece("name = 'T4'\norient = 'turn'"),
            "expected \"fixed\", \"rotate\", \"flip\" or \"upright\"",
        ),
        (piece("name = 't4'"), "did you mean `T4`?"),
        (piece("name = 'a'\nshape = ['..']"), "p:4:9: the piece is empty"),
        (piece("name = 'a'\nshape = ['##', '#']"), "p:4:17: ragged rows"),
        (piece("name = 'a'\nshape = '#?'"), "unknown mark `?`"),
        (piece("name = 'a'\nlayers = ['##', '#']"), "this layer is 1x1, and the first is 1x2"),
        (piece("name = 'a'\nshape = '##'\ncolors = '123'"), "expected 2 colours"),
        (piece("shape = '#'"), "p:2:1: the piece needs a `name`"),
        (piece("name = 'I1'\n[[pin]]\npiece = 'I2'\ncells = [[0, 0]]"), "p:5:10: pinned piece"),
        (piece("name = 'I1"), "p:3:"),
        ("version = 2\nnovelty = 1".into(), "p:1:11: this file has format version 2"),
        ("board.shape = ['##', '##']".into(), "the board has no free cell"),
        ("board.size = '6 by 10'".into(), "expected a size such as 6x10"),
        ("board.size = '2x2'".into(), "p: the puzzle has no pieces"),
        ("set = 'pentominos'".into(), "did you mean `pentominoes`?"),
        ("set = 'soma'".into(), "p: the puzzle has no board"),
        ("{\"count\": 1,\n \"count\": 2}".into(), "p:2:2: the key `count` is given twice"),
        ("{\"count\": 1,\n }".into(), "p:1:12: not valid JSON"),
        ("{\"picture\": {\"edges\": [\" _\", \"||\"]}}".into(), "p:1:32: no edge can be"),
    ];
    for (text, expected) in cases {
        assert_refused(read(Some(&text), &[], ""), expected);
    }
}

#[test]
fn bad_flags_are_refused_by_name() {
    for (flag, value, expected) in [
        ("piece", "S4:five", "--piece: expected `any` or a number"),
        ("piece", "S4:3-2", "--piece: piece \"S4\" has min_count 3"),
        ("piece", "Q9", "--piece: `Q9` is neither a built-in piece nor a file"),
        ("piece", "0x3", "--piece: a size with a side of 0 has no cells"),
        ("board", "room.txt", "--board: this is neither a file nor a size"),
        ("set", "Soma", "did you mean `soma`?"),
        ("block", "4,0", "--block: cell [4, 0] is outside the board"),
        ("block", "4", "--block: expected ROW,COL"),
        (
            "pin",
            "I2:0,1/1,1",
            "overlaps pin 1 (\"I2\" at [0, 0]) on cell [0, 1]\n  |\n1 | I2:0,1/1,1",
        ),
        ("problem", "1", "--problem: only a BurrTools file"),
    ] {
        let flags = [("board", "4x4"), ("piece", "I2"), ("pin", "I2:0,0/0,1"), (flag, value)];
        assert_refused(read(None, &flags, ""), expected);
    }
}

#[test]
fn an_error_is_short_and_cannot_steer_a_terminal() {
    let key = format!("\\u001b[2J{}", "long".repeat(1000));
    let text = format!("{{{}\"{key}\": \"\u{9b}\"}}", " ".repeat(5000));
    let message = read_puzzle("\u{1b}]0;x", text.as_bytes()).unwrap_err().to_string();
    assert!(message.contains("unknown key") && message.len() < 700, "{message}");
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}

#[test]
fn slips_of_syntax_are_named() {
    for (text, expected) in [
        ("title\u{a0}= \"a\"\nset = 'soma'", "p:1:6: this is a no-break space"),
        ("title =\u{a0}\"a\"\nset = 'soma'", "p:1:8: this is a no-break space"),
        ("set = “soma”", "p:1:7: this is a typographic quote"),
        ("{\"set\":\u{a0}\"soma\"}", "p:1:8: this is a no-break space"),
        ("{\"set\": \"soma\",\n}", "p:1:15: not valid JSON: no comma may follow"),
        ("{\"pin\": [1, ]}", "p:1:11: not valid JSON: no comma may follow"),
        ("{\"set\": \"soma\" // cube\n}", "JSON has no comments"),
        ("/* cube */\n{\"set\": \"soma\"}", "p:1:1: not valid JSON: JSON has no comments"),
        ("{'set': 'soma'}", "double quotes"),
    ] {
        assert_refused(read(Some(text), &[], ""), expected);
    }
}
