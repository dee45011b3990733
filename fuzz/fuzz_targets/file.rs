//! A puzzle file: every encoding, TOML, JSON, BurrTools, bare boards and bare pictures.

#![no_main]

use tilewright::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A bare drawing needs a piece to make a puzzle.
    for expects_picture in [false, true] {
        let reader = Reader::new().flag("piece", "1x2").expect_picture(expects_picture);
        tilewright_fuzz::check(reader.read("input", bytes));
    }
});
