//! Every key of a puzzle, field of an answer and step of a proof is in some stored file.
//!
//! `stored.rs` opens those files, so no later release can drop or rename one of these unnoticed.

use std::collections::BTreeSet;

use tilewright::Document;

use super::*;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

/// The files of `tilewright-model` whose types make up the JSON of an answer.
const TYPES_OF_AN_ANSWER: [&str; 8] = [
    "answer/cargo.rs",
    "answer/stored.rs",
    "boxes/proof.rs",
    "certificate.rs",
    "cut.rs",
    "placement.rs",
    "proof.rs",
    "stack_proof.rs",
];

fn stored_files(extension: &str) -> Vec<Vec<u8>> {
    let entries = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let releases = entries(Path::new(CRATE).join("tests/fixtures"))
        .filter(|it| it.file_name().unwrap().to_string_lossy().starts_with("version-1"));
    let files = releases.flat_map(entries).filter(|it| it.extension().unwrap() == extension);
    files.map(|file| fs::read(file).unwrap()).collect()
}

/// The keys below a `node` of the schema, such as `piece.bonus`: those that `value` has, or else all.
fn keys(schema: &Value, node: &Value, table: &str, value: Option<&Value>) -> BTreeSet<String> {
    if let Some((_, name)) = node["$ref"].as_str().and_then(|it| it.rsplit_once('/')) {
        return keys(schema, &schema["definitions"][name], name, value);
    }
    let mut found = BTreeSet::new();
    for choice in node["anyOf"].as_array().into_iter().flatten() {
        found.extend(keys(schema, choice, table, value));
    }
    if let Some(items) = node.get("items") {
        let listed = value
            .map_or(vec![None], |value| value.as_array().into_iter().flatten().map(Some).collect());
        found.extend(listed.into_iter().flat_map(|item| keys(schema, items, table, item)));
    }
    for (key, inner) in node["properties"].as_object().into_iter().flatten() {
        if value.is_none_or(|value| value.get(key).is_some()) {
            found.insert(format!("{table}.{key}"));
            found.extend(keys(schema, inner, key, value.map(|value| &value[key])));
        }
    }
    found
}

#[test]
fn every_key_of_a_puzzle_is_in_a_stored_file() {
    let schema: Value = serde_json::from_str(&tilewright::schema()).unwrap();
    let mut missing = keys(&schema, &schema, "", None);
    assert!(missing.contains("piece.bonus") && missing.contains("obstacle.at"));
    for file in stored_files("toml") {
        let puzzle = Document::keys_of_toml(&file).unwrap().into();
        missing = &missing - &keys(&schema, &schema, "", Some(&puzzle));
    }
    assert!(missing.is_empty(), "no stored puzzle has {missing:?}");
}

/// The fields and variants of the types in a source file that are read from JSON as they are declared.
fn declared_names(source: &str) -> Vec<String> {
    let types = source.split("Deserialize)]\n").skip(1);
    let bodies = types.filter_map(|text| Some(text.split_once("\n}\n")?.0));
    let lines = bodies.filter(|body| !body.contains("serde(try_from")).flat_map(str::lines);
    let members = lines.filter(|line| line.starts_with("    ")).map(str::trim);
    let names = members.filter_map(|member| {
        let name = member.trim_start_matches("pub ").split([':', '(', ',', ' ']).next()?;
        name.starts_with(char::is_alphabetic).then(|| name.to_owned())
    });
    names.collect()
}

/// Adds the fields below `value`, and in upper case the variants of its proofs, as Rust names them.
fn add_used_names(value: &Value, in_proof: bool, used: &mut BTreeSet<String>) {
    let variant = |name: &str| name[..1].to_uppercase() + &name[1..];
    match value {
        Value::String(name) if in_proof => used.extend([variant(name)]),
        Value::Array(items) => items.iter().for_each(|it| add_used_names(it, in_proof, used)),
        Value::Object(fields) => {
            for (name, inner) in fields {
                used.insert(name.clone());
                used.extend((in_proof && fields.len() == 1).then(|| variant(name)));
                add_used_names(inner, in_proof || name == "proof", used);
            }
        }
        _ => {}
    }
}

#[test]
fn every_field_of_an_answer_and_step_of_a_proof_is_in_a_stored_file() {
    let source = |file| fs::read_to_string(format!("{CRATE}/../model/src/{file}")).unwrap();
    let declared =
        BTreeSet::from_iter(TYPES_OF_AN_ANSWER.iter().flat_map(|it| declared_names(&source(it))));
    assert!(["Joint", "Skyline", "left_out", "earns"].iter().all(|&it| declared.contains(it)));
    // These two are never read back.
    let mut used = BTreeSet::from(["stats", "others"].map(str::to_owned));
    for file in stored_files("json") {
        add_used_names(&serde_json::from_slice(&file).unwrap(), false, &mut used);
    }
    let missing = &declared - &used;
    assert!(missing.is_empty(), "no stored answer has {missing:?}");
}
