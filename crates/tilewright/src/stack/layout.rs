//! Where the sheets can lie on a picture, and the way back from a solution to a stack.
//!
//! Copies that `min_count` asks for may lie hidden at the bottom, if only there is room. So each
//! such kind gets one more region, required and of no cells, and each of its positions a *witness*:
//! a sheet that holds this region alone and needs all the regions at the position.

use super::catalog::{Catalog, Form, Position};
use super::meter::Meter;
use super::peel::peel;
use super::problem::{NONE, Problem, Stock};
use super::regions::Regions;
use crate::{Limit, Picture};

pub(super) struct Layout<'a> {
    pub catalog: &'a Catalog,
    pub regions: Regions,
    /// Copies are not counted in it.
    pub problem: Problem,
    /// The kinds that must be used, in the order of their extra regions.
    pub required_kinds: Vec<usize>,
    positions: Vec<Position>,
}

impl<'a> Layout<'a> {
    pub fn new(
        catalog: &'a Catalog,
        picture: &Picture,
        memory: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let regions = Regions::new(picture, catalog.largest);
        meter.add(4 * regions.of_cell.len())?;
        let kinds = 0..catalog.stock.len();
        let required_kinds: Vec<_> = kinds.filter(|&kind| catalog.stock[kind].least > 0).collect();
        let (required, neighbours) = regions.adjacency(required_kinds.len());
        meter.add(2 * regions.lines.len())?;
        let problem = Problem::new(required, neighbours, regions.sizes.len());
        let positions = Vec::with_capacity(regions.sizes.len());
        let mut layout = Self { catalog, regions, problem, required_kinds, positions };
        layout.add_sheets(memory, meter)?;
        Ok(layout)
    }

    fn add_sheets(&mut self, memory: usize, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let (rows, columns) = (self.regions.rows, self.regions.columns);
        let mut under = Under::new(&self.regions);
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |at| (row, at))) {
            for (number, form) in (0..).zip(&self.catalog.forms) {
                meter.add(1 + form.runs.len())?;
                if row + form.rows > rows
                    || column + form.columns > columns
                    || !under.look(&self.regions, form, row * columns + column)
                {
                    continue;
                }
                let position = Position { form: number, row: row as u32, column: column as u32 };
                let is_whole = |region: &u32| {
                    under.covered[*region as usize] == self.regions.sizes[*region as usize]
                };
                let met = under.met.iter().copied();
                if under.met.iter().any(is_whole) {
                    let (origin, cut) = (self.positions.len() as u32, |r: &u32| !is_whole(r));
                    let (holds, needs) = (met.clone().filter(is_whole), met.clone().filter(cut));
                    self.problem.add_sheet(form.kind, origin, holds, needs);
                    self.positions.push(position);
                }
                if let Ok(extra) = self.required_kinds.binary_search(&(form.kind as usize)) {
                    let room = (self.regions.sizes.len() + extra) as u32;
                    let kind = self.catalog.stock.len() as u32;
                    self.problem.add_sheet(kind, self.positions.len() as u32, [room], met);
                    self.positions.push(position);
                }
                if self.problem.bytes() > memory || self.problem.size() > i32::MAX as usize {
                    return Err(Limit::Memory);
                }
            }
        }
        Ok(())
    }

    pub fn is_witness(&self, sheet: u32) -> bool {
        self.problem.kind(sheet) == self.catalog.stock.len()
    }

    /// The problem with no regard to stock, whose optimum is a lower bound.
    pub fn unlimited(&self) -> Problem {
        let mut problem = self.problem.clone();
        problem.required[self.regions.sizes.len()..].fill(false);
        for witness in self.problem.all_sheets().filter(|&sheet| self.is_witness(sheet)) {
            problem.discard(witness);
        }
        problem
    }

    /// The problem with its stock, in which each witness costs as much as a sheet.
    pub fn stocked(&self) -> Problem {
        let mut problem = self.problem.clone();
        let witnesses = Stock { least: self.required_kinds.len() as u64, most: u64::MAX };
        problem.stock = self.catalog.stock.iter().copied().chain([witnesses]).collect();
        problem
    }

    /// Orders the sheets of a solution into a stack, bottom first, if the stock allows it.
    pub fn assemble(&self, chosen: impl Iterator<Item = u32>) -> Option<Vec<Position>> {
        let sheets = if self.required_kinds.is_empty() { 0..0 } else { self.problem.all_sheets() };
        let witnesses = sheets.filter(|&sheet| self.is_witness(sheet));
        let chosen = chosen.filter(|&sheet| !self.is_witness(sheet));
        let peeled = peel(&self.problem, chosen.chain(witnesses), &mut Meter::endless()).ok()?;
        assert!(self.regions.unexplained(&peeled.owner).next().is_none(), "a solution must peel");

        let mut used = vec![0; self.catalog.stock.len() + 1];
        peeled.order.iter().for_each(|&sheet| used[self.problem.kind(sheet)] += 1);
        if self.catalog.stock.iter().zip(&used).any(|(stock, &used)| used > stock.most) {
            return None;
        }
        let mut stack = Vec::with_capacity(peeled.order.len());
        let witnesses = &peeled.owner[self.regions.sizes.len()..];
        for (&kind, &witness) in self.required_kinds.iter().zip(witnesses) {
            let hidden = self.catalog.stock[kind].least.saturating_sub(used[kind]);
            stack.extend((0..hidden).map(|_| witness));
            if witness == NONE {
                return None;
            }
        }
        stack.extend(peeled.order.iter().rev().filter(|&&sheet| !self.is_witness(sheet)));
        Some(stack.into_iter().map(|sheet| self.positions[sheet as usize]).collect())
    }
}

/// The regions under a form, found a stretch of cells at a time so that large sheets cost little.
struct Under {
    /// For each cell, how many from it onwards are of its region.
    stretch: Vec<u32>,
    met: Vec<u32>,
    /// For each region, its cells under the form.
    covered: Vec<u32>,
}

impl Under {
    fn new(regions: &Regions) -> Self {
        let mut stretch = vec![1; regions.of_cell.len()];
        for cell in (1..stretch.len()).rev() {
            if regions.of_cell[cell - 1] == regions.of_cell[cell] {
                stretch[cell - 1] += stretch[cell];
            }
        }
        Self { stretch, met: Vec::with_capacity(16), covered: vec![0; regions.sizes.len()] }
    }

    /// Says whether the form keeps off the bare table.
    #[inline]
    fn look(&mut self, regions: &Regions, form: &Form, corner: usize) -> bool {
        self.met.drain(..).for_each(|region| self.covered[region as usize] = 0);
        for run in &form.runs {
            let mut cell = corner + run.row * regions.columns + run.column;
            let end = cell + run.length;
            while cell < end {
                let region = regions.of_cell[cell];
                let Some(covered) = self.covered.get_mut(region as usize) else { return false };
                if *covered == 0 {
                    self.met.push(region);
                }
                let step = self.stretch[cell].min((end - cell) as u32);
                *covered += step;
                cell += step as usize;
            }
        }
        true
    }
}
