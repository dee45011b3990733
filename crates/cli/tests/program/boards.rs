//! Several boards, the saw, and tables of parts.

use serde_json::{Value, json};

use super::{Folder, has};

const PARTS: &str = "Label,Length,Width,Qty\nside,700,300,2\nshelf,560,280,3\n";

fn proved(folder: &Folder, command: &str, puzzle: &str) -> Value {
    let answer =
        folder.json(&format!("tilewright {command} {puzzle} --certificate --json -o plan.json"));
    assert_eq!(answer["status"], "optimal", "{puzzle}");
    assert_eq!(
        folder.json(&format!("tilewright verify {puzzle} plan.json --json"))["proved"],
        true
    );
    answer
}

#[test]
fn fit_finds_the_fewest_of_a_lone_board() {
    let folder = Folder::new();
    folder.write("sheets.toml", "board = '1000x2000'\ncount = 5\npieces = ['900x950']");
    let answer = proved(&folder, "fit", "sheets.toml");
    assert_eq!(
        (&answer["command"], &answer["boards"]),
        (&json!("fit"), &json!(["board", "board", "board"]))
    );
    assert_eq!(
        proved(&folder, "fit", "--board 4x5 --piece L4:6 --piece T4:4 --orient flip")["value"],
        2
    );
    assert_eq!(
        proved(&folder, "fit", "--board 60x40x40cm --piece 30x20x20:9 --piece 40x40x30:1")["value"],
        2
    );
    has(
        &folder.ok("tilewright fit --board 10x10 --piece 11x2 --piece 3x3"),
        r#"piece "11x2" fits no board"#,
    );
    folder.refuses(
        "tilewright tile --board 4x4 --piece 1x2 --cuts guillotine",
        "cannot honour `cuts`",
    );
    folder.ok("tilewright fit sheets.toml -o three.json");
    folder.refuses(
        "tilewright export sheets.toml --answer three.json --cell 1 --to dxf",
        "several boards",
    );
    folder.refuses("tilewright fit sheets.toml --solutions 2", "`solutions`");
    folder.refuses("tilewright pack --board 4x4 --piece L3 --cuts guillotine", "is for rectangles");
}

#[test]
fn a_saw_cannot_cut_a_pinwheel() {
    let (folder, puzzle) = (Folder::new(), "--board 5x5 --piece 2x3");
    assert_eq!(folder.json(&format!("tilewright pack {puzzle} --json -o free.json"))["value"], 4);
    has(
        &folder.exits(1, &format!("tilewright verify {puzzle} --cuts guillotine free.json")),
        "no cuts from edge to edge",
    );
    assert_eq!(proved(&folder, "pack", &format!("{puzzle} --cuts guillotine"))["value"], 3);

    folder.refuses(&format!("tilewright export {puzzle} --cuts guillotine --to lp"), "`cuts`");
    folder.refuses("tilewright fit --piece 2x3 --kerf 1", "without a board");

    let sheet = "--board 2440x1220mm --piece 500x350mm --kerf 3mm";
    let mut answer = proved(&folder, "pack", sheet);
    answer["cuts"].as_array_mut().unwrap().swap_remove(0);
    folder.write("short.json", answer.to_string());
    folder.exits(1, &format!("tilewright verify {sheet} short.json"));
    assert!(folder.json(&format!("tilewright pack {sheet} --cuts free --json"))["cuts"].is_null());
}

#[test]
fn a_table_of_parts_reads_the_same_however_it_was_saved() {
    let folder = Folder::new();
    let read = |table: &[u8]| {
        folder.write("parts.csv", table);
        folder.ok("tilewright export --board 1220x1220mm --parts parts.csv --to toml")
    };
    let clean = read(PARTS.as_bytes());
    for table in [
        "\u{feff}Kitchen;;;\r\n\r\nQTY;WIDTH;LENGTH;NAME\r\n2;300,0;700;side\r\n;;;\r\n3,0;280;560;shelf\r\n",
        "part\tLength (cm)\tWidth [m]\tcopies\tedging\nside\t70\t0.3\t2\tyes\nshelf\t560 mm\t0.28\t3\t\n",
        "sep=;\nid;x;y;count\n\"side\"; 700 ;300;2\nshelf;560;280;3\nTotal:;1260;580;5",
    ] {
        assert_eq!(read(table.as_bytes()), clean, "{table}");
    }
    assert_eq!(read(include_bytes!("../fixtures/parts.xlsx")), clean);
    assert_eq!(read(include_bytes!("../fixtures/parts-reversed-range.xlsx")), clean);
    assert_eq!(
        folder.json("tilewright pack --board 1220x1220 --parts parts.csv --json")["value"],
        5
    );
    folder.write("parts.csv", PARTS);
    folder.refuses("tilewright pack --board 1220x1220 --set parts.csv", "--parts");
}

#[test]
fn a_row_that_cannot_be_read_is_named_with_its_line_and_column() {
    let folder = Folder::new();
    for (row, place) in [
        ("door,700,wide,1", ":5:3:"),
        ("door,700,300,", ":5:4:"),
        ("top,1.200,1.100,1", ":5:2:"),
        ("door,700,5,300,1", ":5:5:"),
    ] {
        folder.write("parts.csv", format!("{PARTS}\n{row}\n"));
        folder.refuses("tilewright fit --board 1220x1220 --parts parts.csv", place);
    }
}

#[test]
fn a_message_about_a_table_is_short_and_cannot_steer_the_terminal() {
    let folder = Folder::new();
    for (table, shown) in [
        ("length,width\n700,\x1b[2J\n".to_owned(), r"`\u{1b}[2J`"),
        ("length,width\x07\n700,\n".to_owned(), r"`width\u{7}`"),
        (format!("length;width;weight\n7;3;{},000\n", "9".repeat(20_000)), "expected a weight"),
        (format!("length,width\n700,{}1.200\n", "0".repeat(20_000)), "parts.csv:2:2:"),
    ] {
        folder.write("parts.csv", table);
        let message = folder.run("tilewright fit --board 1220x1220 --parts parts.csv").stderr;
        has(&message, shown);
        assert!(message.len() < 500, "{message}");
    }
}

#[test]
fn grain_and_material_hold_and_the_plan_can_be_printed() {
    let (folder, puzzle) =
        (Folder::new(), "--board 96x48in --kerf 1/8 --trim 1/4 --parts parts.csv");
    let rows = "=door,30,15 1/2,2,yes,oak,3/4\nrail,30,3,2,width,Oak,3/4\nback,30,30,1,,ply,1/4\n";
    folder.write("parts.csv", format!("name,length,width,qty,grain,material,thickness\n{rows}"));
    let answer = proved(&folder, "fit", puzzle);
    assert_eq!(answer["value"], 2);
    for placement in answer["placements"].as_array().unwrap() {
        match placement["piece"].as_str().unwrap() {
            "=door" => assert_eq!(placement["size"], json!([30, 15.5])),
            "rail" => assert_eq!(placement["size"], json!([3, 30])),
            _ => assert_eq!(placement["at"], json!([0.25, 0.25])),
        }
    }
    folder.ok(&format!(
        "tilewright draw {puzzle} plan.json -o plan.pdf -o plan.svg -o plan.csv -o cuts.csv"
    ));
    let text = |name| String::from_utf8_lossy(&folder.read(name)).into_owned();
    has(&text("plan.svg"), "30 x 15 1/2");
    has(&text("plan.csv"), "\"'=door\"");
    has(&text("plan.pdf"), "/Count 2");
    assert_eq!(text("cuts.csv").lines().count(), 1 + answer["cuts"].as_array().unwrap().len());
}

#[test]
fn equal_boards_are_drawn_once_and_the_last_keeps_a_large_offcut() {
    let folder = Folder::new();
    has(
        &folder.ok("tilewright fit --board 100x100cm --piece 50x50:41"),
        "10 times, as boards 1 to 10 of 11",
    );
    let answer = folder
        .json("tilewright fit --board 200x100cm --piece 50x50:3 --piece 20x50:2 --kerf 0 --json");
    let ends = answer["placements"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["at"][0].as_u64().unwrap() + it["size"][0].as_u64().unwrap());
    assert!(ends.max() <= Some(100));
}

#[test]
fn a_part_that_reaches_far_beyond_its_board_gets_grain_only_within_the_picture() {
    let (folder, puzzle) = (Folder::new(), "--board 900x600mm --kerf 3 --parts parts.csv");
    folder.write("parts.csv", "name,length,width,grain\nrail,400,200,yes\n");
    let mut answer = folder.json(&format!("tilewright fit {puzzle} --json"));
    answer["placements"][0]["size"][1] = json!(10_000_000);
    folder.write("wrong.json", answer.to_string());
    folder.run(&format!("tilewright draw {puzzle} wrong.json -o wrong.svg"));
    assert!(folder.read("wrong.svg").len() < 50_000);
}
