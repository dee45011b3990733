//! Certificates: none may crash the verifier, or rule out an answer that exists.
//!
//! The input is a puzzle, then a line `--`, then an answer in JSON.

#![no_main]

use tilewright::{Answer, Command, Options, Status};
use tilewright_fuzz::check_printable;

/// Larger puzzles would only slow the fuzzer.
const MAX_CELLS: usize = 100;
const MAX_STEPS: u64 = 200_000;
const MAX_BYTES: u64 = 1 << 26;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((puzzle, answer)) = input.split_once("\n--\n") else { return };
    let Ok(answer) = serde_json::from_str::<Answer>(answer) else { return };
    let Ok(puzzle) = tilewright_format::read_puzzle("puzzle", puzzle.as_bytes()) else { return };
    if puzzle.board().volume() > MAX_CELLS {
        return;
    }
    let options = Options::new().threads(1).work_limit(MAX_STEPS).memory_limit(MAX_BYTES);
    let verdict = match tilewright::verify_with(&puzzle, &answer, &options) {
        Ok(verdict) => verdict,
        Err(rejection) => return check_printable(rejection),
    };
    if let Err(error) = tilewright::veripb_proof(&puzzle, &answer, &options) {
        check_printable(error);
    }
    let found = match answer.command() {
        Some(Command::Pack) => tilewright::pack(&puzzle, &options),
        Some(Command::Tile) => tilewright::tile(&puzzle, &options),
        _ => return,
    };
    let Ok(found) = found else { return };
    let exists = !matches!(found.status(), Status::Impossible | Status::Unknown);
    assert!(!(exists && answer.status() == Status::Impossible && verdict.is_proved()));
    assert!(verdict.certified_bound().is_none_or(|bound| found.value() <= Some(bound)));
});
