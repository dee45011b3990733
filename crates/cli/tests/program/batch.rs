//! The lines of a batch: how they end, what may stand in them, and their `id`.

use serde_json::json;

use super::*;

const DOMINOES: &str = r#""board": "2x3", "pieces": ["I2"]"#;

fn batch(status: i32, input: impl AsRef<[u8]>) -> Vec<Value> {
    let folder = Folder::new();
    folder.write("in.jsonl", input);
    let printed = folder.exits(status, "tilewright batch in.jsonl --command count");
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_key_of_a_puzzle_is_refused_beside_it() {
    let schema = Folder::new().json("tilewright schema");
    let keys = schema["properties"].as_object().unwrap().keys().map(String::as_str);
    let keys = keys.filter(|key| !["title", "version", "$schema"].contains(key));
    let keys = Vec::from_iter(keys.chain(["wrap", "block", "square", "min-count", "obstacles"]));
    let line = |key: &&str| format!("{{\"{key}\": 1, \"puzzle\": {{{DOMINOES}}}}}\n");
    let answers = batch(2, String::from_iter(keys.iter().map(line)));
    assert_eq!(answers.len(), keys.len());
    for ((key, answer), number) in keys.iter().zip(answers).zip(1..) {
        has(answer["error"]["message"].as_str().unwrap(), &format!("`{key}` stands beside"));
        assert_eq!(answer["error"]["line"], number);
    }
}

#[test]
fn notes_beside_a_puzzle_are_passed_over() {
    let notes = r#""name": "a", "title": "b", "version": 3, "problem": 4, "expect": {"count": 3}"#;
    assert_eq!(batch(0, format!(r#"{{{notes}, "puzzle": {{{DOMINOES}}}}}"#))[0]["count"], "3");
}

#[test]
fn any_line_end_and_a_markdown_fence_are_taken() {
    for end in ["\n", "\r", "\r\n"] {
        let puzzle = format!("{{{DOMINOES}}}");
        let answers = batch(2, ["```jsonl", &puzzle, "", "oops", &puzzle, "```"].join(end));
        assert_eq!(answers.len(), 3);
        assert_eq!([&answers[0]["count"], &answers[2]["count"]], ["3", "3"]);
        assert_eq!(answers[1]["error"]["line"], 4);
    }
}

#[test]
fn a_result_or_an_error_repeats_the_id() {
    for id in [json!(7), json!("é, \"b\""), json!(null), json!({"id": [1.5, true]})] {
        let lines = [
            format!(r#"{{"id": {id}, "puzzle": {{{DOMINOES}}}}}"#),
            format!(r#"{{"id": {id} , {DOMINOES}}}"#),
            format!(r#"{{{DOMINOES}, "id": {id} }}"#),
            format!(r#"{{"board": "2x3", "id": {id}, "pieces": ["I2"]}}"#),
            format!(r#"{{"id": {id}}}"#),
            format!(r#"{{"command": "sing", "id": {id}, "puzzle": {{{DOMINOES}}}}}"#),
            format!(r#"{{"gap": 1, "id": {id}, "puzzle": {{{DOMINOES}}}}}"#),
            format!("{{{DOMINOES}}}"),
        ];
        let answers = batch(2, lines.join("\n"));
        assert!(answers[..7].iter().all(|answer| answer.get("id") == Some(&id)));
        assert!(answers[..4].iter().all(|answer| answer["count"] == "3"));
        assert!(answers[4..7].iter().all(|answer| answer["error"].is_object()));
        assert_eq!(answers[7].get("id"), None);
    }
}

#[test]
fn an_id_keeps_its_digits_and_moves_no_error() {
    let folder = Folder::new();
    folder.write("in.jsonl", format!(r#"{{"id": 123456789012345678901234567890, {DOMINOES}}}"#));
    let printed = folder.ok("tilewright batch in.jsonl --command pack | tee answer.json");
    has(&printed, r#"{"id":123456789012345678901234567890,"#);
    folder.ok("tilewright verify --board 2x3 --piece I2 answer.json");
    assert_eq!(batch(2, r#"{"id": "éé", "bored": 1}"#)[0]["error"]["column"], 14);
}

#[test]
fn a_line_overrides_the_flags_and_an_error_names_its_setting() {
    let folder = Folder::new();
    let line = |settings: &str| format!("{{{settings}, \"puzzle\": {{{DOMINOES}}}}}\n");
    let settings = [r#""unique": false"#, r#""unique": null"#, r#""seed": "one""#];
    folder.write("in.jsonl", settings.map(line).concat());
    let printed = folder.exits(2, "tilewright batch in.jsonl --command count --unique");
    let answers = Vec::from_iter(printed.lines().map(|it| it.parse::<Value>().unwrap()));
    assert_eq!([answers[0].get("unique"), answers[1].get("unique")], [None, Some(&json!("2"))]);
    has(answers[2]["error"]["message"].as_str().unwrap(), "`seed`: invalid type");
}
