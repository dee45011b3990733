//! Builds a flat layout on a skyline. Its narrowest or deepest valley gets the rectangle that fits it
//! most snugly, and the order breaks ties. A valley that nothing fits is left empty.

use fastrand::Rng;

use super::builder::{Builder, Entry};
use crate::boxes::load::{Block, Load};
use crate::run::{Limit, Meter};

/// What a rectangle scores for filling the valley's width, for each rim that it then comes level with,
/// for reaching the far wall, and for leaving a slot that nothing fits.
const FULL_WIDTH: i32 = 4;
const LEVEL: i32 = 2;
const FAR_WALL: i32 = 1;
const DEAD_SLOT: i32 = -10;

/// Neighbouring columns with as many rows left.
#[derive(Clone, Copy)]
struct Run {
    start: u32,
    width: u32,
    left: u32,
}

#[derive(Clone, Copy)]
struct Waiting {
    /// Width and depth, in its first and second form.
    forms: [[u32; 2]; 2],
    place: u32,
}

impl Waiting {
    fn least_sides(&self) -> [u32; 2] {
        [0, 1].map(|side| self.forms[0][side].min(self.forms[1][side]))
    }
}

/// The load is flat, with no obstacles and at most two forms for a piece.
#[derive(Default)]
pub struct BestFit {
    /// The axis that the skyline runs along.
    across: usize,
    takes_narrowest: bool,
    /// Between two of no width, which stand for the side walls.
    runs: Vec<Run>,
    waiting: Vec<Waiting>,
}

impl BestFit {
    pub fn suits(load: &Load) -> bool {
        let is_flat = load.forms().all(|(_, form)| 2 * form[2] > load.room[2]);
        let turns_in_the_plane = |forms: &[[i64; 3]]| {
            forms.len() <= 2 && forms.iter().all(|form| form[2] == forms[0][2])
        };
        is_flat
            && load.obstacles.is_empty()
            && load.pieces.iter().all(|piece| turns_in_the_plane(&piece.forms))
    }

    fn valley(&self) -> Option<usize> {
        let runs = &self.runs;
        let valleys = (1..runs.len() - 1)
            .filter(|&at| runs[at].left > runs[at - 1].left && runs[at].left > runs[at + 1].left);
        valleys.min_by_key(|&at| if self.takes_narrowest { runs[at].width } else { !runs[at].left })
    }

    /// A place among those waiting, and a form. `rims` are the heights of the valley's two sides.
    fn snuggest(&self, valley: Run, rims: [u32; 2], least: [u32; 2]) -> Option<(usize, [u32; 2])> {
        let (mut best, mut best_score) = (None, i32::MIN);
        for (at, waiting) in self.waiting.iter().enumerate() {
            for [width, depth] in waiting.forms {
                let (is_full, is_last) = (width == valley.width, depth == valley.left);
                let may_score = is_full | is_last | (depth == rims[0]) | (depth == rims[1]);
                if best_score >= 0 && !may_score || width > valley.width || depth > valley.left {
                    continue;
                }
                let levels = i32::from(depth == rims[0]) + i32::from(depth == rims[1]);
                let across = match is_full {
                    true => FULL_WIDTH + LEVEL * levels,
                    false if valley.width - width < least[0] => DEAD_SLOT + levels.min(1),
                    false if depth == rims[0].max(rims[1]) => LEVEL,
                    false => levels,
                };
                let down = match is_last {
                    true => FAR_WALL,
                    false => DEAD_SLOT * i32::from(valley.left - depth < least[1]),
                };
                if across + down > best_score {
                    (best, best_score) = (Some((at, [width, depth])), across + down);
                }
            }
        }
        best
    }

    fn least_sides(&self) -> [u32; 2] {
        let least = |one: [u32; 2], other: [u32; 2]| [one[0].min(other[0]), one[1].min(other[1])];
        self.waiting.iter().map(Waiting::least_sides).fold([u32::MAX; 2], least)
    }

    /// Covers a part of the valley at one of its ends, and gives where that starts.
    fn cover(&mut self, at: usize, [width, depth]: [u32; 2], is_at_start: bool) -> u32 {
        let (valley, runs) = (self.runs[at], &mut self.runs);
        let rest = valley.width - width;
        let start = valley.start + if is_at_start { 0 } else { rest };
        let own = at + usize::from(!is_at_start && rest > 0);
        if rest > 0 {
            runs[at].start += if is_at_start { width } else { 0 };
            runs[at].width = rest;
            runs.insert(own, valley);
        }
        runs[own] = Run { start, width, left: valley.left - depth };
        for next in [own + 1, own] {
            if 1 < next && next + 1 < runs.len() && runs[next].left == runs[next - 1].left {
                runs[next - 1].width += runs.remove(next).width;
            }
        }
        start
    }
}

impl Builder for BestFit {
    fn restart(&mut self, _: &Load, random: &mut Rng, _: &mut Meter<'_>) -> Result<(), Limit> {
        (self.across, self.takes_narrowest) = (random.usize(..2), random.bool());
        Ok(())
    }

    fn build(
        &mut self,
        load: &Load,
        order: &[Entry],
        wanted: f64,
        laid: &mut Vec<(usize, Block)>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let (across, down) = (self.across, 1 - self.across);
        let flat = |size: [i64; 3]| [size[across] as u32, size[down] as u32];
        let area = |[width, depth]: [u32; 2]| f64::from(width) * f64::from(depth);
        let ([width, left], wall) = (flat(load.room), Run { start: 0, width: 0, left: 0 });
        self.runs.clear();
        self.runs.extend([wall, Run { start: 0, width, left }, wall]);
        self.waiting.clear();
        let mut densest = 0.0f64;
        for (entry, place) in order.iter().zip(0..) {
            let own = &load.pieces[entry.piece as usize].forms;
            let forms = [own[entry.form], own[own.len() - 1 - entry.form]].map(flat);
            densest = densest.max(entry.worth / area(forms[0]));
            self.waiting.push(Waiting { forms, place });
        }
        // The most that the layout can still come to.
        let (mut hope, mut least) = (densest * area([width, left]), self.least_sides());
        meter.add(order.len() / 2)?;
        while let Some(at) = self.valley().filter(|_| hope >= wanted && !self.waiting.is_empty()) {
            let valley = self.runs[at];
            let rims = [at - 1, at + 1].map(|side| valley.left - self.runs[side].left);
            meter.add(3 + (self.runs.len() + self.waiting.len()) / 4)?;
            let found = (valley.width >= least[0]).then(|| self.snuggest(valley, rims, least));
            let Some((chosen, size)) = found.flatten() else {
                let empty = [valley.width, rims[0].min(rims[1])];
                self.cover(at, empty, true);
                hope -= densest * area(empty);
                continue;
            };
            let waiting = self.waiting.remove(chosen);
            if waiting.least_sides().iter().zip(least).any(|(&own, least)| own == least) {
                least = self.least_sides();
            }
            let is_at_start = size[1] == rims[0] || size[1] != rims[1] && rims[0] >= rims[1];
            let entry = &order[waiting.place as usize];
            let (mut low, mut sides) = ([0; 3], load.pieces[entry.piece as usize].forms[0]);
            (low[across], low[down]) =
                (self.cover(at, size, is_at_start).into(), (left - valley.left).into());
            (sides[across], sides[down]) = (size[0].into(), size[1].into());
            laid.push((waiting.place as usize, Block::new(low, sides)));
            hope -= densest * area(size) - entry.worth;
        }
        Ok(())
    }
}
