//! Numbers in groups that can be joined. The least member stands for its group.

pub struct Groups(Vec<u32>);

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
