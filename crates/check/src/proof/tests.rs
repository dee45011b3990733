//! The steps on random tables with further resources, against a trial of every set of placements.

use fastrand::Rng;
use tilewright_model::proof::{Part, Pass, Step, Sweeps, Weights};

use super::{Bound, bound};
use crate::effort::{Effort, Patient};
use crate::exact::{Totals, exact};
use crate::table::{Placement, Role, Site, Stock, Table};

const SITES: u32 = 7;
const PIECES: u32 = 2;
const RESOURCES: u32 = 4;
/// No placement is worth more.
const TOP_VALUE: u64 = 4;

#[exact]
fn table(seed: u64, effort: &Effort<'_>) -> Table {
    let random = &mut Rng::with_seed(seed);
    let role = |is_required| if is_required { Role::Required } else { Role::Optional };
    let sites = (0..SITES.into()).map(|name| Site { name, role: role(random.u8(..12) == 0) });
    let mut table = Table::new(sites.collect(), effort).ok().unwrap();
    for name in 0..random.u64(3..10) {
        let (first, piece) = (random.u32(..SITES - 1), random.u32(..PIECES));
        let placement = Placement { name, value: random.u64(..=TOP_VALUE), piece, copies: 1 };
        assert!(table.push(placement, &[first, first + 1][..random.usize(1..=2)]).is_ok());
        let draws =
            [(PIECES, u64::from(2 * piece + 2)), (PIECES + 1, random.u64(..5).saturating_sub(2))];
        assert!(table.draw_further(draws).is_ok());
    }
    for resource in 0..RESOURCES {
        let least = random.u64(..6).saturating_sub(3);
        let most =
            random.bool().then(|| least + random.u64(..if resource == PIECES { 12 } else { 3 }));
        table.stock.insert(resource, Stock { least, most });
    }
    table
}

#[exact]
fn optimum(table: &Table) -> Option<u64> {
    let value = |set: u32| {
        let chosen = || table.numbers().filter(move |&it| set >> it & 1 == 1);
        let is_met = |(&resource, stock): (&u32, &Stock)| {
            let draws = chosen().flat_map(|it| table.draws(it)).filter(|it| it.0 == resource);
            (stock.least..=stock.most.unwrap_or(u64::MAX)).contains(&draws.map(|it| it.1).total())
        };
        let is_right = |(site, number): (&Site, u32)| {
            let users = chosen().filter(|&it| table.sites_of(it).contains(&number)).count();
            users == 1 || users == 0 && site.role != Role::Required
        };
        let is_solution =
            table.stock.iter().all(is_met) && table.sites.iter().zip(0..).all(is_right);
        is_solution.then(|| chosen().map(|it| table.placements[it].value).total())
    };
    (0..1u32 << table.placements.len()).filter_map(value).max()
}

/// Weights that pay for any placement, with a sweep that cuts nothing.
fn sweep(random: &mut Rng) -> Step {
    let passes = vec![Pass { order: 0, width: None, cuts: Vec::new() }];
    Step::Weights(Weights {
        scale: 1,
        sites: (0..SITES.into()).map(|site| (site, 40)).collect(),
        cliques: Vec::new(),
        pieces: vec![(random.u32(..RESOURCES), random.i64(-2..=1))],
        sweeps: Some(Sweeps { target: 0, orders: vec![(0..SITES).collect()], passes }),
    })
}

fn any_step(random: &mut Rng, depth: u8) -> Step {
    let Some(deeper) = depth.checked_sub(1) else {
        return if random.bool() { sweep(random) } else { Step::Search };
    };
    let then = Box::new(any_step(random, deeper));
    let [one, other] = [(); 2].map(|()| random.u32(..RESOURCES));
    let choices = (0..3).flat_map(|a| (0..3).map(move |b| [(0, a), (1, b)]));
    let refuted = |pairs: [(u32, u32); 2]| {
        (
            Vec::from_iter(pairs.into_iter().filter(|it| it.1 > 0)),
            Step::Area { then: Step::Search.into() },
        )
    };
    match random.u8(..7) {
        0 => Step::Relax { keep: vec![one, other], then },
        1 => Step::Area { then },
        2 => Step::Minimum { worths: vec![(one, 1), (other, 2)], then },
        3 => Step::Pool { twins: vec![vec![one, other]], then },
        4 => Step::Substitute { pairs: vec![[random.u64(..4), random.u64(..4)]], then },
        5 => Step::Parts(vec![Part { site: None, proof: *then }]),
        _ => Step::Knapsack {
            resource: random.bool().then_some(one),
            refuted: choices.filter(|_| random.u8(..4) == 0).map(refuted).collect(),
        },
    }
}

#[test]
#[exact]
fn no_step_rules_out_a_solution_whatever_the_resources() {
    let (effort, mut accepted, mut impossible) = (Effort::new(&Patient, 0), 0, 0);
    for seed in 0..1500 {
        let (best, random) = (optimum(&table(seed, &effort)), &mut Rng::with_seed(!seed));
        let follow = |step: &Step| bound(step, table(seed, &effort), &effort).ok();
        assert_eq!(follow(&Step::Search).is_some(), best.is_none(), "seed {seed}");
        if table(seed, &effort).count_sites(Role::Required) == 0 {
            let swept = follow(&sweep(random)).map(Bound::value);
            assert!(swept.is_none_or(|swept| swept == best), "seed {seed}");
        }
        for depth in [1, 1, 1, 1, 2, 2, 2, 3] {
            let step = any_step(random, depth);
            if let Some(bound) = follow(&step) {
                assert!(bound.value() >= best, "seed {seed}: {step:?}");
                accepted += 1;
                impossible += u32::from(bound == Bound::Impossible);
            }
        }
    }
    assert!(accepted > impossible + 1000 && impossible > 1000, "{accepted} {impossible}");
}
