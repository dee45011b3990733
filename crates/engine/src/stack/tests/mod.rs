//! Each step of a proof on its own, against exhaustive search.

mod plain;
mod random;

use fastrand::Rng;

use super::model::{Instance, WholeInstance, peel};
use super::presolve::{independent_regions, simplify};
use super::prove::Prover;
use super::{BestStack, solve};
use crate::containers::Lists;
use crate::run::{Control, Limit, Meter};
use plain::{all_copies, is_solution, least_cost};
use random::{SMALL, Solved, chain, picture};

/// The minimum of an instance that has no solution.
const UNREACHABLE: u64 = u64::MAX;

/// The instance, in half of the cases with a stock, and its minimum.
fn with_minimum(solved: &Solved, random: &mut Rng) -> (Instance, u64) {
    let mut instance = solved.instance.clone();
    if random.bool() {
        instance.stock = random::stock(&solved.copies, random);
    }
    let minimum = least_cost(&solved.copies, &instance.stock).unwrap_or(UNREACHABLE);
    (instance, minimum)
}

/// Runs the prover in turns of any length. Gives its bound, and the cost of its best solution.
fn prove(instance: &Instance, seed: u64) -> (u64, u64) {
    let (random, meter) = (&mut Rng::with_seed(seed), &mut Meter::endless());
    let mut prover = Prover::new(instance, usize::MAX, random.fork(), meter).unwrap();
    let (mut bound, mut best) = (0, UNREACHABLE);
    while bound < best && meter.total() < 2_000_000 {
        let longest = 1 << random.u32(..14);
        if let Some(placements) = prover.run(random.usize(..=longest), meter).unwrap() {
            assert!(is_solution(instance, &placements), "seed {seed}");
            best = best.min(instance.cost(&placements).expect("it keeps to the stock"));
        }
        // So the last bound speaks for every place at which the work could have been cut.
        bound = bound.max(prover.bound().value().unwrap_or(UNREACHABLE));
    }
    (bound, best)
}

#[test]
fn the_prover_finds_the_minimum_of_small_instances() {
    for (seed, solved) in (0..2000).zip(SMALL.iter().cycle()) {
        let (instance, minimum) = with_minimum(solved, &mut Rng::with_seed(seed));
        assert_eq!(prove(&instance, seed), (minimum, minimum), "seed {seed}");
    }
}

#[test]
fn so_it_does_through_windows() {
    let mut proved = 0;
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let (instance, minimum) = with_minimum(&chain(random.usize(40..110), random), random);
        let (bound, best) = prove(&instance, seed);
        assert!(bound <= minimum && minimum <= best, "seed {seed}: {bound}, {minimum}, {best}");
        assert!(bound == best || !instance.stock.is_empty(), "seed {seed}");
        proved += usize::from(bound == best);
    }
    assert!(proved > 150, "{proved}");
}

/// No plain search reaches these, but a false bound would pass the solution of another run.
#[test]
fn other_windows_prove_the_same_minimum_of_a_large_picture() {
    for seed in 0..30 {
        let instance = picture(11, 60, &mut Rng::with_seed(seed));
        assert!(instance.region_count() > 40, "seed {seed}");
        let [(_, best), others @ ..] = [0, 1, 2].map(|run| prove(&instance, 3 * seed + run));
        assert_eq!(others, [(best, best); 2], "seed {seed}");
    }
}

#[test]
fn reducing_and_splitting_keep_the_minimum() {
    let mut shrunk = 0;
    for seed in 0..1500 {
        let random = &mut Rng::with_seed(seed);
        let solved = chain(if seed % 10 == 0 { 30 } else { 0 }, random);
        let (instance, minimum) = with_minimum(&solved, random);
        if instance.region_count() > 30 && !instance.stock.is_empty() {
            continue;
        }
        let split = simplify(instance.clone(), false, &mut Meter::endless()).unwrap();
        let least = |part: &Instance| least_cost(&all_copies(part), &part.stock);
        let sum: Option<u64> = split.parts.iter().map(least).sum();
        let sum = sum.map_or(UNREACHABLE, |sum| sum + split.taken.len() as u64);
        assert_eq!(sum, minimum, "seed {seed}");
        shrunk +=
            usize::from(split.parts.iter().map(Instance::size).sum::<usize>() < instance.size());
    }
    assert!(shrunk > 1000, "{shrunk}");
}

#[test]
fn the_first_bound_holds_in_any_order() {
    let mut tight = 0;
    for (seed, Solved { instance, copies }) in (0..2000).zip(SMALL.iter().cycle()) {
        let mut order: Vec<u32> = instance.all_regions().collect();
        Rng::with_seed(seed).shuffle(&mut order);
        let meter = &mut Meter::endless();
        let bound = independent_regions(instance, &instance.holders(), order.into_iter(), meter)
            .unwrap()
            .len() as u64;
        let minimum = least_cost(copies, &[]).unwrap();
        assert!(bound <= minimum, "seed {seed}");
        tight += usize::from(bound == minimum);
    }
    assert!(tight > 200, "{tight}");
}

/// All steps together. No copies are required, since these placements have no witnesses.
#[test]
fn the_minimum_lies_between_bound_and_stack_wherever_work_ends() {
    let mut endings = [0; 2];
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let Solved { instance, copies } = chain(random.usize(40..80), random);
        let mut stock = random::stock(&copies, random);
        stock.iter_mut().for_each(|stock| stock.least = 0);
        let minimum = least_cost(&copies, &stock).unwrap_or(UNREACHABLE);
        let mut whole = WholeInstance::new(Vec::new(), Lists::new(), &[]);
        whole.instance = instance;
        whole.instance.stock = stock;

        let (instance, mut stack) = (&whole.instance, BestStack::new(&whole, None, false));
        let peeled = peel(instance, instance.all_placements(), &mut Meter::endless()).unwrap();
        let longest = 1 << random.u32(12..21);
        let control = Control::for_tests(seed).phase(random.u64(..longest));
        let result = solve(&mut stack, peeled, &control, &|_| {});
        let bound = stack.best.bound().value().filter(|_| !stack.is_impossible());
        let [bound, size] = [bound, stack.best.value()].map(|it| it.unwrap_or(UNREACHABLE));
        assert!(bound <= minimum && minimum <= size, "seed {seed}: {bound}, {minimum}, {size}");
        assert!(bound == size || result == Err(Limit::Work), "seed {seed}");
        assert!(stack.best.answer().is_none_or(|it| is_solution(instance, it)), "seed {seed}");
        endings[usize::from(bound == size)] += 1;
    }
    assert!(endings.iter().all(|&count| count > 60), "{endings:?}");
}
