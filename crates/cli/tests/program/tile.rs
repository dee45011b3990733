//! `tile`, and its listings.

use super::*;

#[test]
fn a_listing_is_one_legal_answer_a_line() {
    let folder = Folder::new();
    let strip = "--board 3x20 --set pentominoes";
    let lines = |flags: &str| folder.ok(&format!("tilewright tile {strip} --json {flags}"));
    assert_eq!(lines("--all").lines().count(), 8);
    assert_eq!(lines("--solutions 3").lines().count(), 3);
    let unique = lines("--all --unique");
    assert_eq!(unique.lines().count(), 2);
    for line in unique.lines() {
        folder.write("answer.json", line);
        folder.ok(&format!("tilewright verify {strip} answer.json"));
    }
    has(
        &folder.ok(&format!("tilewright tile {strip} --solutions 9")),
        "8 tilings, and there are no more",
    );
}

#[test]
fn an_endless_listing_ends_quietly_on_a_closed_pipe() {
    let run =
        Folder::new().run("tilewright tile --board 20x20 --piece 1x2 --all --json | head -n 3");
    assert_eq!((run.status, run.stdout.lines().count(), &*run.stderr), (Some(0), 3, ""));
}

#[test]
fn a_listing_with_no_tiling_gives_the_reason() {
    let answer = Folder::new().json("tilewright tile --board 4x4 --piece L3 --all --json");
    assert_eq!(answer["status"], "impossible");
    has(answer["reason"].as_str().unwrap(), "16 cells");
}

#[test]
fn a_colouring_proof_is_checked_by_verify() {
    let (folder, board) = (Folder::new(), "--board 8x8 --piece 1x2 --block 0,0 --block 7,7");
    let answer =
        folder.json(&format!("tilewright tile {board} --certificate --json | tee proof.json"));
    assert!(answer["certificate"].is_object());
    folder.ok(&format!("tilewright verify {board} proof.json"));
}

#[test]
fn one_cube_too_many_is_the_reason() {
    let line = "tilewright tile --board 3x3x3 --set soma --piece V3:0 --piece O4:1";
    has(&Folder::new().ok(line), "the pieces have 28 cells and the board 27");
}
