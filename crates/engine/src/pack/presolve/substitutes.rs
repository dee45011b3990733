//! Removes placements that another placement can always replace.
//!
//! If every placement that overlaps `b` also overlaps `a`, and `b` is worth as much for the same resources,
//! then swapping `a` for `b` keeps any packing legal and no worse. Near walls that removes many.

use foldhash::HashMap;

use crate::containers::Lists;
use crate::instance::{Instance, NONE};
use crate::run::{Control, Limit, Meter};

/// A pass meets every two placements of each site. With more such pairs it costs more than it saves.
const MOST_PAIRS: usize = 5_000_000;

/// In turn, each placement that goes and the one that replaces it.
pub fn substitutions(instance: &Instance, counted: &[bool], control: &Control) -> Vec<[u32; 2]> {
    let placements_by_site = instance.placements_by_site();
    if placements_by_site.iter().map(|own| own.len().pow(2)).sum::<usize>() > MOST_PAIRS {
        return Vec::new();
    }
    let mut reducer = Reducer {
        instance,
        counted,
        placements_by_site: &placements_by_site,
        substitutions: Vec::new(),
        marks: vec![0; instance.placements.len()],
        verdicts: vec![(0, false); instance.site_count],
        mark: 0,
        neighbours: Vec::new(),
    };
    // Whatever was removed before a limit stays rightly removed.
    let _ = reducer.run(control);
    reducer.substitutions
}

/// For each placement that goes, the one that stands for it in the end.
pub fn substitutes(substitutions: &[[u32; 2]]) -> HashMap<u32, u32> {
    let mut substitutes = HashMap::default();
    for &[goes, stays] in substitutions.iter().rev() {
        substitutes.insert(goes, *substitutes.get(&stays).unwrap_or(&stays));
    }
    substitutes
}

struct Reducer<'a> {
    instance: &'a Instance,
    /// For each resource, whether its stock matters.
    counted: &'a [bool],
    placements_by_site: &'a Lists,
    substitutions: Vec<[u32; 2]>,
    /// A placement overlaps the one in question if it has the current mark. Removed placements have `NONE`.
    marks: Vec<u32>,
    /// For each site, the mark when it was last looked at, and whether all its placements had that mark.
    verdicts: Vec<(u32, bool)>,
    mark: u32,
    neighbours: Vec<u32>,
}

impl Reducer<'_> {
    fn run(&mut self, control: &Control) -> Result<(), Limit> {
        let mut queue: std::collections::VecDeque<_> = self.instance.placement_numbers().collect();
        let mut queued = vec![true; queue.len()];
        let mut meter = Meter::new(control);
        while let Some(number) = queue.pop_front() {
            queued[number as usize] = false;
            if let Some(substitute) = self.substitute(number) {
                self.substitutions.push([number, substitute]);
                self.marks[number as usize] = NONE;
                // Its neighbours overlap less now, so they may replace theirs.
                for &near in &self.neighbours {
                    if near != number && !std::mem::replace(&mut queued[near as usize], true) {
                        queue.push_back(near);
                    }
                }
            }
            meter.add(4 + self.neighbours.len() / 2)?;
        }
        Ok(())
    }

    fn substitute(&mut self, number: u32) -> Option<u32> {
        let instance = self.instance;
        self.mark += 1;
        self.neighbours.clear();
        for &site in &instance.sites[number] {
            self.verdicts[site as usize] = (self.mark, true);
            for &near in &self.placements_by_site[site] {
                if self.marks[near as usize] < self.mark {
                    self.marks[near as usize] = self.mark;
                    self.neighbours.push(near);
                }
            }
        }
        let replaced = instance.placements[number as usize];
        let draws = |number| instance.draws(number).filter(|it| self.counted[it.resource as usize]);
        let mut enclosed = |site: &u32| {
            let verdict = &mut self.verdicts[*site as usize];
            if verdict.0 != self.mark {
                let placements = &self.placements_by_site[*site];
                *verdict =
                    (self.mark, placements.iter().all(|&n| self.marks[n as usize] >= self.mark));
            }
            verdict.1
        };
        self.neighbours.iter().copied().find(|&near| {
            let other = instance.placements[near as usize];
            near != number
                && other.value >= replaced.value
                && draws(near).eq(draws(number))
                && instance.sites[near].iter().all(&mut enclosed)
        })
    }
}
