//! How a state remembers its placements.
//!
//! At each step where some placement fits, a state appends a digit to its path word: 0 for none, or one
//! more than the placement's place among those of the step. A leading 1 marks where the word begins. A
//! full word is stored as a node, so a sweep keeps under a byte for each state that it has seen.
//!
//! After steps with 5, 1 and 3 placements, which take 3, 1 and 2 bits:
//!
//! ```text
//! | 0 ... 0 | 1 | 1 0 0 | 0 | 0 1 |
//!            mark  the 4th none the 1st
//! ```

use super::plan::Plan;

pub const EMPTY_PATH: u64 = 1;

/// A full path word, and the node before it.
#[derive(Clone, Copy)]
pub struct Node {
    pub path: u64,
    pub before: u32,
}

pub fn digit_bits(placements: usize) -> u32 {
    usize::BITS - placements.leading_zeros()
}

/// The instance's placements that these path words stand for.
pub fn replay(plan: &Plan, mut words: impl Iterator<Item = u64>) -> Vec<u32> {
    let mut covered = vec![false; plan.steps()];
    let (mut word, mut unread) = (EMPTY_PATH, 0);
    let mut chosen = Vec::new();
    for step in 0..plan.steps() {
        let placements = plan.placements_in(step..step + 1);
        let steps_of =
            |number: usize| plan.placement_steps[number as u32].iter().map(|&at| at as usize);
        if !placements.clone().any(|number| steps_of(number).all(|at| !covered[at])) {
            continue;
        }
        while unread == 0 {
            word = words.next().expect("a path has a digit for each step where a placement fits");
            unread = word.ilog2();
        }
        let bits = digit_bits(placements.len());
        unread -= bits;
        if let Some(place) = (word >> unread & ((1 << bits) - 1)).checked_sub(1) {
            let number = placements.start + place as usize;
            steps_of(number).for_each(|at| covered[at] = true);
            chosen.push(plan.origins[number]);
        }
    }
    chosen
}
