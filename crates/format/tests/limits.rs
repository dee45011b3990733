//! Input past a stated limit is refused by name.

mod common;

use std::io::Write;

use common::{assert_refused, read, read_board};
use flate2::{Compression, write::GzEncoder};
use tilewright_format::{MAX_INPUT_BYTES, decode, read_puzzle};

#[test]
fn cells() {
    let limit = "past the limit of 4 million cells";
    // Only boxes may be larger.
    for size in ["999999x999999", "2001x2000"] {
        assert_refused(read(None, &[("board", size), ("piece", "L3")], ""), limit);
        assert_refused(
            read(None, &[("board", "1x1"), ("piece", size), ("piece", "L3")], ""),
            limit,
        );
    }
    for size in ["1000000001x1", "99999999999999999999999x1x1"] {
        assert_refused(read(None, &[("board", size), ("piece", "I1")], ""), "past the limit");
        assert_refused(read(None, &[("board", "1x1"), ("piece", size)], ""), "past the limit");
    }
    let large = [("board", "1x1"), ("piece", "1x3000"), ("piece", "f.txt"), ("solid", "X")];
    let sparse = "X".repeat(2000) + &"\nX".repeat(1999);
    assert_refused(read(None, &large, &sparse), "the pieces together are past the limit");
    assert!(read(None, &[("board", "2000x2000"), ("piece", "I1")], "").is_ok());
    assert_refused(read_board("p", &vec![b'.'; 4_000_001]), limit);
}

#[test]
fn kinds_of_piece() {
    let puzzle = |kinds: usize| {
        let pieces: Vec<_> =
            (0..kinds).map(|n| format!(r##"{{"name":"{n}","shape":"#"}}"##)).collect();
        let text = format!(r#"{{"board":{{"size":"1x1"}},"piece":[{}]}}"#, pieces.join(","));
        read_puzzle("p", text.as_bytes()).map(|puzzle| puzzle.pieces().len())
    };
    assert_eq!(puzzle(10_000), Ok(10_000));
    assert_refused(puzzle(10_001), "past the limit of 10,000 kinds");
}

#[test]
fn bytes_before_and_after_decompression() {
    let endless = vec![b'.'; MAX_INPUT_BYTES + 1];
    assert_refused(decode("p", &endless), "past the limit of 64 MiB");

    let mut member = GzEncoder::new(Vec::new(), Compression::fast());
    member.write_all(&endless[..1 << 20]).unwrap();
    let member = member.finish().unwrap();
    assert_refused(decode("p", &member.repeat(65)), "past the limit of 64 MiB");
    assert_refused(decode("p", &member[..100]), "the compressed file is damaged");
}

#[test]
fn nesting() {
    for depth in [40, 50_000] {
        let lists = "[".repeat(depth) + &"]".repeat(depth);
        for text in [
            format!("{{\"piece\": {lists}}}"),
            format!("piece = {lists}"),
            format!("piece{} = 1", ".a".repeat(depth)),
            format!("<puzzle>{}{}</puzzle>", "<a>".repeat(depth), "</a>".repeat(depth)),
        ] {
            assert_refused(read_puzzle("p", text.as_bytes()), "past the limit of 32 levels");
        }
    }
}
