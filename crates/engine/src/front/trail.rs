//! The moves that led to the beam's states, as a tree.

/// The state before any move.
pub const ROOT: u32 = 0;

#[derive(Clone, Copy)]
pub struct Move {
    /// An entry of the catalog, and the bit on which its first cell lies.
    pub entry: u32,
    pub bit: u32,
}

pub struct Trail {
    /// Each move, after the one that it follows.
    nodes: Vec<(u32, Move)>,
    /// The nodes that the last pruning left.
    kept: usize,
}

impl Trail {
    pub fn new() -> Self {
        Self { nodes: vec![(ROOT, Move { entry: 0, bit: 0 })], kept: 1 }
    }

    #[inline(always)]
    pub fn push(&mut self, after: u32, made: Move) -> u32 {
        self.nodes.push((after, made));
        self.nodes.len() as u32 - 1
    }

    /// The moves up to this one, in order.
    pub fn moves(&self, mut node: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        while node != ROOT {
            let (before, made) = self.nodes[node as usize];
            moves.push(made);
            node = before;
        }
        moves.reverse();
        moves
    }

    /// Whether most nodes may be dead ends.
    pub fn is_overgrown(&self) -> bool {
        self.nodes.len() > 4 * self.kept
    }

    /// Keeps only what leads to the `living` nodes, and gives those their new numbers.
    pub fn prune(&mut self, living: Vec<&mut u32>) {
        let mut numbers = vec![ROOT; self.nodes.len()];
        for &&mut mut node in &living {
            while node != ROOT && numbers[node as usize] == ROOT {
                numbers[node as usize] = node;
                node = self.nodes[node as usize].0;
            }
        }
        self.kept = 1;
        for node in 1..self.nodes.len() {
            if numbers[node] != ROOT {
                let (before, made) = self.nodes[node];
                self.nodes[self.kept] = (numbers[before as usize], made);
                numbers[node] = self.kept as u32;
                self.kept += 1;
            }
        }
        self.nodes.truncate(self.kept);
        living.into_iter().for_each(|node| *node = numbers[*node as usize]);
    }
}
