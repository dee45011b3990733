//! A layout for guillotine cuts, held as a slicing tree.
//!
//! A leaf is a block of pieces, and every other node puts its two children side by side. No cut has a
//! fixed place: a node is as large as its pieces need, and may grow into all the room that its
//! ancestors have to spare. So a strip widens when a wider piece joins it.

use fastrand::Rng;

use super::sheet::{Offcut, Rows, Sheet, strip_beyond};
use crate::boxes::{Laid, Load};

#[derive(Clone, Copy, Default)]
struct Node {
    /// The axis along which its children lie; `None` for a leaf.
    axis: Option<u8>,
    /// The nodes of its subtree. That ends with itself, and its second child stands just before it.
    span: u32,
    size: [i64; 2],
    /// The most that it may grow to while the rest stays as it is.
    room: [i64; 2],
}

/// `load` is flat, and has no spacing and no obstacles.
pub(super) struct Slicing<'a> {
    load: &'a Load,
    room: [i64; 3],
    /// Children before their parents.
    nodes: Vec<Node>,
    /// In the order of the leaves.
    blocks: Vec<Rows>,
}

/// Beside a node along an axis, in a form.
#[derive(Clone, Copy)]
pub(super) struct Beside {
    node: u32,
    axis: u8,
    form: u8,
}

impl Clone for Slicing<'_> {
    fn clone(&self) -> Self {
        Self { nodes: self.nodes.clone(), blocks: self.blocks.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        (self.load, self.room) = (other.load, other.room);
        self.nodes.clone_from(&other.nodes);
        self.blocks.clone_from(&other.blocks);
    }
}

impl<'a> Slicing<'a> {
    pub fn new(load: &'a Load) -> Self {
        Self { load, room: load.room, nodes: Vec::new(), blocks: Vec::new() }
    }

    fn children(&self, node: usize) -> [usize; 2] {
        [node - 1 - self.nodes[node - 1].span as usize, node - 1]
    }

    fn measure(&mut self) {
        for node in 0..self.nodes.len() {
            if let Some(axis) = self.nodes[node].axis.map(usize::from) {
                let [one, other] = self.children(node).map(|child| self.nodes[child]);
                let own = &mut self.nodes[node];
                own.span = one.span + other.span + 1;
                own.size[axis] = one.size[axis] + other.size[axis];
                own.size[1 - axis] = one.size[1 - axis].max(other.size[1 - axis]);
            }
        }
        if let Some(root) = self.nodes.last_mut() {
            root.room = [self.room[0], self.room[1]];
        }
        for node in (0..self.nodes.len()).rev() {
            if let Node { axis: Some(axis), room, .. } = self.nodes[node] {
                let [one, other] = self.children(node);
                for (child, sibling) in [(one, other), (other, one)] {
                    self.nodes[child].room = room;
                    self.nodes[child].room[axis as usize] -=
                        self.nodes[sibling].size[axis as usize];
                }
            }
        }
    }
}

impl Sheet for Slicing<'_> {
    type Spot = Beside;
    type Placed = Laid;

    fn spot(
        &self,
        part: u32,
        mut blinks: impl FnMut() -> bool,
        steps: &mut usize,
    ) -> Option<(f64, Beside)> {
        let whole = [Node { room: [self.room[0], self.room[1]], ..Node::default() }];
        let nodes = if self.nodes.is_empty() { &whole[..] } else { &self.nodes };
        let (forms, mut best) = (&self.load.pieces[part as usize].forms, None);
        *steps += 1 + forms.len() * nodes.len() / 3;
        for (sides, form) in forms.iter().zip(0..) {
            for (Node { size, room, .. }, node) in nodes.iter().zip(0..) {
                for (axis, across) in [(0, 1), (1, 0)] {
                    let free = room[axis] - size[axis];
                    if sides[axis] > free || sides[across] > room[across] {
                        continue;
                    }
                    // Where the two differ in width, the narrower leaves a strip beside it.
                    let shorter =
                        if sides[across] < size[across] { sides[axis] } else { size[axis] };
                    let strip = (sides[across] - size[across]).abs() * shorter;
                    // The smaller of the two strips that it leaves in the room.
                    let spare = ((free - sides[axis]) * room[across])
                        .min((room[across] - sides[across]) * free);
                    let waste = (strip + spare) as f64;
                    if best.is_none_or(|(least, _)| waste < least) && !blinks() {
                        best = Some((waste, Beside { node, axis: axis as u8, form }));
                    }
                }
            }
        }
        best
    }

    fn put(
        &mut self,
        part: u32,
        spot: Beside,
        copies: u32,
        random: &mut Rng,
        steps: &mut usize,
    ) -> u32 {
        let (node, axis) = (spot.node as usize, spot.axis as usize);
        let mut room = self.room;
        if let Some(beside) = self.nodes.get(node) {
            room[..2].copy_from_slice(&beside.room);
            room[axis] -= beside.size[axis];
        }
        let form = self.load.pieces[part as usize].forms[spot.form as usize];
        let rows = Rows::new(part, form, room, copies, random);
        let leaf = Node { span: 1, size: [rows.size()[0], rows.size()[1]], ..Node::default() };
        let leaves_before = self.nodes.iter().take(node + 1).filter(|it| it.axis.is_none()).count();
        self.blocks.insert(leaves_before, rows);
        if self.nodes.is_empty() {
            self.nodes.push(leaf);
        } else {
            self.nodes.insert(node + 1, Node { axis: Some(spot.axis), ..Node::default() });
            self.nodes.insert(node + 1, leaf);
        }
        self.mend(random, steps);
        rows.copies()
    }

    fn blocks(&self) -> usize {
        self.blocks.len()
    }

    fn take(&mut self, block: usize) -> (u32, u32) {
        let mut leaves = (0..self.nodes.len()).filter(|&node| self.nodes[node].axis.is_none());
        let leaf = leaves.nth(block).expect("each block is a leaf");
        // Its parent is the first node after it that finds no two subtrees of later leaves to join.
        let mut subtrees = 0;
        let parent = (leaf + 1..self.nodes.len()).find(|&node| {
            subtrees += if self.nodes[node].axis.is_none() { 1 } else { -1 };
            subtrees <= 0
        });
        parent.map(|parent| self.nodes.remove(parent));
        self.nodes.remove(leaf);
        let rows = self.blocks.remove(block);
        (rows.part, rows.copies())
    }

    fn mend(&mut self, _: &mut Rng, steps: &mut usize) {
        *steps += 4 + self.nodes.len();
        self.measure();
    }

    fn shorten(&mut self, axis: usize, to: i64) {
        self.room[axis] = to;
    }

    fn offcut(&self) -> Option<Offcut> {
        let [rows, columns] = self.nodes.last().map_or([0; 2], |root| root.size);
        strip_beyond([rows, columns, 1], self.load.room)
    }

    fn placed(&self) -> Vec<Laid> {
        let mut lows = vec![[0; 3]; self.nodes.len()];
        for node in (0..self.nodes.len()).rev() {
            if let Some(axis) = self.nodes[node].axis.map(usize::from) {
                // With the wider child first, what both leave lies together at the far end.
                let mut children = self.children(node);
                children.sort_by_key(|&child| -self.nodes[child].size[1 - axis]);
                children.iter().for_each(|&child| lows[child] = lows[node]);
                lows[children[1]][axis] += self.nodes[children[0]].size[axis];
            }
        }
        let leaves = self.nodes.iter().zip(lows).filter(|(node, _)| node.axis.is_none());
        leaves.zip(&self.blocks).flat_map(|((_, low), rows)| rows.laid_at(low)).collect()
    }
}
