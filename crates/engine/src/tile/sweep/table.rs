//! A hash table from states to counts of any size, each stored beside its key.

use num_bigint::BigUint;

use crate::containers::hash;

/// An open-addressed table. A slot is the key's one or two words and then the count's limbs,
/// lowest first. Keys are even and stored odd, so that zero marks an empty slot.
#[derive(Clone)]
pub struct Table {
    slots: Vec<u64>,
    /// Zero or a power of two.
    capacity: usize,
    key_words: usize,
    limbs: usize,
    len: usize,
}

#[inline(always)]
pub fn hash_of(key: u128) -> u64 {
    hash(&[key as u64, (key >> 64) as u64])
}

pub fn number(limbs: &[u64]) -> BigUint {
    BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
}

impl Table {
    pub fn new(key_bits: usize) -> Self {
        Self { slots: Vec::new(), capacity: 0, key_words: key_bits.div_ceil(64), limbs: 1, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn bytes(&self) -> usize {
        self.slots.len() * 8
    }

    /// The keys and counts in a range of slots.
    #[inline]
    pub fn entries(&self, slots: std::ops::Range<usize>) -> impl Iterator<Item = (u128, &[u64])> {
        let stride = self.key_words + self.limbs;
        let slots = self.slots[slots.start * stride..slots.end * stride].chunks_exact(stride);
        slots.filter(|slot| slot[0] != 0).map(|slot| self.entry(slot))
    }

    /// Like [`Self::entries`], without a branch for each slot.
    #[inline(always)]
    pub fn gather<'t>(
        &'t self,
        slots: std::ops::Range<usize>,
        keys: &mut Vec<u128>,
        counts: &mut Vec<&'t [u64]>,
    ) {
        let stride = self.key_words + self.limbs;
        keys.resize(slots.len(), 0);
        counts.resize(slots.len(), &[]);
        let mut len = 0;
        for slot in self.slots[slots.start * stride..slots.end * stride].chunks_exact(stride) {
            (keys[len], counts[len]) = self.entry(slot);
            len += usize::from(slot[0] != 0);
        }
        keys.truncate(len);
    }

    #[inline(always)]
    fn entry<'t>(&self, slot: &'t [u64]) -> (u128, &'t [u64]) {
        let high = if self.key_words == 2 { slot[1] } else { 0 };
        (u128::from(high) << 64 | u128::from(slot[0] & !1), &slot[self.key_words..])
    }

    /// Reads where a key with this hash would be. Many such reads wait for memory together.
    #[inline(always)]
    pub fn touch(&self, hash: u64) -> u64 {
        let stride = self.key_words + self.limbs;
        let at = (hash >> 32) as usize & self.capacity.wrapping_sub(1);
        let word = |offset: usize| self.slots.get(at * stride + offset).copied().unwrap_or(0);
        word(0) ^ word(2 * stride - 1)
    }

    /// Adds to the count of an even key, whose [`hash_of`] is given.
    #[inline(always)]
    pub fn add(&mut self, key: u128, hash: u64, count: &[u64]) {
        if self.len * 2 >= self.capacity || count.len() > self.limbs {
            self.make_room(count.len());
        }
        let (low, high) = (key as u64 | 1, (key >> 64) as u64);
        let stride = self.key_words + self.limbs;
        let mut at = (hash >> 32) as usize & (self.capacity - 1);
        let slot = loop {
            let slot = &mut self.slots[at * stride..][..stride];
            if slot[0] == 0 {
                slot[self.key_words - 1] = high;
                slot[0] = low;
                self.len += 1;
                break slot;
            }
            if slot[0] == low && (self.key_words == 1 || slot[1] == high) {
                break slot;
            }
            at = (at + 1) & (self.capacity - 1);
        };
        let (shared, higher) = slot[self.key_words..].split_at_mut(count.len());
        let mut carry = false;
        for (limb, &more) in shared.iter_mut().zip(count) {
            let sum = u128::from(*limb) + u128::from(more) + u128::from(carry);
            (*limb, carry) = (sum as u64, sum >> 64 != 0);
        }
        for limb in higher {
            (*limb, carry) = limb.overflowing_add(carry.into());
        }
        if carry {
            self.carry_out(key, hash);
        }
    }

    #[cold]
    fn carry_out(&mut self, key: u128, hash: u64) {
        let mut carry = vec![0; self.limbs];
        carry.push(1);
        self.add(key, hash, &carry);
    }

    #[cold]
    fn make_room(&mut self, limbs: usize) {
        let growth = if self.capacity < 1 << 14 { 4 } else { 2 };
        let capacity = if self.len * 2 < self.capacity {
            self.capacity
        } else {
            (self.capacity * growth).max(8)
        };
        let limbs = limbs.max(self.limbs);
        let slots = vec![0; capacity * (self.key_words + limbs)];
        let old = std::mem::replace(self, Self { slots, capacity, limbs, len: 0, ..*self });
        old.entries(0..old.capacity).for_each(|(key, count)| self.add(key, hash_of(key), count));
    }
}
