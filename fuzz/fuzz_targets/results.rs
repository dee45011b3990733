//! Saved answers, shards and checkpoints, and what the commands do with them.
//!
//! The input is a puzzle, then a line `--`, then one JSON result a line.

#![no_main]

use tilewright::{Answer, Checkpoint, Count, Drawing, Options, Puzzle, Terminal};
use tilewright_fuzz::{check_printable, is_small, mutate};

const MAX_STEPS: u64 = 10_000;
const MAX_BYTES: u64 = 1 << 26;

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((puzzle, results)) = input.split_once("\n--\n") else { return };
    let shards: Vec<Count> = results.lines().flat_map(serde_json::from_str).collect();
    if let Err(error) = tilewright::merge(shards.iter().map(|shard| ("shard", shard))) {
        check_printable(error);
    }
    let Ok(puzzle) = tilewright_format::read_puzzle("puzzle", puzzle.as_bytes()) else { return };
    if !is_small(&puzzle) {
        return;
    }
    let options = Options::new().threads(1).work_limit(MAX_STEPS).memory_limit(MAX_BYTES);
    for line in results.lines() {
        if let Ok(answer) = serde_json::from_str::<Answer>(line) {
            drop(tilewright::verify_with(&puzzle, &answer, &options));
            draw(&puzzle, &answer);
            drop(tilewright::pack(&puzzle, &options.clone().first(true).start(answer)));
        }
        if let Ok(checkpoint) = serde_json::from_str::<Checkpoint>(line) {
            drop(tilewright::count(&puzzle, &options.clone().unique(true).resume(checkpoint)));
        }
    }
});

fn draw(puzzle: &Puzzle, answer: &Answer) {
    let mut drawings = vec![Drawing::of_answer(puzzle, answer)];
    drawings.extend(puzzle.picture().map(|_| Drawing::of_steps(puzzle, answer)));
    drawings.extend(answer.certificate().map(|weights| Drawing::of_weights(puzzle, weights)));
    for drawing in drawings {
        let text = drawing.text(Terminal::PLAIN) + &drawing.svg();
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
        drop((drawing.csv(), drawing.cuts_csv(), drawing.rooms(), drawing.pdf()));
    }
}
