//! A table of parts: CSV, rows pasted from a spreadsheet, or an xlsx workbook.

#![no_main]

use serde_json::json;
use tilewright::{Document, Reader};
use tilewright_fuzz::{check, check_printable};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The page turns the table into keys, and sends those back as a puzzle.
    let keys = Document::keys_of_parts("parts", bytes);
    let has_height = keys.as_ref().is_ok_and(|keys| keys["has_height"] == true);
    let board = if has_height { "1200x800x1000mm" } else { "2440x1220mm" };
    let pasted = keys.map_err(check_printable).ok().and_then(|keys| {
        let puzzle = json!({ "board": { "size": board }, "piece": keys["parts"] });
        Reader::new().read("page", puzzle.to_string()).map_err(check_printable).ok()
    });

    let file = bytes.to_vec();
    let reader = Reader::new().files(move |_| Ok(file.clone()));
    let flagged = reader.flag("board", board).flag("parts", "parts").read_flags();
    if let (Some(pasted), Ok(flagged)) = (&pasted, &flagged) {
        assert_eq!(pasted.puzzle(), flagged.puzzle(), "the page and --parts must read alike");
    }
    check(flagged);
});
