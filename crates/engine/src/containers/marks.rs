//! A set of numbers that empties in constant time.

#[derive(Default)]
pub struct Marks {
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
