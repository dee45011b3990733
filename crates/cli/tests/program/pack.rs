use serde_json::json;

use super::*;

#[test]
fn the_json_answer_has_the_promised_fields() {
    let answer = Folder::new().json("tilewright pack --board '#../#.#' --piece L3 --json");
    let placements = json!([{"piece": "L3", "cells": [[0, 1], [0, 2], [1, 1]]}]);
    let expected = json!({
        "version": 1, "command": "pack", "status": "optimal", "value": 1, "bound": 1,
        "placements": placements,
    });
    assert_eq!(answer, expected);
}

#[test]
fn a_person_is_told_the_result_and_what_was_assumed() {
    let folder = Folder::new();
    let text = folder.ok("tilewright pack --board 5x5 --piece T4");
    has(&text, "\n5 pieces, optimal; 5 cells empty\n");
    has(&text, "Assumed: any number of copies; pieces turn but never flip.\n");
    let text = folder.ok("tilewright pack --board 2x5 --piece 2x2:3 --piece 1x2:1 --maximize area");
    has(&text, "3 pieces covering 10 cells, optimal; 0 cells empty");
    has(&text, "Used: 2x2 (2), 1x2. Left over: 2x2.");
}

#[test]
fn each_flag_changes_the_question_for_pack_and_verify_alike() {
    let folder = Folder::new();
    folder.write("bits.txt", "0010\n0000\n");
    for (flags, value) in [
        ("--board 3x3 --piece 1x2", 4),
        ("--board 3x3 --piece 1x2 --orient fixed", 3),
        ("--board 3x3 --piece 1x2:2", 2),
        ("--board 3x3 --piece 1x2 --count 1", 1),
        ("--board 3x3 --piece 1x2 --maximize area", 8),
        ("--board 3x3 --piece 1x2 --block 0,1", 3),
        ("--board 3x3 --piece 1x2 --spacing corner", 2),
        ("--board 3x3 --piece 1x2 --symmetry mirror", 3),
        ("--board 1x4 --piece 1x2 --pin 1x2:0,1/0,2", 1),
        ("--board bits.txt --piece 1x2 --free 0 --solid 1", 3),
        ("--board 3x3x3 --piece 1x2x2", 6),
    ] {
        let answer = folder.json(&format!("tilewright pack {flags} --json -o answer.json"));
        assert_eq!(
            (&answer["status"], &answer["value"]),
            (&json!("optimal"), &json!(value)),
            "{flags}"
        );
        folder.ok(&format!("tilewright verify {flags} answer.json"));
        let exported = format!("tilewright export {flags} --to toml | tilewright pack - --json");
        assert_eq!(folder.json(&exported)["value"], value, "{flags}");
    }
}

#[test]
fn impossible_is_an_answer_with_a_reason() {
    let answer = Folder::new().json("tilewright pack --board 3x3 --piece 2x2:2-3 --json");
    assert_eq!(answer["status"], "impossible");
    assert!(answer["reason"].as_str().is_some_and(|reason| !reason.is_empty()));
}

#[test]
fn several_solutions_are_given_and_a_shortfall_is_told() {
    let folder = Folder::new();
    let run = folder.run("tilewright pack --board 2x3 --piece 1x2 --solutions 5 -o all.json");
    has(&run.stdout, "Alternative 2:");
    has(&run.stderr, "found 3 of the 5");
    has(&folder.ok("tilewright verify --board 2x3 --piece 1x2 all.json"), "2 alternatives");
}

#[test]
fn a_saved_packing_is_a_floor_even_when_no_work_is_allowed() {
    let folder = Folder::new();
    folder.ok("tilewright pack --board 9x9 --piece T4 -o best.json");
    let again = "--start best.json --work-limit 0 --json";
    assert_eq!(
        folder.json(&format!("tilewright pack --board 9x9 --piece T4 {again}"))["value"],
        19
    );
    folder.refuses(&format!("tilewright pack --board 8x8 --piece T4 {again}"), "outside the board");
}

#[test]
fn bad_usage_names_its_cause() {
    let folder = Folder::new();
    folder.write("ragged.toml", "[board]\nshape = '''\n...\n..\n'''\n[[piece]]\nname = 'L3'\n");
    folder.refuses("tilewright pack ragged.toml", "ragged.toml:4");
    folder.refuses("tilewright pack absent.toml", "cannot read absent.toml");
    folder.refuses("tilewright pack", "--board 13x13 --piece T4");
    folder.refuses("tilewright pack --board 999999x999999 --piece T4", "4 million cells");
    folder.refuses("tilewright pieces Q9", "\"Q9\" is no built-in piece");
    folder.refuses("tilewright export --board 4x4 --piece T4", "choose a format");
    for (flag, cause) in [
        ("--time-limit -1", "give seconds"),
        ("--threads 0", "--threads"),
        ("--memory-limit 200", "200M"),
        ("--solutions 0", "--solutions"),
        ("--symmetry diagonal", "half-turn"),
        ("--block 9,9", "outside"),
    ] {
        folder.refuses(&format!("tilewright pack --board 4x4 --piece T4 {flag}"), cause);
    }
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let folder = Folder::new();
    let is_colored = |env: &str| {
        folder.ok(&format!("{env} tilewright pack --board 4x4 --piece T4")).contains('\u{1b}')
    };
    assert!(!is_colored(""));
    assert!(is_colored("CLICOLOR_FORCE=1"));
    assert!(!is_colored("CLICOLOR_FORCE=1 NO_COLOR=1"));
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let folder = Folder::new();
    let pieces = json!([{"name": "\u{1b}[2J", "shape": "##", "count": 1}, {"name": "L3"}]);
    folder.write("odd.json", json!({"board": {"size": "2x4"}, "piece": pieces}).to_string());
    for line in [
        "tilewright pack odd.json -o answer.json",
        "tilewright verify odd.json --block 0,0 --block 0,1 --block 0,2 --block 0,3 answer.json",
        "tilewright pack odd.json --board 1x1 --min-count 1",
        "tilewright pack $'\\e[2J'",
    ] {
        let run = folder.run(line);
        let shown = run.stdout + &run.stderr;
        assert!(!shown.is_empty() && !shown.contains('\u{1b}'), "{line}: {shown:?}");
    }
}

#[test]
fn a_piece_without_a_count_is_named_among_the_assumptions() {
    let answer = Folder::new().ok("tilewright pack --board 4x4 --piece T4:1 --piece L3");
    has(&answer, "Assumed: any number of copies of L3;");
}

#[test]
fn a_load_is_a_table_from_the_bottom_up_in_which_names_stay_text() {
    let folder = Folder::new();
    let piece = r#"{"name": "=A1,\"x\"", "size": "100x50x25cm", "orient": "fixed"}"#;
    folder.write(
        "load.json",
        format!(r#"{{"board": {{"size": "1x0.5x0.5m"}}, "piece": [{piece}]}}"#),
    );
    let printed = folder.ok("tilewright pack load.json -o load.csv -o load.svg");
    has(&printed, "box 2, at height 0.25 m");
    has(&printed, "each box rests on at least 75% of its base");
    has(&String::from_utf8(folder.read("load.svg")).unwrap(), ">1x0.5x0.5 m<");
    let rows = [
        "number,piece,row,column,layer,rows,columns,layers,unit",
        r#"1,"'=A1,""x""",0,0,0,1,0.5,0.25,m"#,
        r#"2,"'=A1,""x""",0,0,0.25,1,0.5,0.25,m"#,
    ];
    assert_eq!(String::from_utf8(folder.read("load.csv")).unwrap(), rows.join("\r\n") + "\r\n");
}

#[test]
fn the_assumed_spacing_fits_the_grid() {
    let folder = Folder::new();
    has(&folder.ok("tilewright examples hex-towns | tilewright pack -"), "pieces never touch");
    has(&folder.ok("tilewright pack --board 3x3 --piece 1x1 --spacing edge"), "at corners only");
}

#[test]
fn stats_account_for_the_work_and_leave_the_answer_as_it_is() {
    let (folder, puzzle) = (Folder::new(), "--board 13x13 --piece T4");
    let line = format!("tilewright pack {puzzle} --threads 1 --json");
    let run = folder.run(&format!("{line} --stats -o answer.json"));
    has(&run.stderr, "bound gain");
    has(&run.stderr, "sweep");
    let mut answer: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let stats = answer.as_object_mut().unwrap().remove("stats").unwrap();
    let gains = stats.as_array().unwrap().iter().map(|it| it["value_gain"].as_u64().unwrap());
    assert_eq!(gains.sum::<u64>(), 41);
    assert_eq!(answer, serde_json::from_str::<serde_json::Value>(&folder.ok(&line)).unwrap());
    assert!(!folder.ok(&format!("tilewright verify {puzzle} answer.json")).contains("stats"));
}
