//! Errors as JSON, and warnings of what an answer does not mean.

use super::*;

#[test]
fn under_json_an_error_is_also_printed_as_json() {
    let folder = Folder::new();
    folder.write("p.toml", "set = 'soma'\nboard.size = 6");
    let error = |line: &str| {
        let run = folder.run(&format!("tilewright {line} --json"));
        let error = serde_json::from_str::<Value>(&run.stdout).unwrap()["error"].clone();
        assert_eq!(run.status, Some(2));
        has(&run.stderr, error["message"].as_str().unwrap());
        error
    };
    let placed = error("pack p.toml");
    assert_eq!([&placed["line"], &placed["column"]], [2, 14]);
    assert_eq!([&placed["kind"], &placed["input"]], ["input", "p.toml"]);
    for (line, kind) in [
        ("tile missing.toml", "io"),
        ("count --no-such-flag", "input"),
        ("count --board 4x4 --piece T4 --minimize pieces", "puzzle"),
        ("merge p.toml", "saved"),
    ] {
        assert_eq!(error(line)["kind"], kind, "{line}");
    }
}

#[test]
fn a_rule_without_effect_gets_a_warning() {
    for (line, expected) in [
        ("pack --board '??./...' --piece I2", "`cover`"),
        ("pack --board 2x2 --piece I2 --max-holes 0", "`max_holes` is ignored"),
        ("tile --board 2x2 --piece I2 --maximize area", "`maximize` is ignored"),
        ("count --board 2x2 --piece I2 --maximize area", "`maximize` is ignored"),
    ] {
        let run = Folder::new().run(&format!("tilewright {line}"));
        assert_eq!(run.status, Some(0));
        has(&run.stderr, expected);
    }
}

#[test]
fn a_3d_answer_does_not_claim_that_it_can_be_assembled() {
    has(&Folder::new().ok("tilewright tile --board 2x2x2 --piece I2"), "Not examined: whether");
}

#[test]
fn a_list_says_whether_it_is_whole() {
    let folder = Folder::new();
    let flags = "--board 8x8 --piece I2";
    let cut = folder.ok(&format!("tilewright tile {flags} --all --json --work-limit 30000"));
    let lines: Vec<Value> = cut.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let (last, tilings) = lines.split_last().unwrap();
    assert_eq!([&last["status"], &last["stopped_by"]], ["solved", "work"]);
    assert!(!tilings.is_empty() && tilings.iter().all(|line| line["status"] == "solved"));
    let few = folder.run("tilewright pack --board 2x2 --piece I2 --solutions 9 --json");
    has(&few.stdout, r#""exhaustive":true"#);
    has(&few.stderr, "found 2 of the 9 packings asked for, and there are no more");
}
