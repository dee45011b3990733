//! A sweep of the whole part along its strips, for a good packing.
//!
//! A state has a node in each strip's diagram, and takes a placement only if all its strips can. The
//! diagrams know what each node can still gain, so the beam sees to the far end of the board, and
//! only the seams can surprise it.
//!
//! ```text
//! a state:  | a node for each strip | value so far | its last link |
//!            \-------- key --------/
//! ```

use super::diagram::Diagram;
use crate::instance::NONE;
use crate::run::{Control, Limit};

/// The words of a state after its key.
const TRAILER: usize = 2;
const STEPS_TO_RANK_A_STATE: u64 = 4;

/// A placement, its value in units, and its strips, each with the layer that decides it.
pub struct Decision {
    pub number: u32,
    pub value: u32,
    pub layers: Vec<(usize, usize)>,
}

pub struct Guided<'a> {
    pub diagrams: &'a [Diagram],
    /// In the order of the layers of every strip.
    pub decisions: &'a [Decision],
    /// For each strip, what each node can still gain.
    pub ahead: Vec<Vec<i32>>,
}

impl Guided<'_> {
    /// The best packing that a beam of this width finds, unless it needs more than `memory`.
    pub fn hunt(&self, width: usize, memory: usize, control: &Control) -> Result<Vec<u32>, Limit> {
        let key = self.diagrams.len();
        let mut states = vec![0; key + TRAILER];
        states[key + 1] = NONE;
        // A placement, and the link before it.
        let (mut links, mut taking) = (Vec::<(u32, u32)>::new(), Vec::new());
        for Decision { number, value, layers } in self.decisions {
            for state in states.chunks_exact_mut(key + TRAILER) {
                let arcs = |state: &[u32], (strip, layer): (usize, usize)| {
                    self.diagrams[strip].arcs_in(layer, state[strip])
                };
                if layers.iter().all(|&at| arcs(state, at).is_some()) {
                    let child = taking.len();
                    taking.extend_from_slice(state);
                    for &at in layers {
                        taking[child + at.0] = arcs(state, at).expect("it fits")[1];
                    }
                    taking[child + key] = state[key].wrapping_add(*value);
                    taking[child + key + 1] = links.len() as u32;
                    links.push((*number, state[key + 1]));
                }
                for &at in layers {
                    state[at.0] = arcs(state, at).map_or(state[at.0], |[leave, _]| leave);
                }
            }
            control.spend((states.len() / (key + TRAILER) + taking.len()) as u64 / 4)?;
            states.append(&mut taking);
            if states.len() > 3 * width / 2 * (key + TRAILER) {
                control.spend(STEPS_TO_RANK_A_STATE * (states.len() / (key + TRAILER)) as u64)?;
                states = self.best_of(&states, width);
            }
            if size_of_val(&links[..]) > memory / 2 || links.len() > NONE as usize / 2 {
                return Err(Limit::Memory);
            }
        }
        let best =
            states.chunks_exact(key + TRAILER).max_by_key(|state| lead(state[key], states[key]));
        let link = |at: u32| links.get(at as usize).copied();
        let last = link(best.expect("a state can always leave a placement")[key + 1]);
        Ok(std::iter::successors(last, |&(_, before)| link(before)).map(|(n, _)| n).collect())
    }

    /// So many of the most promising states, no two with one key.
    fn best_of(&self, states: &[u32], width: usize) -> Vec<u32> {
        let key = self.diagrams.len();
        let state = |at: usize| &states[at * (key + TRAILER)..][..key + TRAILER];
        let mut by_key = foldhash::HashMap::with_capacity_and_hasher(2 * width, Default::default());
        let mut ranked: Vec<(i64, usize)> = Vec::new();
        for (at, state) in states.chunks_exact(key + TRAILER).enumerate() {
            let ahead = state.iter().zip(&self.ahead).map(|(&node, ahead)| ahead[node as usize]);
            let rank = (-ahead.map(i64::from).sum::<i64>() - lead(state[key], states[key]), at);
            let place = *by_key.entry(&state[..key]).or_insert(ranked.len());
            match ranked.get_mut(place) {
                Some(known) => *known = rank.min(*known),
                None => ranked.push(rank),
            }
        }
        if ranked.len() > width {
            ranked.select_nth_unstable(width);
        }
        let mut kept = Vec::with_capacity(states.len());
        ranked.iter().take(width).for_each(|&(_, at)| kept.extend_from_slice(state(at)));
        kept
    }
}

/// Values wrap round on a large board, but those in a beam are close together.
fn lead(value: u32, other: u32) -> i64 {
    value.wrapping_sub(other).cast_signed().into()
}
