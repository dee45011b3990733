//! What `-o` writes, and what it leaves alone.

use std::os::unix::fs::{PermissionsExt, symlink};

use super::*;

const PACK: &str = "tilewright pack --board 6x6 --piece 1x4 --certificate";

#[test]
fn the_name_picks_the_format_and_no_draft_is_left() {
    let folder = Folder::new();
    let printed = folder.ok(&format!("{PACK} -o a.svg -o a.PNG -o a.json -o a.txt"));
    assert_eq!(folder.files(), ["a.PNG", "a.json", "a.svg", "a.txt"]);
    assert!(folder.read("a.PNG").starts_with(b"\x89PNG"));
    assert!(folder.read("a.svg").trim_ascii_end().ends_with(b"</svg>"));
    assert_eq!(folder.read("a.txt"), printed.as_bytes());

    let draw = "tilewright draw --board 6x6 --piece 1x4 a.json";
    assert_eq!(folder.ok(draw), printed);
    assert_eq!(folder.ok(&format!("{draw} -o b.svg && {draw} --weights -o c.svg")), "");
    assert_eq!(folder.read("b.svg"), folder.read("a.svg"));
    assert_ne!(folder.read("c.svg"), folder.read("a.svg"));
}

#[test]
fn a_path_that_cannot_be_written_fails_before_the_search() {
    let folder = Folder::new();
    fs::create_dir(folder.0.join("folder.svg")).unwrap();
    for (path, cause) in [
        ("missing/a.svg", "cannot write missing/a.svg"),
        ("folder.svg", "cannot write folder.svg"),
        ("a.bmp", ".svg, .png, .pdf, .json, .csv or .txt"),
    ] {
        folder.refuses(&format!("tilewright pack --board 60x60 --piece V5 -o {path}"), cause);
    }
}

#[test]
fn a_file_outlives_a_run_that_fails_to_write_its_successor() {
    let folder = Folder::new();
    folder.write("a.svg", "old");
    folder.exits(2, "tilewright pack --board 4x4 --piece Q9 -o a.svg");
    let run = folder.run(&format!("trap '' XFSZ; ulimit -f 0; {PACK} -o a.svg"));
    assert_eq!(run.status, Some(2));
    has(&run.stderr, "cannot write a.svg");
    has(&run.stdout, "8 pieces, optimal");
    assert_eq!((folder.files(), folder.read("a.svg")), (vec!["a.svg".into()], b"old".into()));
}

#[test]
fn a_link_and_the_mode_of_a_file_are_kept() {
    let folder = Folder::new();
    let (real, link) = (folder.0.join("real.json"), folder.0.join("link.json"));
    folder.write("real.json", "old");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    folder.ok(&format!("{PACK} -o link.json"));
    assert!(link.is_symlink() && folder.read("real.json").starts_with(b"{"));
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn weights_need_a_certificate() {
    let flags = "--board 4x4 --piece T4";
    let line = format!("tilewright pack {flags} --json | tilewright draw {flags} --weights -");
    Folder::new().refuses(&line, "solve with --certificate");
}

#[test]
fn an_output_never_replaces_the_puzzle() {
    let folder = Folder::new();
    folder.ok("tilewright export --board 4x4 --piece T4 -o p.json; ln -s p.json link.json");
    folder.write("room.txt", "..\n..\n");
    let puzzle = folder.read("p.json");
    for line in [
        "pack p.json -o p.json",
        "tile link.json -o ./p.json",
        "pack - -o link.json < p.json",
        "pack --board room.txt --piece I2 -o room.txt",
        "export p.json --to lp -o p.json",
    ] {
        folder.refuses(&format!("tilewright {line}"), "would overwrite it");
    }
    assert_eq!(folder.read("p.json"), puzzle);
    folder
        .ok("tilewright pack p.json -o a.json && tilewright pack p.json --start a.json -o a.json");
}

#[cfg(target_os = "linux")]
#[test]
fn one_output_that_fails_costs_no_other() {
    let folder = Folder::new();
    folder.exits(2, &format!("ln -s /dev/full a.svg; {PACK} -o a.svg -o b.json"));
    assert!(folder.read("b.json").starts_with(b"{"));
}

#[test]
fn streams_and_dangling_links_are_written_through() {
    let folder = Folder::new();
    assert_eq!(folder.ok(&format!("{PACK} -o /dev/stdout")), folder.ok(PACK));
    assert_eq!(folder.json(&format!("{PACK} --json -o /dev/fd/3 3>&1 >/dev/null"))["value"], 8);
    folder.ok("ln -s real link; tilewright count --board 2x2 --piece I2 --checkpoint link");
    assert!(folder.0.join("link").is_symlink() && folder.read("real").starts_with(b"{"));
}

#[test]
fn a_puzzle_is_drawn_without_an_answer() {
    let folder = Folder::new();
    has(&folder.ok("tilewright draw --board '..#/...' --piece L3"), "L3");
    folder.ok("tilewright examples sheets | tilewright draw - -o picture.svg");
    assert_eq!(folder.files(), ["picture.svg"]);
    let sheet = "echo I1 0,1 | tilewright draw --board 1x2 --piece I1 --sheets -";
    assert_eq!(folder.ok(sheet), "   _ #\n  |_|#\n");
}
