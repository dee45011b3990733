//! The copies that a state has used of each piece that is limited or has a weight.

use std::collections::BTreeMap;

use super::plan::{PAST_ANY_BUDGET, Rows};
use crate::exact::exact;
use crate::proof::weights::Weighed;
use crate::table::Stock;

/// One piece's count, as some bits of a word.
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
    /// For each row, the counter that it adds to, and how much.
    draws: Vec<Option<(usize, u64)>>,
}

#[exact]
impl Counters {
    pub fn new(weighed: &Weighed<'_>, rows: &Rows) -> Self {
        let table = weighed.table;
        let placements = || rows.list.iter().map(|row| table.placements[row.placement]);
        let weighted = weighed.pieces.iter().filter(|&(_, &weight)| weight != 0).map(|(p, _)| p);
        let mut all_copies: BTreeMap<u32, u64> =
            table.stock.keys().chain(weighted).map(|&piece| (piece, 0)).collect();
        for placement in placements() {
            all_copies.entry(placement.piece).and_modify(|all| *all += u64::from(placement.copies));
        }
        let (mut counters, mut words, mut shift) = (Vec::new(), 0, u64::BITS);
        for (&piece, &all) in &all_copies {
            let (stock, weight) =
                (table.stock_of(piece), *weighed.pieces.get(&piece).unwrap_or(&0));
            let top = stock.most.unwrap_or(if weight == 0 { stock.least } else { all }).min(all);
            let bits = u64::BITS - top.leading_zeros();
            if shift + bits >= u64::BITS {
                (words, shift) = (words + 1, 0);
            }
            counters.push(Counter { word: words - 1, shift, top, stock, weight });
            shift += bits;
        }
        let pieces: Vec<u32> = all_copies.into_keys().collect();
        let draws =
            placements().map(|p| Some((pieces.binary_search(&p.piece).ok()?, p.copies.into())));
        Self { words, counters, draws: draws.collect() }
    }

    /// Counts a row's copies, unless that would exceed its stock.
    pub fn take(&self, row: usize, words: &mut [u64]) -> bool {
        let Some((counter, copies)) = self.draws[row] else { return true };
        let counter = &self.counters[counter];
        let before = counter.read(words);
        words[counter.word] += ((before + copies).min(counter.top) - before) << counter.shift;
        counter.stock.most.is_none_or(|most| before + copies <= most)
    }

    /// The weight of the stock that is unused at the end; `None` if a piece is short of its least.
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
