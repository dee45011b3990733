//! The settings of a line of a batch. Its puzzle is a file like any other.

#![no_main]

use tilewright::{Options, Reader};
use tilewright_service::{Question, Settings};

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    let Ok(settings) = serde_json::from_slice::<Settings>(line) else { return };
    let options = settings.apply(Options::new()).threads(1).work_limit(10_000);
    let reader = Reader::new().flag("board", "3x4").flag("piece", "L3");
    let puzzle = reader.read_flags().expect("this is a puzzle").into_puzzle();
    for question in [Question::Pack, Question::Count] {
        question.ask(&puzzle, &options).err().into_iter().for_each(tilewright_fuzz::check_printable);
    }
});
