//! The counts of nodes met lately. Different choices often leave the same items: two pieces that
//! fill one shape in two ways, say. Small enough to stay in the cache, where it gains the most.

use crate::containers::hash;

const SLOTS: usize = 1 << 13;

/// All that a node's count depends on. No key is all zero.
pub type Key = [u64; 6];

/// Each slot is a key and then its count.
#[derive(Default)]
pub struct Memo {
    slots: Vec<[u64; 7]>,
}

impl Memo {
    #[inline]
    pub fn get(&self, key: &Key) -> Option<u64> {
        let [stored @ .., count] = self.slots.get(slot(key))?;
        (stored == key).then_some(*count)
    }

    /// Large counts are not kept, so that no sum of them can overflow.
    #[inline]
    pub fn put(&mut self, key: &Key, count: u64) {
        if self.slots.is_empty() {
            self.slots = vec![[0; 7]; SLOTS];
        }
        if count >> 24 == 0 {
            let [stored @ .., stored_count] = &mut self.slots[slot(key)];
            (*stored, *stored_count) = (*key, count);
        }
    }
}

#[inline]
fn slot(key: &Key) -> usize {
    hash(key) as usize % SLOTS
}
