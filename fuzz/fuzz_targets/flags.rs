//! The flags, and the drawings of boards, pieces and sets that they name.
//!
//! The input has a line for each flag, then a line `--`, then the text of a file named `f`.

#![no_main]

use std::io::ErrorKind;

use tilewright::Reader;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (lines, file) = input.split_once("\n--\n").unwrap_or((input, ""));
    let file = file.as_bytes().to_vec();
    let reader = Reader::new().files(move |path| match path {
        "f" => Ok(file.clone()),
        _ => Err(ErrorKind::NotFound.into()),
    });
    let flags = lines.lines().filter_map(|line| line.split_once(' '));
    let flags = flags.filter(|(flag, _)| flag.len() < 20);
    let reader = flags.fold(reader, |reader, (flag, value)| reader.flag(flag, value));
    tilewright_fuzz::check(reader.read_flags());
});
