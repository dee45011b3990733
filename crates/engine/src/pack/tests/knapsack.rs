//! The knapsack and its choices, with no other method to find the optimum.

use super::plain::{assert_allows, legal_value, optimum};
use super::random::{self, for_seeds};
use super::unlimited;
use crate::instance::{Instance, Stock};
use crate::pack::bound::knapsack::Knapsack;
use crate::pack::{Choices, Fits};
use crate::run::Bound;
use crate::tile::fit_choice;

/// Each shape is a piece of its own, in single copies.
fn with_a_piece_for_each_shape(mut instance: Instance, random: &mut fastrand::Rng) -> Instance {
    let mut kinds = Vec::new();
    for (each, sites) in instance.placements.iter_mut().zip(instance.sites.iter()) {
        let kind = (sites.len(), each.value.max(1), each.piece);
        let piece = kinds.iter().position(|&known| known == kind).unwrap_or(kinds.len());
        kinds.extend((piece == kinds.len()).then_some(kind));
        (each.value, each.piece, each.copies) = (kind.1, piece as u32, 1);
    }
    let stock = |_| Stock {
        least: random.u32(..4) / 3,
        most: (random.u8(..4) > 0).then(|| random.u32(1..=3)),
    };
    (instance.stock, instance.further) = (kinds.iter().map(stock).collect(), Default::default());
    if random.bool() {
        random::add_resources(&mut instance, random);
    }
    instance
}

#[test]
fn choices_come_down_to_the_optimum_wherever_they_are_cut() {
    let mut lowered = 0;
    for_seeds(300, |random| {
        let instance = with_a_piece_for_each_shape(random::instance(random), random);
        let area = instance.site_count;
        let required = vec![false; area];
        let fits: Fits<'_> = &|choice, turn| fit_choice(&instance, &required, None, choice, turn);
        let knapsack = Knapsack::new(Choices { instance: &instance, area, extra: 0, fits });
        let Some(mut knapsack) = knapsack.filter(|_| area <= 30) else { return };
        let (best, first, mut steps) = (optimum(&instance), knapsack.bound(), 50);
        let found = loop {
            assert_allows(knapsack.bound(), best);
            steps += random.u64(..steps);
            if let Ok(found) = knapsack.advance(None, fits, &unlimited().phase(steps)) {
                break found;
            }
        };
        assert_eq!(found.map(|packing| legal_value(&instance, &packing)), best);
        assert_eq!(knapsack.bound(), best.map_or(Bound::Impossible, Bound::At));
        lowered += usize::from(knapsack.bound() != first);
    });
    assert!(lowered > 50, "only {lowered} bounds needed a choice refuted");
}
