//! Many short lists of numbers in one allocation.

use std::convert::Infallible;
use std::ops::Index;

use super::marks::Marks;
use crate::run::{Limit, Meter};

#[derive(Clone)]
pub struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Default for Lists {
    fn default() -> Self {
        Self::new()
    }
}

impl Lists {
    pub fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    /// Sorts `(list, item)` pairs into `count` lists, keeping their order within each.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let Ok(lists) = Self::grouped_in_steps(count, pairs, || Ok::<(), Infallible>(()));
        lists
    }

    /// The same, unless a limit comes.
    pub fn try_grouped(
        count: usize,
        pairs: impl Iterator<Item = (u32, u32)> + Clone,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        Self::grouped_in_steps(count, pairs, || meter.add(1))
    }

    fn grouped_in_steps<E>(
        count: usize,
        mut pairs: impl Iterator<Item = (u32, u32)> + Clone,
        mut step: impl FnMut() -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut starts = vec![0; count + 2];
        pairs.clone().try_for_each(|(list, _)| {
            starts[list as usize + 2] += 1;
            step()
        })?;
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut items = vec![0; starts[count + 1] as usize];
        pairs.try_for_each(|(list, item)| {
            let next = &mut starts[list as usize + 1];
            items[*next as usize] = item;
            *next += 1;
            step()
        })?;
        starts.pop();
        Ok(Self { starts, items })
    }

    pub fn push_sorted(&mut self, list: impl IntoIterator<Item = u32>) {
        let start = self.items.len();
        self.push(list);
        self.items[start..].sort_unstable();
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The items of all lists together.
    pub fn entries(&self) -> usize {
        self.items.len()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.starts.windows(2).map(|ends| &self.items[ends[0] as usize..ends[1] as usize])
    }

    /// For each number below `count`, the lists that hold it.
    pub fn inverted(&self, count: usize) -> Self {
        let lists = self.iter().zip(0..);
        Self::grouped(count, lists.flat_map(|(list, at)| list.iter().map(move |&item| (item, at))))
    }

    /// Keeps the first of equal items in each list. Items must be below the number of lists.
    pub fn without_repeats(mut self) -> Self {
        let mut seen = Marks::new(self.starts.len());
        let (mut from, mut kept) = (0, 0);
        for end in &mut self.starts[1..] {
            seen.clear();
            for at in from..*end as usize {
                let item = self.items[at];
                if seen.insert(item) {
                    self.items[kept] = item;
                    kept += 1;
                }
            }
            (from, *end) = (*end as usize, kept as u32);
        }
        self.items.truncate(kept);
        self
    }
}

impl Index<u32> for Lists {
    type Output = [u32];

    #[inline]
    fn index(&self, list: u32) -> &[u32] {
        let list = list as usize;
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
