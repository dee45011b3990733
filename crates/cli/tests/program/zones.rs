//! Rules for where a single piece may lie.

use super::{Folder, has};

/// A board of 3x4 whose first column is a road, with dominoes that have these keys.
fn town(keys: &str) -> Folder {
    let folder = Folder::new();
    let labels = r#"["road land land shore", "road land land shore", "road land land shore"]"#;
    let board = format!("[board]\nshape = [\"#...\", \"#...\", \"#...\"]\nlabels = {labels}");
    folder.write("town.toml", format!("{board}\n[[piece]]\nname = \"I2\"\n{keys}\n"));
    folder.write("free.toml", format!("{board}\n[[piece]]\nname = \"I2\"\n"));
    folder
}

/// The most dominoes, once `verify` has proved that and rejected the best packing without the rule.
fn proved_most(keys: &str) -> u64 {
    let folder = town(keys);
    let most =
        folder.json("tilewright pack town.toml --certificate --json -o best.json")["value"].clone();
    folder.ok("tilewright export town.toml -o again.json");
    assert_eq!(folder.json("tilewright verify again.json best.json --json")["proved"], true);
    if most != 4 {
        folder.ok("tilewright pack free.toml -o free.json");
        has(&folder.exits(1, "tilewright verify town.toml free.json"), "breaks its piece's");
        assert_ne!(
            folder
                .run("tilewright verify free.toml best.json --json | grep '\"proved\":true'")
                .status,
            Some(0)
        );
    }
    most.as_u64().unwrap()
}

#[test]
fn a_piece_keeps_within_its_zone() {
    assert_eq!(proved_most("within = 'shore'"), 1);
    assert_eq!(proved_most("within = 'land'"), 3);
    assert_eq!(proved_most("within = ['land', 'shore']"), 4);
    town("within = 'sea'")
        .refuses("tilewright pack town.toml", "no cell of the board has that label");
}

#[test]
fn zones_break_the_symmetry_of_a_count() {
    let folder = Folder::new();
    let pieces = "pieces = [{name = 'A', size = '1x2', count = 1, within = 'a'}, {name = 'B', size = '1x2', count = 1}]";
    folder.write("two.toml", format!("{pieces}\n[board]\nlabels = ['a a', 'a b']\n"));
    let count = folder.json("tilewright count two.toml --unique --json");
    assert_eq!((&count["count"], &count["unique"]), (&"2".into(), &"1".into()));
}

#[test]
fn a_piece_keeps_beside_a_label_or_the_rim() {
    assert_eq!(proved_most("beside = 'road'"), 3);
    assert_eq!(proved_most("beside = 'road'\nwithin = 'shore'"), 0);
    let folder = Folder::new();
    for (board, most) in
        [("size = '4x4'", 12), ("size = '4x4', wrap = 'left-right'", 8), ("size = '3x3x3'", 26)]
    {
        folder.write(
            "rim.toml",
            format!("board = {{{board}}}\npiece = {{name = 'I1', beside = 'edge'}}"),
        );
        assert_eq!(
            folder.json("tilewright pack rim.toml --certificate --json -o rim.json")["value"],
            most
        );
        assert_eq!(folder.json("tilewright verify rim.toml rim.json --json")["proved"], true);
    }
}
