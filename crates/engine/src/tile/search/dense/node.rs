//! The inner loop of the dense search. All of it is inlined into one function for each kernel and
//! width of row, since only there may the kernel's instructions be used.

use std::array::from_fn;

use super::memo::Key;
use super::{Dense, MAX_WORDS, Node};
use crate::run::Threshold;
use crate::tile::search::kernel::{self, Kernel, List, Mask, SCREENED, meets};
use crate::tile::search::walk::Status;

/// Below this many rows a node is searched sooner than it is looked up.
const ROWS_WORTH_A_MEMO: Threshold<usize> = Threshold { usual: 128, miniature: 4 };
/// So many counters fit in a word of a memo's key, at a byte each.
const COUNTERS_IN_KEY: usize = 8;

impl Dense<'_, '_, '_> {
    pub fn run(&mut self, root: Node<MAX_WORDS>) {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = kernel::Avx512::detect() {
            return self.descend(kernel, root);
        } else if let Some(kernel) = kernel::Avx2::detect() {
            return self.descend(kernel, root);
        }
        self.descend(kernel::Portable, root);
    }

    #[inline(always)]
    fn descend<const W: usize>(&mut self, kernel: impl Kernel, node: Node<W>) {
        kernel.enter(
            #[inline(always)]
            move || {
                let mut keep = node.live;
                keep[0] |= self.low_bits;
                let bits: u32 = keep.iter().map(|word| word.count_ones()).sum();
                if W > 1 && bits <= 64 {
                    self.narrow::<W, 1>(kernel, node, keep);
                } else if W > 2 && bits <= 128 {
                    self.narrow::<W, 2>(kernel, node, keep);
                } else {
                    self.recall_or_branch(kernel, node);
                }
            },
        );
    }

    #[inline(always)]
    fn recall_or_branch<const W: usize>(&mut self, kernel: impl Kernel, node: Node<W>) {
        let mut key: Option<Key> = None;
        if node.list.len >= ROWS_WORTH_A_MEMO.at(self.cover.scale)
            && self.counters.len() <= COUNTERS_IN_KEY
        {
            let mut items = node.live;
            items[0] &= !self.low_bits;
            let [a, b, c, d] = self.in_root_bits(kernel, items);
            if let Some(tilings) = self.memo.get(key.insert([a, b, c, d, self.placed, self.serial]))
            {
                self.walk.tilings += tilings;
                return;
            }
        }
        let before = self.walk.tilings;
        self.branch(kernel, node);
        if let Some(key) = &key {
            let tilings = self.walk.tilings - before;
            if self.walk.status == Status::Going && (tilings == 0 || !self.walk.is_listing()) {
                self.memo.put(key, tilings);
            }
        }
    }

    #[inline(always)]
    fn in_root_bits<const W: usize>(&self, kernel: impl Kernel, mask: Mask<W>) -> Mask<MAX_WORDS> {
        if W == MAX_WORDS {
            return from_fn(|w| mask[w % W]);
        }
        let mut bits = mask.iter().rev().fold(0, |bits, &word| bits << 64 | u128::from(word));
        let mut spread = self.frame;
        for word in &mut spread {
            (*word, bits) = (kernel.spread(bits as u64, *word), bits >> word.count_ones());
        }
        spread
    }

    #[inline(always)]
    fn branch<const W: usize>(&mut self, kernel: impl Kernel, node: Node<W>) {
        let pressing: Mask<W> = from_fn(|w| node.wanted[w] & !self.spare[w]);
        let among = if meets(pressing, pressing) { pressing } else { node.wanted };
        let bit = kernel.scarcest(self.arena, node.list, among);
        let item: Mask<W> = from_fn(|w| u64::from(bit / 64 == w) << (bit % 64));
        let (branches, _) = kernel.sift::<W, true>(self.arena, node.list, item, node.list);
        self.walk.spend(((branches.len + 1) * (64 + W * node.list.len) / 64) as u64);
        for first in (0..branches.len).step_by(SCREENED) {
            let mut hopeful = (1 << SCREENED.min(branches.len - first)) - 1;
            // A forced choice is sifted sooner than it is screened.
            if W == 1 && branches.len > 1 {
                hopeful &= kernel.screen(
                    self.arena,
                    node.list,
                    (branches, first),
                    node.wanted[0],
                    self.low_bits,
                );
            }
            while hopeful != 0 {
                let mut row =
                    self.arena.get::<W>(branches, first + hopeful.trailing_zeros() as usize);
                hopeful &= hopeful - 1;
                if self.walk.status == Status::Halted {
                    return;
                }
                let undo = (self.low_bits != 0).then(|| self.take(&mut row[0]));
                self.child(kernel, node, branches, row);
                if let Some(undo) = undo {
                    self.give_back(undo);
                }
            }
        }
        if self.walk.status == Status::Unwinding {
            // The limit came below this node, so every leftover so far is below it too.
            self.leftovers.iter_mut().for_each(|leftover| leftover.share /= branches.len as f64);
        }
    }

    #[inline(always)]
    fn child<const W: usize>(
        &mut self,
        kernel: impl Kernel,
        node: Node<W>,
        top: List,
        taken: Mask<W>,
    ) {
        let wanted: Mask<W> = from_fn(|w| node.wanted[w] & !taken[w]);
        if !meets(wanted, wanted) {
            if self.needed == 0 {
                self.walk.found();
            }
            return;
        }
        let (list, live) = kernel.sift::<W, false>(self.arena, node.list, taken, top);
        if meets(wanted, live.map(|word| !word)) || (self.needed != 0 && self.is_short(live)) {
            return;
        }
        if self.walk.status == Status::Going {
            self.descend(kernel, Node { list, wanted, live });
        } else {
            self.leave(self.in_root_bits(kernel, live));
        }
    }

    /// Whether the copies that are still needed have no row, or no room.
    #[inline(always)]
    fn is_short<const W: usize>(&self, mut live: Mask<W>) -> bool {
        let lacking = self.needed & !live[0];
        live[0] &= !self.low_bits;
        lacking != 0
            || self.needed_area > live.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Goes on with the bits of `keep` alone, in `N` words.
    #[inline(always)]
    fn narrow<const W: usize, const N: usize>(
        &mut self,
        kernel: impl Kernel,
        node: Node<W>,
        keep: Mask<W>,
    ) {
        let list = node.list.above::<W>(node.list.len);
        self.arena.reserve::<N>(list);
        for index in 0..list.len {
            let row = self.arena.get(node.list, index);
            self.arena.set(list, index, squeeze::<W, N>(kernel, row, keep));
        }
        self.arena.pad::<N>(list);
        let (wanted, live) = (squeeze(kernel, node.wanted, keep), squeeze(kernel, node.live, keep));
        let outer = (self.frame, self.spare);
        let spare: Mask<N> = squeeze(kernel, from_fn(|w| self.spare[w] & keep[w]), keep);
        (self.frame, self.spare) = (self.in_root_bits(kernel, keep), from_fn(|w| spare[w % N]));
        self.descend::<N>(kernel, Node { list, wanted, live });
        (self.frame, self.spare) = outer;
    }
}

#[inline(always)]
fn squeeze<const W: usize, const N: usize>(
    kernel: impl Kernel,
    row: Mask<W>,
    keep: Mask<W>,
) -> Mask<N> {
    let (mut narrow, mut used) = (0u128, 0);
    for w in 0..W {
        let bits = kernel.squeeze(row[w], keep[w]);
        narrow |= if N == 1 {
            bits.wrapping_shl(used).into()
        } else {
            u128::from(bits).wrapping_shl(used)
        };
        used += keep[w].count_ones();
    }
    from_fn(|w| (narrow >> (64 * w)) as u64)
}
