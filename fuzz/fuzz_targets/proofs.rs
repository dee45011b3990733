//! Certificates: none may crash the verifier, or rule out an answer that exists.
//!
//! The input is a puzzle, then a line `--`, then an answer in JSON.

#![no_main]

use tilewright::{Answer, Command, Options, Puzzle, Status};
use tilewright_fuzz::check_printable;

/// More cells would only slow the fuzzer. Boxes that list no cells may be of any size.
const MAX_CELLS: usize = 100;
const MAX_STEPS: u64 = 200_000;
const MAX_BYTES: u64 = 1 << 26;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((puzzle, answer)) = input.split_once("\n--\n") else { return };
    let Ok(answer) = serde_json::from_str::<Answer>(answer) else { return };
    let Ok(puzzle) = tilewright_format::read_puzzle("puzzle", puzzle.as_bytes()) else { return };
    if puzzle.lists_cells() && puzzle.board().volume() > MAX_CELLS {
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
        // The solver is asked the puzzle's own question, whatever the answer says that it is.
    let Ok(found) = solver(&puzzle, &answer)(&puzzle, &options.clone().solutions(2)) else { return };
    if found.placements().is_empty() {
        return;
    }
    let maximizes = found.command() == Some(Command::Pack);
    let beats = |claim: Option<u64>| {
        claim.zip(found.value()).is_some_and(|(claim, own)| if maximizes { own > claim } else { own < claim })
    };
    assert!(!beats(verdict.certified_bound()));
    if verdict.is_proved() {
        assert_ne!(answer.status(), Status::Impossible);
        assert!(!beats(answer.bound()));
        assert!(answer.status() != Status::Optimal || !beats(answer.value()));
        let volume = |answer: &Answer| answer.size().map(|size| size.iter().product::<usize>());
        assert!(volume(&answer) <= volume(&found));
        let is_alone = answer.exhaustive() == Some(true) && answer.alternatives().is_empty();
        assert!(!is_alone || found.alternatives().is_empty());
    }
});

fn solver(puzzle: &Puzzle, answer: &Answer) -> fn(&Puzzle, &Options) -> Result<Answer, tilewright::Error> {
    let is_a_packing = answer.command() == Some(Command::Pack)
        || answer.command().is_none() && matches!(answer.status(), Status::Optimal | Status::Feasible);
    match (puzzle.picture(), puzzle.fit()) {
        (Some(_), _) => tilewright::stack,
        (_, Some(_)) => tilewright::fit,
        _ if is_a_packing && puzzle.minimize().is_none() => tilewright::pack,
        _ => tilewright::tile,
    }
}
