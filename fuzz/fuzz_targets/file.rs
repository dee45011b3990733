//! A puzzle file: every encoding, TOML, JSON, BurrTools, bare boards and bare pictures.

#![no_main]

use std::io::ErrorKind;

use tilewright_format::{Overlay, decode, read_document};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = match decode("input", bytes) {
        Ok(file) => file,
        Err(error) => return tilewright_fuzz::check_printable(error),
    };
    // A bare drawing needs a piece to make a puzzle.
    for expects_picture in [false, true] {
        let flags = Overlay { pieces: vec!["1x2".into()], expects_picture, ..Overlay::default() };
        let no_files = |_: &str| Err(ErrorKind::NotFound.into());
        tilewright_fuzz::check(read_document(Some(&file), &flags, &no_files));
    }
});
