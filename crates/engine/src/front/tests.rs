//! The beam against plain loops over cells, on seeded pieces and grids.

use std::collections::HashSet;

use super::block::{BLOCK, Block};
use super::catalog::Catalog;
use super::frame::{Frame, set_bit};
use super::layout::positions;
use super::pieces::{minus, plus};
use super::roughness::{Directions, Gauge, Weights, measure};
use super::sieve::{Sieve, sift};
use super::*;
use crate::run::Control;

/// Squares, cubes, hexagons in doubled columns, or triangles; and whether that is flat.
fn lattice(random: &mut fastrand::Rng) -> (Lattice, bool) {
    let both_ways =
        |steps: &[Point]| steps.iter().flat_map(|&it| [it, minus([0; 3], it)]).collect();
    let plain = |steps: &[Point]| Lattice {
        period: 1,
        classes: vec![0],
        sides: vec![both_ways(steps)],
        pitch: [1; 3],
    };
    let chequered =
        |sides, pitch| Lattice { period: 2, classes: vec![0, 0, 1, 1, 1, 1, 0, 0], sides, pitch };
    let triangle = |down| vec![[0, 1, 0], [0, -1, 0], [down, 0, 0]];
    match random.u8(..4) {
        0 => (plain(&[[1, 0, 0], [0, 1, 0]]), true),
        1 => (plain(&[[1, 0, 0], [0, 1, 0], [0, 0, 1]]), false),
        2 => (
            chequered(vec![both_ways(&[[0, 2, 0], [1, 1, 0], [1, -1, 0]]), vec![]], [1, 2, 1]),
            true,
        ),
        _ => (chequered(vec![triangle(1), triangle(-1)], [1; 3]), true),
    }
}

fn neighbours(lattice: &Lattice, cell: Point) -> impl Iterator<Item = Point> + '_ {
    lattice.sides[lattice.class(cell) as usize].iter().map(move |&step| plus(cell, step))
}

/// Some forms fall into parts.
fn pieces(random: &mut fastrand::Rng, most_kinds: usize, are_required: bool) -> (Pieces, bool) {
    let ((lattice, is_flat), is_spaced) = (lattice(random), random.u8(..4) == 0);
    let form = |random: &mut fastrand::Rng, size: usize| {
        let mut cells = vec![[0; 3]];
        while cells.len() <= size {
            let from = cells[random.usize(..cells.len())];
            let next = random.choice(Vec::from_iter(neighbours(&lattice, from))).unwrap();
            cells.extend((!cells.contains(&next)).then_some(next));
        }
        cells.remove(if random.u8(..5) == 0 { 0 } else { size });
        let near = cells.iter().flat_map(|&cell| neighbours(&lattice, cell));
        let mut margin = Vec::from_iter(near.filter(|it| is_spaced && !cells.contains(it)));
        margin.sort_unstable();
        margin.dedup();
        Form { cells, margin }
    };
    let kinds = (0..random.usize(1..=most_kinds)).map(|_| {
        let size = random.usize(1..7);
        let forms = (0..random.usize(1..4)).map(|_| form(random, size)).collect();
        let is_required = are_required || random.u8(..8) == 0;
        let copies = if is_required || random.bool() { random.u32(1..4) } else { u32::MAX };
        Kind { forms, copies, is_required, value: random.u64(1..9) }
    });
    let kinds = kinds.collect();
    (Pieces::new(lattice, kinds), is_flat)
}

fn assert_legal(pieces: &Pieces, laid: &[Laid], size: [usize; 3], is_free: impl Fn(Point) -> bool) {
    let mut covered = HashSet::new();
    for &it in laid {
        assert_eq!(pieces.lattice.class(it.shift), 0);
        for cell in pieces.cells(it) {
            assert!((0..3).all(|axis| (0..size[axis] as i32).contains(&cell[axis])));
            assert!(is_free(cell) && covered.insert(cell));
        }
    }
    for &it in laid {
        assert!(pieces.form(it).margin.iter().all(|&at| !covered.contains(&plus(at, it.shift))));
    }
    for (number, kind) in (0..).zip(&pieces.kinds) {
        let used = laid.iter().filter(|it| it.kind == number).count() as u32;
        assert!(used == kind.copies || used < kind.copies && !kind.is_required);
    }
}

/// A frame, and a window of it with some cells free: as bits and as a set.
fn window(
    random: &mut fastrand::Rng,
    pieces: &Pieces,
    is_flat: bool,
) -> (Catalog, Gauge, HashSet<Point>) {
    let across =
        if is_flat { [1, random.usize(1..70)] } else { [random.usize(1..9), random.usize(1..9)] };
    let (frame, order) =
        (Frame::new(pieces, [2, 1, 0], across), Vec::from_iter(0..pieces.kinds.len() as u32));
    let catalog = Catalog::new(pieces, &order, frame, &Control::for_tests(0)).unwrap();
    let (mut gauge, mut free) = (Gauge::new(&catalog.directions, catalog.words), HashSet::new());
    for (bit, at) in
        frame.positions(64 * catalog.words).take_while(|&(bit, _)| bit < 64 * catalog.words)
    {
        if pieces.lattice.has(at) && (bit == 0 || random.u8(..6) > 0) {
            set_bit(&mut gauge.free, bit);
            free.insert(at);
        }
        for (links, &step) in gauge.links.chunks_mut(catalog.words).zip(&catalog.directions.steps) {
            if neighbours(&pieces.lattice, at).any(|it| it == plus(at, step)) {
                set_bit(links, bit);
            }
        }
    }
    (catalog, gauge, free)
}

#[test]
fn roughness_is_what_a_count_of_cells_gives() {
    for seed in 0..60 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (pieces, is_flat) = pieces(random, 2, false);
        let (catalog, mut gauge, free) = window(random, &pieces, is_flat);
        let Directions { degree, .. } = catalog.directions;
        let near = |cell, among: &HashSet<Point>| {
            neighbours(&pieces.lattice, cell).filter(|it| among.contains(it)).count()
        };
        let weights =
            Weights { cell: 7, outline: 100, hemmed: [3, 50, -11], remote: 1009, distance: 2 };
        let mut reached: HashSet<_> =
            free.iter().copied().filter(|&it| near(it, &free) >= degree.min(4)).collect();
        for _ in 0..weights.distance {
            reached
                .extend(Vec::from_iter(free.iter().copied().filter(|&it| near(it, &reached) > 0)));
        }
        let cost = |&cell: &Point| {
            let (open, is_remote) = (near(cell, &free), !reached.contains(&cell));
            let hemmed: i64 = weights.hemmed.iter().take(degree).skip(open).sum();
            (degree - open) as i64 * weights.outline
                + hemmed
                + i64::from(is_remote) * weights.remote
                - weights.cell
        };
        let expected: i64 = free.iter().map(cost).sum();
        assert_eq!(
            measure(&mut gauge, &catalog.directions, &weights, i64::MAX),
            expected,
            "seed {seed}"
        );
    }
}

#[test]
fn the_sieve_passes_only_what_fits_and_knows_if_anything_does() {
    let mut passed = 0;
    for seed in 0..60 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (pieces, is_flat) = pieces(random, if seed % 6 == 0 { 600 } else { 3 }, false);
        let (catalog, gauge, free) = window(random, &pieces, is_flat);
        let mut stock = vec![Block::EMPTY; catalog.blocks()];
        let mut fitting = HashSet::new();
        for (number, entry) in catalog.entries.iter().enumerate().filter(|_| random.u8(..4) > 0) {
            stock[number / BLOCK].insert(number);
            let laid =
                Laid { kind: entry.kind, form: entry.form, shift: minus([0; 3], entry.first) };
            if pieces.lattice.class(laid.shift) == 0
                && pieces.cells(laid).all(|it| free.contains(&it))
            {
                fitting.insert(number as u32);
            }
        }
        let mut sieve = Sieve::new(&pieces, &catalog, &vec![0; catalog.entries.len()]);
        let (any_fits, _) = sift(&mut sieve, &catalog, &gauge, 0, &stock, i64::MAX);
        assert_eq!([any_fits, !sieve.passed.is_empty()], [!fitting.is_empty(); 2], "seed {seed}");
        assert!(sieve.passed.iter().all(|entry| fitting.contains(entry)), "seed {seed}");
        passed += sieve.passed.len();
    }
    assert!(passed > 100);
}

#[test]
fn packings_are_legal_whenever_they_are_stopped() {
    let mut found = 0;
    for seed in 0..80 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut pieces, is_flat) = pieces(random, 12, false);
        let allows = move |laid: Laid| seed % 4 > 0 || (laid.shift[0] + laid.kind as i32) % 3 > 0;
        if seed % 4 == 0 {
            pieces = pieces.allowing(Box::new(allows));
        }
        let size = match is_flat {
            true => [random.usize(1..60), random.usize(1..60), 1],
            false => [0; 3].map(|_| random.usize(1..14)),
        };
        let free: HashSet<_> =
            positions(size).filter(|&at| pieces.lattice.has(at) && random.u8(..12) > 0).collect();
        let mut pack = Pack::new(Layout::empty(&pieces, size, |at| free.contains(&at)));
        let control =
            Control::for_tests(seed).on_threads(1 + seed as usize % 2).phase(random.u64(..500_000));
        for _ in 0..3 {
            if let (Some(Packed { laid, value }), _) = pack.round(&control) {
                assert_legal(&pieces, &laid, size, |at| free.contains(&at));
                assert!(laid.iter().all(|&it| allows(it)));
                assert_eq!(value, laid.iter().map(|it| pieces.kinds[it.kind as usize].value).sum());
                found += usize::from(!laid.is_empty());
            }
        }
    }
    assert!(found > 50);
}

/// The most value, by trying everything at the first cell that is left.
fn most_value(pieces: &Pieces, free: &[Point], left: &mut [u32]) -> u64 {
    let Some((&first, rest)) = free.split_first() else { return 0 };
    let mut best = most_value(pieces, rest, left);
    for (number, kind) in pieces.kinds.iter().enumerate() {
        for form in &kind.forms {
            let shift = minus(first, *form.cells.iter().min().unwrap());
            let fits = form.cells.iter().all(|&cell| free.contains(&plus(cell, shift)));
            if fits && left[number] > 0 && pieces.lattice.class(shift) == 0 {
                let is_taken = |at: Point| {
                    form.cells.iter().chain(&form.margin).any(|&it| plus(it, shift) == at)
                };
                let rest = Vec::from_iter(free.iter().copied().filter(|&at| !is_taken(at)));
                left[number] -= 1;
                best = best.max(kind.value + most_value(pieces, &rest, left));
                left[number] += 1;
            }
        }
    }
    best
}

#[test]
fn small_boards_get_nearly_the_most_value() {
    let (mut found, mut most) = (0, 0);
    for seed in 0..60 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut pieces, is_flat) = pieces(random, 3, false);
        pieces.kinds.iter_mut().for_each(|kind| kind.is_required = false);
        let size = if is_flat { [3, 4, 1] } else { [3, 2, 2] };
        let free = Vec::from_iter(positions(size).filter(|&at| pieces.lattice.has(at)));
        let best = most_value(
            &pieces,
            &free,
            &mut Vec::from_iter(pieces.kinds.iter().map(|it| it.copies)),
        );
        let mut pack = Pack::new(Layout::empty(&pieces, size, |at| free.contains(&at)));
        let value =
            (0..6).filter_map(|_| pack.round(&Control::for_tests(seed)).0).last().unwrap().value;
        assert!(value <= best, "seed {seed}");
        (found, most) = (found + value, most + best);
    }
    assert!(100 * found >= 97 * most, "{found} of {most}");
}

#[test]
fn fitted_boards_are_legal_and_shrink() {
    let mut shrunk = 0;
    for seed in 0..60 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (pieces, is_flat) = pieces(random, 40, true);
        let roll = Boards::Roll(random.usize(8..50));
        let boards = [Boards::Any, Boards::Equal, roll][random.usize(..2 + usize::from(is_flat))];
        let check = |Fitted { size, laid }: Fitted| {
            let positions = [0, 1, 2].map(|axis| size[axis] * pieces.lattice.pitch[axis]);
            assert_legal(&pieces, &laid, positions, |at| pieces.lattice.has(at));
            match boards {
                Boards::Any => assert!(!is_flat || size[2] == 1),
                Boards::Equal => {
                    assert_eq!(size, [size[0], size[0], if is_flat { 1 } else { size[0] }])
                }
                Boards::Roll(width) => assert_eq!([size[0], size[2]], [width, 1]),
            }
            size.iter().product()
        };
        let mut least: usize = check(shelve(&pieces, boards, is_flat).unwrap());
        let mut shrink = Shrink::new(&pieces, boards, is_flat, least);
        for _ in 0..2 {
            if let Some(volume) = shrink.round(&Control::for_tests(seed)).0.map(check) {
                assert!(volume < least, "seed {seed}");
                (least, shrunk) = (volume, shrunk + 1);
            }
        }
    }
    assert!(shrunk > 60);
}
