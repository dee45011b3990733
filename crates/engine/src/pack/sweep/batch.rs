//! New states, 512 at a time, and the search for sites that no placement can reach any more.
//!
//! Marking such *dead* sites as covered lets more states merge, and charges their loss early.
//! The masks are transposed, so that one bit stands for a state and one vector for a site; then a
//! placement is tested against the whole batch with one AND for each of its sites.

use multiversion::multiversion;

use super::plan::Plan;

const LANES: usize = 8;
pub const BATCH: usize = 64 * LANES;

/// One bit for each state: state `n` is bit `n / LANES` of lane `n % LANES`.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slice([u64; LANES]);

pub struct Batch {
    pub len: usize,
    /// The words of the masks, then those of the counters.
    pub keys: Vec<[u64; BATCH]>,
    pub losses: Box<[i64; BATCH]>,
    /// The rank in the upper half, and the path's last node in the lower.
    pub tags: Box<[u64; BATCH]>,
    pub paths: Box<[u64; BATCH]>,
    /// From the step on: the states that have the site free.
    free: Vec<Slice>,
    /// From the step on: the states in which some placement can cover the site.
    alive: Vec<Slice>,
}

impl Batch {
    pub fn new(plan: &Plan) -> Self {
        Self {
            len: 0,
            keys: vec![[0; BATCH]; plan.words + plan.counters.words],
            losses: Box::new([0; BATCH]),
            tags: Box::new([0; BATCH]),
            paths: Box::new([0; BATCH]),
            // A placement that starts inside the mask may end as far again beyond it.
            free: vec![Slice([!0; LANES]); 2 * 64 * plan.words],
            alive: vec![Slice([0; LANES]); 2 * 64 * plan.words],
        }
    }
}

/// Marks and charges the dead sites of states that have decided `step`. Gives the work done.
#[multiversion(targets("x86_64+avx512f+avx512vl+bmi1+bmi2", "x86_64+avx2+bmi1+bmi2"))]
pub fn mark_dead_sites(batch: &mut Batch, plan: &Plan, step: usize) -> u64 {
    let reach = plan.reach[step] as usize;
    let rows = batch.len.div_ceil(LANES);
    for (word, free) in batch.free.as_chunks_mut::<64>().0[..plan.words].iter_mut().enumerate() {
        batch.keys[word][batch.len..rows * LANES].fill(!0);
        for (slice, masks) in free.iter_mut().zip(&batch.keys[word].as_chunks::<LANES>().0[..rows])
        {
            *slice = Slice(masks.map(|mask| !mask));
        }
        free[rows..].fill(Slice([0; LANES]));
        transpose(free);
    }
    let (free, alive) = (&batch.free[..], &mut batch.alive[..]);
    alive[..reach - step].fill(Slice([0; LANES]));
    let placements = plan.placements_in(step + 1..reach);
    let mut entries = 0;
    for number in placements {
        let steps = &plan.placement_steps[number as u32];
        let mut fits = [!0; LANES];
        for &at in steps {
            let free = &free[at as usize - step].0;
            (0..LANES).for_each(|lane| fits[lane] &= free[lane]);
        }
        for &at in steps {
            let alive = &mut alive[at as usize - step].0;
            (0..LANES).for_each(|lane| alive[lane] |= fits[lane]);
        }
        entries += steps.len();
    }
    for (bit, cost) in plan.empty_costs[step..reach].iter().enumerate() {
        let dead: [u64; LANES] =
            std::array::from_fn(|lane| free[bit].0[lane] & !alive[bit].0[lane]);
        if dead.iter().fold(0, |any, lane| any | lane) == 0 {
            continue;
        }
        let masks = &mut batch.keys[bit / 64];
        for (lane, mut states) in dead.into_iter().enumerate() {
            while states != 0 {
                let state = states.trailing_zeros() as usize * LANES + lane;
                states &= states - 1;
                masks[state] |= 1 << (bit % 64);
                batch.losses[state] += cost.loss;
                batch.tags[state] = batch.tags[state].wrapping_add(u64::from(cost.rank) << 32);
            }
        }
    }
    (entries / 8 + 30 * plan.words + 2 * batch.len) as u64
}

/// Transposes each lane's 64 x 64 bits, by swapping ever smaller blocks across the diagonal.
#[inline(always)]
fn transpose(rows: &mut [Slice; 64]) {
    swap_blocks::<32>(rows, 0x0000_0000_ffff_ffff);
    swap_blocks::<16>(rows, 0x0000_ffff_0000_ffff);
    swap_blocks::<8>(rows, 0x00ff_00ff_00ff_00ff);
    swap_blocks::<4>(rows, 0x0f0f_0f0f_0f0f_0f0f);
    swap_blocks::<2>(rows, 0x3333_3333_3333_3333);
    swap_blocks::<1>(rows, 0x5555_5555_5555_5555);
}

#[inline(always)]
fn swap_blocks<const SIZE: usize>(rows: &mut [Slice; 64], low_bits: u64) {
    for pair in 0..32 {
        let upper = pair / SIZE * 2 * SIZE + pair % SIZE;
        let (Slice(mut a), Slice(mut b)) = (rows[upper], rows[upper + SIZE]);
        for lane in 0..LANES {
            let differ = (a[lane] >> SIZE ^ b[lane]) & low_bits;
            a[lane] ^= differ << SIZE;
            b[lane] ^= differ;
        }
        (rows[upper], rows[upper + SIZE]) = (Slice(a), Slice(b));
    }
}
