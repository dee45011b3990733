use std::sync::{Arc, Mutex};

use tilewright::{Checkpoint, merge};

use super::*;

fn numbers(count: &Count) -> String {
    format!("{} {}", count.count().unwrap(), count.unique().unwrap())
}

#[test]
fn classic_counts_are_right_on_any_number_of_threads() {
    let known = [
        (with_set("6x10", "pentominoes"), "9356 2339"),
        (with_set("2x3x10", "pentominoes"), "96 12"),
        (with_set("3x3x3", "soma"), "11520 240"),
        (with_set("3x30", "one-sided-pentominoes"), "184 46"),
        (with_piece("9x9", "L3"), "1193600 149200"),
        (with_piece("8x8", "1x2"), "12988816 1629189"),
    ];
    for (puzzle, expected) in known {
        for threads in [1, 3] {
            assert_eq!(
                numbers(&counted(&puzzle, &Options::new().unique(true).threads(threads))),
                expected
            );
        }
    }
}

#[test]
fn counts_go_past_128_bits() {
    // Dominoes tile a strip two cells wide in a Fibonacci number of ways; this is the 201st.
    let strip = counted(&with_piece("2x200", "1x2"), &Options::new());
    assert_eq!(strip.count().unwrap(), "453973694165307953197296969697410619233826");
    let square = counted(&with_piece("16x16", "1x2"), &Options::new().threads(2));
    assert_eq!(square.count().unwrap(), "2444888770250892795802079170816");
}

#[test]
fn limits_stop_a_count_without_a_number() {
    let huge = with_piece("40x40", "1x2");
    let tight = [
        (Options::new().work_limit(1_000_000), Limit::Work),
        (Options::new().memory_limit(2 << 20), Limit::Memory),
    ];
    for (options, limit) in tight {
        let count = counted(&huge, &options);
        assert_eq!(
            (count.is_complete(), count.count(), count.stopped_by()),
            (false, None, Some(limit))
        );
    }
}

#[test]
fn a_parallel_count_stopped_again_and_again_loses_nothing() {
    let cases = [
        (with_set("6x10", "pentominoes"), 500_000, "9356 2339"),
        (with_piece("12x12", "1x2"), 200_000, "53060477521960000 6632560613086062"),
    ];
    for (puzzle, steps, expected) in cases {
        let (stored, mut runs) = (Arc::new(Mutex::new(None)), 0);
        let count = loop {
            let store = Arc::clone(&stored);
            let save =
                move |checkpoint: &Checkpoint| *store.lock().unwrap() = Some(checkpoint.clone());
            let options = Options::new()
                .unique(true)
                .threads(1 + runs % 3)
                .work_limit(steps)
                .on_checkpoint(save);
            let checkpoint = stored.lock().unwrap().take();
            let count = counted(&puzzle, &checkpoint.into_iter().fold(options, Options::resume));
            runs += 1;
            if count.is_complete() || runs == 200 {
                break count;
            }
        };
        assert!(runs > 2);
        assert_eq!(numbers(&count), expected);
    }
}

#[test]
fn merge_names_the_shard_at_fault() {
    let (soma, other) = (with_set("3x3x3", "soma"), with_set("3x20", "pentominoes"));
    let shard = |puzzle, index, of| counted(puzzle, &Options::new().unique(true).shard(index, of));
    let [a, b, c] = [1, 2, 3].map(|index| shard(&soma, index, 3));
    assert_eq!(numbers(&merge([("c", &c), ("a", &a), ("b", &b)]).unwrap()), "11520 240");

    let mut resplit = serde_json::to_value(&c).unwrap();
    resplit["tally"]["shard"]["split"] = "another".into();
    resplit["checksum"].take();
    let faults = [
        (b.clone(), "shard 2/3 is there twice: b and x"),
        (shard(&other, 3, 3), "x does not belong with a: they count different puzzles"),
        (shard(&soma, 3, 4), "x does not belong with a: one is a shard of 4"),
        (counted(&soma, &Options::new().shard(3, 3)), "x does not belong with a: only one"),
        (
            serde_json::from_value(resplit).unwrap(),
            "x does not belong with a: their work was split",
        ),
        (counted(&soma, &Options::new()), "x is not the result of a shard"),
        (counted(&soma, &Options::new().shard(3, 3).work_limit(1)), "x is unfinished"),
    ];
    for (third, cause) in faults {
        let message = merge([("a", &a), ("b", &b), ("x", &third)]).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
    assert_eq!(merge([("b", &b)]).unwrap_err().to_string(), "shards 1/3, 3/3 are missing");
    assert!(count(&soma, &Options::new().shard(0, 3)).is_err());
}

#[test]
fn the_symmetries_of_a_large_torus_fit_in_little_memory() {
    // Listed in full, the 12,800 symmetries of this board would take 160 MB.
    let torus = puzzle("board = { size = '40x40', wrap = 'both' }\npiece = [{ name = '2x2' }]");
    let options = Options::new().unique(true).threads(1).memory_limit(8 << 20);
    let stored = Arc::new(Mutex::new(String::new()));
    let store = Arc::clone(&stored);
    let save = move |state: &Checkpoint| {
        *store.lock().unwrap() = serde_json::to_string(state).unwrap();
    };
    let count = counted(&torus, &options.clone().work_limit(6_000_000).on_checkpoint(save));
    assert_eq!(count.stopped_by(), Some(Limit::Work));
    assert!(stored.lock().unwrap().contains("\"symmetries\":12800"));
    assert_eq!(counted(&torus, &options.memory_limit(1 << 20)).stopped_by(), Some(Limit::Memory));
}
