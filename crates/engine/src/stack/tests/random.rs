//! Instances of two pieces: small ones, and large ones whose minimum follows from those.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fastrand::Rng;

use super::plain::{Copies, all_copies};
use crate::containers::{Groups, Lists};
use crate::instance::Stock;
use crate::stack::model::Instance;

/// An instance that has a solution, and the copies that its solutions show.
pub struct Solved {
    pub instance: Instance,
    pub copies: BTreeSet<Copies>,
}

/// Pictures and tangles in turn.
pub static SMALL: LazyLock<Vec<Solved>> = LazyLock::new(|| {
    let solved = |seed: u64| {
        let random = &mut Rng::with_seed(seed);
        let instance = if seed.is_multiple_of(2) { picture(5, 9, random) } else { tangle(random) };
        let copies = (instance.region_count() <= 12).then(|| all_copies(&instance))?;
        (!copies.is_empty()).then_some(Solved { instance, copies })
    };
    (0..).filter_map(solved).take(400).collect()
});

fn with_regions(required: Vec<bool>, lines: &[(u32, u32)]) -> Instance {
    let both_ways = lines.iter().flat_map(|&(one, other)| [(one, other), (other, one)]);
    let neighbours = Lists::grouped(required.len(), both_ways).without_repeats();
    Instance::new(required, neighbours, 0)
}

fn add(instance: &mut Instance, piece: usize, holds: Vec<u32>, needs: Vec<u32>) {
    instance.add_placement(piece as u32, instance.all_placements().end, holds, needs);
}

/// What some squares and L trominoes draw on a square table. Its cells are numbered row after
/// row, with a bare rim, which is area 0.
pub fn picture(side: u32, count: usize, random: &mut Rng) -> Instance {
    let width = side + 2;
    let corners = (1..side).flat_map(|row| (1..side).map(move |column| row * width + column));
    let mut all = Vec::new();
    for square in corners.map(|at| vec![at, at + 1, at + width, at + width + 1]) {
        all.extend((0..4).map(|gap| (1, [&square[..gap], &square[gap + 1..]].concat())));
        all.push((0, square));
    }
    let mut top = vec![0; (width * width) as usize];
    for layer in 1..=count {
        all[random.usize(..all.len())].1.iter().for_each(|&at| top[at as usize] = layer);
    }
    let edges = (0..width * (width - 1)).flat_map(|at| [(at, at + 1), (at, at + width)]);
    let (blank, drawn): (Vec<_>, Vec<_>) =
        edges.partition(|&(one, other)| top[one as usize] == top[other as usize]);
    let mut groups = Groups::new(top.len());
    blank.into_iter().for_each(|(one, other)| groups.join(one, other));
    let (area_of, areas) = groups.numbered();
    let region = |at: u32| area_of[at as usize].checked_sub(1);

    let (mut required, mut lines) = (vec![false; areas - 1], Vec::new());
    for (one, other) in drawn {
        match (region(one), region(other)) {
            (Some(one), Some(other)) => lines.push((one, other)),
            (one, other) => required[one.or(other).unwrap() as usize] = true,
        }
    }
    let mut instance = with_regions(required, &lines);
    for (piece, covered) in all {
        let under: Option<BTreeSet<u32>> = covered.iter().map(|&at| region(at)).collect();
        let is_whole = |&it: &u32| {
            (0..width * width).all(|at| region(at) != Some(it) || covered.contains(&at))
        };
        let (holds, needs): (Vec<_>, _) = under.into_iter().flatten().partition(is_whole);
        if !holds.is_empty() {
            add(&mut instance, piece, holds, needs);
        }
    }
    instance
}

/// Placements over any regions, which gives larger cores than a picture of the same size.
fn tangle(random: &mut Rng) -> Instance {
    let mut regions: Vec<u32> = (0..random.u32(7..=11)).collect();
    let required = regions.iter().map(|_| random.u8(..3) > 0).collect();
    let mut some = |count: usize, random: &mut Rng| {
        random.shuffle(&mut regions);
        regions[..count].to_vec()
    };
    let lines: Vec<_> = (0..7).map(|_| some(2, random)).map(|it| (it[0], it[1])).collect();
    let mut instance = with_regions(required, &lines);
    for _ in 0..random.usize(10..30) {
        let (held, needed) = (random.usize(1..=4), random.usize(..=2));
        let mut holds = some(held + needed, random);
        let needs = holds.split_off(held);
        add(&mut instance, random.usize(..2), holds, needs);
    }
    instance
}

/// Small instances laid partly under each other, with more than so many regions in all.
///
/// A placement may also need a required region of an earlier one. Every solution of the earlier one
/// lifts that, so the solutions of the whole are just those of the small ones, put together.
pub fn chain(regions: usize, random: &mut Rng) -> Solved {
    let (mut required, mut lines, mut placements) = (Vec::new(), Vec::new(), Vec::new());
    let mut copies = BTreeSet::from([[0; 2]]);
    while required.len() <= regions {
        let Solved { instance, copies: own } = &SMALL[random.usize(..SMALL.len())];
        let first = required.len() as u32;
        let shifted = |regions: &[u32]| regions.iter().map(|it| first + it).collect::<Vec<_>>();
        for placement in instance.all_placements() {
            let above = random.choice(first.saturating_sub(20)..first);
            let mut needs = shifted(instance.needs(placement));
            needs.extend(above.filter(|&it| required[it as usize] && random.u8(..4) == 0));
            placements.push((instance.piece(placement), shifted(instance.holds(placement)), needs));
        }
        for region in instance.all_regions() {
            lines.extend(instance.neighbours[region].iter().map(|it| (first + region, first + it)));
        }
        required.extend(&instance.required);
        let sums = copies.iter().flat_map(|a| own.iter().map(|b| [a[0] + b[0], a[1] + b[1]]));
        copies = sums.collect();
    }
    let mut instance = with_regions(required, &lines);
    placements
        .into_iter()
        .for_each(|(piece, holds, needs)| add(&mut instance, piece, holds, needs));
    Solved { instance, copies }
}

/// A stock near what the cheaper solutions use, so that it often binds.
pub fn stock(copies: &BTreeSet<Copies>, random: &mut Rng) -> Vec<Stock> {
    let cheapest = copies.iter().min_by_key(|it| it[0] + it[1]).unwrap();
    let near = |used: u32| {
        let count = (used + 2).saturating_sub(random.u32(..5));
        let least = if random.u8(..3) == 0 { count } else { 0 };
        Stock { least, most: random.bool().then_some(count) }
    };
    cheapest.map(near).into_iter().chain([Stock::UNLIMITED]).collect()
}
