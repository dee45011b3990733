//! The order of decisions: the variables of the latest conflict move to the front.

const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    older: u32,
    newer: u32,
    stamp: u64,
}

/// Every variable that is newer than the cursor is assigned.
#[derive(Default)]
pub(super) struct Queue {
    links: Vec<Link>,
    newest: u32,
    cursor: u32,
    clock: u64,
    /// Variables with an earlier stamp are not decided.
    horizon: u64,
}

impl Queue {
    pub fn add_variable(&mut self) {
        let var = self.links.len();
        self.links.push(Link { older: END, newer: END, stamp: 0 });
        if var > 0 {
            self.put_first(var);
        }
        self.cursor = var as u32;
    }

    /// Leaves out all variables until they are moved to the front, or leaves out none.
    pub fn set_horizon(&mut self, is_near: bool) {
        self.horizon = if is_near { self.clock } else { 0 };
    }

    pub fn stamp(&self, var: usize) -> u64 {
        self.links[var].stamp
    }

    /// Moves a variable to the front. An unassigned one must then be released.
    pub fn bump(&mut self, var: usize) {
        let Link { older, newer, .. } = self.links[var];
        if newer == END {
            return;
        }
        self.links[newer as usize].older = older;
        if older != END {
            self.links[older as usize].newer = newer;
        }
        self.put_first(var);
    }

    fn put_first(&mut self, var: usize) {
        self.clock += 1;
        self.links[var] = Link { older: self.newest, newer: END, stamp: self.clock };
        self.links[self.newest as usize].newer = var as u32;
        self.newest = var as u32;
    }

    #[inline]
    pub fn release(&mut self, var: usize) {
        if self.stamp(var) > self.stamp(self.cursor as usize) {
            self.cursor = var as u32;
        }
    }

    pub fn next(&mut self, is_unassigned: impl Fn(usize) -> bool) -> Option<usize> {
        while self.stamp(self.cursor as usize) >= self.horizon {
            if is_unassigned(self.cursor as usize) {
                return Some(self.cursor as usize);
            }
            self.cursor = Some(self.links[self.cursor as usize].older).filter(|&var| var != END)?;
        }
        None
    }
}
