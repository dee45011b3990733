//! Merges equal pieces that have different names. A tiling is found far sooner that way, and the
//! copies get their own names back afterwards.

use std::collections::BTreeMap;

use tilewright_engine::instance::Stock;
use tilewright_engine::pack::Weights;
use tilewright_engine::run::Control;
use tilewright_model::proof::Step;

use crate::compile::{alike_under_rules, stock_beside_pins};
use crate::{Piece, Placement, Puzzle};

pub(crate) struct Twins<'a> {
    original: &'a Puzzle,
    /// The first of each group has the stock of all.
    pub pooled: Puzzle,
    groups: Vec<Vec<u32>>,
    stock: Vec<Stock>,
}

impl<'a> Twins<'a> {
    /// `None` if there are none, or their names matter, as they do to a symmetry, or a limit comes.
    pub fn new(original: &'a Puzzle, control: &Control) -> Option<Self> {
        if original.pieces().len() < 2 || original.symmetry().is_some() || !original.has_cells() {
            return None;
        }
        let (stock, mut kinds) = (stock_beside_pins(original), BTreeMap::<_, Vec<u32>>::new());
        let may_fit = |piece: &Piece| piece.shape().volume() <= original.board().volume() as u128;
        for (piece, number) in original
            .pieces()
            .iter()
            .zip(0..)
            .filter(|&(it, n)| stock[n as usize].has(1) && may_fit(it))
        {
            kinds.entry(original.geometry().forms(piece)).or_default().push(number);
        }
        let congruent = kinds.into_values().filter(|group| group.len() > 1);
        let groups = alike_under_rules(original, congruent.collect(), control).ok()?;
        let mut pieces = original.pieces().to_vec();
        for group in &groups {
            let mut leader = pieces[group[0] as usize].clone();
            let pins = |piece: &Piece| {
                original.pins().iter().filter(|pin| pin.piece() == piece.name()).count() as u32
            };
            let (mut least, mut most) = (pins(&leader), Some(pins(&leader)));
            for &twin in group {
                let (own, piece) = (stock[twin as usize], &mut pieces[twin as usize]);
                least = least.checked_add(own.least)?;
                most = most.zip(own.most).map(|(sum, more)| sum.saturating_add(more));
                *piece = piece.clone().with_min_count(0).with_count(pins(piece));
            }
            leader = leader.with_min_count(least).with_count(most);
            pieces[group[0] as usize] = leader;
        }
        let pooled = groups.first().and_then(|_| original.with_pieces(pieces).ok())?;
        Some(Self { original, pooled, groups, stock })
    }

    /// Deals out the copies of each first piece: what each twin needs, and then what it may have.
    pub fn named(&self, tiling: &[Placement]) -> Vec<Placement> {
        let (mut tiling, pieces) = (tiling.to_vec(), self.original.pieces());
        let mut copies = foldhash::HashMap::<&str, Vec<usize>>::default();
        let names: foldhash::HashSet<&str> = pieces.iter().map(Piece::name).collect();
        for (index, placement) in tiling.iter().enumerate().skip(self.original.pins().len()) {
            copies
                .entry(names.get(placement.piece()).expect("it is a piece"))
                .or_default()
                .push(index);
        }
        for group in &self.groups {
            let twins =
                || group.iter().map(|&twin| (&pieces[twin as usize], self.stock[twin as usize]));
            let needed =
                twins().flat_map(|(piece, stock)| std::iter::repeat_n(piece, stock.least as usize));
            let spare = twins().flat_map(|(piece, stock)| {
                std::iter::repeat_n(
                    piece,
                    stock.most.map_or(usize::MAX, |most| (most - stock.least) as usize),
                )
            });
            let own = copies.remove(pieces[group[0] as usize].name()).unwrap_or_default();
            own.into_iter()
                .zip(needed.chain(spare))
                .for_each(|(index, piece)| tiling[index].rename(piece.shared_name()));
        }
        tiling
    }

    /// Each twin weighs what the first does.
    pub fn spread(&self, weights: &mut Weights) {
        for group in &self.groups {
            group.iter().for_each(|&twin| {
                weights.resources[twin as usize] = weights.resources[group[0] as usize]
            });
        }
    }

    pub fn before(&self, then: Step) -> Step {
        Step::Pool { twins: self.groups.clone(), then: then.into() }
    }
}
