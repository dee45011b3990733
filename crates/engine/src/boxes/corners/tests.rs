//! Each search by corners against one that tries every position.

use fastrand::Rng;

use super::scales::find_scale;
use super::windows::{Finding, Windows};
use super::{Annealer, Corners, Trial, Verdict};
use crate::boxes::load::{AXES, Block, BoxPiece, Load, fits};
use crate::boxes::tests::{block_within, is_legal};
use crate::instance::Stock;
use crate::run::{Best, Control, Goal, Meter};

/// A few boxes, all required, that about fill a small room.
fn tight_load(random: &mut Rng) -> Load {
    let (axes, gap) = (2 + usize::from(random.u8(..3) == 0), 1);
    let sides = |random: &mut Rng, low, high| {
        AXES.map(|axis| if axis < axes { random.i64(low..=high) } else { 1 })
    };
    let room = if axes == 2 { sides(random, 5, 8) } else { sides(random, 3, 5) };
    let walls = |random: &mut Rng| {
        (0..random.u8(..8) / 3).map(|_| block_within(room, sides(random, 1, 2), random)).collect()
    };
    let growth = |grows: &dyn Fn(usize) -> bool| AXES.map(|axis| if grows(axis) { gap } else { 0 });
    let mut load = Load {
        room,
        obstacles: if random.bool() { walls(random) } else { Vec::new() },
        pins: if random.u8(..4) == 0 { walls(random) } else { Vec::new() },
        pieces: Vec::new(),
        growths: match random.u8(..5) {
            0 => vec![growth(&|axis| axis < axes)],
            1 => (0..axes).map(|own| growth(&|axis| axis == own)).collect(),
            _ => vec![[0; 3]],
        },
    };
    let share = if load.growths == [[0; 3]] { 7 } else { 4 };
    let (mut volume, mut boxes) = (0, 0);
    while 10 * volume < share * room.iter().product::<i64>() && boxes < 6 {
        let [a, b, c] = sides(random, 1, if axes == 2 { 5 } else { 3 });
        let mut forms = vec![[a, b, c], [b, a, c], if axes == 3 { [c, a, b] } else { [a, b, c] }];
        forms.truncate(random.usize(1..=3));
        forms.retain(|&form| fits(form, room));
        forms.sort_unstable();
        forms.dedup();
        let copies = 1 + u32::from(random.u8(..4) == 0);
        (volume, boxes) = (volume + a * b * c * i64::from(copies), boxes + copies);
        let stock = Stock { least: copies, most: Some(copies) };
        load.pieces.push(BoxPiece { forms, value: random.u64(..9), stock });
    }
    load.pieces.sort_by_key(|piece| std::cmp::Reverse(piece.volume()));
    load
}

/// Whether these copies can join those that are laid. Equal copies take their places in order.
fn fit_by_trying_all(load: &Load, copies: &[u32], laid: &mut Vec<Block>, from: usize) -> bool {
    let Some((&piece, rest)) = copies.split_first() else { return true };
    let [rows, columns, layers] = load.room;
    let corners =
        (0..rows * columns * layers).map(|n| [n % rows, n / rows % columns, n / rows / columns]);
    let forms = &load.pieces[piece as usize].forms;
    let blocks = corners.flat_map(|low| forms.iter().map(move |&form| Block::new(low, form)));
    blocks.enumerate().skip(from).any(|(number, block)| {
        let clashes =
            |other: &Block| load.growths.iter().any(|&by| block.grown(by).meets(other.grown(by)));
        if !fits(block.high, load.room) || !load.admits(block) || laid.iter().any(clashes) {
            return false;
        }
        laid.push(block);
        let fit = fit_by_trying_all(
            load,
            rest,
            laid,
            if rest.first() == Some(&piece) { number } else { 0 },
        );
        laid.pop();
        fit
    })
}

fn fit(load: &Load, choice: &[(u32, u32)]) -> bool {
    let copies: Vec<_> = choice.iter().flat_map(|&(piece, n)| (0..n).map(move |_| piece)).collect();
    fit_by_trying_all(load, &copies, &mut Vec::new(), 0)
}

fn times(load: &Load, factor: i64) -> Load {
    let axes = 2 + usize::from(load.room[2] > 1);
    let times = |sides: [i64; 3]| AXES.map(|a| if a < axes { sides[a] * factor } else { sides[a] });
    let blocks = |all: &[Block]| {
        all.iter().map(|it| Block { low: times(it.low), high: times(it.high) }).collect()
    };
    let piece =
        |it: &BoxPiece| BoxPiece { forms: it.forms.iter().copied().map(times).collect(), ..*it };
    Load {
        room: times(load.room),
        obstacles: blocks(&load.obstacles),
        pins: blocks(&load.pins),
        pieces: load.pieces.iter().map(piece).collect(),
        growths: load.growths.iter().copied().map(times).collect(),
    }
}

#[test]
fn the_exact_search_finds_a_layout_exactly_when_there_is_one() {
    let mut verdicts = [0, 0];
    for seed in 0..1500 {
        let random = &mut Rng::with_seed(seed);
        let load = tight_load(random);
        let (fits, weights) = (fit(&load, &load.required()), AXES.map(|_| random.u32(1..20)));
        let search = |load: &Load| {
            let (mut windows, meter) = (Windows::new(load, weights), &mut Meter::endless());
            loop {
                match windows.advance(100, meter).unwrap() {
                    None => continue,
                    Some(Finding::Layout(layout)) => {
                        assert!(fits && is_legal(load, &layout), "seed {seed}")
                    }
                    Some(Finding::NoLayout) => assert!(!fits, "seed {seed}"),
                }
                return meter.total();
            }
        };
        assert_eq!(search(&load), search(&times(&load, 1000)), "seed {seed}");
        verdicts[usize::from(fits)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

#[test]
fn boxes_that_fit_do_so_by_every_scale_and_the_annealer_mostly_finds_how() {
    let (mut fitting, mut found, mut refuted) = (0, 0, 0);
    for seed in 0..1000 {
        let load = tight_load(&mut Rng::with_seed(seed));
        let (fits, meter) = (fit(&load, &load.required()), &mut Meter::endless());
        let overflows = |_, room, volumes: &[u128]| {
            let copies = volumes.iter().zip(&load.pieces);
            copies.map(|(size, it)| size * u128::from(it.stock.least)).sum::<u128>() > room
        };
        let scale = find_scale(&load.grown(load.growths[0]), meter, overflows).unwrap();
        assert!(scale.is_none() || !fits, "seed {seed}");
        let layout =
            Annealer::new(&load, Rng::with_seed(seed)).advance(None, 20_000, meter).unwrap();
        assert!(layout.as_ref().is_none_or(|it| is_legal(&load, it)), "seed {seed}");
        fitting += usize::from(fits && load.growths.len() == 1);
        found += usize::from(layout.is_some() && load.growths.len() == 1);
        refuted += usize::from(scale.is_some());
    }
    assert!(found * 100 >= fitting * 98 && refuted > 150, "{found} of {fitting}; {refuted}");
}

#[test]
fn a_trial_that_limits_keep_cutting_short_comes_to_the_right_verdict() {
    for seed in 0..300 {
        let (load, control) = (tight_load(&mut Rng::with_seed(seed)), Control::for_tests(seed));
        let mut trial = Trial::new(&load, &load.required(), control.random(0));
        let mut turns = (1..).map(|turn| {
            trial.advance(usize::MAX, &mut Meter::new(&control.phase(30 * turn))).ok().flatten()
        });
        match turns.find_map(|verdict| verdict).unwrap() {
            Verdict::Fits(layout) => assert!(is_legal(&load, &layout), "seed {seed}"),
            Verdict::Misfit(misfit) => assert!(!fit(&load, &misfit.choice), "seed {seed}"),
        }
    }
}

#[test]
fn the_most_value_is_that_of_the_best_choice_that_fits() {
    for seed in 0..400 {
        let (random, control) = (&mut Rng::with_seed(seed), Control::for_tests(seed));
        let mut load = tight_load(random);
        load.pieces.iter_mut().for_each(|it| it.stock.least = u32::from(random.u8(..4) == 0));
        let mut choices = vec![Vec::new()];
        for (piece, own) in (0..).zip(&load.pieces) {
            let with = |choice: &Vec<_>| {
                let counts = own.stock.least..=own.stock.most.unwrap();
                Vec::from_iter(counts.map(|copies| [&choice[..], &[(piece, copies)]].concat()))
            };
            choices = choices.iter().flat_map(with).collect();
        }
        let value = |choice: &Vec<(u32, u32)>| {
            choice
                .iter()
                .map(|&(piece, n)| load.pieces[piece as usize].value * u64::from(n))
                .sum::<u64>()
        };
        choices.sort_by_key(value);
        let most = choices.iter().rev().find(|choice| fit(&load, choice)).map(value);
        let (control, mut best) =
            (control.on_threads(1 + seed as usize % 2), Best::new(Goal::Most));
        let mut corners = Corners::new(&load, false, &control).unwrap();
        let mut turns = (1..)
            .map(|turn| corners.advance(&mut best, &Best::is_settled, &control.phase(100 * turn)));
        turns.find(Result::is_ok);
        assert_eq!((best.value(), best.bound().value()), (most, most), "seed {seed}");
        assert!(best.answer().is_none_or(|layout| is_legal(&load, layout)), "seed {seed}");
    }
}
