//! The reference: take or leave each move in turn, with no weights and no pruning.

use std::collections::BTreeMap;

use crate::pack::problem::Problem;

/// The value of a best packing; `None` if the minimum counts cannot be met.
pub fn optimum(problem: &Problem) -> Option<u64> {
    let mut numbers: Vec<_> = problem.move_numbers().collect();
    numbers.sort_by_key(|&number| problem.sites[number].iter().min());
    // The covered sites that later moves may want, and the copies used.
    let mut values = BTreeMap::from([((Vec::<u32>::new(), vec![0; problem.stock.len()]), 0)]);
    for number in numbers {
        let (each, sites) = (problem.moves[number as usize], &problem.sites[number]);
        let first = *sites.iter().min().expect("a move covers a site");
        for ((mut covered, mut used), value) in std::mem::take(&mut values) {
            let mut keep = |covered, used, value: u64| {
                let known = values.entry((covered, used)).or_default();
                *known = value.max(*known);
            };
            covered.retain(|&site| site >= first);
            keep(covered.clone(), used.clone(), value);
            if sites.iter().any(|site| covered.contains(site)) {
                continue;
            }
            if let Some(kind) = each.kind() {
                let stock = problem.stock[kind];
                used[kind] += each.copies;
                match stock.most {
                    Some(most) if used[kind] > most => continue,
                    Some(_) => {}
                    None => used[kind] = used[kind].min(stock.least),
                }
            }
            covered.extend(sites);
            covered.sort_unstable();
            keep(covered, used, value + each.value);
        }
    }
    let is_enough = |used: &[u32]| problem.stock.iter().zip(used).all(|(s, &n)| n >= s.least);
    values.into_iter().filter(|((_, used), _)| is_enough(used)).map(|(_, value)| value).max()
}

pub fn overlap(problem: &Problem, a: u32, b: u32) -> bool {
    problem.sites[a].iter().any(|site| problem.sites[b].contains(site))
}

/// The value of these moves, which must be a packing.
pub fn legal_value(problem: &Problem, moves: &[u32]) -> u64 {
    for (at, &a) in moves.iter().enumerate() {
        assert!(moves[..at].iter().all(|&b| !overlap(problem, a, b)), "{moves:?} overlap");
    }
    let chosen = || moves.iter().map(|&number| problem.moves[number as usize]);
    for (kind, stock) in problem.stock.iter().enumerate() {
        let used: u32 = chosen().filter(|m| m.kind() == Some(kind)).map(|m| m.copies).sum();
        assert!(used >= stock.least && stock.most.is_none_or(|most| used <= most));
    }
    chosen().map(|each| each.value).sum()
}
