//! Files that the second and the third release stored. They must open for good.

use super::*;

fn with_fixtures(release: &str) -> Folder {
    let (folder, fixtures) = (Folder::new(), env!("CARGO_MANIFEST_DIR"));
    folder.ok(&format!("cp '{fixtures}'/tests/fixtures/version-1-{release}-release/* ."));
    folder
}

/// Every stored puzzle with an answer must be among the claims.
fn assert_proved(release: &str, claims: &[(&str, &str)]) {
    let folder = with_fixtures(release);
    let files = folder.files();
    let puzzles = files.iter().filter_map(|file| file.strip_suffix(".toml"));
    let answered = puzzles.filter(|name| files.contains(&format!("{name}.json")));
    assert_eq!(answered.count(), claims.len());
    for (name, claim) in claims {
        has(&folder.ok(&format!("tilewright verify {name}.toml {name}.json")), claim);
        folder.ok(&format!("tilewright draw {name}.toml {name}.json -o {name}.svg"));
    }
}

#[test]
fn the_answers_of_the_second_release_still_prove_their_claims() {
    let claims = [
        ("boxes", "Optimal by certificate: no packing is worth more than 16."),
        ("cliques", "Optimal by certificate: no packing is worth more than 469."),
        ("hex-towns", "Optimal by certificate: no packing is worth more than 10."),
        ("holes", "Optimal by certificate: no packing is worth more than 523."),
        ("knapsack", "Optimal by certificate: no packing is worth more than 384."),
        ("stock", "Optimal by certificate: no packing is worth more than 28."),
        ("stops", "Optimal by certificate: no packing is worth more than 13."),
        ("sweep", "Optimal by certificate: no packing is worth more than 19."),
        ("torus", "Optimal by certificate: no packing is worth more than 20."),
        ("cost", "Optimal by certificate: no tiling costs less than 65."),
        ("fit", "Optimal by certificate: no smaller rectangle will do."),
        ("cores", "Optimal by certificate: no stack has fewer than 13 sheets."),
        ("minimum", "Impossible by certificate"),
        ("parity", "Impossible by certificate"),
        ("search", "Impossible by certificate"),
        ("untileable", "Impossible by certificate"),
        ("ball-pyramid", "Legal: a tiling by 12 pieces."),
        ("calendar", "Legal: a tiling by 8 pieces."),
        ("hexiamonds", "Legal: a tiling by 12 pieces."),
        ("rhombic-cube", "Legal: a tiling by 6 pieces."),
        ("windows", "Legal: a stack of 4 sheets"),
        ("burr", "with no collision: level 3.1.1.1.1."),
    ];
    assert_proved("second", &claims);
}

#[test]
fn the_answers_of_the_third_release_still_prove_their_claims() {
    let claims = [
        ("axial", "Legal: a tiling by 3 pieces."),
        ("bare", "Optimal by certificate: no stack has fewer than 25 sheets."),
        ("bonuses", "Optimal by certificate: no packing is worth more than 31."),
        ("budget", "Optimal by certificate: no packing is worth more than 29."),
        ("choices", "Optimal by certificate: no packing is worth more than 82."),
        ("colors", "Legal: a tiling by 2 pieces."),
        ("cover", "Impossible by certificate"),
        ("cuts", "Optimal by certificate: no plan is worth more than 6."),
        ("exact-box", "Optimal by certificate: no smaller box will do."),
        ("flat-box", "Optimal by certificate: no smaller box will do."),
        ("for-veripb", "Optimal by certificate: no packing is worth more than 19."),
        ("frames", "Each letter is one sheet, so no stack has fewer."),
        ("independent", "Optimal by certificate: no stack has fewer than 4 sheets."),
        ("joint", "Optimal by certificate: no packing is worth more than 10."),
        ("laid", "Optimal by certificate: no packing is worth more than 6."),
        ("limit", "Optimal by certificate: no packing is worth more than 3."),
        ("load", "Proved by certificate: no packing is worth more than 5."),
        ("never", "Optimal by certificate: no stack has fewer than 7 sheets."),
        ("obstacle", "Optimal by certificate: no packing is worth more than 5."),
        ("origin", "Legal: a tiling by 2 pieces."),
        ("pallets", "Optimal by certificate: no plan costs less than 2."),
        ("pinned-reach", "Optimal by certificate: no packing is worth more than 13."),
        ("pool", "Impossible by certificate"),
        ("prices", "Proved by certificate: no plan costs less than 2."),
        ("random", "Legal: a tiling by 8 pieces."),
        ("roll", "Optimal by certificate: no shorter roll will do."),
        ("saw", "Optimal by certificate: no plan costs less than 124."),
        ("set", "Legal: a tiling by 2 pieces."),
        ("set-layers", "Legal: a tiling by 2 pieces."),
        ("skyline", "Impossible by certificate"),
        ("stray-edge", "Impossible by certificate"),
        ("strips", "Optimal by certificate: no packing is worth more than 7."),
        ("sum", "Impossible by certificate"),
        ("ties", "Optimal by certificate: no smaller rectangle will do."),
        ("uncoverable", "Impossible by certificate"),
        ("walls", "with no collision: level 1.1."),
        ("without", "Optimal by certificate: no smaller rectangle will do."),
        ("zones", "Optimal by certificate: no packing is worth more than 14."),
    ];
    assert_proved("third", &claims);
}

#[test]
fn stored_shards_merge_and_stored_checkpoints_go_on() {
    let folder = with_fixtures("second");
    for (line, total) in [
        ("merge burr-shard-*", "4 assemblies, 1 solution; the highest level is 3"),
        ("merge hexiamonds-shard-*", "624 tilings, 156 unique"),
        ("apart soma.toml --checkpoint soma-checkpoint.json", "240 assemblies, 240 solutions"),
        (
            "count hexiamonds.toml --unique --checkpoint hexiamonds-checkpoint.json",
            "624 tilings, 156 unique",
        ),
    ] {
        has(&folder.ok(&format!("tilewright {line}")), total);
    }
}
