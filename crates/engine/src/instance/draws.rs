//! What placements take from resources other than their own piece.

use std::ops::Index;

/// An amount of one resource, above 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Draw {
    pub resource: u32,
    pub amount: u32,
}

/// A list of draws for each placement, by rising resource. It takes no memory while all are empty.
#[derive(Clone, Default)]
pub struct Draws {
    /// Where each list starts, and the last ends. Those of later placements are empty.
    starts: Vec<u32>,
    items: Vec<Draw>,
}

impl Draws {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Those of all placements together.
    pub fn all(&self) -> &[Draw] {
        &self.items
    }

    /// Gives a placement its list, adding up draws on one resource. No later placement may have one yet.
    pub fn set(&mut self, placement: usize, draws: impl IntoIterator<Item = Draw>) {
        let start = self.items.len();
        self.items.extend(draws.into_iter().filter(|draw| draw.amount > 0));
        if self.items.len() == start {
            return;
        }
        assert!(self.starts.len() <= placement + 1);
        let mut own = self.items.split_off(start);
        own.sort_unstable();
        self.items.extend(own.chunk_by(|a, b| a.resource == b.resource).map(|same| {
            let amount = same.iter().map(|draw| draw.amount).fold(0, u32::saturating_add);
            Draw { amount, ..same[0] }
        }));
        self.starts.resize(placement + 1, start as u32);
        self.starts.push(self.items.len() as u32);
    }

    /// The lists of these placements.
    pub fn of(&self, placements: &[u32]) -> Self {
        let mut some = Self::default();
        if !self.is_empty() {
            (0..).zip(placements).for_each(|(at, &it)| some.set(at, self[it].iter().copied()));
        }
        some
    }

    /// With the resources numbered anew, and without those that get no number.
    pub fn renumbered(&self, number: impl Fn(u32) -> Option<u32>) -> Self {
        let (mut kept, moved) = (Self::default(), |draw: &Draw| {
            Some(Draw { resource: number(draw.resource)?, ..*draw })
        });
        for at in 0..self.starts.len() {
            kept.set(at, self[at as u32].iter().filter_map(moved));
        }
        kept
    }
}

impl Index<u32> for Draws {
    type Output = [Draw];

    #[inline]
    fn index(&self, placement: u32) -> &[Draw] {
        let at = placement as usize;
        match self.starts.get(at + 1) {
            Some(&end) => &self.items[self.starts[at] as usize..end as usize],
            None => &[],
        }
    }
}
