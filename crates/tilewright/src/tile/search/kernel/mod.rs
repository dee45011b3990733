//! The few operations on lists of bit masks where the dense search spends its time, once for each
//! instruction set. All give the same results, so the processor never changes a search.
//!
//! A list of rows of `W` words is stored as `W` planes, in lines of eight rows:
//!
//! ```text
//! start             start + stride
//! | word 0 of each row, 0 0 0 | word 1 of each row, 0 0 0 |
//! ```
//!
//! The last line is filled up with zero rows, which meet no mask and add to no count.

#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "x86_64")]
pub(super) use x86::{Avx2, Avx512};

pub(super) type Mask<const W: usize> = [u64; W];

const LINE: usize = 8;
/// The rows that [`Kernel::screen`] takes at once.
pub(super) const SCREENED: usize = 4;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Line([u64; LINE]);

/// A list in an [`Arena`].
#[derive(Clone, Copy)]
pub(super) struct List {
    start: usize,
    stride: usize,
    pub len: usize,
}

impl List {
    /// Room for `len` rows at the bottom of the arena.
    pub fn first(len: usize) -> Self {
        Self { start: 0, stride: len.div_ceil(LINE) + 1, len }
    }

    /// Room for `len` rows above this list of `W` planes.
    #[inline(always)]
    pub fn above<const W: usize>(self, len: usize) -> Self {
        Self { start: self.start + W * self.stride, ..Self::first(len) }
    }

    #[inline(always)]
    fn lines(self) -> usize {
        self.len.div_ceil(LINE)
    }
}

/// A stack of lists.
#[derive(Default)]
pub(super) struct Arena {
    lines: Vec<Line>,
}

impl Arena {
    #[inline(always)]
    pub fn reserve<const W: usize>(&mut self, list: List) {
        let end = list.start + W * list.stride;
        if end > self.lines.len() {
            self.grow(end);
        }
    }

    #[cold]
    fn grow(&mut self, end: usize) {
        self.lines.resize(end + end / 2, Line::default());
    }

    #[inline(always)]
    pub fn get<const W: usize>(&self, list: List, index: usize) -> Mask<W> {
        std::array::from_fn(|w| {
            self.lines[list.start + w * list.stride + index / LINE].0[index % LINE]
        })
    }

    #[inline(always)]
    pub fn set<const W: usize>(&mut self, list: List, index: usize, row: Mask<W>) {
        for (w, word) in row.into_iter().enumerate() {
            self.lines[list.start + w * list.stride + index / LINE].0[index % LINE] = word;
        }
    }

    /// Word `w` of each row of a list.
    #[inline(always)]
    fn plane(&self, list: List, w: usize) -> &[Line] {
        &self.lines[list.start + w * list.stride..][..list.lines()]
    }

    /// Fills up the last line of a list that was written with [`Self::set`].
    #[inline(always)]
    pub fn pad<const W: usize>(&mut self, list: List) {
        (list.len..list.len + LINE).for_each(|index| self.set(list, index, [0; W]));
    }
}

#[inline(always)]
pub(super) fn meets<const W: usize>(one: Mask<W>, other: Mask<W>) -> bool {
    (0..W).fold(0, |common, w| common | one[w] & other[w]) != 0
}

pub(super) trait Kernel: Copy {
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
pub(super) struct Portable;

impl Kernel for Portable {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;

    type Results<const W: usize> = (Vec<Mask<W>>, Vec<Mask<W>>, Mask<W>, usize, u64);

    fn results<const W: usize>(kernel: impl Kernel, seed: u64) -> Results<W> {
        let mut random = fastrand::Rng::with_seed(seed);
        let list = List::first(random.usize(..[20, 300, 3000][seed as usize % 3]));
        let mut sparse = || -> Mask<W> {
            std::array::from_fn(|_| {
                random.u64(..) & random.u64(..) & random.u64(..) | 1 << random.u32(..64)
            })
        };
        let mut arena = Arena::default();
        arena.reserve::<W>(list);
        (0..list.len).for_each(|index| arena.set(list, index, sparse()));
        let (mask, among) = (sparse().map(|word| word & 0x0300_0000_0081), sparse());
        let (apart, union) = kernel.sift::<W, false>(&mut arena, list, mask, list);
        let (meeting, _) = kernel.sift::<W, true>(&mut arena, list, mask, apart);
        let rows = |list: List| (0..list.len).map(|index| arena.get(list, index)).collect();
        let keep = among[0] | sparse()[0];
        let squeezed = kernel.squeeze(among[0], keep);
        assert_eq!(kernel.spread(squeezed, keep), among[0]);
        (rows(apart), rows(meeting), union, kernel.scarcest(&arena, apart, among), squeezed)
    }

    fn screens_as_sifts_do(kernel: impl Kernel, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (list, mut arena) = (List::first(random.usize(8..40)), Arena::default());
        arena.reserve::<1>(list);
        let mut row = || [(0..3).fold(0, |row, _| row | 1 << (4 * random.u32(..16)))];
        (0..list.len).for_each(|index| arena.set(list, index, row()));
        let (wanted, shared) = (0x1111_1111_1111_1110, 1);
        let hopeful = kernel.screen(&arena, list, (list, SCREENED), wanted, shared);
        for index in 0..SCREENED {
            let [taken] = arena.get(list, SCREENED + index);
            let (_, [live]) = Portable.sift::<1, false>(&mut arena, list, [taken & !shared], list);
            assert_eq!(hopeful >> index & 1 == 1, wanted & !taken & !live == 0);
        }
    }

    fn agrees_with_portable(kernel: impl Kernel) {
        for seed in 0..60 {
            screens_as_sifts_do(kernel, seed);
            assert_eq!(results::<1>(kernel, seed), results(Portable, seed));
            assert_eq!(results::<2>(kernel, seed), results(Portable, seed));
            assert_eq!(results::<4>(kernel, seed), results(Portable, seed));
        }
    }

    #[test]
    fn vector_kernels_agree_with_the_portable_one() {
        Avx2::detect().into_iter().for_each(agrees_with_portable);
        Avx512::detect().into_iter().for_each(agrees_with_portable);
    }
}
