use super::*;

/// A folder with the files that format version 1 wrote. They must open for good.
fn with_fixtures() -> Folder {
    let folder = Folder::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-1");
    for name in ["puzzle.toml", "answer.json", "colouring.json"] {
        folder.write(name, fs::read(fixtures.join(name)).unwrap());
    }
    folder
}

fn damage(folder: &Folder, change: impl FnOnce(&mut Value)) {
    let mut answer = serde_json::from_slice(&folder.read("answer.json")).unwrap();
    change(&mut answer);
    folder.write("damaged.json", answer.to_string());
}

#[test]
fn answers_and_certificates_of_version_1_still_prove_their_claims() {
    let folder = with_fixtures();
    has(&folder.ok("tilewright verify puzzle.toml answer.json"), "1 alternative");
    let verdict = folder.json("tilewright verify puzzle.toml answer.json --json");
    assert_eq!((&verdict["accepted"], &verdict["proved"]), (&true.into(), &false.into()));
    assert_eq!(verdict["certified_bound"], 20);
    let chessboard =
        "tilewright examples mutilated-chessboard | tilewright verify - colouring.json";
    has(&folder.ok(chessboard), "Impossible by certificate");
}

#[test]
fn a_rejection_is_status_1_and_names_the_piece() {
    let folder = with_fixtures();
    damage(&folder, |answer| answer["placements"][1] = answer["placements"][0].clone());
    has(&folder.exits(1, "tilewright verify puzzle.toml damaged.json"), "Rejected: placement 2 (");
    has(
        &folder.exits(1, "tilewright verify puzzle.toml damaged.json --json"),
        "\"accepted\":false",
    );
    has(&folder.run("tilewright draw puzzle.toml damaged.json").stderr, "overlaps");

    damage(&folder, |answer| answer["certificate"]["scale"] = i64::MAX.into());
    has(&folder.exits(1, "tilewright verify puzzle.toml damaged.json"), "certificate is wrong");
}

#[test]
fn an_unreadable_answer_is_bad_input() {
    let folder = with_fixtures();
    damage(&folder, |answer| answer["version"] = 2.into());
    folder.refuses("tilewright verify puzzle.toml damaged.json", "from a later tilewright");
    folder
        .refuses("head -c 90 answer.json | tilewright verify puzzle.toml -", "standard input:1:90");
    folder.refuses("cat answer.json answer.json | tilewright verify puzzle.toml -", "JSON Lines");
    let count = "tilewright count --board 2x2 --piece 1x2 --json";
    folder.refuses(&format!("{count} | tilewright verify puzzle.toml -"), "it is a count");
    folder.refuses("tilewright verify puzzle.toml", "then the answer");
    folder.refuses("tilewright verify - - <puzzle.toml", "`-` is given twice");
}

#[test]
fn an_answer_saved_by_a_windows_shell_is_read() {
    let folder = with_fixtures();
    let text = format!("\u{feff}{}\r\n", String::from_utf8(folder.read("answer.json")).unwrap());
    folder.write("wide.json", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.ok("tilewright verify puzzle.toml wide.json");
}

#[test]
fn flags_may_stand_between_the_puzzle_and_the_answer() {
    let folder = Folder::new();
    folder.write("room", "...\n..#\n");
    folder.ok("tilewright pack room --piece L3 -o answer.json");
    has(&folder.ok("tilewright verify room --piece L3 answer.json"), "Legal");
    has(&folder.ok("tilewright draw room --piece L3 answer.json"), "1 piece");
    folder.refuses("tilewright verify --board room --piece L3", "give both");
}

#[test]
fn a_limit_leaves_a_certificate_unchecked() {
    let (folder, puzzle) = (Folder::new(), "--board 100x100 --piece V5");
    let answer = r#"{"command": "pack", "status": "unknown", "placements": [], "proof": "sum"}"#;
    folder.write("answer.json", answer);
    let verify = format!("tilewright verify {puzzle} answer.json");
    assert_eq!(folder.json(&format!("{verify} --json"))["certified_bound"], 4 * 98 * 98);
    for (flag, limit) in [("--time-limit 0", "time"), ("--memory-limit 1M", "memory")] {
        has(&folder.exits(3, &format!("{verify} {flag}")), "The certificate is not checked");
        let verdict = folder.exits(3, &format!("{verify} {flag} --json"));
        let verdict: Value = serde_json::from_str(&verdict).unwrap();
        assert_eq!((&verdict["proved"], &verdict["stopped_by"]), (&false.into(), &limit.into()));
    }
}

#[test]
fn a_step_that_veripb_cannot_have_is_named() {
    let (folder, puzzle) = (Folder::new(), "--board 10x10 --piece T4");
    folder.ok(&format!("tilewright tile {puzzle} --certificate -o answer.json"));
    let run = folder.run(&format!("tilewright verify {puzzle} answer.json --veripb proof.pbp"));
    has(&run.stdout, "Impossible by certificate");
    has(&run.stderr, "cannot be translated");
    assert_eq!((run.status, folder.files()), (Some(2), vec!["answer.json".to_owned()]));
}

#[test]
fn a_certificate_that_no_output_would_hold_is_warned_of() {
    let folder = Folder::new();
    for line in [
        "tilewright pack --board 3x3 --piece I2",
        "tilewright tile --board 3x3 --piece I2",
        "tilewright fit --piece L3",
        "tilewright examples sheets | tilewright stack -",
    ] {
        has(&folder.run(&format!("{line} --certificate")).stderr, "add --json");
        assert_eq!(folder.run(&format!("{line} --certificate -o answer.json")).stderr, "");
    }
}

#[test]
fn no_false_claim_is_called_proved() {
    let (folder, from) =
        (Folder::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/false-proofs"));
    folder.ok(&format!("cp '{from}'/* ."));
    for (name, cause) in [
        ("sat", "past the limit"),
        ("fit-huge", "past the limit"),
        ("fit-exact", "is used 0 times"),
        ("fit-box", "mirror image"),
        ("fit-kind", "impossible only if"),
    ] {
        let run = folder.run(&format!("tilewright verify --json {name}.toml {name}.json"));
        let verdict: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
        assert_ne!(verdict["proved"], true, "{name}");
        assert_eq!(run.status, Some(1), "{name}");
        has(&run.stdout, cause);
    }
    let verdict = folder.json("tilewright verify --json volume-overflow.toml volume-overflow.json");
    assert_eq!(verdict["proved"], false);
    let verdict = folder.json("tilewright verify --json --piece L3 --square fit-exhaustive.json");
    assert_eq!(verdict["proved"], false);
    has(verdict["message"].as_str().unwrap(), "no other tiling exists");

    folder.ok("tilewright pack engine-panic.json --certificate -o huge.json");
    assert_eq!(folder.json("tilewright verify --json engine-panic.json huge.json")["proved"], true);
}

#[test]
fn an_answer_for_a_square_does_not_prove_the_least_rectangle() {
    let folder = Folder::new();
    folder.ok("tilewright fit --piece I3 --square --certificate -o square.json");
    assert_eq!(
        folder.json("tilewright verify --json --piece I3 --square square.json")["proved"],
        true
    );
    let verdict = folder.json("tilewright verify --json --piece I3 square.json");
    assert_eq!(verdict["proved"], false);
    has(verdict["message"].as_str().unwrap(), "another question");
}
