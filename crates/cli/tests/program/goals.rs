//! `minimize`, `cover` and `fit`, from the solver through `verify`, `draw` and `export`.

use super::*;

fn squares(largest: u32) -> String {
    (1..=largest).map(|side| format!("--piece {side}x{side} ")).collect()
}

#[test]
fn eleven_by_thirteen_takes_six_squares() {
    let (folder, puzzle) =
        (Folder::new(), format!("--board 11x13 {} --minimize pieces", squares(10)));
    has(
        &folder.ok(&format!("tilewright tile {puzzle} --certificate -o a.json")),
        "Tiled with 6 pieces, optimal",
    );
    has(
        &folder.ok(&format!("tilewright verify {puzzle} a.json")),
        "Optimal by certificate: no tiling has fewer than 6 pieces",
    );
    has(&folder.ok(&format!("tilewright draw {puzzle} a.json")), "7x7");
    has(&folder.ok(&format!("tilewright export {puzzle} --to lp")), "Minimize");
    // With a piece as large as the board, the same proof must fail.
    has(&folder.exits(1, &format!("tilewright verify {puzzle} --piece 11x13 a.json")), "Rejected");
    for command in ["pack", "count", "tile --all", "export --to dlx", "export --to opb"] {
        folder.refuses(&format!("tilewright {command} {puzzle}"), "`minimize`");
    }
}

/// OEIS A038666 and A005842.
#[test]
fn consecutive_squares_fit_their_known_boards() {
    let folder = Folder::new();
    for (flags, size) in [(squares(8), [14, 15]), (squares(8) + "--square", [15, 15])] {
        let mut answer =
            folder.json(&format!("tilewright fit {flags} --certificate --json -o a.json"));
        assert_eq!(
            (&answer["status"], &answer["size"], &answer["open"]),
            (&"solved".into(), &size.to_vec().into(), &Value::Null)
        );
        assert_eq!(
            folder.json(&format!("tilewright verify {flags} a.json --json"))["proved"],
            true
        );
        has(&folder.ok(&format!("tilewright draw {flags} a.json")), "the smallest");
        if answer["ruled_out"].as_array_mut().and_then(Vec::pop).is_some() {
            folder.write("a.json", answer.to_string());
            has(
                &folder.exits(1, &format!("tilewright verify {flags} a.json")),
                "neither ruled out nor left open",
            );
        }
    }
}

#[test]
fn fit_says_what_it_has_not_settled() {
    let folder = Folder::new();
    let flags = squares(12);
    let printed =
        folder.ok(&format!("tilewright fit {flags} --work-limit 20000 --threads 1 -o a.json"));
    has(&printed, "not proved the smallest");
    has(&printed, "Left open: ");
    has(&folder.ok(&format!("tilewright verify {flags} a.json")), "Legal: ");
    has(&folder.ok("tilewright fit --set tetrominoes --width 2"), "in 2x11");
    folder.refuses("tilewright fit --piece X5 --width 2", "wider than the roll");
    folder.refuses("tilewright fit --piece X5 --width 4 --square", "not both");
    has(&folder.exits(3, "tilewright fit --piece X5 --exact --work-limit 100000"), "Ruled out: ");
    has(&folder.ok("tilewright fit --set tetrominoes --exact"), "Impossible");
    folder.refuses("tilewright fit --board 4x4 --piece T4 --square", "`fit` finds the board");
    folder.refuses("tilewright fit --piece 2x3cm --exact", "whole sizes");
    folder.refuses("tilewright fit --piece T4 --symmetry mirror", "cannot honour `symmetry`");
    folder.refuses("tilewright tile --piece T4 --square", "one for `fit`");
}

#[test]
fn the_new_keys_read_back() {
    let folder = Folder::new();
    let keys = [
        "cover = true\nboard = { size = '1x2x2', values = [[[1, 0]], [[0, 7]]] }\npiece = [{ name = 'I2' }]",
        "minimize = 'cost'\nboard.size = '2x2'\npiece = [{ name = 'I2', cost = 0 }]",
        "fit = { square = true }\nset = '3-ominoes'",
    ];
    for (text, shown) in
        keys.into_iter().zip(["values = [[[1, 0]], [[0, 7]]]", "cost = 0", "square = true"])
    {
        folder.write("p.toml", text);
        let written = folder.ok("tilewright export p.toml --to toml");
        has(&written, shown);
        assert_eq!(
            folder.ok("tilewright export p.toml --to json | tilewright export - --to toml"),
            written
        );
    }
    folder.write(
        "p.toml",
        "board = { size = '2x2', values = [[1, 2], [3]] }\npiece = [{ name = 'I2' }]",
    );
    folder.refuses("tilewright pack p.toml", "expected 2 numbers, as the board has, and found 1");
}

#[test]
fn a_placement_of_an_answer_is_a_pin() {
    let folder = Folder::new();
    let placement = &folder.json("tilewright pack --board 2x3 --piece 1x2 --json")["placements"][1];
    folder.write(
        "p.json",
        format!(
            r#"{{"board": {{"size": "2x3"}}, "piece": [{{"name": "1x2"}}], "pin": [{placement}]}}"#
        ),
    );
    assert!(
        folder.json("tilewright tile p.json --json")["placements"]
            .as_array()
            .unwrap()
            .contains(placement)
    );
}

#[test]
fn a_best_tiling_in_real_units_keeps_its_first_tiling() {
    let folder = Folder::new();
    let cover =
        folder.json("tilewright pack --board 20x20cm --piece 10x20cm --cover --first --json");
    assert_eq!((&cover["value"], cover["placements"].as_array().unwrap().len()), (&2.into(), 2));
    let puzzle =
        "--board 70x60cm --piece 10x20cm --piece 30x30cm --piece 10x10cm --minimize pieces";
    for steps in [3_000, 30_000, 300_000] {
        if folder.run(&format!("tilewright tile {puzzle} --work-limit {steps} -o cut.json")).status
            == Some(0)
        {
            folder.ok(&format!("tilewright verify {puzzle} cut.json"));
        }
    }
    folder.ok(&format!("tilewright verify {puzzle} cut.json"));
}
