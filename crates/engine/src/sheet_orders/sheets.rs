//! The instance, and taking its sheets off the top.

use crate::containers::Lists;
use crate::instance::Stock;
use crate::run::{Limit, Meter};

#[derive(Clone, Copy)]
pub struct Way {
    pub sheet: u32,
    pub piece: u32,
}

pub struct Sheets {
    pub ways: Vec<Way>,
    /// For each way, without repeats.
    pub above: Lists,
    /// For each piece; empty where copies are not counted.
    pub stock: Vec<Stock>,
    /// For each sheet, its ways.
    pub own: Lists,
    /// For each sheet, the ways that it is above.
    pub(super) under: Lists,
}

/// Keeps the first sheet down until the second has come off; for good, if that is no sheet.
pub(super) type Hold = Option<[u32; 2]>;

impl Sheets {
    pub fn new(count: usize, ways: Vec<Way>, above: Lists, mut stock: Vec<Stock>) -> Self {
        if stock.iter().all(|&stock| stock == Stock::UNLIMITED) {
            stock.clear();
        }
        let own = Lists::grouped(count, ways.iter().map(|way| way.sheet).zip(0..));
        Self { under: above.inverted(count), ways, above, stock, own }
    }

    pub fn count(&self) -> usize {
        self.own.len()
    }

    pub(super) fn all_open(&self) -> Vec<bool> {
        vec![true; self.ways.len()]
    }

    /// For each sheet, whether it stays down when all come off that can, whatever the stock.
    pub fn stuck(&self, meter: &mut Meter<'_>) -> Result<Vec<bool>, Limit> {
        Ok(self.left_by(&self.peel(&self.all_open(), None, meter)?))
    }

    pub(super) fn left_by(&self, peeled: &[u32]) -> Vec<bool> {
        let mut is_down = vec![true; self.count()];
        peeled.iter().for_each(|&way| is_down[self.ways[way as usize].sheet as usize] = false);
        is_down
    }

    /// The open ways by which sheets come off, top first. Taking one off never hinders another, so
    /// these are all the sheets that any order of these ways takes off.
    pub(super) fn peel(
        &self,
        is_open: &[bool],
        hold: Hold,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<u32>, Limit> {
        meter.add(self.ways.len() + self.above.entries() / 2)?;
        let mut waits: Vec<usize> = self.above.iter().map(<[u32]>::len).collect();
        let held = hold.map_or(&[][..], |[sheet, _]| &self.own[sheet]);
        held.iter().for_each(|&way| waits[way as usize] += 1);
        let mut ready: Vec<u32> =
            (0..waits.len() as u32).filter(|&way| waits[way as usize] == 0).collect();
        let (mut is_down, mut peeled) = (vec![true; self.count()], Vec::new());
        while let Some(way) = ready.pop() {
            let sheet = self.ways[way as usize].sheet;
            if !is_open[way as usize] || !std::mem::take(&mut is_down[sheet as usize]) {
                continue;
            }
            peeled.push(way);
            let released = if hold.is_some_and(|[_, until]| until == sheet) { held } else { &[] };
            for &lower in self.under[sheet].iter().chain(released) {
                waits[lower as usize] -= 1;
                ready.extend((waits[lower as usize] == 0).then_some(lower));
            }
        }
        Ok(peeled)
    }

    /// Lays a sheet below all that `is_laid` does not have: closes their ways that it is above, and adds
    /// those to `closed`. It stops, with `false`, at a sheet that has no way left.
    pub(super) fn lay(
        &self,
        sheet: u32,
        is_laid: &[bool],
        is_open: &mut [bool],
        closed: &mut Vec<u32>,
    ) -> bool {
        self.under[sheet].iter().all(|&way| {
            let other = self.ways[way as usize].sheet;
            if is_laid[other as usize] || !std::mem::take(&mut is_open[way as usize]) {
                return true;
            }
            closed.push(way);
            self.own[other].iter().any(|&way| is_open[way as usize])
        })
    }
}
