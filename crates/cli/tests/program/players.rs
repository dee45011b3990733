//! Bonuses, limits and random tilings: what is refused, and what is shown.

use super::{Folder, has};

const LAMPS: &str = "board = '1x3'\n[[piece]]\nname = 'lamp'\nshape = '#*'\nbonus = { lamp = 5 }\n";

fn with(text: &str) -> Folder {
    let folder = Folder::new();
    folder.write("p.toml", text);
    folder
}

#[test]
fn a_bad_bonus_is_named_at_its_place() {
    for (from, to, cause) in [
        (
            "{ lamp",
            "{ lump",
            "p.toml:5:9: piece \"lamp\" has a bonus for \"lump\", and no piece has that name",
        ),
        ("= 5", "= 1.5", "expected a whole number"),
        ("bonus = { lamp = 5 }", "", "for `*` to be its reach, give it a `bonus`"),
        ("shape = '#*'", "shape = '#'\nreach = [[0, 1]]", "mark its cells with `*`"),
        ("shape = '#*'", "cells = [[3, 3]]\nreach = [[3, 3]]", "one of its own cells in its reach"),
        (
            "'1x3'\n[[piece]]\nname = 'lamp'\nshape = '#*'",
            "'1x3cm'\n[[piece]]\nname = 'lamp'\nsize = '1x1cm'",
            "`bonus` speaks of single cells",
        ),
    ] {
        with(&LAMPS.replace(from, to)).refuses("tilewright pack p.toml", cause);
    }
}

#[test]
fn what_cannot_honour_a_bonus_says_so() {
    let folder = with(LAMPS);
    folder.refuses("tilewright pack p.toml --symmetry mirror", "`symmetry` together with `bonus`");
    for command in [
        "fit p.toml",
        "export p.toml --to lp",
        "export p.toml --to opb",
        "export p.toml -o p.xmpuzzle",
    ] {
        folder.refuses(&format!("tilewright {command}"), "`bonus`");
    }
    let run = folder.run("tilewright count p.toml");
    has(&run.stdout, "1 tiling");
    has(&run.stderr, "`bonus` is ignored");
    with(&LAMPS.replace("= 5", "= -5").replace("#*", "#"))
        .refuses("tilewright pack p.toml --cover", "more than -17");
}

#[test]
fn a_pin_says_which_way_it_faces() {
    let folder = with(LAMPS);
    folder.refuses("tilewright pack p.toml --pin lamp:0,0", "give it the cells of its `reach`");
    folder.refuses(
        "tilewright pack p.toml --pin 'lamp:0,0*0,2'",
        "a `reach` that its piece cannot have there",
    );
    assert_eq!(folder.json("tilewright pack p.toml --json -o best.json")["value"], 18);
    assert_eq!(folder.json("tilewright pack p.toml --pin 'lamp:0,0*0,-1' --json")["value"], 13);
    has(
        &folder.exits(1, "tilewright verify p.toml --pin 'lamp:0,0*0,-1' best.json"),
        "faces another way",
    );
}

#[test]
fn text_and_pictures_show_who_earns_from_whom() {
    let folder = with(LAMPS);
    has(&folder.ok("tilewright pack p.toml -o p.svg"), "lamp at [0, 0] earns 5 from lamp.");
    let picture = String::from_utf8(folder.read("p.svg")).unwrap();
    assert_eq!(picture.matches(">+5<").count(), 3);
    has(&picture, "lamp at [0, 2] earns 5 from lamp.");
}

#[test]
fn a_limit_that_cannot_be_is_named_at_its_place() {
    let limit =
        |keys: &str| with(&format!("board = ['..', '.#']\npieces = ['I2']\n[[limit]]\n{keys}"));
    for (placement, cause) in [
        (
            "piece = 'I3', cells = [[0, 0]]",
            "p.toml:5:26: in limit 1, placement 1 (\"I3\" at [0, 0]) names no piece",
        ),
        ("piece = 'I2', cells = [[0, 1], [1, 1]]", "which is an obstacle"),
        ("piece = 'I2', cells = [[0, 1], [1, 0]]", "does not have the shape of the piece"),
        ("piece = 'I2', at = [0, 0], size = [1, 2]", "needs a `piece` and its `cells`"),
    ] {
        limit(&format!("most = 0\nplacements = [{{ {placement} }}]"))
            .refuses("tilewright pack p.toml", cause);
    }
    limit("placements = []").refuses("tilewright pack p.toml", "a `least` or a `most`");
    limit("placements = []\nleast = 2\nmost = 1")
        .refuses("tilewright pack p.toml", "above its `most` of 1");
    let folder = limit("placements = [{ piece = 'I2', cells = [[0, 0], [0, 1]] }]\nleast = 1");
    folder.refuses("tilewright fit p.toml --count 1", "cannot honour `limit`");
    has(&folder.ok("tilewright export p.toml --to lp"), " r1: x");
    folder.ok("tilewright pack --board ../.# --piece I2 --pin I2:0,0/1,0 -o other.json");
    has(
        &folder.exits(1, "tilewright verify p.toml other.json"),
        "short of the `least` of limit 1, which is 1",
    );
    folder.ok("tilewright pack p.toml --pin I2:0,0/1,0 --certificate -o none.json");
    has(
        &folder.ok("tilewright verify p.toml --pin I2:0,0/1,0 none.json"),
        "Impossible by certificate",
    );
}

#[test]
fn random_draws_one_tiling() {
    let (folder, tile) = (Folder::new(), "tilewright tile --board 4x4 --piece I2 --random");
    assert_eq!(folder.json(&format!("{tile} --json"))["uniform"], true);
    for flags in ["--all", "--solutions 2", "--minimize pieces"] {
        folder.refuses(&format!("{tile} {flags}"), "`random` draws one tiling");
    }
    has(&folder.ok(&format!("{tile} --block 0,0")), "Impossible");
}
