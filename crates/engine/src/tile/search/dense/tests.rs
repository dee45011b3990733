//! Frames of each width, with each instruction set, against plain lists.

use fearless_simd::{Level, Simd, dispatch};

use super::frame::Frame;
use super::matrix::Matrix;
use super::rows::Rows;

fn agrees_with_lists<S: Simd, const N: usize>(simd: S, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let len = [64 * N, random.usize(1..64 * N)][seed as usize % 2];
    let lists: Vec<[u8; 4]> = (0..len).map(|_| [0; 4].map(|_| 17 * random.u8(..16))).collect();
    let mut matrix = Matrix { item_count: 256, ..Matrix::default() };
    lists.iter().for_each(|items| matrix.push(items, None));
    let mut frame = Frame::<N>::new();
    frame.fill(simd, &matrix, (0..len as u16).collect());
    let listed = |mut rows: Rows<N>| -> Vec<usize> {
        rows.keep(simd, &Rows::first(len));
        (0..rows.count_common(simd, &rows)).map(|_| rows.take_first()).collect()
    };
    let those =
        |is_kept: &dyn Fn(usize) -> bool| (0..len).filter(|&row| is_kept(row)).collect::<Vec<_>>();
    let clash = |one: usize, other: usize| lists[one].iter().any(|it| lists[other].contains(it));

    let (mut live, mut kept) = (Rows::NONE, [0; 30].map(|_| random.usize(..len)).to_vec());
    kept.iter().for_each(|&row| live.insert(row));
    kept.sort();
    kept.dedup();
    assert_eq!(listed(live), kept);
    assert!(frame.numbers_of(&live).into_iter().map(usize::from).eq(kept.iter().copied()));
    assert_eq!(listed(frame.conflicts(simd, &matrix, kept[0])), those(&|row| clash(row, kept[0])));
    for item in (0..=255).step_by(17) {
        let having: Vec<_> = kept.iter().filter(|&&row| lists[row].contains(&item)).collect();
        assert_eq!(live.count_common(simd, frame.column(item)) as usize, having.len());
        assert_eq!(live.meets(simd, frame.column(item)), !having.is_empty());
        let blocks =
            |row: usize| !lists[row].contains(&item) && having.iter().all(|&&it| clash(row, it));
        assert_eq!(listed(frame.blocking(simd, &matrix, &live, item)), those(&blocks));
    }
}

fn check<S: Simd>(simd: S) {
    for seed in 0..6 {
        agrees_with_lists::<S, 8>(simd, seed);
        agrees_with_lists::<S, 16>(simd, seed);
        agrees_with_lists::<S, 128>(simd, seed);
    }
}

#[test]
fn frames_agree_with_lists_on_the_best_instructions_here() {
    dispatch!(Level::new(), simd => check(simd));
}

#[test]
#[cfg(target_arch = "x86_64")]
fn frames_agree_with_lists_on_each_kind_of_x86() {
    use std::io::Write;

    let level = Level::new();
    let checked = [
        ("SSE4.2", level.as_sse4_2().map(check)),
        ("AVX2", level.as_avx2().map(check)),
        ("AVX-512", level.as_avx512().map(check)),
    ];
    for (name, _) in checked.iter().filter(|(_, checked)| checked.is_none()) {
        // Not `eprintln!`, which the test runner would hide.
        writeln!(std::io::stderr(), "skipped: this processor has no {name}").unwrap();
    }
}
