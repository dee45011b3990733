//! The flags, and the drawings of boards, pieces and sets that they name.
//!
//! The input has a line for each flag, then a line `--`, then the text of a file named `f`.

#![no_main]

use std::io::ErrorKind;

use tilewright_format::{Overlay, read_document};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (lines, file) = input.split_once("\n--\n").unwrap_or((input, ""));
    let mut flags = Overlay::default();
    for (flag, value) in lines.lines().filter_map(|line| line.split_once(' ')) {
        let value = value.to_owned();
        match flag {
            "board" => flags.board = Some(value),
            "piece" => flags.pieces.push(value),
            "set" => flags.set = Some(value),
            "count" => flags.count = Some(value),
            "block" => flags.blocks.push(value),
            "pin" => flags.pins.push(value),
            "free" => flags.free = Some(value),
            "solid" => flags.solid = Some(value),
            _ => {}
        }
    }
    let open =
        |path: &str| if path == "f" { Ok(file.into()) } else { Err(ErrorKind::NotFound.into()) };
    tilewright_fuzz::check(read_document(None, &flags, &open));
});
