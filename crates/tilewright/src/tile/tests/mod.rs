//! Compares every entry point with the plain enumerator. These tests run with lowered thresholds,
//! so that small puzzles take the code paths of large ones.

mod apart;
mod goals;
mod grids;
mod plain;
mod random;
mod rules;
mod space;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use num_bigint::BigUint;

use tilewright_engine::instance::Symmetry;
use tilewright_engine::tile::{Branch, ExactCover, Rest, Search, Sweep};

use self::plain::{Plain, Tiling, from_placements, without_colors};
use super::Tiler;
use crate::compile::Group;
use crate::run::Run;
use crate::{Checkpoint, Count, Options, Puzzle, Status, count, merge, tile, tilings, verify};

struct Case {
    seed: u64,
    puzzle: Puzzle,
    tilings: Vec<Tiling>,
    /// For each tiling.
    classes: Vec<Tiling>,
}

impl Case {
    fn unique(&self) -> usize {
        self.classes.iter().collect::<BTreeSet<_>>().len()
    }

    fn options(&self) -> Options {
        Options::new().threads(1 + usize::from(self.seed.is_multiple_of(16)) * 2)
    }

    fn assert_counts(&self, count: &Count) {
        let expected = [self.tilings.len(), self.unique()].map(|number| Some(number.to_string()));
        assert_eq!([count.count(), count.unique()], expected, "seed {}", self.seed);
    }
}

/// One case in three has a rule that drops placements and adds resources.
fn for_each_case(seeds: std::ops::Range<u64>, check: impl FnMut(&Case)) {
    for_cases(seeds, |seed| seed % 3 == seed / 3 % 3, check);
}

fn for_cases(seeds: std::ops::Range<u64>, has_rule: fn(u64) -> bool, mut check: impl FnMut(&Case)) {
    let (mut tileable, mut symmetric, mut impossible) = (0, 0, 0);
    for seed in seeds.clone() {
        let puzzle = random::puzzle(seed);
        let plain = Plain::new(&puzzle);
        let Some(mut tilings) = plain.tilings() else { continue };
        let rule = has_rule(seed).then(|| rules::symmetric(&puzzle, &mut tilings, seed)).flatten();
        let classes = plain.class_names(&tilings);
        let case = Case { seed, puzzle, tilings, classes };
        match rule {
            Some(rule) => rule.during(|| check(&case)),
            None => check(&case),
        }
        tileable += u64::from(!case.tilings.is_empty());
        symmetric += u64::from(case.unique() < case.tilings.len());
        impossible += u64::from(case.tilings.is_empty());
    }
    let enough = (seeds.end - seeds.start) / 8;
    assert!(
        tileable.min(symmetric).min(impossible) > enough,
        "{tileable} {symmetric} {impossible}"
    );
}

#[test]
fn counts_match() {
    for_each_case(0..800, |case| {
        case.assert_counts(&count(&case.puzzle, &case.options().unique(true)).unwrap())
    });
}

#[test]
fn each_engine_counts_every_term_alone() {
    for_each_case(2000..2300, |case| {
        let (_, control) = Run::start(&case.options());
        let tiler = Tiler::new(&case.puzzle, &case.options(), &control).unwrap().unwrap();
        let cover = ExactCover::new(&tiler.task(), &control).unwrap();
        let group = tiler.group(&cover, true, &control).unwrap();
        let covers = |cover: &ExactCover, group: &[Symmetry]| {
            let whole = [Branch::new(Rest::whole(cover), 1u8)];
            let mut search = Search::new(cover, group, &whole, &control).unwrap();
            while !search.branches.is_empty() {
                search.advance(10 << (case.seed % 10), &control);
            }
            let mut sweep = Sweep::new(cover, &whole, &control).unwrap();
            sweep.advance(u64::MAX, &control).unwrap();
            assert_eq!(search.total, sweep.total, "seed {}", case.seed);
            search.total
        };
        let all = covers(&cover, &group.symmetries.listed);
        let fixed = |&motion| {
            let symmetry = Group::symmetry(motion, &tiler.orbits, &cover, &control).unwrap();
            covers(&cover.fixed_by(&symmetry, &control).unwrap().0, &[])
        };
        let fixed: BigUint = group.motions.iter().map(fixed).sum();
        assert_eq!(all, case.tilings.len().into(), "seed {}", case.seed);
        assert_eq!(all + fixed, (case.unique() * group.order()).into(), "seed {}", case.seed);
    });
}

#[test]
fn tile_finds_a_legal_tiling_exactly_when_there_is_one() {
    for_cases(
        3000..4000,
        |_| false,
        |case| {
            let answer = tile(&case.puzzle, &case.options().certificate(true)).unwrap();
            let expected =
                if case.tilings.is_empty() { Status::Impossible } else { Status::Solved };
            assert_eq!(answer.status(), expected, "seed {}", case.seed);
            let verdict = verify(&case.puzzle, &answer);
            assert!(
                verdict.as_ref().is_ok_and(|it| it.is_proved()),
                "seed {}: {verdict:?}",
                case.seed
            );
        },
    );
}

#[test]
fn listings_hold_each_tiling_or_class_once() {
    for_each_case(4000..4300, |case| {
        let listing = |unique| {
            let mut listed = Vec::new();
            let keep = |answer: crate::Answer| {
                listed.push(from_placements(&case.puzzle, answer.placements()));
                ControlFlow::Continue(())
            };
            let options = Options::new().threads(1 + case.seed as usize % 3).unique(unique);
            assert_eq!(tilings(&case.puzzle, &options, keep).unwrap().stopped_by(), None);
            listed.sort_unstable();
            listed
        };
        let mut all: Vec<_> = case.tilings.iter().map(without_colors).collect();
        all.sort_unstable();
        assert_eq!(listing(false), all, "seed {}", case.seed);
        let unique = listing(true);
        assert_eq!(unique.len(), case.unique(), "seed {}", case.seed);
        if case.tilings.iter().all(|tiling| *tiling == without_colors(tiling)) {
            let classes = Plain::new(&case.puzzle).class_names(&unique);
            assert_eq!(
                classes.iter().collect::<BTreeSet<_>>(),
                case.classes.iter().collect(),
                "seed {}",
                case.seed
            );
        }
    });
}

#[test]
fn each_tiling_is_drawn_about_as_often() {
    const DRAWS_EACH: usize = 20;
    let (mut deviations, mut freedom) = (0.0, 0);
    for_each_case(7000..7300, |case| {
        let drawn = |options: Options| {
            let answer = tile(&case.puzzle, &options.random(true)).unwrap();
            assert_eq!(answer.status() == Status::Impossible, case.tilings.is_empty());
            (from_placements(&case.puzzle, answer.placements()), answer.is_uniform())
        };
        let all = Vec::from_iter(case.tilings.iter().map(without_colors));
        if !(1..=12).contains(&all.len()) {
            return assert!(all.contains(&drawn(case.options()).0) || all.is_empty());
        }
        let seeds = (0..(DRAWS_EACH * all.len()) as u64).map(|it| 1000 * case.seed + it);
        let draws = Vec::from_iter(seeds.map(|seed| drawn(Options::new().threads(1).seed(seed))));
        assert!(
            draws
                .iter()
                .all(|(tiling, is_uniform)| all.contains(tiling) && *is_uniform == Some(true))
        );
        for tiling in BTreeSet::from_iter(&all) {
            let expected = (DRAWS_EACH * all.iter().filter(|&it| it == tiling).count()) as f64;
            deviations += (draws.iter().filter(|it| it.0 == *tiling).count() as f64 - expected)
                .powi(2)
                / expected;
            freedom += 1;
        }
        freedom -= 1;
    });
    // A chi-squared sum, which lies within four standard deviations of its degrees of freedom.
    let excess = (deviations - f64::from(freedom)) / f64::from(2 * freedom).sqrt();
    assert!(freedom > 100 && excess.abs() < 4.0, "{deviations} for {freedom}");
}

#[test]
fn shards_add_up_whatever_their_threads() {
    for_each_case(5000..5200, |case| {
        let of = 1 + case.seed as u32 % 4;
        let shard =
            |index| Options::new().unique(true).shard(index, of).threads(1 + index as usize % 2);
        let shards: Vec<_> =
            (1..=of).map(|index| count(&case.puzzle, &shard(index)).unwrap()).collect();
        case.assert_counts(&merge(shards.iter().map(|shard| ("a shard", shard))).unwrap());
    });
}

#[test]
fn a_count_goes_on_from_any_stored_checkpoint() {
    let mut resumed = 0;
    for_each_case(6000..6300, |case| {
        let stored = Arc::new(Mutex::new(None));
        for steps in (1..).map(|run| 40 * run * run) {
            let store = Arc::clone(&stored);
            let save = move |state: &Checkpoint| {
                *store.lock().unwrap() = serde_json::to_string(state).ok()
            };
            let mut options = case.options().unique(true).work_limit(steps).on_checkpoint(save);
            if let Some(text) = &*stored.lock().unwrap() {
                options = options.resume(serde_json::from_str(text).unwrap());
                resumed += 1;
            }
            let count = count(&case.puzzle, &options).unwrap();
            if count.is_complete() {
                return case.assert_counts(&count);
            }
        }
    });
    assert!(resumed > 300, "{resumed}");
}
