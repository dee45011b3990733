//! A hash table from states to counts of any size.
//!
//! States and counts lie in the order of their arrival, so they are written and read in sequence.
//! Only the index is visited at random, and at four bytes a slot it mostly stays in the cache.

use std::ops::Range;

use num_bigint::BigUint;

use crate::containers::hash;

/// A slot of the index can name so many states, with room for the next batch.
pub const MOST_STATES: usize = 1 << 29;

#[derive(Clone)]
pub struct Table {
    states: Vec<u128>,
    /// The limbs of each state's count, lowest first.
    counts: Vec<u64>,
    limbs: usize,
    /// Open-addressed, and empty or a power of two long. A slot is zero if it is free. Otherwise its
    /// low bits are a state's number from 1, and the bits that those leave are from its hash.
    index: Vec<u32>,
}

#[inline(always)]
pub fn hash_of(state: u128) -> u64 {
    hash(&[state as u64 ^ ((state >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)])
}

pub fn number(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

impl Table {
    pub fn new() -> Self {
        Self { states: Vec::new(), counts: Vec::new(), limbs: 1, index: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn bytes(&self) -> usize {
        16 * self.states.capacity() + 8 * self.counts.capacity() + 4 * self.index.len()
    }

    pub fn states(&self) -> &[u128] {
        &self.states
    }

    #[inline(always)]
    pub fn count(&self, number: usize) -> &[u64] {
        &self.counts[number * self.limbs..][..self.limbs]
    }

    /// The states with these numbers, and their counts.
    pub fn entries(&self, numbers: Range<usize>) -> impl Iterator<Item = (u128, &[u64])> {
        numbers.map(|number| (self.states[number], self.count(number)))
    }

    /// Frees the index of a table to which nothing more is added.
    pub fn closed(self) -> Self {
        Self { index: Vec::new(), ..self }
    }

    /// Reads where a state with this hash would be. Many such reads wait for memory together.
    #[inline(always)]
    pub fn touch(&self, hash: u64) -> u32 {
        let at = (hash >> 32) as usize & self.index.len().wrapping_sub(1);
        self.index.get(at).copied().unwrap_or(0)
    }

    /// Adds to the count of a state, whose [`hash_of`] is given.
    #[inline(always)]
    pub fn add(&mut self, state: u128, hash: u64, count: &[u64]) {
        if self.states.len() * 2 >= self.index.len() {
            self.grow_index();
        }
        if count.len() > self.limbs {
            self.widen(count.len());
        }
        let mask = self.index.len() - 1;
        let (mut at, tag) = ((hash >> 32) as usize & mask, hash as u32 & !(mask as u32));
        while self.index[at] != 0 {
            let number = (self.index[at] ^ tag) as usize - 1;
            if self.states.get(number) == Some(&state) {
                return self.add_to(number, count);
            }
            at = (at + 1) & mask;
        }
        self.states.push(state);
        self.index[at] = tag | self.states.len() as u32;
        for limb in 0..self.limbs {
            self.counts.push(count.get(limb).copied().unwrap_or(0));
        }
    }

    #[inline(always)]
    fn add_to(&mut self, number: usize, count: &[u64]) {
        let mut carry = false;
        for (at, limb) in self.counts[number * self.limbs..][..self.limbs].iter_mut().enumerate() {
            (*limb, carry) = limb.carrying_add(count.get(at).copied().unwrap_or(0), carry);
        }
        if carry {
            self.widen(self.limbs + 1);
            self.counts[(number + 1) * self.limbs - 1] = 1;
        }
    }

    #[cold]
    fn widen(&mut self, limbs: usize) {
        let mut counts = vec![0; self.states.len() * limbs];
        for (new, old) in counts.chunks_exact_mut(limbs).zip(self.counts.chunks_exact(self.limbs)) {
            new[..old.len()].copy_from_slice(old);
        }
        (self.counts, self.limbs) = (counts, limbs);
    }

    #[cold]
    fn grow_index(&mut self) {
        let growth = if self.index.len() < 1 << 18 { 4 } else { 2 };
        let mut index = vec![0; (self.index.len() * growth).max(16)];
        let mask = index.len() - 1;
        for (number, &state) in (1..).zip(&self.states) {
            let hash = hash_of(state);
            let mut at = (hash >> 32) as usize & mask;
            while index[at] != 0 {
                at = (at + 1) & mask;
            }
            index[at] = hash as u32 & !(mask as u32) | number;
        }
        self.index = index;
    }
}
