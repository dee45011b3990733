//! Removes moves that another move can always replace.
//!
//! If every move that overlaps `b` also overlaps `a`, and `b` is worth as much from the same stock,
//! then swapping `a` for `b` keeps any packing legal and no worse. Near walls that removes many.

use super::problem::{Move, NONE, Problem};
use crate::Limit;
use crate::containers::Lists;
use crate::control::Control;

/// For each move, the one that stands for it: itself, if it is kept.
pub(super) fn substitutes(problem: &Problem, counted: &[bool], control: &Control) -> Vec<u32> {
    let moves_by_site = problem.moves_by_site();
    let mut reducer = Reducer {
        problem,
        counted,
        moves_by_site: &moves_by_site,
        substitutes: problem.move_numbers().collect(),
        marks: vec![0; problem.moves.len()],
        verdicts: vec![(0, false); problem.site_count],
        mark: 0,
        neighbours: Vec::new(),
    };
    // Whatever was removed before a limit stays rightly removed.
    let _ = reducer.run(control);
    let mut substitutes = reducer.substitutes;
    for number in 0..substitutes.len() {
        while let next = substitutes[substitutes[number] as usize]
            && next != substitutes[number]
        {
            substitutes[number] = next;
        }
    }
    substitutes
}

struct Reducer<'a> {
    problem: &'a Problem,
    /// For each kind, whether its stock matters.
    counted: &'a [bool],
    moves_by_site: &'a Lists,
    substitutes: Vec<u32>,
    /// A move overlaps the one in question if it has the current mark. Removed moves have `NONE`.
    marks: Vec<u32>,
    /// For each site, the mark when it was last looked at, and whether all its moves had that mark.
    verdicts: Vec<(u32, bool)>,
    mark: u32,
    neighbours: Vec<u32>,
}

impl Reducer<'_> {
    fn run(&mut self, control: &Control) -> Result<(), Limit> {
        let mut queue: std::collections::VecDeque<_> = self.problem.move_numbers().collect();
        let mut queued = vec![true; queue.len()];
        let mut steps = 0;
        while let Some(number) = queue.pop_front() {
            queued[number as usize] = false;
            if let Some(substitute) = self.substitute(number) {
                self.substitutes[number as usize] = substitute;
                self.marks[number as usize] = NONE;
                // Its neighbours overlap less now, so they may replace theirs.
                for &near in &self.neighbours {
                    if near != number && !std::mem::replace(&mut queued[near as usize], true) {
                        queue.push_back(near);
                    }
                }
            }
            steps += 4 + self.neighbours.len() as u64 / 2;
            if steps > 1 << 12 {
                control.spend(std::mem::take(&mut steps))?;
            }
        }
        Ok(())
    }

    fn substitute(&mut self, number: u32) -> Option<u32> {
        let problem = self.problem;
        self.mark += 1;
        self.neighbours.clear();
        for &site in &problem.sites[number] {
            self.verdicts[site as usize] = (self.mark, true);
            for &near in &self.moves_by_site[site] {
                if self.marks[near as usize] < self.mark {
                    self.marks[near as usize] = self.mark;
                    self.neighbours.push(near);
                }
            }
        }
        let replaced = problem.moves[number as usize];
        let draw = |each: Move| {
            each.kind().filter(|&kind| self.counted[kind]).map(|kind| (kind, each.copies))
        };
        let mut enclosed = |site: &u32| {
            let verdict = &mut self.verdicts[*site as usize];
            if verdict.0 != self.mark {
                let moves = &self.moves_by_site[*site];
                *verdict = (self.mark, moves.iter().all(|&n| self.marks[n as usize] >= self.mark));
            }
            verdict.1
        };
        self.neighbours.iter().copied().find(|&near| {
            let other = problem.moves[near as usize];
            near != number
                && other.value >= replaced.value
                && draw(other) == draw(replaced)
                && problem.sites[near].iter().all(&mut enclosed)
        })
    }
}
