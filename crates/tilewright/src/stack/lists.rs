//! Small containers that the passes share.

use std::ops::Index;

/// A list of numbers for each key, in one allocation.
#[derive(Clone)]
pub(super) struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    /// Groups `(key, item)` pairs by key, keeping their order.
    pub fn group(keys: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; keys + 2];
        pairs.clone().for_each(|(key, _)| starts[key as usize + 2] += 1);
        for key in 2..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut items = vec![0; starts[keys + 1] as usize];
        pairs.for_each(|(key, item)| {
            let next = &mut starts[key as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        starts.pop();
        Self { starts, items }
    }

    /// Keeps the first of equal items in each list. The items are keys too.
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
    fn index(&self, key: u32) -> &[u32] {
        &self.items[self.starts[key as usize] as usize..self.starts[key as usize + 1] as usize]
    }
}

/// A set of numbers that empties in constant time.
pub(super) struct Marks {
    stamps: Vec<u32>,
    now: u32,
}

impl Marks {
    pub fn new(size: usize) -> Self {
        Self { stamps: vec![0; size], now: 1 }
    }

    #[inline]
    pub fn clear(&mut self) {
        if self.now == u32::MAX {
            *self = Self::new(self.stamps.len());
        }
        self.now += 1;
    }

    /// Says whether the number is new.
    #[inline]
    pub fn insert(&mut self, number: u32) -> bool {
        std::mem::replace(&mut self.stamps[number as usize], self.now) != self.now
    }

    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        self.stamps[number as usize] == self.now
    }
}

/// Numbers in groups that can be joined. The least member stands for its group.
pub(super) struct Groups(Vec<u32>);

impl Groups {
    pub fn new(size: usize) -> Self {
        Self((0..size as u32).collect())
    }

    #[inline]
    pub fn least(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    #[inline]
    pub fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.least(one), self.least(other));
        self.0[one.max(other) as usize] = one.min(other);
    }

    /// Numbers the groups in order. Gives the group of each member, and how many there are.
    pub fn numbered(mut self) -> (Vec<u32>, usize) {
        let mut groups = 0;
        for member in 0..self.0.len() {
            let parent = self.0[member] as usize;
            self.0[member] = if parent == member { groups } else { self.0[parent] };
            groups += u32::from(parent == member);
        }
        (self.0, groups as usize)
    }
}
