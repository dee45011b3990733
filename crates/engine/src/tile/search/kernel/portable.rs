//! What a kernel does, and how in plain Rust.

use super::lists::{Arena, List, Mask, meets};

pub trait Kernel: Copy {
    /// Runs `work`, which must be inlined, in a function built for this instruction set.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// Copies the rows that meet `mask`, or those that do not, to a list above `top`. Gives that
    /// list and the union of its rows.
    #[inline(always)]
    fn sift<const W: usize, const MEETING: bool>(
        self,
        arena: &mut Arena,
        from: List,
        mask: Mask<W>,
        top: List,
    ) -> (List, Mask<W>) {
        let mut to = top.above::<W>(from.len);
        arena.reserve::<W>(to);
        to.len = 0;
        let mut union = [0; W];
        for index in 0..from.len {
            let row = arena.get::<W>(from, index);
            let kept = meets(row, mask) == MEETING;
            arena.set(to, to.len, row);
            to.len += usize::from(kept);
            (0..W).for_each(|w| union[w] |= row[w] & u64::from(kept).wrapping_neg());
        }
        arena.pad::<W>(to);
        (to, union)
    }

    /// A bit for each of the [`SCREENED`] rows of a list from some index on, which is clear only
    /// if, once that row is chosen, no row of `list` has some other bit that is `wanted`. Rows are
    /// of one word, and never clash in the bits `shared`. Most choices fail so, and with vectors
    /// this finds out far sooner than a sift for each.
    #[inline(always)]
    fn screen(
        self,
        _: &Arena,
        _list: List,
        _rows: (List, usize),
        _wanted: u64,
        _shared: u64,
    ) -> u32 {
        u32::MAX
    }

    /// The first of the bits `among` that the fewest rows have. Counts stop at 255.
    #[inline(always)]
    fn scarcest<const W: usize>(self, arena: &Arena, list: List, among: Mask<W>) -> usize {
        const LOW_BITS: u64 = 0x0101_0101_0101_0101;
        let mut best = usize::MAX;
        for (w, mut bits) in among.into_iter().enumerate() {
            // The count of bit `8 * byte + shift` is at `[shift][byte]`.
            let mut counts = [[0u8; 8]; 8];
            for lines in arena.plane(list, w).chunks(31) {
                let mut sums = [0u64; 8];
                for row in lines.iter().flat_map(|line| line.0) {
                    (0..8).for_each(|shift| sums[shift] += row >> shift & LOW_BITS);
                }
                let sums = sums.map(u64::to_le_bytes);
                for (count, sum) in counts.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                    *count = count.saturating_add(*sum);
                }
            }
            while bits != 0 {
                let bit = bits.trailing_zeros() as usize;
                best = best.min(usize::from(counts[bit % 8][bit / 8 % 8]) << 8 | (w * 64 + bit));
                bits &= bits - 1;
            }
        }
        best & 0xff
    }

    /// The bits of `word` under `keep`, moved together at the low end. `keep` holds all of `word`.
    #[inline(always)]
    fn squeeze(self, mut word: u64, keep: u64) -> u64 {
        let mut squeezed = 0;
        while word != 0 {
            squeezed |= 1 << (keep & (word - 1) & !word).count_ones();
            word &= word - 1;
        }
        squeezed
    }

    /// The inverse of [`Self::squeeze`]. High bits that `keep` has no place for are dropped.
    #[inline(always)]
    fn spread(self, mut word: u64, mut keep: u64) -> u64 {
        let mut spread = 0;
        while keep != 0 {
            spread |= keep & keep.wrapping_neg() & (word & 1).wrapping_neg();
            (word, keep) = (word >> 1, keep & (keep - 1));
        }
        spread
    }
}

/// For any processor.
#[derive(Clone, Copy)]
pub struct Portable;

impl Kernel for Portable {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}
