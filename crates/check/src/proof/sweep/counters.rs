//! What a state has used of each resource that is limited or has a weight.

use std::collections::BTreeMap;

use super::plan::{PAST_ANY_BUDGET, Rows};
use crate::exact::exact;
use crate::proof::weights::Weighed;
use crate::table::Stock;

/// One resource's count, as some bits of a word.
struct Counter {
    word: usize,
    shift: u32,
    /// The highest count that it holds. Without a `most`, a higher one makes no difference.
    top: u64,
    stock: Stock,
    weight: i64,
}

impl Counter {
    fn read(&self, words: &[u64]) -> u64 {
        words[self.word] >> self.shift & u64::MAX.unbounded_shr(self.top.leading_zeros())
    }
}

pub(super) struct Counters {
    pub words: usize,
    counters: Vec<Counter>,
    /// For each row, the counters that it adds to, and how much.
    draws: Vec<Vec<(usize, u64)>>,
}

#[exact]
impl Counters {
    pub fn new(weighed: &Weighed<'_>, rows: &Rows) -> Self {
        let table = weighed.table;
        let weighted = weighed.resources.iter().filter(|&(_, &weight)| weight != 0).map(|(p, _)| p);
        let mut totals: BTreeMap<u32, u64> =
            table.stock.keys().chain(weighted).map(|&resource| (resource, 0)).collect();
        for (resource, amount) in rows.list.iter().flat_map(|row| table.draws(row.placement)) {
            totals.entry(resource).and_modify(|all| *all += amount);
        }
        let (mut counters, mut words, mut shift) = (Vec::new(), 0, u64::BITS);
        for (&resource, &all) in &totals {
            let (stock, weight) =
                (table.stock_of(resource), *weighed.resources.get(&resource).unwrap_or(&0));
            let top = stock.most.unwrap_or(if weight == 0 { stock.least } else { all }).min(all);
            let bits = u64::BITS - top.leading_zeros();
            if shift + bits >= u64::BITS {
                (words, shift) = (words + 1, 0);
            }
            counters.push(Counter { word: words - 1, shift, top, stock, weight });
            shift += bits;
        }
        let resources: Vec<u32> = totals.into_keys().collect();
        let counted = |(resource, amount)| Some((resources.binary_search(&resource).ok()?, amount));
        let draws =
            rows.list.iter().map(|row| table.draws(row.placement).filter_map(counted).collect());
        Self { words, counters, draws: draws.collect() }
    }

    /// Counts what a row takes, and says whether the stock allows that.
    pub fn take(&self, row: usize, words: &mut [u64]) -> bool {
        self.draws[row].iter().all(|&(counter, amount)| {
            let counter = &self.counters[counter];
            let before = counter.read(words);
            words[counter.word] += ((before + amount).min(counter.top) - before) << counter.shift;
            counter.stock.most.is_none_or(|most| before + amount <= most)
        })
    }

    /// The weight of the stock that is unused at the end; `None` if a resource is short of its least.
    pub fn final_loss(&self, words: &[u64]) -> Option<u64> {
        self.counters.iter().try_fold(0u64, |loss, counter| {
            let used = counter.read(words);
            let above_least = used.checked_sub(counter.stock.least)?;
            let unused = if counter.weight > 0 { counter.stock.most? - used } else { above_least };
            let more = u128::from(unused) * u128::from(counter.weight.unsigned_abs());
            Some((u128::from(loss) + more).min(PAST_ANY_BUDGET.into()) as u64)
        })
    }
}
