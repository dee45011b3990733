//! Chooses the set of boards that the search tries next. A *mix* is a number of boards of each
//! kind.

use fastrand::Rng;

use super::order::Order;

const SAMPLES: usize = 200;
const MOST_TAKEN: u32 = 5;
const MOST_ADDED: usize = 8;

/// A mix near `best` that costs less, and has room for `needed`. The first attempt takes the one with
/// the most room, and later ones often another.
pub(super) fn cheaper(
    order: &Order,
    best: &[u32],
    needed: f64,
    attempt: u32,
    random: &mut Rng,
) -> Option<Vec<u32>> {
    let budget = order.cost_of(best).checked_sub(1)?;
    let room = |mix: &[u32]| {
        order
            .kinds
            .iter()
            .zip(mix)
            .map(|(kind, &boards)| kind.room as f64 * f64::from(boards))
            .sum::<f64>()
    };
    let mut pick = |mix: &[u32], suits: &dyn Fn(usize) -> bool| {
        random.choice(Vec::from_iter((0..mix.len()).filter(|&kind| suits(kind))))
    };
    let mut mixes = Vec::new();
    for sample in 0..if best.len() == 1 { 1 } else { SAMPLES as u32 } {
        let mut mix = best.to_vec();
        for _ in 0..=sample % MOST_TAKEN {
            pick(&mix, &|kind| mix[kind] > 0 && order.kinds[kind].cost > 0)
                .into_iter()
                .for_each(|kind| mix[kind] -= 1);
        }
        for _ in 0..MOST_ADDED {
            let spare = budget - order.cost_of(&mix);
            let is_affordable =
                |kind: usize| order.kinds[kind].cost <= spare && order.has_more(kind, mix[kind]);
            pick(&mix, &is_affordable).into_iter().for_each(|kind| mix[kind] += 1);
        }
        mixes.push(mix);
    }
    mixes.retain(|mix| room(mix) * (1.0 + 1e-9) >= needed);
    mixes.sort_by(|a, b| room(b).total_cmp(&room(a)).then(a.cmp(b)));
    mixes.dedup();
    // Every second attempt takes the first, every fourth the second, and so on.
    let rank = attempt.trailing_ones() as usize % mixes.len().max(1);
    mixes.into_iter().nth(rank)
}
