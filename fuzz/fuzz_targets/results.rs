//! Saved answers, shards and checkpoints, and what the commands do with them.
//!
//! The input is a puzzle, then a line `--`, then one JSON result a line.

#![no_main]

use tilewright::{Answer, Checkpoint, Count, Options, Puzzle};
use tilewright_fuzz::check_printable;
use tilewright_render::{self as render, Terminal};

/// Larger puzzles would only slow the fuzzer.
const MAX_CELLS: usize = 100;
const MAX_STEPS: u64 = 10_000;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((puzzle, results)) = input.split_once("\n--\n") else { return };
    let shards: Vec<Count> = results.lines().flat_map(serde_json::from_str).collect();
    if let Err(error) = tilewright::merge(shards.iter().map(|shard| ("shard", shard))) {
        check_printable(error);
    }
    let Ok(puzzle) = tilewright_format::read_puzzle("puzzle", puzzle.as_bytes()) else { return };
    if puzzle.board().volume() > MAX_CELLS {
        return;
    }
    let options = Options::new().threads(1).work_limit(MAX_STEPS);
    for line in results.lines() {
        if let Ok(answer) = serde_json::from_str::<Answer>(line) {
            verify_and_draw(&puzzle, &answer);
            drop(tilewright::pack(&puzzle, &options.clone().first(true).start(answer)));
        }
        if let Ok(checkpoint) = serde_json::from_str::<Checkpoint>(line) {
            drop(tilewright::count(&puzzle, &options.clone().unique(true).resume(checkpoint)));
        }
    }
});

fn verify_and_draw(puzzle: &Puzzle, answer: &Answer) {
    drop(tilewright::verify(puzzle, answer));
    let mut drawings = vec![render::text(puzzle, answer, Terminal::PLAIN)];
    drawings.push(render::svg(puzzle, answer));
    if puzzle.picture().is_some() {
        drawings.push(render::steps_text(puzzle, answer, Terminal::PLAIN));
    }
    if let Some(certificate) = answer.certificate() {
        drawings.push(render::weights_text(puzzle, certificate, Terminal::PLAIN));
        drawings.push(render::weights_svg(puzzle, certificate));
    }
    assert!(!drawings.concat().contains(|c: char| c.is_control() && c != '\n'));
}
