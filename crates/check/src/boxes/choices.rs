//! The `choices` step: it visits every choice of copies that could be worth more than the bound.

use std::cmp::Reverse;
use std::collections::HashSet;

use tilewright_model::boxes::Region;
use tilewright_model::boxes::proof::{Choices, Misfit, Reason, Scale};

use super::grown::Grown;
use super::room::Room;
use super::windows;
use crate::effort::{Checked, Effort};
use crate::exact::product;
use crate::exact::{Totals, exact};
use crate::proof::Bound;
use crate::table::gcd;
use crate::verdict::require;

/// Further scales only forbid choices.
const BOUNDING_SCALES: usize = 4;

/// A piece with copies that add value and need not be used. Its *rank* is its place among those.
struct Spare {
    piece: usize,
    value: u128,
    left: u128,
}

/// What a choice leaves of the room by one scale, and what a copy of each rank takes.
struct Knapsack {
    free: u128,
    volumes: Vec<u128>,
    densest_first: Vec<usize>,
}

#[exact]
impl Room {
    pub fn bound_by_choices(&self, proof: &Choices, effort: &Effort<'_>) -> Checked<Bound> {
        let grown = Grown::new(self);
        let mut spares = self.spares(&grown);
        let mut misfits = HashSet::new();
        for misfit in &proof.misfits {
            refute(&grown, misfit, effort)?;
            effort.spend(spares.len() * misfit.copies.len() / 4)?;
            misfits.extend(self.beyond_required(misfit, &spares));
            effort.advance(1);
        }
        let _claim = effort.claim(24 * proof.scales.len() * spares.len())?;
        let knapsacks = proof.scales.iter().map(|&it| self.knapsack(&grown, it, &spares, effort));
        let mut knapsacks = knapsacks.collect::<Checked<Vec<_>>>()?;
        let unit = spares.iter().fold(0, |unit, spare| gcd(unit, spare.value as u64)).max(1);
        let required =
            self.kinds.iter().map(|it| u128::from(it.value) * u128::from(it.stock.least));
        // The ranks taken, each with its copies. They rise, so each choice is met once.
        let (mut taken, mut next, mut value) = (Vec::<(usize, u64)>::new(), 0, required.total());
        let (most, mut is_new) = (proof.most.map(u128::from), true);
        loop {
            effort.spend(4 + spares.len() + knapsacks.len() + taken.len())?;
            let mut rank = None;
            if !(is_new && misfits.contains(&taken)) {
                require!(Some(value) <= most, "a choice worth {value} is not ruled out");
                let may_gain = |knapsack: &Knapsack| {
                    let more = knapsack.most_to_add(&spares, next);
                    Some(value + more - more % u128::from(unit)) > most
                };
                let may_take = |&rank: &usize| {
                    spares[rank].left > 0 && knapsacks.iter().all(|it| it.volumes[rank] <= it.free)
                };
                if knapsacks.iter().take(BOUNDING_SCALES).all(may_gain) {
                    rank = (next..spares.len()).find(may_take);
                }
            }
            is_new = rank.is_some();
            if let Some(rank) = rank {
                match taken.last_mut().filter(|last| last.0 == rank) {
                    Some((_, copies)) => *copies += 1,
                    None => taken.push((rank, 1)),
                }
                knapsacks.iter_mut().for_each(|it| it.free -= it.volumes[rank]);
                spares[rank].left -= 1;
                (next, value) = (rank, value + spares[rank].value);
            } else if let Some((rank, copies)) = taken.pop() {
                taken.extend((copies > 1).then(|| (rank, copies - 1)));
                knapsacks.iter_mut().for_each(|it| it.free += it.volumes[rank]);
                spares[rank].left += 1;
                (next, value) = (rank + 1, value - spares[rank].value);
            } else {
                return Ok(proof.most.map_or(Bound::Impossible, Bound::AtMost));
            }
        }
    }

    /// The largest first. A layout without its spare copies of no value is still one.
    fn spares(&self, grown: &Grown<'_>) -> Vec<Spare> {
        let volume = |&size: &[i64; 3]| Region { at: [0; 3], size }.volume();
        let spare = |piece: usize| {
            let (kind, own) = (&self.kinds[piece], volume(grown.forms[piece].first()?));
            let most =
                (volume(&grown.size) / own).min(kind.stock.most.map_or(u128::MAX, u128::from));
            let left = most.saturating_sub(kind.stock.least.into());
            (left > 0 && kind.value > 0).then_some(Spare { piece, value: kind.value.into(), left })
        };
        let mut spares: Vec<_> = (0..self.kinds.len()).filter_map(spare).collect();
        spares.sort_by_key(|spare| Reverse(volume(&grown.forms[spare.piece][0])));
        spares
    }

    /// The ranks and copies that a choice must take to hold the misfit; `None` if it cannot.
    fn beyond_required(&self, misfit: &Misfit, spares: &[Spare]) -> Option<Vec<(usize, u64)>> {
        let mut taken = Vec::new();
        for &(piece, copies) in &misfit.copies {
            let extra = u64::from(copies).saturating_sub(self.kinds[piece as usize].stock.least);
            if extra > 0 {
                taken.push((spares.iter().position(|it| it.piece == piece as usize)?, extra));
            }
        }
        taken.sort_unstable();
        Some(taken)
    }

    /// If the required copies overflow it there is no layout, so that any bound is true.
    fn knapsack(
        &self,
        grown: &Grown<'_>,
        scale: Scale,
        spares: &[Spare],
        effort: &Effort<'_>,
    ) -> Checked<Knapsack> {
        let capacity = grown.capacity(scale, effort)?;
        effort.spend(40 * self.kinds.len())?;
        let volume = |piece: usize| grown.volume(scale, piece).unwrap_or(0);
        let required = self.kinds.iter().enumerate();
        let required = required.map(|(piece, kind)| volume(piece) * u128::from(kind.stock.least));
        let volumes: Vec<_> = spares.iter().map(|spare| volume(spare.piece)).collect();
        let cross = |one: usize, other: usize| product(spares[one].value, volumes[other]);
        let mut densest_first = Vec::from_iter(0..spares.len());
        densest_first.sort_by(|&one, &other| cross(other, one).cmp(&cross(one, other)));
        Ok(Knapsack { free: required.fold(capacity, u128::saturating_sub), volumes, densest_first })
    }
}

#[exact]
impl Knapsack {
    /// No copies from this rank on are worth more than the densest first, and the last of them in part.
    fn most_to_add(&self, spares: &[Spare], from: usize) -> u128 {
        let (mut free, mut value) = (self.free, 0);
        for &rank in &self.densest_first {
            let (Spare { value: each, left, .. }, volume) = (&spares[rank], self.volumes[rank]);
            if rank < from || volume > self.free {
                continue;
            }
            if *left * volume > free {
                let whole_copies = || free.div_ceil(volume) * *each;
                return value + free.checked_mul(*each).map_or_else(whole_copies, |it| it / volume);
            }
            (free, value) = (free - *left * volume, value + *left * *each);
        }
        value
    }
}

/// Fails unless these copies do not fit together.
#[exact]
fn refute(grown: &Grown<'_>, misfit: &Misfit, effort: &Effort<'_>) -> Checked<()> {
    let copies: Vec<_> = misfit.copies.iter().map(|&(piece, n)| (piece as usize, n)).collect();
    let mut seen = HashSet::new();
    require!(
        copies.iter().all(|&(piece, n)| piece < grown.forms.len() && n > 0 && seen.insert(piece)),
        "a misfit must name pieces of the puzzle, each once and with some copies"
    );
    if copies.iter().any(|&(piece, _)| grown.forms[piece].is_empty()) {
        return Ok(());
    }
    match misfit.by {
        Reason::Windows(weights) => windows::refute(grown, &copies, weights, effort),
        Reason::Scale(scale) => {
            let capacity = grown.capacity(scale, effort)?;
            effort.spend(8 * copies.len())?;
            let volume = |&(piece, n)| grown.volume(scale, piece).unwrap_or(0) * u128::from(n);
            require!(copies.iter().map(volume).total() > capacity, "a misfit fits by its scale");
            Ok(())
        }
    }
}
