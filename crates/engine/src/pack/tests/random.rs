//! Seeded problems and weights.

use fastrand::Rng;

use super::unlimited;
use crate::containers::Lists;
use crate::instance::{Draw, Draws, Instance, NONE, Placement, Stock};
use crate::pack::bound::relaxation::Relaxation;
use crate::pack::bound::weights::{Prices, Weights};

/// Placements on a grid of `rows` by `columns` points, each point standing for `thickness` sites.
pub fn on_grid(
    [rows, columns, thickness]: [u32; 3],
    placements: Vec<(Placement, Vec<u32>)>,
    stock: Vec<Stock>,
) -> Instance {
    let mut sites = Lists::new();
    for (_, points) in &placements {
        sites.push_sorted(
            points.iter().flat_map(|point| point * thickness..(point + 1) * thickness),
        );
    }
    let site_count = rows * columns * thickness;
    let position = |site: u32| {
        let row = columns * thickness;
        [(site / row * thickness) as i32, (site % row) as i32, 0]
    };
    let whole = Instance {
        placements: placements.into_iter().map(|(each, _)| each).collect(),
        sites,
        further: Draws::default(),
        positions: (0..site_count).map(position).collect(),
        images: Vec::new(),
        site_count: site_count as usize,
        stock,
        charge: None,
    };
    whole.restricted(whole.placement_numbers().collect(), whole.stock.clone()).instance
}

/// Scattered shapes of several values, half of the time with stock and a third with further resources. One instance in four is so
/// thick that its front takes several words.
pub fn instance(random: &mut Rng) -> Instance {
    let (rows, columns) = (random.u32(3..=9), random.u32(3..=5));
    let thickness = if random.u8(..4) == 0 { random.u32(6..=30) } else { 1 };
    let stock = |random: &mut Rng| {
        let least = if random.bool() { 0 } else { random.u32(..=3) };
        Stock { least, most: (random.u8(..4) > 0).then(|| least + random.u32(..=3)) }
    };
    let pieces = if random.bool() { 0 } else { random.u32(1..=3) };
    let stock: Vec<_> = (0..pieces).map(|_| stock(random)).collect();
    let (one_value, doubles) = (random.bool(), random.u8(..4) == 0);
    let (mut placements, density) = (Vec::new(), random.u8(3..=8));
    for shape in 0..random.u32(3..=5) {
        let mut offsets = vec![(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (2, 0), (2, 1)];
        random.shuffle(&mut offsets);
        offsets.truncate(random.usize(2..=4));
        let copies = if doubles { random.u32(1..=2) } else { 1 };
        let value = if one_value { 1 } else { random.u64(..=6) } * u64::from(copies);
        let piece = Some(shape % (pieces + 1)).filter(|&piece| piece < pieces).unwrap_or(NONE);
        for (row, column) in (0..rows * columns).map(|point| (point / columns, point % columns)) {
            let inside = offsets.iter().all(|&(r, c)| row + r < rows && column + c < columns);
            if inside && random.u8(..8) < density {
                let points = offsets.iter().map(|&(r, c)| (row + r) * columns + column + c);
                placements.push((Placement { value, piece, copies }, points.collect()));
            }
        }
    }
    let mut instance = on_grid([rows, columns, thickness], placements, stock);
    if random.u8(..3) == 0 {
        add_resources(&mut instance, random);
    }
    instance
}

/// Budgets, of which a placement takes by its size, and limits on some placements, in small or huge units.
pub fn add_resources(instance: &mut Instance, random: &mut Rng) {
    let mut draws = vec![Vec::new(); instance.placements.len()];
    for _ in 0..random.u8(1..=2) {
        let (resource, unit) = (instance.stock.len() as u32, [1, 1, 50_000_000][random.usize(..3)]);
        let (is_budget, costs) = (random.bool(), [(); 3].map(|()| random.u32(..=4)));
        for (own, sites) in draws.iter_mut().zip(instance.sites.iter()) {
            let amount =
                if is_budget { costs[sites.len() % 3] } else { random.u32(..9).saturating_sub(6) };
            own.push(Draw { resource, amount: amount * unit });
        }
        let least = if random.bool() { 0 } else { random.u32(..=3 * unit) };
        let most = (random.u8(..4) > 0).then(|| least + random.u32(..=8 * unit));
        instance.stock.push(Stock { least, most });
    }
    draws.into_iter().enumerate().for_each(|(number, own)| instance.further.set(number, own));
}

/// Any prices at all, even of a sign that makes no sense for the stock.
pub fn prices(instance: &Instance, random: &mut Rng) -> Prices {
    let mut prices = Prices::by_area(instance);
    prices.sites.iter_mut().for_each(|price| *price *= 1.4 * random.f64() - 0.2);
    prices.resources.iter_mut().for_each(|price| *price = 4.0 * random.f64() - 2.0);
    prices
}

/// Weights of every quality: by area, arbitrary, or cooled.
pub fn relaxation(instance: &Instance, random: &mut Rng) -> Relaxation {
    let mut relaxation = Relaxation::new(instance);
    match random.u8(..4) {
        0 => {}
        1 => relaxation.weights = Weights::paying(instance, &prices(instance, random)),
        _ => (0..random.u8(1..=8)).for_each(|_| relaxation.cool(instance, &unlimited()).unwrap()),
    }
    relaxation
}

/// Runs `test` on each seed, and names the one that fails.
pub fn for_seeds(count: u64, mut test: impl FnMut(&mut Rng)) {
    struct Running(u64);
    impl Drop for Running {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed with seed {}", self.0);
            }
        }
    }
    for seed in 0..count {
        let _running = Running(seed);
        test(&mut Rng::with_seed(seed));
    }
}
