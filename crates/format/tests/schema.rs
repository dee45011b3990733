//! The schema and the reader take the same keys, and each flag does what its key does.

mod common;

use common::{random, read};
use serde_json::{Value, json};
use tilewright_format::{Syntax, flagged_keys, read_puzzle, schema, write_puzzle};

/// The part of JSON Schema that ours uses. Any other keyword fails the test.
fn is_valid(value: &Value, schema: &Value, root: &Value) -> bool {
    let items = || value.as_array().into_iter().flatten();
    let entries = || value.as_object().into_iter().flatten();
    let has_type = |name: &Value| match name.as_str().unwrap() {
        "string" => value.is_string(),
        "boolean" => value.is_boolean(),
        "number" => value.is_number(),
        "integer" => value.as_f64().is_some_and(|it| it.fract() == 0.0),
        "array" => value.is_array(),
        _ => value.is_object(),
    };
    schema.as_object().unwrap().iter().all(|(keyword, rule)| match keyword.as_str() {
        "description" | "title" | "definitions" | "$schema" | "properties" => true,
        "$ref" => is_valid(value, root.pointer(&rule.as_str().unwrap()[1..]).unwrap(), root),
        "type" => rule.as_array().map_or_else(|| has_type(rule), |all| all.iter().any(has_type)),
        "enum" => rule.as_array().unwrap().contains(value),
        "anyOf" => rule.as_array().unwrap().iter().any(|it| is_valid(value, it, root)),
        "minimum" => !value.is_number() || value.as_f64() >= rule.as_f64(),
        "maximum" => value.as_f64() <= rule.as_f64(),
        "minItems" => Some(items().count() as u64) >= rule.as_u64(),
        "maxItems" => Some(items().count() as u64) <= rule.as_u64(),
        "items" => items().enumerate().all(|(at, it)| {
            is_valid(it, rule.as_array().map_or(rule, |each| &each[at % each.len()]), root)
        }),
        "additionalProperties" => entries().all(|(key, it)| match &schema["properties"][key] {
            Value::Null => rule.is_object() && is_valid(it, rule, root),
            known => is_valid(it, known, root),
        }),
        other => panic!("the test does not know `{other}`"),
    })
}

fn verdicts(puzzle: &Value, schema: &Value) -> (bool, Result<(), String>) {
    let read = read_puzzle("p.json", puzzle.to_string().as_bytes());
    (is_valid(puzzle, schema, schema), read.map(drop).map_err(|it| it.message().to_owned()))
}

#[test]
fn the_schema_takes_all_that_is_written() {
    let schema = &serde_json::from_str(&schema()).unwrap();
    for puzzle in (0..100).map(random::puzzle) {
        let text = write_puzzle(&puzzle, Some("title"), Syntax::Json);
        assert!(is_valid(&serde_json::from_str(&text).unwrap(), schema, schema), "{text}");
    }
}

/// The schema cannot see what one key means for another, so the reader may refuse more; but never for the
/// type of a number, a word or a truth value.
#[test]
fn the_schema_and_the_reader_agree_on_every_key() {
    let schema: &Value = &serde_json::from_str(&schema()).unwrap();
    let values = json!([
        0,
        1,
        -1,
        1.5,
        2.0,
        256,
        1_000_000_001u64,
        1u64 << 32,
        true,
        "any",
        "flip",
        "2x2",
        "1",
        [],
        [1],
        [0],
        [2, 2],
        [[1, 2]],
        [[0, 1]],
        [[1]],
        [[1, 2, 3, 4]],
        [[0, 0], [0, 1]],
        [[[1, 1]], [[1, 0]]],
        ["##"],
        [["#"], ["#"]],
        {}
    ]);
    let tables = [("", ""), ("/board", "/definitions/board"), ("/piece", "/definitions/piece")];
    let (mut taken, mut differences) = (0, Vec::new());
    for (table, rules) in tables {
        for key in schema.pointer(rules).unwrap()["properties"].as_object().unwrap().keys() {
            for value in values.as_array().unwrap() {
                let gives_cells = ["shape", "layers", "size", "cells"].contains(&key.as_str());
                let own = if gives_cells { json!({}) } else { json!({ "size": "2x2" }) };
                let mut puzzle = json!({ "board": own, "piece": { "name": "I1" } });
                if table != "/board" {
                    puzzle["board"] = json!("2x2");
                }
                puzzle.pointer_mut(table).unwrap()[key] = value.clone();
                match verdicts(&puzzle, schema) {
                    (false, Ok(())) => differences.push(format!("only the reader takes {puzzle}")),
                    (true, Err(cause))
                        if !value.is_array() && !value.is_string() && !value.is_object() =>
                    {
                        differences.extend(
                            cause.contains("expected").then(|| format!("{puzzle}: {cause}")),
                        )
                    }
                    (is_valid, _) => taken += usize::from(is_valid),
                }
            }
        }
    }
    assert!(differences.is_empty() && taken > 100, "{differences:#?}");
    for (piece, is_taken) in [
        (json!({ "name": "a", "shape": [[[1, 1]], [[1, 0]]] }), true),
        (json!({ "name": "I1", "group": [2, [1, 0]] }), true),
        (json!({ "name": "I1", "group": [0] }), false),
        (json!({ "name": "a", "cells": [[1]] }), false),
        (json!({ "name": "a", "cells": [[1, 2, 3, 4]] }), false),
        (json!({ "name": "a", "size": [1, 2, 3, 4] }), false),
    ] {
        let (is_valid, read) = verdicts(&json!({ "board": "2x2x2", "piece": piece }), schema);
        assert_eq!((is_valid, read.is_ok()), (is_taken, is_taken), "{piece}");
    }
}

#[test]
fn each_word_of_a_flag_does_what_it_does_in_a_file() {
    for (table, key) in flagged_keys() {
        for word in key.words() {
            let (name, rest) = (key.flag_name(), "board.size = '2x2'\npieces = ['1x1']\n");
            let file = format!("{rest}{table}{} = '{word}'", name.replace('-', "_"));
            let [by_key, by_flag] =
                [read(Some(&file), &[], ""), read(Some(rest), &[(&name, word)], "")]
                    .map(|it| it.ok().map(|it| it.into_puzzle()));
            assert_eq!(by_key, by_flag, "{file}");
        }
    }
}
