//! Files of each kind that the second release added. They must open for good.

use super::*;

fn with_fixtures() -> Folder {
    let (folder, fixtures) = (Folder::new(), env!("CARGO_MANIFEST_DIR"));
    folder.ok(&format!("cp '{fixtures}'/tests/fixtures/version-1-second-release/* ."));
    folder
}

#[test]
fn stored_answers_still_prove_their_claims() {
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
    let folder = with_fixtures();
    for (name, claim) in claims {
        has(&folder.ok(&format!("tilewright verify {name}.toml {name}.json")), claim);
        folder.ok(&format!("tilewright draw {name}.toml {name}.json -o {name}.svg"));
    }
}

#[test]
fn stored_shards_merge_and_stored_checkpoints_go_on() {
    let folder = with_fixtures();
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
