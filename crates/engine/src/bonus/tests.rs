//! The engine against a plain enumeration, on small random games.

use std::cell::RefCell;

use fastrand::Rng;

use super::{Game, Request, solve};
use crate::containers::Lists;
use crate::instance::{Draw, Instance, Placement, Stock};
use crate::run::Control;

/// Bars on a ring of sites. A drawn reach is any sites at all.
fn random_game(random: &mut Rng) -> Game {
    let (area, pieces, factor) = (random.u32(4..9), random.usize(1..4), random.i32(1..4));
    let sizes = Vec::from_iter((0..pieces).map(|_| random.u32(1..4)));
    let is_drawn = Vec::from_iter((0..pieces).map(|_| random.u8(..3) == 0));
    let mut instance = Instance { site_count: area as usize, ..Instance::default() };
    let (mut values, mut reach, further) = (Vec::new(), Lists::new(), random.usize(..3));
    for (piece, first) in (0..pieces).flat_map(|piece| (0..area).map(move |first| (piece, first))) {
        let draws = (pieces..pieces + further)
            .map(|it| Draw { resource: it as u32, amount: random.u32(..4) });
        instance.further.set(values.len(), draws);
        instance.placements.push(Placement { value: 0, piece: piece as u32, copies: 1 });
        instance.sites.push_sorted((first..first + sizes[piece]).map(|site| site % area));
        values.push(i64::from(factor * random.i32(-2..6)));
        let mut beside = vec![(first + area - 1) % area, (first + sizes[piece]) % area];
        beside.dedup();
        reach.push(
            (0..area).filter(|it| {
                if is_drawn[piece] { random.u8(..3) == 0 } else { beside.contains(it) }
            }),
        );
    }
    for resource in 0..pieces + further {
        let least = u32::from(random.u8(..4) == 0) * random.u32(1..3);
        let most =
            random.bool().then(|| least + random.u32(..if resource < pieces { 3 } else { 9 }));
        instance.stock.push(Stock { least, most });
    }
    let bonuses = Vec::from_iter((0..pieces * pieces).map(|_| factor * random.i32(-4..7)));
    Game::new(instance, (values, reach), (area as usize, sizes), (bonuses, &is_drawn)).unwrap()
}

fn worth(game: &Game, packing: &[u32]) -> i64 {
    let earned = |one: u32, other: u32| {
        let is_met = game.reach[one].iter().any(|site| game.instance.sites[other].contains(site));
        i64::from(one != other && is_met) * game.bonus(game.piece(one), game.piece(other))
    };
    let own = |&one: &u32| {
        game.values[one as usize] + packing.iter().map(|&it| earned(one, it)).sum::<i64>()
    };
    packing.iter().map(own).sum()
}

fn all_packings(game: &Game) -> Vec<Vec<u32>> {
    let (instance, mut all) = (&game.instance, vec![Vec::new()]);
    for number in instance.placement_numbers() {
        let is_apart = |&other: &u32| {
            instance.sites[other].iter().all(|it| !instance.sites[number].contains(it))
        };
        let more =
            all.iter().filter(|it| it.iter().all(is_apart)).map(|it| [&it[..], &[number]].concat());
        all.extend(Vec::from_iter(more));
    }
    all.retain(|packing| instance.stock_allows(&instance.used(packing)));
    all
}

#[test]
fn it_finds_every_best_packing_and_no_bound_on_the_way_is_too_low() {
    let mut searched = 0;
    for seed in 0..600 {
        let game = &random_game(&mut Rng::with_seed(seed));
        let mut all = all_packings(game);
        let Some(start) = all.first().cloned() else { continue };
        let best = all.iter().map(|it| worth(game, it)).max().unwrap();
        all.retain(|it| worth(game, it) == best);
        let (request, last) =
            (Request { game, start: &start, enough: None, solutions: 100_000 }, RefCell::new(None));
        let post = |known: &super::Known| {
            assert!(
                known.bound >= best && known.value == worth(game, &known.packings[0]),
                "seed {seed}"
            );
            last.replace(Some(known.clone()));
        };
        solve(&request, &post, &Control::for_tests(seed)).unwrap();
        let known = last.take().unwrap();
        let mut found = Vec::from_iter(known.packings.iter().map(|it| it.to_vec()));
        found.iter_mut().for_each(|packing| packing.sort_unstable());
        found.sort_unstable();
        all.sort_unstable();
        assert_eq!((known.value, known.bound, found), (best, best, all), "seed {seed}");
        searched += 1;
    }
    assert!(searched > 400, "{searched}");
}
