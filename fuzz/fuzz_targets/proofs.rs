//! Certificates: none may crash the verifier, or rule out an answer that exists.
//!
//! The input is a puzzle, then a line `--`, then an answer in JSON.

#![no_main]

use serde_json::{Value, json};
use tilewright::{Answer, Command, Error, Options, Puzzle, Status, Verdict};
use tilewright_fuzz::{check_printable, is_small, mutate};

const MAX_CHECKING_STEPS: u64 = 500_000;
const MAX_SOLVING_STEPS: u64 = 50_000;
const MAX_BYTES: u64 = 1 << 26;

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((puzzle, answer)) = input.split_once("\n--\n") else { return };
    let Ok(answer @ Value::Object(_)) = serde_json::from_str(answer) else { return };
    let Ok(puzzle) = tilewright_format::read_puzzle("puzzle", puzzle.as_bytes()) else { return };
    if !is_small(&puzzle) {
        return;
    }
    // Most changes to the puzzle make the placements illegal, so the proof is also tried without them.
    let without_layout = |status| {
        let kept = ["command", "fit", "unit", "symmetry", "ruled_out", "certificate", "proof"];
        let mut claim = answer.clone();
        claim.as_object_mut().expect("it is an object").retain(|key, _| kept.contains(&&**key));
        claim["status"] = json!(status);
        claim
    };
    let claims = [without_layout("unknown"), without_layout("impossible"), answer.clone()];
    let options = Options::new().threads(1).memory_limit(MAX_BYTES);
    let checking = options.clone().work_limit(MAX_CHECKING_STEPS);
    let mut found = None;
    for claim in claims.into_iter().flat_map(serde_json::from_value::<Answer>) {
        let verdict = tilewright::verify_with(&puzzle, &claim, &checking);
        let Ok(verdict) = verdict.map_err(check_printable) else { continue };
        if !verdict.is_proved() && verdict.certified_bound().is_none() {
            continue;
        }
        if let Err(error) = tilewright::veripb_proof(&puzzle, &claim, &checking) {
            check_printable(error);
        }
        let command = command_of(&puzzle, &claim);
        if found.as_ref().is_none_or(|(asked, _)| *asked != command) {
            found = Some((command, solve(&puzzle, command, &options)));
        }
        if let Some((_, Ok(found))) = &found {
            assert_not_refuted(&claim, &verdict, found);
        }
    }
});

/// The puzzle's own question comes first, whatever the answer says that it is.
fn command_of(puzzle: &Puzzle, answer: &Answer) -> Command {
    let has_value = matches!(answer.status(), Status::Optimal | Status::Feasible);
    match answer.command() {
        _ if puzzle.picture().is_some() => Command::Stack,
        _ if puzzle.fit().is_some() => Command::Fit,
        _ if puzzle.minimize().is_some() => Command::Tile,
        Some(command @ (Command::Pack | Command::Fit)) => command,
        None if has_value => Command::Pack,
        _ => Command::Tile,
    }
}

fn solve(puzzle: &Puzzle, command: Command, options: &Options) -> Result<Answer, Error> {
    let solver = match command {
        Command::Stack => tilewright::stack,
        Command::Fit => tilewright::fit,
        Command::Pack => tilewright::pack,
        _ => tilewright::tile,
    };
    let options = options.clone().work_limit(MAX_SOLVING_STEPS);
    // Several boards refuse to list more than one answer.
    let outcome =
        solver(puzzle, &options.clone().solutions(2)).or_else(|_| solver(puzzle, &options));
    // The library tests each layout, and reports an illegal one in this way.
    assert!(!outcome.as_ref().is_err_and(|it| it.kind() == tilewright::ErrorKind::Internal));
    outcome
}

fn assert_not_refuted(claim: &Answer, verdict: &Verdict, found: &Answer) {
    if found.placements().is_empty() {
        return;
    }
    let maximizes = found.command() == Some(Command::Pack);
    let beats = |claimed: Option<u64>| {
        let values = claimed.zip(found.value());
        values.is_some_and(|(claimed, own)| if maximizes { own > claimed } else { own < claimed })
    };
    assert!(!beats(verdict.certified_bound()));
    if verdict.is_proved() {
        assert_ne!(claim.status(), Status::Impossible);
        assert!(!beats(claim.bound()));
        assert!(claim.status() != Status::Optimal || !beats(claim.value()));
        if claim.bound().is_none() {
            let volume = |answer: &Answer| answer.size().map(|size| size.iter().product::<usize>());
            assert!(volume(claim) <= volume(found));
        }
        let is_alone = claim.exhaustive() == Some(true) && claim.alternatives().is_empty();
        assert!(!is_alone || found.alternatives().is_empty());
    }
}
