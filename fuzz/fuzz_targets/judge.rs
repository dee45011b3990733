//! The inputs of the online judges, and lists of sheets.

#![no_main]

use tilewright::{Piece, Shape};
use tilewright_format::{
    boardcover_cases, boardcover2_cases, decode, read_sheets, region_cases, uva12113_cases,
};
use tilewright_fuzz::check_printable;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(input) = decode("input", bytes) else { return };
    let cases = boardcover_cases(&input).chain(boardcover2_cases(&input));
    cases.filter_map(Result::err).for_each(check_printable);
    match region_cases(&input) {
        Ok(cases) => cases.take(8).filter_map(Result::err).for_each(check_printable),
        Err(error) => check_printable(error),
    }
    for case in uva12113_cases(&input) {
        case.map_or_else(check_printable, |case| case.stray.into_iter().for_each(check_printable));
    }
    let sheet = Piece::new("L", Shape::from_rows(&["#.", "##"]).expect("this is a piece"));
    read_sheets(&input, &[sheet]).err().into_iter().for_each(check_printable);
});
