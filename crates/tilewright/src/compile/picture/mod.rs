//! A picture in numbers: its regions, and what each sheet holds and needs wherever it can lie.

pub(crate) mod regions;
pub(crate) mod sheets;

use tilewright_engine::run::{Limit, Meter};
use tilewright_engine::stack::WholeInstance;

use crate::{Picture, Placement};
use regions::Regions;
use sheets::{Form, PlacedForm, Sheets};

pub(crate) struct CompiledPicture<'a> {
    pub sheets: &'a Sheets,
    pub regions: Regions,
    pub whole: WholeInstance,
    /// For each placement.
    placed: Vec<PlacedForm>,
}

impl<'a> CompiledPicture<'a> {
    pub fn new(
        sheets: &'a Sheets,
        picture: &Picture,
        memory: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let regions = Regions::new(picture, sheets.largest);
        meter.add(4 * regions.of_cell.len())?;
        let (required, neighbours) = regions.adjacency();
        meter.add(2 * regions.lines.len())?;
        let mut whole = WholeInstance::new(required, neighbours, &sheets.stock);
        let mut placed = Vec::with_capacity(regions.sizes.len());
        let (rows, columns, mut under) = (regions.rows, regions.columns, Under::new(&regions));
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |at| (row, at))) {
            for (number, form) in (0..).zip(&sheets.forms) {
                meter.add(1 + form.runs.len())?;
                let is_inside = row + form.rows <= rows && column + form.columns <= columns;
                if !is_inside || !under.look(&regions, form, row * columns + column) {
                    continue;
                }
                let is_held = |&it: &u32| under.covered[it as usize] == regions.sizes[it as usize];
                whole.add(form.pool, &under.met, is_held);
                let here = PlacedForm { form: number, row: row as u32, column: column as u32 };
                placed.resize(whole.instance.placements.len(), here);
                if whole.instance.bytes() > memory || whole.instance.size() > i32::MAX as usize {
                    return Err(Limit::Memory);
                }
            }
        }
        Ok(Self { sheets, regions, whole, placed })
    }

    /// The engine's stack, as cells and names.
    pub fn placements(&self, stack: &[u32]) -> Vec<Placement> {
        self.sheets.placements(stack.iter().map(|&placement| self.placed[placement as usize]))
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
        for &(first, length) in &form.runs {
            let mut cell =
                corner + first.row() as usize * regions.columns + first.column() as usize;
            let end = cell + length;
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
