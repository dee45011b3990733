//! Batches, the schema, and puzzles as other programs hold them.

use super::*;

fn lines(printed: &[u8]) -> Vec<serde_json::Value> {
    serde_json::Deserializer::from_slice(printed).into_iter().map(Result::unwrap).collect()
}

#[test]
fn a_batch_answers_each_line_in_order_past_bad_ones() {
    let folder = Folder::new();
    let puzzle = |n| format!(r#"{{"board": "2x{n}", "pieces": ["I2"]}}"#);
    let mut text = String::from_iter((1..=80).rev().map(|n| puzzle(n) + "\r\n"));
    text += "\n{oops\n{\"puzzle\": {\"bored\": 1}}\n[1]\n";
    text +=
        &format!(r#"{{"id": 7, "command": "pack", "time_limit": null, "puzzle": {}}}"#, puzzle(3));
    let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    for contents in [text.clone().into_bytes(), format!("\u{feff}{text}").into_bytes(), wide] {
        let path = folder.0.join("in.jsonl");
        fs::write(&path, contents).unwrap();
        let output = Command::new(PROGRAM)
            .args(["batch", "--command=count", "--threads=3"])
            .arg(path)
            .output()
            .unwrap();
        let answers = lines(&output.stdout);
        assert_eq!((output.status.code(), answers.len()), (Some(2), 84));
        let (mut before, mut ways) = (1u64, 1);
        for answer in answers[..80].iter().rev() {
            assert_eq!(answer["count"], ways.to_string());
            (before, ways) = (ways, before + ways);
        }
        assert_eq!(
            Vec::from_iter(answers[80..83].iter().map(|it| &it["error"]["line"])),
            [82, 83, 84]
        );
        assert_eq!(
            (&answers[81]["error"]["column"], &answers[83]["value"]),
            (&13.into(), &3.into())
        );
    }
}

#[test]
fn advent_of_code_gets_each_region_and_the_total() {
    let folder = Folder::new();
    folder.write("in", "0:\n###\n#..\n#..\n\n1:\n##.\n###\n.##\n\n4x4: 2 0\n4x4: 1 2\n6x3: 1 1\n4x3: 1 1\n3x4: 0 1\n");
    assert_eq!(folder.ok("tilewright judge aoc2025-12 in"), "yes\nno\nyes\nno\nyes\n3\n");
}

#[test]
fn the_schema_in_the_docs_is_the_programs() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/puzzle.schema.json");
    assert_eq!(Folder::new().ok("tilewright schema"), fs::read_to_string(stored).unwrap());
}
