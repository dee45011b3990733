//! Limits on placements, as a rule of one's own.

use tilewright::{Cell, Placement, PlacementLimit, placements};

use super::*;

/// No four dominoes meet at a point.
fn tatami(rows: i32, columns: i32) -> Puzzle {
    let room = with_piece(&format!("{rows}x{columns}"), "I2");
    let mats = placements(&room).unwrap();
    let points = (1..rows).flat_map(|row| (1..columns).map(move |column| Cell::new(row, column)));
    let limit = |point: Cell| {
        let is_near =
            |&cell: &Cell| (point - cell).coordinates().iter().all(|by| (0..=1).contains(by));
        PlacementLimit::new(
            mats.iter().filter(|it| it.cells().iter().all(is_near)).cloned(),
            1,
            None,
        )
    };
    points.map(limit).fold(room.into_builder(), |all, limit| all.limit(limit)).build().unwrap()
}

#[test]
fn tatami_tilings_are_counted_with_little_work() {
    for (rows, columns, known) in [(4, 4, "2"), (6, 7, "2"), (8, 8, "2"), (6, 40, "70")] {
        let options = Options::new().threads(1).work_limit(5_000_000);
        assert_eq!(counted(&tatami(rows, columns), &options).count().as_deref(), Some(known));
    }
    assert_proved(&tatami(7, 10), Status::Impossible, 100_000_000);
}

#[test]
fn a_symmetry_counts_only_where_the_limits_keep_it() {
    let unique = |limits: &[&[[i32; 2]]]| {
        let limit = |starts: &&[[i32; 2]]| {
            let flat = |&[row, column]: &[i32; 2]| {
                Placement::new("I2", [0, 1].map(|by| Cell::new(row, column + by)))
            };
            PlacementLimit::new(starts.iter().map(flat), 0, 1)
        };
        let all = limits
            .iter()
            .map(limit)
            .fold(with_piece("2x4", "I2").into_builder(), |all, it| all.limit(it));
        let count = counted(&all.build().unwrap(), &Options::new().unique(true));
        [count.count(), count.unique()].map(|it| it.unwrap().parse::<u32>().unwrap())
    };
    assert_eq!(unique(&[]), [5, 4]);
    assert_eq!(unique(&[&[[0, 0], [0, 2]]]), [4, 3]);
    assert_eq!(unique(&[&[[0, 0], [1, 0]]]), [3, 3]);
    assert_eq!(unique(&[&[[0, 0], [1, 2]]]), [4, 3]);
}

#[test]
fn shards_under_other_limits_do_not_merge() {
    let shard = |puzzle: &Puzzle, index| counted(puzzle, &Options::new().shard(index, 2));
    let (one, other) = (shard(&tatami(4, 4), 1), shard(&with_piece("4x4", "I2"), 2));
    assert!(tilewright::merge([("one", &one), ("other", &other)]).is_err());
    assert!(tilewright::merge([("one", &one), ("same", &shard(&tatami(4, 4), 2))]).is_ok());
}
