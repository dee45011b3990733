//! Loads that stand, as their users meet them.

use serde_json::{Value, json};

use super::{Folder, has};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/loads");

fn top(answer: &Value) -> f64 {
    let end = |it: &Value| it["at"][2].as_f64().unwrap() + it["size"][2].as_f64().unwrap();
    answer["placements"].as_array().unwrap().iter().map(end).fold(0.0, f64::max)
}

#[test]
fn loads_that_once_tipped_stand_low_and_flat() {
    let folder = Folder::new();
    for (name, ceiling) in [
        ("big-box-on-small.toml", 400.0),
        ("pallet-3-tips.json", 1500.0),
        ("container-half-full-tips.toml", 1600.0),
    ] {
        let answer = folder.json(&format!(
            "tilewright pack {FIXTURES}/{name} --time-limit 600 --json -o load.json"
        ));
        assert!(
            answer["status"] == "optimal" && top(&answer) <= ceiling,
            "{name}: {}",
            top(&answer)
        );
        has(&folder.ok(&format!("tilewright verify {FIXTURES}/{name} load.json")), "It stands");
    }
}

#[test]
fn a_layout_that_does_not_stand_is_had_only_on_request() {
    let folder = Folder::new();
    // Neither fits on the floor beside the other, and each would hang far over the other.
    let cross = "--board 10x10x2cm --piece 10x2x1:1-1 --piece 2x10x1:1-1 --orient fixed";
    let unknown: Value =
        serde_json::from_str(&folder.exits(3, &format!("tilewright pack {cross} --json"))).unwrap();
    assert_eq!((&unknown["status"], unknown.get("stopped_by")), (&json!("unknown"), None));
    has(unknown["reason"].as_str().unwrap(), "--support 0");
    assert_eq!(
        folder.json(&format!("tilewright pack {cross} --support 0 --json -o cross.json"))["value"],
        2
    );
    has(
        &folder.ok(&format!("tilewright verify {cross} cross.json")),
        "1 box rests on less than 75%",
    );
    has(
        &folder.exits(1, &format!("tilewright verify {cross} --support 21 cross.json")),
        "rests on 20% of its base",
    );
    folder.ok(&format!("tilewright verify {cross} --support 20 cross.json"));
    folder.refuses(&format!("tilewright pack {cross} --start cross.json"), "--support 0");
    folder.refuses(&format!("tilewright export {cross} --support 60 --to lp"), "`support`");
}

#[test]
fn one_kind_of_box_keeps_its_optimal_layers() {
    let folder = Folder::new();
    let flags = "--board 0.8x1.2x1m --piece 19x27x30cm --orient upright";
    let answer =
        folder.json(&format!("tilewright pack {flags} --certificate --json -o layers.json"));
    assert_eq!((&answer["status"], &answer["value"]), (&json!("optimal"), &json!(3 * 17)));
    assert_eq!(
        folder.json(&format!("tilewright verify {flags} layers.json --json"))["proved"],
        true
    );
}

#[test]
fn cargo_comes_from_a_table_and_the_heavy_boxes_go_beneath() {
    let folder = Folder::new();
    let rows = ["pillows;40;40;30;6;1,5;yes;no", "books;40;40;30;6;22 kg;;", "tins;40;40;30;6;9;;"];
    folder.write(
        "cargo.csv",
        format!(
            "Name;Length;Width;Height;Qty;Weight (kg);This side up;Stackable\n{}",
            rows.join("\n")
        ),
    );
    let flags = "--board 120x80x160cm --parts cargo.csv";
    let answer = folder.json(&format!("tilewright pack {flags} --json -o list.csv -o dock.pdf"));
    assert_eq!((&answer["weight"], top(&answer)), (&json!(195.0), 90.0));
    for placement in answer["placements"].as_array().unwrap() {
        let layer = placement["at"][2].as_u64().unwrap() / 30;
        assert_eq!(placement["piece"], ["books", "tins", "pillows"][layer as usize]);
    }
    has(
        &String::from_utf8(folder.read("list.csv")).unwrap(),
        "1,\"books\",0,0,0,40,40,30,cm,22\r\n",
    );
    let light = folder.json(&format!(
        "tilewright pack {flags} --max-weight 90 --certificate --json -o light.json"
    ));
    assert_eq!((&light["status"], &light["left_out"]), (&json!("optimal"), &json!({"books": 5})));
    assert_eq!(
        folder.json(&format!("tilewright verify {flags} --max-weight 90 light.json --json"))["proved"],
        true
    );
    let pallets = folder.json(&format!("tilewright fit {flags} --max-weight 70 --json"));
    assert_eq!(
        (&pallets["status"], pallets["loads"].as_array().unwrap().len()),
        (&json!("optimal"), 3)
    );
    for (cell, cause) in [
        ("5 lb", "an earlier weight in kg"),
        ("1,250", "write 1250 or 1.250"),
        ("", "there is nothing"),
    ] {
        folder.write("odd.csv", format!("name;length;width;height;kg\na;1;1;1;2\nb;1;1;1;{cell}"));
        folder.refuses("tilewright pack --board 5x5x5 --parts odd.csv", cause);
    }
}

#[test]
fn rules_that_cannot_hold_name_their_piece() {
    let folder = Folder::new();
    for (keys, cause) in [
        ("up = []", r#"piece "vase" can stand no way up"#),
        ("up = [1]\norient = 'upright'", r#"piece "vase" has `up = [1]`"#),
        ("up = [4]", "a whole number from 1 to 3"),
        ("weight = -2", "a number from 0 to a billion"),
        ("weight = '2 kg'", "with no unit"),
        ("max_load = nan", "a number from 0 to a billion"),
    ] {
        folder.write(
            "vase.toml",
            format!("board = '9x9x9'\n[[piece]]\nname = 'vase'\nsize = '2x3x4'\n{keys}"),
        );
        folder.refuses("tilewright pack vase.toml", cause);
    }
    folder.refuses(
        "tilewright pack --board 3x3x3 --piece L3 --support 75",
        "`support` is for solid boxes",
    );
    assert_eq!(
        folder.json("tilewright pack --board 3x3 --piece 1x2 --support 75 --json")["value"],
        4
    );
}

#[test]
fn up_and_weight_hold_on_cells_too() {
    let folder = Folder::new();
    folder.write(
        "bricks.toml",
        "board = '2x2x2'\n[[piece]]\nname = 'brick'\nsize = '2x1x1'\nup = [2]",
    );
    assert_eq!(folder.json("tilewright count bricks.toml --json")["count"], "4");
    folder.write(
        "tees.toml",
        "[board]\nsize = '8x8'\nmax_weight = 10\n[[piece]]\nname = 'T4'\nweight = 1.5",
    );
    assert_eq!(
        folder.json("tilewright pack tees.toml --certificate --json -o tees.json")["bound"],
        6
    );
    assert_eq!(folder.json("tilewright verify tees.toml tees.json --json")["proved"], true);
}
