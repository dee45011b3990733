//! A first packing, in one pass.

use std::cmp::Reverse;

use super::problem::{Packing, Problem};

/// Takes what fits: first the copies that are required, largest first, then the densest moves.
/// `None` if that leaves a `min_count` unmet.
pub(super) fn greedy(problem: &Problem) -> Option<Packing> {
    let (mut covered, mut used) = (vec![false; problem.site_count], vec![0; problem.stock.len()]);
    let mut chosen = Vec::new();
    let mut take = |number: u32, only_if_required: bool| {
        let (each, sites) = (problem.moves[number as usize], &problem.sites[number]);
        if sites.iter().any(|&site| covered[site as usize]) {
            return;
        }
        if let Some(kind) = each.kind() {
            let stock = problem.stock[kind];
            let runs_out = stock.most.is_some_and(|most| used[kind] + each.copies > most);
            if runs_out || only_if_required && used[kind] >= stock.least {
                return;
            }
            used[kind] += each.copies;
        }
        sites.iter().for_each(|&site| covered[site as usize] = true);
        chosen.push(number);
    };
    let size = |number: u32| problem.sites[number].len();
    if problem.stock.iter().any(|stock| stock.least > 0) {
        let required = |&number: &u32| problem.is_required(number);
        in_order(problem.move_numbers().filter(required), |n| size(n) as f32, |n| take(n, true));
    }
    let density = |number: u32| problem.moves[number as usize].value as f32 / size(number) as f32;
    in_order(problem.move_numbers(), density, |number| take(number, false));
    problem.packing(chosen)
}

/// Visits the moves by falling merit, and those of equal merit in their own order.
fn in_order(moves: impl Iterator<Item = u32>, merit: impl Fn(u32) -> f32, visit: impl FnMut(u32)) {
    let mut by_merit = std::collections::BTreeMap::<_, Vec<u32>>::new();
    for number in moves {
        by_merit.entry(Reverse(merit(number).to_bits())).or_default().push(number);
    }
    by_merit.into_values().flatten().for_each(visit);
}
