//! Input that is easily misread, from the file to the right result.

use super::*;

#[test]
fn each_ordinary_input_gets_its_right_result() {
    let folder = Folder::new();
    for (name, text) in [
        ("tee.json", r#"{"board":"4x4","pieces":[[[2,2,2],[0,2,0]]]}"#),
        ("corner.json", r#"{"board":"4x4","pieces":[[[2,0],[2,2]]]}"#),
        ("x.txt", ".XX.\nXXXX\nXXXX\n.XX.\n"),
        ("days.csv", "\"Jan, 1\",Feb\nMar,Apr\n"),
        ("twice.toml", "count = 1\nboard = '50x40'\npieces = ['30x20', '30x20', '40x20']"),
        ("inches.toml", "board = '48x96in'\ngap = '1/8in'\npieces = ['23 7/8x11 7/8in']"),
        (
            "negative.json",
            r#"{"board": [[0,-1],[0,0],[1,-1],[1,0],[2,-1],[2,0]], "pieces": ["L3"]}"#,
        ),
        (
            "axial.json",
            r#"{"board": [[0,0],[1,0],[2,0],[0,1],[1,1],[2,1]], "pieces": [[[0,0],[1,0],[0,1]]]}"#,
        ),
        ("blank.txt", "0 0 0\n0 0 0\n"),
    ] {
        folder.write(name, text);
    }
    for (line, result) in [
        ("pack --board 12x8x1 --piece 4x1x3", "8 pieces, optimal"),
        ("count --board 3x5x1 --piece 1x1x3", "4 tilings"),
        ("pack tee.json", "4 pieces, optimal"),
        ("pack corner.json", "5 pieces, optimal"),
        ("count x.txt --free X --piece I2", "8 tilings"),
        ("pack --labels days.csv --piece I1", "4 pieces, optimal"),
        ("pack twice.toml", "3 pieces, optimal"),
        ("pack inches.toml", "16 pieces, optimal"),
        ("count negative.json", "2 tilings"),
        ("count axial.json --grid hex --coordinates axial", "1 tiling\n"),
        ("tile blank.txt --free 1 --piece 1x1 --minimize pieces", "Tiled with 0 pieces, optimal"),
        ("pack --board 4x4 --piece 5x1", "Fits nowhere: 5x1."),
        ("pack --board '.../.#./...' --piece O4 --piece I3:3", "Left over: I3. Fits nowhere: O4."),
        ("pack --board 4x4 --piece 2x2:6", "Left over: 2x2 (2)."),
        ("count --board 4x4 --piece 2x2 --piece 5x1 2>&1", "fit nowhere on the board: 5x1"),
        (
            "count --board 8x8 --piece 2x2 --max-holes 64 2>&1",
            "to count packings, draw the board with `?`",
        ),
    ] {
        has(&folder.ok(&format!("tilewright {line}")), result);
    }
    folder.refuses("tilewright count axial.json --grid hex", "--coordinates axial");
}

#[test]
fn only_a_new_search_refuses_doubtful_input() {
    let folder = Folder::new();
    folder.write(
        "null.json",
        r#"{"minimize":"cost","board":"2x2","piece":[{"name":"1x1","cost":null}]}"#,
    );
    folder.refuses("tilewright tile null.json", "`cost` is null");
    for (doubtful, plain, cause) in [
        (
            "--board 1.2x0.8m --piece 40x30cm --gap 3",
            "--board 1.2x0.8m --piece 40x30cm --gap 3m",
            "3mm",
        ),
        ("--board 1.200x800mm --piece 1x100", "--board 1.2x800mm --piece 1x100", "1200"),
        (
            "--board 2x2x40 --piece 2x2x2 --obstacle 2x2@0,0",
            "--board 2x2x40 --piece 2x2x2 --obstacle 2x2x1@0,0",
            "1 high",
        ),
    ] {
        folder.ok(&format!("tilewright pack {plain} --certificate -o stored.json"));
        for command in ["pack", "tile", "count"] {
            folder.refuses(&format!("tilewright {command} {doubtful}"), cause);
        }
        assert_eq!(
            folder.json(&format!("tilewright verify {doubtful} stored.json --json"))["proved"],
            true
        );
        folder.ok(&format!("tilewright draw {doubtful} stored.json"));
    }
    let count = "tilewright count --board 1x2x31 --checkpoint c.json --json";
    folder.write("a.toml", "pieces = {a = '1x2'}");
    folder.write("b.toml", "pieces = {a = '1x2x1'}");
    let stored = folder.json(&format!("{count} b.toml"));
    assert_eq!(folder.json(&format!("{count} a.toml"))["count"], stored["count"]);
}

#[test]
fn walls_hold_pieces_in_and_must_be_named() {
    let folder = Folder::new();
    let apart = |board: &str, more: &str| {
        format!("tilewright apart --board '{board}' --piece I2 --in-plane {more}")
    };
    let (closed, open) = ("####/#..#/#..#/####", "#??#/#..#/#..#/####");
    folder.refuses(&apart(closed, ""), "--no-walls");
    has(&folder.ok(&apart(closed, "--no-walls -o air.json")), "1 assembly, 1 solution");
    has(&folder.ok(&apart(closed, "--walls")), "1 assembly, 0 solutions");
    let verify = |board: &str, more: &str| apart(board, more).replace("apart", "verify");
    folder.ok(&verify(closed, "air.json"));
    has(&folder.exits(1, &verify(closed, "--walls air.json 2>&1")), "the walls");
    has(&folder.ok(&apart(open, "--walls --count 2 -o out.json")), "2 assemblies, 2 solutions");
    folder.ok(&verify(open, "--walls --count 2 out.json"));
}

#[test]
fn answers_are_in_the_coordinates_of_the_puzzle() {
    let folder = Folder::new();
    let cells = |answer: &Value| {
        let placements = answer["placements"].as_array().unwrap().iter();
        let mut cells = Vec::from_iter(
            placements.flat_map(|it| it["cells"].as_array().unwrap()).map(Value::to_string),
        );
        cells.sort();
        cells.join(",")
    };
    let ring = "[-1,0],[-1,1],[0,-1],[0,1],[1,-1],[1,0]";
    let square = "[-1,-1],[-1,0],[0,-1],[0,0]";
    for (board, keys) in [(ring, r#""coordinates": "axial""#), (square, r#""walls": false"#)] {
        folder.write(
            "p.json",
            format!(r#"{{{keys}, "board": [{board}], "pieces": [[[0,0],[1,0]]]}}"#),
        );
        for command in ["pack --certificate", "pack --start a.json", "tile", "apart --in-plane"] {
            assert_eq!(
                cells(&folder.json(&format!("tilewright {command} p.json --json -o a.json"))),
                board
            );
            folder.ok("tilewright verify p.json a.json");
            folder.ok("tilewright export p.json -o q.toml && tilewright verify q.toml a.json");
        }
    }
}

#[test]
fn a_tiling_costs_the_same_in_any_unit() {
    let folder = Folder::new();
    let (puzzle, limits) =
        ("--board 600x400 --piece 100x200", "--memory-limit 30M --work-limit 1000000");
    assert_eq!(folder.json(&format!("tilewright count {puzzle} {limits} --json"))["count"], "281");
    let puzzle =
        "--board 240x120 --piece 40x40 --piece 60x60 --pin 60x60:60x60@0,0 --minimize pieces";
    let answer = folder.json(&format!("tilewright tile {puzzle} {limits} --json -o a.json"));
    assert_eq!((&answer["status"], &answer["value"]), (&"optimal".into(), &8.into()));
    assert_eq!(answer["placements"][1]["cells"].as_array().unwrap().len(), 3600);
    folder.ok(&format!("tilewright verify {puzzle} a.json"));
    let puzzle = "--board 6x6 --piece 2x4";
    folder.ok(&format!("tilewright tile {puzzle} --certificate -o a.json"));
    assert_eq!(folder.json(&format!("tilewright verify {puzzle} a.json --json"))["proved"], true);
}

#[test]
fn a_piece_may_be_worth_nothing() {
    let folder = Folder::new();
    for (board, other, value) in [("5x5", 0, 0), ("5x5", 3, 12), ("5x5cm", 0, 0), ("5x5cm", 3, 12)]
    {
        let pieces = format!(
            "{{name = '2x2', value = 0, min_count = 1}}, {{name = '1x4', value = {other}}}"
        );
        folder.write("p.toml", format!("board = '{board}'\npiece = [{pieces}]"));
        let answer = folder.json("tilewright pack p.toml --certificate --json -o a.json");
        let verdict = folder.json("tilewright verify p.toml a.json --json");
        assert_eq!((&answer["status"], &verdict["proved"]), (&"optimal".into(), &true.into()));
        assert_eq!(answer["value"], value, "{board}");
    }
    folder.write("p.toml", "board = '3x3'\npiece = [{name = 'L3', value = 0}]");
    let some = folder.json("tilewright pack p.toml --solutions 1000 --json");
    assert_eq!(some["exhaustive"], false);
}
