//! Drawings as people type them and as programs save them.

mod common;

use std::io::Write;

use common::{assert_refused, board_text, read, read_board, shape_text};
use flate2::{Compression, write::GzEncoder};
use tilewright_format::{Reader, read_puzzle};

fn board(drawing: &str, marks: &[(&str, &str)]) -> Result<String, String> {
    let flags = [&[("board", "f.txt"), ("piece", "I1")], marks].concat();
    Ok(board_text(read(None, &flags, drawing)?.puzzle().board()))
}

fn piece(drawing: &str, marks: &[(&str, &str)]) -> Result<String, String> {
    let flags = [&[("board", "9x9"), ("piece", "f.txt")], marks].concat();
    Ok(shape_text(read(None, &flags, drawing)?.puzzle().pieces()[0].shape()))
}

fn set(drawing: &str) -> Result<String, String> {
    let puzzle = read(None, &[("board", "9x9"), ("set", "f.txt")], drawing)?.into_puzzle();
    let pieces =
        puzzle.pieces().iter().map(|it| format!("{}={}", it.name(), shape_text(it.shape())));
    Ok(pieces.collect::<Vec<_>>().join(" "))
}

/// The same text as different systems save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    let gzip = gzip.finish().unwrap();
    vec![
        [&gzip[..], b"\n"].concat(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        text.replace('\n', "  \n").into(),
        format!("\n\n{text}\n \n").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        gzip,
    ]
}

#[test]
fn every_way_of_saving_reads_alike() {
    for text in [
        include_str!("fixtures/version-1.toml"),
        include_str!("fixtures/version-1-picture.json"),
        include_str!("fixtures/two-problems.xmpuzzle"),
    ] {
        let expected = read_puzzle("p", text.as_bytes()).unwrap();
        for bytes in savings(text) {
            assert_eq!(read_puzzle("p", &bytes).as_ref(), Ok(&expected));
        }
    }
    for bytes in savings("#..\n##.\n") {
        assert_eq!(board_text(&read_board("p", &bytes).unwrap()), "#../##.");
        let reader = Reader::new().flag("board", "1x1").flag("piece", "p");
        let document = reader.files(move |_| Ok(bytes.clone())).read_flags().unwrap();
        assert_eq!(shape_text(document.puzzle().pieces()[0].shape()), "#./##");
    }
    let legacy = read_puzzle("p", b"board.size = '1x1'\npiece = {name = '\xe9\x80', shape = '#'}");
    assert_eq!(legacy.unwrap().pieces()[0].name(), "é€");
}

#[test]
fn any_other_encoding_is_named_as_the_cause() {
    let text = "board.size = '1x1'\npiece.name = 'I1'";
    let unmarked: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_refused(read_puzzle("p", &unmarked), "UTF-16 without a byte-order mark");
    let marked = format!("\u{feff}{text}");
    let wide: Vec<u8> = marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
    assert_refused(read_puzzle("p", &wide), "UTF-32");
    assert_refused(read_puzzle("p", b"\xff\xfe#\0."), "marked as UTF-16LE, and is damaged");
    // A block of code page 437, and a title in Windows-1251.
    assert_refused(read_board("p", b"\xdb..\n..."), "not UTF-8, so it was read as Windows-1252");
    let russian = Reader::new().read("p", [b"title = '\xe4\xee\xec'\n", text.as_bytes()].concat());
    assert_eq!(
        russian.unwrap().notes(),
        ["p: the file is not UTF-8, so it was read as Windows-1252"]
    );
}

#[test]
fn a_board_may_be_indented_titled_spaced_or_csv() {
    for drawing in [
        "    #..\n    .?#\n",
        "\t#..\n\t.?#\n",
        "My room\n#..\n.?#\n",
        "A 12\n\n#..\n.?#\n",
        "Den\n#..\n.?#\n",
        "# Level 1\n\n  #..\n  .?#\n",
        "Level 1\n=======\n#..\n.?#\n",
        "2 3\n#..\n.?#\n",
        "# . .\n. ? #\n",
        "  #  .  .\n  .  ?  #\n",
        "#,.,.\n.,?,#\n",
        "#, ., .\n., ?, #\n",
        "sep=;\n#;.;.\n.;?;#\n",
        "#\t.\t.\n.\t?\t#\n",
        "\"#\",\".\",\".\"\n\".\",\"?\",\"#\"\n",
        "Room plan,,,,\n,,,,\n,#,.,.,\n,.,?,#,\n,,,,\n",
        "#,.,.\n \n.,?,#\n",
        "```text\n#..\n.?#\n```\n",
        "A,B,C\n#,.,.\n.,?,#\n",
    ] {
        assert_eq!(board(drawing, &[]).as_deref(), Ok("#../.?#"), "{drawing}");
    }
    let as_puzzle = read(Some("Hall\n ###\n #.#\n"), &[("piece", "I1")], "").unwrap();
    assert_eq!(board_text(as_puzzle.puzzle().board()), "###/#.#");
    assert_eq!(as_puzzle.notes(), ["p: took `Hall` for a title, not a row"]);
}

#[test]
fn a_faulty_row_is_never_taken_for_a_title() {
    for (drawing, expected) in [
        ("..x.\n....\n", "f.txt:1:3: unknown mark `x`"),
        ("XXXX\n....\n", "f.txt:1:1: unknown mark `X`"),
        ("XXX\n....\n", "f.txt:1:1: unknown mark `X`"),
        ("#.. the top of the room\n...\n", "f.txt:1:5: unknown marks"),
        ("error,.,.\n.,.,.\n", "f.txt:1:1: a cell is one mark"),
        ("error . .\n. . .\n", "f.txt:1:1: unknown marks"),
        (".,.\n.,.\n\n.,.\n.,#\n", "f.txt:3:1: a blank row inside"),
        ("XOXO\n....\n", "unknown marks `X` and `O`"),
        ("...\n....\n....\n", "f.txt:1:1: ragged rows: this one has 3 cells, not 4"),
        ("....\n....\n.....\n", "f.txt:3:1: ragged rows"),
        ("....\n\n....\n", "f.txt:2:1: a blank row inside"),
        ("....\n. ..\n", "f.txt:2:2: a blank inside"),
        ("....\n ...\n....\n", "f.txt:2:1: a blank inside"),
        (".,.,.\n.,,.\n", "f.txt:2:3: a blank inside"),
        (".,.\n.,##\n", "f.txt:2:3: a cell is one mark"),
        ("....\n....\nby me\n", "f.txt:3:1: unknown marks"),
        ("##\n##\n", "the board has no free cell"),
        (" \n", "f.txt: the input is empty"),
    ] {
        assert_refused(board(drawing, &[]), expected);
    }
}

#[test]
fn other_marks_work_once_they_are_named() {
    let (free, solid) = (|marks| ("free", marks), |marks| ("solid", marks));
    assert_refused(board("100\n001\n", &[]), "unknown marks `1` and `0`");
    assert_refused(board("100\n001\n", &[]), "--free CHARS or --solid CHARS");
    for (drawing, marks) in [
        ("100\n001\n", &[free("0")][..]),
        ("011\n110\n", &[free("1")]),
        ("Room 101\n1,0,0\n0,0,1\n", &[solid("1")]),
        ("1.0,0.0,0.0\n0E+00,0,1\n", &[solid("1")]),
        ("1.00e+00 0.00e+00 0.00e+00\n0.00e+00 0.00e+00 1.00e+00\n", &[solid("1")]),
        ("X O O\nO O X\n", &[solid("X")]),
        ("█░░\n░░█\n", &[solid("█")]),
        ("⬛️⬜️⬜️\n⬜️⬜️⬛️\n", &[free("⬜️")]),
        ("a-_\n.-b\n", &[free("-_"), solid("ab")]),
        (".##\n##.\n", &[free("#")]),
        ("X,,\n,,X\n", &[solid("X")]),
        ("#  \n  #\n", &[free(" ")]),
        (" ..\n..\n", &[solid(" ")]),
    ] {
        assert_eq!(board(drawing, marks).as_deref(), Ok("#../..#"), "{drawing}");
    }
    assert_eq!(piece("XXX\n X\n", &[solid("X")]).as_deref(), Ok("###/.#."));
    assert_eq!(piece("1 1\n1 0\n", &[solid("1")]).as_deref(), Ok("##/#."));
    assert_eq!(piece("X X\nX X\n", &[solid("X")]).as_deref(), Ok("#.#/#.#"));

    assert_refused(board("0.5,1\n0,1\n", &[free("0")]), "a cell is one mark");
    assert_refused(board("012\n000\n", &[free("0")]), "unknown marks `1` and `2`");
    assert_refused(board("X.x\n...\n", &[solid("X")]), "unknown mark `x`");
    assert_refused(board("#  \n#\n", &[free(" ")]), "ragged rows");
    assert_refused(board("01\n", &[free("0"), solid("01")]), "`0` cannot be both");
    assert_refused(piece("# #\n# #\n", &[]), "a blank inside");
}

#[test]
fn a_letter_for_each_piece_makes_a_set() {
    for drawing in [
        "AAB.\nA.BB\n",
        "My pieces\n  AAB.\n  A.BB\n",
        "A A B .\nA . B B\n",
        "A,A,B,\nA,,B,B\n",
        "AA  B\nA   BB\n",
        "AA\nA\n\nB\nBB\n",
    ] {
        assert_eq!(set(drawing).as_deref(), Ok("A=##/#. B=#./##"), "{drawing}");
    }
    assert_eq!(set("III\nAA\n").as_deref(), Ok("A=## I=###"));
    assert_eq!(set("XYZ\nAAA\n").as_deref(), Ok("A=### X=# Y=# Z=#"));
    assert_refused(set("AA.\nA.\nBBB\n"), "f.txt:2:1: ragged rows");
    assert_refused(set("AA#\n"), "f.txt:1:3: unknown mark `#`");
    assert_refused(set("...\n"), "the set is empty");
    assert_refused(piece("AAB\nACB\n", &[]), "--set");
}

#[test]
fn what_the_reader_works_out_is_reported() {
    for (drawing, flags, expected) in [
        ("0x\n00\n", [("board", "f.txt"), ("free", "0")], &["f.txt: read `x` as solid"][..]),
        ("00\n0\n", [("board", "f.txt"), ("free", "0")], &["f.txt: read blanks as solid"]),
        ("00\n00\n", [("board", "f.txt"), ("free", "0")], &[]),
        ("AOO\n", [("set", "f.txt"), ("free", "O")], &["f.txt: read `O` as free"]),
        (
            "ABA\n",
            [("set", "f.txt"), ("count", "1")],
            &["f.txt: read the separate parts of `A` as one piece"],
        ),
        ("AAB\nABB\n", [("set", "f.txt"), ("count", "1")], &[]),
    ] {
        let flags = [&[("board", "9x9"), ("piece", "I1")], &flags[..]].concat();
        assert_eq!(read(None, &flags, drawing).unwrap().notes(), expected);
    }
}

#[test]
fn rows_of_labels_are_not_taken_for_titles() {
    let digits = [("free", "123456")];
    for drawing in
        ["Mon Tue Wed\nThu Fri Sat\n 1   2   3\n 4   5   6\n", "Jan,Feb,Mar\n1,2,3\n4,5,6\n"]
    {
        assert_refused(
            board(drawing, &digits),
            "f.txt:1:1: this could be a title or a row of label",
        );
    }
    assert_eq!(board("Mon Tue Wed\n\n1 2 3\n4 5 6\n", &digits).as_deref(), Ok(".../..."));
    assert_eq!(board("My small room\n# . .\n", &[]).as_deref(), Ok("#.."));
}

#[test]
fn numbers_and_words_in_a_set_do_not_become_pieces() {
    for drawing in ["2\nAAA\nBB\n", "AAA\n2 2\nBB\nBB\n", "AAA\n2x2\nBB\nBB\n"] {
        assert_refused(set(drawing), "this looks like a count or a size");
    }
    assert_refused(
        set("3 4 3\nDEFAULT\nAAA\nA\nDD\nDD\nE\nEEE\n"),
        "f.txt:2:1: this looks like a word",
    );
    assert_eq!(set("11\nAAA\n").as_deref(), Ok("1=## A=###"));
    assert_eq!(set("122\nAAA\n").as_deref(), Ok("1=# 2=## A=###"));
}
