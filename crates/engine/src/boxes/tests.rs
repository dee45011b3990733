//! Tests the stops and the bound against layouts that were made without our searches.

use fastrand::Rng;

use super::load::AXES;
use super::{AtStops, Block, BoxPiece, Laid, Load, bound_by_volume, fill_once, lay_out, settle};
use crate::instance::Stock;
use crate::run::{Best, Control, Goal};

pub fn block_within(room: [i64; 3], size: [i64; 3], random: &mut Rng) -> Block {
    Block::new(AXES.map(|axis| random.i64(0..=room[axis] - size[axis])), size)
}

fn load(random: &mut Rng) -> Load {
    let (axes, gap) = (random.usize(2..=3), random.i64(1..=2));
    let sides = |random: &mut Rng, low, high| {
        AXES.map(|axis| if axis < axes { random.i64(low..=high) } else { 1 })
    };
    let room = sides(random, 9, if axes == 2 { 30 } else { 14 });
    let piece = |random: &mut Rng| {
        let [a, b, c] = sides(random, 3, 9);
        let mut forms = vec![[a, b, c], [b, a, c], if axes == 3 { [c, a, b] } else { [a, b, c] }];
        forms.truncate(random.usize(1..=3));
        forms.sort_unstable();
        forms.dedup();
        BoxPiece {
            forms,
            value: random.u64(1..=5),
            stock: Stock { least: 0, most: random.bool().then(|| random.u32(1..=6)) },
        }
    };
    let walls = |random: &mut Rng| {
        (0..random.u8(..3)).map(|_| block_within(room, sides(random, 1, 5), random)).collect()
    };
    let growth = |grows: &dyn Fn(usize) -> bool| AXES.map(|axis| if grows(axis) { gap } else { 0 });
    Load {
        room,
        obstacles: walls(random),
        pins: if random.bool() { walls(random) } else { Vec::new() },
        pieces: (0..random.u8(1..=2)).map(|_| piece(random)).collect(),
        growths: match random.u8(..4) {
            0 => vec![growth(&|axis| axis < axes)],
            1 => (0..axes).map(|own| growth(&|axis| axis == own)).collect(),
            _ => vec![[0; 3]],
        },
    }
}

pub fn is_legal(load: &Load, boxes: &[Laid]) -> bool {
    let clash = |a: &Laid, b: &Laid| {
        load.growths.iter().any(|&by| a.block.grown(by).meets(b.block.grown(by)))
    };
    let is_right = |(at, laid): (usize, &Laid)| {
        Block::new([0; 3], load.room).contains(laid.block)
            && load.pieces[laid.piece as usize].forms.contains(&laid.block.size())
            && load.admits(laid.block)
            && !boxes[..at].iter().any(|other| clash(laid, other))
    };
    boxes.iter().enumerate().all(is_right) && load.value(boxes).is_some()
}

/// Boxes thrown anywhere, and now and then shaken together so that more fit.
fn scattered(load: &Load, random: &mut Rng) -> Vec<Laid> {
    let (forms, mut boxes) = (Vec::from_iter(load.forms()), Vec::new());
    for throw in 0..200 {
        let (piece, size) = forms[random.usize(..forms.len())];
        boxes.push(Laid { piece, block: block_within(load.room, size, random) });
        if !is_legal(load, &boxes) {
            boxes.pop();
        }
        if throw % 20 == 0 && random.bool() {
            settle(load, &mut boxes);
            assert!(is_legal(load, &boxes));
        }
    }
    boxes
}

#[test]
fn every_layout_has_its_equal_at_the_stops_and_is_within_the_bound() {
    for seed in 0..600 {
        let (random, control) = (&mut Rng::with_seed(seed), Control::for_tests(seed));
        let load = load(random);
        let at_stops = AtStops::new(&load, &control).unwrap();
        let (instance, boxes) = at_stops.instance(&control).unwrap();
        let mut best = Best::new(Goal::Most);
        fill_once(&load, &mut best, &|_| false, &control).unwrap();
        lay_out(&load, &mut best, &|_| false, &control).unwrap();
        for layout in [scattered(&load, random), best.answer().unwrap().to_vec()] {
            assert!(is_legal(&load, &layout), "seed {seed}");
            let numbers = at_stops.numbers_of(&layout, &boxes);
            let pushed: Vec<_> = numbers.iter().map(|&number| boxes[number as usize]).collect();
            assert!(is_legal(&load, &pushed), "seed {seed}");
            let value = instance.packing(numbers).unwrap().value;
            assert_eq!(Some(value), load.value(&layout), "seed {seed}");
            assert!(!bound_by_volume(&load).0.rules_out(Goal::Most, value), "seed {seed}");
        }
    }
}

#[test]
fn two_placements_share_a_site_exactly_when_their_boxes_clash() {
    for seed in 0..300 {
        let (random, control) = (&mut Rng::with_seed(seed), Control::for_tests(seed));
        let load = load(random);
        let (instance, boxes) = AtStops::new(&load, &control).unwrap().instance(&control).unwrap();
        for _ in 0..boxes.len().min(500) {
            let [a, b] = [(); 2].map(|()| random.u32(instance.placement_numbers()));
            let [one, other] = [a, b].map(|number| boxes[number as usize].block);
            let shares = instance.sites[a].iter().any(|site| instance.sites[b].contains(site));
            assert_eq!(
                shares,
                load.growths.iter().any(|&by| one.grown(by).meets(other.grown(by))),
                "seed {seed}"
            );
        }
    }
}
