//! One pass over the graph, step by step. Equal states merge, and keep the lesser loss.
//!
//! Invariant: every packing that loses less than `least_loss` has a state that waits. A step with too many
//! states lowers that number, so a cut can weaken a proof but never falsify it.

use std::{array, iter, mem};

use super::graph::Graph;
use crate::instance::NONE;
use crate::run::{Control, Limit, Meter};

pub const MOST_STRIPS: usize = 12;
/// A path has a bit for each choice, after a leading 1.
const EMPTY_PATH: u32 = 1;
const STEPS_PER_CHOICE: usize = 3;
/// The states that wait are about this many times those of one step.
const WAITING_PER_STATE: usize = 8;

pub struct Outcome {
    /// The turns that the best packing within the budget takes.
    pub taken: Option<Vec<u32>>,
    /// No packing loses less.
    pub least_loss: u32,
    /// Whether a wider pass could show more.
    pub was_cut: bool,
}

#[derive(Clone, Copy)]
struct State<const STRIPS: usize> {
    nodes: [u32; STRIPS],
    loss: u32,
    path: Path,
}

/// The latest choices, and the place of those before them.
#[derive(Clone, Copy)]
struct Path {
    bits: u32,
    before: u32,
}

/// At most `width` states go on from a step.
pub fn sweep(
    graph: &Graph,
    budget: u32,
    width: usize,
    control: &Control,
) -> Result<Outcome, Limit> {
    let run = match graph.roots.len() {
        ..=4 => Pass::<4>::run,
        5..=8 => Pass::<8>::run,
        _ => Pass::<MOST_STRIPS>::run,
    };
    run(graph, budget, width, control)
}

impl<const STRIPS: usize> State<STRIPS> {
    fn first(graph: &Graph) -> Self {
        let nodes = array::from_fn(|strip| graph.roots.get(strip).copied().unwrap_or(0));
        Self { nodes, loss: 0, path: Path { bits: EMPTY_PATH, before: NONE } }
    }

    /// Leaves each placement that not all of its strips can take, and gives the turn of the next that they
    /// can, which is `NONE` at the end. It gives up once it has lost `too_much`.
    #[inline(always)]
    fn next_choice(&mut self, graph: &Graph, too_much: u32) -> Option<u32> {
        while self.loss < too_much {
            let number = graph.nodes[self.nodes.into_iter().fold(0, u32::max) as usize].turn;
            let Some(turn) = graph.turns.get(number as usize) else { return Some(NONE) };
            let able = self.nodes.map(|node| u32::from(node >= turn.first_node));
            if able.iter().sum::<u32>() == turn.strips {
                return Some(number);
            }
            self.decide(graph, number, false);
        }
        None
    }

    #[inline(always)]
    fn decide(&mut self, graph: &Graph, turn: u32, takes: bool) {
        let first = graph.turns[turn as usize].first_node;
        for node in self.nodes.iter_mut().filter(|node| **node >= first) {
            let (child, regret) = graph.nodes[*node as usize].arcs[usize::from(takes)];
            (*node, self.loss) = (child, self.loss + regret);
        }
    }

    #[inline(always)]
    fn hash(&self) -> usize {
        let pairs = self.nodes.as_chunks::<2>().0.iter();
        let mix = |hash: u64, pair: &[u32; 2]| {
            let word = u64::from(pair[0]) << 32 | u64::from(pair[1]);
            (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26)
        };
        pairs.fold(0, mix) as usize
    }
}

struct Pass<'a, const STRIPS: usize> {
    graph: &'a Graph,
    least_loss: u32,
    /// By step, and then those at the end.
    queues: Vec<Vec<State<STRIPS>>>,
    spare: Vec<Vec<State<STRIPS>>>,
    table: Vec<u32>,
    full_paths: Vec<Path>,
}

impl<const STRIPS: usize> Pass<'_, STRIPS> {
    fn run(graph: &Graph, budget: u32, width: usize, control: &Control) -> Result<Outcome, Limit> {
        let mut pass = Pass::<STRIPS> {
            graph,
            least_loss: budget + 1,
            queues: vec![Vec::new(); graph.steps() + 1],
            spare: Vec::new(),
            table: Vec::new(),
            full_paths: Vec::new(),
        };
        let (meter, mut was_cut) = (&mut Meter::new(control), false);
        pass.queues[0].push(State::first(graph));
        for step in 0..graph.steps() {
            let mut states = mem::take(&mut pass.queues[step]);
            meter.add(1 + states.len())?;
            pass.merge(&mut states);
            if states.len() > width {
                let mut losses = Vec::from_iter(states.iter().map(|state| state.loss));
                (pass.least_loss, was_cut) = (*losses.select_nth_unstable(width).1, true);
            }
            let waiting = WAITING_PER_STATE * states.len().min(width) * size_of::<State<STRIPS>>();
            if waiting + 2 * size_of_val(&pass.full_paths[..]) > control.memory() / 2 {
                return Err(Limit::Memory);
            }
            for state in states.drain(..) {
                meter.add(STEPS_PER_CHOICE * pass.branch(state, step))?;
            }
            pass.spare.extend((states.capacity() > 0).then_some(states));
        }
        meter.book()?;
        let ends = pass.queues[graph.steps()].iter().filter(|state| state.loss < pass.least_loss);
        Ok(match ends.min_by_key(|state| state.loss) {
            Some(best) => {
                Outcome { taken: Some(pass.replay(best)), least_loss: best.loss, was_cut: false }
            }
            None => Outcome { taken: None, least_loss: pass.least_loss, was_cut },
        })
    }

    fn merge(&mut self, states: &mut Vec<State<STRIPS>>) {
        let (slots, mut kept) = ((2 * states.len()).next_power_of_two(), 0);
        self.table.clear();
        self.table.resize(slots, NONE);
        for at in 0..states.len() {
            let state = states[at];
            let mut slot = state.hash();
            while state.loss < self.least_loss {
                slot &= slots - 1;
                let Some(known) = states.get_mut(self.table[slot] as usize) else {
                    (self.table[slot], states[kept]) = (kept as u32, state);
                    kept += 1;
                    break;
                };
                if known.nodes == state.nodes {
                    *known = if state.loss < known.loss { state } else { *known };
                    break;
                }
                slot += 1;
            }
        }
        states.truncate(kept);
    }

    /// Gives a state a child for each placement of the step, and one that leaves them all. Counts the choices.
    #[inline(always)]
    fn branch(&mut self, mut state: State<STRIPS>, step: usize) -> usize {
        let mut choices = 0;
        while let Some(turn) = state.next_choice(self.graph, self.least_loss) {
            if self.step_of(turn) > step {
                self.queue(state, self.step_of(turn));
                break;
            }
            if state.path.bits.leading_zeros() == 0 {
                self.full_paths.push(state.path);
                state.path = Path { bits: EMPTY_PATH, before: self.full_paths.len() as u32 - 1 };
            }
            state.path.bits <<= 1;
            let mut child = state;
            child.path.bits |= 1;
            child.decide(self.graph, turn, true);
            if let Some(next) = child.next_choice(self.graph, self.least_loss) {
                self.queue(child, self.step_of(next));
            }
            state.decide(self.graph, turn, false);
            choices += 1;
        }
        choices
    }

    #[inline(always)]
    fn step_of(&self, turn: u32) -> usize {
        self.graph.turns.get(turn as usize).map_or(self.queues.len() - 1, |it| it.step as usize)
    }

    #[inline(always)]
    fn queue(&mut self, state: State<STRIPS>, step: usize) {
        if self.queues[step].capacity() == 0 {
            self.queues[step] = self.spare.pop().unwrap_or_default();
        }
        self.queues[step].push(state);
    }

    fn replay(&self, end: &State<STRIPS>) -> Vec<u32> {
        let before = |path: &Path| self.full_paths.get(path.before as usize).copied();
        let choices_of = |Path { bits, .. }| (0..bits.ilog2()).map(move |at| bits >> at & 1 == 1);
        let choices = Vec::from_iter(iter::successors(Some(end.path), before).flat_map(choices_of));
        let (mut state, mut taken) = (State::<STRIPS>::first(self.graph), Vec::new());
        for takes in choices.into_iter().rev() {
            let turn = state.next_choice(self.graph, end.loss + 1).expect("it has come this way");
            taken.extend(takes.then_some(turn));
            state.decide(self.graph, turn, takes);
        }
        taken
    }
}
