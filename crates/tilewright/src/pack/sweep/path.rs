//! How a state remembers its moves.
//!
//! At each step where some move fits, a state appends a digit to its path word: 0 for none, or one
//! more than the move's place among those of the step. A leading 1 marks where the word begins. A
//! full word is stored as a node, so a sweep keeps under a byte for each state that it has seen.

use super::plan::Plan;

pub(super) const EMPTY_PATH: u64 = 1;

/// A full path word, and the node before it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub path: u64,
    pub before: u32,
}

pub(super) fn digit_bits(moves: usize) -> u32 {
    usize::BITS - moves.leading_zeros()
}

/// The problem's moves that these path words stand for.
pub(super) fn replay(plan: &Plan, mut words: impl Iterator<Item = u64>) -> Vec<u32> {
    let mut covered = vec![false; plan.steps()];
    let (mut word, mut unread) = (EMPTY_PATH, 0);
    let mut chosen = Vec::new();
    for step in 0..plan.steps() {
        let moves = plan.moves_in(step..step + 1);
        let steps_of = |number: usize| plan.move_steps[number as u32].iter().map(|&at| at as usize);
        if !moves.clone().any(|number| steps_of(number).all(|at| !covered[at])) {
            continue;
        }
        while unread == 0 {
            word = words.next().expect("a path has a digit for each step where a move fits");
            unread = word.ilog2();
        }
        let bits = digit_bits(moves.len());
        unread -= bits;
        if let Some(place) = (word >> unread & ((1 << bits) - 1)).checked_sub(1) {
            let number = moves.start + place as usize;
            steps_of(number).for_each(|at| covered[at] = true);
            chosen.push(plan.origins[number]);
        }
    }
    chosen
}
