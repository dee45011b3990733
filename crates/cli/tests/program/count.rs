//! `count` and `merge`, and the files that they keep.

use super::*;

const PENTOMINOES: &str = "tilewright count --board 6x10 --set pentominoes --unique";

/// A folder with the checkpoints and shards that the first release wrote.
fn with_stored_counts() -> Folder {
    let (folder, fixtures) = (Folder::new(), env!("CARGO_MANIFEST_DIR"));
    folder.ok(&format!("cp '{fixtures}'/tests/fixtures/version-1/{{shard-*,*-checkpoint.json}} ."));
    folder
}

#[test]
fn counts_are_decimal_strings_and_only_when_complete() {
    let folder = Folder::new();
    let count = folder.json("tilewright count --board 3x3x3 --set soma --unique --json");
    assert_eq!([&count["status"], &count["count"], &count["unique"]], ["complete", "11520", "240"]);
    let stopped = folder.exits(3, &format!("{PENTOMINOES} --work-limit 1000 --json"));
    assert_eq!(stopped, "{\"version\":1,\"status\":\"unknown\",\"stopped_by\":\"work\"}\n");
    has(&folder.ok("tilewright count --board 4x4 --piece L3"), "0 tilings: the board has 16 cells");
}

#[test]
fn a_checkpoint_carries_a_count_on_and_fits_no_other() {
    let folder = Folder::new();
    let line = format!("{PENTOMINOES} --checkpoint state");
    has(&folder.exits(3, &format!("{line} --work-limit 500000")), "goes on from state");
    let stored = folder.read("state");
    folder.refuses(
        "tilewright count --board 5x12 --set pentominoes --checkpoint state",
        "another puzzle",
    );
    folder.refuses(&format!("{line} --shard 1/2"), "not shard 1/2");
    folder.refuses(&line.replace("--unique", ""), "with unique tilings");
    assert_eq!(folder.read("state"), stored);
    has(&folder.ok(&line), "9356 tilings, 2339 unique");
    has(&folder.ok(&format!("{line} --work-limit 100000")), "9356 tilings, 2339 unique");
    folder.refuses(
        &format!("head -c 50 state > cut; {PENTOMINOES} --checkpoint cut"),
        "cannot read cut",
    );
}

#[test]
fn files_of_format_version_1_open() {
    let folder = with_stored_counts();
    assert_eq!(folder.ok("tilewright merge shard-*.json"), "11520 tilings, 240 unique\n");
    has(
        &folder.ok(&format!("{PENTOMINOES} --checkpoint search-checkpoint.json")),
        "9356 tilings, 2339 unique",
    );
    let corners = "tilewright count --board 6x9 --piece L3 --unique";
    let resumed = folder.ok(&format!("{corners} --checkpoint sweep-checkpoint.json"));
    has(&resumed, "4312 tilings");
    assert_eq!(resumed, folder.ok(corners));
}

#[test]
fn files_of_a_later_version_are_refused_as_such() {
    let folder = with_stored_counts();
    let later = |name: &str| format!("sed 's/\"version\":1/\"version\":2/' {name} > later");
    folder.refuses(
        &format!("{}; tilewright merge later", later("shard-1.json")),
        "from a later tilewright",
    );
    let resume = format!("{}; {PENTOMINOES} --checkpoint later", later("search-checkpoint.json"));
    folder.refuses(&resume, "from a later tilewright");
}

#[test]
fn merge_names_the_file_or_the_shard_at_fault() {
    let folder = with_stored_counts();
    folder.refuses("tilewright merge shard-1.json shard-3.json", "shard 2/3 is missing");
    folder.refuses(
        "cp shard-2.json copy; tilewright merge shard-*.json copy",
        "shard-2.json and copy",
    );
    folder.ok("tilewright count --board 4x4 --piece T4 --unique --shard 3/3 --json > foreign");
    folder.refuses("tilewright merge shard-[12].json foreign", "foreign does not belong");
    folder.refuses(&format!("{PENTOMINOES} --shard 4/3"), "I from 1 to N");
}

#[test]
fn boardcover_prints_the_tilings_of_each_case() {
    let folder = Folder::new();
    folder.write("in", "4\n2 3\n... \n...\n1 2\n##\n2 2\n..\n..\n6 6\n......\n......\n......\n......\n......\n......");
    assert_eq!(folder.ok("tilewright judge boardcover in"), "2\n1\n0\n162\n");
}

#[test]
fn a_changed_checkpoint_or_shard_is_refused() {
    let folder = Folder::new();
    folder.exits(3, &format!("{PENTOMINOES} --checkpoint state --threads 1 --work-limit 500000"));
    let change = r#"sed 's/"weight":"[0-9]/&0/' state > changed"#;
    folder.refuses(&format!("{change}; {PENTOMINOES} --checkpoint changed"), "checksum");
    folder.ok(&format!("sed 's/,/, /g' state > spaced; {PENTOMINOES} --checkpoint spaced"));

    folder.ok(
        "for i in 1 2; do tilewright count --board 3x3x3 --set soma --json --shard $i/2 > $i; done",
    );
    let change = r#"sed 's/"count":"/&1/g' 2 > changed"#;
    folder.refuses(&format!("{change}; tilewright merge 1 changed"), "changed is damaged");
}

#[test]
fn a_split_is_the_same_under_any_memory_limit() {
    let folder = Folder::new();
    let split = |memory: &str| {
        let flags = format!("--shard 1/40 --work-limit 27000000 --memory-limit {memory}");
        folder.exits(
            3,
            &format!("tilewright count --board 4x4x5 --piece L4 {flags} --checkpoint {memory}"),
        );
        serde_json::from_slice::<Value>(&folder.read(memory)).unwrap()["tally"]["shard"].clone()
    };
    assert_eq!(split("100M"), split("2G"));
    let tight = "tilewright count --board 4x4x5 --piece L4 --shard 1/4 --memory-limit 4M --json";
    has(&folder.exits(3, tight), r#""stopped_by":"memory""#);
}

#[test]
fn a_checkpoint_serves_one_count_at_a_time() {
    let folder = Folder::new();
    let holder = tilewright::CheckpointFile::open(folder.0.join("state")).unwrap();
    let line = format!("{PENTOMINOES} --checkpoint state");
    folder.refuses(&line, "in use by another count");
    // A save makes a new file, which must be locked too.
    let holder = holder.keep(tilewright::Options::new()).unwrap();
    let other = tilewright::read_puzzle("other", "board = '2x2'\npieces = ['I2']").unwrap();
    tilewright::count(&other, &holder).unwrap();
    folder.refuses(&line, "in use by another count");
    drop(holder);
    folder.refuses(&line, "another puzzle");
    folder.ok("tilewright count --board 3x3 --piece I2 --checkpoint never-written");
    assert_eq!(folder.files(), ["state"]);
}

#[test]
fn a_save_that_a_kill_left_behind_goes_and_backups_stay() {
    let folder = Folder::new();
    let count = "tilewright count --board 6x10 --set pentominoes --threads 1 --checkpoint";
    folder.run(&format!("{count} state --work-limit 1000000"));
    folder.ok(&format!("{count} .state.Ab12Cd"));
    folder.ok("cp .state.Ab12Cd .state.before && touch -t 200101010000 .state.before");
    folder.ok("cp state .state.backup && echo notes > .state.readme");
    has(&folder.ok(&format!("{count} state")), "9356 tilings");
    assert_eq!(folder.files(), [".state.backup", ".state.before", ".state.readme", "state"]);
}

#[test]
fn a_checkpoint_stays_small_or_says_why_not() {
    let folder = Folder::new();
    let flags = "--board 8x8 --set pentominoes --piece I1:4 --work-limit 40000000 --threads 1";
    let run = folder.run(&format!("tilewright count {flags} --checkpoint state"));
    has(&run.stderr, "the checkpoint leaves out some work");
    assert!((1..8 << 20).contains(&folder.read("state").len()));
}

#[test]
fn what_others_would_count_as_one_is_pointed_out() {
    let folder = Folder::new();
    let warning = |flags: &str| folder.run(&format!("tilewright count --unique {flags}")).stderr;
    has(&warning("--board 2x2 --piece I2 --piece 1x2"), "congruent (I2, 1x2)");
    has(&warning("--board 2x2x3 --piece L3 --piece A4:0-1"), "piece A4 has no mirror twin");
    has(&warning("--board 2x2x3 --piece I2 --piece A4:1 --piece B4:2"), "BurrTools");
    assert_eq!(warning("--board 3x3x3 --set soma"), "");
}
