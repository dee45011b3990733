//! Puzzles in the forms that other programs hold them in.

mod common;

use common::{assert_refused, board_text, read, shape_text};
use tilewright_format::{Document, Reader, Syntax, read_puzzle, write_puzzle};

fn board(text: &str, flags: &[(&str, &str)]) -> Result<String, String> {
    read(Some(text), &[flags, &[("piece", "1x1")]].concat(), "")
        .map(|it| board_text(it.puzzle().board()))
}

fn pieces(document: Document) -> String {
    let pieces = document.puzzle().pieces().iter();
    Vec::from_iter(pieces.map(|it| format!("{}={}", it.name(), shape_text(it.shape())))).join(" ")
}

#[test]
fn a_matrix_is_a_board_however_it_was_printed() {
    for text in [
        "[[1,1,0,1],[0,1,1,1]]",
        "[[1 1 0 1]\n [0 1 1 1]]\n",
        "[[1. 1. 0. 1.]\r\n [0. 1. 1. 1.]]",
        "array([[ True,  True, False,  True],\n  [False,  True,  True,  True]], dtype=bool)",
        "[\n [\n  1,\n  1,\n  0,\n  1\n ],\n [0, 1, 1, 1,],\n]",
        "[['1', '1', '0', '1'], ['0', '1', '1', '1']]",
        r#"{"board": [[1,1,0,1],[0,1,1,1]]}"#,
        "[board]\nshape = [\n[1,1,0,1], # the top\n[0,1,1,1]]",
    ] {
        assert_eq!(board(text, &[("free", "1")]).as_deref(), Ok("..#./#..."), "{text}");
        assert_refused(board(text, &[]), "--free");
    }
    assert_eq!(board("[[[1,0]],[[1,1]]]", &[("free", "1")]).unwrap(), ".#|..");
    for (text, cause) in [
        ("[[1,1],[1,1]", "p:1:1: this bracket is never closed"),
        ("[[1,1],7,[1,1]]", "p:1:7: this stands outside the rows"),
        ("[[1,1],[[1,1]]]", "expected rows in a list"),
        ("[[1,1]] [[1]]", "follows the end"),
        ("[[1 1 ... 1]\n [1 1 ... 1]]", "a cell is one mark"),
        ("[[1,1],[1],[1,1]]", "ragged"),
    ] {
        assert_refused(board(text, &[("free", "1")]), cause);
    }
}

#[test]
fn cells_are_told_from_a_matrix_or_the_flag_is_named() {
    assert_eq!(board("[[0,0],[0,3],[1,1]]", &[]).unwrap(), ".##./#.##");
    assert_eq!(board("[(0,0),(1,1)]", &[]).unwrap(), ".#/#.");
    assert_refused(board("[[0,0],[1,1]]", &[]), "--lists");
    assert_eq!(board("[[0,0],[1,1]]", &[("lists", "cells")]).unwrap(), ".#/#.");
    let piece = |text, lists: &[_]| {
        read(None, &[&[("board", "4x4"), ("piece", "f.txt")], lists].concat(), text).map(pieces)
    };
    for (text, shape) in [
        ("[[0,0],[0,1],[1,0]]", "f=##/#."),
        ("[[-1,4],[0,4]]", "f=#/#"),
        ("[[1,1,1],[0,1,0]]", "f=###/.#."),
        ("[[7,7,7,7],[0,0,0,7]]", "f=####/...#"),
        ("[[true,false],[true,true]]", "f=#./##"),
    ] {
        assert_eq!(piece(text, &[]).as_deref(), Ok(shape), "{text}");
    }
    assert_refused(piece("[[0,0],[0,2],[0,1],[0,2]]", &[]), "different cells");
    assert_refused(piece("[[1,0],[1,1]]", &[]), "--lists");
    assert_eq!(piece("[[1,0],[1,1]]", &[("lists", "matrix")]).unwrap(), "f=#./##");
    assert_eq!(piece("[[1,0],[1,1]]", &[("lists", "cells")]).unwrap(), "f=##");
}

#[test]
fn pieces_in_short_get_names() {
    let short = |text: &str| {
        read(Some(&format!(r#"{{"board": "4x4", "pieces": {text}}}"#)), &[], "").map(pieces)
    };
    assert_eq!(
        short(r###"["I2", ["##", "#."], [[0,0],[0,2]], {"size": "1x3"}]"###).unwrap(),
        "I2=## B=##/#. C=#.# D=###"
    );
    assert_eq!(
        short(r##"{"post": "I2", "slab": "2x2", "dot": "#"}"##).unwrap(),
        "post=## slab=##/## dot=#"
    );
    assert_refused(short(r#"{"post": "Q9"}"#), "not built in");
}

#[test]
fn a_set_may_be_emoji_or_drawings_between_empty_lines() {
    let set = |text| read(None, &[("board", "4x4"), ("set", "f.txt")], text).map(pieces);
    assert_eq!(set("🟦🟦🟧\n🟦🟧🟧\n").unwrap(), "🟦=##/#. 🟧=.#/##");
    assert_refused(set("🟦⬜\n🟦🟧\n"), "--free");
    assert_eq!(set("My set\n\n##..\n....\n\n\n.#\n##\n").unwrap(), "A=## B=.#/##");
    assert_eq!(set("0:\n##\nhook\n#.\n##\n").unwrap(), "0=## hook=#./##");
    assert_refused(set("##\n\nhook\n\n#.\n##\n"), "f.txt:3:1: this name has no drawing");
}

#[test]
fn letters_on_a_board_are_pins_by_their_names_or_by_a_flag() {
    let pins = |text, laid| {
        let document = read(Some(text), &[("piece", "L3"), ("piece", "I2"), ("laid", laid)], "")?;
        Ok::<_, String>(
            Vec::from_iter(document.puzzle().pins().iter().map(|it| it.piece())).join(" "),
        )
    };
    assert_eq!(pins("LL.II\nL....\n...II", "false").unwrap(), "I2 I2 L3");
    assert_refused(pins("AA..\nA...", "false"), "--laid");
    assert_eq!(pins("AA.7\nA..7", "true").unwrap(), "I2 L3");
    assert_refused(pins("....\n.AAA", "true"), "p:2:2: no piece has the shape");
}

#[test]
fn labels_close_cells_and_outlast_an_export() {
    let blocked = |file, labels, label| {
        read(file, &[("labels", "f.txt"), ("piece", "1x1"), ("block", label)], labels)
    };
    for (file, labels) in [
        (None, "Jan Feb\n1 2 3\n"),
        (None, "Jan,Feb,\r\n\r\n1,2,3\r\n"),
        (Some("..#\n..."), "Jan;Feb\n1;2;3"),
    ] {
        let puzzle = blocked(file, labels, "feb").unwrap().into_puzzle();
        assert_eq!(
            (board_text(puzzle.board()).as_str(), puzzle.board().labels().count()),
            (".##/...", 5)
        );
        for syntax in [Syntax::Toml, Syntax::Json] {
            assert_eq!(
                read_puzzle("p", write_puzzle(&puzzle, None, syntax).as_bytes()),
                Ok(puzzle.clone())
            );
        }
    }
    assert_refused(blocked(None, "March April", "Marhc"), "did you mean `March`?");
    assert_refused(blocked(Some("...\n..."), "a b c\nd e", "a"), "f.txt:2:1: 2 labels");
    assert_eq!(board("[board]\nlabels = 'a 25'\nblock = [25]", &[]).unwrap(), ".#");
}

#[test]
fn a_png_is_black_and_white_cells() {
    let read = |greys: [u8; 8], flags: &[(&str, &str)], length| {
        let mut bytes = Vec::new();
        png::Encoder::new(&mut bytes, 4, 2)
            .write_header()
            .unwrap()
            .write_image_data(&greys)
            .unwrap();
        bytes.truncate(length);
        let reader = flags
            .iter()
            .fold(Reader::new().flag("piece", "1x1"), |it, (name, value)| it.flag(name, value));
        reader.read("p.png", bytes).map(|it| board_text(it.puzzle().board()))
    };
    let halves = [255, 250, 0, 9, 255, 255, 0, 0];
    assert_eq!(read(halves, &[], 999).unwrap(), "..##/..##");
    assert_eq!(read(halves, &[("free", "white")], 999).unwrap(), "..##/..##");
    assert_eq!(read(halves, &[("free", "black"), ("cell-size", "2x2")], 999).unwrap(), "#.");
    assert_refused(read(halves, &[("cell-size", "2x3")], 999), "no whole number");
    assert_refused(read([255, 128, 0, 0, 0, 0, 0, 0], &[], 999), "row 0, column 1 is neither");
    assert_refused(read(halves, &[], 45), "damaged");
}
