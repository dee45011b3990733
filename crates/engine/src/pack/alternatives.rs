//! Further packings of the best value.
//!
//! Banning some placements of a known packing gives one that looks different. When that dries up,
//! Lawler's partition lists the rest, so fewer than were asked for means that there are no more,
//! if their value is the optimum and no limit came.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::schedule::search::PartsSearch;
use crate::instance::Instance;
use crate::run::{Control, Limit};

/// About what a packing takes once it is an answer, for each copy and for each of a copy's sites.
const BYTES_PER_COPY: usize = 112;
const BYTES_PER_SITE: usize = 16;
/// About how fast such an answer is built and written out.
const BYTES_PER_SECOND: f64 = 4e8;

/// Hears of each change to the packings.
type Announce<'a> = &'a dyn Fn(&[Arc<[u32]>]);

pub struct Alternatives<'a> {
    instance: &'a Instance,
    wanted: usize,
    value: u64,
    announce: Announce<'a>,
    /// Sorted, different, and all of one value: the best that has turned up.
    packings: Vec<Arc<[u32]>>,
    /// What they will take as an answer.
    bytes: usize,
}

fn bytes_as_answer(instance: &Instance, packing: &[u32]) -> usize {
    let bytes = |&number: &u32| {
        let copies = instance.placements[number as usize].copies as usize;
        copies * (BYTES_PER_COPY + BYTES_PER_SITE * instance.sites[number].len())
    };
    packing.iter().map(bytes).sum()
}

impl<'a> Alternatives<'a> {
    pub fn new(
        instance: &'a Instance,
        mut best: Vec<u32>,
        wanted: usize,
        announce: Announce<'a>,
    ) -> Self {
        best.sort_unstable();
        Self {
            instance,
            wanted,
            announce,
            value: instance.value(&best),
            bytes: bytes_as_answer(instance, &best),
            packings: vec![best.into()],
        }
    }

    /// `steps` is what finding the first packing may be taken to cost.
    pub fn find(&mut self, steps: u64, control: &Control) -> Result<(), Limit> {
        let mut random = control.random(u64::MAX);
        let mut misses = 0;
        while self.packings.len() < self.wanted && misses < 6 {
            self.check_room(control)?;
            let known = &self.packings[random.usize(..self.packings.len())];
            let count = (known.len() >> (misses + 1)).max(1);
            let banned = random.choose_multiple(known.iter().copied(), count);
            let found = self.complete(&[], &banned, &control.phase(steps));
            control.check()?;
            misses +=
                usize::from(!found.ok().flatten().is_some_and(|placements| self.add(placements)));
        }
        // Each entry stands for all packings that have its first `fixed` placements and no banned one.
        let mut queue = VecDeque::from([(self.packings[0].to_vec(), 0, Vec::new())]);
        while let Some((packing, fixed, banned)) = queue.pop_front() {
            for differ in (fixed..packing.len()).rev() {
                if self.packings.len() >= self.wanted {
                    return Ok(());
                }
                self.check_room(control)?;
                let banned = [&banned[..], &packing[differ..=differ]].concat();
                if let Some(placements) = self.complete(&packing[..differ], &banned, control)? {
                    self.add(placements.clone());
                    queue.push_back((placements, differ, banned));
                }
            }
        }
        Ok(())
    }

    /// Whether one more packing can be held, in half the memory, and all be handed over in time.
    fn check_room(&self, control: &Control) -> Result<(), Limit> {
        let bytes = self.bytes + self.bytes / self.packings.len();
        if bytes > control.memory() / 2 {
            return Err(Limit::Memory);
        }
        control
            .clone()
            .keeping_back(Duration::from_secs_f64(bytes as f64 / BYTES_PER_SECOND))
            .check()
    }

    fn add(&mut self, mut placements: Vec<u32>) -> bool {
        placements.sort_unstable();
        let value = self.instance.value(&placements);
        if value > self.value {
            (self.value, self.packings, self.bytes) = (value, Vec::new(), 0);
        }
        let placements = Arc::from(placements);
        let is_new = !self.packings.contains(&placements);
        if is_new {
            self.bytes += bytes_as_answer(self.instance, &placements);
            self.packings.push(placements);
            (self.announce)(&self.packings);
        }
        is_new
    }

    /// A packing of the best value that starts with the `fixed` placements and has no banned one.
    fn complete(
        &self,
        fixed: &[u32],
        banned: &[u32],
        control: &Control,
    ) -> Result<Option<Vec<u32>>, Limit> {
        let instance = self.instance;
        control.spend(instance.sites.entries() as u64)?;
        let mut covered = vec![false; instance.site_count];
        fixed
            .iter()
            .flat_map(|&n| &instance.sites[n])
            .for_each(|&site| covered[site as usize] = true);
        let banned: foldhash::HashSet<_> = banned.iter().collect();
        let is_open = |number: &u32| {
            instance.sites[*number].iter().all(|&site| !covered[site as usize])
                && !banned.contains(number)
        };
        let stock = instance.stock_after(&instance.used(fixed));
        let rest =
            instance.restricted(instance.placement_numbers().filter(is_open).collect(), stock);
        let floor = self.value.saturating_sub(instance.value(fixed));
        let mut search = PartsSearch::new(&rest.instance, control)?;
        while search.value() < Some(floor) {
            if search.is_settled(floor) {
                return Ok(None);
            }
            search.advance(floor, control)?;
        }
        Ok(Some([fixed, &rest.lift(&search.placements())].concat()))
    }
}
