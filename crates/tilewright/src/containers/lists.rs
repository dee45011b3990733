//! Many short lists of numbers in one allocation.

use std::convert::Infallible;
use std::ops::Index;

#[derive(Clone)]
pub(crate) struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    pub fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    /// Sorts `(list, item)` pairs into `count` lists, keeping their order within each.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let Ok(lists) = Self::try_grouped(count, pairs, |_| Ok::<(), Infallible>(()));
        lists
    }

    /// The same, unless `pace` fails. It is called with the running number of each pair, twice over.
    pub fn try_grouped<E>(
        count: usize,
        pairs: impl Iterator<Item = (u32, u32)> + Clone,
        pace: impl Fn(usize) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut starts = vec![0; count + 2];
        pairs.clone().enumerate().try_for_each(|(number, (list, _))| {
            starts[list as usize + 2] += 1;
            pace(number)
        })?;
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut items = vec![0; starts[count + 1] as usize];
        pairs.enumerate().try_for_each(|(number, (list, item))| {
            let next = &mut starts[list as usize + 1];
            items[*next as usize] = item;
            *next += 1;
            pace(number)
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
}

impl Index<u32> for Lists {
    type Output = [u32];

    #[inline]
    fn index(&self, list: u32) -> &[u32] {
        let list = list as usize;
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
