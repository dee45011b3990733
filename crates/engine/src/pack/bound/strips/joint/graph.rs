//! The diagrams of all strips as one graph, with what each arc loses.
//!
//! An arc's *regret* is how much less the best path through it is worth than the best path from its node.
//! Nodes are numbered against the order of the decisions, from the end at 0, so the highest of
//! several is the one whose turn comes first.

use super::super::diagram::Diagram;
use crate::instance::NONE;

pub struct Node {
    pub turn: u32,
    /// Where leaving and taking lead, each with its regret.
    pub arcs: [(u32, u32); 2],
}

/// Whether to take one placement.
#[derive(Clone, Copy)]
pub struct Turn {
    pub first_node: u32,
    /// How many strips have the placement.
    pub strips: u32,
    /// Placements that start on one site are decided in one step.
    pub step: u32,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    pub turns: Vec<Turn>,
    /// For each strip.
    pub roots: Vec<u32>,
    /// No arc leads on with a regret above this.
    pub reach: u32,
}

/// A placement in one strip.
#[derive(Clone, Copy)]
pub struct Layer {
    pub strip: usize,
    pub layer: usize,
    pub share: i32,
}

impl Graph {
    /// `ahead` has what each node of each diagram can still gain. Each decision is a step and its layers.
    pub fn new(
        diagrams: &[Diagram],
        ahead: &[Vec<i32>],
        decisions: &[(u32, Vec<Layer>)],
        reach: u32,
    ) -> Self {
        let (mut nodes, mut turns) = (vec![Node { turn: NONE, arcs: [(0, 0); 2] }], Vec::new());
        // Where an arc to each node leads here. One that cannot afford its placement is passed over, at no regret.
        let mut targets = Vec::from_iter(ahead.iter().map(|ahead| vec![0; ahead.len()]));
        for (turn, (step, layers)) in decisions.iter().enumerate().rev() {
            let (first_node, strips) = (nodes.len() as u32, layers.len() as u32);
            turns.push(Turn { first_node, strips, step: *step });
            for &Layer { strip, layer, share } in layers {
                let (ahead, targets) = (&ahead[strip], &mut targets[strip]);
                for (node, children) in diagrams[strip].nodes_of(layer) {
                    let arc = |child: u32, gain: i32| {
                        let regret = ahead[node] - (ahead[child as usize] + gain);
                        (targets[child as usize], (regret as u32).min(reach + 1))
                    };
                    let arcs = [arc(children[0], 0), arc(children[1], share)];
                    targets[node] = if arcs[1].1 > reach {
                        arcs[0].0
                    } else {
                        nodes.push(Node { turn: turn as u32, arcs });
                        nodes.len() as u32 - 1
                    };
                }
            }
        }
        turns.reverse();
        Self { nodes, turns, roots: targets.iter().map(|targets| targets[0]).collect(), reach }
    }

    pub fn steps(&self) -> usize {
        self.turns.last().map_or(0, |turn| turn.step as usize + 1)
    }
}
