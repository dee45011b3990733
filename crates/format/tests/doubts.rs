//! Input that can be read in two ways: the plain reading is taken, or a new search is refused.

mod common;

use common::{assert_refused, board_text, read, shape_text};
use tilewright_format::{Syntax, read_puzzle, write_puzzle};
use tilewright_model::{Cell, Orient, Puzzle};

/// Flags as they are typed, with `_` for a space.
fn flagged(file: Option<&str>, flags: &str) -> Result<Puzzle, String> {
    let words = Vec::from_iter(flags.split_whitespace().map(|it| it.replace('_', " ")));
    let flags = Vec::from_iter(words.chunks(2).map(|it| (&it[0][2..], &*it[1])));
    read(file, &flags, "").map(|it| it.into_puzzle())
}

fn assert_reads_back(puzzle: &Puzzle) {
    for syntax in [Syntax::Toml, Syntax::Json] {
        let text = write_puzzle(puzzle, None, syntax);
        let again = read_puzzle("p", text.as_bytes()).unwrap_or_else(|it| panic!("{it}\n{text}"));
        assert_eq!((&again, again.refuse_doubt()), (puzzle, Ok(())), "{text}");
    }
}

#[test]
fn a_doubtful_size_is_read_as_written_and_names_both_meanings() {
    for (flags, said) in [
        (
            "--board 1.2x0.8m --piece 400x300",
            "as 400m, which is too large for it: write 400m if that is meant, or else the unit that is, as in 400mm",
        ),
        ("--board 1.2x0.8m --piece 40x30cm --gap 3", "--gap: 3 has no unit"),
        ("--board 1.2x0.8m --piece 40x30cm --gap 0.8", "as 0.8m"),
        ("--board 1.200x800mm --piece 40x30", "write 1.2000 if that is meant, or 1200 if"),
        ("--board 3000x900mm --piece 600x1.250", "--piece: 1.250 is read as a decimal"),
        ("--board 1200x800x1000 --piece 400x300", "write 400x300x1 if that is meant"),
        (
            "--board 1200x800x1000 --piece 400x300x200 --obstacle 600x800@0,0",
            "--obstacle: this has two sides",
        ),
        ("--board 2x2x31 --piece 1x2", "on a board that is 31 high"),
    ] {
        let puzzle = flagged(None, flags).unwrap();
        assert_refused(puzzle.refuse_doubt(), said);
        assert_reads_back(&puzzle);
    }
    let with_no_unit = flagged(None, "--board 1.2x0.8 --piece 400x300").unwrap();
    assert_refused(with_no_unit.refuse_doubt(), "give both a unit");
    for flags in [
        "--board 1.2x0.8m --piece 400x300m",
        "--board 1.2x0.8m --piece 12x0.3 --gap 0.79",
        "--board 1.2000x800mm --piece 1x30",
        "--board 1.200x0.800m --piece 0.125x0.250",
        "--board 2x2x30 --piece 1x2",
        "--board 2x2x40 --piece I2 --piece ##/##",
        "--board 1x10 --piece 1x200 --gap 1",
    ] {
        assert_eq!(flagged(None, flags).unwrap().refuse_doubt(), Ok(()), "{flags}");
    }
}

#[test]
fn null_for_a_number_is_in_doubt_until_a_flag_gives_it() {
    for key in ["count", "min_count", "value", "cost"] {
        let text = format!(r#"{{"board": "2x2", "piece": {{"name": "I1", "{key}": null}}}}"#);
        let doubt = flagged(Some(&text), "").unwrap().refuse_doubt().unwrap_err();
        assert_eq!((doubt.key(), doubt.piece()), (Some(&*format!("piece.{key}")), Some("I1")));
    }
    let text = r#"{"board": "2x2", "pieces": ["I1"], "gap": null, "title": null, "spacing": null}"#;
    assert_refused(flagged(Some(text), "").unwrap().refuse_doubt(), "p:1:43: `gap` is null");
    assert_eq!(flagged(Some(text), "--gap 0").unwrap().refuse_doubt(), Ok(()));
}

#[test]
fn a_piece_lies_on_any_face_on_a_board_that_is_written_one_high() {
    let size = |flags| flagged(None, flags).unwrap().pieces()[0].shape().size();
    assert_eq!(size("--board 12x8x1 --piece 4x1x3"), [4, 3, 1]);
    assert_eq!(size("--board 12x8x1 --piece 1x4x1"), [1, 4, 1]);
    assert_eq!(size("--board 12x8x1 --piece 4x1x3 --orient upright"), [4, 1, 3]);
    assert_eq!(size("--board 12x8 --piece 4x1x3"), [4, 1, 3]);
    let text = "board = '4x4x1'\npiece = [{name = 'a', layers = ['###', '#..']}, {name = 'L4'}]";
    let puzzle = flagged(Some(text), "").unwrap();
    assert_eq!(shape_text(puzzle.pieces()[0].shape()), "###/#..");
    assert_eq!([0, 1].map(|it| puzzle.pieces()[it].orient()), [Orient::Flip, Orient::Rotate]);
}

#[test]
fn numbers_are_the_one_connected_piece_that_suits_the_board() {
    let piece = |board, numbers| {
        let puzzle = flagged(None, &format!("--board {board} --piece {numbers}"))?;
        puzzle.refuse_doubt().map_err(|it| it.to_string())?;
        Ok::<_, String>(shape_text(puzzle.pieces()[0].shape()))
    };
    for (numbers, shape) in [
        ("[[2,2,2],[0,2,0]]", "###/.#."),
        ("[[2,0],[2,2]]", "#./##"),
        ("[[1,1,0],[1,1,1]]", "##./###"),
        ("[[0,0],[0,1],[0,2]]", "###"),
        ("[[0,1],[1,1],[2,1],[2,0]]", ".#/.#/##"),
    ] {
        assert_eq!(piece("4x4", numbers).as_deref(), Ok(shape), "{numbers}");
    }
    for numbers in ["[[1,2],[2,2]]", "[[0,0],[0,2]]", "[[0,1],[2,2]]", "[[1,1,0],[1,1,1]]"] {
        assert_refused(piece("4x4x4", numbers), "--lists");
    }
    let board = flagged(Some("[[3,3],[3,0]]"), "--piece I1").unwrap();
    assert_refused(board.refuse_doubt(), "--lists");
}

#[test]
fn dots_are_obstacles_where_no_other_mark_is_left() {
    let board = |text, flags| {
        flagged(Some(text), &format!("--piece I1 {flags}")).map(|it| board_text(it.board()))
    };
    assert_eq!(board(".XX.\nXXXX", "--free X").unwrap(), "#..#/....");
    assert_eq!(board(".XX.\nXXXX", "--free X.").unwrap(), "..../....");
    assert_eq!(board(".XX#\nXXXX", "--free X").unwrap(), "...#/....");
    assert_eq!(board("....\n....", "--free X").unwrap(), "..../....");
    assert_eq!(board("0 0\n0 0", "--free 1").unwrap(), "##/##");
    assert_refused(board("xx\nxx", "--free X"), "no free cell");
}

#[test]
fn a_size_that_is_listed_twice_adds_up_its_copies() {
    let stock = |flags| {
        let puzzle = flagged(None, flags).unwrap();
        Vec::from_iter(puzzle.pieces().iter().map(|it| (it.min_count(), it.count())))
    };
    assert_eq!(
        stock("--board 9x9 --count 1 --piece 3x2 --piece 4x2 --piece 3x2"),
        [(0, Some(2)), (0, Some(1))]
    );
    assert_eq!(stock("--board 9x9 --piece 3x2:1-2 --piece 3x2:2-"), [(3, None)]);
    assert_eq!(stock("--square true --piece 3x2 --piece 3x2"), [(2, Some(2))]);
    let text = "board = '9x9'\npiece = [{name = '3x2'}, {name = '3x2', value = 2}]";
    assert_refused(flagged(Some(text), ""), "named twice");
}

#[test]
fn a_length_may_be_a_fraction() {
    let decimal = flagged(None, "--board 48x96in --gap 0.125in --piece 23.875x0.5in").unwrap();
    for size in ["23_7/8x1/2in", "23-7/8_x_1/2\"", "23⅞x½in"] {
        let text = format!(
            "board = '48x96in'\ngap = '1/8in'\npiece.name = '23.875x0.5in'\npiece.size = '{size}'"
        );
        assert_eq!(flagged(Some(&text.replace("_", " ")), "").as_ref(), Ok(&decimal), "{size}");
    }
    assert_eq!(flagged(None, "--board 1x2ft --piece 1/3x1/3ft").unwrap().board().size(), [3, 6, 1]);
    assert_refused(flagged(None, "--board 9x9in --piece 1x1 --gap 1/0in"), "expected a length");
}

#[test]
fn lists_may_be_negative_or_axial_and_so_may_their_blocks_and_pins() {
    let negative = "board = [[0,-1],[0,0],[1,-1],[1,0],[-2,0]]\npieces = ['I2']";
    let puzzle = flagged(Some(negative), "--block -2,0 --pin I2:0,-1/0,0").unwrap();
    assert_eq!(board_text(puzzle.board()), "##/##/../..");
    assert_eq!(puzzle.pins()[0].cells(), [Cell::new(2, 0), Cell::new(2, 1)]);
    assert_reads_back(&puzzle);

    let flower =
        "board = [[0,0],[1,0],[-1,0],[0,1],[0,-1],[1,-1],[-1,1]]\npieces = [[[0,0],[1,0]]]";
    assert_refused(flagged(Some(flower), "--grid hex"), "--coordinates axial");
    assert_refused(flagged(Some(flower), "--grid square --coordinates axial"), "for hexagons");
    let puzzle =
        flagged(Some(flower), "--coordinates axial --block 0,0 --pin A:0,-1/1,-1").unwrap();
    assert_eq!(board_text(puzzle.board()), "#.#.#/.###./#.#.#");
    assert_eq!(puzzle.pins()[0].cells(), [Cell::new(0, 1), Cell::new(0, 3)]);
    assert_reads_back(&puzzle);
    for other in [
        "coordinates = 'axial'\nboard = [[-1,0],[0,0],[1,0]]\npieces = [[[0,0],[1,0]]]",
        "coordinates = 'axial'\nboard = [' . .', '. . .']\npieces = ['1x1']\npin = {piece = '1x1', cells = [[-1, 1]]}",
        "grid = 'triangle'\nboard = [[0,-1],[0,0],[0,2]]\npieces = ['1x1']",
    ] {
        assert_reads_back(&flagged(Some(other), "").unwrap());
    }
}

#[test]
fn a_label_in_quotes_may_hold_any_mark() {
    let labels = |text| {
        let flags = [("labels", "f.txt"), ("piece", "I1"), ("block", "Jan, 1")];
        let puzzle = read(None, &flags, text)?.into_puzzle();
        assert_reads_back(&puzzle);
        Ok::<_, String>(Vec::from_iter(puzzle.board().labels().map(|it| it.1)).join("|"))
    };
    assert_eq!(labels("\"Jan, 1\",Feb\nMar,Apr\n").unwrap(), "Jan, 1|Feb|Mar|Apr");
    assert_eq!(labels("\"a; \"\"b\"\"\", \"Jan, 1\"\r\n").unwrap(), "a; \"b\"|Jan, 1");
    assert_eq!(labels("\"Jan, 1\"\n\"Feb\n2\"\n").unwrap(), "Jan, 1|Feb 2");
    assert_refused(labels("a,b\n\"Jan, 1,c\nd,e"), "f.txt:2:1: a quote");
}

#[test]
fn an_error_has_its_key_and_its_piece_as_data() {
    for (text, key, piece) in [
        ("board = '4x4'\ngap = 'wide'", "gap", None),
        ("[board]\nsize = '4 by 4'", "board.size", None),
        (
            "board = '4x4'\n[[piece]]\nname = 'I1'\n[[piece]]\nname = 'b'\nsize = '2x2cm'",
            "piece.size",
            Some("b"),
        ),
        (
            "board = '4x4'\ncount = 1\n[[piece]]\nname = 'I1'\nmin_count = 2",
            "piece.min_count",
            Some("I1"),
        ),
        (
            r#"{"board": "4x4", "pieces": {"a": "I1", "b": {"shape": "x"}}}"#,
            "piece.shape",
            Some("b"),
        ),
        (r#"{"board": "4x4", "pieces": ["I1", "0x2"]}"#, "piece", Some("0x2")),
        (r#"{"board": "4x4", "pieces": ["I1", ["..", ".."]]}"#, "piece", Some("B")),
    ] {
        let error = read_puzzle("p", text.as_bytes()).unwrap_err();
        assert_eq!((error.key(), error.piece()), (Some(key), piece), "{error}");
    }
    let error = tilewright_format::Reader::new().flag("wrap", "all").read_flags().unwrap_err();
    assert_eq!(error.key(), Some("board.wrap"));
}
