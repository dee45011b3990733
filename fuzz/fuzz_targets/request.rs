//! The settings of a line of a batch, and the same values as flags take them.
//!
//! The line's puzzle is a file like any other, so the target `file` covers it.

#![no_main]

use serde_json::{Map, Value};
use tilewright::{Options, Reader};
use tilewright_service::quantities::{byte_size, shard, time_limit};
use tilewright_service::{Question, Request, Settings};

libfuzzer_sys::fuzz_target!(|line: &str| {
    read_as_flag(line);
    let Ok(fields) = serde_json::from_str::<Map<String, Value>>(line) else { return };
    let mut settings = Settings::default();
    if fields.iter().any(|(name, value)| settings.set(name, &value.to_string()).is_err()) {
        return;
    }
    (settings.threads, settings.work_limit) = (Some(1), Some(10_000));
    let reader = Reader::new().flag("board", "3x4").flag("piece", "L3");
    let puzzle = &reader.read_flags().expect("this is a puzzle").into_puzzle();
    for question in [Question::Pack, Question::Tile, Question::Count] {
        let (settings, options) = (settings.clone(), Options::new());
        let reply = Request { question, puzzle, settings, options, warn: &|_| () }.ask();
        reply.err().into_iter().for_each(tilewright_fuzz::check_printable);
    }
});

fn read_as_flag(text: &str) {
    if let Ok(limit) = time_limit(text) {
        assert_eq!(limit.0.is_none(), text == "none");
    }
    if let Ok(bytes) = byte_size(text) {
        assert!(bytes >= 1 << 20);
    }
    if let Ok((index, of)) = shard(text) {
        assert!((1..=of).contains(&index));
    }
}
