//! The vector kernels against the portable one.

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
